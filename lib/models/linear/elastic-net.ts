// @algorithm for ElasticNet
// The elastic net, and the LASSO on weighted rows, both as plain LASSO problems on a changed X.
import { Matrix } from "../../array/matrix";
import { dot, range } from "../../array/vector";
import { cholesky, solveLower } from "./cholesky";
import { Design } from "./design";
import { fitLassos, type LassoFit, type LassoOptions } from "./lasso";
import { solveRidge } from "./least-squares";
import { linearFit } from "./linear-fit";

export type SparseFit = Omit<LassoFit, "lambda">;

/** The penalty l1·‖w‖₁ + ½·l2·‖w‖². */
export interface Penalty {
  l1: number;
  l2: number;
}

/** The working set starts with this many columns at most, and can double in each round. */
const FIRST_COLUMNS = 200;

/**
 * With LLᵀ = AᵀA + l2·I, the smooth part of the objective is ½‖Lᵀw − L⁻¹Aᵀb‖² plus a constant. This
 * returns that smaller problem's matrix and target.
 */
function withRidgeFolded(
  caller: string,
  A: Design,
  b: Float64Array,
  l2: number,
): [Matrix, Float64Array] {
  const { cols } = A;
  const gram = A.gram().add(Matrix.identity(cols).mul(l2));
  const L = gram.data.every(Number.isFinite) && cholesky(gram, range(cols), 1e-12);
  if (!L) throw new RangeError(`${caller}: the squares of X are out of range. Rescale it.`);
  const target = A.transposeTimes(b);
  solveLower(L, target);
  return [Matrix.adopt({ rows: cols, cols, data: L.data }).transpose(), target];
}

/** Solves on a growing working set of columns, so that a wide X needs no large Gram matrix. */
function solveOnWorkingSet(
  caller: string,
  X: Matrix,
  A: Design,
  b: Float64Array,
  { l1, l2 }: Penalty,
  options: LassoOptions,
): SparseFit {
  const weights = new Float64Array(A.cols);
  const chosen = new Set<number>();
  let report = { converged: true, iterations: 0, gap: 0 };
  while (chosen.size < A.cols) {
    const residuals = chosen.size === 0 ? b : A.times(weights).map((fitted, i) => b[i] - fitted);
    const slopes = A.transposeTimes(residuals).map(Math.abs);
    const waiting = range(A.cols).filter((j) => !chosen.has(j));
    if (waiting.every((j) => slopes[j] <= l1)) break;
    waiting.sort((i, j) => slopes[j] - slopes[i]);
    for (const j of waiting.slice(0, Math.max(FIRST_COLUMNS, chosen.size))) chosen.add(j);

    const columns = [...chosen].sort((i, j) => i - j);
    const own =
      columns.length === A.cols ? A : new Design(X.selectColumns(columns), A.isCentred, A.roots);
    const [fit] = fitLassos(caller, ...withRidgeFolded(caller, own, b, l2), [l1], options);
    columns.forEach((j, k) => (weights[j] = fit.weights[k]));
    const { converged, gap } = fit;
    report = { converged, gap, iterations: report.iterations + fit.iterations };
  }
  return { ...linearFit(Array.from(weights), 0), ...report };
}

/** Minimises ½ Σ rowWeightᵢ·(yᵢ − xᵢ·w − b)² plus the penalty. */
export function solveElasticNet(
  caller: string,
  X: Matrix,
  y: Float64Array,
  penalty: Penalty,
  options: LassoOptions,
  rowWeights?: Float64Array,
): SparseFit {
  const { l1, l2 } = penalty;
  const { intercept = true } = options;
  if (l2 === 0 && !rowWeights) return fitLassos(caller, X, y, [l1], options)[0];
  if (l1 === 0) {
    const fit = solveRidge(X, y, l2 / 2, intercept, rowWeights);
    return { ...fit, converged: true, iterations: 0, gap: 0 };
  }
  // Centred rows, each scaled by the root of its weight, need neither an intercept nor weights.
  const roots = rowWeights?.map(Math.sqrt);
  const design = new Design(X, intercept, roots);
  const target = new Design(Matrix.adopt({ rows: y.length, cols: 1, data: y }), intercept, roots);
  const b = target.toMatrix().data;
  const plain = { ...options, intercept: false };
  const fit =
    l2 === 0
      ? fitLassos(caller, design.toMatrix(), b, [l1], plain)[0]
      : solveOnWorkingSet(caller, X, design, b, penalty, plain);
  return { ...fit, ...linearFit(fit.weights, target.means[0] - dot(design.means, fit.weights)) };
}
