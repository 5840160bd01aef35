// Each family of distributions in its standard form, without a location or a scale.
import type { NDArray } from "../array/ndarray";
import type { Distributions } from "../array/np/distributions";
import { integerFrom, positive, probability, nonNegative, type Rule } from "../core/options";
import {
  betainc,
  betaincinv,
  betaln,
  erfc,
  erfcinv,
  gammainc,
  gammaincinv,
  gammaln,
  xlogy,
} from "./special";

export interface Family {
  /** The shape parameters, in SciPy's order. The functions below take them as `a` and `b`. */
  parameters: Record<string, Rule>;
  /** The least and the greatest value. The other functions are only called within these. */
  support(a: number): [number, number];
  logDensity(x: number, a: number, b: number): number;
  /** P(X ≤ x), or P(X > x) if `upper` is true. Each tail is accurate where it is small. */
  tail(x: number, upper: boolean, a: number, b: number): number;
  /** The inverse of `tail`. A family of whole numbers has none, and is searched instead. */
  inverse?(p: number, upper: boolean, a: number, b: number): number;
  moments(a: number, b: number): [mean: number, variance: number];
  draw(stream: Distributions, size: number[], a: NDArray, b: NDArray): NDArray;
}

const everywhere = (): [number, number] => [-Infinity, Infinity];
const fromZero = (): [number, number] => [0, Infinity];

export const norm: Family = {
  parameters: {},
  support: everywhere,
  logDensity: (x) => -(x * x + Math.log(2 * Math.PI)) / 2,
  tail: (x, upper) => erfc((upper ? x : -x) / Math.SQRT2) / 2,
  inverse: (p, upper) => (upper ? 1 : -1) * Math.SQRT2 * erfcinv(2 * p) + 0,
  moments: () => [0, 1],
  draw: (stream, size) => stream.standardNormal(size),
};

export const t: Family = {
  parameters: { df: positive },
  support: everywhere,
  logDensity: (x, df) =>
    -betaln(df / 2, 0.5) - Math.log(df) / 2 - ((df + 1) / 2) * Math.log1p((x * x) / df),
  tail(x, upper, df) {
    // Of the two equal forms, this takes the one whose argument is not close to 1.
    const outside =
      x * x < df
        ? betainc((x * x) / (df + x * x), 0.5, df / 2, true, true)
        : betainc(df / (df + x * x), df / 2, 0.5, true, false);
    return x > 0 === upper ? outside / 2 : 1 - outside / 2;
  },
  inverse(p, upper, df) {
    if (p === 0.5) return 0;
    const outside = 2 * Math.min(p, 1 - p);
    const ratio = betaincinv(outside, 0.5, df / 2, true) / betaincinv(outside, df / 2, 0.5, false);
    return (p < 0.5 === upper ? 1 : -1) * Math.sqrt(df * ratio);
  },
  moments: (df) => (df > 1 ? [0, df > 2 ? df / (df - 2) : Infinity] : [Infinity, NaN]),
  draw: (stream, size, df) => stream.standardT(df, size),
};

export const gamma: Family = {
  parameters: { a: positive },
  support: fromZero,
  logDensity: (x, a) => xlogy(a - 1, x) - x - gammaln(a),
  tail: (x, upper, a) => gammainc(x, a, true, upper),
  inverse: (p, upper, a) => gammaincinv(p, a, upper),
  moments: (a) => [a, a],
  draw: (stream, size, a) => stream.gamma(a, 1, size),
};

export const chi2: Family = {
  parameters: { df: positive },
  support: fromZero,
  logDensity: (x, df) => gamma.logDensity(x / 2, df / 2, 0) - Math.LN2,
  tail: (x, upper, df) => gammainc(x / 2, df / 2, true, upper),
  inverse: (p, upper, df) => 2 * gammaincinv(p, df / 2, upper),
  moments: (df) => [df, 2 * df],
  draw: (stream, size, df) => stream.chisquare(df, size),
};

