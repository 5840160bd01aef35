// The triangular factor of a Gram matrix. Unlike np.linalg's, it goes on past dependent columns.
import { allocate } from "../../array/loops/block";
import { choleskyInPlace } from "../../array/lapack/lu";
import type { Matrix } from "../../array/matrix";
import { AS_IS, LOWER, NON_UNIT, openblas, ROW_MAJOR, TRANSPOSED } from "../../array/openblas";

/** A lower triangular L, in the first `size` rows of a matrix whose rows are `stride` long. */
export interface Factor {
  data: Float64Array;
  size: number;
  stride: number;
}

/**
 * L, where LLᵀ is the Gram matrix of the active columns. `damping` is added to the diagonal, in
 * proportion, so that dependent columns still give a direction. If rounding outweighs it, there is no L.
 */
export function cholesky(gram: Matrix, active: number[], damping = 1e-13): Factor | undefined {
  const { cols, data: entries } = gram;
  const size = active.length;
  const data = allocate(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) data[i * size + j] = entries[active[i] * cols + active[j]];
    data[i * size + i] *= 1 + damping;
  }
  return choleskyInPlace(data, size) === 0 ? { data, size, stride: size } : undefined;
}

function substitute({ data, size, stride }: Factor, layout: number, x: Float64Array): void {
  if (size > 0) openblas().dtrsv(ROW_MAJOR, LOWER, layout, NON_UNIT, size, data, stride, x, 1);
}

/** Overwrites x with the solution of Lz = x. */
export function solveLower(L: Factor, x: Float64Array): void {
  substitute(L, AS_IS, x);
}

/** Overwrites x with the solution of Lᵀz = x. */
export function solveUpper(L: Factor, x: Float64Array): void {
  substitute(L, TRANSPOSED, x);
}

/** Overwrites x with the solution of LLᵀz = x. */
export function solve(L: Factor, x: Float64Array): Float64Array {
  solveLower(L, x);
  solveUpper(L, x);
  return x;
}
