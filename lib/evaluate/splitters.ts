// Cross-validation splitters. For the same seed, each gives the rows that scikit-learn's does.
import { range } from "../array/vector";
import { anything, boolean, checkOptions, integerFrom, required } from "../core/options";
import { warn } from "../core/warnings";
import { type AnyLabel, encodeClasses, targetVector, type Values } from "../models/input";
import type { Fold } from "./folds";
import { countRows } from "./rows";
import { partSizes, shareOrCount, shuffler } from "./split";

/** The indices of a fold's training and test rows, by name or as a pair. */
export type FoldPair = [train: number[], test: number[]] & Fold;

/** Anything that divides rows into folds. */
export interface Splitter {
  split(X: unknown, y?: Values<AnyLabel>): Iterable<Fold | readonly Values<number>[]>;
}

/** Every fold lists all the rows, and the lists are all in memory at once. */
const MAX_LISTED_ROWS = 1e8;

function checkListable(caller: string, folds: number, rows: number): void {
  if (folds * rows <= MAX_LISTED_ROWS) return;
  throw new RangeError(
    `${caller}: ${folds} folds of ${rows} rows are past the limit of 100 million indices. Use fewer folds.`,
  );
}

function pair(train: number[], test: number[]): FoldPair {
  return Object.assign([train, test] as [number[], number[]], { train, test });
}

/** One fold for each id, whose test rows are those that have the id. */
function foldsOf(caller: string, foldOfRow: ArrayLike<number>, ids: number[]): FoldPair[] {
  checkListable(caller, ids.length, foldOfRow.length);
  return ids.map((id) => {
    const [train, test]: number[][] = [[], []];
    for (let row = 0; row < foldOfRow.length; row++)
      (foldOfRow[row] === id ? test : train).push(row);
    return pair(train, test);
  });
}

export interface KFoldOptions {
  /** Default: 5. */
  folds?: number;
  /** Default: false, which keeps the rows in order. */
  shuffle?: boolean;
  /** For `shuffle`. Without it, the folds follow `np.random.seed`. */
  seed?: number;
}

abstract class EqualFolds implements Splitter {
  readonly options: Readonly<KFoldOptions>;

  constructor(options: KFoldOptions = {}) {
    const caller = this.constructor.name;
    checkOptions(caller, options, {
      folds: integerFrom(2),
      shuffle: boolean,
      seed: integerFrom(0),
    });
    if (options.seed !== undefined && !options.shuffle) {
      throw new RangeError(`${caller}: a seed has no effect without { shuffle: true }.`);
    }
    this.options = Object.freeze({ ...options });
  }

  /** The fold in which each row is tested. */
  protected abstract assign(rows: number, folds: number, y?: Values<AnyLabel>): Int32Array;

  protected orderer(): (items: number[]) => number[] {
    return this.options.shuffle ? shuffler(this.options.seed) : (items) => items;
  }

  /**
   * Returns a list with the `[train, test]` row indices of each fold.
   * @param X shape (n, …)
   * @param y shape (n): the labels, which only `StratifiedKFold` needs
   */
  split(X: unknown, y?: Values<AnyLabel>): FoldPair[] {
    const caller = this.constructor.name;
    const count = countRows(caller, X);
    const { folds = 5 } = this.options;
    if (folds > count) throw new RangeError(`${caller}: ${count} rows cannot fill ${folds} folds.`);
    checkListable(caller, folds, count);
    return foldsOf(caller, this.assign(count, folds, y), range(folds));
  }
}

/**
 * k-fold cross-validation. Each fold tests one block of consecutive rows, unless they are shuffled.
 * @example new KFold({ folds: 2 }).split([5, 6, 7, 8])[0].test // [0, 1]
 */
export class KFold extends EqualFolds {
  protected assign(rows: number, folds: number): Int32Array {
    const order = this.orderer()(range(rows));
    const foldOfRow = new Int32Array(rows);
    for (let fold = 0, start = 0; fold < folds; fold++) {
      const end = start + Math.floor(rows / folds) + Number(fold < rows % folds);
      for (; start < end; start++) foldOfRow[order[start]] = fold;
    }
    return foldOfRow;
  }
}

/**
 * k-fold cross-validation in which each fold keeps the proportions of the classes.
 * @example new StratifiedKFold({ folds: 2 }).split([5, 6, 7, 8], [0, 0, 1, 1])[0].test // [0, 2]
 */
