import { predictionMatrix } from "../../array/input";
import type { MatrixLike } from "../../array/matrix";

export interface LinearFit {
  weights: number[];
  intercept: number;
  /** Xw + intercept. */
  predict(X: MatrixLike): number[];
}

export function linearFit(weights: number[], intercept: number): LinearFit {
  const predict = (X: MatrixLike): number[] =>
    predictionMatrix("predict", X, weights.length)
      .times(weights)
      .map((value) => value + intercept);
  return { weights, intercept, predict };
}

/** Says, where the user will see it, that a solver stopped short of its answer. */
export function warnNotConverged(caller: string, reason: string): void {
  console.warn(`Warning: ${caller} did not converge: ${reason}`);
}
