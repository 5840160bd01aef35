// The triangular factor of a Gram matrix. Unlike np.linalg's, it goes on past dependent columns.
import type { Matrix } from "../../array/matrix";
import * as native from "../../array/tensorflow";

/** Added to the diagonal, in proportion, so that dependent columns still give a direction. */
const DAMPING = 1e-13;
const NATIVE_COLUMNS = 300;

/** The rows of a lower triangular L. */
export type Factor = Float64Array[];

/** L, where LLᵀ is the Gram matrix of the active columns. */
export function cholesky({ data, cols }: Matrix, active: number[]): Factor {
  const size = active.length;
  const rowsOf = (all: Float64Array): Factor =>
    active.map((_, i) => all.subarray(i * size, (i + 1) * size));
  const lower = new Float64Array(size * size);
  const L = rowsOf(lower);
  L.forEach((row, i) => {
    for (let j = 0; j <= i; j++) row[j] = data[active[i] * cols + active[j]];
  });
  if (size >= NATIVE_COLUMNS) {
    L.forEach((row, i) => (row[i] *= 1 + DAMPING));
    const factor = native.cholesky({ rows: size, cols: size, data: lower }).data;
    if (factor.at(-1)! > 0) return rowsOf(factor);
  }
  L.forEach((row, i) => {
    const entry = row[i];
    let rest = entry;
    solveLower(L, row, i);
    for (let k = 0; k < i; k++) rest -= row[k] * row[k];
    row[i] = Math.sqrt(Math.max(rest, 0) + DAMPING * entry);
  });
  return L;
}

type Entries = number[] | Float64Array;

/** Overwrites the first `size` entries of x with the solution of Lz = x. */
export function solveLower(L: Factor, x: Entries, size = L.length): void {
  for (let i = 0; i < size; i++) {
    const row = L[i];
    let rest = x[i];
    for (let k = 0; k < i; k++) rest -= row[k] * x[k];
    x[i] = rest / row[i];
  }
}

/** Overwrites x with the solution of Lᵀz = x. */
export function solveUpper(L: Factor, x: Entries): void {
  for (let i = L.length - 1; i >= 0; i--) {
    const row = L[i];
    const solved = (x[i] /= row[i]);
    for (let k = 0; k < i; k++) x[k] -= row[k] * solved;
  }
}

/** Overwrites x with the solution of LLᵀz = x. */
export function solve<T extends Entries>(L: Factor, x: T): T {
  solveLower(L, x);
  solveUpper(L, x);
  return x;
}
