// The largest eigenvalues of a positive semidefinite matrix.
import { largestEigenpairs } from "../../array/lapack/factors";
import { Matrix } from "../../array/matrix";
import { NDArray } from "../../array/ndarray";
import { vstack } from "../../array/np/joining";
import { eigh, norm, qr } from "../../array/np/linalg";
import { Random } from "../../array/random";
import { toNumbers } from "../../array/vector";

export interface Eigenpairs {
  /** Largest first. */
  values: number[];
  /** One in each row. */
  vectors: Matrix;
}

function byLapack(A: Matrix, count: number): Eigenpairs {
  if (count <= A.rows / 5) {
    const [values, vectors] = largestEigenpairs("PCA", A.block, count).map((part) =>
      new NDArray(part).at("::-1"),
    );
    return { values: toNumbers(values), vectors };
  }
  const { values, vectors } = eigh(A);
  const top = `:${-count - 1}:-1`;
  return { values: toNumbers(values.at(top)), vectors: vectors.T.at(top) };
}

/** Orthonormal rows for what these add to the basis. A second pass removes the first's rounding. */
function beyond(basis: Matrix, rows: Matrix): Matrix {
  const pass = (B: Matrix): Matrix => qr(B.sub(B.matmul(basis.T).matmul(basis)).T).Q.T;
  return pass(pass(rows));
}

/**
 * For a few of over a thousand, it looks among a random block B and BA, BA² … (block Lanczos), until the
 * residuals are rounding. A block as large as `count` finds repeated eigenvalues too.
 */
export function topEigen(A: Matrix, count: number): Eigenpairs {
  const [size, most] = [count + 2, A.rows / 3];
  if (A.rows < 1000 || 6 * size > most) return byLapack(A, count);
  let basis = new Random().orthonormalMatrix(A.rows, size).T;
  let images = basis.matmul(A);
  for (let nextTry = 6 * size; nextTry <= most; nextTry *= 1.4) {
    while (basis.rows < nextTry) {
      const block = beyond(basis, images.at(`${-size}:`));
      [basis, images] = [vstack([basis, block]), vstack([images, block.matmul(A)])];
    }
    const small = images.matmul(basis.T);
    const { values, vectors: mixes } = byLapack(small.add(small.T).div(2), count);
    const vectors = mixes.matmul(basis);
    const residual = norm(mixes.matmul(images).sub(vectors.mul(values.map((value) => [value]))));
    const skew = norm(vectors.matmul(vectors.T).sub(Matrix.identity(count)));
    if (residual <= 1e-11 * values[count - 1] + 1e-14 * values[0] && skew < 1e-12)
      return { values, vectors };
  }
  return byLapack(A, count);
}
