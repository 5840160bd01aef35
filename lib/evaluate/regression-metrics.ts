import { mean, norm } from "../array/vector";
import type { Values } from "../models/input";
import { explainedShare, residuals } from "../models/scores";
import { declare } from "./metric";

export function meanSquaredError(actual: Values<number>, predicted: Values<number>): number {
  return mean(residuals("meanSquaredError", actual, predicted).map((error) => error * error));
}

export function rootMeanSquaredError(actual: Values<number>, predicted: Values<number>): number {
  const errors = residuals("rootMeanSquaredError", actual, predicted);
  return norm(errors) / Math.sqrt(errors.length);
}

export function meanAbsoluteError(actual: Values<number>, predicted: Values<number>): number {
  return mean(residuals("meanAbsoluteError", actual, predicted).map(Math.abs));
}

/** R²: the share of the variance that is explained. It is below 0 for a fit worse than the mean. */
export function r2Score(actual: Values<number>, predicted: Values<number>): number {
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
