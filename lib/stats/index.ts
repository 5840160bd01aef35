// The names in `stats`, which follow scipy.stats.
import { type Continuous, type Discrete, distribution } from "./distribution";
import * as families from "./families";

/**
 * The normal (Gaussian) distribution, with mean `loc` and standard deviation `scale`.
 * @example stats.norm.cdf(1.96) // 0.975
 * @example stats.norm(100, 15).ppf(0.5) // 100
 */
export const norm = distribution<Continuous>("norm", families.norm);
/**
 * Student's t distribution, with `df` degrees of freedom.
 * @example 2 * stats.t.sf(2.228, 10) // 0.05
 */
export const t = distribution<Continuous<"df">>("t", families.t);
/** The chi-squared distribution, with `df` degrees of freedom. */
export const chi2 = distribution<Continuous<"df">>("chi2", families.chi2);
/** The F distribution, with `dfn` degrees of freedom in the numerator and `dfd` in the denominator. */
export const f = distribution<Continuous<"dfn" | "dfd">>("f", families.f);
/** The beta distribution, with parameters `a` and `b`. */
export const beta = distribution<Continuous<"a" | "b">>("beta", families.beta);
/** The gamma distribution, with shape `a`. Its `scale` is one over the rate. */
export const gamma = distribution<Continuous<"a">>("gamma", families.gamma);
/** The exponential distribution. Its `scale` is its mean. */
export const expon = distribution<Continuous>("expon", families.expon);
/** The uniform distribution from `loc` to `loc + scale`. */
export const uniform = distribution<Continuous>("uniform", families.uniform);
/** The Laplace (double exponential) distribution. */
export const laplace = distribution<Continuous>("laplace", families.laplace);
/**
 * The number of successes in `n` trials that each succeed with probability `p`.
 * @example stats.binom.pmf(2, 4, 0.5) // 0.375
 */
export const binom = distribution<Discrete<"n" | "p">>("binom", families.binom);
/** One trial, which gives 1 with probability `p` and otherwise 0. */
export const bernoulli = distribution<Discrete<"p">>("bernoulli", families.bernoulli);
/** The Poisson distribution, with mean `mu`. */
export const poisson = distribution<Discrete<"mu">>("poisson", families.poisson);
export { multivariateNormal } from "./multivariate-normal";
export * from "./samples";
