// Making arrays.
import { checkedSize } from "../../core/limits";
import {
  boolean,
  checkOptions,
  checkValue,
  finite,
  integer,
  integerFrom,
  oneOf,
  positive,
  rule,
} from "../../core/options";
import { type ArrayInput, copyFrom, read } from "../convert";
import { allocate, allocateToFill, block, type Shape } from "../loops/block";
import { broadcastTo } from "../loops/broadcast";
import { asArray, NDArray } from "../ndarray";

/** A vector's length, or the length of each axis. */
export type ShapeInput = number | readonly number[];

/** @internal */
export function toShape(caller: string, shape: ShapeInput, extra?: unknown): Shape {
  if (extra !== undefined)
    throw new TypeError(`${caller}: the shape is one list, as in [${shape}, ${extra}].`);
  const lengths = Array.isArray(shape) ? shape.slice() : [shape];
  checkedSize(lengths, `${caller}: an array`);
  return lengths;
}

/** @internal A vector of f(0), f(1), … */
export function tabulate(length: number, f: (i: number) => number): NDArray {
  const data = allocateToFill(checkedSize([length], "An array"));
  for (let i = 0; i < length; i++) data[i] = f(i);
  return new NDArray(block([length], data));
}

/** A new array from lists, a typed array, `{ shape, data }`, a frame of numbers or a tfjs tensor. */
export function array(values: ArrayInput): NDArray;
export function array(values: ArrayInput, extra?: unknown): NDArray {
  // `lists.map(np.array)` passes an index too, which is no slip.
  if (extra !== undefined && typeof extra === typeof values)
    throw new TypeError("np.array takes one list, as in np.array([1, 2]) or np.array([row, row]).");
  return new NDArray(copyFrom(values));
}

/** Like `np.array`, but an array is returned as it is. */
export function asarray(values: ArrayInput): NDArray {
  return asArray(values);
}

/** A separate array with the same entries. */
export function copy(a: ArrayInput): NDArray {
  return array(a);
}

/** An array to fill in later. It holds zeros. */
export function empty(shape: ShapeInput): NDArray {
  return zeros(shape);
}

/** An array of zeros: `np.zeros(n)` or `np.zeros([n, d])`. */
export function zeros(shape: ShapeInput): NDArray;
export function zeros(shape: ShapeInput, extra?: unknown): NDArray {
  const lengths = toShape("zeros", shape, extra);
  return new NDArray(block(lengths, allocate(lengths.reduce((size, n) => size * n, 1))));
}

/** An array of ones: `np.ones(n)` or `np.ones([n, d])`. */
export function ones(shape: ShapeInput): NDArray;
export function ones(shape: ShapeInput, extra?: unknown): NDArray {
  return full(toShape("ones", shape, extra), 1);
}

/** An array filled with one value. With true or false it is a mask. */
export function full(shape: ShapeInput, value: ArrayInput): NDArray {
  return new NDArray(broadcastTo(copyFrom(value), toShape("full", shape)));
}

/** Zeros in the shape of another array. */
export function zerosLike(a: ArrayInput): NDArray {
  return fullLike(a, 0);
}

/** Ones in the shape of another array. */
export function onesLike(a: ArrayInput): NDArray {
  return fullLike(a, 1);
}

/** One value in the shape of another array. Like a mask, it is a mask. */
export function fullLike(a: ArrayInput, value: number): NDArray {
  const { shape, mask } = read(a);
  return full(shape, mask ? value !== 0 : value);
}

/** The identity matrix, or ones on the k-th diagonal of a matrix of zeros. */
export function eye(rows: number, cols = rows, k = 0): NDArray {
  checkValue("eye: the diagonal", k, integer);
  const result = zeros([rows, cols]);
  const { data } = result;
  for (let i = Math.max(0, -k); i < rows && i + k < cols; i++) data[i * cols + i + k] = 1;
  return result;
}

/** The identity matrix. */
export function identity(size: number): NDArray {
  return eye(size);
}

const stepRule = rule("a finite number other than 0", (x) => Number.isFinite(x) && x !== 0);

/** @internal The number of steps from `start` that stay short of `stop`. */
export function stepCount(caller: string, start: number, stop: number, step: number): number {
  if (!Number.isFinite(start) || !Number.isFinite(stop)) {
    for (const end of [start, stop]) checkValue(`${caller}: each end`, end, finite);
  }
  checkValue(`${caller}: the step`, step, stepRule);
  return checkedSize([Math.max(Math.ceil((stop - start) / step), 0)], `${caller}: a list`);
}

/** Equal steps from `start` up to, but without, `stop`: `np.arange(3)` is 0, 1, 2. */
export function arange(stop: number): NDArray;
export function arange(start: number, stop: number, step?: number): NDArray;
export function arange(start: number, stop?: number, step = 1): NDArray {
  if (stop === undefined) return arange(0, start);
  const rounded = start + step - start;
  return tabulate(stepCount("arange", start, stop, step), (i) => start + i * rounded);
}

/** `count` evenly spaced numbers, both ends included unless `endpoint` is false. */
export function linspace(
  first: number,
  last: number,
  count = 50,
  options: { endpoint?: boolean } = {},
): NDArray {
  for (const end of [first, last]) checkValue("linspace: each end", end, finite);
  checkValue("linspace: the count", count, integerFrom(0));
  checkOptions("linspace", options, { endpoint: boolean });
  const steps = options.endpoint === false ? count : Math.max(count - 1, 1);
  return tabulate(count, (i) => (i === steps ? last : first + i * ((last - first) / steps)));
}

/** `count` powers of 10, or of `base`, whose exponents run evenly from `first` to `last`. */
export function logspace(
  first: number,
  last: number,
  count = 50,
  options: { base?: number } = {},
): NDArray {
  checkOptions("logspace", options, { base: positive });
  const { base = 10 } = options;
  // V8's 10 ** -5 is not 1e-5.
  return linspace(first, last, count).map((x) =>
    base === 10 && Number.isSafeInteger(x) ? Number(`1e${x}`) : base ** x,
  );
}

/** `count` numbers with a constant ratio, both ends included. */
export function geomspace(first: number, last: number, count = 50): NDArray {
  for (const end of [first, last]) checkValue("geomspace: each end", end, positive);
  return logspace(Math.log10(first), Math.log10(last), count).map((x, i) =>
    i === 0 ? first : i === count - 1 ? last : x,
  );
}

type GridOptions = { indexing?: "xy" | "ij" };

/** The coordinates of a grid: in `const [X, Y] = np.meshgrid(xs, ys)`, x varies along each row. */
export function meshgrid(...vectors: ArrayInput[]): NDArray[];
export function meshgrid(...vectorsThenOptions: [...ArrayInput[], GridOptions]): NDArray[];
export function meshgrid(...inputs: (ArrayInput | GridOptions)[]): NDArray[] {
  const options = ("indexing" in Object(inputs.at(-1)) ? inputs.pop() : {}) as GridOptions;
  checkOptions("meshgrid", options, { indexing: oneOf("xy", "ij") });
  const vectors = inputs.map((input) => copyFrom(input).data);
  const swapped = options.indexing !== "ij" && vectors.length > 1;
  const axisFor = (i: number): number => (swapped && i < 2 ? 1 - i : i);
  const shape = vectors.map((_, axis) => vectors[axisFor(axis)].length);
  return vectors.map((data, i) => {
    const along = shape.map((length, axis) => (axis === axisFor(i) ? length : 1));
    return new NDArray(broadcastTo(block(along, data), shape));
  });
}
