// @algorithm
// The LASSO on a working set, in terms of its Gram matrix G and c = Xᵀy alone.
// Throughout, g = c − Gw holds the columns' correlations with the residual.
import { ROUNDING } from "../../array/columns";
import type { Matrix } from "../../array/matrix";
import { openblas } from "../../array/openblas";
import { dot, maxAbs } from "../../array/vector";
import { newtonStep } from "./lasso-newton";
import { shrink } from "./thresholding";

/** The gap alone accepts poor weights at a small λ, so the conditions must hold to this part of λ. */
const OPTIMALITY_SLACK = 1e-3;

export interface GramProblem {
  gram: Matrix;
  correlations: number[];
  /** ‖y‖². */
  ySquared: number;
}

export interface Descent {
  converged: boolean;
  sweeps: number;
  g: Float64Array;
}

/** g −= step · (row i of G). */
function moveAlong({ data, cols }: Matrix, i: number, step: number, g: Float64Array): void {
  const row = data.subarray(i * cols, (i + 1) * cols);
  if (cols >= 64) openblas().daxpy(cols, -step, row, 1, g, 1);
  else for (let j = 0; j < cols; j++) g[j] -= step * row[j];
}

function correlationsAt({ gram, correlations }: GramProblem, w: Float64Array): Float64Array {
  const g = Float64Array.from(correlations);
  for (let i = 0; i < w.length; i++) if (w[i] !== 0) moveAlong(gram, i, w[i], g);
  return g;
}

/** Minimises over each weight in turn, and gives the number of weights that are not zero. */
function sweep(gram: Matrix, lambda: number, w: Float64Array, g: Float64Array): number {
  const { data, cols } = gram;
  let active = 0;
  for (let i = 0; i < w.length; i++) {
    const curvature = data[i * cols + i];
    if (curvature === 0) continue;
    const next = shrink(g[i] + curvature * w[i], lambda) / curvature;
    if (next !== w[i]) moveAlong(gram, i, next - w[i], g);
    w[i] = next;
    if (next !== 0) active++;
  }
  return active;
}

/**
 * A bound on how far the objective is above its minimum: the gap to the dual point s·r, where r
 * is the residual and s ≤ 1 makes it feasible. `largest` is the largest |g| over all of X.
 */
export function dualityGap(
  { correlations, ySquared }: GramProblem,
  lambda: number,
  w: Float64Array,
  g: Float64Array,
  largest: number,
): number {
  const s = Math.min(1, lambda / largest);
  const rSquared = Math.max(0, ySquared - dot(w, correlations) - dot(w, g));
  let gap = 0.5 * (1 - s) ** 2 * rSquared;
  for (let i = 0; i < w.length; i++) gap += lambda * Math.abs(w[i]) - s * w[i] * g[i];
  return Math.max(0, gap);
}

/** At the minimum, gᵢ = λ·sign(wᵢ) where wᵢ ≠ 0, and |gᵢ| ≤ λ elsewhere. */
function isOptimal(
  { gram: { data, cols }, ySquared }: GramProblem,
  lambda: number,
  w: Float64Array,
  g: Float64Array,
): boolean {
  for (let i = 0; i < w.length; i++) {
    const excess = w[i] === 0 ? Math.abs(g[i]) - lambda : Math.abs(g[i] - lambda * Math.sign(w[i]));
    // For a column in huge units, gᵢ cannot be computed more closely than this.
    const rounding = ROUNDING * Math.sqrt(data[i * cols + i] * ySquared);
    if (!(excess <= Math.max(OPTIMALITY_SLACK * lambda, rounding))) return false;
  }
  return true;
}

/** Improves w in place until it is optimal and the gap is within `maxGap`, or the sweeps run out. */
export function descend(
  problem: GramProblem,
  lambda: number,
  w: Float64Array,
  maxGap: number,
  maxSweeps: number,
): Descent {
  let g = correlationsAt(problem, w);
  let work = 0;
  for (let sweeps = 1; sweeps <= maxSweeps; sweeps++) {
    const active = sweep(problem.gram, lambda, w, g);
    if (
      isOptimal(problem, lambda, w, g) &&
      dualityGap(problem, lambda, w, g, maxAbs(g)) <= maxGap
    ) {
      return { converged: true, sweeps, g };
    }
    // Sweeps crawl when columns are nearly dependent, and a Newton step does not. One is taken
    // whenever the sweeps have cost as much as it will, so it can at worst double the time.
    work += active * w.length;
    if (work > active ** 3 / 3) {
      newtonStep(problem.gram, lambda, w, g);
      g = correlationsAt(problem, w);
      work = 0;
    }
  }
  return { converged: false, sweeps: maxSweeps, g };
}
