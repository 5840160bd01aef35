// The linear solvers as estimators.
import { Matrix } from "../../array/matrix";
import { boolean, nonNegative } from "../../core/options";
import { BaseRegressor, ProbabilisticClassifier } from "../base";
import type { AnyLabel, Label } from "../input";
import type { Rows } from "../table";
import { fitLassos, LASSO_RULES, type LassoFit, type LassoOptions } from "./lasso";
import { solveRidge } from "./least-squares";
import { type LinearFit, linearScores } from "./linear-fit";
import { LOGISTIC_RULES, type LogisticOptions, solveLogistic } from "./logistic";
import { type SoftmaxFit, solveSoftmax } from "./softmax";

/** This λ is scikit-learn's default for both Ridge (alpha = 1) and LogisticRegression (C = 1). */
const DEFAULT_LAMBDA = 0.5;

export interface RidgeOptions {
  /** Default: 0.5, which is scikit-learn's alpha = 1. */
  lambda?: number;
  /** Default: true. */
  intercept?: boolean;
}

abstract class LinearRegressor<O extends object, Fit extends LinearFit> extends BaseRegressor<
  O,
  Fit
> {
  get weights(): number[] {
    return [...this.state.weights];
  }

  get intercept(): number {
    return this.state.intercept;
  }

  protected estimate(X: Matrix): number[] {
    return linearScores(X, this.state);
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, intercept: this.intercept };
  }
}

/** Minimises ‖y − Xw‖². Where many w do, it gives the shortest. */
export class LinearRegression extends LinearRegressor<{ intercept?: boolean }, LinearFit> {
  constructor(options: { intercept?: boolean } = {}) {
    super(options, { intercept: boolean });
  }

  protected learn(X: Matrix, y: Float64Array): LinearFit {
    return solveRidge(X, y, 0, this.options.intercept ?? true);
  }
}

/** Minimises ½‖y − Xw‖² + λ‖w‖². */
export class Ridge extends LinearRegressor<RidgeOptions, LinearFit> {
  constructor(options: RidgeOptions = {}) {
    super(options, { lambda: nonNegative, intercept: boolean });
  }

  protected learn(X: Matrix, y: Float64Array): LinearFit {
    const { lambda = DEFAULT_LAMBDA, intercept = true } = this.options;
    return solveRidge(X, y, lambda, intercept);
  }
}

export interface LassoModelOptions extends LassoOptions {
  /** Default: the number of rows, which is scikit-learn's alpha = 1. */
  lambda?: number;
}

/** Minimises ½‖y − Xw‖² + λ‖w‖₁. */
export class Lasso extends LinearRegressor<LassoModelOptions, LassoFit> {
  constructor(options: LassoModelOptions = {}) {
    super(options, { lambda: nonNegative, ...LASSO_RULES });
  }

  protected learn(X: Matrix, y: Float64Array): LassoFit {
    return fitLassos(this.name, X, y, [this.options.lambda ?? X.rows], this.options)[0];
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  /** The objective is at most this far above its minimum. */
  get gap(): number {
    return this.state.gap;
  }

  protected override facts(): Record<string, unknown> {
    const used = this.weights.filter((weight) => weight !== 0).length;
    return { lambda: this.state.lambda, ...super.facts(), "non-zero weights": used };
  }
}

/** One list or number for two classes, and one for each class if there are more. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- which it is depends on the data
type PerClass = any;

/** Minimises the negative log-likelihood plus λ‖w‖², by the softmax for more than two classes. */
export class LogisticRegression<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  LogisticOptions,
  SoftmaxFit
> {
  /** λ is 0.5 by default, which is scikit-learn's C = 1. */
  constructor(options: LogisticOptions = {}) {
    super(options, LOGISTIC_RULES);
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[]): SoftmaxFit {
    if (classes.length < 2) throw new RangeError(`${this.name}: y needs 2 classes or more, not 1.`);
    const options = { ...this.options, lambda: this.options.lambda ?? DEFAULT_LAMBDA };
    // Without a penalty, only Newton's method tells a minimum from weights that grow for ever.
    if (classes.length > 2 || options.lambda > 0) {
      return solveSoftmax(this.name, X, codes, classes.length, options);
    }
    const { weights, intercept, ...report } = solveLogistic(this.name, X, codes, options);
    return { ...report, W: Matrix.from([weights]), intercepts: [intercept] };
  }

  private logits(X: Matrix): Matrix {
    const { W, intercepts } = this.state;
    return X.matmul(W.T).add([intercepts]) as Matrix;
  }

  protected scores(X: Matrix): Matrix {
    const logits = this.logits(X);
    return logits.cols === 1 ? (logits.mul([[0, 1]]) as Matrix) : logits;
  }

  private perClass(all: unknown[]): PerClass {
    return all.length === 1 ? all[0] : all;
  }

  /** For two classes, those of the second's log-odds. For more, a list for each class. */
  get weights(): PerClass[] {
    return this.perClass(this.state.W.toArray());
  }

  get intercept(): PerClass {
    return this.perClass([...this.state.intercepts]);
  }

  /** Xw + intercept for each row. */
  decisionFunction(X: Rows): PerClass[] {
    const scores = this.logits(this.checked(X));
    return scores.cols === 1 ? scores.column(0) : scores.toArray();
  }

  /** The negative log-likelihood of the training rows, without the penalty. */
  get loss(): number {
    return this.state.loss;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, intercept: this.intercept, loss: this.loss };
  }
}
