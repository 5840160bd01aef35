// The array class. Each method is a few lines over the loops in ./loops.
import { inspect } from "node:util";
import { checkValue, oneOf } from "../core/options";
import { type ArrayInput, copyFrom, listOf, type NestedList, read, toLists } from "./convert";
import {
  allocateToFill,
  axesOf,
  block,
  copyOf,
  reshaped,
  type Shape,
  shapeText,
  sizeOf,
} from "./loops/block";
import type { Binary } from "./loops/elementwise";
import * as factors from "./loops/factors";
import * as operations from "./loops/operations";
import { dotOf, matmul } from "./loops/product";
import * as reducers from "./loops/reduce";
import type { Axes, Reducer } from "./loops/reduce";
import { assign, noSuchPlace, offsetOf, select, selectOne, type Selector } from "./loops/select";
import { transposed } from "./loops/walk";
import { arrayText } from "./print";
import {
  keepsAxes,
  type ReduceOptions,
  spreadArguments,
  type SpreadOptions,
} from "./reduce-options";
import { noBrackets, operatorError } from "./refusals";
import { Stored } from "./stored";
import type { Matrix } from "./matrix";

/** An integer, a slice as text ("1:", "::-1", "..."), a list of indices, a mask, or `np.newaxis`. */
export type Index = string | null | ArrayInput;

function toSelector(index: Index): Selector {
  if (typeof index === "number" || typeof index === "string" || index === null) return index;
  if (typeof index !== "boolean") return read(index);
  throw new TypeError(`${index} is no index. For a mask, write a.eq(b) rather than a === b.`);
}

/** An array of float64 with any number of axes. Only `set` changes it, and it needs no freeing. */
export class NDArray extends Stored {
  /** @internal Takes over the data without a copy. */
  static wrap(shape: Shape, data: Float64Array): NDArray {
    return new NDArray(block(shape.slice(), data));
  }

  /** The number of axes. */
  get ndim(): number {
    return this.lengths.length;
  }

  /** The number of entries. */
  get size(): number {
    return sizeOf(this.lengths);
  }

  /** The length of the first axis: Python's `len(a)`. */
  get length(): number {
    if (this.ndim > 0) return this.lengths[0];
    throw new TypeError("An array with no axes has no length. For its number, write a.item().");
  }

  /** "bool" for a mask, and otherwise "float64". */
  get dtype(): "bool" | "float64" {
    return this.unflipped.mask ? "bool" : "float64";
  }

  /** One entry, as a number. A negative index counts from the end. */
  get(...indices: number[]): number {
    const { shape, data } = this.block;
    return data[offsetOf(shape, indices)];
  }

  /** The number in an array of one entry. */
  item(): number {
    if (this.size === 1) return this.block.data[0];
    throw new RangeError(`item needs one entry, not the shape ${shapeText(this.lengths)}.`);
  }

  /** A copy of a part: `a.at(y.eq(1), "1:")` is NumPy's `a[y == 1, 1:]`. */
  at(...indices: Index[]): NDArray {
    const first = indices[0];
    if (indices.length === 1 && typeof first === "number" && this.ndim > 0) {
      return new NDArray(selectOne(this.block, first));
    }
    return new NDArray(select(this.block, indices.map(toSelector)));
  }

  /** Changes a part in place: `a.set([":", 0], v)` is NumPy's `a[:, 0] = v`. */
  set(where: Index | readonly Index[], value: ArrayInput): void {
    const target = this.writable;
    const indices: Index[] =
      Array.isArray(where) && typeof where[0] !== "boolean" ? where : [where];
    if (indices.length === 0) return;
    const oneEntry = indices.length === target.shape.length && indices.every(Number.isInteger);
    if (oneEntry && typeof value === "number" && !target.mask) {
      target.data[offsetOf(target.shape, indices as number[])] = value;
      return;
    }
    let source = read(value);
    if (target.mask) source = operations.truth.of(source);
    else if (value === this || value instanceof Float64Array) source = copyFrom(value);
    assign(target, indices.map(toSelector), source);
  }

  /** The entries as lists, nested as deep as the array has axes. */
  toArray(): NestedList {
    return toLists(this.block);
  }

  /** A float32 tensor of the same shape. Pass the tfjs module: `X.toTensor(tf)`. */
  toTensor<Tensor>(tf: { tensor(values: Float32Array, shape: number[]): Tensor }): Tensor {
    if (typeof tf?.tensor !== "function")
      throw new TypeError("Pass the tfjs module: a.toTensor(tf).");
    return tf.tensor(new Float32Array(this.block.data), this.shape);
  }

