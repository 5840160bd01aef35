// Random counts, by the published methods that NumPy uses, so that a seed gives its numbers.
import type { Bits } from "./bits";

/** log k!, by Stirling's series. */
function logFactorial(k: number): number {
  if (k < 15) return k < 2 ? 0 : Math.log(k) + logFactorial(k - 1);
  const series = (1 / 12 - (1 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
  return (k + 0.5) * Math.log(k) - k + 0.5 * Math.log(2 * Math.PI) + series;
}

export function binomial(source: Bits, n: number, p: number): number {
  if (p > 0.5) return n - binomial(source, n, 1 - p);
  return n * p <= 30 ? binomialByInversion(source, n, p) : binomialByRejection(source, n, p);
}

function binomialByInversion(source: Bits, n: number, p: number): number {
  const q = 1 - p;
  const most = Math.min(n, n * p + 10 * Math.sqrt(n * p * q + 1));
  for (;;) {
    let left = source.uniform();
    for (let k = 0, chance = Math.exp(n * Math.log(q)); k <= most; k++) {
      if (left <= chance) return k;
      left -= chance;
      chance *= ((n - k) * p) / ((k + 1) * q);
    }
  }
}

/** Kachitvichyanukul and Schmeiser (1988): a hat of a triangle, two parallelograms and two tails. */
function binomialByRejection(source: Bits, n: number, p: number): number {
  const q = 1 - p;
  const peak = n * p + p;
  const mode = Math.floor(peak);
  const radius = Math.floor(2.195 * Math.sqrt(n * p * q) - 4.6 * q) + 0.5;
  const [left, centre, right] = [mode + 0.5 - radius, mode + 0.5, mode + 0.5 + radius];
  const height = 0.134 + 20.5 / (15.3 + mode);
  const decay = (a: number): number => a * (1 + a / 2);
  const leftRate = decay((peak - left) / (peak - left * p));
  const rightRate = decay((right - peak) / (right * q));
  const body = radius * (1 + 2 * height);
  const withLeftTail = body + height / leftRate;
  const logChance = (k: number): number =>
    k * Math.log(p / q) - logFactorial(k) - logFactorial(n - k);
  for (;;) {
    const u = source.uniform() * (withLeftTail + height / rightRate);
    let v = source.uniform();
    if (u <= radius) return Math.floor(centre - radius * v + u);
    let x: number;
    if (u <= body) {
      x = left + (u - radius) / height;
      v = v * height + 1 - Math.abs(centre - x) / radius;
    } else if (u <= withLeftTail) {
      x = left + Math.log(v) / leftRate;
      v *= (u - body) * leftRate;
    } else {
      x = right - Math.log(v) / rightRate;
      v *= (u - withLeftTail) * rightRate;
    }
    const k = Math.floor(x);
    if (k >= 0 && k <= n && Math.log(v) <= logChance(k) - logChance(mode)) return k;
  }
}

/** By multiplying uniform numbers, or from a mean of 10 by Hörmann's transformed rejection (1993). */
export function poisson(source: Bits, mean: number): number {
  if (mean === 0) return 0;
  if (mean < 10) {
    let k = 0;
    for (let product = source.uniform(); product > Math.exp(-mean); k++)
      product *= source.uniform();
    return k;
  }
  const b = 0.931 + 2.53 * Math.sqrt(mean);
  const a = -0.059 + 0.02483 * b;
  for (;;) {
    const u = source.uniform() - 0.5;
    const v = source.uniform();
    const margin = 0.5 - Math.abs(u);
    const k = Math.floor(((2 * a) / margin + b) * u + mean + 0.43);
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (margin < 0.013 && v > margin)) continue;
    const hat = (v * (1.1239 + 1.1328 / (b - 3.4))) / (a / margin ** 2 + b);
    if (Math.log(hat) <= k * Math.log(mean) - mean - logFactorial(k)) return k;
  }
}
