// @algorithm
// The Gaussian density, on which discriminant analysis, naive Bayes and mixtures are built.
import { Matrix } from "../../array/matrix";
import type { NDArray } from "../../array/ndarray";
import { cholesky, inv } from "../../array/np/linalg";
import { sum } from "../../array/vector";
import { squaredDistance } from "../distances";

/** Gives the logarithm of a density at each row. */
export type LogDensity = (X: Matrix) => Float64Array;

/** A feature that the others explain but for this share of its variance depends on them. */
const DEPENDENT = 1e-13;

/** The logarithm of the density at the mean, where `scales` multiply to the root of the determinant. */
function logPeak(scales: ArrayLike<number>): number {
  return -sum(Array.from(scales, (scale) => Math.log(scale * Math.sqrt(2 * Math.PI))));
}

/** With independent features, whose variances must be above 0. */
export function diagonalGaussian(mean: NDArray, variances: NDArray): LogDensity {
  const [centre, scales] = [mean.data, variances.pow(0.5).data];
  const [peak, factors] = [logPeak(scales), scales.map((scale) => 1 / scale)];
  return ({ rows, cols, data }) => {
    const values = new Float64Array(rows);
    for (let i = 0, at = 0; i < rows; i++) {
      let squares = 0;
      for (let j = 0; j < cols; j++) {
        const z = (data[at++] - centre[j]) * factors[j];
        squares += z * z;
      }
      values[i] = peak - squares / 2;
    }
    return values;
  };
}

/** Nothing, if the covariance is singular. That is judged whatever the features' units are. */
export function gaussian(mean: NDArray, covariance: Matrix): LogDensity | undefined {
  const scales = Array.from(mean.data, (_, j) => Math.sqrt(covariance.get(j, j)));
  if (scales.includes(0)) return undefined;
  let L: Matrix;
  try {
    L = cholesky(covariance.div([scales]).T.div([scales]));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  const unexplained = scales.map((_, j) => L.get(j, j));
  if (unexplained.some((share) => share * share < DEPENDENT)) return undefined;
  const whitening = inv(L).div([scales]).T;
  const centre = mean.matmul(whitening).data;
  const peak = logPeak(scales.map((scale, j) => scale * unexplained[j]));
  return (X) => {
    const { rows, cols, data } = X.matmul(whitening);
    const values = new Float64Array(rows);
    for (let i = 0; i < rows; i++)
      values[i] = peak - squaredDistance(data, i * cols, centre, 0, cols) / 2;
    return values;
  };
}

/** log(weight × density): a row for each row of X, and a column for each density. */
export function logJoint(X: Matrix, densities: LogDensity[], weights: number[]): Matrix {
  const joint = Matrix.zeros(X.rows, densities.length);
  const { rows, cols, data } = joint;
  densities.forEach((density, k) => {
    const [values, logWeight] = [density(X), Math.log(weights[k])];
    for (let i = 0; i < rows; i++) data[i * cols + k] = logWeight + values[i];
  });
  return joint;
}
