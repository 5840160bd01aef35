import { histogram as countInBins } from "../../array/np/search";
import { range } from "../../array/vector";
import { anything, boolean, integerFrom, listOf, rule, text } from "../../core/options";
import type { Rows } from "../rows";
import { type Text, textRule, wrap } from "../text";
import { isList, isRecord, limitsOf, toList, toNumbers, unpack, type Values } from "../values";
import { colourRule } from "./colours";
import { type Call, commonLength, groupsOf, numbersOf, readCall, sampleBetween } from "./input";
import { lineMarks, reading, tooltipOf } from "./marks";
import { ascendingPair, FRAME_RULES, type FrameOptions, type Key, type Layer } from "./plot";
import { extentOf, isLog } from "./scales";
import { type Chart, showPlot } from "./show";
import { bySeries, chosenStyle } from "./styles";

export interface HistogramOptions extends FrameOptions {
  /** How many bins of equal width, or their edges. By default it suits the data. */
  bins?: number | Values;
  /** The first edge and the last. Values beyond them are not counted. */
  range?: readonly number[];
  /** Scales each series to an area of 1. */
  density?: boolean;
  /** What splits the values into series: a label for each, or the name of a column. */
  series?: string | Values;
  /** Other names for the values of `series`, in their ascending order. */
  classes?: string[];
  label?: Text;
  /** A CSS colour, such as "red". */
  color?: string;
}

const MAX_BINS = 2000;
const RULES = {
  x: text,
  bins: rule(
    `a whole number from 1 to ${MAX_BINS}, or a list of edges`,
    (x) => isList(x) || (!integerFrom(1)(x) && (x as number) <= MAX_BINS),
  ),
  range: ascendingPair,
  density: boolean,
  series: anything,
  classes: listOf(text),
  label: textRule,
  color: colourRule,
  ...FRAME_RULES,
};

interface Sample {
  label?: string;
  values: Float64Array;
}

function samplesOf({
  caller,
  data: [given],
  options,
  hasRows,
  column,
}: Call<HistogramOptions & { x?: string }>): Sample[] {
  const flat = (name: string, values: unknown): Float64Array =>
    toNumbers(caller, name, unpack(caller, name, values).data);
  if (!hasRows && isRecord(given))
    return Object.entries(given).map(([label, values]) => ({ label, values: flat(label, values) }));
  const values = hasRows ? numbersOf(caller, column("x", options.x)) : flat("x", given);
  if (options.series === undefined) return [{ label: wrap(options.label), values }];
  const splitter = column("series", options.series);
  commonLength(caller, [{ name: "x", values }, splitter]);
  const { names, codes } = groupsOf(caller, splitter, { sorted: true, classes: options.classes });
  return names.map((label, code) => ({
    label,
    values: values.filter((_, i) => codes[i] === code),
  }));
}

function edgesOf(lists: Float64Array[], options: HistogramOptions): Float64Array {
  const { bins, range: ends } = options;
  if (isList(bins)) {
    const edges = toNumbers("histogram", "bins", toList("histogram", "bins", bins));
    if (
      edges.length > 1 &&
      edges.length <= MAX_BINS + 1 &&
      edges.every((edge, k) => k === 0 || edge > edges[k - 1])
    )
      return edges;
    throw new RangeError(`histogram: bins must be 2 to ${MAX_BINS + 1} edges in ascending order.`);
  }
  const { low, high, whole } = extentOf(lists);
  const log = isLog(options, "x");
  const size = Math.max(...lists.map((list) => list.length));
  const count = (bins as number) ?? Math.min(60, Math.max(5, Math.ceil(2 * Math.cbrt(size))));
  if (bins !== undefined || ends || !whole || log)
    return sampleBetween(
      ends ?? (low < high ? [low, high] : [low - 0.5, high + 0.5]),
      count + 1,
      log,
    );
  // Every bin holds as many whole numbers as the others, or some would stand out for no cause.
  const width = high - low < 30 ? 1 : Math.ceil((high - low + 1) / count);
  return Float64Array.from(
    range(Math.ceil((high - low + 1) / width) + 1),
    (k) => low - 0.5 + k * width,
  );
}

/**
 * Draws a histogram of an array of any shape, of each array in an object, or of a table's column.
 * @example histogram(np.random.randn(200), { bins: 20, xTitle: "residual" });
 */
export function histogram(rows: Rows, options: HistogramOptions & { x: string }): Chart;
export function histogram(
  values: Values | Record<string, Values>,
  options?: HistogramOptions,
): Chart;
export function histogram(...args: unknown[]): Chart {
  const caller = "histogram";
  const call = readCall<HistogramOptions & { x?: string }>(caller, args, 1, RULES);
  const { options } = call;
  const samples = samplesOf(call);
  const lists = samples.map(({ values }) => values);
  if (limitsOf(lists)[0] === Infinity) throw new RangeError(`${caller}: there is nothing to draw.`);
  const edges = edgesOf(lists, options);
  // A series with no value between the edges has no density.
  const heights = lists.map((values) =>
    countInBins(values, edges, { density: options.density }).counts.data.map(
      (height) => height || 0,
    ),
  );
  const yTitle = options.density ? "density" : "count";
  // Bars have no foot on a logarithmic axis, so there they rise from below the lowest.
  const filled = extentOf(heights.map((own) => own.filter(Boolean)));
  const isSeveral = samples.length > 1;
  const layer: Layer = {
    x: extentOf([edges], { title: options.x, whole: extentOf(lists).whole }),
    y: { ...filled, low: isLog(options, "y") ? filled.low / 2 : 0, flush: "low" },
    keys: samples.map(({ label }): Key => ({
      label,
      kinds: isSeveral ? ["area", "line"] : ["area"],
      chosen: chosenStyle(options),
    })),
    missing: [
      lists.reduce((total, list) => total + list.filter(Number.isNaN).length, 0),
      lists.reduce((total, list) => total + list.length, 0),
    ],
    draw(view, styles) {
      const foot = Math.max(0, view.y.low);
      const bars = {
        rows: heights.flatMap((own, s) =>
          range(own.length).flatMap((k) =>
            own[k] > 0 ? { x: edges[k], x2: edges[k + 1], y: own[k], y2: foot, s } : [],
          ),
        ),
        mark: {
          type: "rect",
          fill: bySeries(styles.map(({ color }) => color)),
          opacity: isSeveral ? 0.25 : 0.75,
          ...(!isSeveral && edges.length < 100 && { stroke: "white", strokeWidth: 0.5 }),
        },
        tooltip: tooltipOf(
          samples,
          reading("from", "x"),
          reading("to", "x2"),
          reading(yTitle, "y"),
        ),
      };
      const steps = heights.map((own) => ({
        x: Float64Array.from(range(2 * edges.length), (k) => edges[k >> 1]),
        y: Float64Array.from(range(2 * edges.length), (k) => own[(k - 1) >> 1] || foot),
      }));
      return isSeveral ? [bars, lineMarks(view, steps, styles, { lineWidth: 1.3 })] : [bars];
    },
  };
  const legendTitle = typeof options.series === "string" ? options.series : undefined;
  return showPlot({
    caller,
    layers: [layer],
    options,
    defaults: { xTitle: "value", yTitle, ...(legendTitle && { legendTitle }) },
  });
}
