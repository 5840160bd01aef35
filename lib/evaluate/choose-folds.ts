// The `folds` option of cross-validation: a number, a splitter, or the folds themselves.
import { boolean, integer, integerFrom, rule } from "../core/options";
import { type Label, toList, type Values } from "../models/input";
import { type Fold, stratifiedFolds } from "./folds";
import { KFold, type Splitter, StratifiedKFold } from "./splitters";

export interface FoldChoice {
  /** A number, which is 5 by default, a splitter such as `new KFold()`, or a list of `[train, test]`. */
  folds?: number | Splitter | readonly (Fold | readonly Values<number>[])[];
  /** For a number of folds. It is true by default, and false gives the folds of scikit-learn's `cv=5`. */
  shuffle?: boolean;
  seed?: number;
}

export const FOLD_CHOICE_RULES = {
  folds: rule(
    "a whole number, 2 or more, a splitter such as new KFold(), or a list of [train, test]",
    (folds) =>
      !integerFrom(2)(folds) ||
      Array.isArray(folds) ||
      (typeof folds === "object" && typeof (folds as Splitter)?.split === "function"),
  ),
  shuffle: boolean,
  seed: integer,
};

function checkedFold(caller: string, given: unknown, count: number): Fold {
  const parts = Array.isArray(given) ? given : [(given as Fold)?.train, (given as Fold)?.test];
  const [train, test] = [0, 1].map((k) =>
    Array.from(toList<number>(caller, parts[k], "each part of a fold")),
  );
  const isRow = (row: number): boolean => Number.isInteger(row) && row >= 0 && row < count;
  if (![train, test].every((rows) => rows.length > 0 && rows.every(isRow))) {
    throw new RangeError(
      `${caller}: each fold needs training and test rows, as indices from 0 to ${count - 1}.`,
    );
  }
  const isTraining = new Uint8Array(count);
  for (const row of train) isTraining[row] = 1;
  const both = test.find((row) => isTraining[row]);
  if (both === undefined) return { train, test };
  throw new RangeError(`${caller}: row ${both} is both a training row and a test row of one fold.`);
}

/** Whether the rows are shuffled here, and not kept in the order that the user or a splitter gives. */
export function isShuffled({ folds = 5, shuffle = true }: FoldChoice): boolean {
  return typeof folds === "number" && shuffle;
}

/** `strata` holds each row's class, or 0 throughout for regression. */
export function chooseFolds(
  caller: string,
  X: unknown,
  y: ArrayLike<Label>,
  strata: Int32Array,
  choice: FoldChoice,
): Fold[] {
  const { folds = 5, shuffle, seed } = choice;
  if (typeof folds === "number") {
    if (isShuffled(choice)) return stratifiedFolds(strata, { folds, seed });
    const InOrder = strata.some((code) => code > 0) ? StratifiedKFold : KFold;
    return new InOrder({ folds, seed }).split(strata, strata);
  }
  if (shuffle !== undefined || seed !== undefined) {
    throw new RangeError(
      `${caller}: shuffle and seed go to the splitter, as in new KFold({ shuffle: true, seed: 1 }).`,
    );
  }
  const given = [...("split" in folds ? folds.split(X, y) : folds)];
  if (given.length === 0) throw new RangeError(`${caller}: the list of folds is empty.`);
  return given.map((fold) => checkedFold(caller, fold, strata.length));
}
