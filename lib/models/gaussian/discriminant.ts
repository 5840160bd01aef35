// @algorithm
// Gaussian discriminant analysis: each class is a Gaussian, with one covariance for all (LDA) or
// one for each (QDA).
import { Matrix } from "../../array/matrix";
import type { NDArray } from "../../array/ndarray";
import { eigh, svd } from "../../array/np/linalg";
import { dot, range } from "../../array/vector";
import { rule } from "../../core/options";
import { ProbabilisticClassifier, toShares } from "../base";
import { checkSquarable } from "../distances";
import type { AnyLabel, Label } from "../input";
import { meanOf, scatterOf } from "../moments";
import type { PerOutput } from "../several-targets";
import type { Rows } from "../../table/features";
import { PRIOR_RULES, type PriorOptions, priorsOf, rowsByClass } from "./classes";
import { gaussian, type LogDensity, logJoint } from "./gaussian";

interface Classes {
  priors: number[];
  means: Matrix;
}

/** A classifier that describes each class by a Gaussian. */
export abstract class GaussianClassifier<
  L extends Label,
  Options extends object,
  State,
> extends ProbabilisticClassifier<L, Options, State & Classes> {
  get priors(): number[] {
    return [...this.state.priors];
  }

  /** A row for each class. */
  get means(): Matrix {
    return this.state.means.copy();
  }

  protected override facts(): Record<string, unknown> {
    return { priors: this.priors, means: this.means.toArray() };
  }
}

interface LinearState {
  covariance: Matrix;
  origin: NDArray;
  /** Rows less `origin`, times this, have the identity as their covariance within a class. */
  whitening: Matrix;
  /** The means, treated so. */
  centers: Matrix;
}

/** Directions with less than this variance, among standardised features, are left out. */
const NO_VARIANCE = 1e-8;

/**
 * Linear discriminant analysis (LDA). Directions in which no class varies are left out.
 * @example new LinearDiscriminantAnalysis().fit([[0], [2], [6], [8]], [0, 0, 1, 1]).weights // [6]
 */
export class LinearDiscriminantAnalysis<L extends Label = AnyLabel> extends GaussianClassifier<
  L,
  PriorOptions,
  LinearState
> {
  constructor(options: PriorOptions = {}) {
    super(options, PRIOR_RULES);
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[]): LinearState & Classes {
    checkSquarable(this.name, X);
    const groups = rowsByClass(codes, classes.length);
    const priors = priorsOf(this.name, groups, this.options);
    let scatter = Matrix.zeros(X.cols, X.cols);
    const means = Matrix.from(
      groups.map((rows) => {
        const mean = meanOf({ X, rows });
        scatter = scatter.add(scatterOf({ X, rows }, mean));
        return mean;
      }),
    );
    const covariance = scatter.div(X.rows);
    const scales = [range(X.cols).map((j) => Math.sqrt(covariance.get(j, j)) || 1)];
    const { values, vectors } = eigh(covariance.div(scales).T.div(scales));
    const kept = values.gt(NO_VARIANCE);
    if (!kept.any())
      throw new RangeError(
        `${this.name}: the covariance is singular, as no feature varies within a class.`,
      );
    const whitening = vectors
      .at(":", kept)
      .div(values.at(kept).pow(0.5).reshape(1, -1))
      .T.div(scales).T;
    const origin = means.T.matmul(priors).reshape(1, -1);
    return {
      priors,
      means,
      covariance,
      origin,
      whitening,
      centers: means.sub(origin).matmul(whitening),
    };
  }

  /** Each class's score is (x − origin)·w + b, with a column of `W` for each. */
  private get planes(): { W: Matrix; b: number[] } {
    const { whitening, centers, priors } = this.state;
    const b = centers.toArray().map((center, k) => Math.log(priors[k]) - dot(center, center) / 2);
    return { W: whitening.matmul(centers.T), b };
  }

  protected scores(X: Matrix): Matrix {
    const { W, b } = this.planes;
    return X.sub(this.state.origin).matmul(W).add([b]);
  }

  /** With two classes, the log-odds of the second for each row. With more, a score for each class. */
  decisionFunction(X: Rows): PerOutput[] {
    const scores = this.scores(this.checked(X));
    return scores.cols === 2 ? scores.times([-1, 1]) : scores.toArray();
  }

  /** The covariance within the classes. */
  get covariance(): Matrix {
    return this.state.covariance.copy();
  }

  /** For two classes: the w of the log-odds w·x + b of the second. */
  get weights(): number[] {
    const { W } = this.planes;
    if (W.cols === 2) return W.times([-1, 1]);
    throw new RangeError(
      `${this.name}: weights and intercept are for two classes. See means and covariance.`,
    );
  }

  /** For two classes: the b of the log-odds w·x + b of the second. */
  get intercept(): number {
    const { b } = this.planes;
    return b[1] - b[0] - dot(this.weights, this.state.origin.data);
  }

  /** Fisher's directions in the whitened space, as rows, and the spread of the means along each. */
  private get directions(): { Vh: Matrix; spreads: NDArray } {
    const { centers, priors } = this.state;
    const [, S, Vh] = svd(centers.T.mul([priors.map(Math.sqrt)]).T, { fullMatrices: false });
    const kept = `:${priors.length - 1}`;
    return { Vh: Vh.at(kept), spreads: S.at(kept) };
  }

  /**
   * Fisher's directions, as the columns of a matrix of shape (d, classes − 1). The projected rows have
   * variance 1 within a class. Each direction has the sign that puts the last class above the first.
   */
  get scalings(): Matrix {
    const { whitening, centers } = this.state;
    const { Vh } = this.directions;
    const signs = Vh.times(centers.at(-1).sub(centers.at(0))).map((rise) => (rise < 0 ? -1 : 1));
    return whitening.matmul(Vh.T).mul([signs]);
  }

  /** Each direction's share of the variance between the classes. */
  get explainedVarianceRatio(): number[] {
    return toShares(this.directions.spreads.pow(2).toArray());
  }

  /** Fisher's projection: the centred rows times `scalings`. */
  transform(X: Rows): Matrix {
    return this.checked(X).sub(this.state.origin).matmul(this.scalings);
  }
}

