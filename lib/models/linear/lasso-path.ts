// @algorithm
// The LASSO for many λ on one growing working set. A pass over X is the costly step, and a pass
// for twenty residuals costs about as much as three for one, so passes are few and shared.
import type { Matrix } from "../../array/matrix";
import { dot, maxAbs, range, type Vector } from "../../array/vector";
import { descend, dualityGap, type GramProblem } from "./coordinate-descent";
import { WorkingSet } from "./working-set";

/** On the way to a small λ, each stage is this fraction of the last. Once the set has
 * all but stopped growing, three stages are taken at once. */
const CONTINUATION = 0.25;
/** The working set may take in this many columns at once, or more if many are in use. */
const MIN_GROWTH = 128;
/** The Gram matrix of so few columns costs about three passes over X, so all are taken at once. */
const FEW_COLUMNS = 256;
/** A column whose correlation is within this fraction of λ is likely to be needed next. */
const NEARLY = 0.9;

export interface PathSettings {
  intercept: boolean;
  tolerance: number;
  maxIterations: number;
}

/** The state of one λ. `w` is in the working set's order, and may be shorter than it. */
export interface PathPoint {
  lambda: number;
  w: Float64Array;
  iterations: number;
  converged: boolean;
  gap: number;
}

function newPoint(lambda: number): PathPoint {
  return { lambda, w: new Float64Array(0), iterations: 0, converged: false, gap: Infinity };
}

/** The path is straight between the λ at which a weight enters or leaves, so it is carried on. */
function guess(lambda: number, last: PathPoint, before?: PathPoint): Float64Array {
  const ahead = before && (lambda - last.lambda) / (last.lambda - before.lambda);
  if (!ahead || ahead > 1 || before.w.length !== last.w.length) return last.w;
  return last.w.map((weight, j) => {
    const next = weight + ahead * (weight - before.w[j]);
    return next * weight > 0 ? next : 0;
  });
}

export class LassoPath {
  readonly set: WorkingSet;
  private readonly ySquared: number;

  /** With an intercept, y must be centred. */
  constructor(
    X: Matrix,
    y: Float64Array,
    private readonly settings: PathSettings,
  ) {
    this.set = new WorkingSet(X, y, settings.intercept);
    this.ySquared = dot(y, y);
  }

  /** Solves for each λ > 0, given in descending order. `correlations` is Xᵀy. */
  solve(lambdas: number[], correlations: Vector): PathPoint[] {
    const points = lambdas.map(newPoint);
    // 1. Walk down to the smallest λ. That collects most of the columns that any λ needs.
    if (correlations.length <= FEW_COLUMNS) this.set.add(range(correlations.length));
    else if (points.length > 0) this.approach(points[points.length - 1], correlations);

    for (let pending = points; pending.length > 0;) {
      // 2. Solve each λ on the working set, from its own last answer or else its neighbour's.
      const inside = pending.map((point, k) => {
        if (point.iterations === 0 && k > 0)
          point.w = guess(point.lambda, pending[k - 1], pending[k - 2]);
        return this.improve(point, point.lambda);
      });
      // 3. A λ is finished when no column outside the set would enter its solution.
      const all = this.set.correlationsWithResiduals(pending.map(({ w }) => w));
      const urgency = new Float64Array(all.cols);
      pending = pending.filter((point, k) => {
        const outside = all.rowView(k).map((g, j) => (this.set.isMember[j] ? 0 : Math.abs(g)));
        const largest = Math.max(maxAbs(outside), maxAbs(inside[k]));
        point.gap = dualityGap(this.problem(), point.lambda, point.w, inside[k], largest);
        if (maxAbs(outside) <= point.lambda) return false;
        point.converged = false;
        if (point.iterations >= this.settings.maxIterations) return false;
        outside.forEach((g, j) => (urgency[j] = Math.max(urgency[j], g / point.lambda)));
        return true;
      });
      // 4. Otherwise those columns join the set.
      this.admit(urgency, NEARLY, Math.max(MIN_GROWTH, this.set.columns.length));
    }
    return points;
  }

  /** Continuation: lowers λ in stages, so that each solve starts close to its answer. */
  private approach(point: PathPoint, correlations: Vector): void {
    let level = Math.max(point.lambda, maxAbs(correlations) * CONTINUATION);
    for (let g = correlations; point.iterations < this.settings.maxIterations;) {
      // Columns are judged at the level that g comes from: at a lower one, most would seem needed.
      const room = Math.max(MIN_GROWTH, 2 * point.w.filter((weight) => weight !== 0).length);
      const admitted = this.admit(g, level, room);
      if (admitted < room) {
        const isSettled = g !== correlations && admitted < point.w.length / 50;
        level = Math.max(point.lambda, level * CONTINUATION ** (isSettled ? 3 : 1));
        if (level === point.lambda) return;
      }
      this.improve(point, level);
      g = this.set.correlationsWithResiduals([point.w]).data;
    }
  }

  /** Adds the outside columns with the largest |score| above `floor`, and says how many. */
  private admit(scores: Vector, floor: number, room: number): number {
    const chosen = range(scores.length)
      .filter((j) => Math.abs(scores[j]) > floor && !this.set.isMember[j])
      .sort((i, j) => Math.abs(scores[j]) - Math.abs(scores[i]))
      .slice(0, room);
    this.set.add(chosen);
    return chosen.length;
  }

  /** Solves on the working set at `lambda`, and gives its columns' correlations with the residual. */
  private improve(point: PathPoint, lambda: number): Float64Array {
    const { tolerance, maxIterations } = this.settings;
    const w = new Float64Array(this.set.columns.length);
    w.set(point.w);
    const budget = maxIterations - point.iterations;
    const descent = descend(this.problem(), lambda, w, tolerance * this.ySquared, budget);
    point.w = w;
    point.iterations += descent.sweeps;
    point.converged = descent.converged;
    return descent.g;
  }

  private problem(): GramProblem {
    return { gram: this.set.gram, correlations: this.set.correlations, ySquared: this.ySquared };
  }
}
