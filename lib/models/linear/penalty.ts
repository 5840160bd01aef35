// The strength of a penalty, for the models that scikit-learn fits to a mean loss and we to a sum.
import { nonNegative } from "../../core/options";

export interface PenaltyOptions {
  /** The weight of the penalty beside the sum of the rows' losses. */
  lambda?: number;
  /** scikit-learn's form, which is beside their mean. Give this or `lambda`. Default: 1. */
  alpha?: number;
}

export const PENALTY_RULES = { lambda: nonNegative, alpha: nonNegative };

/** λ from either option. `unit` is the λ that alpha = 1 stands for. */
export function lambdaOf(caller: string, { lambda, alpha }: PenaltyOptions, unit: number): number {
  if (lambda !== undefined && alpha !== undefined) {
    throw new RangeError(`${caller}: give lambda or alpha, not both.`);
  }
  return lambda ?? (alpha ?? 1) * unit;
}
