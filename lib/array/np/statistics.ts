// Reductions as functions, and the statistics that are not methods of an array.
import { anything, boolean, checkOptions, integerFrom, nonNegative } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { allocateToFill, axisOf, sameShape, shapeText } from "../loops/block";
import { exp as expOf } from "../loops/exponentials";
import { Sorter } from "../loops/order";
import * as reducers from "../loops/reduce";
import type { Axes, Reducer } from "../loops/reduce";
import { asArray, NDArray } from "../ndarray";
import type { Along, ReduceOptions, SpreadOptions } from "../reduce-options";
import { clip, exp, sqrt } from "./math";
import { diag } from "./matrices";
import { concatenate, stack } from "./joining";
import { type Axis, axisIn, isOptions, named } from "./named";
import { along, atleast2d } from "./shaping";

interface Reduction<Whole = number, Options = ReduceOptions> {
  (a: ArrayInput): Whole;
  (a: ArrayInput, axis: Along<Options>, options?: Options): NDArray;
}

interface Spread extends Reduction<number, SpreadOptions> {
  (a: ArrayInput, options: { ddof?: number }): number;
}

/** A method of arrays as a function of any input. */
function method<F>(
  name:
    "sum" | "prod" | "mean" | "var" | "std" | "min" | "max" | "argmin" | "argmax" | "any" | "all",
): F {
  return ((a: ArrayInput, ...rest: unknown[]) =>
    Reflect.apply(NDArray.prototype[name], asArray(a), rest)) as F;
}

function reduction(name: string, reducer: Reducer): Reduction {
  return ((a: ArrayInput, axis?: Axes, options?: ReduceOptions) =>
    asArray(a).reduced(name, reducer, axis, options)) as Reduction;
}

/** The sum of all entries, or the sums along an axis. */
export const sum = method<Reduction>("sum");
/** The product of all entries, or the products along an axis. */
export const prod = method<Reduction>("prod");
/** The mean of all entries, or the means along an axis. */
export const mean = method<Reduction>("mean");
/** The variance, over n, or over n − 1 with `{ ddof: 1 }`. */
export const variance = method<Spread>("var");
/** The standard deviation, over n, or over n − 1 with `{ ddof: 1 }`. */
export const std = method<Spread>("std");
/** The smallest entry, or the smallest along an axis. For pairs, see `np.minimum`. */
export const min = method<Reduction>("min");
/** The largest entry, or the largest along an axis. For pairs, see `np.maximum`. */
export const max = method<Reduction>("max");
/** The index of the first smallest entry, overall or along an axis. */
export const argmin = method<Reduction>("argmin");
/** The index of the first largest entry, overall or along an axis. */
export const argmax = method<Reduction>("argmax");
/** Whether some entry is true, or a mask of that along an axis. */
export const any = method<Reduction<boolean>>("any");
/** Whether every entry is true, or a mask of that along an axis. */
export const all = method<Reduction<boolean>>("all");

/** How many entries are not 0, overall or along an axis. */
export const countNonzero = reduction("countNonzero", reducers.countNonzero);

/** The largest entry minus the smallest, overall or along an axis. */
export const ptp = reduction("ptp", (lanes) => {
  const least = reducers.min(lanes);
  return reducers.max(lanes).map((most, lane) => most - least[lane]);
});

/** log Σ eˣ without overflow, overall or along an axis. */
export const logsumexp = reduction("logsumexp", (lanes) => {
  const { data, length, inner } = lanes;
  const out = length === 0 ? reducers.sum(lanes) : reducers.max(lanes);
  for (let lane = 0; lane < out.length; lane++) {
    const shift = Number.isFinite(out[lane]) ? out[lane] : 0;
    let total = 0;
    for (let i = 0, at = reducers.laneStart(lanes, lane); i < length; i++, at += inner)
      total += expOf(data[at] - shift);
    out[lane] = shift + Math.log(total);
  }
  return out;
});

/** eˣ / Σ eˣ without overflow, along an axis, or else over all entries. */
export function softmax(a: ArrayInput, axis: Axis<Axes | null> = null): NDArray {
  axis = axisIn("softmax", axis);
  const scores = asArray(a);
  const powers = exp(scores.sub(scores.max(axis, { keepdims: true })));
  return powers.div(powers.sum(axis, { keepdims: true }));
}

