import { cellsOf } from "../../table/column";
import { heldBy } from "../../table/convert";
import { range } from "../../array/vector";
import { firstRepeat } from "../../core/lists";
import type { Rows } from "../rows";
import { isRecord, type Values } from "../values";
import { colourRule } from "./colours";
import { readCall } from "./input";
import { errorMarks } from "./error-bars";
import { reading, tooltipOf } from "./marks";
import { FRAME_RULES, type FrameOptions, type Key, type Layer } from "./plot";
import { type Columns, readSeries, SERIES_RULES, type SeriesOptions, type YValues } from "./series";
import { type Chart, showPlot } from "./show";
import { bySeries, chosenStyle } from "./styles";
import { LABEL_HEIGHT } from "./ticks";

/** The bars lie on their side, but as in other charts x is the names and y is the values. */
export interface BarStyle
  extends Pick<FrameOptions, (typeof FRAME_NAMES)[number]>, Omit<SeriesOptions, "xError"> {
  /** A CSS colour, such as "red". */
  color?: string;
}

export interface ChartOptions extends BarStyle, Columns {}

const FRAME_NAMES = [
  "title",
  "caption",
  "xTitle",
  "yTitle",
  "legendTitle",
  "yRange",
  "yLimits",
  "width",
  "height",
] as const;
const RULES = {
  ...(Object.fromEntries(
    FRAME_NAMES.map((name) => [name, FRAME_RULES[name]]),
  ) as typeof FRAME_RULES),
  ...(Object.fromEntries(
    Object.entries(SERIES_RULES).filter(([name]) => name !== "xError"),
  ) as typeof SERIES_RULES),
  color: colourRule,
};

/** The share of the room between two names that their bars fill. */
const FILL = 0.8;
/** However many bars a chart has, it fits on one page. */
const MAX_HEIGHT = 680;

/**
 * Draws a horizontal bar for each name, in their order. For vertical or stacked bars, use `plt.bar`.
 * @param names shape (n)
 * @param values shape (n), or an object of named series
 * @example barChart(["tree", "forest"], [0.78, 0.82], { yTitle: "accuracy" });
 */
export function barChart(rows: Rows, options: ChartOptions): Chart;
export function barChart(values: Values | Record<string, number>, options?: BarStyle): Chart;
export function barChart(names: Values, values: YValues, options?: BarStyle): Chart;
export function barChart(...args: unknown[]): Chart {
  const caller = "barChart";
  const call = readCall<ChartOptions>(caller, args, 2, RULES);
  const [first] = call.data;
  const isByName =
    !call.hasRows &&
    isRecord(first) &&
    Object.values(first).every((value) => typeof value === "number");
  let data = isByName ? [Object.keys(first), Object.values(first)] : call.data;
  // A series, such as that of valueCounts, names its bars by its labels.
  const held = !call.hasRows && data.length === 1 && heldBy(first);
  if (held) data = [cellsOf(held.labels), first];
  const {
    series,
    x: names,
    y: values,
    missing,
    defaults,
  } = readSeries({ ...call, data }, { asNames: true });
  for (const { x } of series) {
    const twice = firstRepeat([...x], Number);
    if (twice !== undefined)
      throw new RangeError(
        `${caller}: two rows have "${names.names![twice]}", and one bar would hide the other.`,
      );
  }
  // Where each name has one bar, the series only colour them.
  const abreast =
    firstRepeat(
      series.flatMap(({ x }) => [...x]),
      Number,
    ) === undefined
      ? 1
      : series.length;
  const count = names.names!.length;
  const thickness = FILL / abreast;
  const lying = series.map(({ x, y, yError }, s) => ({
    x: y,
    y: x.map((place) => place - FILL / 2 + ((s % abreast) + 0.5) * thickness),
    xError: yError,
  }));
  const { xTitle, yTitle, yRange, yLimits, ...options } = call.options;
  const [low, high] = [Math.min(0, values.low), Math.max(0, values.high)];
  const layer: Layer = {
    x: {
      ...values,
      low,
      high,
      flush: low === 0 ? "low" : high === 0 ? "high" : undefined,
      linearOnly: true,
    },
    y: { ...names, low: -0.5, high: count - 0.5, flush: "both", reversed: true },
    keys: series.map(({ label }): Key => ({
      label,
      kinds: ["area"],
      chosen: chosenStyle(options),
    })),
    missing,
    draw: (view, styles) => [
      {
        rows: lying.flatMap(({ x, y }, s) =>
          range(x.length).map((i) => ({
            x: x[i],
            x2: 0,
            y: y[i] - thickness / 2,
            y2: y[i] + thickness / 2,
            s,
          })),
        ),
        mark: {
          type: "rect",
          fill: bySeries(styles.map(({ color }) => color)),
          stroke: "white",
          strokeWidth: (view.height * thickness) / count > 4 ? 0.5 : 0,
        },
        tooltip: tooltipOf(
          series,
          reading(names.title ?? "name", "y", names),
          reading(values.title ?? "value", "x"),
        ),
      },
      ...errorMarks(view, lying, ["black"]),
    ],
  };
  const height = Math.min(MAX_HEIGHT, Math.max(60, 17 * abreast * count));
  const isCrowded = (options.height ?? height) / count < LABEL_HEIGHT;
  return showPlot({
    caller,
    layers: [layer],
    note: isCrowded ? `There is room to name only some of the ${count} bars` : undefined,
    options: { ...options, xTitle: yTitle, yTitle: xTitle, xRange: yRange, xLimits: yLimits },
    defaults: { ...defaults, xTitle: "value", yTitle: defaults.xTitle ?? "", height },
  });
}
