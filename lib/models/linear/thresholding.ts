// @algorithm
// Operators that make a vector sparse. Applied to least-squares weights, they are estimators.
import { range, toNumbers, type VectorLike } from "../../array/vector";
import { checkValue, finite, integerFrom, nonNegative } from "../../core/options";

function entries(caller: string, v: VectorLike): number[] {
  const values = toNumbers(v);
  const bad = values.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) throw new RangeError(`${caller}: entry ${bad} is ${values[bad]}.`);
  return values;
}

/** Keeps the k entries of largest magnitude, the earlier in a tie: topK([1, -3, 2], 1) is [0, -3, 0]. */
export function topK(v: VectorLike, k: number): number[] {
  checkValue("topK: k", k, integerFrom(0));
  const values = entries("topK", v);
  const order = range(values.length).sort((i, j) => Math.abs(values[j]) - Math.abs(values[i]));
  for (const i of order.slice(k)) values[i] = 0;
  return values;
}

/** Zeroes the entries whose magnitude is below λ. One that equals λ is kept. */
export function hardThreshold(v: VectorLike, lambda: number): number[] {
  checkValue("hardThreshold: lambda", lambda, nonNegative);
  return entries("hardThreshold", v).map((value) => (Math.abs(value) >= lambda ? value : 0));
}

/** `softThreshold` without its checks, for a solver's inner loop. */
export function shrink(c: number, lambda: number): number {
  return Math.abs(c) <= lambda ? 0 : c - Math.sign(c) * lambda;
}

/** Moves a number, or each entry of a vector, towards zero by λ, and stops there. */
export function softThreshold(c: number, lambda: number): number;
export function softThreshold(c: VectorLike, lambda: number): number[];
export function softThreshold(c: number | VectorLike, lambda: number): number | number[] {
  checkValue("softThreshold: lambda", lambda, nonNegative);
  if (typeof c === "object") return entries("softThreshold", c).map((x) => shrink(x, lambda));
  checkValue("softThreshold: the value", c, finite);
  return shrink(c, lambda);
}
