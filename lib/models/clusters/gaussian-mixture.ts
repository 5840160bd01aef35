// @algorithm
// A mixture of Gaussians, fitted by expectation–maximisation from a k-means clustering.
import { exp } from "../../array/loops/exponentials";
import { Matrix, type MatrixLike } from "../../array/matrix";
import type { NDArray } from "../../array/ndarray";
import { DEFAULT_SEED, Random } from "../../array/random";
import { maxBy, mean, range, toNumbers } from "../../array/vector";
import { integer, integerFrom, nonNegative, oneOf, rule } from "../../core/options";
import { BaseClusterer, toShares } from "../base";
import { warnNotConverged } from "../estimator";
import { diagonalGaussian, gaussian, type LogDensity, logJoint } from "../gaussian/gaussian";
import { allRows, scatterOf, squaresOf } from "../moments";
import { cluster } from "./k-means";

export interface MixtureOptions {
  /** The number of Gaussians: 1 by default, or the number of rows of `init`. */
  components?: number;
  /** "full" by default. "diag" has independent features, and "spherical" one variance for them all. */
  covariance?: "full" | "diag" | "spherical";
  /** What is added to every variance, so that none collapses: 1e-6 by default. */
  regularization?: number;
  /** The centres from which k-means starts. */
  init?: MatrixLike;
  restarts?: number;
  maxIterations?: number;
  /** EM stops when the mean log-likelihood gains less than this: 1e-3 by default. */
  tolerance?: number;
  seed?: number;
}

interface Component {
  mean: NDArray;
  /** A matrix, or the vector of its diagonal. */
  spread: NDArray;
  density: LogDensity;
}

interface Mixture {
  weights: number[];
  components: Component[];
}

interface State extends Mixture {
  history: number[];
  converged: boolean;
  iterations: number;
}

/** The E step: each component's responsibility for each row, and each row's log-likelihood. */
function expect(
  X: Matrix,
  { weights, components }: Mixture,
): { shares: Matrix; logLikelihoods: Float64Array } {
  const shares = logJoint(
    X,
    components.map(({ density }) => density),
    weights,
  );
  const { rows, cols, data } = shares;
  const logLikelihoods = new Float64Array(rows);
  for (let i = 0, at = 0; i < rows; i++, at += cols) {
    let top = -Infinity;
    let total = 0;
    for (let k = at; k < at + cols; k++) top = Math.max(top, data[k]);
    if (!Number.isFinite(top))
      throw new RangeError(
        `GaussianMixture: row ${i} is too far from every component. Scale X down.`,
      );
    for (let k = at; k < at + cols; k++) total += data[k] = exp(data[k] - top);
    for (let k = at; k < at + cols; k++) data[k] /= total;
    logLikelihoods[i] = top + Math.log(total);
  }
  return { shares, logLikelihoods };
}

/** The M step: the mixture that makes the rows most likely, given these responsibilities. */
function maximise(X: Matrix, shares: Matrix, options: MixtureOptions): Mixture {
  const { covariance = "full", regularization = 1e-6 } = options;
  // A component with no rows keeps a tiny weight, and so has no 0/0.
  const totals = toNumbers(shares.sum(0).add(10 * Number.EPSILON));
  const [sums, rows] = [shares.T.matmul(X), allRows(X)];
  const components = totals.map((total, k): Component => {
    const mean = sums.at(k).div(total);
    const sample = { X, rows, weights: shares.at(":", k).div(total).data };
    let spread: NDArray;
    let density: LogDensity | undefined;
    if (covariance === "full") {
      spread = scatterOf(sample, mean).add(Matrix.identity(X.cols).mul(regularization));
      density = gaussian(mean, spread);
    } else {
      const variances = squaresOf(sample, mean).add(regularization);
      spread = covariance === "diag" ? variances : variances.mul(0).add(variances.mean());
      density = spread.min() > 0 ? diagonalGaussian(mean, spread) : undefined;
    }
    if (density) return { mean, spread, density };
    throw new RangeError(
      `GaussianMixture: the covariance of component ${k} is singular. Scale X, raise regularization, or use fewer components.`,
    );
  });
  return { weights: toShares(totals), components };
}

