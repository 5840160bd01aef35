// @algorithm
// Logistic regression for any number of classes, by L-BFGS. It descends in coordinates in which the
// features are uncorrelated and of one size, so that their units do not slow it.
import { columnLengths } from "../../array/columns";
import { block } from "../../array/loops/block";
import { exp } from "../../array/loops/exponentials";
import { either } from "../../array/loops/operations";
import { dotOf, matmul } from "../../array/loops/product";
import { sum } from "../../array/loops/reduce";
import { Matrix } from "../../array/matrix";
import { mean, range } from "../../array/vector";
import { evaluate, lbfgs } from "../../optimize/lbfgs";
import { warnNotConverged } from "../estimator";
import { cholesky, solveLower, solveUpper } from "./cholesky";
import { Design } from "./design";
import { type LogisticOptions, SEPARABLE } from "./logistic";
import { unitOf } from "./units";

export interface SoftmaxFit {
  /** A row of weights for each class; for two classes, only the second's. */
  W: Matrix;
  intercepts: number[];
  loss: number;
  converged: boolean;
  iterations: number;
}

/** The loss's curvature at a typical row, p(1 − p). It matters only beside λ. */
const CURVATURE = 0.05;
/** The error in a weight to accept, for a feature whose standard deviation is 1. */
const TOLERANCE = 3e-5;
const FLAT = 0.01;
/** Past this many features for each row of W, their Gram matrix costs more than the descent. */
const MAX_WHITENED = 150;
/** A class whose probabilities are wrong by less than this over all the rows is separated. */
const SEPARATED = 1e-2;

/** In place: the new coordinates to weights, and a gradient in the weights to one in them. */
type Whitening = Record<"toWeights" | "toSlopes", (v: Float64Array) => void>;

function whitening(caller: string, design: Design, outputs: number, lambda: number): Whitening {
  const { rows, cols } = design;
  const checked = (curvature: number): number => {
    if (curvature < Infinity && (curvature > 0 || unitOf(design.toMatrix().data) === 1))
      return curvature || 1;
    throw new RangeError(`${caller}: the squares of X are out of range. Rescale it.`);
  };
  if (cols > Math.min(rows, MAX_WHITENED * outputs)) {
    const lengths = columnLengths(design.toMatrix());
    const roots = lengths.map((length) => Math.sqrt(checked(CURVATURE * length ** 2 + 2 * lambda)));
    const divide = (v: Float64Array): void => roots.forEach((root, j) => (v[j] /= root));
    return { toWeights: divide, toSlopes: divide };
  }
  const hessian = design.gram().mul(CURVATURE) as Matrix;
  const { data } = hessian;
  // The margin keeps dependent features from magnifying rounding errors.
  for (let at = 0; at < data.length; at += cols + 1) {
    data[at] = checked(data[at] * (1 + 1e-8) + 2 * lambda);
  }
  const L = cholesky(hessian, range(cols))!;
  return { toWeights: (v) => solveUpper(L, v), toSlopes: (v) => solveLower(L, v) };
}

/** Gives the loss, and overwrites each score with the loss's slope in it. */
function binaryLoss(scores: Float64Array, [intercept]: number[], codes: Int32Array): number {
  let loss = 0;
  // One logarithm serves many rows.
  let product = 1;
  for (let i = 0; i < codes.length; i++) {
    const sign = 2 * codes[i] - 1;
    const margin = sign * (scores[i] + intercept);
    const small = exp(-Math.abs(margin));
    loss -= either(margin < 0, margin, 0);
    product *= 1 + small;
    if (product > 1e100) {
      loss += Math.log(product);
      product = 1;
    }
    scores[i] = (-sign * either(margin < 0, 1, small)) / (1 + small);
  }
  return loss + Math.log(product);
}

