// Centring and scaling the columns of a matrix.
import { allocateToFill } from "./loops/block";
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

/** Column j becomes (x − offsets[j]) / scales[j] + shift. */
export interface Scaling {
  offsets: Float64Array;
  scales: Float64Array;
  shift: number;
}

/** X scaled in one pass, into a new matrix or over the one given. */
export function scaleColumns(X: Matrix, scaling: Scaling, result?: Matrix): Matrix {
  const { offsets, scales, shift } = scaling;
  const { rows, cols } = X;
  const from = X.block.data;
  const data = result?.data ?? allocateToFill(from.length);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++, at++) data[at] = (from[at] - offsets[j]) / scales[j] + shift;
  }
  return result ?? Matrix.adopt({ rows, cols, data });
}

/** Changes X itself. */
function centreAndScale(X: Matrix, length: number): Matrix {
  const offsets = columnMeans(X);
  const scales = columnLengths(X, offsets).map((own, j) =>
    own > ROUNDING * Math.abs(offsets[j]) * Math.sqrt(X.rows) ? own / length : Infinity,
  );
  return scaleColumns(X, { offsets, scales, shift: 0 }, X);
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