  /** A separate array with the same entries. */
  copy(): NDArray {
    return new NDArray(copyFrom(this));
  }

  /** A copy as a mask ("bool"), as numbers ("float"), or cut to whole numbers ("int"). */
  astype(type: "bool" | "int" | "float"): NDArray {
    checkValue("astype: the type", type, oneOf("bool", "int", "float"));
    if (type === "float") return NDArray.wrap(this.lengths, copyOf(this.block.data));
    return new NDArray((type === "bool" ? operations.truth : operations.trunc).of(this.block));
  }

  /** The transpose. A product with it does not form it. */
  get T(): NDArray {
    return this.ndim === 2 ? new NDArray(null, this.lend(this.lengths, true)) : this.transpose();
  }

  /** A copy with the axes in the given order, or reversed. */
  transpose(axes?: readonly number[]): NDArray;
  transpose(...axes: number[]): NDArray;
  transpose(...axes: (Axes | undefined)[]): NDArray {
    const order = axes[0] === undefined ? undefined : (axes.flat() as number[]);
    return new NDArray(transposed(this.block, order));
  }

  /** The same entries in another shape. One length may be -1, for what the others leave. */
  reshape(...shape: number[]): NDArray;
  reshape(shape: readonly number[]): NDArray;
  reshape(...shape: Axes[]): NDArray {
    const wanted = (shape.length === 1 && Array.isArray(shape[0]) ? shape[0] : shape) as Shape;
    return new NDArray(null, this.lend(reshaped(this.lengths, wanted), false));
  }

  /** The entries as a vector, row after row. */
  ravel(): NDArray {
    return this.reshape(this.size);
  }

  /** The same as `ravel`. */
  flatten(): NDArray {
    return this.ravel();
  }

  /** Without the given axes of length 1, or without all such axes. */
  squeeze(axis?: Axes): NDArray {
    if (axis === undefined) return this.reshape(this.lengths.filter((length) => length !== 1));
    const axes = axesOf(axis, this.ndim);
    if (axes.some((i) => this.lengths[i] !== 1)) {
      throw new RangeError(
        `squeeze: axis ${axis} of ${shapeText(this.lengths)} is not of length 1.`,
      );
    }
    return this.reshape(this.lengths.filter((_, i) => !axes.includes(i)));
  }

  /** A function's value for each entry, which it is given with its indices. */
  map(change: (value: number, ...indices: number[]) => number): NDArray {
    const { shape, data } = this.block;
    const out = allocateToFill(data.length);
    const place = shape.map(() => 0);
    for (let at = 0; at < data.length; at++) {
      out[at] =
        shape.length === 2 ? change(data[at], place[0], place[1]) : change(data[at], ...place);
      for (let axis = shape.length - 1; axis >= 0 && ++place[axis] === shape[axis]; axis--)
        place[axis] = 0;
    }
    return new NDArray(block(shape, out));
  }

  private combined(operation: Binary, other: ArrayInput): NDArray {
    const a = this.block;
    return new NDArray(
      typeof other === "number" ? operation.withNumber(a, other) : operation.of(a, read(other)),
    );
  }

  /** a + b, entry by entry, with broadcasting. */
  add(other: ArrayInput): NDArray {
    return this.combined(operations.add, other);
  }

  /** a − b, entry by entry. */
  sub(other: ArrayInput): NDArray {
    return this.combined(operations.sub, other);
  }

  /** a × b, entry by entry. The matrix product is `matmul`. */
  mul(other: ArrayInput): NDArray {
    return this.combined(operations.mul, other);
  }

  /** a / b, entry by entry. */
  div(other: ArrayInput): NDArray {
    return this.combined(operations.div, other);
  }

  /** The remainder of a / b, with the sign of b, as in Python. */
  mod(other: ArrayInput): NDArray {
    return this.combined(operations.mod, other);
  }

  /** Each entry to a power. */
  pow(power: ArrayInput): NDArray {
    if (power === 2) return new NDArray(operations.square.of(this.block));
    if (power === 0.5) return new NDArray(operations.sqrt.of(this.block));
    return this.combined(operations.pow, power);
  }

  /** −a. */
  neg(): NDArray {
    return new NDArray(operations.neg.of(this.block));
  }

  /** The mask of a > b. */
  gt(other: ArrayInput): NDArray {
    return this.combined(operations.gt, other);
  }

  /** The mask of a ≥ b. */
  ge(other: ArrayInput): NDArray {
    return this.combined(operations.ge, other);
  }

  /** The mask of a < b. */
  lt(other: ArrayInput): NDArray {
    return this.combined(operations.lt, other);
  }

