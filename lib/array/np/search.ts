// Sorting, searching and counting.
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  finite,
  integerFrom,
  listOf,
  oneOf,
} from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { axisOf, block, shapeText, sizeOf } from "../loops/block";
import { placeAmong, Sorter, sortLanes } from "../loops/order";
import { lanesAlong, oneLane } from "../loops/reduce";
import { placeOn, placesOfNonzero } from "../loops/select";
import { asArray, NDArray } from "../ndarray";
import { array, linspace, tabulate, zeros } from "./create";
import { append, stack } from "./joining";
import { encoded, inCommonCodes, type Label, type Labels, labelsIn } from "./labels";
import { type Axis, axisIn, named, type Results, results } from "./named";

function sorted(
  input: ArrayInput,
  axis: number | null,
  wanted: "keys" | "places",
  only?: number,
): NDArray {
  const a = read(input);
  const lanes = axis === null ? oneLane(a.data) : lanesAlong(a, axisOf(axis, a.shape.length));
  return new NDArray(
    block(
      axis === null ? [a.data.length] : a.shape,
      sortLanes(lanes, wanted, only),
      a.mask && wanted === "keys",
    ),
  );
}

/** A sorted copy, along the last axis by default. NaN comes last. */
export function sort(a: ArrayInput, axis: Axis<number | null> = -1): NDArray {
  return sorted(a, axisIn("sort", axis), "keys");
}

/** The indices that sort, along the last axis by default. Ties keep their order. */
export function argsort(a: ArrayInput, axis: Axis<number | null> = -1): NDArray {
  return sorted(a, axisIn("argsort", axis), "places");
}

/** Indices with those of the k smallest entries first, in no order, and then that of the next smallest. */
export function argpartition(input: ArrayInput, k: number, axis: Axis = -1): NDArray {
  axis = axisIn("argpartition", axis);
  const a = asArray(input);
  return sorted(a, axis, "places", placeOn(a.lengths, axisOf(axis, a.ndim), k));
}

/** The places in the flattened array of the entries that are true, or not 0. */
export function flatnonzero(a: ArrayInput): NDArray {
  return array(placesOfNonzero(read(a).data));
}

/** The indices of the entries that are true, or not 0: one vector for each axis. */
export function nonzero(input: ArrayInput): NDArray[] {
  const a = asArray(input);
  return a.ndim === 1 ? [flatnonzero(a)] : unravelIndex(flatnonzero(a), a.lengths);
}

/** The indices of the entries that are true, or not 0: one row for each entry. */
export function argwhere(a: ArrayInput): NDArray {
  return stack(nonzero(a), 1);
}

/** The index on each axis of a place in the flattened array, as `a.argmax()` gives it. */
export function unravelIndex(place: number, shape: readonly number[]): number[];
export function unravelIndex(places: ArrayInput, shape: readonly number[]): NDArray[];
export function unravelIndex(input: ArrayInput, shape: readonly number[]): (number | NDArray)[] {
  const places = asArray(input);
  const size = sizeOf(shape);
  const bad = places.block.data.find(
    (place) => !(Number.isInteger(place) && place >= 0 && place < size),
  );
  if (bad !== undefined)
    throw new RangeError(`unravelIndex: there is no place ${bad} in ${shapeText(shape)}.`);
  return shape.map((length, axis) => {
    const indices = places
      .div(sizeOf(shape, axis + 1))
      .astype("int")
      .mod(length);
    return typeof input === "number" ? indices.item() : indices;
  });
}

interface UniqueOptions {
  returnCounts?: boolean;
  returnIndex?: boolean;
  returnInverse?: boolean;
}

/** The distinct values, sorted. With an option, also their counts, first indices, and each entry's value's index. */
export function unique(a: ArrayInput): NDArray;
export function unique(
  a: ArrayInput,
  options: UniqueOptions,
): Results<{ values: NDArray; counts: NDArray; index: NDArray; inverse: NDArray }>;
export function unique(labels: Labels): string[];
export function unique(
  labels: Labels,
  options: UniqueOptions,
): Results<
  { values: string[]; counts: NDArray; index: NDArray; inverse: NDArray },
  string[] & NDArray
>;
export function unique<T extends Label>(labels: readonly T[]): NDArray & T[];
export function unique(input: unknown, options?: UniqueOptions): object {
  if (options !== undefined)
    checkOptions("unique", options, {
      returnCounts: boolean,
      returnIndex: boolean,
      returnInverse: boolean,
    });
  const labels = labelsIn(input);
  const text = labels && encoded(labels);
  const a = text?.codes ?? asArray(input as ArrayInput);
  const { keys, places } = new Sorter(oneLane(a.block.data)).sort(0);
  const inverse = zeros(a.lengths);
  const codes = inverse.data;
  const firsts: number[] = [];
  for (let i = 0; i < keys.length; i++) {
    if (i === 0 || (keys[i] !== keys[i - 1] && !Number.isNaN(keys[i - 1]))) firsts.push(places[i]);
    codes[places[i]] = firsts.length - 1;
  }
  const values = text?.levels ?? a.ravel().at(firsts);
  if (!options) return values;
  const [counts, index] = [bincount(codes), array(firsts)];
  const { returnIndex, returnInverse, returnCounts } = options;
  const asked = [values, returnIndex && index, returnInverse && inverse, returnCounts && counts];
  return results({ values, counts, index, inverse }, asked.filter(Boolean));
}

function weightsFor(caller: string, count: number, weights?: ArrayInput): Float64Array | undefined {
  const data = weights === undefined ? undefined : read(weights).data;
  if (!data || data.length === count) return data;
  throw new RangeError(`${caller}: there are ${count} entries, but ${data.length} weights.`);
}