export class StratifiedKFold extends EqualFolds {
  protected assign(rows: number, folds: number, y?: Values<AnyLabel>): Int32Array {
    if (y === undefined)
      throw new TypeError("StratifiedKFold: pass the labels, as in split(X, y).");
    const { codes } = encodeClasses("StratifiedKFold", y, rows);
    // The classes come in the order of their first rows.
    const classes = [...Map.groupBy(range(rows), (row) => codes[row]).values()];
    const fewest = Math.min(...classes.map((members) => members.length));
    if (fewest < folds) {
      warn(
        `StratifiedKFold: a class has only ${fewest} rows, so some of the ${folds} folds lack it.`,
      );
    }
    const order = this.orderer();
    const foldOfRow = new Int32Array(rows);
    let dealt = 0;
    for (const members of classes) {
      // Dealing the rows out like cards decides how many of the class each fold gets.
      const turns = members.map(() => dealt++ % folds).sort((a, b) => a - b);
      order(turns).forEach((fold, k) => (foldOfRow[members[k]] = fold));
    }
    return foldOfRow;
  }
}

export interface ShuffleSplitOptions {
  /** The number of splits. Default: 10. */
  folds?: number;
  /** A fraction of the rows, or a number of them. Default: 0.1. */
  testSize?: number;
  trainSize?: number;
  seed?: number;
}

/**
 * Repeated random train/test splits, whose test rows may overlap.
 * @example new ShuffleSplit({ folds: 3, testSize: 1, seed: 0 }).split([5, 6, 7, 8])[0].test // [2]
 */
export class ShuffleSplit implements Splitter {
  readonly options: Readonly<ShuffleSplitOptions>;

  constructor(options: ShuffleSplitOptions = {}) {
    checkOptions("ShuffleSplit", options, {
      folds: integerFrom(1),
      testSize: shareOrCount,
      trainSize: shareOrCount,
      seed: integerFrom(0),
    });
    this.options = Object.freeze({ ...options });
  }

  /** Returns a list with the `[train, test]` row indices of each split. */
  split(X: unknown, y?: unknown): FoldPair[];
  split(X: unknown): FoldPair[] {
    const count = countRows("ShuffleSplit", X);
    const { folds = 10, seed } = this.options;
    const { train, test } = partSizes("ShuffleSplit", count, this.options, 0.1);
    checkListable("ShuffleSplit", folds, count);
    const shuffled = shuffler(seed);
    return range(folds).map(() => {
      const order = shuffled(range(count));
      return pair(order.slice(test, test + train), order.slice(0, test));
    });
  }
}

/**
 * Leave-one-out cross-validation: each row is the test set of one fold.
 * @example new LeaveOneOut().split([5, 6, 7])[1].train // [0, 2]
 */
export class LeaveOneOut implements Splitter {
  constructor(options: Record<string, never> = {}) {
    checkOptions("LeaveOneOut", options, {});
  }

  /** Returns a list with the `[train, test]` row indices of each fold. */
  split(X: unknown, y?: unknown): FoldPair[];
  split(X: unknown): FoldPair[] {
    const rows = range(countRows("LeaveOneOut", X));
    if (rows.length < 2) throw new RangeError("LeaveOneOut: X needs 2 rows or more.");
    return foldsOf("LeaveOneOut", rows, rows);
  }
}

/**
 * Folds that you choose, such as one fixed validation set. `testFold` holds the number of the fold
 * in which each row is tested, or −1 for a row that is always a training row.
 * @example new PredefinedSplit({ testFold: [-1, -1, 0] }).split()[0].test // [2]
 */
export class PredefinedSplit implements Splitter {
  private readonly testFold: Float64Array;

  constructor(options: { testFold: Values<number> }) {
    checkOptions("PredefinedSplit", options, { testFold: required(anything) });
    this.testFold = targetVector("PredefinedSplit", options.testFold, undefined, "testFold");
    if (this.testFold.some(integerFrom(-1)) || !this.testFold.some((id) => id >= 0)) {
      throw new RangeError(
        "PredefinedSplit: testFold must hold −1 for each training row, and a fold's number, from 0, for each test row.",
      );
    }
  }

  /** Returns a list with the `[train, test]` row indices of each fold. */
  split(X?: unknown, y?: unknown): FoldPair[];
  split(X?: unknown): FoldPair[] {
    const { testFold } = this;
    const count = countRows("PredefinedSplit", X ?? testFold);
    if (count !== testFold.length) {
      throw new RangeError(
        `PredefinedSplit: X has ${count} rows, but testFold has ${testFold.length}.`,
      );
    }
    const ids = [...new Set(testFold)].filter((id) => id >= 0).sort((a, b) => a - b);
    return foldsOf("PredefinedSplit", testFold, ids);
  }
}
