import type { AnyLabel } from "../numeric/input";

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
