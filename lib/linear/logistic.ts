// Logistic regression for two classes, by Newton's method.
import { columnMeans } from "../numeric/columns";
import { encodeLabels, type Label, trainingMatrix } from "../numeric/input";
import { Matrix, type MatrixLike } from "../numeric/matrix";
import { add, dot, maxAbs, scale, sum } from "../numeric/vector";
import { boolean, checkOptions, integerFrom, nonNegative } from "../options";
import { solveRidge } from "./least-squares";
import { linearFit, warnNotConverged } from "./linear-fit";

export interface LogisticFit<L> {
  /** Positive scores Xw + intercept favour the second class. */
  classes: L[];
  weights: number[];
  intercept: number;
  /** The negative log-likelihood of the training rows, without the penalty. */
  loss: number;
  converged: boolean;
  iterations: number;
  predict(X: MatrixLike): L[];
  /** For each row, the probability of each class. */
  predictProbabilities(X: MatrixLike): number[][];
}

/** Newton's method has converged when its step moves no score by more than this. */
const SCORE_TOLERANCE = 1e-7;
const MIN_CURVATURE = 1e-12;

const sigmoid = (score: number): number => 1 / (1 + Math.exp(-score));
const logLoss = (margin: number): number =>
  Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin)));

/**
 * The Newton step, as a weighted least-squares problem. Dependent features leave the Hessian
 * singular, and then this is the shortest step. `roots` holds √(2λ) for each penalised weight.
 */
function newtonStep(A: Matrix, signs: number[], theta: number[], roots: number[]): number[] {
  const scores = A.times(theta);
  const spreads = scores.map((s) => Math.sqrt(Math.max(sigmoid(s) * sigmoid(-s), MIN_CURVATURE)));
  const system = Matrix.zeros(A.rows + A.cols, A.cols).map((_, i, j) =>
    i < A.rows ? A.data[i * A.cols + j] * spreads[i] : i - A.rows === j ? roots[j] : 0,
  );
  const target = [
    ...scores.map((s, i) => (signs[i] * sigmoid(-signs[i] * s)) / spreads[i]),
    ...theta.map((weight, j) => -roots[j] * weight),
  ];
  return solveRidge(system, target, 0, false).weights;
}

/** Minimises the negative log-likelihood plus λ‖w‖². By default λ is 0. */
export function logisticRegression<L extends Label>(
  input: MatrixLike,
  y: ArrayLike<L>,
  options: { lambda?: number; intercept?: boolean; maxIterations?: number } = {},
): LogisticFit<L> {
  const caller = "logisticRegression";
  checkOptions(caller, options, {
    lambda: nonNegative,
    intercept: boolean,
    maxIterations: integerFrom(1),
  });
  const { lambda = 0, intercept = true, maxIterations = 100 } = options;
  const X = trainingMatrix(caller, input);
  const { classes, codes } = encodeLabels(caller, y, X.rows);
  if (classes.length !== 2)
    throw new RangeError(`${caller}: y needs 2 classes, not ${classes.length}.`);
  const signs = Array.from(codes, (code) => 2 * code - 1);
  // The intercept is the weight of a last column of ones, and centring keeps the rest apart from it.
  const means = intercept ? columnMeans(X) : new Float64Array(X.cols);
  const A = Matrix.zeros(X.rows, X.cols + 1).map((_, i, j) =>
    j < X.cols ? X.data[i * X.cols + j] - means[j] : Number(intercept),
  );
  const roots = [...new Array<number>(X.cols).fill(Math.sqrt(2 * lambda)), 0];
  const loss = (theta: number[]): number =>
    sum(A.times(theta).map((s, i) => logLoss(signs[i] * s)));
  const cost = (theta: number[]): number =>
    loss(theta) + lambda * sum(theta.slice(0, -1).map((weight) => weight * weight));

  let theta = roots.map(() => 0);
  let [iterations, converged] = [0, false];
  while (!converged && iterations < maxIterations) {
    iterations++;
    let step = newtonStep(A, signs, theta, roots);
    converged = maxAbs(A.times(step)) <= SCORE_TOLERANCE;
    // Far from the minimum a full step can overshoot. The slack allows for rounding in the sum.
    const ceiling = cost(theta) * (1 + 1e-12);
    while (cost(add(theta, step)) > ceiling) step = scale(step, 0.5);
    theta = add(theta, step);
  }
  if (!converged) {
    warnNotConverged(
      caller,
      `the weights still grow after ${iterations} steps. If a plane separates the classes, they have no best value: set lambda above 0.`,
    );
  }

  const weights = theta.slice(0, -1);
  const linear = linearFit(weights, theta[X.cols] - dot(means, weights));
  return {
    ...linear,
    classes,
    loss: loss(theta),
    converged,
    iterations,
    predict: (rows) => linear.predict(rows).map((score) => classes[Number(score > 0)]),
    predictProbabilities: (rows) => linear.predict(rows).map((s) => [sigmoid(-s), sigmoid(s)]),
  };
}