/** The same, with a score for each class in each row. */
function softmaxLoss(scores: Float64Array, intercepts: number[], codes: Int32Array): number {
  const classes = intercepts.length;
  let loss = 0;
  let product = 1;
  for (let i = 0, at = 0; i < codes.length; i++, at += classes) {
    let top = -Infinity;
    for (let k = 0; k < classes; k++) {
      const score = (scores[at + k] += intercepts[k]);
      top = either(score > top, score, top);
    }
    loss += top - scores[at + codes[i]];
    let total = 0;
    for (let k = at; k < at + classes; k++) total += scores[k] = exp(scores[k] - top);
    product *= total;
    if (product > 1e100) {
      loss += Math.log(product);
      product = 1;
    }
    for (let k = at, share = 1 / total; k < at + classes; k++) scores[k] *= share;
    scores[at + codes[i]] -= 1;
  }
  return loss + Math.log(product);
}

function columnSums(data: Float64Array, cols: number): Float64Array {
  return sum({ data, outer: 1, length: data.length / cols, inner: cols });
}

export function solveSoftmax(
  caller: string,
  X: Matrix,
  codes: Int32Array,
  classCount: number,
  { lambda = 0, intercept = true, maxIterations = 1000 }: LogisticOptions,
): SoftmaxFit {
  const { rows, cols } = X;
  const outputs = classCount === 2 ? 1 : classCount;
  const design = new Design(X, intercept);
  const { toWeights, toSlopes } = whitening(caller, design, outputs, lambda);
  const size = outputs * cols;
  const interceptUnit = Number(intercept) / Math.sqrt(CURVATURE * rows);

  /** x holds each row of W in the new coordinates, and then the intercepts of the centred features. */
  function measure(x: Float64Array) {
    const W = Matrix.adopt({ rows: outputs, cols, data: x.slice(0, size) });
    const intercepts = range(outputs).map((k) => {
      toWeights(W.rowView(k));
      return interceptUnit * x[size + k] - dotOf(W.rowView(k), design.means);
    });
    const slopes = matmul(X.block, W.block, false, true).data;
    const loss = (outputs === 1 ? binaryLoss : softmaxLoss)(slopes, intercepts, codes);
    return { W, intercepts, loss, slopes };
  }

  function objective(x: Float64Array, gradient: Float64Array): number {
    const { W, loss, slopes } = measure(x);
    gradient.set(matmul(block([rows, outputs], slopes), X.block, true).data);
    columnSums(slopes, outputs).forEach((total, k) => {
      const [own, weights] = [gradient.subarray(k * cols, (k + 1) * cols), W.rowView(k)];
      for (let j = 0; j < cols; j++) own[j] += 2 * lambda * weights[j] - total * design.means[j];
      toSlopes(own);
      gradient[size + k] = interceptUnit * total;
    });
    return loss + lambda * dotOf(W.data, W.data);
  }

  let iterations = 0;
  function descend(from: Float64Array, strictness: number) {
    const limits = {
      tolerance: strictness * TOLERANCE * Math.sqrt(CURVATURE * rows),
      maxIterations: maxIterations - iterations,
    };
    const descent = lbfgs(objective, evaluate(objective, from), limits);
    iterations += descent.iterations;
    return { ...descent, ...measure(descent.x) };
  }
  let result = descend(new Float64Array(size + outputs), 1);
  // Where nearly every row is certain the loss is flat, and a small slope is still far from the end.
  const flatness = mean(result.slopes.map(Math.abs)) / CURVATURE;
  if (lambda > 0 && flatness < FLAT) result = descend(result.x, flatness);
  const { W, intercepts, loss, slopes, outcome } = result;
  const isSeparable =
    lambda === 0 && columnSums(slopes.map(Math.abs), outputs).some((error) => error < SEPARATED);
  if (isSeparable) warnNotConverged(caller, `the weights grow without end. ${SEPARABLE}`);
  else if (outcome !== "converged") {
    warnNotConverged(
      caller,
      `the loss still falls after ${iterations} steps. Raise maxIterations or lambda.`,
    );
  }
  // Adding one number to every class's intercept changes nothing, so they are given around 0.
  const middle = outputs === 1 ? 0 : mean(intercepts);
  const converged = outcome === "converged" && !isSeparable;
  return { W, intercepts: intercepts.map((own) => own - middle), loss, converged, iterations };
}
