import { maxBy, mean } from "../array/vector";
import { checkOptions } from "../core/options";
import { progress } from "../core/progress";
import { withoutRepeatedWarnings } from "../core/warnings";
import { type AnyLabel, type Label, toList, type Values } from "../models/input";
import {
  CROSS_VALIDATION_RULES,
  type CrossValidation,
  type CrossValidationOptions,
  runFolds,
} from "./cross-validate";
import { Judge, type ModelSource, toMaker } from "./judge";

export interface GridResult<P, L> extends CrossValidation<L> {
  parameters: P;
}

type Widened<V> = V extends number ? number : V extends boolean ? boolean : V;

/** One value from each of a grid's lists. */
export type Choice<Grid> = {
  -readonly [K in keyof Grid]: Grid[K] extends readonly (infer V)[] ? Widened<V> : number;
};

function combinationsOf<Grid extends object>(caller: string, grid: Grid): Choice<Grid>[] {
  let combinations = [{} as Choice<Grid>];
  for (const [name, list] of Object.entries(grid)) {
    const values = typeof list === "object" ? Array.from(toList(caller, list, `"${name}"`)) : [];
    if (values.length === 0) {
      throw new TypeError(`${caller}: "${name}" needs a list of one value or more.`);
    }
    combinations = combinations.flatMap((rest) =>
      values.map((value) => ({ ...rest, [name]: value })),
    );
  }
  return combinations;
}

/** Cross-validates every combination on the same folds. */
export function searchGrid<Grid extends object, L extends Label>(
  caller: string,
  model: ModelSource<Choice<Grid>>,
  grid: Grid,
  X: unknown,
  y: Values<L>,
  options: CrossValidationOptions<L>,
): { judge: Judge<L>; results: GridResult<Choice<Grid>, L>[] } {
  const makeModel = toMaker(caller, model);
  let judge: Judge<L> | undefined;
  const results = withoutRepeatedWarnings(() =>
    progress("Grid search", combinationsOf(caller, grid), (parameters) => {
      const first = makeModel(parameters);
      judge ??= new Judge(caller, first, X, y, options);
      return {
        parameters,
        ...runFolds(judge, first, () => makeModel(parameters), options.trainScores),
      };
    }),
  );
  return { judge: judge!, results };
}

/** A plain function does not say which way is better, but perfect predictions show it. */
function isGreaterBetter<L extends Label>(judge: Judge<L>, means: number[]): boolean {
  const { metric, folds } = judge;
  if (metric.greaterIsBetter !== undefined) return metric.greaterIsBetter;
  const perfect = mean(folds.map(({ test }) => metric(judge.labels(test), judge.labels(test))));
  if (means.every((score) => score <= perfect)) return true;
  if (means.every((score) => score >= perfect)) return false;
  throw new RangeError(
    "gridSearch: it is not clear which way the score is better. Pass asMetric(score, { greaterIsBetter }).",
  );
}

/**
 * Cross-validates every combination of the grid's values on the same folds. The first of equally
 * good ones is `best`, so list the simplest values first.
 * @param model a model, or a function that makes one from a combination
 * @param grid a list of values for each option
 * @example
 * const { X, y } = makeMoons({ noise: 0.1, seed: 0 });
 * gridSearch(new DecisionTree(), { maxDepth: [1, 8] }, X, y).best.parameters.maxDepth // 8
 */
export function gridSearch<const Grid extends object, L extends Label = AnyLabel>(
  model: ModelSource<Choice<Grid>>,
  grid: Grid,
  X: unknown,
  y: Values<L>,
  options: CrossValidationOptions<L> = {},
): { best: GridResult<Choice<Grid>, L>; results: GridResult<Choice<Grid>, L>[] } {
  checkOptions("gridSearch", options, CROSS_VALIDATION_RULES);
  const { judge, results } = searchGrid("gridSearch", model, grid, X, y, options);
  const means = results.map((result) => result.mean);
  const sign = isGreaterBetter(judge, means) ? 1 : -1;
  return { best: maxBy(results, (result) => sign * result.mean), results };
}
