// Products, diagonals and triangles.
import { checkValue, integer } from "../../core/options";
import type { ArrayInput } from "../convert";
import { block, shapeText } from "../loops/block";
import { asArray, NDArray, type NumberOrArray } from "../ndarray";
import { tabulate, zeros } from "./create";

/** The matrix product, NumPy's `a @ b`. */
export function matmul(a: ArrayInput, b: ArrayInput): NDArray {
  return asArray(a).matmul(b);
}

/**
 * NumPy's `dot`: a number for two vectors, and otherwise the matrix product.
 * @example np.dot([[1, 2], [3, 4]], [1, 1]) // [3, 7]
 */
export function dot(a: ArrayInput, b: ArrayInput): NumberOrArray {
  return asArray(a).dot(b);
}

/** The matrix of every product aᵢbⱼ. */
export function outer(a: ArrayInput, b: ArrayInput): NDArray {
  const [left, right] = [asArray(a), asArray(b)];
  return left.reshape(left.size, 1).mul(right.reshape(1, right.size));
}

/** A matrix's diagonal, or the matrix with a vector on its diagonal. `k` moves it up. */
export function diag(input: ArrayInput, k = 0): NDArray {
  checkValue("diag: the diagonal", k, integer);
  const a = asArray(input);
  const { data } = a.block;
  const [row, column] = [Math.max(-k, 0), Math.max(k, 0)];
  if (a.ndim !== 1) {
    const { rows, cols } = a;
    const length = Math.max(Math.min(rows - row, cols - column), 0);
    const entries = tabulate(length, (i) => data[(row + i) * cols + column + i]);
    return a.dtype === "bool" ? entries.astype("bool") : entries;
  }
  const n = data.length + Math.abs(k);
  const out = zeros([n, n]).data;
  data.forEach((x, i) => (out[(row + i) * n + column + i] = x));
  return new NDArray(block([n, n], out, a.block.mask));
}

/** Sets a matrix's diagonal, in place. */
export function fillDiagonal(a: NDArray, value: ArrayInput): void {
  const places = tabulate(Math.min(a.rows, a.cols), (i) => i);
  a.set([places, places], value);
}

/** The sum of a matrix's diagonal. */
export function trace(input: ArrayInput, k = 0): number {
  const a = asArray(input);
  if (a.ndim !== 2)
    throw new RangeError(`trace needs a matrix, not the shape ${shapeText(a.shape)}.`);
  return diag(a, k).sum();
}

function triangle(input: ArrayInput, k: number, side: 1 | -1): NDArray {
  checkValue("A triangle's diagonal", k, integer);
  const a = asArray(input).copy();
  const { rows, cols, data } = a;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) if (side * (j - i - k) < 0) data[i * cols + j] = 0;
  }
  return a;
}

/** The matrix with zeros below its k-th diagonal. */
export function triu(a: ArrayInput, k = 0): NDArray {
  return triangle(a, k, 1);
}

/** The matrix with zeros above its k-th diagonal. */
export function tril(a: ArrayInput, k = 0): NDArray {
  return triangle(a, k, -1);
}
