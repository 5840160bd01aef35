/* eslint-disable @typescript-eslint/no-explicit-any -- the function decides what y is */
import type { MatrixLike } from "../array/matrix";
import { checkFitArguments } from "../models/estimator";
import { type AnyLabel, fitted, toList } from "../models/input";
import type { Abilities, Model } from "./steps";

export interface FunctionModel<X, L> extends Model<X, L> {
  readonly classes: L[];
  fit(X: X, y: any): FunctionModel<X, L>;
  predict(X: X): L[];
  predictProbabilities(X: X): number[][];
  clone(): FunctionModel<X, L>;
}

/** A fitting function as a model, as in `asModel((X, y) => logisticRegression(X, y))`. */
export function asModel<X = MatrixLike, L = AnyLabel>(
  fit: (X: X, y: ArrayLike<L>) => Pick<Model<X, L>, "predict">,
): FunctionModel<X, L> {
  let result: (ReturnType<typeof fit> & Partial<Abilities<L>>) | undefined;
  return {
    fit(X, y) {
      checkFitArguments("asModel", arguments.length);
      result = fit(X, y);
      return this;
    },
    predict: (X) => Array.from(toList<L>("predict", fitted("asModel", result).predict(X))),
    predictProbabilities(X) {
      const probabilities = fitted("asModel", result).predictProbabilities?.(X);
      if (probabilities) return probabilities;
      throw new TypeError("asModel: what the function returns has no predictProbabilities.");
    },
    get classes() {
      return result?.classes as L[];
    },
    clone(changes: object = {}) {
      if (Object.keys(changes).length === 0) return asModel(fit);
      throw new TypeError("asModel: it has no options. Pass a function: (p) => asModel(…).");
    },
  };
}
