// @algorithm
// Logistic regression for two classes, by Newton's method.
import { encodeClasses, type Label, trainingMatrix, type Values } from "../input";
import type { Matrix, MatrixLike } from "../../array/matrix";
import { add, dot, maxAbs, scale, subtract } from "../../array/vector";
import { boolean, checkOptions, integerFrom, nonNegative } from "../../core/options";
import { solveRidge } from "./least-squares";
import { warnNotConverged } from "../estimator";
import { type LinearFit, linearFit, linearScores } from "./linear-fit";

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

export interface LogisticOptions {
  lambda?: number;
  /** Default: true. */
  intercept?: boolean;
  maxIterations?: number;
}

export const LOGISTIC_RULES = {
  lambda: nonNegative,
  intercept: boolean,
  maxIterations: integerFrom(1),
};
export const SEPARABLE =
  "If a plane separates the classes, the weights have no best value: set lambda above 0.";

/** Newton's method has converged when its step moves no score by more than this. */
const SCORE_TOLERANCE = 1e-7;
const MIN_CURVATURE = 1e-12;
const MAX_HALVINGS = 50;

export const sigmoid = (score: number): number => 1 / (1 + Math.exp(-score));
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
  rowWeights?: Float64Array,
): LinearFit {
  const [curvatures, wanted] = [new Float64Array(X.rows), new Float64Array(X.rows)];
  for (let i = 0; i < scores.length; i++) {
    const miss = sigmoid(-signs[i] * scores[i]);
    curvatures[i] = Math.max(miss * (1 - miss), MIN_CURVATURE);
    wanted[i] = scores[i] + (signs[i] * miss) / curvatures[i];
    if (rowWeights) curvatures[i] *= rowWeights[i];
  }
  return solveRidge(X, wanted, lambda, intercept, curvatures);
}

function halfway(from: LinearFit, to: LinearFit): LinearFit {
  return linearFit(scale(add(from.weights, to.weights), 0.5), (from.intercept + to.intercept) / 2);
}

/** `codes` are 0 or 1. */
export function solveLogistic(
  caller: string,
  X: Matrix,
  codes: Int32Array,
  { lambda = 0, intercept = true, maxIterations = 100 }: LogisticOptions,
  rowWeights?: Float64Array,
): LinearFit & Pick<LogisticFit<Label>, "loss" | "converged" | "iterations"> {
  const signs = Array.from(codes, (code) => 2 * code - 1);
  function measure(fit: LinearFit) {
    const scores = linearScores(X, fit);
    let loss = 0;
    for (let i = 0; i < scores.length; i++)
      loss += (rowWeights?.[i] ?? 1) * logLoss(signs[i] * scores[i]);
    return { fit, scores, loss, cost: loss + (lambda && lambda * dot(fit.weights, fit.weights)) };
  }

  let now = measure(linearFit(new Array<number>(X.cols).fill(0), 0));
  let [iterations, converged] = [0, false];
  while (!converged && iterations < maxIterations) {
    iterations++;
    let next = measure(newtonTarget(X, signs, now.scores, lambda, intercept, rowWeights));
    converged = maxAbs(subtract(next.scores, now.scores)) <= SCORE_TOLERANCE;
    // Far from the minimum a full step can overshoot. The slack allows for rounding in the sum.
    const ceiling = now.cost * (1 + 1e-10);
    for (let halvings = 0; halvings < MAX_HALVINGS && next.cost > ceiling; halvings++)
      next = measure(halfway(now.fit, next.fit));
    now = next;
  }
  if (!converged) {
    warnNotConverged(caller, `the weights still grow after ${iterations} steps. ${SEPARABLE}`);
  }
  return { ...now.fit, loss: now.loss, converged, iterations };
}

/** Minimises the negative log-likelihood of two classes plus λ‖w‖². By default λ is 0. */
export function logisticRegression<L extends Label>(
  input: MatrixLike,
  y: Values<L>,
  options: LogisticOptions = {},
): LogisticFit<L> {
  const caller = "logisticRegression";
  checkOptions(caller, options, LOGISTIC_RULES);
  const X = trainingMatrix(caller, input);
  const { classes, codes } = encodeClasses(caller, y, X.rows);
  if (classes.length !== 2) {
    throw new RangeError(
      `${caller}: y needs 2 classes, not ${classes.length}. For more, use new LogisticRegression().`,
    );
  }
  const linear = solveLogistic(caller, X, codes, options);
  return {
    ...linear,
    classes,
    predict: (rows) => linear.predict(rows).map((score) => classes[Number(score > 0)]),
    predictProbabilities: (rows) => linear.predict(rows).map((s) => [sigmoid(-s), sigmoid(s)]),
  };
}
