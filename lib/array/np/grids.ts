// Indices of grids and triangles, and turning a picture.
import type { ArrayInput } from "../convert";
import { checkValue, integer } from "../../core/options";
import type { NDArray } from "../ndarray";
import { arange, meshgrid, ones, toShape } from "./create";
import { stack } from "./joining";
import { tril, triu } from "./matrices";
import { nonzero } from "./search";
import { flip, swapaxes } from "./shaping";

/** The index of every place of a grid, on each axis: `const [rows, columns] = np.indices([2, 3])`. */
export function indices(shape: readonly number[]): NDArray {
  const vectors = toShape("indices", shape).map((length) => arange(length));
  return stack(meshgrid(...vectors, { indexing: "ij" }));
}

/** The rows and the columns of the upper triangle of an n × n matrix, from its k-th diagonal. */
export function triuIndices(n: number, k = 0): NDArray[] {
  return nonzero(triu(ones([n, n]), k));
}

/** The rows and the columns of the lower triangle of an n × n matrix, up to its k-th diagonal. */
export function trilIndices(n: number, k = 0): NDArray[] {
  return nonzero(tril(ones([n, n]), k));
}

/** The rows and the columns of the diagonal of an n × n matrix. */
export function diagIndices(n: number): NDArray[] {
  return [arange(n), arange(n)];
}

/** With the columns in reverse order. */
export function fliplr(a: ArrayInput): NDArray {
  return flip(a, 1);
}

/** With the rows in reverse order. */
export function flipud(a: ArrayInput): NDArray {
  return flip(a, 0);
}

/** A matrix or a picture, turned anticlockwise by k quarter turns. */
export function rot90(a: ArrayInput, k = 1): NDArray {
  checkValue("rot90: the number of turns", k, integer);
  const turns = ((k % 4) + 4) % 4;
  if (turns % 2 === 0) return flip(a, turns === 0 ? [] : [0, 1]);
  return flip(swapaxes(a, 0, 1), turns === 1 ? 0 : 1);
}
