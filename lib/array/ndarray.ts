// The array class. Each member is a few lines over the loops in ./loops.
import { inspect } from "node:util";
import { checkValue, oneOf } from "../core/options";
import { checkMethodCalls, isChecked } from "./calls";
import {
  type ArrayInput,
  copyFrom,
  holdsTruthValues,
  listOf,
  type NestedList,
  read,
  toLists,
} from "./convert";
import { type Index, indicesIn, isBasic, toSelector, type Where } from "./indices";
import {
  allocateToFill,
  axesOf,
  type Block,
  block,
  copyOf,
  reshaped,
  sameShape,
  type Shape,
  shapeText,
  sizeOf,
} from "./loops/block";
import type { Binary } from "./loops/elementwise";
import * as factors from "./lapack/factors";
import * as operations from "./loops/operations";
import { dotOf, matmul } from "./loops/product";
import * as reducers from "./loops/reduce";
import type { Axes, Reducer } from "./loops/reduce";
import { assign, noSuchPlace, offsetOf, select, selectOne } from "./loops/select";
import { transposed } from "./loops/walk";
import type { Matrix } from "./matrix";
import {
  type Along,
  axisAndOptions,
  keepsAxes,
  type ReduceOptions,
  spreadArguments,
  type SpreadOptions,
} from "./reduce-options";
import { arrayText, inlineText } from "./print";
import * as refusals from "./refusals";

export type { Index };

/** A number or an array, where only the shapes at run time can tell which. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type NumberOrArray = any;

/** Entries that other arrays read. Before its owner changes them, it leaves a copy here. */
interface Loan {
  data: Float64Array;
}

/** `reshape` and `T` borrow their source's entries until either side changes, so `X.T.matmul(r)` copies nothing. */
interface Borrowed {
  readonly loan: Loan;
  /** The shape in which the loan's entries are stored. */
  readonly shape: Shape;
  readonly mask: boolean;
  /** Whether the array is the transpose of that matrix. */
  readonly flipped: boolean;
}

/** An array of float64 numbers with any number of axes, like NumPy's. It needs no freeing. */
export class NDArray {
  // These two are visible to assert.deepEqual, which would otherwise find all arrays equal.
  private own: Block | null;
  private borrowed: Borrowed | null;
  #lent: Loan | null = null;

  // No array sees a change to another. Where NumPy's would, the change is an error instead. A slice
  // or a transpose refuses it at once. `np.arange(6).reshape(2, 3)` must accept it, so a reshaped
  // array leaves the error to the next use of its source, if there is one.
  #readOnly = false;
  #reshapedFrom: NDArray | null = null;
  #missedWrite = false;

  /** @internal */
  constructor(own: Block | null, borrowed: Borrowed | null = null) {
    if (!borrowed && !own?.data) throw new TypeError("To make an array, write np.array(values).");
    this.own = own;
    this.borrowed = borrowed;
  }

  /** @internal Takes over the data without a copy. */
  static wrap(shape: Shape, data: Float64Array): NDArray {
    return new NDArray(block(shape.slice(), data));
  }

  // Storage

  /** @internal The entries, for reading at once: neither write to them nor keep them. */
  get block(): Block {
    return this.#flipped ? this.#writable : this.#unflipped;
  }

