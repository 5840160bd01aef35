import { checkedSize } from "../core/limits";
import { copyFrom, type NestedList } from "./convert";
import { allocate, block } from "./loops/block";
import { checkEntries } from "./lapack/factors";
import { NDArray } from "./ndarray";
import type { Dense } from "./tensorflow";
import type { Vector } from "./vector";

/** Rows of numbers, or anything with a shape and row-major data, such as an `NDArray`. */
export type MatrixLike =
  readonly (Vector | NDArray)[] | { readonly shape: readonly number[]; readonly data: Vector };

/** An `NDArray` with two axes. Either type goes where the other is asked for. */
export interface Matrix extends NDArray {
  /** The rows, as lists. */
  toArray(): number[][];
  toArray(): NestedList;
  /** A function's value for each entry, which it is given with its row and column. */
  map(change: (value: number, row: number, column: number) => number): Matrix;
  /** A copy with the axes in the given order, or reversed. */
  transpose(axes?: readonly number[]): Matrix;
  transpose(...axes: number[]): Matrix;
}

interface MatrixMaker extends NewableFunction {
  readonly prototype: Matrix;
  /** A matrix of zeros. */
  zeros(rows: number, cols: number): Matrix;
  zeros(...shape: number[]): Matrix;
  /** The identity matrix. */
  identity(size: number): Matrix;
  /** A copy of the rows, or of `{ shape, data }`. A shape of one length gives one column. */
  from(source: MatrixLike): Matrix;
  /** @internal Takes over the data without a copy. */
  adopt(dense: Dense): Matrix;
}

/** Makes arrays with two axes. Every such array is an `instanceof Matrix`. */
export const Matrix: MatrixMaker = class {
  static [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof NDArray && value.ndim === 2;
  }

  static zeros(rows: number, cols: number): Matrix {
    return NDArray.wrap([rows, cols], allocate(checkedSize([rows, cols], "A matrix")));
  }

  static identity(size: number): Matrix {
    const matrix = Matrix.zeros(size, size);
    for (let i = 0; i < size; i++) matrix.data[i * size + i] = 1;
    return matrix;
  }

  static from(source: MatrixLike): Matrix {
    if (Object(source) !== source)
      throw new TypeError(`A matrix is made from rows, not from ${source}.`);
    const { shape, data } = copyFrom(source);
    if (shape.length > 2) {
      throw new RangeError(`A matrix has two dimensions, not the shape ${shape.join(" × ")}.`);
    }
    const isList = !("shape" in source);
    if (isList && shape.length === 1 && data.length > 0) {
      throw new TypeError("Row 0 is not a list of numbers. For one feature, use [[1], [2]].");
    }
    return new NDArray(block([shape[0] ?? 1, shape[1] ?? (isList ? 0 : 1)], data));
  }

  static adopt({ rows, cols, data }: Dense): Matrix {
    return NDArray.wrap([rows, cols], data);
  }
} as unknown as MatrixMaker;

/** Returns X, or throws if it is empty or has an entry that is NaN or infinite. */
export function checkFinite(X: Matrix, caller: string): Matrix {
  checkEntries(caller, X.block);
  return X;
}
