// @algorithm
// Minimises a smooth loss of the scores XWᵀ + b, plus λ‖W‖², by L-BFGS. It descends in coordinates in
// which the features are uncorrelated and of one size, so that their units do not slow it.
import { columnLengths } from "../../array/columns";
import { block } from "../../array/loops/block";
import { dotOf, matmul } from "../../array/loops/product";
import { sum } from "../../array/loops/reduce";
import { Matrix } from "../../array/matrix";
import { mean, range } from "../../array/vector";
import { evaluate, lbfgs } from "../../optimize/lbfgs";
import { cholesky, solveLower, solveUpper } from "./cholesky";
import { Design } from "./design";
import { unitOf } from "./units";

export interface LinearProblem {
  /** The number of scores for each row. */
  outputs: number;
  /** Returns the loss, and overwrites each score, which lacks its intercept, with the loss's slope in it. */
  loss(scores: Float64Array, intercepts: number[]): number;
  /** The loss's second derivative at a typical row. */
  curvature: number;
  lambda: number;
  intercept: boolean;
  /** Where the intercepts start. Default: 0. */
  firstIntercept?: number;
  /** The error in a weight to accept, for a feature whose standard deviation is 1. */
  tolerance: number;
  maxIterations: number;
}

export interface LinearSolution {
  /** A row of weights for each output. */
  W: Matrix;
  intercepts: number[];
  /** Without the penalty. */
  loss: number;
  converged: boolean;
  iterations: number;
}

const FLAT = 0.01;
/** Past this many features for each row of W, their Gram matrix costs more than the descent. */
const MAX_WHITENED = 150;

/** In place: the new coordinates to weights, and a gradient in the weights to one in them. */
type Whitening = Record<"toWeights" | "toSlopes", (v: Float64Array) => void>;

function whitening(caller: string, design: Design, problem: LinearProblem): Whitening {
  const { rows, cols } = design;
  const { outputs, lambda, curvature: typical } = problem;
  const checked = (curvature: number): number => {
    if (curvature < Infinity && (curvature > 0 || unitOf(design.toMatrix().data) === 1))
      return curvature || 1;
    throw new RangeError(`${caller}: the squares of X are out of range. Rescale it.`);
  };
  if (cols > Math.min(rows, MAX_WHITENED * outputs)) {
    const lengths = columnLengths(design.toMatrix());
    const roots = lengths.map((length) => Math.sqrt(checked(typical * length ** 2 + 2 * lambda)));
    const divide = (v: Float64Array): void => roots.forEach((root, j) => (v[j] /= root));
    return { toWeights: divide, toSlopes: divide };
  }
  const hessian = design.gram().mul(typical) as Matrix;
  const { data } = hessian;
  // The margin keeps dependent features from magnifying rounding errors.
  for (let at = 0; at < data.length; at += cols + 1) {
    data[at] = checked(data[at] * (1 + 1e-8) + 2 * lambda);
  }
  const L = cholesky(hessian, range(cols))!;
  return { toWeights: (v) => solveUpper(L, v), toSlopes: (v) => solveLower(L, v) };
}

export function columnSums(data: Float64Array, cols: number): Float64Array {
  return sum({ data, outer: 1, length: data.length / cols, inner: cols });
}

/** Also returns the loss's slope in each score at the solution. */
export function descendWhitened(
  caller: string,
  X: Matrix,
  problem: LinearProblem,
): LinearSolution & { slopes: Float64Array } {
  const { rows, cols } = X;
  const { outputs, curvature, lambda, intercept, firstIntercept = 0 } = problem;
  const design = new Design(X, intercept);
  const { toWeights, toSlopes } = whitening(caller, design, problem);
  const size = outputs * cols;
  const interceptUnit = Number(intercept) / Math.sqrt(curvature * rows);

  /** x holds each row of W in the new coordinates, and then the intercepts of the centred features. */
  function measure(x: Float64Array) {
    const W = Matrix.adopt({ rows: outputs, cols, data: x.slice(0, size) });
    const intercepts = range(outputs).map((k) => {
      toWeights(W.rowView(k));
      return firstIntercept + interceptUnit * x[size + k] - dotOf(W.rowView(k), design.means);
    });
    const slopes = matmul(X.block, W.block, false, true).data;
    return { W, intercepts, loss: problem.loss(slopes, intercepts), slopes };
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
      tolerance: strictness * problem.tolerance * Math.sqrt(curvature * rows),
      maxIterations: problem.maxIterations - iterations,
    };
    const descent = lbfgs(objective, evaluate(objective, from), limits);
    iterations += descent.iterations;
    return { ...descent, ...measure(descent.x) };
  }
  let result = descend(new Float64Array(size + outputs), 1);
  // Where nearly every row is certain the loss is flat, and a small slope is still far from the end.
  const flatness = mean(result.slopes.map(Math.abs)) / curvature;
  if (lambda > 0 && flatness < FLAT) result = descend(result.x, flatness);
  const { W, intercepts, loss, slopes, outcome } = result;
  return { W, intercepts, loss, slopes, converged: outcome === "converged", iterations };
}
