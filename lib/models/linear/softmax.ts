// @algorithm
// Logistic regression for any number of classes: its loss, for the descent to minimise.
import { exp } from "../../array/loops/exponentials";
import { either } from "../../array/loops/operations";
import type { Matrix } from "../../array/matrix";
import { mean } from "../../array/vector";
import { warnNotConverged } from "../estimator";
import { type LogisticOptions, SEPARABLE } from "./logistic";
import { columnSums, descendWhitened, type LinearSolution } from "./whitened-descent";

/** The loss's curvature at a typical row, p(1 − p). It matters only beside λ. */
const CURVATURE = 0.05;
const TOLERANCE = 3e-5;
/** A class whose probabilities are wrong by less than this over all the rows is separated. */
const SEPARATED = 1e-2;

/** Returns the loss, and overwrites each score with the loss's slope in it. */
function binaryLoss(
  scores: Float64Array,
  [intercept]: number[],
  codes: Int32Array,
  rowWeights?: Float64Array,
): number {
  let loss = 0;
  // Without weights, one logarithm serves many rows.
  let product = 1;
  for (let i = 0; i < codes.length; i++) {
    const sign = 2 * codes[i] - 1;
    const margin = sign * (scores[i] + intercept);
    const small = exp(-Math.abs(margin));
    const weight = rowWeights ? rowWeights[i] : 1;
    loss -= weight * either(margin < 0, margin, 0);
    if (rowWeights) loss += weight * Math.log1p(small);
    else product *= 1 + small;
    if (product > 1e100) {
      loss += Math.log(product);
      product = 1;
    }
    scores[i] = (-sign * weight * either(margin < 0, 1, small)) / (1 + small);
  }
  return loss + Math.log(product);
}

/** The same, with a score for each class in each row. */
function softmaxLoss(
  scores: Float64Array,
  intercepts: number[],
  codes: Int32Array,
  rowWeights?: Float64Array,
): number {
  const classes = intercepts.length;
  let loss = 0;
  let product = 1;
  for (let i = 0, at = 0; i < codes.length; i++, at += classes) {
    let top = -Infinity;
    for (let k = 0; k < classes; k++) {
      const score = (scores[at + k] += intercepts[k]);
      top = either(score > top, score, top);
    }
    const weight = rowWeights ? rowWeights[i] : 1;
    loss += weight * (top - scores[at + codes[i]]);
    let total = 0;
    for (let k = at; k < at + classes; k++) total += scores[k] = exp(scores[k] - top);
    if (rowWeights) loss += weight * Math.log(total);
    else product *= total;
    if (product > 1e100) {
      loss += Math.log(product);
      product = 1;
    }
    for (let k = at, share = weight / total; k < at + classes; k++) scores[k] *= share;
    scores[at + codes[i]] -= weight;
  }
  return loss + Math.log(product);
}

/** For two classes, W has one row: the second's. */
export function solveSoftmax(
  caller: string,
  X: Matrix,
  codes: Int32Array,
  classCount: number,
  { lambda = 0, intercept = true, maxIterations = 1000 }: LogisticOptions,
  rowWeights?: Float64Array,
): LinearSolution {
  const outputs = classCount === 2 ? 1 : classCount;
  const lossOf = outputs === 1 ? binaryLoss : softmaxLoss;
  const typicalWeight = rowWeights ? mean(rowWeights) : 1;
  const { slopes, ...fit } = descendWhitened(caller, X, {
    outputs,
    loss: (scores, intercepts) => lossOf(scores, intercepts, codes, rowWeights),
    curvature: CURVATURE * typicalWeight,
    lambda,
    intercept,
    tolerance: TOLERANCE,
    maxIterations,
  });
  const isSeparable =
    lambda === 0 &&
    columnSums(slopes.map(Math.abs), outputs).some((error) => error < SEPARATED * typicalWeight);
  if (isSeparable) warnNotConverged(caller, `the weights grow without end. ${SEPARABLE}`);
  else if (!fit.converged) {
    warnNotConverged(
      caller,
      `the loss still falls after ${fit.iterations} steps. Raise maxIterations or lambda.`,
    );
  }
  // Adding one number to every class's intercept changes nothing, so they are given around 0.
  const middle = outputs === 1 ? 0 : mean(fit.intercepts);
  const intercepts = fit.intercepts.map((own) => own - middle);
  return { ...fit, intercepts, converged: fit.converged && !isSeparable };
}
