import { type AnyLabel, fitted } from "../models/input";
import type { MatrixLike } from "../array/matrix";

/** Anything that learns labels from rows of type X. */
export interface Classifier<X, L = AnyLabel> {
  fit(X: X, y: ArrayLike<L>): unknown;
  predict(X: X): ArrayLike<L>;
}

/** A step that learns from the training rows, and is then applied to any rows. */
export interface Preprocessor<From, To> {
  fit(X: From): unknown;
  transform(X: From): To;
}

/** A preprocessor and a model as one classifier, so that cross-validation refits both in each fold. */
export function pipeline<From, To, L>(
  preprocessor: Preprocessor<From, To>,
  model: Classifier<To, L>,
): Pipeline<From, L> {
  return {
    fit(X, y) {
      preprocessor.fit(X);
      model.fit(preprocessor.transform(X), y);
      return this;
    },
    predict: (X) => Array.from(model.predict(preprocessor.transform(X))),
  };
}

export interface Pipeline<X, L> {
  fit(X: X, y: ArrayLike<L>): Pipeline<X, L>;
  predict(X: X): L[];
}

/** A fitting function as a model, as in `asModel((X, y) => logisticRegression(X, y))`. */
export function asModel<X = MatrixLike, L = AnyLabel>(
  fit: (X: X, y: ArrayLike<L>) => { predict(X: X): ArrayLike<L> },
): Pipeline<X, L> {
  let result: ReturnType<typeof fit> | undefined;
  return {
    fit(X, y) {
      result = fit(X, y);
      return this;
    },
    predict: (X) => Array.from(fitted("asModel", result).predict(X)),
  };
}
