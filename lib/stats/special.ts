// The special functions behind the distributions. They come from stdlib, and each loads on first use.
import { lazyPackage } from "../core/lazy";

function special<Inputs extends unknown[]>(name: string): (...inputs: Inputs) => number {
  const load = lazyPackage<(...inputs: Inputs) => number>(`@stdlib/math-base-special-${name}`);
  return (...inputs) => load()(...inputs);
}

export const erf = special<[x: number]>("erf");
export const gamma = special<[x: number]>("gamma");
export const erfc = special<[x: number]>("erfc");
export const erfcinv = special<[p: number]>("erfcinv");
export const gammaln = special<[x: number]>("gammaln");
export const gammainc =
  special<[x: number, a: number, regularized: true, upper: boolean]>("gammainc");
export const gammaincinv = special<[p: number, a: number, upper: boolean]>("gammaincinv");
export const betainc =
  special<[x: number, a: number, b: number, regularized: true, upper: boolean]>("betainc");
export const betaincinv = special<[p: number, a: number, b: number, upper: boolean]>("betaincinv");

export function betaln(a: number, b: number): number {
  return gammaln(a) + gammaln(b) - gammaln(a + b);
}

/** x log y, which is 0 when x is 0. */
export function xlogy(x: number, y: number): number {
  return x === 0 ? 0 : x * Math.log(y);
}
