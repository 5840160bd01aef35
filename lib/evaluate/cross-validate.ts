import { encodeLabels, type Label, targetVector, trainingMatrix } from "../models/input";
import type { MatrixLike } from "../array/matrix";
import { mean, std } from "../array/vector";
import { checkOptions, rule } from "../core/options";
import { FOLD_RULES, type FoldOptions, stratifiedFolds } from "./folds";
import { accuracy } from "./metrics";
import type { Classifier } from "../preprocess/pipeline";

export interface CrossValidation<L> {
  /** The accuracy, or the given score, on each held-out fold. */
  scores: number[];
  mean: number;
  std: number;
  /** For each row, the prediction of the model that did not see it. */
  predictions: L[];
}

/** The part of a danfo frame that is needed here. */
interface Frame {
  shape: number[];
  iloc(selection: { rows: number[] }): unknown;
}

/** The number of rows of a matrix, a data frame or a list of examples, and the way to pick some. */
function rowsOf(X: unknown): { count: number; pick(rows: number[]): unknown } {
  if (typeof (X as Frame)?.iloc === "function") {
    return { count: (X as Frame).shape[0], pick: (rows) => (X as Frame).iloc({ rows }) };
  }
  // Numbers are checked as a whole, so that a message gives the row of X and not of a fold.
  if (Array.isArray(X)) {
    if (typeof X[0]?.[0] === "number") trainingMatrix("crossValidate", X);
    return { count: X.length, pick: (rows) => rows.map((row) => X[row]) };
  }
  const matrix = trainingMatrix("crossValidate", X as MatrixLike);
  return { count: matrix.rows, pick: (rows) => matrix.selectRows(rows) };
}

/** Fits a new model on all folds but one and scores it on that one, for each fold in turn. */
export function crossValidate<X, L extends Label>(
  makeModel: () => Classifier<X, L>,
  X: X,
  y: ArrayLike<L>,
  options: FoldOptions & { score?: (actual: L[], predicted: L[]) => number } = {},
): CrossValidation<L> {
  checkOptions("crossValidate", options, {
    ...FOLD_RULES,
    score: rule("a function", (x) => typeof x === "function"),
  });
  const { score = accuracy, ...foldOptions } = options;
  if (typeof makeModel !== "function") {
    throw new TypeError(
      "crossValidate: pass a function that makes the model, as in () => new RandomForest().",
    );
  }
  const { count, pick } = rowsOf(X);
  // Numbers under a score of the user's own are quantities, which have no classes to keep in step.
  const isQuantity = options.score && typeof y[0] === "number";
  if (isQuantity) targetVector("crossValidate", y as ArrayLike<number>, count);
  else encodeLabels("crossValidate", y, count);
  const strata = isQuantity ? new Uint8Array(count) : y;
  const labels = (rows: number[]): L[] => rows.map((row) => y[row]);
  const predictions = new Array<L>(count);
  const scores = stratifiedFolds(strata, foldOptions).map(({ train, test }) => {
    const model = makeModel();
    model.fit(pick(train) as X, labels(train));
    const predicted = model.predict(pick(test) as X);
    test.forEach((row, k) => (predictions[row] = predicted[k]));
    return score(labels(test), Array.from(predicted));
  });
  return { scores, mean: mean(scores), std: std(scores), predictions };
}
