// matplotlib's ways to name a colour, and its colour maps.
import type { NDArray } from "../../array/ndarray";
import { range } from "../../array/vector";
import { checkValue, integerFrom } from "../../core/options";
import { type Colormap, colormapRule, COLORMAPS, indexAt, paletteOf } from "../charts/colormaps";
import { COLOURS, colourRule, rgbOf } from "../charts/colours";
import type { ColourBar } from "../charts/plot";
import { limitsOf } from "../values";
import { type Data, entriesOf, numbersOf } from "./data";
import type { Read } from "./keywords";
import { isLogNorm, Norm } from "./norm";
import { rcParams } from "./rc";

/** A name such as "red", "r", "C1", "tab:blue", "0.5" or "#1b8a5a", or red, green and blue from 0 to 1. */
export type Colour = string | readonly number[];

export const NONE = "transparent";

/** The charts' colours, in the order of matplotlib's hues, so that a course's "red curve" is red. */
const TABLEAU = {
  blue: COLOURS[0],
  orange: COLOURS[1],
  green: COLOURS[2],
  red: "#c8202b",
  purple: "#8247b5",
  brown: "#6b4226",
  pink: "#d96bb0",
  gray: "#8a8a8a",
  olive: "#a3a019",
  cyan: "#2aa9c9",
};
export const CYCLE = Object.values(TABLEAU);

const NAMED = new Map([
  ...Object.entries({
    b: "#0000ff",
    g: "#008000",
    r: "#ff0000",
    c: "#00bfbf",
    m: "#bf00bf",
    y: "#bfbf00",
    k: "#000000",
    w: "#ffffff",
    none: NONE,
  }),
  ...Object.entries({ ...TABLEAU, grey: TABLEAU.gray }).map(
    ([name, css]) => [`tab:${name}`, css] as const,
  ),
]);

function fromChannels(caller: string, channels: number[]): string {
  if (![3, 4].includes(channels.length) || !channels.every((value) => value >= 0 && value <= 1))
    throw new RangeError(
      `${caller}: a colour is a name, or three or four numbers from 0 to 1, not [${channels.slice(0, 8).join(", ")}].`,
    );
  const rgb = channels.slice(0, 3).map((value) => Math.round(255 * value));
  return `rgba(${rgb},${channels[3] ?? 1})`;
}

/** The CSS colour that a name stands for, if it is a colour's name. */
export function namedColour(name: string): string | undefined {
  if (/^C\d+$/.test(name)) return CYCLE[Number(name.slice(1)) % CYCLE.length];
  if (/^(0?\.\d+|0|1\.0*)$/.test(name)) return fromChannels("", [+name, +name, +name]);
  return NAMED.get(name.toLowerCase()) ?? (colourRule(name) ? undefined : name);
}

/** One colour or a list of them, as CSS colours. */
export function coloursOf(caller: string, given: unknown): string[] {
  if (typeof given === "string") {
    const colour = namedColour(given);
    if (colour) return [colour];
    throw new RangeError(
      `${caller}: "${given}" is not a colour. Write a name such as "red", "r" or "C1", or "#1b8a5a".`,
    );
  }
  if (Array.isArray(given) && given.some((entry) => typeof entry !== "number"))
    return given.flatMap((entry) => coloursOf(caller, entry));
  const { shape, data } = entriesOf(caller, "color", given);
  if (typeof data[0] === "string") return coloursOf(caller, Array.from(data));
  const [channels, width] = [[...numbersOf(caller, "color", given)], shape.at(-1) || 1];
  return range(channels.length / width).map((k) =>
    fromChannels(caller, channels.slice(k * width, (k + 1) * width)),
  );
}

export function colourOf(caller: string, given: unknown): string | undefined {
  if (given === undefined) return undefined;
  const colours = coloursOf(caller, given);
  if (colours.length === 1) return colours[0];
  throw new RangeError(`${caller}: give one colour, not ${colours.length}.`);
}

