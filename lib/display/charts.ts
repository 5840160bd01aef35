// The common charts in one call.
import { firstRepeat } from "../core/lists";
import {
  anything,
  boolean,
  checkOptions,
  finite,
  integerFrom,
  listOf,
  oneOf,
  required,
  rule,
  text,
} from "../core/options";
import { toMarks } from "./chart-data";
import { axis, DASHES, seriesChannels, SHAPES } from "./chart-encoding";
import type { Rows } from "./rows";
import { type ChartSpec, showSpec } from "./vega";

export interface ChartOptions {
  title?: string;
  caption?: string;
  /** The column along the horizontal axis; in a bar chart, the one that names the bars. */
  x: string;
  /** The column of values, or several for one series each. */
  y: string | string[];
  /** A column whose values split the rows into series. */
  series?: string;
  /** By default the columns' names. */
  xTitle?: string;
  yTitle?: string;
  width?: number;
  height?: number;
}

export interface ScatterOptions extends ChartOptions {
  /** The axes that are logarithmic. */
  log?: "x" | "y" | "both";
  /** Values that the y axis must span, beside the data's own, so that several charts can share it. */
  yRange?: [number, number];
}

export interface LineOptions extends ScatterOptions {
  /** Marks each row on its line. */
  markers?: boolean;
  /** Rows to draw as dots beside the lines, with the same `x` and the first `y` column. */
  points?: Rows;
}

const COMMON_RULES = {
  title: text,
  caption: text,
  x: required(text),
  y: required(rule("a column's name or a list of names", (y) => !text(y) || !listOf(text)(y))),
  series: text,
  xTitle: text,
  yTitle: text,
  width: integerFrom(1),
  height: integerFrom(1),
};
const SCATTER_RULES = { ...COMMON_RULES, log: oneOf("x", "y", "both"), yRange: listOf(finite) };
const LINE_RULES = { ...SCATTER_RULES, markers: boolean, points: anything };

const MANY_MARKS = 1000;
/** Shift and the wheel zoom, and dragging pans. The wheel alone still scrolls the notebook. */
const ZOOM = {
  name: "view",
  select: { type: "interval", zoom: "wheel![event.shiftKey]" },
  bind: "scales",
};
const TOOLTIP = [{ field: "series" }, { field: "x" }, { field: "y" }];

function frame(
  { marks, absent }: ReturnType<typeof toMarks>,
  options: ChartOptions,
  defaultHeight = 220,
): ChartSpec {
  const subtitle =
    absent > 0 ? `Missing or NaN, and not drawn: ${absent} of ${absent + marks.length}` : undefined;
  const {
    title = `${options.yTitle ?? [options.y].flat().join(", ")} by ${options.xTitle ?? options.x}`,
  } = options;
  const { width = 400, height = defaultHeight } = options;
  // A notebook's file gives every value a line of its own, so a long list is saved as one string.
  const data =
    marks.length > MANY_MARKS
      ? { values: JSON.stringify(marks), format: { type: "json" } }
      : { values: marks };
  return { title: { text: title, subtitle }, width, height, data };
}

/** Shows the layers, of which the first takes the pointer in JupyterLab. */
function showLayers(
  base: ChartSpec,
  [first, ...rest]: ChartSpec[],
  caption?: string,
): Promise<void> {
  const encoding = first.encoding as Record<string, ChartSpec>;
  const params = encoding.x.type === "quantitative" ? [ZOOM] : [];
  const live = { ...first, encoding: { ...encoding, tooltip: TOOLTIP }, params };
  return showSpec({ ...base, layer: [first, ...rest] }, { layer: [live, ...rest] }, caption);
}

function drawLines(caller: string, rows: Rows, options: LineOptions): Promise<void> {
  checkOptions(caller, options, LINE_RULES);
  const data = toMarks(caller, rows, options);
  const dots = options.points
    ? toMarks(caller, options.points, { x: options.x, y: [options.y].flat()[0] }).marks
    : [];
  const all = [...data.marks, ...dots];
  const position = { x: axis(caller, "x", all, options), y: axis(caller, "y", all, options) };
  const styles = seriesChannels(data.marks, options, { strokeDash: DASHES });
  const layers: ChartSpec[] = [
    { mark: { type: "line", strokeWidth: 1.6 }, encoding: { ...position, ...styles } },
  ];
  const dot = { type: "point", filled: true, opacity: 1 };
  // A line through one point has no length, so the point needs a mark of its own.
  const hasLonePoint = new Set(data.marks.map(({ series }) => series)).size === data.marks.length;
  if (options.markers || hasLonePoint) {
    const color = styles.color as ChartSpec;
    layers.push({
      mark: { ...dot, size: 24 },
      encoding: { ...position, color },
    });
  }
  if (dots.length > 0)
    layers.push({
      data: { values: dots },
      mark: { ...dot, size: 45, color: "black" },
      encoding: position,
    });
  return showLayers(frame(data, options), layers, options.caption);
}

/** lineChart(rows, { title: "Error against n", x: "n", y: "error", series: "estimator" }) */
export function lineChart(rows: Rows, options: LineOptions): Promise<void> {
  return drawLines("lineChart", rows, options);
}

/** A line chart with two logarithmic axes. */
export function logLogChart(rows: Rows, options: Omit<LineOptions, "log">): Promise<void> {
  return drawLines("logLogChart", rows, { ...options, log: "both" });
}

export function scatterChart(rows: Rows, options: ScatterOptions): Promise<void> {
  checkOptions("scatterChart", options, SCATTER_RULES);
  const data = toMarks("scatterChart", rows, options);
  const [x, y] = (["x", "y"] as const).map((channel) =>
    axis("scatterChart", channel, data.marks, options),
  );
  const mark = {
    type: "point",
    filled: true,
    size: data.marks.length > MANY_MARKS ? 6 : 32,
    opacity: 0.75,
  };
  const encoding = { x, y, ...seriesChannels(data.marks, options, { shape: SHAPES }) };
  return showLayers(frame(data, options), [{ mark, encoding }], options.caption);
}

/** One bar for each row, in the rows' order. The bars lie on their side, so that names read well. */
export function barChart(rows: Rows, options: ChartOptions): Promise<void> {
  checkOptions("barChart", options, COMMON_RULES);
  const data = toMarks("barChart", rows, options);
  const twice = firstRepeat(data.marks, ({ x, series }) => JSON.stringify([x, series]));
  if (twice)
    throw new RangeError(`barChart: two rows have "${twice.x}", and one bar would hide the other.`);
  const encoding = {
    y: { field: "x", type: "nominal", sort: null, axis: { title: options.xTitle ?? options.x } },
    x: { ...axis("barChart", "y", data.marks, options), scale: { zero: true } },
    yOffset: { field: "series", sort: null },
    ...seriesChannels(data.marks, options, {}),
    tooltip: TOOLTIP,
  };
  return showSpec(
    {
      ...frame(data, options, Math.max(60, 17 * data.marks.length)),
      mark: "bar",
      encoding,
    },
    {},
    options.caption,
  );
}