export interface QuadraticOptions extends PriorOptions {
  /** With r from 0 to 1, each covariance Σ becomes (1 − r)Σ + rI. It is 0 by default. */
  regularization?: number;
}

interface QuadraticState {
  covariances: Matrix[];
  densities: LogDensity[];
}

/** Quadratic discriminant analysis. A class with a singular covariance is an error. */
export class QuadraticDiscriminantAnalysis<L extends Label = AnyLabel> extends GaussianClassifier<
  L,
  QuadraticOptions,
  QuadraticState
> {
  constructor(options: QuadraticOptions = {}) {
    const regularization = rule(
      "a number from 0 to 1",
      (r) => typeof r === "number" && r >= 0 && r <= 1,
    );
    super(options, { ...PRIOR_RULES, regularization });
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[]): QuadraticState & Classes {
    const { regularization: r = 0 } = this.options;
    checkSquarable(this.name, X);
    const groups = rowsByClass(codes, classes.length);
    const fits = groups.map((rows, k) => {
      const mean = meanOf({ X, rows });
      const covariance = scatterOf({ X, rows }, mean)
        .mul((1 - r) / rows.length)
        .add(Matrix.identity(X.cols).mul(r));
      const density = gaussian(mean, covariance);
      if (density) return { mean, covariance, density };
      const cause =
        rows.length <= X.cols
          ? `it has only ${rows.length} rows for ${X.cols} features`
          : "a feature is constant in it, or depends on the others";
      throw new RangeError(
        `${this.name}: the covariance of class ${JSON.stringify(classes[k])} is singular: ${cause}. Pass { regularization: ${r > 0 ? "a larger number" : 0.01} }, or drop features.`,
      );
    });
    return {
      priors: priorsOf(this.name, groups, this.options),
      means: Matrix.from(fits.map(({ mean }) => mean)),
      covariances: fits.map(({ covariance }) => covariance),
      densities: fits.map(({ density }) => density),
    };
  }

  protected scores(X: Matrix): Matrix {
    return logJoint(X, this.state.densities, this.state.priors);
  }

  /** One for each class. */
  get covariances(): Matrix[] {
    return this.state.covariances.map((covariance) => covariance.copy());
  }
}
