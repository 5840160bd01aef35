// @algorithm
// Naive Bayes: within a class, the features are taken to be independent.
import { Matrix } from "../../array/matrix";
import { nonNegative, positive } from "../../core/options";
import { ProbabilisticClassifier } from "../base";
import type { AnyLabel, Label } from "../input";
import { centre, PRIOR_RULES, type PriorOptions, priorsOf, rowsByClass } from "./classes";
import { GaussianClassifier } from "./discriminant";
import { diagonalGaussian, logJoint } from "./gaussian";

export interface GaussianNBOptions extends PriorOptions {
  /** This share of the largest feature's variance is added to every variance: 1e-9 by default. */
  smoothing?: number;
}

/** Naive Bayes for measurements: each feature is a Gaussian within each class. */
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
    const groups = rowsByClass(codes, classes.length);
    const fits = groups.map((rows) => {
      const { mean, centred } = centre(this.name, X.selectRows(rows));
      return { mean, variance: centred.var(0) };
    });
    const { smoothing = 1e-9 } = this.options;
    const floor = smoothing * (X.var(0).max() || 1);
    const variances = Matrix.from(fits.map(({ variance }) => variance)).add(floor);
    if (variances.min() === 0)
      throw new RangeError(
        `${this.name}: a feature is constant in a class. Raise smoothing above 0.`,
      );
    return {
      priors: priorsOf(this.name, groups, this.options),
      means: Matrix.from(fits.map(({ mean }) => mean)),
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

/** Naive Bayes for counts, such as those of words. */
export class MultinomialNB<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  MultinomialNBOptions,
  { priors: number[]; logProbabilities: Matrix }
> {
  constructor(options: MultinomialNBOptions = {}) {
    super(options, { ...PRIOR_RULES, alpha: positive });
  }

  private checkCounts(X: Matrix): Matrix {
    if (X.size === 0 || X.min() >= 0) return X;
    const place = `row ${Math.floor(X.argmin() / X.cols)}, column ${X.argmin() % X.cols}`;
    throw new RangeError(
      `${this.name}: X is ${X.min()} at ${place}, and no count is negative. For measurements, use GaussianNB.`,
    );
  }

  protected learn(
    X: Matrix,
    codes: Int32Array,
    classes: L[],
  ): { priors: number[]; logProbabilities: Matrix } {
    const { cols, data } = this.checkCounts(X);
    const counts = Matrix.zeros(classes.length, cols).add(this.options.alpha ?? 1);
    const totals = counts.data;
    codes.forEach((code, i) => {
      for (let j = 0; j < cols; j++) totals[code * cols + j] += data[i * cols + j];
    });
    return {
      priors: priorsOf(this.name, rowsByClass(codes, classes.length), this.options),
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