  /** Whether the array is the transpose of `#unflipped`, rather than equal to it. */
  get #flipped(): boolean {
    return this.borrowed !== null && this.borrowed.flipped;
  }

  get #unflipped(): Block {
    if (this.#missedWrite) {
      this.#missedWrite = false;
      throw refusals.missedWrite();
    }
    if (this.own) return this.own;
    const { shape, loan, mask } = this.borrowed!;
    return block(shape, loan.data, mask);
  }

  /** The entries, which no other array reads. They stay in this place from now on. */
  get #writable(): Block {
    const source = this.#unflipped;
    if (this.#lent) {
      this.#lent.data = copyOf(this.#lent.data);
      this.#lent = null;
    }
    this.own ??= this.#flipped
      ? transposed(source)
      : block(source.shape, copyOf(source.data), source.mask);
    this.borrowed = null;
    return this.own;
  }

  /** What another array needs to read these entries in a shape, or as its transpose. */
  #lend(shape: Shape, flipped: boolean): Borrowed {
    const { data, mask } = this.block;
    return { loan: this.borrowed?.loan ?? (this.#lent ??= { data }), shape, mask, flipped };
  }

  #madeReadOnly(readOnly: boolean): this {
    this.#readOnly = readOnly;
    return this;
  }

  /** @internal For a result that was sliced or reshaped from an array that the user never sees. */
  detach(): this {
    this.#reshapedFrom = null;
    return this.#madeReadOnly(false);
  }

  // Shape, entries and parts

  /** @internal The shape, not copied. */
  get lengths(): Shape {
    if (this.own) return this.own.shape;
    const { shape, flipped } = this.borrowed!;
    return flipped ? [shape[1], shape[0]] : shape;
  }

  /** The length of each axis. */
  get shape(): number[] {
    return this.lengths.slice();
  }

  /** The entries, row after row. */
  get data(): Float64Array {
    return this.#writable.data;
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
    return this.#unflipped.mask ? "bool" : "float64";
  }

  /**
   * One entry, as a number. A negative index counts from the end.
   * @example np.array([[1, 2], [3, 4]]).get(0, -1) // 2
   */
  get(...indices: number[]): number {
    const { shape, data } = this.block;
    return data[offsetOf(shape, indices)];
  }

  /** The number in an array of one entry. */
  item(): number {
    if (this.size === 1) return this.block.data[0];
    throw new RangeError(`item needs one entry, not the shape ${shapeText(this.lengths)}.`);
  }

  /**
   * A part of the array: `a.at(y.eq(1), "1:")` is NumPy's `a[y == 1, 1:]`. A part that only integers
   * and slices select is read-only. To change this array, use `set`.
   * @param indices for each axis: an integer, a slice as text, a list of indices or a mask
   * @example np.array([[1, 2], [3, 4]]).at(":", 0) // [1, 3]
   */
  at(...indices: Index[]): NDArray {
    const first = indices[0];
    if (indices.length === 1 && typeof first === "number" && this.ndim > 0) {
      return new NDArray(selectOne(this.block, first)).#madeReadOnly(true);
    }
    const selectors = indices.map(toSelector);
    return new NDArray(select(this.block, selectors)).#madeReadOnly(selectors.every(isBasic));
  }

  /**
   * Changes a part in place: `a.set([":", 0], v)` is NumPy's `a[:, 0] = v`.
   * @param where one index, or a list with an index for each axis
   * @param value a number, or an array that broadcasts to the part
   * @example
   * const a = np.zeros([2, 2]);
   * a.set([0, 1], 5);
   * a // [[0, 5], [0, 0]]
   */
  set(where: Where, value: ArrayInput): void {
    this.#change(where, value);
  }

  /**
   * Adds to a part in place: `a.addTo([":", j], x)` is NumPy's `a[:, j] += x`, and `a.addTo("...", x)`
   * is `a += x`. As in NumPy, an entry that the index lists twice is updated once.
   * @example
   * const a = np.ones([2, 2]);
   * a.addTo([":", 0], [10, 20]);
   * a // [[11, 1], [21, 1]]
   */
  addTo(where: Where, value: ArrayInput): void {
    this.#change(where, value, operations.add);
  }

  /** Subtracts from a part in place: `w.subFrom("...", step)` is NumPy's `w -= step`. */
  subFrom(where: Where, value: ArrayInput): void {
    this.#change(where, value, operations.sub);
  }

  /** Multiplies a part in place: `a.mulBy(0, 2)` is NumPy's `a[0] *= 2`. */
  mulBy(where: Where, value: ArrayInput): void {
    this.#change(where, value, operations.mul);
  }

  /** Divides a part in place: `a.divBy("...", n)` is NumPy's `a /= n`. */
  divBy(where: Where, value: ArrayInput): void {
    this.#change(where, value, operations.div);
  }

  #change(where: Where, value: ArrayInput, operation?: Binary): void {
    if (this.#readOnly) throw refusals.readOnly();
    if (value === undefined) throw refusals.noValue();
    const target = this.#writable;
    const indices = indicesIn(where);
    const oneEntry = indices.length === target.shape.length && indices.every(Number.isInteger);
    if (oneEntry && typeof value === "number" && !target.mask) {
      const at = offsetOf(target.shape, indices as number[]);
      target.data[at] = operation ? operation.f(target.data[at], value) : value;
    } else if (indices.length > 0) {
      const source =
        value === this || value instanceof Float64Array ? copyFrom(value) : read(value);
      if (target.mask && (operation || !holdsTruthValues(source))) throw refusals.numberInMask();
      assign(target, indices.map(toSelector), source, operation);
    }
    for (let from = this.#reshapedFrom; from; from = from.#reshapedFrom) from.#missedWrite = true;
    this.#reshapedFrom = null;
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

  /** The transpose, which is read-only. A product with it does not form it. */
  get T(): NDArray {
    if (this.ndim !== 2) return this.transpose();
    return new NDArray(null, this.#lend(this.lengths, true)).#madeReadOnly(true);
  }

  /** The array with its axes in the given order, or reversed. It is read-only. */
  transpose(axes?: readonly number[]): NDArray;
  transpose(...axes: number[]): NDArray;
  transpose(...axes: (Axes | undefined)[]): NDArray {
    const order = axes[0] === undefined ? undefined : (axes.flat() as number[]);
    return new NDArray(transposed(this.block, order)).#madeReadOnly(true);
  }

  /**
   * The same entries in another shape. One length may be -1, for what the others leave.
   * @example np.arange(6).reshape(2, -1) // [[0, 1, 2], [3, 4, 5]]
   */
  reshape(...shape: number[]): NDArray;
  reshape(shape: readonly number[]): NDArray;
  reshape(...shape: Axes[]): NDArray {
    const wanted = (shape.length === 1 && Array.isArray(shape[0]) ? shape[0] : shape) as Shape;
    const result = new NDArray(null, this.#lend(reshaped(this.lengths, wanted), false));
    result.#reshapedFrom = this;
    return result.#madeReadOnly(this.#readOnly);
  }

  /** The entries as a vector, row after row. */
  ravel(): NDArray {
    return this.reshape(this.size);
  }

  /** A copy of the entries as a vector, row after row. */
  flatten(): NDArray {
    const { data, mask } = this.block;
    return new NDArray(block([data.length], copyOf(data), mask));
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
    if (isChecked(change)) return this.map((value) => change(value));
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

  // Arithmetic

  #combined(operation: Binary, other: ArrayInput): NDArray {
    const a = this.block;
    return new NDArray(
      typeof other === "number" ? operation.withNumber(a, other) : operation.of(a, read(other)),
    );
  }

  /** a + b, entry by entry, with broadcasting. */
  add(other: ArrayInput): NDArray {
    return this.#combined(operations.add, other);
  }

  /** a − b, entry by entry. */
  sub(other: ArrayInput): NDArray {
    return this.#combined(operations.sub, other);
  }

  /** a × b, entry by entry. The matrix product is `matmul`. */
  mul(other: ArrayInput): NDArray {
    return this.#combined(operations.mul, other);
  }

  /** a / b, entry by entry. */
  div(other: ArrayInput): NDArray {
    return this.#combined(operations.div, other);
  }

  /** The remainder of a / b, with the sign of b, as in Python. */
  mod(other: ArrayInput): NDArray {
    return this.#combined(operations.mod, other);
  }

  /** Each entry to a power. */
  pow(power: ArrayInput): NDArray {
    if (power === 2) return new NDArray(operations.square.of(this.block));
    if (power === 0.5) return new NDArray(operations.sqrt.of(this.block));
    return this.#combined(operations.pow, power);
  }

  /** −a. */
  neg(): NDArray {
    return new NDArray(operations.neg.of(this.block));
  }

  /** The mask of a > b. */
  gt(other: ArrayInput): NDArray {
    return this.#combined(operations.gt, other);
  }

  /** The mask of a ≥ b. */
  ge(other: ArrayInput): NDArray {
    return this.#combined(operations.ge, other);
  }

  /** The mask of a < b. */
  lt(other: ArrayInput): NDArray {
    return this.#combined(operations.lt, other);
  }

  /** The mask of a ≤ b. */
  le(other: ArrayInput): NDArray {
    return this.#combined(operations.le, other);
  }

  /** The mask of a = b. */
  eq(other: ArrayInput): NDArray {
    return this.#combined(operations.eq, other);
  }

  /** The mask of a ≠ b. */
  ne(other: ArrayInput): NDArray {
    return this.#combined(operations.ne, other);
  }

  /** The mask of where both hold. */
  and(other: ArrayInput): NDArray {
    return this.#combined(operations.and, other);
  }

  /** The mask of where either holds. */
  or(other: ArrayInput): NDArray {
    return this.#combined(operations.or, other);
  }

  /** The mask of where this one does not hold. */
  not(): NDArray {
    return new NDArray(operations.not.of(this.block));
  }

  /**
   * The matrix product, NumPy's `a @ b`. The result is always an array.
   * @param other shape (k) or (k, n), where this array has shape (k) or (m, k). Stacks broadcast.
   * @example np.array([[1, 2], [3, 4]]).matmul([1, 1]) // [3, 7]
   */
  matmul(other: ArrayInput): NDArray {
    const flipped = other instanceof NDArray && other.#flipped;
    const right = flipped ? other.#unflipped : read(other);
    return new NDArray(matmul(this.#unflipped, right, this.#flipped, flipped));
  }

  /**
   * NumPy's `dot`: a number for two vectors, and otherwise the matrix product.
   * @param other shape (k) or (k, n), where this array has shape (k) or (m, k)
   * @example np.array([1, 2]).dot([3, 4]) // 11
   * @example np.eye(2).dot([3, 4]) // [3, 4]
   */
  dot(other: ArrayInput): NumberOrArray {
    const b = asArray(other);
    if (this.ndim === 1 && sameShape(this.lengths, b.lengths))
      return dotOf(this.block.data, b.block.data);
    if (this.ndim === 0 || b.ndim === 0) return numberIfScalar(this.mul(b));
    if (b.ndim <= 2) return numberIfScalar(this.matmul(b));
    // Unlike matmul, dot pairs every row of this array with every matrix of the stack.
    const others = [...b.lengths.keys()].toSpliced(-2, 1);
    const columns = b.transpose([b.ndim - 2, ...others]).reshape(b.lengths[b.ndim - 2], -1);
    const shape = [...this.lengths.slice(0, -1), ...others.map((axis) => b.lengths[axis])];
    return this.matmul(columns).reshape(shape);
  }

  // Reductions, which give a number for the whole array, or an array along an axis

  /** @internal A number if neither an axis nor `keepdims` is given. */
  reduced(
    caller: string,
    reducer: Reducer,
    first?: Along,
    second?: ReduceOptions,
  ): number | NDArray {
    const [axis, options] = axisAndOptions<ReduceOptions>(caller, first, second);
    const keepdims = keepsAxes(caller, options);
    if (axis === undefined && !keepdims) return reducer(reducers.oneLane(this.block.data))[0];
    return new NDArray(reducers.reduce(this.block, reducer, axis, keepdims));
  }

  #spread(
    caller: "var" | "std",
    first?: Along<SpreadOptions> | SpreadOptions,
    second?: SpreadOptions,
  ): number | NDArray {
    const { axis, ddof, keepdims } = spreadArguments(caller, first, second);
    return this.reduced(caller, reducers.variance(ddof, caller === "std"), axis, { keepdims });
  }

  /**
   * The sum of all entries, or the sums along an axis.
   * @example np.array([[1, 2], [3, 4]]).sum() // 10
   * @example np.array([[1, 2], [3, 4]]).sum(0) // [4, 6]
   */
  sum(): number;
  sum(axis: Along, options?: ReduceOptions): NDArray;
  sum(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("sum", reducers.sum, axis, options);
  }

  /** The product of all entries, or the products along an axis. */
  prod(): number;
  prod(axis: Along, options?: ReduceOptions): NDArray;
  prod(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("prod", reducers.prod, axis, options);
  }

  /**
   * The mean of all entries, or the means along an axis. The mean of a mask is the fraction that is true.
   * @example np.array([[1, 2], [3, 4]]).mean(1, { keepdims: true }) // [[1.5], [3.5]]
   */
  mean(): number;
  mean(axis: Along, options?: ReduceOptions): NDArray;
  mean(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("mean", reducers.mean, axis, options);
  }

  /** The variance, over n, or over n − 1 with `{ ddof: 1 }`. */
  var(options?: { ddof?: number }): number;
  var(axis: Along<SpreadOptions>, options?: SpreadOptions): NDArray;
  var(axis?: Along<SpreadOptions> | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.#spread("var", axis, options);
  }

  /** The standard deviation, over n, or over n − 1 with `{ ddof: 1 }`. */
  std(options?: { ddof?: number }): number;
  std(axis: Along<SpreadOptions>, options?: SpreadOptions): NDArray;
  std(axis?: Along<SpreadOptions> | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.#spread("std", axis, options);
  }

  /** The smallest entry, or the smallest along an axis. NaN spreads. */
  min(): number;
  min(axis: Along, options?: ReduceOptions): NDArray;
  min(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("min", reducers.min, axis, options);
  }

  /** The largest entry, or the largest along an axis. NaN spreads. */
  max(): number;
  max(axis: Along, options?: ReduceOptions): NDArray;
  max(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("max", reducers.max, axis, options);
  }

  /** The index of the first smallest entry, in `data` or along an axis. */
  argmin(): number;
  argmin(axis: Along<ReduceOptions, number>, options?: ReduceOptions): NDArray;
  argmin(axis?: Along<ReduceOptions, number>, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmin", reducers.argmin, axis, options);
  }

  /**
   * The index of the first largest entry, in `data` or along an axis.
   * @example np.array([[0.1, 0.9], [0.8, 0.2]]).argmax(1) // [1, 0]
   */
  argmax(): number;
  argmax(axis: Along<ReduceOptions, number>, options?: ReduceOptions): NDArray;
  argmax(axis?: Along<ReduceOptions, number>, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmax", reducers.argmax, axis, options);
  }

  /** Whether some entry is true, or a mask of that along an axis. */
  any(): boolean;
  any(axis: Along, options?: ReduceOptions): NDArray;
  any(axis?: Along, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("any", reducers.any, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** Whether every entry is true, or a mask of that along an axis. */
  all(): boolean;
  all(axis: Along, options?: ReduceOptions): NDArray;
  all(axis?: Along, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("all", reducers.all, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** The running sums along an axis, or through all entries. */
  cumsum(axis?: number): NDArray {
    return new NDArray(reducers.accumulate(this.block, "sum", axis));
  }

  // Members that need two axes

  get #matrixShape(): Shape {
    if (this.lengths.length === 2) return this.lengths;
    throw new RangeError(
      `A matrix is needed, not the shape ${shapeText(this.lengths)}. Use reshape, or at.`,
    );
  }

  /** A matrix's number of rows. */
  get rows(): number {
    return this.#matrixShape[0];
  }

  /** A matrix's number of columns. */
  get cols(): number {
    return this.#matrixShape[1];
  }

  /** A matrix's row, as a list. */
  row(index: number): number[] {
    if (!(index >= 0)) throw noSuchPlace(this.#matrixShape, 0, index);
    return listOf(this.block.data, offsetOf(this.#matrixShape, [index, 0]), this.cols);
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
    return this.#selected(0, indices);
  }

  /** A matrix of the given columns. */
  selectColumns(indices: ArrayLike<number> | NDArray): Matrix {
    return this.#selected(1, indices);
  }

  /** Unlike `at`, this takes −1 for what it usually is in a list: a failed `indexOf`. */
  #selected(axis: 0 | 1, indices: ArrayInput): Matrix {
    const [shape, list] = [this.#matrixShape, read(indices)];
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
      matmul(block(this.#matrixShape, this.block.data), read(other), true),
    );
    return other instanceof NDArray ? product : product.toArray();
  }

  /** The thin factorisation X = QR. */
  qr(): { Q: Matrix; R: Matrix } {
    const [Q, R] = factors.qr("qr", this.block);
    return { Q: new NDArray(Q), R: new NDArray(R) };
  }

  /** The thin factorisation X = U·diag(values)·Vᵀ, with the largest value first. */
  svd(): { U: Matrix; values: number[]; V: Matrix } {
    const [U, S, Vh] = factors.svd("svd", this.block);
    return { U: new NDArray(U), values: listOf(S.data), V: new NDArray(transposed(Vh)) };
  }

  // Iteration and printing

  /** A vector's numbers, or a larger array's rows. */
  *[Symbol.iterator](): IterableIterator<number & NDArray> {
    for (let i = 0; i < this.length; i++) {
      yield (this.ndim === 1 ? this.get(i) : this.at(i)) as number & NDArray;
    }
  }

  /** The shape, then the entries in aligned columns. */
  toString(): string {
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
    if (hint === "string") return inlineText(this.block);
    throw refusals.operatorError();
  }
}

checkMethodCalls(NDArray.prototype);
Object.setPrototypeOf(NDArray.prototype, refusals.noBrackets);

/** Any input as an array. An array is returned as it is, and all else is copied. */
export function asArray(input: ArrayInput): NDArray {
  return input instanceof NDArray ? input : new NDArray(copyFrom(input));
}

/** The number in an array with no axes, or else the array. */
export function numberIfScalar(a: NDArray): NumberOrArray {
  return a.ndim === 0 ? a.item() : a;
}
