// @algorithm for LinearSVC
// The linear SVM with the hinge loss, by coordinate descent on its dual (Hsieh and others, 2008):
//
//     minimise ½‖Σ αᵢyᵢxᵢ‖² − Σ αᵢ,  with each αᵢ between 0 and its row's cost.
//
// The slope in αᵢ is the row's margin less 1, so a step takes one dot product with w = Σ αᵢyᵢxᵢ.
import type { Matrix } from "../../array/matrix";
import { Sfc32 } from "../../array/sfc32";
import { squaredLengths } from "../distances";

export interface HingeFit {
  weights: Float64Array;
  converged: boolean;
  /** The work done, in passes over all the rows. */
  iterations: number;
}

class DualDescent {
  readonly weights: Float64Array;
  private readonly alphas: Float64Array;
  private readonly lengths: Float64Array;
  private readonly random = new Sfc32(0);
  /** A sweep visits the first `active` of these rows. */
  private readonly order: Int32Array;
  active: number;
  /** The largest violation of the optimality conditions in the last sweep. */
  violation = Infinity;

  constructor(
    private readonly X: Matrix,
    private readonly signs: Float64Array,
    private readonly costs: Float64Array,
  ) {
    this.weights = new Float64Array(X.cols);
    this.alphas = new Float64Array(X.rows);
    this.lengths = squaredLengths(X);
    this.order = new Int32Array(X.rows).map((_, i) => i);
    this.active = X.rows;
  }

  /** Visits the active rows in random order, and sets aside those pressed hard against a bound. */
  sweep(): void {
    const { weights, alphas, lengths, order, signs, costs, random } = this;
    const { cols, data } = this.X;
    let violation = 0;
    for (let k = 0; k < this.active; k++) {
      const pick = k + random.below(this.active - k);
      const i = order[pick];
      order[pick] = order[k];
      order[k] = i;

      let score = 0;
      for (let j = 0, at = i * cols; j < cols; j++, at++) score += weights[j] * data[at];
      const slope = signs[i] * score - 1;
      const isPressed = slope > 0 ? alphas[i] === 0 : alphas[i] === costs[i];
      if (isPressed) {
        if (Math.abs(slope) <= this.violation) continue;
        order[k--] = order[--this.active];
        order[this.active] = i;
        continue;
      }
      violation = Math.max(violation, Math.abs(slope));
      const alpha = Math.min(costs[i], Math.max(0, alphas[i] - slope / lengths[i]));
      const step = signs[i] * (alpha - alphas[i]);
      for (let j = 0, at = i * cols; j < cols; j++, at++) weights[j] += step * data[at];
      alphas[i] = alpha;
    }
    this.violation = violation;
  }
}

/** `signs` holds 1 and −1. */
export function solveHinge(
  X: Matrix,
  signs: Float64Array,
  costs: Float64Array,
  { tolerance, maxIterations }: { tolerance: number; maxIterations: number },
): HingeFit {
  const descent = new DualDescent(X, signs, costs);
  let [visits, converged, goal] = [0, false, 0.1];
  while (!converged && visits < maxIterations * X.rows) {
    const isFullSweep = descent.active === X.rows;
    visits += descent.active;
    descent.sweep();
    converged = isFullSweep && descent.violation <= tolerance;
    // Rows that were set aside are looked at again each time that the others are ten times closer.
    if (descent.violation <= Math.max(goal, tolerance)) {
      if (isFullSweep) goal = descent.violation / 10;
      descent.active = X.rows;
    }
  }
  return { weights: descent.weights, converged, iterations: Math.ceil(visits / X.rows) };
}
