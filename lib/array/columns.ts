// Centring and scaling the columns of a matrix.
import { lanesAlong, meanFromFirst, norm } from "./loops/reduce";
import { Matrix, type MatrixLike } from "./matrix";

/** Values that differ by this part of their size may differ only through rounding, as 0.1 + 0.2 and 0.3 do. */
export const ROUNDING = 8 * Number.EPSILON;

/** Each column's mean. It is exact for a constant column, which therefore centres to zeros. */
export function columnMeans(X: Matrix): Float64Array {
  return meanFromFirst(lanesAlong(X.block, 0));
}

/** Each column's Euclidean distance from its entry in `centres`, or from 0. */
export function columnLengths(X: Matrix, centres?: Float64Array): Float64Array {
  return norm(lanesAlong(X.block, 0), centres);
}

function centreAndScale(X: Matrix, length: number): Matrix {
  const means = columnMeans(X);
  const factors = columnLengths(X, means).map((own, j) =>
    own > ROUNDING * Math.abs(means[j]) * Math.sqrt(X.rows) ? length / own : 0,
  );
  return X.sub(means).mul(factors);
}

/** Centres each column and scales it to length 1. A constant column becomes zeros. */
export function normalizeColumns(X: MatrixLike): Matrix {
  return centreAndScale(Matrix.from(X), 1);
}

/** Gives each column mean 0 and sample standard deviation 1. A constant column becomes zeros. */
export function standardizeColumns(X: MatrixLike): Matrix {
  const matrix = Matrix.from(X);
  return centreAndScale(matrix, Math.sqrt(matrix.rows - 1));
}
