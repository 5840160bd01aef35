// @algorithm
// Naive Bayes: within a class, the features are taken to be independent.
import { Matrix } from "../../array/matrix";
import { nonNegative, positive } from "../../core/options";
import { ProbabilisticClassifier } from "../base";
import { checkSquarable } from "../distances";
import type { AnyLabel, Label } from "../input";
import { meanOf, squaresOf, totalOf } from "../moments";
import { PRIOR_RULES, type PriorOptions, priorsOf, rowsByClass } from "./classes";
import { GaussianClassifier } from "./discriminant";
import { diagonalGaussian, logJoint } from "./gaussian";

export interface GaussianNBOptions extends PriorOptions {
  /** This share of the largest feature's variance is added to every variance: 1e-9 by default. */
  smoothing?: number;
}

/**
 * Naive Bayes for measurements: each feature is a Gaussian within each class.
 * @example new GaussianNB().fit([[1], [3], [8], [10]], [0, 0, 1, 1]).means // [[2], [9]]
 */
export class GaussianNB<L extends Label = AnyLabel> extends GaussianClassifier<
  L,
  GaussianNBOptions,
  { variances: Matrix }
> {
  constructor(options: GaussianNBOptions = {}) {
    super(options, { ...PRIOR_RULES, smoothing: nonNegative });
  }

  protected learn(
    X: Matrix,
    codes: Int32Array,
    classes: L[],
  ): { priors: number[]; means: Matrix; variances: Matrix } {
    checkSquarable(this.name, X);
    const groups = rowsByClass(codes, classes.length);
    const means = Matrix.from(groups.map((rows) => meanOf({ X, rows })));
    const squares = Matrix.from(groups.map((rows, k) => squaresOf({ X, rows }, means.at(k))));
    const sizes = Matrix.from(groups.map((rows) => [rows.length]));
    // The whole variance is that within the classes, and that between them.
    const between = means.sub(sizes.T.matmul(means).div(X.rows)).pow(2).mul(sizes);
    const largest = squares.add(between).sum(0).max() / X.rows;
    const variances = squares.div(sizes).add((this.options.smoothing ?? 1e-9) * (largest || 1));
    if (variances.min() === 0)
      throw new RangeError(
        `${this.name}: a feature is constant in a class. Raise smoothing above 0.`,
      );
    return {
      priors: priorsOf(this.name, groups, this.options),
      means,
      variances,
    };
  }

  protected scores(X: Matrix): Matrix {
    const { priors, means, variances } = this.state;
    return logJoint(
      X,
      priors.map((_, k) => diagonalGaussian(means.at(k), variances.at(k))),
      priors,
    );
  }

  /** A row for each class. */
  get variances(): Matrix {
    return this.state.variances.copy();
  }
}

export interface MultinomialNBOptions extends PriorOptions {
  /** Laplace smoothing: what is added to every count. It is 1 by default. */
  alpha?: number;
}

function firstNegative(data: Float64Array): number {
  for (let at = 0; at < data.length; at++) if (data[at] < 0) return at;
  return -1;
}

/**
 * Naive Bayes for counts, such as those of words.
 * @example new MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"]).predict([[1, 0]]) // ["spam"]
 */
export class MultinomialNB<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  MultinomialNBOptions,
  { priors: number[]; logProbabilities: Matrix }
> {
  constructor(options: MultinomialNBOptions = {}) {
    super(options, { ...PRIOR_RULES, alpha: positive });
  }

  private checkCounts(X: Matrix): Matrix {
    const { data } = X.block;
    const at = firstNegative(data);
    if (at < 0) return X;
    const place = `row ${Math.floor(at / X.cols)}, column ${at % X.cols}`;
    throw new RangeError(
      `${this.name}: X is ${data[at]} at ${place}, and no count is negative. For measurements, use GaussianNB.`,
    );
  }

  protected learn(
    X: Matrix,
    codes: Int32Array,
    classes: L[],
  ): { priors: number[]; logProbabilities: Matrix } {
    this.checkCounts(X);
    const groups = rowsByClass(codes, classes.length);
    const counts = Matrix.from(groups.map((rows) => totalOf({ X, rows }))).add(
      this.options.alpha ?? 1,
    );
    return {
      priors: priorsOf(this.name, groups, this.options),
      logProbabilities: counts.div(counts.sum(1, { keepdims: true })).map((p) => Math.log(p)),
    };
  }

  protected scores(X: Matrix): Matrix {
    const { priors, logProbabilities } = this.state;
    return this.checkCounts(X)
      .matmul(logProbabilities.T)
      .add([priors.map(Math.log)]);
  }

  get priors(): number[] {
    return [...this.state.priors];
  }

  /** log P(feature | class), with a row for each class. */
  get logProbabilities(): Matrix {
    return this.state.logProbabilities.copy();
  }

  protected override facts(): Record<string, unknown> {
    return { priors: this.priors };
  }
}
