// Vertical and horizontal bars.
import { range } from "../../array/vector";
import { checkValue, oneOf } from "../../core/options";
import { reading } from "../charts/marks";
import type { Marks, View } from "../charts/plot";
import { AREA, areaKey } from "./areas";
import { type Artist, clamped, type Part } from "./artist";
import { colourOf, coloursOf, NONE } from "./colours";
import { broadcast, numbersOf } from "./data";
import { withErrors } from "./error-bars";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { widthOf } from "./pens";

const BAR_STYLE = [
  ...AREA,
  "align",
  "tickLabel",
  "xerr",
  "yerr",
  "ecolor",
  "capsize",
  "log",
] as const;
const BAR = {
  x: ["x", "height", "width", "bottom", ...BAR_STYLE],
  y: ["y", "width", "height", "left", ...BAR_STYLE],
} as const;

export type BarOptions = Options<typeof BAR.x>;
export type BarhOptions = Options<typeof BAR.y>;

export const MAX_BARS = 20_000;

/** Each bar stands from `start` to `end` along the axis `channel`, and reaches from `foot` to `tip`. */
type Bars = Record<"start" | "end" | "foot" | "tip", Float64Array>;

export function barPart(
  ax: Frame,
  caller: string,
  channel: "x" | "y",
  { start, end, foot, tip }: Bars,
  style: Read<typeof AREA>,
): Part {
  if (tip.length > MAX_BARS)
    throw new RangeError(`${caller}: ${tip.length} bars are past the limit of ${MAX_BARS}.`);
  const other = channel === "x" ? "y" : "x";
  const fills =
    style.fill === false
      ? [NONE]
      : coloursOf(caller, style.facecolor ?? style.color ?? ax.nextColour("areas"));
  const edge = colourOf(caller, style.edgecolor ?? (style.fill === false ? "k" : undefined));
  const outline = edge && { stroke: edge, strokeWidth: widthOf(caller, style.linewidth, 0.8) };
  function draw(view: View): Marks[] {
    const rows = range(tip.length)
      .filter((i) => !Number.isNaN(start[i] + end[i] + foot[i] + tip[i]))
      .map((i) => ({
        [channel]: clamped(view[channel], start[i]),
        [`${channel}2`]: clamped(view[channel], end[i]),
        [other]: clamped(view[other], tip[i]),
        [`${other}2`]: clamped(view[other], foot[i]),
        c: fills[i % fills.length],
        value: tip[i] - foot[i],
      }));
    const mark = { type: "rect", fill: { expr: "datum.c" }, opacity: style.alpha ?? 1, ...outline };
    return [{ rows, mark, tooltip: reading("value", "value") }];
  }
  return {
    [channel]: { values: [start, end] },
    [other]: { values: [foot, tip], sticky: [...new Set(foot)] },
    zorder: style.zorder ?? 1,
    key: areaKey(fills[0], edge, style.alpha),
    draw,
  };
}

/** bar, whose bars stand along x, and barh, whose bars stand along y. */
export function bar(ax: Frame, caller: string, channel: "x" | "y", args: unknown[]): Artist {
  const [, length, thickness, base] = BAR[channel];
  const given = readArguments(caller, args, BAR[channel], 4);
  checkValue(`${caller}: align`, given.align ?? "center", oneOf("center", "edge"));
  const [places, lengths, widths, foot] = broadcast(caller, {
    [channel]: ax[channel].place(caller, given[channel]),
    [length]: numbersOf(caller, length, given[length]),
    [thickness]: numbersOf(caller, thickness, given[thickness] ?? 0.8).map(
      (width) => width * ax[channel].unit,
    ),
    [base]: numbersOf(caller, base, given[base] ?? 0),
  });
  const start = places.map((place, i) => (given.align === "edge" ? place : place - widths[i] / 2));
  const [end, tip] = [
    start.map((from, i) => from + widths[i]),
    foot.map((from, i) => from + lengths[i]),
  ];
  const middle = start.map((from, i) => from + widths[i] / 2);
  const [x, y] = channel === "x" ? [middle, tip] : [tip, middle];
  if (given.log) ax[channel === "x" ? "y" : "x"].log = true;
  if (given.tickLabel !== undefined) ax[channel].setTicks(caller, [places, given.tickLabel]);
  const part = barPart(ax, caller, channel, { start, end, foot, tip }, given);
  const artist = ax.add({ ...part, points: [x, y], isListedLast: true }, given.label);
  // The error bars lie above any bars that are stacked on these.
  const nothing = { x: { values: [] }, y: { values: [] }, zorder: 2, draw: () => [] };
  if (given.xerr !== undefined || given.yerr !== undefined)
    ax.add(withErrors(caller, nothing, x, y, given, "black"));
  return artist;
}
