// @algorithm
// The Gaussian density, on which discriminant analysis, naive Bayes and mixtures are built.
import { Matrix } from "../../array/matrix";
import type { NDArray } from "../../array/ndarray";
import { cholesky, inv } from "../../array/np/linalg";
import { sum } from "../../array/vector";
import { squaredLengths } from "../distances";

/** Gives the logarithm of a density at each row. */
export type LogDensity = (X: Matrix) => Float64Array;

/** A feature that the others explain but for this share of its variance depends on them. */
const DEPENDENT = 1e-13;

function withWhitening(
  mean: NDArray,
  whiten: (centred: Matrix) => Matrix,
  logScales: number[],
): LogDensity {
  const constant = -sum(logScales) - (mean.size / 2) * Math.log(2 * Math.PI);
  return (X) => {
    const values = squaredLengths(whiten(X.sub(mean.reshape(1, -1))));
    for (let i = 0; i < values.length; i++) values[i] = constant - values[i] / 2;
    return values;
  };
}

/** With independent features, whose variances must be above 0. */
export function diagonalGaussian(mean: NDArray, variances: NDArray): LogDensity {
  const scales = variances.pow(0.5).reshape(1, -1);
  return withWhitening(mean, (centred) => centred.div(scales), Array.from(scales.data, Math.log));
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
  const logScales = scales.map((scale, j) => Math.log(scale * unexplained[j]));
  return withWhitening(mean, (centred) => centred.matmul(whitening), logScales);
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
