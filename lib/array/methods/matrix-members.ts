import { type ArrayInput, listOf, read } from "../convert";
import { block, type Shape, shapeText } from "../loops/block";
import * as factors from "../loops/factors";
import { matmul } from "../loops/product";
import { noSuchPlace, offsetOf, select } from "../loops/select";
import type { Matrix } from "../matrix";
import type { NDArray } from "../ndarray";
import { Stored } from "../stored";
import { Reductions } from "./reductions";

/** The members that need two axes. */
export abstract class MatrixMembers extends Reductions {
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
    return this.made(select(this.block, axis === 0 ? [list] : [":", list]));
  }

  /** The product Xv or XB: `matmul`, but a list gives a list. */
  times(other: ArrayLike<number>): number[];
  times(other: NDArray): Matrix;
  times(other: ArrayLike<number> | NDArray): number[] | Matrix {
    const product = this.matmul(other);
    return other instanceof Stored ? product : product.toArray();
  }

  /** The product Xᵀv or XᵀB, without forming Xᵀ. A list gives a list. */
  transposeTimes(other: ArrayLike<number>): number[];
  transposeTimes(other: NDArray): Matrix;
  transposeTimes(other: ArrayLike<number> | NDArray): number[] | Matrix {
    const product = this.made(matmul(block(this.matrixShape, this.block.data), read(other), true));
    return other instanceof Stored ? product : product.toArray();
  }

  /** The thin factorisation X = QR. */
  qr(): { Q: Matrix; R: Matrix } {
    const { Q, R } = factors.qr(this.block);
    return { Q: this.made(Q), R: this.made(R) };
  }

  /** The thin factorisation X = U·diag(values)·Vᵀ, with the largest value first. */
  svd(): { U: Matrix; values: number[]; V: Matrix } {
    const { U, values, V } = factors.svd(this.block);
    return { U: this.made(U), values: listOf(values), V: this.made(V) };
  }
}
