// Standard errors, p-values and confidence intervals of an unpenalised linear model.
import { inspect } from "node:util";
import { Matrix } from "../../array/matrix";
import { eigh } from "../../array/np/linalg";
import { dot, range } from "../../array/vector";
import { checkOptions, listOf, rule, text } from "../../core/options";
import * as stats from "../../stats";
import type { Evidence, EvidenceOrReason } from "./inference";

export interface SummaryOptions {
  /** The confidence level of the intervals. Default: 0.95. */
  level?: number;
  /** The columns' names, where X had none. */
  features?: readonly string[];
}

export interface Coefficient {
  term: string;
  estimate: number;
  standardError: number;
  /** The estimate over its standard error: t for least squares, and otherwise z. */
  statistic: number;
  /** Two-sided, for the hypothesis that the coefficient is 0. */
  pValue: number;
  lower: number;
  upper: number;
}

/** A fitted model's inference. It prints as a table. */
export interface Summary {
  /** The intercept, if there is one, and then each weight. */
  coefficients: Coefficient[];
  /** The covariance of the estimates, in that order. */
  covariance: Matrix;
  rows: number;
  /** The rows less the coefficients. */
  degreesOfFreedom: number;
  logLikelihood: number;
  aic: number;
  bic: number;
  /** For least squares, this is the residual sum of squares. */
  deviance: number;
  nullDeviance: number;
  /** 1 − deviance / nullDeviance. For logistic regression this is McFadden's pseudo-R². */
  rSquared: number;
  /** These four are NaN except for least squares. */
  adjustedRSquared: number;
  residualStandardError: number;
  fStatistic: number;
  fPValue: number;
}

interface Fitted {
  weights: number[];
  intercept: number;
  evidence: EvidenceOrReason;
  inputs?: string[];
}

/** Below this eigenvalue of the scaled information, its inverse would have under four right digits. */
const DEPENDENT = 1e-12;

/** The inverse of the information, with a first row and column for the intercept if there is one. */
function unscaledCovariance(caller: string, evidence: Evidence, names: string[]): Matrix {
  const { information, means, mass } = evidence;
  const scales = range(information.cols).map((j) => Math.sqrt(information.get(j, j)) || 1);
  if (!scales.every(Number.isFinite))
    throw new RangeError(`${caller}: X is too large. Rescale it.`);
  const { values, vectors } = eigh(information.map((x, i, j) => x / scales[i] / scales[j]));
  if (!(values.get(0) > DEPENDENT)) {
    const involved = names.filter((_, j) => Math.abs(vectors.get(j, 0)) > 1e-4);
    throw new RangeError(
      `${caller}: the columns are linearly dependent, so the weights of ${involved.join(", ")} have no standard errors. Drop one of them, or pass { intercept: false } if X has its own column of ones. Centre a feature before raising it to high powers.`,
    );
  }
  const root = (vectors as Matrix).map((x, i, k) => x / scales[i] / Math.sqrt(values.get(k)));
  const inverse: Matrix = root.matmul(root.T);
  if (!means) return inverse;
  // The intercept is that of the centred columns, which is independent of w, less means·w.
  const shared = inverse.times(means).map((x) => -x);
  const rows = inverse.toArray().map((row, j) => [shared[j], ...row]);
  return Matrix.from([[1 / mass - dot(shared, means), ...shared], ...rows]);
}

function measuresOf(evidence: Evidence, count: number) {
  const { family, rows, logLikelihood, deviance, nullDeviance, hasConstant } = evidence;
  const degreesOfFreedom = rows - count;
  const variance = family === "gaussian" ? deviance / degreesOfFreedom : NaN;
  const slopes = count - Number(hasConstant);
  const fStatistic = slopes > 0 ? (nullDeviance - deviance) / slopes / variance : NaN;
  return {
    rows,
    degreesOfFreedom,
    logLikelihood,
    aic: 2 * count - 2 * logLikelihood,
    bic: Math.log(rows) * count - 2 * logLikelihood,
    deviance,
    nullDeviance,
    rSquared: 1 - deviance / nullDeviance,
    adjustedRSquared: 1 - variance / (nullDeviance / (rows - Number(hasConstant))),
    residualStandardError: Math.sqrt(variance),
    fStatistic,
    fPValue: Number.isNaN(fStatistic) ? NaN : stats.f.sf(fStatistic, slopes, degreesOfFreedom),
  };
}

