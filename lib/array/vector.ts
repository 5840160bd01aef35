// Arithmetic on plain lists of numbers.
import { inspect } from "node:util";
import { checkValue, finite, integerFrom, positive, rule } from "../core/options";

/** An array or a typed array. */
export type Vector = ArrayLike<number>;

/** Throws unless v is a list of numbers. A matrix or a frame has no length, and would add up to 0. */
function checkVector(v: Vector): void {
  if (ArrayBuffer.isView(v)) return;
  if (!Array.isArray(v)) {
    throw new TypeError(
      "A list of numbers is needed. Pass a matrix's or an array's .data, or a column's .values.",
    );
  }
  for (let i = 0; i < v.length; i++) {
    if (typeof v[i] !== "number")
      throw new TypeError(`Entry ${i} is ${inspect(v[i])}, not a number.`);
  }
}

export function checkSameLength(
  caller: string,
  a: ArrayLike<unknown>,
  b: ArrayLike<unknown>,
): void {
  if (a.length === b.length && a.length !== undefined) return;
  throw new RangeError(`${caller}: the lengths ${a.length} and ${b.length} differ.`);
}

/** A vector as a plain array. It is several times faster than `Array.from`. */
export function toNumbers(v: Vector): number[] {
  checkVector(v);
  const numbers = new Array<number>(v.length);
  for (let i = 0; i < v.length; i++) numbers[i] = v[i];
  return numbers;
}

export function sum(v: Vector): number {
  checkVector(v);
  let total = 0;
  for (let i = 0; i < v.length; i++) total += v[i];
  return total;
}

/** The mean. It is exact for a constant vector, which therefore centres to exact zeros. */
export function mean(v: Vector): number {
  checkVector(v);
  if (v.length === 0) throw new RangeError("mean: the list is empty.");
  const origin = Number.isFinite(v[0]) ? v[0] : 0;
  let total = 0;
  for (let i = 0; i < v.length; i++) total += v[i] - origin;
  return origin + total / v.length;
}

/** The sample standard deviation, with n − 1 in the denominator. */
export function std(v: Vector): number {
  const centre = mean(v);
  return norm(toNumbers(v).map((x) => x - centre)) / Math.sqrt(v.length - 1);
}

export function median(v: Vector): number {
  checkVector(v);
  const sorted = Float64Array.from(v).sort();
  if (Number.isNaN(sorted.at(-1))) return NaN;
  return mean(sorted.subarray((v.length - 1) >> 1, (v.length >> 1) + 1));
}

export function dot(a: Vector, b: Vector): number {
  checkVector(a);
  checkVector(b);
  checkSameLength("dot", a, b);
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The Euclidean length. */
export function norm(v: Vector): number {
  return Math.sqrt(dot(v, v));
}

export function maxAbs(v: Vector): number {
  checkVector(v);
  let largest = 0;
  for (let i = 0; i < v.length; i++) largest = Math.max(largest, Math.abs(v[i]));
  return largest;
}

export function add(a: Vector, b: Vector): number[] {
  checkVector(b);
  checkSameLength("add", a, b);
  return toNumbers(a).map((x, i) => x + b[i]);
}

export function subtract(a: Vector, b: Vector): number[] {
  checkVector(b);
  checkSameLength("subtract", a, b);
  return toNumbers(a).map((x, i) => x - b[i]);
}

export function scale(v: Vector, factor: number): number[] {
  return toNumbers(v).map((x) => x * factor);
}

/** The index of the largest entry; the first one, in a tie. */
export function argmax(v: Vector): number {
  checkVector(v);
  let best = 0;
  for (let i = 0; i < v.length; i++) {
    if (Number.isNaN(v[i])) throw new RangeError(`argmax: entry ${i} is NaN.`);
    if (v[i] > v[best]) best = i;
  }
  if (v.length === 0) throw new RangeError("argmax: the list is empty.");
  return best;
}

/** The item with the largest score; the first one, in a tie. */
export function maxBy<T>(items: readonly T[], score: (item: T) => number): T {
  return items[argmax(items.map((item) => score(item)))];
}

/** The item with the smallest score; the first one, in a tie. */
export function minBy<T>(items: readonly T[], score: (item: T) => number): T {
  return maxBy(items, (item) => -score(item));
}

const stepRule = rule("a finite number other than 0", (x) => Number.isFinite(x) && x !== 0);

/** As in Python: `range(3)` is [0, 1, 2], and `range(10, 40, 10)` is [10, 20, 30]. */
export function range(start: number, stop?: number, step = 1): number[] {
  if (stop === undefined) return range(0, start);
  for (const end of [start, stop]) checkValue("range: each end", end, finite);
  checkValue("range: the step", step, stepRule);
  return Array.from({ length: Math.ceil((stop - start) / step) }, (_, i) => start + i * step);
}

/** Evenly spaced numbers, both ends included. */
export function linspace(first: number, last: number, count: number): number[] {
  checkValue("linspace: the count", count, integerFrom(2));
  return range(count).map((i) =>
    i === count - 1 ? last : first + ((last - first) * i) / (count - 1),
  );
}

/** Numbers with a constant ratio, both ends included: `geomspace(1, 100, 3)` is [1, 10, 100]. */
export function geomspace(first: number, last: number, count: number): number[] {
  for (const end of [first, last]) checkValue("geomspace: each end", end, positive);
  const inner = linspace(Math.log10(first), Math.log10(last), count).slice(1, -1);
  return [first, ...inner.map((power) => 10 ** power), last];
}
