// plot and its relatives, and straight lines.
import { range } from "../../array/vector";
import { checkValue, oneOf } from "../../core/options";
import type { Path } from "../charts/isolines";
import type { Key, Marks, View } from "../charts/plot";
import { isFrame } from "../rows";
import { isList, seriesEntries, toNumbers } from "../values";
import { Artist, atFraction, type Part } from "./artist";
import { colourOf, coloursOf, namedColour, NONE } from "./colours";
import { broadcast, checkSameLength, columnsOf, entriesOf, numbersOf, tupleOf } from "./data";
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
  strokeMarks,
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
const ERRORBAR = [
  "x",
  "y",
  "yerr",
  "xerr",
  "fmt",
  "ecolor",
  "elinewidth",
  "capsize",
  ...LINE,
] as const;
const ACROSS = {
  y: ["y", "xmin", "xmax", ...STROKE],
  x: ["x", "ymin", "ymax", ...STROKE],
} as const;
const AXLINE = ["xy1", "xy2", "slope", ...STROKE] as const;

export type LineOptions = Options<typeof LINE>;
export type StepOptions = Options<typeof STEP>;
export type ErrorbarOptions = Options<typeof ERRORBAR>;
export type HlineOptions = Options<typeof ACROSS.y>;
export type VlineOptions = Options<typeof ACROSS.x>;
export type AxlineOptions = Options<typeof AXLINE>;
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

/** The ends of error bars: ± one number, ± one for each value, or two rows for below and above. */
function errorEnds(
  caller: string,
  name: string,
  given: unknown,
  values: Float64Array,
): Float64Array[] {
  const { shape, data } = entriesOf(caller, name, given);
  const errors = toNumbers(caller, name, data);
  if (errors.some((error) => error < 0))
    throw new RangeError(`${caller}: ${name} must not be negative.`);
  const sides =
    shape.length === 2 && shape[0] === 2
      ? [errors.subarray(0, shape[1]), errors.subarray(shape[1])]
      : [errors, errors];
  return sides.map((side, k) => {
    const [centres, lengths] = broadcast(caller, { "the data": values, [name]: side });
    return centres.map((centre, i) => centre + (k ? lengths[i] : -lengths[i]));
  });
}

/** The part with error bars added at these points. */
export function withErrors(
  caller: string,
  part: Part,
  x: Float64Array,
  y: Float64Array,
  options: Read<["xerr", "yerr", "capsize", "ecolor", "elinewidth", "alpha"]>,
  usualColour: string,
): Part {
  const { xerr, yerr, capsize = 0, elinewidth: lineWidth = 1.2, alpha: opacity = 1 } = options;
  const across = xerr === undefined ? [] : errorEnds(caller, "xerr", xerr, x);
  const up = yerr === undefined ? [] : errorEnds(caller, "yerr", yerr, y);
  const color = colourOf(caller, options.ecolor) ?? usualColour;
  const bars = [
    ...(across.length > 0 ? Array.from(y, (at, i): Path => across.map((end) => [end[i], at])) : []),
    ...(up.length > 0 ? Array.from(x, (at, i): Path => up.map((end) => [at, end[i]])) : []),
  ];
  const cap = { sizes: [4 * capsize ** 2], fill: { palette: [color] }, edgeWidth: 0, opacity };
  const caps: Dots[] = [
    ...across.map((end) => ({ ...cap, x: end, y, shape: SHAPES.get("|")! })),
    ...up.map((end) => ({ ...cap, x, y: end, shape: SHAPES.get("_")! })),
  ];
  return {
    ...part,
    x: { ...part.x, values: [...part.x!.values, ...across] },
    y: { ...part.y, values: [...part.y!.values, ...up] },
    isListedLast: true,
    draw: (view) => [
      ...part.draw(view),
      strokeMarks(view, bars, { color, dash: [1, 0], lineWidth, opacity }),
      ...caps.map((dots) => dotMarks(view, dots)),
    ],
  };
}

