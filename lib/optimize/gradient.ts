// Gradients by finite differences, and how far a hand-derived one is from them.
import { inspect } from "node:util";
import type { ArrayInput } from "../array/convert";
import { sameShape, type Shape, shapeText } from "../array/loops/block";
import { asArray, NDArray } from "../array/ndarray";
import { maxAbs } from "../array/vector";

export type ScalarFunction = (x: NDArray) => number;
export type GradientFunction = (x: NDArray) => ArrayInput;

/** It balances the error of the formula, which grows as h², against rounding, which grows as 1/h. */
const STEP = Math.cbrt(Number.EPSILON);

export type ValueAt = (x: Float64Array) => number;

export const stepFrom = (entry: number): number => STEP * Math.max(1, Math.abs(entry));

/** The slope in entry i by a central difference. `ahead` is the value one step on, if that is known. */
export function centralSlope(valueAt: ValueAt, x: Float64Array, i: number, ahead?: number): number {
  function slope(step: number, known?: number): number {
    const [low, high] = [x[i] - step, x[i] + step];
    return ((known ?? valueAt(x.with(i, high))) - valueAt(x.with(i, low))) / (high - low);
  }
  const usual = slope(stepFrom(x[i]), ahead);
  // A step from a small entry can cross zero, where a logarithm or a root ends.
  return Number.isFinite(usual) || x[i] === 0 ? usual : slope(STEP * Math.abs(x[i]));
}

/** What a user's f returned, as a number. */
export function toValue(caller: string, value: unknown): number {
  if (typeof value === "number") return value;
  if (value instanceof NDArray && value.size === 1) return value.item();
  const given = value instanceof NDArray ? `the shape ${shapeText(value.shape)}` : inspect(value);
  throw new TypeError(`${caller}: f must return one number, not ${given}.`);
}

/** What a user's gradient returned, checked to have the shape of x. */
export function toGradient(caller: string, given: ArrayInput, shape: Shape): Float64Array {
  const gradient = asArray(given);
  const fits =
    sameShape(gradient.shape, shape) || (gradient.ndim === 0 && shape.every((n) => n === 1));
  if (fits) return gradient.data;
  throw new RangeError(
    `${caller}: the gradient has the shape ${shapeText(gradient.shape)}, but x has ${shapeText(shape)}.`,
  );
}

/**
 * The gradient of f at x by central differences, in the shape of x. It calls f twice for each entry.
 * @param f takes an array in the shape of x, and returns a number
 * @example numericalGradient((x) => x.dot(x), [1, 2]) // [2, 4]
 */
export function numericalGradient(f: ScalarFunction, x: ArrayInput): NDArray {
  const { shape, data } = asArray(x);
  const valueAt: ValueAt = (moved) => toValue("numericalGradient", f(NDArray.wrap(shape, moved)));
  const slopes = data.map((_, i) => centralSlope(valueAt, data, i));
  if (data.length > 0 && slopes.every((slope) => slope === 0)) checkReadsArgument(f, shape, data);
  return NDArray.wrap(shape, slopes);
}

/** In Python, f often reads an array that the caller changes in place. Here it would see no change. */
export function checkReadsArgument(
  f: (x: NDArray) => unknown,
  shape: Shape,
  data: Float64Array,
): void {
  let isRead = false;
  const watched = {
    shape,
    mask: false,
    get data(): Float64Array {
      isRead = true;
      return copy;
    },
  };
  const copy = data.slice();
  const x = new NDArray(watched);
  isRead = false;
  f(x);
  if (isRead) return;
  throw new TypeError(
    "The function never reads the array that it is given, so its gradient is 0. " +
      "Compute it from its argument, as in (x) => x.dot(x).",
  );
}

/** A gradient at x beside the numerical one, and the size of the largest entry of either. */
export function bothGradients(
  caller: string,
  f: ScalarFunction,
  gradient: GradientFunction,
  x: ArrayInput,
): { given: NDArray; numerical: NDArray; size: number } {
  const at = asArray(x);
  const given = NDArray.wrap(at.shape, toGradient(caller, gradient(at.copy()), at.shape).slice());
  const numerical = numericalGradient(f, at);
  const size = Math.max(maxAbs(given.data), maxAbs(numerical.data));
  if (size > 0 && size < Infinity) return { given, numerical, size };
  const state =
    size === 0 ? "both gradients are 0 at x, which shows little" : "a gradient is not finite at x";
  throw new RangeError(`${caller}: ${state}. Try another x.`);
}

/** A gradient's largest difference from the numerical one at x, relative to their largest entry. */
export function gradientError(
  f: ScalarFunction,
  gradient: GradientFunction,
  x: ArrayInput,
): number {
  const { given, numerical, size } = bothGradients("gradientError", f, gradient, x);
  return maxAbs(given.sub(numerical).data) / size;
}
