// plot and its relatives.
import { range } from "../../array/vector";
import { checkValue, oneOf } from "../../core/options";
import type { Key } from "../charts/plot";
import { isFrame } from "../rows";
import { isList, seriesEntries } from "../values";
import type { Artist, Part } from "./artist";
import { colourOf, namedColour, NONE } from "./colours";
import { checkSameLength, columnsOf, entriesOf } from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments, split } from "./keywords";
import {
  curveMarks,
  dashOf,
  dotKey,
  dotMarks,
  type Dots,
  shapeOf,
  SHAPES,
  type Stroke,
  STROKE_MARKERS,
  strokeKey,
  widthOf,
} from "./pens";

export const STROKE = ["color", "linestyle", "linewidth", "alpha", "label", "zorder"] as const;
export const LINE = [
  ...STROKE,
  "marker",
  "markersize",
  "markerfacecolor",
  "markeredgecolor",
  "markeredgewidth",
  "fillstyle",
  "drawstyle",
] as const;
const STEP = [...LINE, "where"] as const;

export type LineOptions = Options<typeof LINE>;
export type StepOptions = Options<typeof STEP>;
type LineStyle = Read<typeof LINE>;

const MAX_LINES = 5000;

/** A format string such as "r--o". A marker without a line style means that there is no line. */
export function readFormat(caller: string, format = ""): LineStyle {
  if (format.length > 1 && namedColour(format)) return { color: format };
  const style: Record<string, string> = {};
  for (const token of format.match(/--|-\.|C\d+|./g) ?? []) {
    const name = /^[-:]/.test(token)
      ? "linestyle"
      : SHAPES.has(token)
        ? "marker"
        : /^([bgrcmykw]|C\d+)$/.test(token)
          ? "color"
          : undefined;
    if (!name || name in style)
      throw new RangeError(
        `${caller}: "${format}" is not a format. A format has a colour, a marker and a line style, as in "r", "o" or "ro--".`,
      );
    style[name] = token;
  }
  return { ...(style.marker && { linestyle: "none" }), ...style };
}

export function strokeOf(caller: string, style: Read<typeof STROKE>, color: string): Stroke {
  const dash = dashOf(caller, style.linestyle);
  return {
    color,
    dash: dash ?? [1, 0],
    lineWidth: dash ? widthOf(caller, style.linewidth, 1.6) : 0,
    opacity: style.alpha ?? 1,
  };
}

/** The corners of a staircase through the points. */
export function stairs(x: Float64Array, y: Float64Array, where: string): Float64Array[] {
  const [across, up] = [[...x.subarray(0, 1)], [...y.subarray(0, 1)]];
  for (let i = 1; i < x.length; i++) {
    const turn = where === "post" ? x[i] : where === "mid" ? (x[i - 1] + x[i]) / 2 : x[i - 1];
    across.push(turn, turn, x[i]);
    up.push(y[i - 1], y[i], y[i]);
  }
  return [Float64Array.from(across), Float64Array.from(up)];
}

function markersOf(
  caller: string,
  x: Float64Array,
  y: Float64Array,
  style: LineStyle,
  color: string,
): Dots | undefined {
  const shape = shapeOf(caller, style.marker);
  if (!shape) return undefined;
  const edge = colourOf(caller, style.markeredgecolor) ?? color;
  const face =
    style.fillstyle === "none" ? NONE : (colourOf(caller, style.markerfacecolor) ?? color);
  const isStroke = STROKE_MARKERS.includes(style.marker!);
  return {
    x,
    y,
    shape,
    sizes: [(style.markersize ?? 5.5) ** 2],
    fill: { palette: [isStroke ? edge : face] },
    edge: isStroke ? undefined : { palette: [edge] },
    edgeWidth: style.markeredgewidth ?? 0.8,
    opacity: style.alpha ?? 1,
  };
}

export function linePart(
  caller: string,
  x: Float64Array,
  y: Float64Array,
  style: LineStyle,
  color: string,
): Part {
  checkSameLength(caller, x, y);
  const [stroke, dots] = [strokeOf(caller, style, color), markersOf(caller, x, y, style, color)];
  const { drawstyle = "default" } = style;
  const [across, up] =
    drawstyle === "default" ? [x, y] : stairs(x, y, drawstyle.slice("steps-".length));
  const both: Key = {
    kinds: ["line", "point"],
    chosen: { color, dash: stroke.dash, marker: dots?.shape },
  };
  return {
    x: { values: [x] },
    y: { values: [y] },
    points: [x, y],
    zorder: style.zorder ?? 2,
    key: !dots ? strokeKey(stroke) : stroke.lineWidth > 0 ? both : dotKey(dots),
    draw: (view) => [
      ...(stroke.lineWidth > 0 ? curveMarks(view, across, up, stroke) : []),
      ...(dots ? [dotMarks(view, dots)] : []),
    ],
  };
}

/** Without x, a series or a data frame is drawn against its index, and anything else against 0, 1, 2… */
function indexOf(y: unknown, length: number): unknown {
  return ((seriesEntries(y) || isFrame(y)) && (y as { index?: unknown }).index) || range(length);
}

export function plot(ax: Frame, caller: string, args: unknown[]): Artist[] {
  const [values, options] = split(args);
  const given = readArguments(caller, [options], LINE);
  const lines: Artist[] = [];
  while (values.length > 0) {
    const data = values.splice(0, values.length > 1 && typeof values[1] !== "string" ? 2 : 1);
    if (typeof data[0] === "string")
      throw new TypeError(`${caller}: pass the data before the format "${data[0]}".`);
    const style = {
      ...readFormat(caller, typeof values[0] === "string" ? (values.shift() as string) : ""),
      ...given,
    };
    const ys = columnsOf(caller, "y", data.at(-1));
    const xs = columnsOf(
      caller,
      "x",
      data.length > 1 ? data[0] : indexOf(data[0], ys[0]?.length ?? 0),
    );
    const count = ys.length && Math.max(xs.length, ys.length);
    if (xs.length > 1 && ys.length > 1 && xs.length !== ys.length)
      throw new RangeError(`${caller}: x has ${xs.length} columns, but y has ${ys.length}.`);
    if (count > MAX_LINES)
      throw new RangeError(
        `${caller}: each column is a line, and ${count} lines are past the limit of ${MAX_LINES}. Does the matrix need transposing?`,
      );
    const labels =
      count > 1 && isList(style.label) ? entriesOf(caller, "label", style.label).data : undefined;
    if (labels && labels.length !== count)
      throw new RangeError(`${caller}: there are ${count} lines, but ${labels.length} labels.`);
    for (let k = 0; k < count; k++) {
      const [x, y] = [ax.x.place(caller, xs[k % xs.length]), ax.y.place(caller, ys[k % ys.length])];
      const color = colourOf(caller, style.color) ?? ax.nextColour("lines");
      lines.push(ax.add(linePart(caller, x, y, style, color), labels?.[k] ?? style.label));
    }
  }
  return lines;
}

export function step(ax: Frame, args: unknown[]): Artist[] {
  const [values, options] = split(args);
  const { where = "pre", ...style } = readArguments("step", [options], STEP);
  checkValue("step: where", where, oneOf("pre", "mid", "post"));
  return plot(ax, "step", [...values, { ...style, drawstyle: `steps-${where}` }]);
}
