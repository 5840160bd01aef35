import type { Matrix, MatrixLike } from "../../array/matrix";
import { entriesOf } from "../../array/vector";
import { predictionMatrix } from "../input";
import { times } from "./design";

export interface LinearFit {
  weights: number[];
  intercept: number;
  /** Xw + intercept. */
  predict(X: MatrixLike): number[];
}

export function linearScores(X: Matrix, fit: Omit<LinearFit, "predict">): number[] {
  const products = times(X, entriesOf(fit.weights));
  const scores = new Array<number>(products.length);
  for (let i = 0; i < products.length; i++) scores[i] = products[i] + fit.intercept;
  return scores;
}

export function linearFit(weights: number[], intercept: number): LinearFit {
  const predict = (X: MatrixLike): number[] =>
    linearScores(predictionMatrix("predict", X, weights.length), { weights, intercept });
  return { weights, intercept, predict };
}
