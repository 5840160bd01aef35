// scikit-learn's two short forms of cross-validation.
import { asArray, type NDArray } from "../array/ndarray";
import { checkOptions, oneOf } from "../core/options";
import { withoutRepeatedWarnings } from "../core/warnings";
import type { AnyLabel, Label, Values } from "../models/input";
import type { PerOutput } from "../models/several-targets";
import { FOLD_CHOICE_RULES, type FoldChoice } from "./choose-folds";
import { crossValidate } from "./cross-validate";
import { Judge, type ModelSource, SCORING_RULES, type ScoringOptions, toMaker } from "./judge";
import { logLoss } from "./probability-metrics";

/**
 * Returns an array with the score on each held-out fold. For the folds of scikit-learn's `cv=5`,
 * pass `{ folds: 5, shuffle: false }`.
 * @param X shape (n, d)
 * @param y shape (n)
 * @example crossValScore(new DecisionTree(), [[1], [2], [8], [9]], [0, 0, 1, 1], { folds: 2 }) // [1, 1]
 */
export function crossValScore<L extends Label = AnyLabel>(
  model: ModelSource,
  X: unknown,
  y: Values<L>,
  options: ScoringOptions<L> = {},
): NDArray {
  checkOptions("crossValScore", options, SCORING_RULES);
  return asArray(crossValidate(model, X, y, options).scores);
}

/**
 * Returns a list with each row's prediction by the model that was not trained on it.
 * @param X shape (n, d)
 * @param y shape (n)
 * @example crossValPredict(new LinearRegression(), [[0], [1], [2]], [1, 3, 5], { folds: 3 }) // [1, 3, 5]
 */
export function crossValPredict<L extends Label = AnyLabel>(
  model: ModelSource,
  X: unknown,
  y: Values<L>,
  options: FoldChoice & { method?: "predict" | "predictProbabilities" } = {},
): PerOutput[] {
  const caller = "crossValPredict";
  const methods = oneOf("predict", "predictProbabilities");
  checkOptions(caller, options, { ...FOLD_CHOICE_RULES, method: methods });
  const { method = "predict", ...choice } = options;
  const makeModel = toMaker(caller, model);
  return withoutRepeatedWarnings(() => {
    const score = method === "predict" ? undefined : logLoss;
    const judge = new Judge(caller, makeModel(), X, y, { ...choice, score });
    const outputs = new Array<unknown>(judge.strata.length);
    const tested = judge.folds.flatMap(({ test }) => test);
    if (tested.length !== outputs.length || new Set(tested).size !== outputs.length) {
      throw new RangeError(`${caller}: the folds must test each row once, as KFold's do.`);
    }
    for (const { train, test } of judge.folds) {
      const fitted = judge.fit(makeModel(), train);
      const own = score ? judge.confidence(fitted, test) : judge.predict(fitted, test);
      test.forEach((row, k) => (outputs[row] = (own as unknown[])[k]));
    }
    return outputs;
  });
}