/**
 * A mixture of Gaussians, for soft clustering and for density estimation.
 * @example new GaussianMixture({ init: [[0], [9]] }).fit([[1], [2], [8], [10]]).weights // [0.5, 0.5]
 */
export class GaussianMixture extends BaseClusterer<MixtureOptions, State> {
  constructor(options: MixtureOptions = {}) {
    super(options, {
      components: integerFrom(1),
      covariance: oneOf("full", "diag", "spherical"),
      regularization: nonNegative,
      init: rule("a matrix of centres", (init) => Object(init) === init),
      restarts: integerFrom(1),
      maxIterations: integerFrom(1),
      tolerance: nonNegative,
      seed: integer,
    });
  }

  private runEm(X: Matrix, random: Random): State {
    const {
      init,
      components = init ? undefined : 1,
      maxIterations = 100,
      tolerance = 1e-3,
    } = this.options;
    const { centers, labels } = cluster(this.name, X, { clusters: components, init }, random);
    const hard = Matrix.identity(centers.rows).selectRows(labels);
    let mixture = maximise(X, hard, this.options);
    const history: number[] = [];
    let converged = false;
    while (!converged && history.length < maxIterations) {
      const { shares, logLikelihoods } = expect(X, mixture);
      mixture = maximise(X, shares, this.options);
      history.push(mean(logLikelihoods));
      converged = history.length > 1 && Math.abs(history.at(-1)! - history.at(-2)!) <= tolerance;
    }
    return { ...mixture, history, converged, iterations: history.length };
  }

  protected learn(X: Matrix): State {
    const random = new Random(this.options.seed ?? DEFAULT_SEED);
    const runs = range(this.options.restarts ?? 1).map(() => this.runEm(X, random));
    const best = maxBy(runs, ({ history }) => history.at(-1)!);
    if (!best.converged) warnNotConverged(this.name, "raise maxIterations or tolerance.");
    if (best.weights.some((weight) => weight < 1e-12))
      console.warn(
        `Warning: ${this.name} leaves a component empty, with a weight of 0. Use fewer.`,
      );
    return best;
  }

  protected assign(X: Matrix): number[] {
    return toNumbers(expect(X, this.state).shares.argmax(1));
  }

  /** For each row, each component's responsibility. */
  predictProbabilities(X: MatrixLike): number[][] {
    return expect(this.checked(X), this.state).shares.toArray();
  }

  /** The logarithm of the mixture's density at each row. */
  logDensity(X: MatrixLike): number[] {
    return toNumbers(expect(this.checked(X), this.state).logLikelihoods);
  }

  /** The rows' mean log-likelihood. */
  logLikelihood(X: MatrixLike): number {
    return mean(this.logDensity(X));
  }

  /** The Bayesian information criterion, by which to choose the number of components. Lower is better. */
  bic(X: MatrixLike): number {
    const { rows, cols: d } = this.checked(X);
    const spread = { full: (d * (d + 1)) / 2, diag: d, spherical: 1 }[
      this.options.covariance ?? "full"
    ];
    const parameters = this.weights.length * (1 + d + spread) - 1;
    return parameters * Math.log(rows) - 2 * rows * this.logLikelihood(X);
  }

  /** Each component's share. */
  get weights(): number[] {
    return [...this.state.weights];
  }

  /** A row for each component. */
  get means(): Matrix {
    return Matrix.from(this.state.components.map(({ mean }) => mean));
  }

  /** A d × d matrix for each component. */
  get covariances(): Matrix[] {
    return this.state.components.map(({ spread }) =>
      spread.ndim === 2 ? spread.copy() : Matrix.identity(spread.size).mul(spread),
    );
  }

  /** The mean log-likelihood before each iteration. */
  get history(): number[] {
    return [...this.state.history];
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, means: this.means.toArray() };
  }
}
