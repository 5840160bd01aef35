// Least squares, ridge, the LASSO and the elastic net as estimators.
import { Matrix } from "../../array/matrix";
import { sum } from "../../array/vector";
import { boolean, nonNegative, rule } from "../../core/options";
import { MultiRegressor, type PerOutput, perOutput } from "../several-targets";
import { solveElasticNet, type SparseFit } from "./elastic-net";
import { type EvidenceOrReason, leastSquaresEvidence } from "./inference";
import { LASSO_RULES, type LassoOptions } from "./lasso";
import { SharedDesign, solveRidgeOn } from "./least-squares";
import type { LinearFit } from "./linear-fit";
import { lambdaOf, PENALTY_RULES, type PenaltyOptions } from "./penalty";
import { summarize, type Summary, type SummaryOptions } from "./summary";

/** This λ is scikit-learn's default for both Ridge (alpha = 1) and LogisticRegression (C = 1). */
export const DEFAULT_LAMBDA = 0.5;

/** A fit for each target. */
interface Fits<Fit = LinearFit> {
  fits: Fit[];
}

abstract class LinearRegressor<O extends object, State extends Fits> extends MultiRegressor<
  O,
  State
> {
  /** @internal */
  override readonly takesWeights = true;

  /** A weight for each column of X. With several targets, there is one such list for each. */
  get weights(): PerOutput[] {
    return perOutput(this.state.fits.map((fit) => [...fit.weights]));
  }

  /** A number, or a list with one for each target. */
  get intercept(): PerOutput {
    return perOutput(this.state.fits.map((fit) => fit.intercept));
  }

  protected estimate(X: Matrix): Matrix {
    const { fits } = this.state;
    const W = Matrix.from(fits.map((fit) => fit.weights));
    return X.matmul(W.T).add([fits.map((fit) => fit.intercept)]);
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, intercept: this.intercept };
  }
}

/**
 * Ordinary least squares: minimises ‖y − Xw − b‖². Where many w do, it finds the shortest.
 * @example new LinearRegression().fit([[0], [1], [2]], [1, 3, 5]).intercept // 1
 */
export class LinearRegression extends LinearRegressor<
  { intercept?: boolean },
  Fits & { evidence: EvidenceOrReason }
> {
  constructor(options: { intercept?: boolean } = {}) {
    super(options, { intercept: boolean });
  }

  protected learn(
    X: Matrix,
    targets: Float64Array[],
    rowWeights?: Float64Array,
  ): Fits & { evidence: EvidenceOrReason } {
    const design = new SharedDesign(X, this.options.intercept ?? true, rowWeights);
    const fits = targets.map((y) => solveRidgeOn(design, y, 0));
    if (fits.length > 1) return { fits, evidence: "it is for one target. Fit on one column of y." };
    return { fits, evidence: leastSquaresEvidence(design, targets[0], fits[0]) };
  }

  /**
   * Returns each coefficient's standard error, p-value and confidence interval, with measures of the
   * fit. The result prints as a table.
   * @example new LinearRegression().fit([[0], [1], [2], [3]], [0, 2, 1, 3]).summary().rSquared // 0.64
   */
  summary(options: SummaryOptions = {}): Summary {
    return summarize(this.name, { ...this.state, ...this.state.fits[0] }, options);
  }
}

export interface RidgeOptions {
  /** Default: 0.5. scikit-learn's alpha is 2λ. */
  lambda?: number;
  /** Default: true. */
  intercept?: boolean;
}

/**
 * Ridge regression: minimises ½‖y − Xw − b‖² + λ‖w‖². scikit-learn's alpha is 2λ.
 * @example new Ridge({ lambda: 1 }).fit([[-1], [1]], [-2, 2]).weights // [1]
 */
export class Ridge extends LinearRegressor<RidgeOptions, Fits> {
  constructor(options: RidgeOptions = {}) {
    super(options, { lambda: nonNegative, intercept: boolean });
  }

  protected learn(X: Matrix, targets: Float64Array[], rowWeights?: Float64Array): Fits {
    const { lambda = DEFAULT_LAMBDA, intercept = true } = this.options;
    const design = new SharedDesign(X, intercept, rowWeights);
    return { fits: targets.map((y) => solveRidgeOn(design, y, lambda)) };
  }
}

export interface LassoModelOptions extends LassoOptions, PenaltyOptions {}

type SparseState = Fits<SparseFit> & { lambda: number };

abstract class SparseRegressor<O extends LassoModelOptions> extends LinearRegressor<
  O,
  SparseState
> {
  /** The share of the penalty that is L1. */
  protected abstract get l1Ratio(): number;

  protected learn(X: Matrix, targets: Float64Array[], rowWeights?: Float64Array): SparseState {
    const lambda = lambdaOf(this.name, this.options, rowWeights ? sum(rowWeights) : X.rows);
    const penalty = { l1: lambda * this.l1Ratio, l2: lambda * (1 - this.l1Ratio) };
    const fits = targets.map((y) =>
      solveElasticNet(this.name, X, y, penalty, this.options, rowWeights),
    );
    return { fits, lambda };
  }

  get converged(): boolean {
    return this.state.fits.every((fit) => fit.converged);
  }

  get iterations(): number {
    return sum(this.state.fits.map((fit) => fit.iterations));
  }

  /** The duality gap: the objective is at most this far above its minimum. */
  get gap(): number {
    return sum(this.state.fits.map((fit) => fit.gap));
  }

  protected override facts(): Record<string, unknown> {
    const used = this.weights.flat().filter((weight) => weight !== 0).length;
    return { lambda: this.state.lambda, ...super.facts(), "non-zero weights": used };
  }
}

/**
 * The LASSO: minimises ½‖y − Xw − b‖² + λ‖w‖₁. On n rows, the option `alpha` stands for λ = n·alpha.
 * @example new Lasso({ lambda: 1 }).fit([[-1], [1]], [-2, 2]).weights // [1.5]
 */
export class Lasso extends SparseRegressor<LassoModelOptions> {
  constructor(options: LassoModelOptions = {}) {
    super(options, { ...PENALTY_RULES, ...LASSO_RULES });
  }

  protected get l1Ratio(): number {
    return 1;
  }
}

export interface ElasticNetOptions extends LassoModelOptions {
  /** r, from 0 for ridge regression to 1 for the LASSO. Default: 0.5. */
  l1Ratio?: number;
}

/**
 * The elastic net: minimises ½‖y − Xw − b‖² + λ(r‖w‖₁ + ½(1 − r)‖w‖²), where r is `l1Ratio`.
 * On n rows, the option `alpha` stands for λ = n·alpha.
 * @example new ElasticNet({ lambda: 2 }).fit([[-1], [1]], [-2, 2]).weights // [1]
 */
export class ElasticNet extends SparseRegressor<ElasticNetOptions> {
  constructor(options: ElasticNetOptions = {}) {
    const l1Ratio = rule("a number from 0 to 1", (r) => typeof r === "number" && r >= 0 && r <= 1);
    super(options, { ...PENALTY_RULES, l1Ratio, ...LASSO_RULES });
  }

  protected get l1Ratio(): number {
    return this.options.l1Ratio ?? 0.5;
  }
}