export const beta: Family = {
  parameters: { a: positive, b: positive },
  support: () => [0, 1],
  logDensity: (x, a, b) => xlogy(a - 1, x) + xlogy(b - 1, 1 - x) - betaln(a, b),
  tail: (x, upper, a, b) => betainc(x, a, b, true, upper),
  inverse: (p, upper, a, b) => betaincinv(p, a, b, upper),
  moments: (a, b) => [a / (a + b), (a * b) / ((a + b) ** 2 * (a + b + 1))],
  draw: (stream, size, a, b) => stream.beta(a, b, size),
};

export const f: Family = {
  parameters: { dfn: positive, dfd: positive },
  support: fromZero,
  logDensity: (x, n, d) =>
    xlogy(n / 2, n / d) +
    xlogy(n / 2 - 1, x) -
    ((n + d) / 2) * Math.log1p((n * x) / d) -
    betaln(n / 2, d / 2),
  tail: (x, upper, n, d) =>
    upper
      ? betainc(d / (d + n * x), d / 2, n / 2, true, false)
      : betainc((n * x) / (d + n * x), n / 2, d / 2, true, false),
  inverse: (p, upper, n, d) =>
    (d * betaincinv(p, n / 2, d / 2, upper)) / (n * betaincinv(p, d / 2, n / 2, !upper)),
  moments: (n, d) => [
    d > 2 ? d / (d - 2) : Infinity,
    d > 4 ? (2 * d * d * (n + d - 2)) / (n * (d - 2) ** 2 * (d - 4)) : Infinity,
  ],
  draw: (stream, size, n, d) => stream.f(n, d, size),
};

export const expon: Family = {
  parameters: {},
  support: fromZero,
  logDensity: (x) => -x,
  tail: (x, upper) => (upper ? Math.exp(-x) : -Math.expm1(-x)),
  inverse: (p, upper) => (upper ? -Math.log(p) : -Math.log1p(-p)),
  moments: () => [1, 1],
  draw: (stream, size) => stream.exponential(1, size),
};

export const uniform: Family = {
  parameters: {},
  support: () => [0, 1],
  logDensity: () => 0,
  tail: (x, upper) => (upper ? 1 - x : x),
  inverse: (p, upper) => (upper ? 1 - p : p),
  moments: () => [0.5, 1 / 12],
  draw: (stream, size) => stream.random(size),
};

export const laplace: Family = {
  parameters: {},
  support: everywhere,
  logDensity: (x) => -Math.abs(x) - Math.LN2,
  tail(x, upper) {
    const beyond = Math.exp(-Math.abs(x)) / 2;
    return x > 0 === upper ? beyond : 1 - beyond;
  },
  inverse: (p, upper) => (p < 0.5 === upper ? -1 : 1) * Math.log(2 * Math.min(p, 1 - p)) + 0,
  moments: () => [0, 2],
  draw: (stream, size) => stream.laplace(0, 1, size),
};

export const binom: Family = {
  parameters: { n: integerFrom(0), p: probability },
  support: (n) => [0, n],
  logDensity: (k, n, p) =>
    xlogy(k, p) + xlogy(n - k, 1 - p) - Math.log(n + 1) - betaln(k + 1, n - k + 1),
  tail: (k, upper, n, p) => betainc(p, k + 1, n - k, true, !upper),
  moments: (n, p) => [n * p, n * p * (1 - p)],
  draw: (stream, size, n, p) => stream.binomial(n, p, size),
};

export const bernoulli: Family = {
  parameters: { p: probability },
  support: () => [0, 1],
  logDensity: (k, p) => Math.log(k === 1 ? p : 1 - p),
  tail: (_, upper, p) => (upper ? p : 1 - p),
  moments: (p) => [p, p * (1 - p)],
  draw: (stream, size, p) => stream.binomial(1, p, size),
};

export const poisson: Family = {
  parameters: { mu: nonNegative },
  support: fromZero,
  logDensity: (k, mu) => xlogy(k, mu) - mu - gammaln(k + 1),
  tail: (k, upper, mu) => gammainc(mu, k + 1, true, !upper),
  moments: (mu) => [mu, mu],
  draw: (stream, size, mu) => stream.poisson(mu, size),
};
