// Least squares and ridge regression, through orthogonal factorisations: the normal equations
// would square the condition number.
import { columnLengths, columnMeans, ROUNDING } from "../../array/columns";
import { targetVector, trainingMatrix } from "../input";
import { Matrix, type MatrixLike } from "../../array/matrix";
import { dot, mean, norm, range, scale, sum, toNumbers, type Vector } from "../../array/vector";
import { boolean, checkOptions, nonNegative, required } from "../../core/options";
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

/**
 * The shortest w that minimises ‖b − Aw‖. `sizes` holds the columns' lengths before centring, which
 * their rounding errors are in proportion to. The rank is judged in those units, so that a feature
 * in small units is not lost, and °F beside °C is not taken for a new one.
 */
function shortestSolution(A: Matrix, b: Vector, sizes: Vector): number[] {
  const { values, V, rotated } = decompose(
    A.map((x, _, j) => x / sizes[j]),
    b,
  );
  const noise =
    ROUNDING * Math.sqrt(A.cols) + Number.EPSILON * values[0] * Math.max(A.rows, A.cols);
  const kept = range(values.filter((value) => value > noise).length);
  const basis = V.selectColumns(kept);
  const w = basis.times(kept.map((k) => rotated[k] / values[k])).map((x, j) => x / sizes[j]);
  if (kept.length === A.cols || kept.length === 0) return w;
  // Of all the solutions, the shortest is the one in A's row space.
  const rowSpace = basis.map((x, j) => x * sizes[j]).qr().Q;
  return rowSpace.times(rowSpace.transposeTimes(w));
}

/** Ridge is least squares with one more row √(2λ)·eⱼ, and the target 0, for each weight. */
function ridgeSolution(A: Matrix, b: Vector, sizes: Vector, lambda: number): number[] {
  if (A.cols > A.rows) {
    // The solution lies in A's row space, which is the smaller problem.
    const rowSpace = A.transpose().qr().Q;
    const reduced = A.times(rowSpace);
    return rowSpace.times(ridgeSolution(reduced, b, columnLengths(reduced), lambda));
  }
  const root = Math.sqrt(2 * lambda);
  const stacked = Matrix.zeros(A.rows + A.cols, A.cols);
  stacked.data.set(A.data);
  for (let j = 0; j < A.cols; j++) stacked.data[(A.rows + j) * A.cols + j] = root;
  const target = new Float64Array(stacked.rows);
  target.set(b);
  return shortestSolution(
    stacked,
    target,
    toNumbers(sizes).map((size) => Math.hypot(size, root)),
  );
}

/** The weighted means of X's columns and of y. */
function centres(X: Matrix, y: Vector, rowWeights?: number[]): [Vector, number] {
  const [means, yMean] = [columnMeans(X), mean(y)];
  if (!rowWeights) return [means, yMean];
  const shares = scale(rowWeights, 1 / sum(rowWeights));
  const shifts = X.map((x, _, j) => x - means[j]).transposeTimes(shares);
  return [shifts.map((shift, j) => means[j] + shift), dot(shares, y)];
}

/** Minimises ½‖y − Xw − b‖² + λ‖w‖², with b = 0 unless `intercept` is set, and with weighted rows if asked. */
export function solveRidge(
  X: Matrix,
  y: Vector,
  lambda: number,
  intercept: boolean,
  rowWeights?: number[],
): LinearFit {
  // Centring takes the intercept out of the problem.
  const [means, yMean] = intercept ? centres(X, y, rowWeights) : [new Float64Array(X.cols), 0];
  const roots = range(X.rows).map((i) => Math.sqrt(rowWeights?.[i] ?? 1));
  const centred = X.map((x, i, j) => roots[i] * (x - means[j]));
  const spreads = columnLengths(centred);
  const ones = norm(roots);
  const sizes = spreads.map((spread, j) => Math.hypot(spread, means[j] * ones));
  // The longest columns go first, where Householder's reflections treat them best.
  const varying = range(X.cols)
    .filter((j) => spreads[j] > ROUNDING * sizes[j])
    .sort((i, j) => spreads[j] - spreads[i]);
  const weights = new Array<number>(X.cols).fill(0);
  if (varying.length > 0) {
    const A = centred.selectColumns(varying);
    const b = roots.map((root, i) => root * (y[i] - yMean));
    const own = varying.map((j) => sizes[j]);
    const solution = lambda === 0 ? shortestSolution(A, b, own) : ridgeSolution(A, b, own, lambda);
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
