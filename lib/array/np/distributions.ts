// The named distributions, which both of NumPy's kinds of stream offer.
import {
  anything,
  checkOptions,
  checkValue,
  finite,
  integerFrom,
  nonNegative,
  positive,
  probability,
} from "../../core/options";
import type { ArrayInput } from "../convert";
import { shapeText } from "../loops/block";
import { asArray, type NDArray } from "../ndarray";
import { beta, gamma, laplace } from "./continuous";
import { binomial, poisson } from "./counts";
import { covarianceRoot } from "./covariance-root";
import { type ShapeInput, toShape, zeros } from "./create";
import { draw, plan } from "./draw";
import { named } from "./named";
import { probabilities, Sampler, type Size } from "./sampler";

/** The shape of a result that holds a vector of this length for each draw. */
function shapeOfVectors(caller: string, given: unknown[], length: number): number[] {
  const options = named<{ size?: ShapeInput }>(caller, ["size"], given);
  checkOptions(caller, options, { size: anything });
  return [...toShape(caller, options.size ?? []), length];
}

export abstract class Distributions extends Sampler {
  /** Standard Gaussian: one number, or an array of the given size. */
  standardNormal(): number;
  standardNormal(size: Size): NDArray;
  standardNormal(...given: unknown[]): number | NDArray {
    return draw("standardNormal", [], given, () => this.source.gaussian());
  }

  /** Gaussian with mean `loc` and standard deviation `scale`: one number, or an array. */
  normal(loc?: number, scale?: number): number;
  normal(options: { loc?: number; scale?: number }): number;
  normal(options: { loc?: ArrayInput; scale?: ArrayInput; size?: ShapeInput }): NDArray;
  normal(loc: ArrayInput, options: { scale?: ArrayInput; size?: ShapeInput }): NDArray;
  normal(loc: ArrayInput, scale: ArrayInput, size?: Size): NDArray;
  normal(...given: unknown[]): number | NDArray {
    const { values, result } = plan(
      "normal",
      [
        ["loc", finite, 0],
        ["scale", nonNegative, 1],
      ],
      given,
    );
    const [loc, scale] = values;
    if (!result) return (loc as number) + (scale as number) * this.source.gaussian();
    this.source.gaussians(result.data);
    return result.mul(scale).add(loc);
  }

  /** Exponential with mean `scale`: one number, or an array. */
  exponential(scale?: number): number;
  exponential(options: { scale?: ArrayInput; size: ShapeInput }): NDArray;
  exponential(scale: ArrayInput, size?: Size): NDArray;
  exponential(...given: unknown[]): number | NDArray {
    return draw(
      "exponential",
      [["scale", nonNegative, 1]],
      given,
      (scale) => scale * this.source.exponential(),
    );
  }

  /** The number of successes in n trials that each succeed with probability p. */
  binomial(n: number, p: number): number;
  binomial(options: { n: ArrayInput; p: ArrayInput; size: ShapeInput }): NDArray;
  binomial(n: ArrayInput, p: ArrayInput, size?: Size): NDArray;
  binomial(...given: unknown[]): number | NDArray {
    return draw(
      "binomial",
      [
        ["n", integerFrom(0)],
        ["p", probability],
      ],
      given,
      (n, p) => this.successes(n, p),
    );
  }

  /** A Poisson count with mean `lam`: one number, or an array. */
  poisson(lam?: number): number;
  poisson(options: { lam?: ArrayInput; size: ShapeInput }): NDArray;
  poisson(lam: ArrayInput, size?: Size): NDArray;
  poisson(...given: unknown[]): number | NDArray {
    return draw("poisson", [["lam", nonNegative, 1]], given, (lam) => poisson(this.source, lam));
  }

  /** A number whose logarithm is Gaussian, with the given mean and standard deviation. */
  lognormal(mean?: number, sigma?: number): number;
  lognormal(options: { mean?: ArrayInput; sigma?: ArrayInput; size: ShapeInput }): NDArray;
  lognormal(mean: ArrayInput, sigma: ArrayInput, size?: Size): NDArray;
  lognormal(...given: unknown[]): number | NDArray {
    return draw(
      "lognormal",
      [
        ["mean", finite, 0],
        ["sigma", nonNegative, 1],
      ],
      given,
      (mean, sigma) => Math.exp(mean + sigma * this.source.gaussian()),
    );
  }

  /** From the Laplace (double exponential) distribution. */
  laplace(loc?: number, scale?: number): number;
  laplace(options: { loc?: ArrayInput; scale?: ArrayInput; size: ShapeInput }): NDArray;
  laplace(loc: ArrayInput, scale: ArrayInput, size?: Size): NDArray;
  laplace(...given: unknown[]): number | NDArray {
    return draw(
      "laplace",
      [
        ["loc", finite, 0],
        ["scale", nonNegative, 1],
      ],
      given,
      (loc, scale) => loc + scale * laplace(this.source),
    );
  }

