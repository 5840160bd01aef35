// @algorithm for ElasticNet
// The elastic net, and the LASSO on weighted rows, both as plain LASSO problems on a changed X.
import { Matrix } from "../../array/matrix";
import { dot, range, subtract } from "../../array/vector";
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

/** The L2 penalty is the squared error on one more row √l2·eⱼ, with the target 0, for each weight. */
function withRidgeRows(A: Matrix, b: Float64Array, l2: number): [Matrix, Float64Array] {
  const taller = Matrix.zeros(A.rows + A.cols, A.cols);
  const { data } = taller;
  data.set(A.data);
  for (let j = 0; j < A.cols; j++) data[(A.rows + j) * A.cols + j] = Math.sqrt(l2);
  const target = new Float64Array(taller.rows);
  target.set(b);
  return [taller, target];
}

/** Adds those rows only for a working set of columns, so that a wide A does not become square. */
function solveOnWorkingSet(
  caller: string,
  A: Matrix,
  b: Float64Array,
  { l1, l2 }: Penalty,
  options: LassoOptions,
): SparseFit {
  const weights = new Array<number>(A.cols).fill(0);
  const chosen = new Set<number>();
  let report = { converged: true, iterations: 0, gap: 0 };
  while (chosen.size < A.cols) {
    const slopes = A.transposeTimes(subtract(b, A.times(weights))).map(Math.abs);
    const waiting = range(A.cols).filter((j) => !chosen.has(j));
    if (!waiting.some((j) => slopes[j] > l1)) break;
    waiting.sort((i, j) => slopes[j] - slopes[i]);
    for (const j of waiting.slice(0, Math.max(FIRST_COLUMNS, chosen.size))) chosen.add(j);

    const columns = [...chosen].sort((i, j) => i - j);
    const own = columns.length === A.cols ? A : A.selectColumns(columns);
    const [fit] = fitLassos(caller, ...withRidgeRows(own, b, l2), [l1], options);
    columns.forEach((j, k) => (weights[j] = fit.weights[k]));
    const { converged, gap } = fit;
    report = { converged, gap, iterations: report.iterations + fit.iterations };
  }
  return { ...linearFit(weights, 0), ...report };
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
  const [A, b] = [design.toMatrix(), target.toMatrix().data];
  const plain = { ...options, intercept: false };
  const fit =
    l2 === 0
      ? fitLassos(caller, A, b, [l1], plain)[0]
      : solveOnWorkingSet(caller, A, b, penalty, plain);
  return { ...fit, ...linearFit(fit.weights, target.means[0] - dot(design.means, fit.weights)) };
}
