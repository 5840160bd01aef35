import { predictionMatrix } from "../input";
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