/** How often each of 0, 1, 2, … occurs in a vector, or the sum of its entries' `weights`. */
export function bincount(
  a: ArrayInput,
  options?: { weights?: ArrayInput; minlength?: number },
): NDArray {
  if (options !== undefined)
    checkOptions("bincount", options, { weights: anything, minlength: integerFrom(0) });
  const { shape, data } = read(a);
  if (shape.length !== 1)
    throw new RangeError(`bincount needs a vector, not the shape ${shapeText(shape)}.`);
  let length = options?.minlength ?? 0;
  for (let i = 0; i < data.length; i++) {
    if (!(Number.isInteger(data[i]) && data[i] >= 0))
      checkValue(`bincount: entry ${i}`, data[i], integerFrom(0));
    if (data[i] >= length) length = data[i] + 1;
  }
  const weights = weightsFor("bincount", data.length, options?.weights);
  const result = zeros(length);
  const counts = result.data;
  for (let i = 0; i < data.length; i++) counts[data[i]] += weights ? weights[i] : 1;
  return result;
}

/** @internal A vector's entries, which must ascend. */
export function ascending(what: string, input: ArrayInput): Float64Array {
  const { shape, data } = read(input);
  if (shape.length === 1 && data.every((x, i) => i === 0 || x >= data[i - 1] || x !== x))
    return data;
  throw new RangeError(
    `${what} must be a vector in ascending order. Use np.sort or np.argsort first.`,
  );
}

/** Where each value would go in a sorted vector: before equal entries, or with "right" after them. */
export function searchsorted(
  sorted: ArrayInput,
  value: number,
  options?: { side?: "left" | "right" },
): number;
export function searchsorted(
  sorted: ArrayInput,
  values: ArrayInput,
  options?: { side?: "left" | "right" },
): NDArray;
export function searchsorted(
  sorted: ArrayInput,
  values: ArrayInput,
  options: { side?: "left" | "right" } = {},
): number | NDArray {
  checkOptions("searchsorted", options, { side: oneOf("left", "right") });
  const entries = ascending("searchsorted: the first argument", sorted);
  const place = (x: number): number => placeAmong(entries, x, options.side ?? "left");
  return typeof values === "number" ? place(values) : asArray(values).map(place);
}

/** The mask of the entries that are among the values. */
export function isin(entries: ArrayInput | Labels, among: ArrayInput | Labels): NDArray {
  const [a, values] = inCommonCodes<ArrayInput>("isin", entries, among);
  const known = new Set(read(values).data);
  return asArray(a)
    .map((x) => +(x === x && known.has(x)))
    .astype("bool");
}

/** The distinct values of `a` that are not in `b`, sorted. */
export function setdiff1d(a: ArrayInput, b: ArrayInput): NDArray {
  const values = unique(a);
  return values.at(isin(values, b).not());
}

/** The distinct values that are in both arrays, sorted. */
export function intersect1d(a: ArrayInput, b: ArrayInput): NDArray {
  const values = unique(asArray(a));
  return values.at(isin(values, b));
}

/** The distinct values that are in either array, sorted. */
export function union1d(a: ArrayInput, b: ArrayInput): NDArray {
  return unique(append(a, b));
}

/** The number of the bin that each value falls in, given ascending edges. Bin 0 lies below them all. */
export function digitize(
  values: ArrayInput,
  edges: ArrayInput,
  options: { right?: boolean } = {},
): NDArray {
  checkOptions("digitize", options, { right: boolean });
  const cuts = ascending("digitize: the edges", edges);
  return asArray(values).map((x) => placeAmong(cuts, x, options.right ? "left" : "right"));
}

interface HistogramOptions {
  /** The number of equal bins, 10 by default, or their edges. */
  bins?: ArrayInput;
  range?: readonly number[];
  density?: boolean;
  weights?: ArrayInput;
}

/**
 * The counts in equal bins, or between the given edges. Only the last bin holds its right edge.
 * @example np.histogram([1, 2, 2, 3], { bins: 2 }).counts // [1, 3]
 */
export function histogram(
  input: ArrayInput,
  bins?: ArrayInput | HistogramOptions,
  options?: HistogramOptions,
): Results<{ counts: NDArray; edges: NDArray }>;
export function histogram(input: ArrayInput, ...given: unknown[]): object {
  const options = named<HistogramOptions>("histogram", ["bins"], given);
  checkOptions("histogram", options, {
    bins: anything,
    range: listOf(finite),
    density: boolean,
    weights: anything,
  });
  const { bins = 10 } = options;
  const a = asArray(input);
  let edges: NDArray;
  if (typeof bins === "number") {
    checkValue("histogram: the number of bins", bins, integerFrom(1));
    const [low, high] = options.range ?? (a.size > 0 ? [a.min(), a.max()] : [0, 1]);
    checkValue("histogram: the range of the values", high - low, finite);
    edges =
      low === high ? linspace(low - 0.5, high + 0.5, bins + 1) : linspace(low, high, bins + 1);
  } else edges = array(bins);
  const cuts = ascending("histogram: the edges", edges);
  const weights = weightsFor("histogram", a.size, options.weights);
  const counts = zeros(cuts.length - 1);
  const [totals, last] = [counts.data, cuts.length - 1];
  a.block.data.forEach((x, i) => {
    if (x >= cuts[0] && x <= cuts[last])
      totals[Math.min(placeAmong(cuts, x, "right"), last) - 1] += weights ? weights[i] : 1;
  });
  const widths = tabulate(last, (i) => cuts[i + 1] - cuts[i]);
  return results({
    counts: options.density ? counts.div(widths).div(counts.sum()) : counts,
    edges,
  });
}
