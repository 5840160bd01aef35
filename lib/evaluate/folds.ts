// @algorithm
import { encodeLabels, type Label, type Values } from "../models/input";
import { Random } from "../array/random";
import { range } from "../array/vector";
import { checkOptions, integer, integerFrom } from "../core/options";

export interface FoldOptions {
  /** Default: 5. */
  folds?: number;
  seed?: number;
}

/** Row indices, ascending. */
export interface Fold {
  train: number[];
  test: number[];
}

const FOLD_RULES = { folds: integerFrom(2), seed: integer };

/**
 * Shuffled folds that keep the classes' proportions. Each class is dealt out like cards, so sizes
 * differ by at most one, and a class with fewer rows than folds is only absent from some tests.
 */
export function stratifiedFolds(y: Values<Label>, options: FoldOptions = {}): Fold[] {
  checkOptions("stratifiedFolds", options, FOLD_RULES);
  const { folds = 5, seed } = options;
  const { codes } = encodeLabels("stratifiedFolds", y);
  if (folds > codes.length)
    throw new RangeError(`${codes.length} rows cannot fill ${folds} folds.`);
  const rows = range(codes.length);
  const foldOf = new Int32Array(codes.length);
  const byClass = new Random(seed).shuffle(rows).sort((a, b) => codes[a] - codes[b]);
  byClass.forEach((row, turn) => (foldOf[row] = turn % folds));
  return range(folds).map((fold) => {
    const [train, test]: number[][] = [[], []];
    for (let row = 0; row < foldOf.length; row++) (foldOf[row] === fold ? test : train).push(row);
    return { train, test };
  });
}
