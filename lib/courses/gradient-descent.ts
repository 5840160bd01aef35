// @algorithm
// Batch gradient descent for least squares, in CS221's conventions: there is no separate intercept,
// every weight is penalised, and the penalty is (λ/2)‖θ‖² or (λ/2)‖θ‖₁.
import { columnLengths } from "../array/columns";
import { targetVector, trainingMatrix, type Values } from "../models/input";
import type { MatrixLike } from "../array/matrix";
import { dot, norm, subtract, sum } from "../array/vector";
import {
  boolean,
  checkOptions,
  checkValue,
  integerFrom,
  nonNegative,
  oneOf,
  positive,
} from "../core/options";
import { warnNotConverged } from "../models/estimator";
import { type LinearFit, linearFit } from "../models/linear/linear-fit";
import { shrink } from "../models/linear/thresholding";
import { unitOf } from "../models/linear/units";

export interface GradientDescentOptions {
  /** Default: half the largest stable rate. */
  rate?: number;
  /** Default: "l2" when `lambda` is given, and otherwise "none". */
  penalty?: "none" | "l2" | "l1";
  lambda?: number;
  /**
   * "gradient", the default, stops when each slope is within `tolerance` (1e-10) times
   * ‖Xⱼ‖·‖y‖. "norm-change" stops when ‖θ‖ moves by less than `tolerance` (1e-8), which can be early.
   */
  stop?: "gradient" | "norm-change";
  tolerance?: number;
  /** Default: 1,000,000. */
  maxIterations?: number;
  /**
   * For "l1": step along sign(θ), which hops about zero without end. By default a weight that
   * would cross zero stops there instead, and the descent converges.
   */
  subgradient?: boolean;
}

export interface GradientDescentFit extends LinearFit {
  /** Whether the stopping rule was met. */
  converged: boolean;
  iterations: number;
  /** The cost and ‖θ‖ at the start and after each step. */
  history: { cost: number[]; norm: number[] };
}

/** The rate from which descent diverges: 2 / (λ_max(XᵀX) + λ), for an L2 penalty of λ. */
export function stableRateLimit(X: MatrixLike, lambda = 0): number {
  checkValue("stableRateLimit: lambda", lambda, nonNegative);
  const matrix = trainingMatrix("stableRateLimit", X);
  const square =
    matrix.rows > matrix.cols ? matrix.transposeTimes(matrix) : matrix.times(matrix.transpose());
  return 2 / (square.svd().values[0] + lambda);
}

/** Descends from θ = 0 on ½‖Xθ − y‖² plus the penalty. For an intercept, give X a column of ones. */
export function gradientDescent(
  input: MatrixLike,
  target: Values<number>,
  options: GradientDescentOptions = {},
): GradientDescentFit {
  checkOptions("gradientDescent", options, {
    rate: positive,
    penalty: oneOf("none", "l2", "l1"),
    lambda: nonNegative,
    stop: oneOf("gradient", "norm-change"),
    tolerance: positive,
    maxIterations: integerFrom(1),
    subgradient: boolean,
  });
  const { lambda = 0, penalty = "l2", stop = "gradient", maxIterations = 1e6 } = options;
  if (penalty === "none" ? lambda > 0 : options.penalty && options.lambda === undefined) {
    throw new RangeError(
      'gradientDescent: lambda goes with the penalty "l1" or "l2", and only so.',
    );
  }
  const X = trainingMatrix("gradientDescent", input);
  const y = targetVector("gradientDescent", target, X.rows);
  if (unitOf(X.data) !== 1 || unitOf(y) !== 1) {
    throw new RangeError("gradientDescent: the squares of X or y are out of range. Rescale them.");
  }
  const [l1, l2] = penalty === "l1" ? [lambda / 2, 0] : [0, lambda];
  const limit = stableRateLimit(X, l2);
  const { rate = Number.isFinite(limit) ? limit / 2 : 1 } = options;
  if (rate >= limit) {
    throw new RangeError(
      `Gradient descent diverges: the rate ${rate} is not below this problem's limit of ${limit.toPrecision(3)}.`,
    );
  }
  const tolerance = options.tolerance ?? (stop === "gradient" ? 1e-10 : 1e-8);
  // Each slope is judged against the most that its column allows, so a large feature hides no other.
  const flatEnough = columnLengths(X).map((length) => tolerance * length * norm(y));
  /** At zero, the L1 penalty can cancel any slope up to its own. */
  const slopeAt = (weight: number, ofErrors: number): number =>
    weight === 0 ? shrink(ofErrors, l1) : ofErrors + l2 * weight + l1 * Math.sign(weight);

  let theta = new Array<number>(X.cols).fill(0);
  const history: GradientDescentFit["history"] = { cost: [], norm: [] };
  for (let iterations = 0; ; iterations++) {
    const errors = subtract(X.times(theta), y);
    const size = norm(theta);
    history.cost.push((dot(errors, errors) + l2 * size ** 2) / 2 + l1 * sum(theta.map(Math.abs)));
    history.norm.push(size);
    const gradient = X.transposeTimes(errors);
    const converged =
      stop === "gradient"
        ? theta.every((weight, j) => Math.abs(slopeAt(weight, gradient[j])) <= flatEnough[j])
        : Math.abs(size - history.norm[iterations - 1]) < tolerance;
    if (converged || iterations === maxIterations) {
      if (!converged)
        warnNotConverged("gradientDescent", `it is still moving after ${iterations} steps.`);
      return { ...linearFit(theta, 0), converged, iterations, history };
    }
    theta = theta.map((weight, j) => {
      const moved = weight - rate * (gradient[j] + l2 * weight);
      return options.subgradient ? moved - rate * l1 * Math.sign(weight) : shrink(moved, rate * l1);
    });
  }
}