/** The reducer, on what is left of each lane without its NaN. Of nothing it gives `ofNone`. */
function skippingNaN(reducer: Reducer, ofNone = NaN): Reducer {
  return (lanes) => {
    const { data, outer, length, inner } = lanes;
    const kept = allocateToFill(length);
    return allocateToFill(outer * inner).map((_, lane) => {
      let count = 0;
      for (let i = 0, at = reducers.laneStart(lanes, lane); i < length; i++, at += inner) {
        if (!Number.isNaN(data[at])) kept[count++] = data[at];
      }
      return count === 0 ? ofNone : reducer(reducers.oneLane(kept.subarray(0, count)))[0];
    });
  };
}

/** Each lane's q-quantile, interpolated between its two neighbours. */
function quantiles(q: number): Reducer {
  return (lanes) => {
    const sorter = new Sorter(lanes);
    const last = lanes.length - 1;
    const [below, above, part] = [Math.floor(q * last), Math.ceil(q * last), (q * last) % 1];
    return allocateToFill(lanes.outer * lanes.inner).map((_, lane) => {
      const { values, places } = sorter.sort(lane, below, above);
      if (last < 0 || Number.isNaN(values[places[last]])) return NaN;
      const [low, high] = [values[places[below]], values[places[above]]];
      return low === high ? low : (1 - part) * low + part * high;
    });
  };
}

/** The middle value, overall or along an axis. */
export const median = reduction("median", quantiles(0.5));
/** `np.sum`, skipping missing values (NaN). */
export const nansum = reduction("nansum", skippingNaN(reducers.sum, 0));
/** `np.mean`, skipping missing values (NaN). */
export const nanmean = reduction("nanmean", skippingNaN(reducers.mean));
/** `np.std` over n, skipping missing values (NaN). */
export const nanstd = reduction("nanstd", skippingNaN(reducers.variance(0, true)));
/** `np.var` over n, skipping missing values (NaN). */
export const nanvar = reduction("nanvar", skippingNaN(reducers.variance(0, false)));
/** `np.median`, skipping missing values (NaN). */
export const nanmedian = reduction("nanmedian", skippingNaN(quantiles(0.5)));
/** `np.min`, skipping missing values (NaN). */
export const nanmin = reduction("nanmin", skippingNaN(reducers.min));
/** `np.max`, skipping missing values (NaN). */
export const nanmax = reduction("nanmax", skippingNaN(reducers.max));

interface Quantile {
  (a: ArrayInput, q: number): number;
  (a: ArrayInput, q: ArrayInput, axis?: Along, options?: ReduceOptions): NDArray;
}

function quantileOutOf(name: string, whole: number): Quantile {
  return ((input: ArrayInput, q: ArrayInput, axis?: Along, options?: ReduceOptions) => {
    const a = asArray(input);
    function one(level: number): number | NDArray {
      if (level >= 0 && level <= whole)
        return a.reduced(name, quantiles(level / whole), axis, options);
      throw new RangeError(`${name}: q must lie between 0 and ${whole}, not ${level}.`);
    }
    return typeof q === "number" ? one(q) : stack(Array.from(read(q).data, one));
  }) as Quantile;
}

/** The value below which the part q (0 to 1) of the entries lie. A list of q adds a first axis. */
export const quantile = quantileOutOf("quantile", 1);
/** The value below which q per cent of the entries lie. A list of q adds a first axis. */
export const percentile = quantileOutOf("percentile", 100);

/** The weighted mean. The weights have the array's shape, or one entry for each place on the axis. */
export function average(a: ArrayInput, options?: { weights?: ArrayInput }): number;
export function average(a: ArrayInput, axis: number, options?: { weights?: ArrayInput }): NDArray;
export function average(a: ArrayInput, options: { axis: number; weights?: ArrayInput }): NDArray;
export function average(
  input: ArrayInput,
  axis?: number | { axis?: number; weights?: ArrayInput },
  options: { weights?: ArrayInput } = {},
): number | NDArray {
  const a = asArray(input);
  if (isOptions(axis) && axis.axis !== undefined) {
    const { axis: own, ...others } = axis;
    return average(a, own, others);
  }
  if (typeof axis !== "number") return average(a.ravel(), 0, flatWeights(a, axis)).item();
  checkOptions("average", options, { weights: anything });
  if (options.weights === undefined) return a.mean(axis);
  let weights = asArray(options.weights);
  const own = axisOf(axis, a.ndim);
  if (weights.ndim === 1 && weights.size === a.lengths[own]) {
    weights = weights.reshape(a.lengths.map((length, i) => (i === own ? length : 1)));
  } else checkWeights(a, weights);
  const totals = weights.sum(own);
  if (!totals.all()) throw new RangeError("average: the weights add up to 0.");
  return a.mul(weights).sum(own).div(totals);
}

