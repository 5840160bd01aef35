// The names in `special`, which follow scipy.special. Each works on a number or entry by entry.
import type { ArrayInput } from "../array/convert";
import { asArray, type NDArray } from "../array/ndarray";
import { checkValue, integer } from "../core/options";
import * as scalar from "../stats/special";

interface Entrywise {
  (x: number): number;
  (x: ArrayInput): NDArray;
}

function entrywise(f: (x: number) => number): Entrywise {
  return ((x: ArrayInput) =>
    typeof x === "number" ? f(x) : asArray(x).map((entry) => f(entry))) as Entrywise;
}

/** The gamma function. For a whole number n it is (n − 1)!. */
export const gamma = entrywise(scalar.gamma);
/** The logarithm of the absolute value of the gamma function, which does not overflow. */
export const gammaln = entrywise(scalar.gammaln);
/** The error function. */
export const erf = entrywise(scalar.erf);
/** log(p / (1 − p)), the inverse of the sigmoid `np.expit`. */
export const logit = entrywise((p) => Math.log(p / (1 - p)));
/** n!, which is 0 for a negative n. */
export const factorial = entrywise((n) => (n < 0 ? 0 : scalar.gamma(n + 1)));

/**
 * The number of ways to choose k of n things.
 * @example special.comb(5, 2) // 10
 */
export function comb(n: number, k: number): number {
  for (const count of [n, k]) checkValue("special.comb: each count", count, integer);
  let ways = k < 0 || k > n ? 0 : 1;
  for (let i = 1; i <= Math.min(k, n - k) && ways < Infinity; i++) ways = (ways * (n - i + 1)) / i;
  return ways;
}
