// The multivariate normal distribution, with SciPy's interface.
import type { ArrayInput } from "../array/convert";
import { shapeText } from "../array/loops/block";
import { asArray, type NDArray } from "../array/ndarray";
import { eye, type ShapeInput, zeros } from "../array/np/create";
import { eigh } from "../array/np/linalg";
import { exp, log, sqrt } from "../array/np/math";
import { named } from "../array/np/named";
import { anything, checkOptions } from "../core/options";
import { type DrawOptions, streamFor } from "./distribution";

interface Parameters {
  /** A vector of length d. The default is zero. */
  mean?: ArrayInput;
  /** A d × d matrix, the vector of its diagonal, or one variance. The default is 1. */
  cov?: ArrayInput;
}

type Given = (ArrayInput | Parameters)[];

/** SciPy counts a smaller eigenvalue as zero. It is relative to the largest. */
const LEAST_EIGENVALUE = 1e6 * Number.EPSILON;

/** A normal distribution of vectors. */
export class MultivariateNormal {
  /** The mean, a vector of length d. */
  readonly mean: NDArray;
  /** The covariance, a d × d matrix. */
  readonly cov: NDArray;

  constructor(parameters: Parameters) {
    checkOptions("stats.multivariateNormal", parameters, { mean: anything, cov: anything });
    const cov = asArray(parameters.cov ?? 1);
    this.mean = asArray(parameters.mean ?? zeros(cov.shape[0] ?? 1)).ravel();
    const d = this.mean.size;
    if (cov.ndim > 2 || cov.shape.some((length) => length !== d)) {
      throw new RangeError(
        `stats.multivariateNormal: a mean of length ${d} does not fit a covariance of ${shapeText(cov.shape)}.`,
      );
    }
    this.cov = cov.ndim === 2 ? cov.copy() : eye(d).mul(cov);
  }

  /** The logarithm of the density at each point. The last axis of x holds a point's d coordinates. */
  logpdf(x: ArrayInput): NDArray & number;
  logpdf(x: ArrayInput): number | NDArray {
    const d = this.mean.size;
    let points = asArray(x);
    if (d === 1 && points.ndim < 2) points = points.reshape(-1, 1);
    if (points.shape.at(-1) !== d) {
      throw new RangeError(
        `stats.multivariateNormal: the last axis of x must have length ${d}, but x is ${shapeText(points.shape)}.`,
      );
    }
    const { values, vectors } = eigh(this.cov);
    if (values.min() <= LEAST_EIGENVALUE * values.max()) {
      throw new RangeError(
        "stats.multivariateNormal: the covariance is singular or indefinite, so there is no density. Add a small number to its diagonal.",
      );
    }
    const whitened = points
      .reshape(-1, d)
      .sub(this.mean)
      .matmul(vectors.div(sqrt(values)));
    const constant = d * Math.log(2 * Math.PI) + log(values).sum();
    const logs = whitened.pow(2).sum(1).add(constant).mul(-0.5);
    return logs.size === 1 ? logs.item() : logs.reshape(points.shape.slice(0, -1)).squeeze();
  }

  /** The density at each point: a number for one point, and otherwise an array. */
  pdf(x: ArrayInput): NDArray & number {
    return exp(this.logpdf(x)) as NDArray & number;
  }

  /** Random vectors, as the rows of an array. A seed gives SciPy's numbers. */
  rvs(size?: ShapeInput | DrawOptions, options?: DrawOptions): NDArray;
  rvs(...given: unknown[]): NDArray {
    const options = named<DrawOptions>("stats.multivariateNormal.rvs", ["size"], given);
    checkOptions("stats.multivariateNormal.rvs", options, { size: anything, seed: anything });
    return streamFor(options.seed)
      .multivariateNormal(this.mean, this.cov, options.size ?? 1)
      .squeeze();
  }
}

function fix(...given: Given): MultivariateNormal {
  return new MultivariateNormal(named("stats.multivariateNormal", ["mean", "cov"], given));
}

/**
 * The normal distribution of vectors. Give the mean and the covariance to each call, or fix them
 * first, as in `stats.multivariateNormal(mean, cov).pdf(X)`.
 * @example stats.multivariateNormal.pdf([0, 0], [0, 0], np.eye(2)) // 0.15915
 */
export const multivariateNormal = Object.assign(fix, {
  /** The density at each point: a number for one point, and otherwise an array. */
  pdf: (x: ArrayInput, ...parameters: Given) => fix(...parameters).pdf(x),
  /** The logarithm of the density at each point. */
  logpdf: (x: ArrayInput, ...parameters: Given) => fix(...parameters).logpdf(x),
  /** Random vectors, as the rows of an array. */
  rvs(...given: (ArrayInput | (Parameters & DrawOptions))[]): NDArray {
    const names = ["mean", "cov", "size"] as const;
    const { size, seed, ...parameters } = named<Parameters & DrawOptions>(
      "stats.multivariateNormal.rvs",
      names,
      given,
    );
    return fix(parameters).rvs({ size, seed });
  },
});