  /** The mask of a ≤ b. */
  le(other: ArrayInput): NDArray {
    return this.combined(operations.le, other);
  }

  /** The mask of a = b. */
  eq(other: ArrayInput): NDArray {
    return this.combined(operations.eq, other);
  }

  /** The mask of a ≠ b. */
  ne(other: ArrayInput): NDArray {
    return this.combined(operations.ne, other);
  }

  /** The mask of where both hold. */
  and(other: ArrayInput): NDArray {
    return this.combined(operations.and, other);
  }

  /** The mask of where either holds. */
  or(other: ArrayInput): NDArray {
    return this.combined(operations.or, other);
  }

  /** The mask of where this one does not hold. */
  not(): NDArray {
    return new NDArray(operations.not.of(this.block));
  }

  /** The matrix product, NumPy's `a @ b`. It is always an array. */
  matmul(other: ArrayInput): NDArray {
    const flipped = other instanceof Stored && other.flipped;
    const right = flipped ? other.unflipped : read(other);
    return new NDArray(matmul(this.unflipped, right, this.flipped, flipped));
  }

  /** The dot product of two vectors, as a number. For matrices, write `matmul`. */
  dot(other: ArrayInput): number {
    const a = this.block;
    const b = read(other);
    if (a.shape.length === 1 && b.shape.length === 1 && a.shape[0] === b.shape[0])
      return dotOf(a.data, b.data);
    throw new RangeError(
      `dot needs two vectors of one length, not ${shapeText(a.shape)} and ${shapeText(b.shape)}. ` +
        "For a product with a matrix, write a.matmul(b).",
    );
  }

  /** @internal A number if neither an axis nor `keepdims` is given. */
  reduced(
    caller: string,
    reducer: Reducer,
    axis?: Axes | null,
    options?: ReduceOptions,
  ): number | NDArray {
    const keepdims = keepsAxes(caller, axis, options);
    if (axis === undefined && !keepdims) return reducer(reducers.oneLane(this.block.data))[0];
    return new NDArray(reducers.reduce(this.block, reducer, axis, keepdims));
  }

  private spread(
    caller: "var" | "std",
    first?: Axes | null | SpreadOptions,
    second?: SpreadOptions,
  ): number | NDArray {
    const { axis, ddof, keepdims } = spreadArguments(caller, first, second);
    return this.reduced(caller, reducers.variance(ddof, caller === "std"), axis, { keepdims });
  }

  /** The sum of all entries, or the sums along an axis. */
  sum(): number;
  sum(axis: Axes | null, options?: ReduceOptions): NDArray;
  sum(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("sum", reducers.sum, axis, options);
  }

  /** The product of all entries, or the products along an axis. */
  prod(): number;
  prod(axis: Axes | null, options?: ReduceOptions): NDArray;
  prod(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("prod", reducers.prod, axis, options);
  }

  /** The mean of all entries, or the means along an axis. */
  mean(): number;
  mean(axis: Axes | null, options?: ReduceOptions): NDArray;
  mean(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("mean", reducers.mean, axis, options);
  }

  /** The variance, over n, or over n − 1 with `{ ddof: 1 }`. */
  var(options?: { ddof?: number }): number;
  var(axis: Axes | null, options?: SpreadOptions): NDArray;
  var(axis?: Axes | null | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.spread("var", axis, options);
  }

  /** The standard deviation, over n, or over n − 1 with `{ ddof: 1 }`. */
  std(options?: { ddof?: number }): number;
  std(axis: Axes | null, options?: SpreadOptions): NDArray;
  std(axis?: Axes | null | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.spread("std", axis, options);
  }

  /** The smallest entry, or the smallest along an axis. NaN spreads. */
  min(): number;
  min(axis: Axes | null, options?: ReduceOptions): NDArray;
  min(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("min", reducers.min, axis, options);
  }

  /** The largest entry, or the largest along an axis. NaN spreads. */
  max(): number;
  max(axis: Axes | null, options?: ReduceOptions): NDArray;
  max(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("max", reducers.max, axis, options);
  }

  /** The index of the first smallest entry, in `data` or along an axis. */
  argmin(): number;
  argmin(axis: number | null, options?: ReduceOptions): NDArray;
  argmin(axis?: number | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmin", reducers.argmin, axis, options);
  }

  /** The index of the first largest entry, in `data` or along an axis. */
  argmax(): number;
  argmax(axis: number | null, options?: ReduceOptions): NDArray;
  argmax(axis?: number | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmax", reducers.argmax, axis, options);
  }