function digits(value: number): string {
  const size = Math.abs(value);
  if (size >= 1000 && size < 1e9) return value.toFixed(1);
  return size > 0 && size < 1e-4 ? value.toExponential(2) : value.toPrecision(4);
}

function tableOf(summary: Summary, isLeastSquares: boolean, level: number): string {
  const percent = `${Number((100 * level).toPrecision(10))}%`;
  const cells = [
    ["", "estimate", "std. error", isLeastSquares ? "t" : "z", "p-value"].concat(
      `lower ${percent}`,
      `upper ${percent}`,
    ),
    ...summary.coefficients.map(({ term, ...numbers }) => [
      term,
      ...Object.values(numbers).map(digits),
    ]),
  ];
  const widths = cells[0].map((_, j) => Math.max(...cells.map((row) => row[j].length)));
  const lines = cells.map((row) =>
    row.map((cell, j) => (j === 0 ? cell.padEnd(widths[j]) : cell.padStart(widths[j]))).join("  "),
  );
  const shown = (name: keyof Summary): string => digits(summary[name] as number);
  const fit = isLeastSquares
    ? [
        `R² ${shown("rSquared")}, adjusted R² ${shown("adjustedRSquared")}, residual standard error ${shown("residualStandardError")}`,
        `F ${shown("fStatistic")}, with p-value ${shown("fPValue")}`,
      ]
    : [`Deviance ${shown("deviance")}, null deviance ${shown("nullDeviance")}`];
  return [
    ...lines,
    "",
    `${summary.rows} rows, ${summary.degreesOfFreedom} residual degrees of freedom`,
    ...fit,
    `Log-likelihood ${shown("logLikelihood")}, AIC ${shown("aic")}, BIC ${shown("bic")}`,
  ].join("\n");
}

export function summarize(model: string, fitted: Fitted, options: SummaryOptions): Summary {
  const caller = `${model}.summary`;
  checkOptions(caller, options, {
    level: rule("between 0 and 1", (x) => typeof x === "number" && x > 0 && x < 1),
    features: listOf(text),
  });
  const { weights, intercept, evidence, inputs } = fitted;
  if (typeof evidence === "string") throw new RangeError(`${caller}: ${evidence}`);
  const { level = 0.95, features = inputs ?? weights.map((_, j) => `x${j}`) } = options;
  if (features.length !== weights.length) {
    throw new RangeError(
      `${caller}: there are ${features.length} names for ${weights.length} columns.`,
    );
  }
  const terms = evidence.means ? ["intercept", ...features] : features;
  const estimates = evidence.means ? [intercept, ...weights] : weights;
  const measures = measuresOf(evidence, terms.length);

  // Least squares estimates its noise, so its statistics follow Student's t.
  const isLeastSquares = evidence.family === "gaussian";
  const reference = isLeastSquares ? stats.t(measures.degreesOfFreedom) : stats.norm(0, 1);
  const dispersion = isLeastSquares ? measures.residualStandardError ** 2 : 1;
  const covariance = unscaledCovariance(caller, evidence, [...features]).mul(dispersion) as Matrix;
  const critical = reference.ppf((1 + level) / 2);
  const coefficients = estimates.map((estimate, j) => {
    const standardError = Math.sqrt(covariance.get(j, j));
    const statistic = estimate / standardError;
    return {
      term: terms[j],
      estimate,
      standardError,
      statistic,
      pValue: 2 * reference.sf(Math.abs(statistic)),
      lower: estimate - critical * standardError,
      upper: estimate + critical * standardError,
    };
  });
  const summary = { coefficients, covariance, ...measures };
  const table = { value: (): string => tableOf(summary, isLeastSquares, level) };
  return Object.defineProperties(summary, { toString: table, [inspect.custom]: table });
}
