// What a chart is before it is drawn: layers of data on one pair of axes. The axes, the styles and
// the legend are settled only at the end, so any charts can be layered or set side by side.
import { boolean, finite, integerFrom, listOf, oneOf, rule } from "../../core/options";
import { type Text, textRule } from "../text";
import type { ChartSpec } from "../vega";

export interface FrameOptions {
  title?: Text;
  /** Markdown beneath the figure. The PDF numbers it. */
  caption?: Text;
  xTitle?: Text;
  yTitle?: Text;
  legendTitle?: Text;
  /** The axes that are logarithmic. */
  log?: "x" | "y" | "both";
  /** Values that the axis must span, beside the data's own. */
  xRange?: readonly number[];
  yRange?: readonly number[];
  /** The axis's two ends. What lies beyond them is cut off. */
  xLimits?: readonly number[];
  yLimits?: readonly number[];
  /** Makes a unit as long on one axis as on the other, so that a circle is round. */
  equalAspect?: boolean;
  /** Of the area between the axes, in pixels. */
  width?: number;
  height?: number;
}

export const ascendingPair = rule(
  "[low, high], in ascending order",
  (x) => Array.isArray(x) && x.length === 2 && x.every(Number.isFinite) && x[0] < x[1],
);
const side = rule(
  "a whole number from 1 to 4000",
  (x) => !integerFrom(1)(x) && (x as number) <= 4000,
);

export const FRAME_RULES = {
  title: textRule,
  caption: textRule,
  xTitle: textRule,
  yTitle: textRule,
  legendTitle: textRule,
  log: oneOf("x", "y", "both"),
  xRange: listOf(finite),
  yRange: listOf(finite),
  xLimits: ascendingPair,
  yLimits: ascendingPair,
  equalAspect: boolean,
  width: side,
  height: side,
};

/** What the numbers along an axis stand for, if not themselves. */
export interface Coding {
  /** Position k is names[k]. */
  names?: string[];
  /** Positions are milliseconds since 1970. */
  dates?: boolean;
}

/** What a layer needs of an axis. */
export interface Extent extends Coding {
  low: number;
  high: number;
  /** The name of the column or the argument. */
  title?: string;
  /** No tick falls between two whole numbers. */
  whole?: boolean;
  /** The ends that get no margin. */
  flush?: "low" | "high" | "both";
  reversed?: boolean;
  /** Evenly spaced cells or bars from zero, which a logarithmic axis would misplace. */
  linearOnly?: boolean;
}

export interface Scale extends Coding {
  low: number;
  high: number;
  log: boolean;
  /** Pixels from the left, or from the top. */
  pixel(value: number): number;
  value(pixel: number): number;
}

export interface View {
  x: Scale;
  y: Scale;
  width: number;
  height: number;
}

export interface Style {
  color: string;
  dash: number[];
  /** An SVG path within the square from −1 to 1. */
  marker: string;
}

/** A series as the legend knows it. Those with the same label share a style and an entry. */
export interface Key {
  label?: string;
  kinds: ("line" | "point" | "area")[];
  /** What the user chose. The rest is assigned. */
  chosen?: Partial<Style>;
  /** The symbol's fill and outline, where they are not the series' colour. */
  paint?: { fill?: string; stroke?: string };
}

export interface ColourBar {
  title?: string;
  /** From the lowest value to the highest. */
  colours: string[];
  domain: number[];
  /** `domain` holds the values between one colour and the next, and not the two ends. */
  stepped?: boolean;
  log?: boolean;
}

/** One vega-lite mark on rows with the fields x and y, and perhaps x2 and y2. */
export interface Marks {
  rows: Record<string, unknown>[];
  mark: ChartSpec;
  encoding?: ChartSpec;
  /** A vega expression. */
  tooltip?: string;
  /** Drawn for this view only, with less than all the data, so it must not be zoomed. */
  reduced?: boolean;
}

export interface Layer {
  x?: Extent;
  y?: Extent;
  keys: Key[];
  colourBar?: ColourBar;
  /** How many of the values could not be drawn, and how many there were. */
  missing?: [number, number];
  /** It covers the plot, so it goes beneath the other layers. */
  isBackdrop?: boolean;
  /** `styles` has an entry for each key. */
  draw(view: View, styles: Style[]): Marks[];
}

/** Choices for one axis that replace the automatic ones. */
export interface AxisLook {
  ticks?: number[];
  /** One for each of the `ticks`. */
  labels?: string[];
  hideLabels?: boolean;
  /** Of the labels, in degrees anticlockwise. */
  rotation?: number;
  grid?: boolean;
  /** Puts the axis at the top, or on the right. */
  isOpposite?: boolean;
  hidden?: boolean;
}

export interface Plot {
  caller: string;
  layers: Layer[];
  /** What the user chose. */
  options: FrameOptions;
  /** What suits the layers where the user chose nothing. */
  defaults?: FrameOptions & { hideAxes?: boolean };
  look?: { x?: AxisLook; y?: AxisLook };
  /** A remark beneath the title. */
  note?: string;
  /** A plot in the same place, with a y axis of its own. */
  twin?: Plot;
}

/** Plots side by side, or one alone. */
export interface Figure {
  plots: Plot[];
  title?: Text;
  caption?: Text;
  columns?: number;
  /** The rows hold plots of different widths, so the columns do not line up. */
  isRagged?: boolean;
  shareX?: boolean;
  shareY?: boolean;
}