export function errorbar(ax: Frame, args: unknown[]): Artist {
  const caller = "errorbar";
  const given = readArguments(caller, args, ERRORBAR, 5);
  const style = {
    ...(given.fmt === "none" ? { linestyle: "none" } : readFormat(caller, given.fmt)),
    ...given,
  };
  const [x, y] = [ax.x.place(caller, given.x), ax.y.place(caller, given.y)];
  const color = colourOf(caller, style.color) ?? ax.nextColour("lines");
  return ax.add(
    withErrors(caller, linePart(caller, x, y, style, color), x, y, style, color),
    style.label,
  );
}

/**
 * Lines at fixed values of `channel`. Their ends are values (hlines and vlines), or else
 * fractions of the other axis (axhline and axvline).
 */
export function straightLines(
  ax: Frame,
  caller: string,
  channel: "x" | "y",
  args: unknown[],
): Artist {
  const [other, spansAxes] = [channel === "x" ? "y" : "x", caller.startsWith("ax")] as const;
  const given = readArguments(caller, args, ACROSS[channel], spansAxes ? 3 : 5);
  const end = (name: `${"x" | "y"}${"min" | "max"}`, usual: number): Float64Array =>
    spansAxes
      ? numbersOf(caller, name, given[name] ?? usual)
      : ax[other].place(caller, given[name]);
  const [at, from, to] = broadcast(caller, {
    [channel]: ax[channel].place(caller, given[channel] ?? 0),
    [`${other}min`]: end(`${other}min`, 0),
    [`${other}max`]: end(`${other}max`, 1),
  });
  const strokes = coloursOf(caller, given.color ?? "C0").map((color) =>
    strokeOf(caller, given, color),
  );
  function draw(view: View): Marks[] {
    const paths = Array.from(at, (value, i): Path =>
      [from[i], to[i]]
        .map((along) => (spansAxes ? atFraction(view, other, along) : along))
        .map((along) => (channel === "x" ? [value, along] : [along, value])),
    );
    return strokes.map((stroke, k) => ({
      ...strokeMarks(
        view,
        paths.filter((_, i) => i % strokes.length === k),
        stroke,
      ),
      reduced: spansAxes,
    }));
  }
  const reach = {
    [channel]: { values: [at] },
    [other]: spansAxes ? undefined : { values: [from, to] },
  };
  return ax.add(
    { ...reach, zorder: given.zorder ?? 2, key: strokeKey(strokes[0]), draw },
    given.label,
  );
}

export function axline(ax: Frame, args: unknown[]): Artist {
  const caller = "axline";
  const given = readArguments(caller, args, AXLINE, 2);
  if ((given.xy2 === undefined) === (given.slope === undefined))
    throw new TypeError(`${caller}: give either a second point or a slope.`);
  const first = tupleOf(caller, "xy1", given.xy1, 2);
  const second =
    given.xy2 === undefined
      ? [first[0] + 1, first[1] + given.slope!]
      : tupleOf(caller, "xy2", given.xy2, 2);
  if (String(first) === String(second))
    throw new RangeError(`${caller}: the two points must differ.`);
  const stroke = strokeOf(caller, given, colourOf(caller, given.color) ?? "#555555");
  function draw(view: View): Marks[] {
    if (given.slope !== undefined && (view.x.log || view.y.log))
      throw new RangeError(`${caller}: a slope needs linear axes. Give two points.`);
    const [[left, top], [right, bottom]] = [first, second].map(([x, y]) => [
      view.x.pixel(x),
      view.y.pixel(y),
    ]);
    // The line is straight on the page, and long enough to cross the axes from any starting point.
    const stretch =
      (Math.hypot(left, top) + view.width + view.height) / Math.hypot(right - left, bottom - top);
    const path: Path = [-stretch, stretch].map((t) => [
      view.x.value(left + t * (right - left)),
      view.y.value(top + t * (bottom - top)),
    ]);
    return [{ ...strokeMarks(view, [path], stroke), reduced: true }];
  }
  const points = given.xy2 === undefined ? [first] : [first, second];
  const [x, y] = [0, 1].map((k) => ({ values: [points.map((point) => point[k])] }));
  return ax.add({ x, y, zorder: given.zorder ?? 2, key: strokeKey(stroke), draw }, given.label);
}
