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
import { allocate, allocateToFill, block, type Shape, sizeOf } from "../loops/block";
import { broadcastTo } from "../loops/broadcast";
import { asArray, NDArray } from "../ndarray";
import { isOptions, named } from "./named";

/** A vector's length, or the length of each axis. */
export type ShapeInput = number | readonly number[];

/** Every entry is stored as float64. "int" cuts the values to whole numbers, and "bool" makes a mask. */
export interface TypeOption {
  dtype?: "bool" | "int" | "float" | "int64" | "float64";
}

function typed(caller: string, a: NDArray, options: TypeOption | undefined): NDArray {
  if (options === undefined) return a;
  if (!isOptions(options)) {
    throw new TypeError(`${caller} takes one list, as in np.array([1, 2]) or np.zeros([2, 3]).`);
  }
  checkOptions(caller, options, { dtype: oneOf("bool", "int", "float", "int64", "float64") });
  return options.dtype ? a.astype(options.dtype.replace("64", "") as "bool" | "int" | "float") : a;
}

/** @internal */
export function toShape(caller: string, shape: ShapeInput): Shape {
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

/**
 * A new array from lists, a typed array, `{ shape, data }`, a frame of numbers or a tfjs tensor.
 * @example np.array([[1, 2], [3, 4]]).shape // [2, 2]
 * @example np.array([1.9, -1.9], { dtype: "int" }) // [1, -1]
 */
export function array(values: ArrayInput, options?: TypeOption): NDArray;
export function array(values: ArrayInput): NDArray;
export function array(values: ArrayInput, options?: TypeOption): NDArray {
  return typed("np.array", new NDArray(copyFrom(values)), options);
}

/** Like `np.array`, but an array is returned as it is. */
export function asarray(values: ArrayInput, options?: TypeOption): NDArray;
export function asarray(values: ArrayInput): NDArray;
export function asarray(values: ArrayInput, options?: TypeOption): NDArray {
  return typed("np.asarray", asArray(values), options);
}

/** A separate array with the same entries. */
export function copy(a: ArrayInput): NDArray {
  return array(a);
}

/** An array to fill in later. It holds zeros. */
export function empty(shape: ShapeInput, options?: TypeOption): NDArray {
  return zeros(shape, options);
}

/**
 * An array of zeros.
 * @param shape a vector's length, or a list such as [n, d]
 * @example np.zeros([2, 3]) // [[0, 0, 0], [0, 0, 0]]
 */
export function zeros(shape: ShapeInput, options?: TypeOption): NDArray;
export function zeros(shape: ShapeInput): NDArray;
export function zeros(shape: ShapeInput, options?: TypeOption): NDArray {
  const lengths = toShape("zeros", shape);
  return typed("np.zeros", new NDArray(block(lengths, allocate(sizeOf(lengths)))), options);
}

/**
 * An array of ones.
 * @param shape a vector's length, or a list such as [n, d]
 * @example np.ones(3) // [1, 1, 1]
 */
export function ones(shape: ShapeInput, options?: TypeOption): NDArray;
export function ones(shape: ShapeInput): NDArray;
export function ones(shape: ShapeInput, options?: TypeOption): NDArray {
  return typed("np.ones", full(toShape("ones", shape), 1), options);
}

/** An array filled with one value. With true or false it is a mask. */
export function full(shape: ShapeInput, value: ArrayInput, options?: TypeOption): NDArray {
  return typed(
    "np.full",
    new NDArray(broadcastTo(copyFrom(value), toShape("full", shape))),
    options,
  );
}

/** Zeros in the shape of another array. */
export function zerosLike(a: ArrayInput, options?: TypeOption): NDArray;
export function zerosLike(a: ArrayInput): NDArray;
export function zerosLike(a: ArrayInput, options?: TypeOption): NDArray {
  return fullLike(a, 0, options);
}

/** Ones in the shape of another array. */
export function onesLike(a: ArrayInput, options?: TypeOption): NDArray;
export function onesLike(a: ArrayInput): NDArray;
export function onesLike(a: ArrayInput, options?: TypeOption): NDArray {
  return fullLike(a, 1, options);
}

/** One value in the shape of another array. Like a mask, it is a mask. */
export function fullLike(a: ArrayInput, value: number, options?: TypeOption): NDArray {
  const { shape, mask } = read(a);
  return full(shape, mask && !options?.dtype ? value !== 0 : value, options);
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

/**
 * Equal steps from `start` up to, but without, `stop`.
 * @example np.arange(3) // [0, 1, 2]
 * @example np.arange(1, 2, 0.25) // [1, 1.25, 1.5, 1.75]
 */
export function arange(stop: number, options?: TypeOption): NDArray;
export function arange(
  start: number,
  stop: number,
  step?: number | (TypeOption & { step?: number }),
  options?: TypeOption,
): NDArray;
export function arange(...given: unknown[]): NDArray {
  type Options = TypeOption & { start: number; stop?: number; step?: number };
  const options = named<Options>("np.arange", ["start", "stop", "step"], given);
  const { start: first, stop: last, step = 1, ...others } = options;
  const [start, stop] = last === undefined ? [0, first] : [first ?? 0, last];
  const rounded = start + step - start;
  const steps = tabulate(stepCount("arange", start, stop, step), (i) => start + i * rounded);
  return typed("np.arange", steps, others);
}

interface SpacingOptions {
  /** How many numbers, 50 by default. */
  num?: number;
  /** Whether the last number is included, as it is by default. */
  endpoint?: boolean;
}

/**
 * `num` evenly spaced numbers, both ends included unless `endpoint` is false.
 * @example np.linspace(0, 1, 5) // [0, 0.25, 0.5, 0.75, 1]
 */
export function linspace(
  first: number,
  last: number,
  num?: number | SpacingOptions,
  options?: SpacingOptions,
): NDArray;
export function linspace(first: number, last: number, ...given: unknown[]): NDArray {
  for (const end of [first, last]) checkValue("linspace: each end", end, finite);
  const options = named<SpacingOptions>("linspace", ["num"], given);
  checkOptions("linspace", options, { num: integerFrom(0), endpoint: boolean });
  const { num = 50, endpoint = true } = options;
  const steps = endpoint ? Math.max(num - 1, 1) : num;
  return tabulate(num, (i) => (i === steps ? last : first + i * ((last - first) / steps)));
}

type PowerOptions = SpacingOptions & { base?: number };

/**
 * `num` powers of 10, or of `base`, whose exponents run evenly from `first` to `last`.
 * @example np.logspace(-2, 0, 3) // [0.01, 0.1, 1]
 */
export function logspace(
  first: number,
  last: number,
  num?: number | PowerOptions,
  options?: PowerOptions,
): NDArray;
export function logspace(first: number, last: number, ...given: unknown[]): NDArray {
  const options = named<PowerOptions>("logspace", ["num"], given);
  checkOptions("logspace", options, { num: integerFrom(0), endpoint: boolean, base: positive });
  const { base = 10, ...spacing } = options;
  // V8's 10 ** -5 is not 1e-5.
  return linspace(first, last, spacing).map((x) =>
    base === 10 && Number.isSafeInteger(x) ? Number(`1e${x}`) : base ** x,
  );
}

/** `num` numbers with a constant ratio, both ends included. */
export function geomspace(
  first: number,
  last: number,
  num: number | { num: number } = 50,
): NDArray {
  for (const end of [first, last]) checkValue("geomspace: each end", end, positive);
  const options = named<{ num?: number }>("geomspace", ["num"], [num]);
  checkOptions("geomspace", options, { num: integerFrom(0) });
  const powers = logspace(Math.log10(first), Math.log10(last), options);
  return powers.map((x, i) => (i === 0 ? first : i === powers.size - 1 ? last : x));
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
