// Random real numbers, by the published methods that NumPy uses, so that a seed gives its numbers.
import type { Bits } from "./bits";

export function laplace(source: Bits): number {
  for (;;) {
    const u = source.uniform();
    if (u > 0) return u < 0.5 ? Math.log(2 * u) : -Math.log(2 - 2 * u);
  }
}

/** By rejection: Ahrens and Dieter's for a shape below 1, and Marsaglia and Tsang's above it. */
export function gamma(source: Bits, shape: number): number {
  if (shape === 1) return source.exponential();
  while (shape < 1) {
    const [u, limit] = [source.uniform(), source.exponential()];
    const excess = u <= 1 - shape ? 0 : -Math.log((1 - u) / shape);
    const x = (u <= 1 - shape ? u : 1 - shape + shape * excess) ** (1 / shape);
    if (x <= limit + excess) return x;
  }
  const d = shape - 1 / 3;
  for (;;) {
    const x = source.gaussian();
    const cube = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (cube <= 0) continue;
    if (Math.log(source.uniform()) < (x * x) / 2 + d * (1 - cube + Math.log(cube))) return d * cube;
  }
}

/** As a ratio of gamma numbers, or by Jöhnk's method, in logarithms, if neither parameter exceeds 1. */
export function beta(source: Bits, a: number, b: number): number {
  if (a > 1 || b > 1) {
    const first = gamma(source, a);
    return first / (first + gamma(source, b));
  }
  for (;;) {
    const [x, y] = [Math.log(source.uniform()) / a, Math.log(source.uniform()) / b];
    if (Math.exp(x) + Math.exp(y) <= 1) return 1 / (1 + Math.exp(y - x));
  }
}
