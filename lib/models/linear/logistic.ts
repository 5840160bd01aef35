// Logistic regression for two classes, by Newton's method.
import { encodeLabels, type Label, trainingMatrix } from "../input";
import type { Matrix, MatrixLike } from "../../array/matrix";
import { add, dot, maxAbs, scale, subtract, sum } from "../../array/vector";
import { boolean, checkOptions, integerFrom, nonNegative } from "../../core/options";
import { solveRidge } from "./least-squares";
import { warnNotConverged } from "../estimator";
import { type LinearFit, linearFit } from "./linear-fit";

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
const MAX_HALVINGS = 50;

const sigmoid = (score: number): number => 1 / (1 + Math.exp(-score));
const logLoss = (margin: number): number =>
  Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin)));

/**
 * Where Newton's method goes from these scores: a least-squares fit, with each row weighted by the
 * loss's curvature there. With dependent features it is the shortest of the equally good ones.
 */
function newtonTarget(
  X: Matrix,
  signs: number[],
  scores: number[],
  lambda: number,
  intercept: boolean,
): LinearFit {
  const curvatures = scores.map((s) => Math.max(sigmoid(s) * sigmoid(-s), MIN_CURVATURE));
  const wanted = scores.map((s, i) => s + (signs[i] * sigmoid(-signs[i] * s)) / curvatures[i]);
  return solveRidge(X, wanted, lambda, intercept, curvatures);
}

function halfway(from: LinearFit, to: LinearFit): LinearFit {
  return linearFit(scale(add(from.weights, to.weights), 0.5), (from.intercept + to.intercept) / 2);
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
  const loss = (fit: LinearFit): number => sum(fit.predict(X).map((s, i) => logLoss(signs[i] * s)));
  const cost = (fit: LinearFit): number => loss(fit) + lambda * dot(fit.weights, fit.weights);

  let linear = linearFit(new Array<number>(X.cols).fill(0), 0);
  let [iterations, converged] = [0, false];
  while (!converged && iterations < maxIterations) {
    iterations++;
    const scores = linear.predict(X);
    let next = newtonTarget(X, signs, scores, lambda, intercept);
    converged = maxAbs(subtract(next.predict(X), scores)) <= SCORE_TOLERANCE;
    // Far from the minimum a full step can overshoot. The slack allows for rounding in the sum.
    const ceiling = cost(linear) * (1 + 1e-10);
    for (let halvings = 0; halvings < MAX_HALVINGS && cost(next) > ceiling; halvings++)
      next = halfway(linear, next);
    linear = next;
  }
  if (!converged) {
    warnNotConverged(
      caller,
      `the weights still grow after ${iterations} steps. If a plane separates the classes, they have no best value: set lambda above 0.`,
    );
  }

  return {
    ...linear,
    classes,
    loss: loss(linear),
    converged,
    iterations,
    predict: (rows) => linear.predict(rows).map((score) => classes[Number(score > 0)]),
    predictProbabilities: (rows) => linear.predict(rows).map((s) => [sigmoid(-s), sigmoid(s)]),
  };
}
