// One split into training and test rows. For a seed they are the rows that scikit-learn picks.
import { streamFor } from "../array/np/random";
import { range, sum, toNumbers } from "../array/vector";
import { boolean, checkOptions, integerFrom, rule } from "../core/options";
import { type AnyLabel, encodeLabels, type Label, toList, type Values } from "../models/input";
import type { Targets } from "../models/targets";
import { countRows, pickRows } from "./rows";

export interface SplitOptions {
  /** A fraction of the rows, rounded up, or a number of them. Default: 0.25. */
  testSize?: number;
  /** A fraction of the rows, rounded down, or a number of them. Default: all but the test rows. */
  trainSize?: number;
  /** scikit-learn's `random_state`. Without it, the split follows `np.random.seed`. */
  seed?: number;
  /** Whether to keep the classes' proportions in both parts: true for y's, or each row's class. */
  stratify?: boolean | Values<AnyLabel>;
  /** With false, the last rows are the test rows. Default: true. */
  shuffle?: boolean;
}

/** By name, or as a list in scikit-learn's order. */
export type Split<X, Y> = [X, X, Y, Y] & { XTrain: X; XTest: X; yTrain: Y; yTest: Y };

export const shareOrCount = rule(
  "a fraction above 0, or a number of rows",
  (size) => typeof size === "number" && size > 0 && (size < 1 || Number.isInteger(size)),
);

function isColumn(value: unknown): value is Values<Label> {
  const { length, shape } = (typeof value === "object" && value ? value : {}) as {
    length?: unknown;
    shape?: unknown;
  };
  return length !== undefined || shape !== undefined;
}

type Permute = (items: number[]) => number[];

/** Shares `total` out in proportion to the counts. The largest remainders round up. */
function apportion(counts: number[], total: number, permute: Permute): number[] {
  const all = sum(counts);
  const exact = counts.map((count) => (count / all) * total);
  const shares = exact.map(Math.floor);
  const ties = Map.groupBy(range(counts.length), (k) => exact[k] - shares[k]);
  for (const [, tied] of [...ties].sort(([a], [b]) => b - a)) {
    const missing = total - sum(shares);
    if (missing > 0) for (const k of permute(tied).slice(0, missing)) shares[k]++;
  }
  return shares;
}

/** The numbers of training and test rows. With only one size given, the other part gets the rest. */
export function partSizes(
  caller: string,
  count: number,
  { testSize, trainSize }: Pick<SplitOptions, "testSize" | "trainSize">,
  defaultTestSize: number,
): { train: number; test: number } {
  const rowsIn = (size: number, round: (x: number) => number): number =>
    size < 1 ? round(size * count) : size;
  const train = trainSize && rowsIn(trainSize, Math.floor);
  const isRest = train !== undefined && testSize === undefined;
  const test = isRest ? count - train : rowsIn(testSize ?? defaultTestSize, Math.ceil);
  const sizes = { train: train ?? count - test, test };
  if (sizes.train > 0 && test > 0 && sizes.train + test <= count) return sizes;
  throw new RangeError(
    train === undefined
      ? `${caller}: a testSize of ${testSize ?? defaultTestSize} leaves none of ${count} rows to train on.`
      : `${caller}: ${count} rows cannot be split into ${train} for training and ${isRest ? "some" : test} for testing.`,
  );
}

/** Returns a function that gives a list's items in a random order, as NumPy's `permutation` does. */
export function shuffler(seed?: number): Permute {
  const random = streamFor(seed);
  return (items) => toNumbers(random.permutation(items.length)).map((k) => items[k]);
}

function stratified(
  y: ArrayLike<Label>,
  sizes: { train: number; test: number },
  permute: Permute,
): number[][] {
  const { classes, codes } = encodeLabels("trainTestSplit", y);
  const members = classes.map((): number[] => []);
  codes.forEach((code, row) => members[code].push(row));
  const lone = members.findIndex((rows) => rows.length < 2);
  if (lone >= 0) {
    throw new RangeError(
      `trainTestSplit: ${JSON.stringify(classes[lone])} is in one row only, so it cannot be in both parts. Leave out stratify.`,
    );
  }
  const counts = members.map(({ length }) => length);
  const inTraining = apportion(counts, sizes.train, permute);
  const others = counts.map((count, k) => count - inTraining[k]);
  const inTest = apportion(others, sizes.test, permute);
  const shuffled = members.map(permute);
  const train = shuffled.flatMap((rows, k) => rows.slice(0, inTraining[k]));
  const test = shuffled.flatMap((rows, k) => rows.slice(inTraining[k], inTraining[k] + inTest[k]));
  return [train, test].map(permute);
}

function splitRows(count: number, y: unknown, options: SplitOptions) {
  const rules = {
    testSize: shareOrCount,
    trainSize: shareOrCount,
    seed: integerFrom(0),
    stratify: rule(
      "true, false or a class for each row",
      (given) => !boolean(given) || isColumn(given),
    ),
    shuffle: boolean,
  };
  checkOptions("trainTestSplit", options, rules);
  const { seed, stratify, shuffle = true } = options;
  const { train, test } = partSizes("trainTestSplit", count, options, 0.25);
  const permute = shuffler(seed);
  if (stratify) {
    const given = stratify === true ? y : stratify;
    if (!given || !shuffle)
      throw new RangeError("trainTestSplit: stratify needs y, and shuffled rows.");
    const classes = toList("trainTestSplit", given as Values<Label>);
    if (classes.length === count) return stratified(classes, { train, test }, permute);
    throw new RangeError(
      `trainTestSplit: X has ${count} rows, but stratify has ${classes.length}.`,
    );
  }
  if (!shuffle) return [range(train), range(train, train + test)];
  const order = permute(range(count));
  return [order.slice(test, test + train), order.slice(0, test)];
}

/**
 * Splits the rows at random into training and test rows, as scikit-learn does for the same seed.
 * The result is both `[XTrain, XTest, yTrain, yTest]` and an object with those names.
 * @param X shape (n, …): a list, an array or a frame, which keeps its form
 * @param y shape (n) or (n, k)
 * @example trainTestSplit([[1], [2], [3], [4]], [10, 20, 30, 40], { seed: 0 }).yTest // [30]
 */
export function trainTestSplit<X, Y extends Values<AnyLabel> | Targets>(
  X: X,
  y: Y,
  options?: SplitOptions,
): Split<X, Y>;
export function trainTestSplit<X>(X: X, options?: SplitOptions): [X, X] & { train: X; test: X };
export function trainTestSplit(X: unknown, second?: object, third?: SplitOptions): unknown {
  const count = countRows("trainTestSplit", X);
  if (!isColumn(second)) {
    const parts = splitRows(count, undefined, second ?? third ?? {});
    const [train, test] = parts.map((rows) => pickRows(X, rows));
    return Object.assign([train, test], { train, test });
  }
  const labelCount = countRows("trainTestSplit", second);
  if (labelCount !== count) {
    throw new RangeError(`trainTestSplit: X has ${count} rows, but y has ${labelCount}.`);
  }
  const parts = splitRows(count, second, third ?? {});
  const [XTrain, XTest] = parts.map((rows) => pickRows(X, rows));
  const [yTrain, yTest] = parts.map((rows) => pickRows(second, rows));
  return Object.assign([XTrain, XTest, yTrain, yTest], { XTrain, XTest, yTrain, yTest });
}