/** A colour map. Calling it gives the red, green, blue and alpha at a fraction from 0 to 1, or at an index. */
export interface Cmap {
  (at: number): number[];
  (at: NDArray | readonly number[]): number[][];
  /** Each of its colours. */
  readonly colors: number[][];
  /** How many colours it has. */
  readonly N: number;
  reversed(): Cmap;
  /** @internal */
  palette(): string[];
}

function cmapOf(palette: () => string[]): Cmap {
  const rgba = (colour: string): number[] => [...rgbOf(colour).map((value) => value / 255), 1];
  function map(at: number | Data): number[] | number[][] {
    const [colours, values] = [palette(), [...numbersOf("colormap", "the value", at)]];
    // Python tells the index 1 from the fraction 1.0. Here a map of few colours takes it as an index.
    const areIndices =
      values.every(Number.isInteger) && (colours.length < 256 || values.some((value) => value > 1));
    const found = values.map((value) =>
      rgba(colours[indexAt(colours, areIndices ? (value + 0.5) / colours.length : value)]),
    );
    return typeof at === "number" ? found[0] : found;
  }
  return Object.defineProperties(map, {
    palette: { value: palette },
    colors: { get: () => palette().map(rgba) },
    N: { get: () => palette().length },
    reversed: { value: () => cmapOf(() => palette().toReversed()) },
  }) as Cmap;
}

export const CMAPS = Object.fromEntries(
  COLORMAPS.map((name) => [name, cmapOf(() => paletteOf(name))]),
) as Record<Colormap, Cmap>;

/** The colour map of this name, with `count` colours if that is given. */
export function getCmap(name: string | Cmap | null = null, count?: number): Cmap {
  if (typeof name !== "function") checkValue("cmap", name ?? "viridis", colormapRule);
  const cmap = typeof name === "function" ? name : CMAPS[(name ?? "viridis") as Colormap];
  if (count === undefined) return cmap;
  checkValue("getCmap: the number of colours", count, integerFrom(1));
  const palette = cmap.palette();
  return cmapOf(() => range(count).map((k) => palette[indexAt(palette, k / (count - 1) || 0)]));
}

/** A colour map of these colours. */
export function ListedColormap(colors: Data): Cmap {
  const palette = coloursOf("ListedColormap", colors);
  return cmapOf(() => palette);
}

export const MAPPING = ["cmap", "vmin", "vmax", "norm"] as const;

/** How values become colours. */
export interface Mapping {
  palette: string[];
  /** NaN for a value that has no colour. */
  index(value: number): number;
  bar: ColourBar;
}

export function mappingOf(
  caller: string,
  values: ArrayLike<number>,
  { cmap, norm, ...ends }: Read<typeof MAPPING>,
): Mapping {
  const { vmin, vmax } = norm instanceof Norm ? { ...norm, ...ends } : ends;
  const [palette, log] = [
    getCmap(cmap ?? (rcParams["image.cmap"] as string)).palette(),
    isLogNorm(norm),
  ];
  const [least, most] = limitsOf([log ? Array.from(values).filter((value) => value > 0) : values]);
  const low = vmin ?? (least <= most ? least : Number(log));
  const high = vmax ?? Math.max(low, most);
  if (low > high || (log && low <= 0))
    throw new RangeError(`${caller}: the colours cannot run from vmin = ${low} to vmax = ${high}.`);
  const forward = log ? Math.log : Number;
  const [start, span] = [forward(low), forward(high) - forward(low) || Infinity];
  const domain = [low, high > low ? high : low + 1];
  const isStepped = palette.length <= 20 && !log;
  const cuts = range(1, palette.length).map((k) =>
    Number((low + (k * (domain[1] - low)) / palette.length).toPrecision(3)),
  );
  return {
    palette,
    index: (value) =>
      Number.isFinite(forward(value)) ? indexAt(palette, (forward(value) - start) / span) : NaN,
    bar: isStepped
      ? { colours: palette, domain: cuts, stepped: true }
      : { colours: range(33).map((k) => palette[indexAt(palette, k / 32)]), domain, log },
  };
}
