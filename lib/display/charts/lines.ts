// Line charts, and straight lines across a chart.
import { range } from "../../array/vector";
import { anything, boolean, checkOptions, finite, positive, rule } from "../../core/options";
import type { Rows } from "../rows";
import { type Text, textRule, wrap } from "../text";
import type { Values } from "../values";
import { colourRule } from "./colours";
import { knownCurve } from "./curves";
import { readCall } from "./input";
import { errorMarks } from "./error-bars";
import { lineMarks, pointMarks, pointTooltip } from "./marks";
import { FRAME_RULES, type FrameOptions, type Key, type Layer } from "./plot";
import { extentOf } from "./scales";
import {
  type Columns,
  pick,
  readSeries,
  SERIES_RULES,
  type SeriesData,
  type SeriesOptions,
  type YValues,
} from "./series";
import { type Chart, showPlot } from "./show";
import { chosenStyle, type Dash, dashRule, MARKERS } from "./styles";

export interface StrokeOptions {
  /** A CSS colour, such as "red". */
  color?: string;
  dash?: Dash;
  /** In pixels. */
  lineWidth?: number;
  /** From 0 to 1. */
  opacity?: number;
}

export interface LineStyle extends FrameOptions, SeriesOptions, StrokeOptions {
  /** Marks each point on its line. */
  markers?: boolean;
  /** Shows `yError` as a shaded band. */
  band?: boolean;
}

export interface LineOptions extends LineStyle, Columns {
  /** Rows to draw as dots beside the lines, with the same `x` and the first `y` column. */
  points?: Rows;
}

export const opacityRule = rule(
  "above 0, and at most 1",
  (x) => !positive(x) && (x as number) <= 1,
);
export const STROKE_RULES = {
  color: colourRule,
  dash: dashRule,
  lineWidth: positive,
  opacity: opacityRule,
};
const RULES = {
  ...SERIES_RULES,
  ...FRAME_RULES,
  ...STROKE_RULES,
  markers: boolean,
  band: boolean,
  points: anything,
};

export function lineLayer(
  { series: given, x, y, missing }: Omit<SeriesData, "defaults">,
  { ...options }: LineStyle,
): Layer {
  // Numbers are joined in their order, which can be a path. Dates and names are joined along the axis.
  const series = given.map((own) =>
    x.dates || x.names
      ? pick(
          own,
          range(own.x.length).sort((i, j) => own.x[i] - own.x[j]),
        )
      : own,
  );
  // A line through one point has no length, so the point needs a mark of its own.
  const isMarked = series.map(
    (own) => options.markers ?? (own.x.length === 1 || (!!own.yError && !options.band)),
  );
  const chosen = chosenStyle(options);
  const keys = series.map(({ label }, s): Key => ({
    label,
    kinds: isMarked[s] ? ["line", "point"] : ["line"],
    chosen,
  }));
  return {
    x,
    y,
    keys,
    missing,
    draw(view, styles) {
      const marked = <T>(list: T[]): T[] => list.filter((_, s) => isMarked[s]);
      return [
        ...errorMarks(
          view,
          series,
          styles.map(({ color }) => color),
          options.band,
        ),
        { ...lineMarks(view, series, styles, options), tooltip: pointTooltip(series, x, y) },
        ...(isMarked.includes(true)
          ? [
              pointMarks(view, marked(series), marked(styles), {
                size: 24,
                opacity: options.opacity ?? 1,
              }),
            ]
          : []),
      ];
    },
  };
}

function drawLines(caller: string, args: unknown[], fixed: FrameOptions = {}): Chart {
  const known = (args[1] as LineOptions)?.x === undefined ? knownCurve(args[0]) : undefined;
  const call = readCall<LineOptions>(caller, known ? args.with(0, known.rows) : args, 2, RULES);
  const options = { ...known?.options, ...call.options, ...fixed };
  const data = readSeries({ ...call, options });
  const layers = [lineLayer(data, options)];
  if (options.points) {
    const columns = { x: options.x, y: [options.y].flat()[0] };
    const { series, x, y } = readSeries(
      readCall<LineOptions>(caller, [options.points, columns], 1, RULES),
    );
    // The dots' names take the places that they have on the lines.
    const places = x.names?.map((name) => data.x.names?.indexOf(name) ?? -1);
    if (places?.includes(-1))
      throw new RangeError(`${caller}: \`points\` has an x that the lines lack.`);
    const dots = series.map((own) => ({ ...own, x: places ? own.x.map((k) => places[k]) : own.x }));
    const black = { color: "black", dash: [], marker: MARKERS.circle };
    layers.push({
      x: places ? undefined : x,
      y: { ...y, title: undefined },
      keys: [],
      draw: (view) => [pointMarks(view, dots, [black], { size: 45, opacity: 1 })],
    });
  }
  return showPlot({ caller, layers, options, defaults: data.defaults });
}

/**
 * Draws lines through arrays, functions or the columns of a table.
 * @param x shape (n), or the two ends of the axis if y is a function
 * @param y shape (n), (n, series), an object of named series, or a function
 * @example lineChart([1, 2, 3], { train: [9, 4, 2], test: [10, 5, 7] }, { xTitle: "degree" });
 */
export function lineChart(rows: Rows, options: LineOptions): Chart;
export function lineChart(curve: readonly object[], options?: LineStyle): Chart;
export function lineChart(y: YValues, options?: LineStyle): Chart;
export function lineChart(x: number | Values, y: YValues, options?: LineStyle): Chart;
export function lineChart(...args: unknown[]): Chart {
  return drawLines("lineChart", args);
}

/** A line chart with two logarithmic axes. */
export function logLogChart(rows: Rows, options: Omit<LineOptions, "log">): Chart;
export function logLogChart(x: Values, y: YValues, options?: Omit<LineStyle, "log">): Chart;
export function logLogChart(...args: unknown[]): Chart {
  return drawLines("logLogChart", args, { log: "both" });
}

/** For `overlay`: a vertical line at `x` or a horizontal one at `y`, like axvline and axhline. */
export function referenceLine(
  options: StrokeOptions & { x?: number; y?: number; label?: Text },
): Chart {
  checkOptions("referenceLine", options, {
    x: finite,
    y: finite,
    label: textRule,
    ...STROKE_RULES,
  });
  const { x, y, label, color = "#555555", dash, lineWidth = 1.2, opacity } = options;
  if ((x === undefined) === (y === undefined))
    throw new TypeError("referenceLine: give either x or y.");
  const layer: Layer = {
    [x === undefined ? "y" : "x"]: extentOf([[x ?? y!]], { whole: true }),
    keys: [{ label: wrap(label), kinds: ["line"], chosen: chosenStyle({ color, dash }) }],
    draw(view, styles) {
      const ends = (at: number | undefined, { low, high }: typeof view.x): Float64Array =>
        Float64Array.of(at ?? low, at ?? high);
      return [
        lineMarks(view, [{ x: ends(x, view.x), y: ends(y, view.y) }], styles, {
          lineWidth,
          opacity,
        }),
      ];
    },
  };
  return showPlot({ caller: "referenceLine", layers: [layer], options: {} });
}
