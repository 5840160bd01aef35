// What an unpenalised fit keeps for its summary: the curvature of the log-likelihood, and a few sums.
// The rows themselves are not kept.
import type { Matrix } from "../../array/matrix";
import { dot, mean, range, sum } from "../../array/vector";
import { lazyPackage } from "../../core/lazy";
import { Design } from "./design";
import type { SharedDesign } from "./least-squares";
import { type LinearFit, linearScores } from "./linear-fit";
import { sigmoid } from "./logistic";

export interface Evidence {
  family: "gaussian" | "binomial" | "poisson";
  /** The number of rows that have a weight. */
  rows: number;
  /** XᵀVX, where V holds each row's curvature. With an intercept, X is centred on `means`. */
  information: Matrix;
  means?: Float64Array;
  /** The sum of V. */
  mass: number;
  /** Whether the model has an intercept, or X has a constant column that serves as one. */
  hasConstant: boolean;
  /** For least squares, these are the residual and the total sum of squares. */
  deviance: number;
  nullDeviance: number;
  logLikelihood: number;
}

/** A model that has no summary keeps the reason instead. */
export type EvidenceOrReason = Evidence | string;

const logGamma = lazyPackage<(x: number) => number>("@stdlib/math-base-special-gammaln");

export const PENALISED =
  "a penalty biases the weights, so they have no standard errors. Fit with { lambda: 0 }.";
export const NOT_CONVERGED = "the fit did not converge, so it has no standard errors.";
const TOO_FEW_ROWS = "it needs more rows than coefficients.";

export function weightedMean(values: Float64Array, rowWeights?: Float64Array): number {
  return rowWeights ? dot(rowWeights, values) / sum(rowWeights) : mean(values);
}

function hasConstantColumn({ rows, cols, block: { data } }: Matrix): boolean {
  return range(cols).some((j) => {
    let i = 1;
    while (i < rows && data[i * cols + j] === data[j]) i++;
    return i === rows && data[j] !== 0;
  });
}

function describe(X: Matrix, design: Design, rowWeights?: Float64Array) {
  const rows = rowWeights?.filter((weight) => weight > 0).length ?? X.rows;
  if (rows <= X.cols + Number(design.isCentred)) return undefined;
  return {
    rows,
    information: design.gram(),
    means: design.isCentred ? design.means : undefined,
    mass: design.mass,
    hasConstant: design.isCentred || hasConstantColumn(X),
  };
}

export function leastSquaresEvidence(
  design: SharedDesign,
  y: Float64Array,
  fit: LinearFit,
): EvidenceOrReason {
  const { X, rowWeights } = design;
  const described = describe(X, design, rowWeights);
  if (!described) return TOO_FEW_ROWS;
  const centre = described.hasConstant ? weightedMean(y, rowWeights) : 0;
  const fitted = linearScores(X, fit);
  let [deviance, nullDeviance, logWeights] = [0, 0, 0];
  for (let i = 0; i < y.length; i++) {
    const weight = rowWeights ? rowWeights[i] : 1;
    deviance += weight * (y[i] - fitted[i]) ** 2;
    nullDeviance += weight * (y[i] - centre) ** 2;
    if (rowWeights && weight > 0) logWeights += Math.log(weight);
  }
  const { rows } = described;
  const logLikelihood = (logWeights - rows * (1 + Math.log((2 * Math.PI * deviance) / rows))) / 2;
  return { family: "gaussian", ...described, deviance, nullDeviance, logLikelihood };
}

/** y·log(y/mean), which is 0 at y = 0. */
const logRatio = (y: number, mean: number): number => (y > 0 ? y * Math.log(y / mean) : 0);

const FAMILIES = {
  binomial: {
    mean: sigmoid,
    variance: (p: number) => p * (1 - p),
    deviance: (y: number, p: number) => 2 * (logRatio(y, p) + logRatio(1 - y, 1 - p)),
  },
  poisson: {
    mean: Math.exp,
    variance: (rate: number) => rate,
    deviance: (y: number, rate: number) => 2 * (logRatio(y, rate) - y + rate),
  },
};

/** The deviance of the predicted means, and that of predicting the mean of y for every row. */
export function deviances(
  family: keyof typeof FAMILIES,
  y: Float64Array,
  predicted: ArrayLike<number>,
  rowWeights?: Float64Array,
): { deviance: number; nullDeviance: number } {
  const ofRow = FAMILIES[family].deviance;
  const centre = weightedMean(y, rowWeights);
  let [deviance, nullDeviance] = [0, 0];
  for (let i = 0; i < y.length; i++) {
    const weight = rowWeights ? rowWeights[i] : 1;
    if (weight === 0) continue;
    deviance += weight * ofRow(y[i], predicted[i]);
    nullDeviance += weight * ofRow(y[i], centre);
  }
  return { deviance, nullDeviance };
}

/** For a logistic or Poisson fit whose scores on the training rows are `scores`. */
export function likelihoodEvidence(
  family: keyof typeof FAMILIES,
  X: Matrix,
  y: Float64Array,
  scores: number[],
  intercept: boolean,
  rowWeights?: Float64Array,
): EvidenceOrReason {
  const predicted = Float64Array.from(scores, (score) => FAMILIES[family].mean(score));
  const roots = predicted.map((value, i) =>
    Math.sqrt(FAMILIES[family].variance(value) * (rowWeights?.[i] ?? 1)),
  );
  const described = describe(X, new Design(X, intercept, roots), rowWeights);
  if (!described) return TOO_FEW_ROWS;
  const { deviance, nullDeviance } = deviances(family, y, predicted, rowWeights);
  // The deviance is measured from a model that predicts each y exactly.
  let perfect = 0;
  if (family === "poisson") {
    const totals = new Map<number, number>();
    y.forEach((count, i) => totals.set(count, (totals.get(count) ?? 0) + (rowWeights?.[i] ?? 1)));
    for (const [count, total] of totals) {
      perfect += total * (logRatio(count, 1) - count - logGamma()(count + 1));
    }
  }
  return { family, ...described, deviance, nullDeviance, logLikelihood: perfect - deviance / 2 };
}
