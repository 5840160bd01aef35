// @algorithm
import type { Matrix, MatrixLike } from "../../array/matrix";
import { dot, mean, toNumbers } from "../../array/vector";
import { boolean, checkOptions, nonNegative, required } from "../../core/options";
import { targetVector, trainingMatrix, type Values } from "../input";
import { Design } from "./design";
import { type LinearFit, linearFit } from "./linear-fit";
import { quickSolution } from "./normal-equations";
import { sureSolution } from "./orthogonal";
import { unitOf } from "./units";

/** The design of a least-squares problem, which computes its Gram matrix once for any number of targets. */
export class SharedDesign extends Design {
  private keptGram?: Matrix;

  constructor(
    readonly X: Matrix,
    intercept: boolean,
    readonly rowWeights?: Float64Array,
  ) {
    // Centring takes the intercept out of the problem.
    super(X, intercept, rowWeights?.map(Math.sqrt));
  }

  override gram(): Matrix {
    this.keptGram ??= super.gram();
    return this.keptGram.copy();
  }
}

/** Minimises ½‖y − Xw − b‖² + λ‖w‖², with b = 0 unless `intercept` is set, and with weighted rows if asked. */
export function solveRidge(
  X: Matrix,
  y: Float64Array,
  lambda: number,
  intercept: boolean,
  rowWeights?: Float64Array,
): LinearFit {
  return solveRidgeOn(new SharedDesign(X, intercept, rowWeights), y, lambda);
}

export function solveRidgeOn(A: SharedDesign, y: Float64Array, lambda: number): LinearFit {
  const { X, isCentred: intercept, roots, rowWeights } = A;
  const yMean = !intercept ? 0 : rowWeights ? dot(rowWeights, y) / A.mass : mean(y);
  const yUnit = unitOf(y);
  const b = new Float64Array(y.length);
  for (let i = 0; i < b.length; i++) b[i] = ((roots ? roots[i] : 1) * (y[i] - yMean)) / yUnit;

  let weights = quickSolution(A, b, lambda);
  if (!weights) {
    // Beside λ, tiny features need no squares of their own.
    const unit = Math.max(unitOf(X.block.data), Number(lambda > 0));
    const scaled = unit === 1 ? A : new Design(X.div(unit) as Matrix, intercept, roots);
    weights = sureSolution(scaled, b, lambda / unit / unit).map((weight) => weight / unit);
  }
  weights = weights.map((weight) => weight * yUnit);
  const offset = yMean - dot(A.means, weights);
  if (Number.isFinite(offset)) return linearFit(toNumbers(weights), offset);
  throw new RangeError("The weights are too large for a number to hold. Rescale X or y.");
}

/** Minimises ‖y − Xw‖². Where many w do, it gives the shortest. */
export function leastSquares(
  X: MatrixLike,
  y: Values<number>,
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
  y: Values<number>,
  options: { lambda: number; intercept?: boolean },
): LinearFit {
  checkOptions("ridge", options, { lambda: required(nonNegative), intercept: boolean });
  const matrix = trainingMatrix("ridge", X);
  const target = targetVector("ridge", y, matrix.rows);
  return solveRidge(matrix, target, options.lambda, options.intercept ?? true);
}
