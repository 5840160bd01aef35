// Arithmetic on plain lists of numbers, over the same loops as arrays.
import { inspect } from "node:util";
import { checkListLength } from "../core/limits";
import { checkValue, finite, integerFrom } from "../core/options";
import { listOf } from "./convert";
import { allocateToFill, type Block, block, shapeText } from "./loops/block";
import * as operations from "./loops/operations";
import { dotOf } from "./loops/product";
import * as reducers from "./loops/reduce";
import { oneLane } from "./loops/reduce";
import { NDArray } from "./ndarray";
import { geomspace as ratios, stepCount } from "./np/create";
import { median as middle } from "./np/statistics";

/** A plain array or a typed array. */
export type Vector = ArrayLike<number>;

/** A plain array, a typed array, or an `NDArray` with one axis. */
export type VectorLike = Vector | NDArray;

/** A vector's entries, for reading at once. A Float64Array's or an NDArray's are not copied. */
export function entriesOf(v: VectorLike): Float64Array {
  if (v instanceof Float64Array) return v;
  if (v instanceof NDArray) {
    if (v.ndim === 1) return v.block.data;
    throw new TypeError(
      `A list of numbers is needed, not the shape ${shapeText(v.shape)}. Pass a.ravel() for all ` +
        "its entries, or use the array's own methods, such as a.sum(0).",
    );
  }
  if (!Array.isArray(v) && !ArrayBuffer.isView(v)) {
    throw new TypeError("A list of numbers is needed. For a frame's column, pass its .values.");
  }
  const entries = allocateToFill(v.length);
  for (let i = 0; i < v.length; i++) {
    if (typeof v[i] !== "number")
      throw new TypeError(`Entry ${i} is ${inspect(v[i])}, not a number.`);
    entries[i] = v[i];
  }
  return entries;
}

function blockOf(v: VectorLike): Block {
  const entries = entriesOf(v);
  return block([entries.length], entries);
}

function nonEmpty(caller: string, v: VectorLike, least = 1): Float64Array {
  const entries = entriesOf(v);
  if (entries.length >= least) return entries;
  throw new RangeError(
    `${caller}: the list ${entries.length ? "has only one entry" : "is empty"}.`,
  );
}

export function checkSameLength(
  caller: string,
  a: { length: number },
  b: { length: number },
): void {
  if (a.length === b.length && a.length !== undefined) return;
  throw new RangeError(`${caller}: the lengths ${a.length} and ${b.length} differ.`);
}

function pairOf(caller: string, a: VectorLike, b: VectorLike): [Block, Block] {
  const pair: [Block, Block] = [blockOf(a), blockOf(b)];
  checkSameLength(caller, a, b);
  return pair;
}

/** A vector as a plain array. */
export function toNumbers(v: VectorLike): number[] {
  return listOf(entriesOf(v));
}

/** The sum of a list. */
export function sum(v: VectorLike): number {
  return reducers.sumOf(entriesOf(v));
}

/** The mean. It is exact for a constant vector, which therefore centres to exact zeros. */
export function mean(v: VectorLike): number {
  return reducers.meanFromFirst(oneLane(nonEmpty("mean", v)))[0];
}

/** The sample standard deviation, with n − 1 in the denominator. An array's `a.std()` divides by n. */
export function std(v: VectorLike): number {
  const entries = nonEmpty("std", v, 2);
  return (
    reducers.norm(oneLane(entries), Float64Array.of(mean(entries)))[0] / Math.sqrt(v.length - 1)
  );
}

/** The middle value, or the mean of the middle two. */
export function median(v: VectorLike): number {
  return middle(nonEmpty("median", v));
}

/** The dot product. */
export function dot(a: VectorLike, b: VectorLike): number {
  const [left, right] = [entriesOf(a), entriesOf(b)];
  checkSameLength("dot", left, right);
  return dotOf(left, right);
}

/** The Euclidean length. */
export function norm(v: VectorLike): number {
  return reducers.norm(oneLane(entriesOf(v)))[0];
}

/** The largest absolute value. */
export function maxAbs(v: VectorLike): number {
  return reducers.maxAbs(oneLane(entriesOf(v)))[0];
}

/** a + b, as a list. */
export function add(a: VectorLike, b: VectorLike): number[] {
  return listOf(operations.add.of(...pairOf("add", a, b)).data);
}

/** a − b, as a list. */
export function subtract(a: VectorLike, b: VectorLike): number[] {
  return listOf(operations.sub.of(...pairOf("subtract", a, b)).data);
}

/** Each entry times a number, as a list. */
export function scale(v: VectorLike, factor: number): number[] {
  if (typeof factor !== "number") checkValue("scale: the factor", factor, finite);
  return listOf(operations.mul.withNumber(blockOf(v), factor).data);
}

/** The index of the largest entry; the first one, in a tie. */
export function argmax(v: VectorLike): number {
  const entries = nonEmpty("argmax", v);
  const [best] = reducers.argmax(oneLane(entries));
  if (Number.isNaN(entries[best])) throw new RangeError(`argmax: entry ${best} is NaN.`);
  return best;
}

function bestBy<T>(
  caller: string,
  items: readonly T[],
  score: (item: T) => number,
  sign: number,
): T {
  if (!Array.isArray(items) && !ArrayBuffer.isView(items))
    throw new TypeError(`${caller}: the items must be a list.`);
  const scores = Array.from(items, (item, i) => {
    const value = score(item);
    if (typeof value === "number" && value === value) return sign * value;
    throw new RangeError(`${caller}: the score of item ${i} is ${inspect(value)}, not a number.`);
  });
  return items[argmax(nonEmpty(caller, scores))];
}

/** The item with the largest score; the first one, in a tie. */
export function maxBy<T>(items: readonly T[], score: (item: T) => number): T {
  return bestBy("maxBy", items, score, 1);
}

/** The item with the smallest score; the first one, in a tie. */
export function minBy<T>(items: readonly T[], score: (item: T) => number): T {
  return bestBy("minBy", items, score, -1);
}

/** As in Python: `range(3)` is [0, 1, 2], and `range(10, 40, 10)` is [10, 20, 30]. */
export function range(start: number, stop?: number, step = 1): number[] {
  if (stop === undefined) return range(0, start);
  const list = new Array<number>(checkListLength(stepCount("range", start, stop, step), "range"));
  for (let i = 0; i < list.length; i++) list[i] = start + i * step;
  return list;
}

/** Evenly spaced numbers, both ends included. */
export function linspace(first: number, last: number, count: number): number[] {
  for (const end of [first, last]) checkValue("linspace: each end", end, finite);
  checkValue("linspace: the count", count, integerFrom(2));
  // Dividing last makes 0.3 of linspace(0, 1, 11), where NumPy's order makes 0.30000000000000004.
  return range(count).map((i) =>
    i === count - 1 ? last : first + ((last - first) * i) / (count - 1),
  );
}

/** Numbers with a constant ratio, both ends included: `geomspace(1, 100, 3)` is [1, 10, 100]. */
export function geomspace(first: number, last: number, count: number): number[] {
  checkValue("geomspace: the count", count, integerFrom(2));
  return ratios(first, last, count).toArray();
}
