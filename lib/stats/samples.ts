// Statistics and hypothesis tests of samples, as in scipy.stats.
import type { ArrayInput } from "../array/convert";
import { shapeText } from "../array/loops/block";
import { asArray, type NDArray } from "../array/ndarray";
import { type Results, results } from "../array/np/named";
import {
  boolean,
  checkOptions,
  checkValue,
  finite,
  integer,
  nonNegative,
  positive,
} from "../core/options";
import { t } from "./families";
import { xlogy } from "./special";

type TestResult = Results<{ statistic: number; pvalue: number }>;

function sampleOf(caller: string, input: ArrayInput, length?: number): NDArray {
  const sample = asArray(input);
  if (sample.ndim === 1 && sample.size > 1 && sample.size === (length ?? sample.size))
    return sample;
  throw new RangeError(
    `stats.${caller} needs a vector of ${length ?? "two or more"} numbers, not ${shapeText(sample.shape)}.`,
  );
}

function twoSided(statistic: number, df: number): number {
  return Number.isNaN(statistic) ? NaN : 2 * t.tail(Math.abs(statistic), true, df, 0);
}

/** How many standard deviations each entry lies from the mean, by default of its column. */
export function zscore(
  values: ArrayInput,
  options: { axis?: number; ddof?: number } = {},
): NDArray {
  checkOptions("stats.zscore", options, { axis: integer, ddof: nonNegative });
  const { axis = 0, ddof = 0 } = options;
  const a = asArray(values);
  return a.sub(a.mean(axis, { keepdims: true })).div(a.std(axis, { keepdims: true, ddof }));
}

/**
 * The entropy of a vector of probabilities or counts, in nats unless a `base` is given.
 * @example stats.entropy([1, 1], { base: 2 }) // 1
 */
export function entropy(weights: ArrayInput, options: { base?: number } = {}): number {
  checkOptions("stats.entropy", options, { base: positive });
  const counts = asArray(weights);
  if (counts.ndim !== 1 || counts.lt(0).any()) {
    throw new RangeError(
      "stats.entropy needs a vector of probabilities or counts, none of them negative.",
    );
  }
  const nats = counts
    .div(counts.sum())
    .map((p) => -xlogy(p, p))
    .sum();
  return nats / Math.log(options.base ?? Math.E);
}

type Line = Results<{
  slope: number;
  intercept: number;
  rvalue: number;
  pvalue: number;
  stderr: number;
}>;

/**
 * The least-squares line through points, with their correlation, the two-sided p-value of a zero
 * slope, and the slope's standard error.
 * @example stats.linregress([0, 1, 2], [1, 3, 5]).slope // 2
 */
export function linregress(xs: ArrayInput, ys: ArrayInput): Line {
  const x = sampleOf("linregress", xs);
  const y = sampleOf("linregress", ys, x.size);
  const [dx, dy] = [x.sub(x.mean()), y.sub(y.mean())];
  const [sxx, sxy, syy] = [dx.mul(dx).sum(), dx.mul(dy).sum(), dy.mul(dy).sum()];
  if (sxx === 0)
    throw new RangeError("stats.linregress: all the x values are equal, so no slope fits best.");
  const slope = sxy / sxx;
  const rvalue = Math.max(-1, Math.min(1, sxy / Math.sqrt(sxx * syy)));
  const stderr = Math.sqrt(dy.sub(dx.mul(slope)).pow(2).sum() / (x.size - 2) / sxx);
  const pvalue = twoSided(slope / stderr, x.size - 2);
  return results({ slope, intercept: y.mean() - slope * x.mean(), rvalue, pvalue, stderr });
}

/** Pearson's correlation of two samples, with the two-sided p-value of no correlation. */
export function pearsonr(x: ArrayInput, y: ArrayInput): TestResult {
  const { rvalue, pvalue } = linregress(x, y);
  return results({ statistic: rvalue, pvalue });
}

/** The two-sided t-test of whether a sample's population has the given mean. */
export function ttest1samp(values: ArrayInput, mean: number): TestResult {
  checkValue("stats.ttest1samp: the mean", mean, finite);
  const sample = sampleOf("ttest1samp", values);
  const statistic = (sample.mean() - mean) / Math.sqrt(sample.var({ ddof: 1 }) / sample.size);
  return results({ statistic, pvalue: twoSided(statistic, sample.size - 1) });
}

/** The two-sided t-test of whether two independent samples have equal means. `equalVar: false` gives Welch's test. */
export function ttestInd(
  first: ArrayInput,
  second: ArrayInput,
  options: { equalVar?: boolean } = {},
): TestResult {
  checkOptions("stats.ttestInd", options, { equalVar: boolean });
  const [a, b] = [sampleOf("ttestInd", first), sampleOf("ttestInd", second)];
  let df = a.size + b.size - 2;
  let variance = ((a.size * a.var() + b.size * b.var()) / df) * (1 / a.size + 1 / b.size);
  if (options.equalVar === false) {
    const [ofA, ofB] = [a, b].map((sample) => sample.var({ ddof: 1 }) / sample.size);
    variance = ofA + ofB;
    df = variance ** 2 / (ofA ** 2 / (a.size - 1) + ofB ** 2 / (b.size - 1));
  }
  const statistic = (a.mean() - b.mean()) / Math.sqrt(variance);
  return results({ statistic, pvalue: twoSided(statistic, df) });
}
