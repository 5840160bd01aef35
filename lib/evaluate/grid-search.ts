import type { Label } from "../models/input";
import { maxBy } from "../array/vector";
import { checkOptions } from "../core/options";
import { progress } from "../core/progress";
import { type CrossValidation, crossValidate } from "./cross-validate";
import { FOLD_RULES, type FoldOptions } from "./folds";
import type { Classifier } from "../preprocess/pipeline";

export interface GridResult<P, L> extends CrossValidation<L> {
  parameters: P;
}

/**
 * Cross-validates every combination of the grid's values on the same folds. The first of equally
 * good ones is `best`, so list the simplest values first.
 *
 *     gridSearch((p) => new DecisionTree(p), { maxDepth: [2, 4, 8] }, X, y).best.parameters
 */
export function gridSearch<P extends object, X, L extends Label>(
  makeModel: (parameters: P) => Classifier<X, L>,
  grid: { [K in keyof P]: readonly P[K][] },
  X: X,
  y: ArrayLike<L>,
  options: FoldOptions = {},
): { best: GridResult<P, L>; results: GridResult<P, L>[] } {
  checkOptions("gridSearch", options, FOLD_RULES);
  let combinations = [{} as P];
  for (const [name, values] of Object.entries(grid)) {
    if (!Array.isArray(values) || values.length === 0) {
      throw new TypeError(`gridSearch: "${name}" needs a list of one value or more.`);
    }
    combinations = combinations.flatMap((rest) =>
      values.map((value) => ({ ...rest, [name]: value })),
    );
  }
  const results = progress("Grid search", combinations, (parameters) => ({
    parameters,
    ...crossValidate(() => makeModel(parameters), X, y, options),
  }));
  return { best: maxBy(results, ({ mean }) => mean), results };
}
