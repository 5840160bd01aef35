// The array class. Its arithmetic, reductions and matrix members are inherited from ./methods, and
// all of them are a few lines over the loops in ./loops.
import { inspect } from "node:util";
import { checkValue, oneOf } from "../core/options";
import { type ArrayInput, copyFrom, type NestedList, read, toLists } from "./convert";
import {
  allocateToFill,
  axesOf,
  type Block,
  block,
  copyOf,
  reshaped,
  type Shape,
  shapeText,
  sizeOf,
} from "./loops/block";
import * as operations from "./loops/operations";
import type { Axes } from "./loops/reduce";
import { assign, offsetOf, select, selectOne, type Selector } from "./loops/select";
import { transposed } from "./loops/walk";
import { MatrixMembers } from "./methods/matrix-members";
import { arrayText } from "./print";
import { noBrackets, operatorError } from "./refusals";
import { Stored } from "./stored";

/** An integer, a slice as text ("1:", "::-1", "..."), a list of indices, a mask, or `np.newaxis`. */
export type Index = string | null | ArrayInput;

function toSelector(index: Index): Selector {
  if (typeof index === "number" || typeof index === "string" || index === null) return index;
  if (typeof index !== "boolean") return read(index);
  throw new TypeError(`${index} is no index. For a mask, write a.eq(b) rather than a === b.`);
}

/** An array of float64 with any number of axes. Only `set` changes it, and it needs no freeing. */
export class NDArray extends MatrixMembers {
  /** @internal Takes over the data without a copy. */
  static wrap(shape: Shape, data: Float64Array): NDArray {
    return new NDArray(block(shape.slice(), data));
  }

  /** @internal */
  protected made(entries: Block): NDArray {
    return new NDArray(entries);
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
