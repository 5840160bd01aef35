// The largest eigenvalues of a positive semidefinite matrix.
import type { Matrix } from "../../array/matrix";
import { eigh } from "../../array/np/linalg";
import { toNumbers } from "../../array/vector";

export interface Eigenpairs {
  /** Largest first. */
  values: number[];
  /** One in each row. */
  vectors: Matrix;
}

export function topEigen(A: Matrix, count: number): Eigenpairs {
  const { values, vectors } = eigh(A);
  const top = `:${-count - 1}:-1`;
  return { values: toNumbers(values.at(top)), vectors: vectors.T.at(top) };
}
