// @algorithm for LinearSVC
// The linear SVM, with one machine for each class against the rest.
import { Matrix } from "../../array/matrix";
import { hstack } from "../../array/np/joining";
import { mean, range } from "../../array/vector";
import { boolean, integerFrom, oneOf, positive } from "../../core/options";
import { BaseClassifier } from "../base";
import { checkSquarable } from "../distances";
import { warnNotConverged } from "../estimator";
import type { AnyLabel, Label } from "../input";
import { classScores, decisions, type Planes } from "../linear/linear-solution";
import { descendWhitened } from "../linear/whitened-descent";
import { checkEveryClassCounts, CLASS_WEIGHT_RULES, type ClassWeightOptions } from "../row-weights";
import { type PerOutput, perOutput, perRow } from "../several-targets";
import type { Rows } from "../../table/features";
import { solveHinge } from "./hinge";

export interface LinearSVCOptions extends ClassWeightOptions {
  /** The cost of a margin violation: 1 by default. A smaller C regularises more. */
  C?: number;
  /** "squaredHinge" by default, as in scikit-learn. The textbook SVM has the "hinge" loss. */
  loss?: "squaredHinge" | "hinge";
  /** Default: true. The intercept is penalised like a weight, as in scikit-learn. */
  intercept?: boolean;
  /** Default: 1e-4. */
  tolerance?: number;
  /** Default: 10,000. */
  maxIterations?: number;
}

type State = Planes & { converged: boolean; iterations: number };

/** The squared hinge has the curvature 2 inside the margin, where perhaps a tenth of the rows lie. */
const CURVATURE = 0.2;

/** Returns the loss, and overwrites each score with its slope. Machine k is for the class `first` + k. */
function squaredHinge(
  scores: Float64Array,
  codes: Int32Array,
  costs: Float64Array,
  first: number,
): number {
  const machines = scores.length / codes.length;
  let loss = 0;
  for (let i = 0, at = 0; i < codes.length; i++) {
    for (let k = 0; k < machines; k++, at++) {
      const sign = 2 * Number(codes[i] === first + k) - 1;
      const shortfall = 1 - sign * scores[at];
      // This is max(shortfall, 0), without a branch to mispredict.
      const violation = (shortfall + Math.abs(shortfall)) / 2;
      loss += costs[i] * violation * violation;
      scores[at] = -2 * costs[i] * sign * violation;
    }
  }
  return loss;
}

/**
 * A linear support vector machine, which is much faster than `SVC` on many rows. It minimises
 * ½‖w‖² + C·Σ loss, with the squared hinge loss by default.
 * @example new LinearSVC().fit([[-2], [-1], [1], [2]], [0, 0, 1, 1]).weights // [0.800]
 */
export class LinearSVC<L extends Label = AnyLabel> extends BaseClassifier<
  L,
  LinearSVCOptions,
  State
> {
  /** @internal */
  override readonly takesWeights = true;

  constructor(options: LinearSVCOptions = {}) {
    super(options, {
      C: positive,
      loss: oneOf("squaredHinge", "hinge"),
      intercept: boolean,
      tolerance: positive,
      maxIterations: integerFrom(1),
      ...CLASS_WEIGHT_RULES,
    });
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[], rowWeights?: Float64Array): State {
    checkEveryClassCounts(this.name, { classes, codes }, rowWeights);
    checkSquarable(this.name, X);
    const { C = 1, intercept = true } = this.options;
    const costs = new Float64Array(X.rows).map((_, i) => C * (rowWeights?.[i] ?? 1));
    const A = intercept ? hstack([X, Matrix.zeros(X.rows, 1).add(1)]) : X;
    const { W, converged, iterations } = this.solve(A, codes, classes.length, costs);
    if (!converged) {
      warnNotConverged(this.name, "scale X with StandardScaler, lower C, or raise maxIterations.");
    }
    const intercepts = intercept ? W.column(X.cols) : range(W.rows).map(() => 0);
    return { W: W.selectColumns(range(X.cols)), intercepts, converged, iterations };
  }

  private solve(
    A: Matrix,
    codes: Int32Array,
    classCount: number,
    costs: Float64Array,
  ): Omit<State, "intercepts"> {
    const { loss, tolerance = 1e-4, maxIterations = 10_000 } = this.options;
    // Two classes need only the second one's machine.
    const first = classCount === 2 ? 1 : 0;
    if (loss === "hinge") {
      const fits = range(first, classCount).map((own) => {
        const signs = Float64Array.from(codes, (code) => (code === own ? 1 : -1));
        return solveHinge(A, signs, costs, { tolerance, maxIterations });
      });
      return {
        W: Matrix.from(fits.map((fit) => fit.weights)),
        converged: fits.every((fit) => fit.converged),
        iterations: Math.max(...fits.map((fit) => fit.iterations)),
      };
    }
    return descendWhitened(this.name, A, {
      outputs: classCount - first,
      loss: (scores) => squaredHinge(scores, codes, costs, first),
      curvature: CURVATURE * mean(costs),
      lambda: 0.5,
      intercept: false,
      tolerance,
      maxIterations,
    });
  }

  protected scores(X: Matrix): Matrix {
    return classScores(X, this.state);
  }

  /** For two classes, one list, which favours the second class. For more, a list for each class. */
  get weights(): PerOutput[] {
    return perOutput(this.state.W.toArray());
  }

  /** For two classes, one number. For more, a number for each class. */
  get intercept(): PerOutput {
    return perOutput([...this.state.intercepts]);
  }

  /** Returns Xw + b for each row: one number for two classes, and otherwise one for each class. */
  decisionFunction(X: Rows): PerOutput[] {
    return perRow(decisions(this.checked(X), this.state));
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, intercept: this.intercept };
  }
}
