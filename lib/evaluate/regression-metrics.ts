// Metrics of predicted numbers. With several targets, each is the mean over the targets.
import { mean, norm } from "../array/vector";
import { explainedShare, meanOverTargets } from "../models/scores";
import type { Targets } from "../models/targets";
import { declare } from "./metric";

/**
 * Returns the mean of the squared errors (MSE).
 * @param actual shape (n), or (n, k) for k targets
 * @param predicted the same shape
 * @example meanSquaredError([1, 2], [1, 4]) // 2
 */
export function meanSquaredError(actual: Targets, predicted: Targets): number {
  return meanOverTargets("meanSquaredError", actual, predicted, (errors) =>
    mean(errors.map((error) => error * error)),
  );
}

/**
 * Returns the square root of the mean squared error (RMSE), which has the units of y.
 * @example rootMeanSquaredError([0, 0], [3, -3]) // 3
 */
export function rootMeanSquaredError(actual: Targets, predicted: Targets): number {
  return meanOverTargets(
    "rootMeanSquaredError",
    actual,
    predicted,
    (errors) => norm(errors) / Math.sqrt(errors.length),
  );
}

/**
 * Returns the mean of the absolute errors (MAE).
 * @example meanAbsoluteError([1, 2], [2, 5]) // 2
 */
export function meanAbsoluteError(actual: Targets, predicted: Targets): number {
  return meanOverTargets("meanAbsoluteError", actual, predicted, (errors) =>
    mean(errors.map(Math.abs)),
  );
}

/**
 * Returns R², the share of the variance that is explained. It is below 0 for a fit worse than the mean.
 * @param actual shape (n), or (n, k) for k targets
 * @param predicted the same shape
 * @example r2Score([1, 2, 3], [1, 2, 4]) // 0.5
 */
export function r2Score(actual: Targets, predicted: Targets): number {
  return explainedShare("r2Score", actual, predicted);
}

declare("regressor", { greaterIsBetter: true }, r2Score);
declare(
  "regressor",
  { greaterIsBetter: false },
  meanSquaredError,
  rootMeanSquaredError,
  meanAbsoluteError,
);
