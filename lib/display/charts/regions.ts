// What a classifier says at each point of the plane.
import { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { anything, integerFrom, listOf, rule, text } from "../../core/options";
import type { Rows } from "../rows";
import { type NumberArray, toList, type Values } from "../values";
import { tint } from "./colours";
import { groupsOf, readCall, sampleBetween } from "./input";
import { type Path, ringsOf, withoutRims } from "./isolines";
import { pathMarks } from "./paths";
import { opacityRule } from "./lines";
import { type Extent, FRAME_RULES, type FrameOptions, type Key, type Layer } from "./plot";
import { cellMarks } from "./raster";
import { scatterLayer, sizeRule, withPointsApart } from "./scatter";
import { readSeries } from "./series";
import { type Chart, showPlot } from "./show";

type Label = number | string | boolean;

/** A fitted model, or a function from a point's two coordinates to its class. */
export type Decider = { predict(X: Matrix): Values } | ((x: number, y: number) => Label);

export interface RegionOptions extends Omit<FrameOptions, "log"> {
  /** Other names for the classes, in their ascending order. */
  classes?: string[];
  /** The plane is classified at this many points along each side. Default: 200. */
  resolution?: number;
  /** A marker's area, in square pixels. */
  size?: number;
  opacity?: number;
}

type RegionColumns = Record<"x" | "y" | "series", string>;

const RULES = {
  x: text,
  y: text,
  series: anything,
  classes: listOf(text),
  resolution: rule(
    "a whole number from 10 to 1000",
    (x) => !integerFrom(10)(x) && (x as number) <= 1000,
  ),
  size: sizeRule,
  opacity: opacityRule,
  ...FRAME_RULES,
};

const caller = "decisionRegions";
const MAX_CLASSES = 30;
/** How much of its class's colour a region has. */
const TINT = 0.2;

function classify(decider: Decider, points: Matrix): ArrayLike<unknown> {
  const { rows, data } = points;
  let answers: unknown;
  if (typeof (decider as { predict?: unknown })?.predict === "function")
    answers = (decider as { predict(X: Matrix): unknown }).predict(points);
  else if (typeof decider === "function" && decider.length !== 1)
    answers = range(rows).map((i) => decider(data[2 * i], data[2 * i + 1]));
  else
    throw new TypeError(
      `${caller}: first pass a fitted model, a function (x, y) => label, or { predict: (X) => labels }.`,
    );
  const labels = toList(caller, "the prediction", answers);
  if (labels.length !== rows)
    throw new RangeError(`${caller}: ${rows} points got ${labels.length} predictions.`);
  if (Array.prototype.some.call(labels, (label) => label == null || Number.isNaN(label)))
    throw new RangeError(`${caller}: a prediction is NaN or missing.`);
  return labels;
}

/** The extent with a margin, or as the options ask. */
function widen(
  extent: Extent,
  limits?: readonly number[],
  spanned: readonly number[] = [],
): Extent {
  const margin = 0.08 * (extent.high - extent.low) || 1;
  const [low, high] = limits ?? [
    Math.min(extent.low - margin, ...spanned),
    Math.max(extent.high + margin, ...spanned),
  ];
  return { low, high, title: extent.title, flush: "both", linearOnly: true };
}

/** Each point moves to the mean of its neighbours, which takes the grid's steps out of a slope. */
function smooth(path: Path): Path {
  return path.map((_, k) => {
    const reach = Math.min(2, k, path.length - 1 - k);
    const near = path.slice(k - reach, k + reach + 1);
    return [0, 1].map(
      (axis) => near.reduce((total, point) => total + point[axis as 0], 0) / near.length,
    ) as Path[0];
  });
}

/**
 * Shades the plane by a classifier's predictions, and draws the data on top. It takes a fitted model
 * or a function of the two coordinates. Without y, the points are coloured by their predictions.
 * @param X shape (n, 2)
 * @param y shape (n)
 * @example decisionRegions((a, b) => Number(a + b > 1), [[0, 0], [1, 1]], [0, 1]);
 */
export function decisionRegions(
  model: Decider,
  rows: Rows,
  options: RegionOptions & RegionColumns,
): Chart;
export function decisionRegions(model: Decider, X: NumberArray, options?: RegionOptions): Chart;
export function decisionRegions(
  model: Decider,
  X: NumberArray,
  y: Values,
  options?: RegionOptions,
): Chart;
export function decisionRegions(model: Decider, ...args: unknown[]): Chart {
  const call = withPointsApart(
    readCall<RegionOptions & Partial<RegionColumns>>(caller, args, 2, RULES),
    true,
  );
  const { resolution = 200, classes, series, ...options } = call.options;
  const [xs, ys] = call.hasRows
    ? [options.x, options.y].map((name, k) => call.column("xy"[k], name).values)
    : (call.data as number[][]);
  const given =
    series === undefined
      ? classify(model, Matrix.from(Array.from(xs, (x, i) => [x, ys[i]] as number[])))
      : call.column("y", series).values;
  const data = readSeries({ ...call, options: { ...options, series: given as Values } });
  const [x, y] = [
    widen(data.x, options.xLimits, options.xRange),
    widen(data.y, options.yLimits, options.yRange),
  ];

  const [across, up] = [x, y].map(({ low, high }) => sampleBetween([low, high], resolution, false));
  const grid = Matrix.zeros(resolution ** 2, 2);
  for (let k = 0; k < grid.rows; k++) {
    grid.data[2 * k] = across[k % resolution];
    grid.data[2 * k + 1] = up[Math.floor(k / resolution)];
  }
  const known = groupsOf(caller, { name: "y", values: given }, { sorted: true });
  const predicted = Array.from(classify(model, grid), (label) => {
    // Between two classes, true is the greater: 1 of 0 and 1, and of −1 and 1.
    if (
      typeof label === "boolean" &&
      typeof known.labels[0] === "number" &&
      known.labels.length === 2
    )
      return known.labels[Number(label)];
    return typeof known.labels[0] === "boolean" && (label === 0 || label === 1)
      ? Boolean(label)
      : label;
  });
  const distinct = [...new Set([...known.labels, ...predicted])];
  if (distinct.length > MAX_CLASSES) {
    throw new RangeError(
      `${caller}: there are ${distinct.length} different labels and predictions. Predict a class, as in (x, y) => score(x, y) > 0, or use contourChart.`,
    );
  }
  const all = groupsOf(
    caller,
    { name: "y", values: [...distinct, ...predicted] },
    { sorted: true, classes },
  );
  const codes = all.codes.subarray(distinct.length);
  const codeOf = (label?: string): number =>
    all.labels.indexOf(known.labels[known.names.indexOf(label!)]);
  const named = data.series.map((own) => ({ ...own, label: all.names[codeOf(own.label)] }));
  const regions: Layer = {
    x,
    y,
    isBackdrop: true,
    keys: all.names.map((label): Key => ({
      label,
      kinds: named.some((own) => own.label === label) ? [] : ["area"],
    })),
    draw(view, styles) {
      const tints = styles.map(({ color }) => tint(color, TINT));
      const edges = ({ low, high }: Extent): number[] =>
        [-1, 1].map(
          (sign) => (low + high + (sign * (high - low) * resolution) / (resolution - 1)) / 2,
        );
      const borders = range(1, all.names.length).flatMap((code) => {
        const z = new Float64Array(codes).map((own) => Number(own === code));
        return withoutRims(ringsOf({ x: across, y: up, z }, 0.5)).map(smooth);
      });
      return [
        cellMarks(
          view,
          [resolution, resolution],
          edges(x),
          edges(y),
          (i, j) => tints[codes[i * resolution + j]],
        ),
        pathMarks(view, [{ paths: borders, stroke: "#444444" }], 0.9),
      ];
    },
  };
  const layers = [regions, scatterLayer({ ...data, series: named }, options)];
  const legendTitle = typeof series === "string" ? series : "class";
  return showPlot({
    caller,
    layers,
    options,
    defaults: { ...data.defaults, legendTitle, width: 360, height: 280 },
  });
}