  /** From the gamma distribution, whose mean is `shape * scale`. */
  gamma(shape: number, scale?: number): number;
  gamma(options: { shape: ArrayInput; scale?: ArrayInput; size: ShapeInput }): NDArray;
  gamma(shape: ArrayInput, scale: ArrayInput, size?: Size): NDArray;
  gamma(...given: unknown[]): number | NDArray {
    return draw(
      "gamma",
      [
        ["shape", positive],
        ["scale", nonNegative, 1],
      ],
      given,
      (shape, scale) => scale * gamma(this.source, shape),
    );
  }

  /** From the beta distribution, on the interval from 0 to 1. */
  beta(a: number, b: number): number;
  beta(options: { a: ArrayInput; b: ArrayInput; size: ShapeInput }): NDArray;
  beta(a: ArrayInput, b: ArrayInput, size?: Size): NDArray;
  beta(...given: unknown[]): number | NDArray {
    return draw(
      "beta",
      [
        ["a", positive],
        ["b", positive],
      ],
      given,
      (a, b) => beta(this.source, a, b),
    );
  }

  /** From the chi-squared distribution with `df` degrees of freedom. */
  chisquare(df: number): number;
  chisquare(options: { df: ArrayInput; size: ShapeInput }): NDArray;
  chisquare(df: ArrayInput, size?: Size): NDArray;
  chisquare(...given: unknown[]): number | NDArray {
    return draw("chisquare", [["df", positive]], given, (df) => 2 * gamma(this.source, df / 2));
  }

  /** From Student's t distribution with `df` degrees of freedom. */
  standardT(df: number): number;
  standardT(options: { df: ArrayInput; size: ShapeInput }): NDArray;
  standardT(df: ArrayInput, size?: Size): NDArray;
  standardT(...given: unknown[]): number | NDArray {
    return draw(
      "standardT",
      [["df", positive]],
      given,
      (df) => this.source.gaussian() * Math.sqrt(df / 2 / gamma(this.source, df / 2)),
    );
  }

  /** From the F distribution. */
  f(dfnum: number, dfden: number): number;
  f(options: { dfnum: ArrayInput; dfden: ArrayInput; size: ShapeInput }): NDArray;
  f(dfnum: ArrayInput, dfden: ArrayInput, size?: Size): NDArray;
  f(...given: unknown[]): number | NDArray {
    return draw(
      "f",
      [
        ["dfnum", positive],
        ["dfden", positive],
      ],
      given,
      (dfnum, dfden) =>
        (gamma(this.source, dfnum / 2) * dfden) / (gamma(this.source, dfden / 2) * dfnum),
    );
  }

  /** Gaussian vectors with the given mean and covariance, as the rows of an array. */
  multivariateNormal(mean: ArrayInput, cov: ArrayInput, size?: Size): NDArray;
  multivariateNormal(mean: ArrayInput, cov: ArrayInput, ...given: unknown[]): NDArray {
    const [centre, root] = [asArray(mean), covarianceRoot(asArray(cov))];
    if (centre.ndim !== 1 || centre.size !== root.rows) {
      throw new RangeError(
        `multivariateNormal: a mean of ${shapeText(centre.shape)} does not fit a covariance of ${shapeText(root.shape)}.`,
      );
    }
    const shape = shapeOfVectors("multivariateNormal", given, centre.size);
    return this.standardNormal(shape).matmul(root).add(centre);
  }

  /** How often each outcome occurs in n trials, given the outcomes' probabilities. */
  multinomial(n: number, pvals: ArrayInput, size?: Size): NDArray;
  multinomial(n: number, pvals: ArrayInput, ...given: unknown[]): NDArray {
    checkValue("multinomial: n", n, integerFrom(0));
    const chances = probabilities("multinomial", pvals, asArray(pvals).size).data;
    const last = chances.length - 1;
    const result = zeros(shapeOfVectors("multinomial", given, chances.length));
    const counts = result.data;
    for (let start = 0; start < counts.length; start += chances.length) {
      let [trialsLeft, chanceLeft] = [n, 1];
      for (let j = 0; j < last && trialsLeft > 0; j++) {
        counts[start + j] = this.successes(trialsLeft, Math.min(chances[j] / chanceLeft, 1));
        trialsLeft -= counts[start + j];
        chanceLeft -= chances[j];
      }
      counts[start + last] = trialsLeft;
    }
    return result;
  }

  /** Vectors of probabilities from the Dirichlet distribution, as the rows of an array. */
  dirichlet(alpha: ArrayInput, size?: Size): NDArray;
  dirichlet(alpha: ArrayInput, ...given: unknown[]): NDArray {
    const weights = this.gamma(alpha, 1, shapeOfVectors("dirichlet", given, asArray(alpha).size));
    return weights.div(weights.sum(-1, { keepdims: true }));
  }

  /** @internal */
  protected successes(n: number, p: number): number {
    return binomial(this.source, n, p);
  }
}
