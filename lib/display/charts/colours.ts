// Colours for series, and for values.
import { rule } from "../../core/options";
import { vega } from "../vega-packages";
import { type Colormap, sampleColormap } from "./colormaps";

export const COLOURS = [
  "#0b5cad",
  "#d95f02",
  "#1b8a5a",
  "#222222",
  "#a23b9e",
  "#8a8a8a",
  "#b8860b",
  "#2aa9c9",
  "#c2185b",
  "#6b4226",
];

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly number[];

export function rgbOf(colour: string): Rgb {
  const { r, g, b } = vega().expressionFunction("rgb")(colour);
  return [r, g, b].map(Math.round);
}

/** The colour as it would look on white at this opacity. */
export function tint(colour: string, opacity: number): Rgb {
  return rgbOf(colour).map((value) => Math.round(255 - opacity * (255 - value)));
}

export const colourRule = rule(
  'a CSS colour such as "red" or "#1b8a5a"',
  (x) => typeof x === "string" && !rgbOf(x).some(Number.isNaN),
);

/** About `count` round values within two ends. */
export function roundValues(ends: readonly number[], count: number): number[] {
  return vega().scale("linear")().domain(ends).ticks(count);
}

export interface Shading {
  /** Values beyond the ends get the ends' colours. */
  rgb(value: number): Rgb;
  colours: string[];
  domain: number[];
}

/** Colours for the values from `low` to `high`, with what a colour bar needs. */
export function shading(name: Colormap | undefined, [low, high]: readonly number[]): Shading {
  const table = sampleColormap(name, 256).map(rgbOf);
  const margin = low < high ? 0 : Math.abs(low) / 10 || 1;
  const [start, end] = [low - margin, high + margin];
  return {
    rgb: (value) =>
      table[Math.max(0, Math.min(255, Math.round((255 * (value - start)) / (end - start))))],
    colours: sampleColormap(name, 17),
    domain: [start, end],
  };
}