  /** Whether some entry is true, or a mask of that along an axis. */
  any(): boolean;
  any(axis: Axes | null, options?: ReduceOptions): NDArray;
  any(axis?: Axes | null, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("any", reducers.any, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** Whether every entry is true, or a mask of that along an axis. */
  all(): boolean;
  all(axis: Axes | null, options?: ReduceOptions): NDArray;
  all(axis?: Axes | null, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("all", reducers.all, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** The running sums along an axis, or through all entries. */
  cumsum(axis?: number): NDArray {
    return new NDArray(reducers.accumulate(this.block, "sum", axis));
  }

  private get matrixShape(): Shape {
    if (this.lengths.length === 2) return this.lengths;
    throw new RangeError(
      `A matrix is needed, not the shape ${shapeText(this.lengths)}. Use reshape, or at.`,
    );
  }

  /** A matrix's number of rows. */
  get rows(): number {
    return this.matrixShape[0];
  }

  /** A matrix's number of columns. */
  get cols(): number {
    return this.matrixShape[1];
  }

  /** A matrix's row, as a list. */
  row(index: number): number[] {
    if (!(index >= 0)) throw noSuchPlace(this.matrixShape, 0, index);
    return listOf(this.block.data, offsetOf(this.matrixShape, [index, 0]), this.cols);
  }

  /** @internal A row that shares the matrix's memory. */
  rowView(index: number): Float64Array {
    return this.data.subarray(index * this.cols, (index + 1) * this.cols);
  }

  /** A matrix's column, as a list. */
  column(index: number): number[] {
    return listOf(this.selectColumns([index]).data);
  }

  /** A matrix of the given rows. */
  selectRows(indices: ArrayLike<number> | NDArray): Matrix {
    return this.selected(0, indices);
  }

  /** A matrix of the given columns. */
  selectColumns(indices: ArrayLike<number> | NDArray): Matrix {
    return this.selected(1, indices);
  }

  /** Unlike `at`, this takes −1 for what it usually is in a list: a failed `indexOf`. */
  private selected(axis: 0 | 1, indices: ArrayInput): Matrix {
    const [shape, list] = [this.matrixShape, read(indices)];
    if (list.shape.length !== 1) throw new TypeError("A list of indices is needed, as in [0, 2].");
    const negative = list.data.find((index) => index < 0);
    if (negative !== undefined) throw noSuchPlace(shape, axis, negative);
    return new NDArray(select(this.block, axis === 0 ? [list] : [":", list]));
  }

  /** The product Xv or XB: `matmul`, but a list gives a list. */
  times(other: ArrayLike<number>): number[];
  times(other: NDArray): Matrix;
  times(other: ArrayLike<number> | NDArray): number[] | Matrix {
    const product = this.matmul(other);
    return other instanceof NDArray ? product : product.toArray();
  }

  /** The product Xᵀv or XᵀB, without forming Xᵀ. A list gives a list. */
  transposeTimes(other: ArrayLike<number>): number[];
  transposeTimes(other: NDArray): Matrix;
  transposeTimes(other: ArrayLike<number> | NDArray): number[] | Matrix {
    const product = new NDArray(
      matmul(block(this.matrixShape, this.block.data), read(other), true),
    );
    return other instanceof NDArray ? product : product.toArray();
  }

  /** The thin factorisation X = QR. */
  qr(): { Q: Matrix; R: Matrix } {
    const { Q, R } = factors.qr(this.block);
    return { Q: new NDArray(Q), R: new NDArray(R) };
  }

  /** The thin factorisation X = U·diag(values)·Vᵀ, with the largest value first. */
  svd(): { U: Matrix; values: number[]; V: Matrix } {
    const { U, values, V } = factors.svd(this.block);
    return { U: new NDArray(U), values: listOf(values), V: new NDArray(V) };
  }

  /** A vector's numbers, or a larger array's rows. */
  *[Symbol.iterator](): IterableIterator<number & NDArray> {
    for (let i = 0; i < this.length; i++) {
      yield (this.ndim === 1 ? this.get(i) : this.at(i)) as number & NDArray;
    }
  }

  /** The shape, then the entries in aligned columns. */
  override toString(): string {
    return arrayText(this.block);
  }

  /** @internal */
  toJSON(): NestedList {
    return this.toArray();
  }

  /** @internal */
  [inspect.custom](): string {
    return this.toString();
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "string") return this.toString();
    throw operatorError();
  }
}

Object.setPrototypeOf(Stored.prototype, noBrackets);

/** Any input as an array. An array is returned as it is, and all else is copied. */
export function asArray(input: ArrayInput): NDArray {
  return input instanceof NDArray ? input : new NDArray(copyFrom(input));
}
