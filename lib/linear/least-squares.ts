// Least squares and ridge regression, through orthogonal factorisations: the normal equations
// would square the condition number.
import { columnLengths, columnMeans } from "../numeric/columns";
import { targetVector, trainingMatrix } from "../numeric/input";
import { Matrix, type MatrixLike } from "../numeric/matrix";
import { dot, mean, range, toNumbers, type Vector } from "../numeric/vector";
import { boolean, checkOptions, nonNegative, required } from "../options";
import { type LinearFit, linearFit } from "./linear-fit";

/** The SVD of A, with Uᵀb in place of U. A tall A is first reduced to its square factor R. */
function decompose(A: Matrix, b: Vector): { values: number[]; V: Matrix; rotated: number[] } {
  if (A.rows > A.cols) {
    const { Q, R } = A.qr();
    return decompose(R, Q.transposeTimes(b));
  }
  const { U, values, V } = A.svd();
  return { values, V, rotated: U.transposeTimes(b) };
}

/** The shortest w that minimises ‖b − Aw‖. No column of A may be zero. */
function shortestSolution(A: Matrix, b: Vector): number[] {
  // The rank is judged on columns of length 1, so that a feature in small units is not lost.
  const lengths = columnLengths(A, new Float64Array(A.cols));
  const scaled = A.map((x, _, j) => x / lengths[j]);
  const { values, V, rotated } = decompose(scaled, b);
  const noise = values[0] * Math.max(A.rows, A.cols) * Number.EPSILON;
  const kept = range(values.filter((value) => value > noise).length);
  const basis = V.selectColumns(kept);
  const w = basis.times(kept.map((k) => rotated[k] / values[k])).map((x, j) => x / lengths[j]);
  if (kept.length === A.cols) return w;
  // Of all the solutions, the shortest is the one in A's row space.
  const rowSpace = basis.map((x, j) => x * lengths[j]).qr().Q;
  return rowSpace.times(rowSpace.transposeTimes(w));
}

function ridgeSolution(A: Matrix, b: Vector, lambda: number): number[] {
  const { values, V, rotated } = decompose(A, b);
  // A value that is only rounding error must not be divided by a λ that is smaller still.
  const noise = values[0] * Number.EPSILON;
  return V.times(values.map((s, k) => (s > noise ? (s * rotated[k]) / (s * s + 2 * lambda) : 0)));
}

/** Minimises ½‖y − Xw − b‖² + λ‖w‖², with b = 0 unless `intercept` is set. */
export function solveRidge(X: Matrix, y: Vector, lambda: number, intercept: boolean): LinearFit {
  // Centring takes the intercept out of the problem.
  const means = intercept ? columnMeans(X) : new Float64Array(X.cols);
  const yMean = intercept ? mean(y) : 0;
  const lengths = columnLengths(X, means);
  const varying = range(X.cols).filter((j) => lengths[j] > 0);
  const weights = new Array<number>(X.cols).fill(0);
  if (varying.length > 0) {
    const A = X.selectColumns(varying).map((x, _, k) => x - means[varying[k]]);
    const b = toNumbers(y).map((value) => value - yMean);
    const solution = lambda === 0 ? shortestSolution(A, b) : ridgeSolution(A, b, lambda);
    varying.forEach((j, k) => (weights[j] = solution[k]));
  }
  return linearFit(weights, yMean - dot(means, weights));
}

/** Minimises ‖y − Xw‖². Where many w do, it gives the shortest. */
export function leastSquares(
  X: MatrixLike,
  y: Vector,
  options: { intercept?: boolean } = {},
): LinearFit {
  checkOptions("leastSquares", options, { intercept: boolean });
  const matrix = trainingMatrix("leastSquares", X);
  const target = targetVector("leastSquares", y, matrix.rows);
  return solveRidge(matrix, target, 0, options.intercept ?? true);
}

/** Minimises ½‖y − Xw‖² + λ‖w‖². */
export function ridge(
  X: MatrixLike,
  y: Vector,
  options: { lambda: number; intercept?: boolean },
): LinearFit {
  checkOptions("ridge", options, { lambda: required(nonNegative), intercept: boolean });
  const matrix = trainingMatrix("ridge", X);
  const target = targetVector("ridge", y, matrix.rows);
  return solveRidge(matrix, target, options.lambda, options.intercept ?? true);
}