function checkWeights(a: NDArray, weights: NDArray): NDArray {
  if (sameShape(a.lengths, weights.lengths)) return weights;
  throw new RangeError(
    `average: weights of ${shapeText(weights.lengths)} do not fit ${shapeText(a.lengths)}.`,
  );
}

function flatWeights(a: NDArray, options: { weights?: ArrayInput } = {}): { weights?: ArrayInput } {
  if (options?.weights === undefined) return options;
  return { ...options, weights: checkWeights(a, asArray(options.weights)).ravel() };
}

/** The running sums along an axis, or through all entries. */
export function cumsum(a: ArrayInput, axis?: Axis): NDArray {
  return asArray(a).cumsum(axisIn("cumsum", axis));
}

/** The running products along an axis, or through all entries. */
export function cumprod(a: ArrayInput, axis?: Axis): NDArray {
  return new NDArray(reducers.accumulate(read(a), "product", axisIn("cumprod", axis)));
}

/** Each entry minus the one before it, taken `n` times along an axis, by default the last. */
export function diff(
  input: ArrayInput,
  n?: number | { n?: number; axis?: number },
  axis?: Axis,
): NDArray;
export function diff(input: ArrayInput, ...given: unknown[]): NDArray {
  const options = named<{ n?: number; axis?: number }>("diff", ["n", "axis"], given);
  checkOptions("diff", options, { n: integerFrom(0), axis: anything });
  const { n = 1, axis = -1 } = options;
  let a = asArray(input).copy();
  if (n >= a.lengths[axisOf(axis, a.ndim)]) return along(a, axis, ":0").copy();
  for (let round = 0; round < n; round++) {
    const [later, earlier] = [along(a, axis, "1:"), along(a, axis, ":-1")];
    a = a.dtype === "bool" ? later.ne(earlier) : later.sub(earlier);
  }
  return a;
}

interface CovarianceOptions {
  /** Whether each row is a variable, as by default. For samples in rows, pass false. */
  rowvar?: boolean;
  /** Whether to divide by n rather than n − 1. */
  bias?: boolean;
  ddof?: number;
}

/** The covariances of the rows, over n − 1. For samples in rows, pass `{ rowvar: false }`. */
export function cov(a: ArrayInput, options?: CovarianceOptions): NDArray;
export function cov(x: ArrayInput, y: ArrayInput, options?: CovarianceOptions): NDArray;
export function cov(...given: unknown[]): NDArray {
  const { x, y, ...options } = named<CovarianceOptions & { x: ArrayInput; y?: ArrayInput }>(
    "cov",
    ["x", "y"],
    given,
  );
  checkOptions("cov", options, { rowvar: boolean, bias: boolean, ddof: nonNegative });
  const { rowvar = true, bias = false, ddof = bias ? 0 : 1 } = options;
  const inColumns = (input: ArrayInput): NDArray => {
    const a = asArray(input);
    if (a.ndim > 2)
      throw new RangeError(`cov needs a matrix, not the shape ${shapeText(a.shape)}.`);
    return rowvar || a.ndim < 2 ? atleast2d(a).T : a;
  };
  const samples = y === undefined ? inColumns(x) : concatenate([inColumns(x), inColumns(y)], 1);
  const centred = samples.sub(samples.mean(0, { keepdims: true }));
  return centred.T.matmul(centred)
    .div(Math.max(samples.rows - ddof, 0))
    .squeeze();
}

/** The correlations of the rows. For samples in rows, pass `{ rowvar: false }`. */
export function corrcoef(a: ArrayInput, options?: { rowvar?: boolean }): NDArray;
export function corrcoef(x: ArrayInput, y: ArrayInput, options?: { rowvar?: boolean }): NDArray;
export function corrcoef(...given: unknown[]): NDArray {
  const covariances: NDArray = Reflect.apply(cov, undefined, given);
  if (covariances.ndim === 0) return covariances.div(covariances);
  const spreads = sqrt(diag(covariances));
  return clip(covariances.div(spreads.reshape(-1, 1)).div(spreads), -1, 1);
}
