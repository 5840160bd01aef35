// Centring and scaling the columns of a matrix.
import { Matrix, type MatrixLike } from "./matrix";

/** Values that differ by this part of their size may differ only through rounding, as 0.1 + 0.2 and 0.3 do. */
export const ROUNDING = 8 * Number.EPSILON;

/** Each column's mean. It is exact for a constant column, which therefore centres to zeros. */
export function columnMeans({ rows, cols, data }: Matrix): Float64Array {
  const sums = new Float64Array(cols);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) sums[j] += data[at++] - data[j];
  }
  return sums.map((total, j) => data[j] + total / rows);
}

/** Each column's Euclidean distance from its entry in `centres`. */
export function columnLengths(
  { rows, cols, data }: Matrix,
  centres: Float64Array = new Float64Array(cols),
): Float64Array {
  const sums = new Float64Array(cols);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) {
      const difference = data[at++] - centres[j];
      sums[j] += difference * difference;
    }
  }
  return sums.map(Math.sqrt);
}

function centreAndScale(X: Matrix, length: number): Matrix {
  const { rows, cols, data } = X;
  const means = columnMeans(X);
  const factors = columnLengths(X, means).map((own, j) =>
    own > ROUNDING * Math.abs(means[j]) * Math.sqrt(rows) ? length / own : 0,
  );
  const result = Matrix.zeros(rows, cols);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++, at++) result.data[at] = (data[at] - means[j]) * factors[j];
  }
  return result;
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
