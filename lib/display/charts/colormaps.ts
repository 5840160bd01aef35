// Colour maps, by matplotlib's names.
import { range } from "../../array/vector";
import { rule } from "../../core/options";
import { vega } from "../vega-packages";

/** The maps that vega has, with its name for each. Those of distinct colours are lists there. */
const SCHEMES = {
  viridis: "viridis",
  magma: "magma",
  plasma: "plasma",
  inferno: "inferno",
  cividis: "cividis",
  turbo: "turbo",
  blues: "blues",
  RdBu: "redblue",
  RdGy: "redgrey",
  RdYlBu: "redyellowblue",
  RdYlGn: "redyellowgreen",
  Spectral: "spectral",
  PiYG: "pinkyellowgreen",
  PRGn: "purplegreen",
  BrBG: "brownbluegreen",
  YlGn: "yellowgreen",
  YlGnBu: "yellowgreenblue",
  YlOrRd: "yelloworangered",
  YlOrBr: "yelloworangebrown",
  OrRd: "orangered",
  BuPu: "bluepurple",
  BuGn: "bluegreen",
  GnBu: "greenblue",
  PuBu: "purpleblue",
  PuRd: "purplered",
  tab10: "category10",
  tab20: "category20",
  Paired: "paired",
  Accent: "accent",
  Dark2: "dark2",
  Set1: "set1",
  Set2: "set2",
  Set3: "set3",
  Pastel1: "pastel1",
  Pastel2: "pastel2",
};

/** The other maps, as evenly spaced colours to blend between. */
const STOPS = {
  gray: "000 fff",
  grey: "000 fff",
  binary: "fff 000",
  Greys: "fff d9d9d9 969696 525252 000",
  Blues: "f7fbff c6dbef 6baed6 2171b5 08306b",
  Greens: "f7fcf5 c7e9c0 74c476 238b45 00441b",
  Oranges: "fff5eb fdd0a2 fd8d3c d94801 7f2704",
  Purples: "fcfbfd dadaeb 9e9ac8 6a51a3 3f007d",
  Reds: "fff5f0 fcbba1 fb6a4a cb181d 67000d",
  PuOr: "7f3b08 e08214 fee0b6 d8daeb 8073ac 2d004b",
  coolwarm: "3b4cc0 6282ea 8db0fe b9d0f9 dddcdc f5c4ac f4987a dd5f4b b40426",
  bwr: "00f fff f00",
  seismic: "00004c 00f fff f00 800000",
  jet: "000080 00f 0080ff 00e5f7 7bff7b efed00 ff9400 ff1d00 800000",
  rainbow: "8000ff 4062fa 00b4ec 40ecd4 80ffb4 bfec8e ffb462 ff6232 f00",
  hsv: "f00 ff0 0f0 0ff 00f f0f f00",
  hot: "0b0000 5f0000 b30000 ff0800 ff5c00 ffb000 ffff07 ffff83 fff",
  bone: "000 38384e 707b8f a8c7c7 fff",
  copper: "000 4f3220 9e6440 ed9660 ffc77f",
  cool: "0ff f0f",
  spring: "f0f ff0",
  summer: "008066 ff6",
  autumn: "f00 ff0",
  winter: "00f 00ff80",
  brg: "00f f00 0f0",
};

type Name = keyof typeof SCHEMES | keyof typeof STOPS;

/** A name that ends in `_r` is that map reversed. */
export type Colormap = Name | `${Name}_r`;

const NAMES = Object.keys({ ...SCHEMES, ...STOPS });
export const COLORMAPS = NAMES.flatMap((name) => [name, `${name}_r`]) as Colormap[];

export const colormapRule = rule(`one of ${NAMES.join(", ")}, with "_r" to reverse it`, (x) =>
  COLORMAPS.includes(x as Colormap),
);

/** A map's colours from end to end: 256 of them, or the few distinct ones of a map such as tab10. */
export function paletteOf(name: Colormap): string[] {
  if (name.endsWith("_r")) return paletteOf(name.slice(0, -2) as Name).toReversed();
  const stops = STOPS[name as keyof typeof STOPS]?.split(" ").map((hex) => `#${hex}`);
  const map = stops
    ? vega()
        .scale("linear")()
        .domain(stops.map((_, k) => k / (stops.length - 1)))
        .range(stops)
    : vega().scheme(SCHEMES[name as keyof typeof SCHEMES]);
  return Array.isArray(map) ? map : range(256).map((k) => map(k / 255));
}

/** The index of the colour at a fraction of the way along a palette. */
export function indexAt(palette: readonly string[], fraction: number): number {
  return Math.max(0, Math.min(palette.length - 1, Math.floor(fraction * palette.length)));
}

/** `count` colours, evenly spaced from one end of the map to `end`, a fraction of it. */
export function sampleColormap(name: Colormap = "viridis", count: number, end = 1): string[] {
  const palette = paletteOf(name);
  return range(count).map(
    (k) => palette[indexAt(palette, count > 1 ? (end * k) / (count - 1) : 0.5)],
  );
}
