// Metrics of predicted labels.
import { mean, range, sum } from "../array/vector";
import { checkOptions, label, listOf, oneOf } from "../core/options";
import { warn } from "../core/warnings";
import type { Label, Values } from "../models/input";
import { accuracyOf, encodePairs } from "../models/scores";
import { declare } from "./metric";

export interface ConfusionMatrix<L> {
  classes: L[];
  /** counts[i][j] rows are of classes[i] and were predicted as classes[j]. */
  counts: number[][];
}

export interface ClassOptions<L> {
  /** All the classes, where these rows may lack some. */
  classes?: readonly L[];
}

export interface AverageOptions<L> extends ClassOptions<L> {
  /** The class that is looked for. Default: 1, true or "yes". */
  positive?: L;
  /** For more than two classes: their plain mean, their mean by size, or all rows pooled. */
  average?: "macro" | "weighted" | "micro";
}

export const CLASS_RULES = { classes: listOf(label) };

/**
 * Returns the fraction of rows whose prediction is right.
 * @param actual shape (n)
 * @param predicted shape (n)
 * @example accuracy([0, 1, 1, 0], [0, 1, 0, 0]) // 0.75
 */
export function accuracy<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: ClassOptions<L> = {},
): number {
  checkOptions("accuracy", options, CLASS_RULES);
  return accuracyOf("accuracy", actual, predicted, options.classes);
}

function tabulate<L extends Label>(...pairs: Parameters<typeof encodePairs<L>>) {
  const { classes, truth, guess } = encodePairs(...pairs);
  const counts = classes.map(() => classes.map(() => 0));
  for (let i = 0; i < truth.length; i++) counts[truth[i]][guess[i]]++;
  return { classes, counts };
}

/**
 * Counts each pair of an actual and a predicted class. The actual classes are the rows of `counts`.
 * The classes are in ascending order, or in the order of the `classes` option.
 * @example confusionMatrix([0, 0, 1], [0, 1, 1]).counts // [[1, 1], [0, 1]]
 */
export function confusionMatrix<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: ClassOptions<L> = {},
): ConfusionMatrix<L> {
  checkOptions("confusionMatrix", options, CLASS_RULES);
  return inOrder("confusionMatrix", actual, predicted, options.classes);
}

/** The confusion matrix with its classes in the given order, which must list each of them once. */
export function inOrder<L extends Label>(
  caller: string,
  actual: Values<L>,
  predicted: Values<L>,
  order?: readonly L[],
): ConfusionMatrix<L> {
  const { classes, counts } = tabulate(caller, actual, predicted, order);
  if (!order) return { classes, counts };
  if (order.length !== classes.length || new Set(order).size !== classes.length) {
    throw new RangeError(`${caller}: classes must list each of ${classes.join(", ")} once.`);
  }
  const places = Array.from(order, (label) => classes.indexOf(label));
  return { classes: [...order], counts: places.map((i) => places.map((j) => counts[i][j])) };
}

/**
 * Returns the mean of each class's recall, so that a rare class counts as much as a common one.
 * @example balancedAccuracy([0, 0, 0, 1], [0, 0, 0, 0]) // 0.5
 */
export function balancedAccuracy<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: ClassOptions<L> = {},
): number {
  checkOptions("balancedAccuracy", options, CLASS_RULES);
  const { counts } = tabulate("balancedAccuracy", actual, predicted, options.classes);
  return mean(counts.flatMap((row, k) => (sum(row) > 0 ? [row[k] / sum(row)] : [])));
}

/** The place of the positive class, or −1 if no row has it. */
function positivePlace(caller: string, classes: Label[], positive?: Label): number {
  const isPositive = (x: Label): boolean =>
    positive === undefined ? /^(1|true|yes)$/i.test(String(x)) : x === positive;
  const place = classes.findIndex(isPositive);
  const isAbsent =
    classes.length === 1 &&
    (positive === undefined
      ? /^(0|-1|false|no)$/i.test(String(classes[0]))
      : typeof positive === typeof classes[0]);
  if (place >= 0 || isAbsent) return place;
  const choices = classes.map((x) => JSON.stringify(x));
  throw new RangeError(
    `${caller}: say which of ${choices.join(" and ")} is the positive class, as in ${caller}(actual, predicted, { positive: ${choices.at(-1)} }).`,
  );
}

/** The right predictions of a class, over what `whole` makes of its actual and predicted counts. */
function rate<L extends Label>(
  caller: string,
  [actual, predicted]: Values<L>[],
  options: AverageOptions<L>,
  whole: (actual: number, predicted: number) => number,
): number {
  const average = oneOf("macro", "weighted", "micro");
  checkOptions(caller, options, { ...CLASS_RULES, positive: label, average });
  if (options.positive !== undefined && options.average) {
    throw new RangeError(`${caller}: give positive for one class or average for all, not both.`);
  }
  const { classes, counts } = tabulate(caller, actual, predicted, options.classes);
  const sizes = counts.map((row) => sum(row));
  const guesses = classes.map((_, k) => sum(counts.map((row) => row[k])));
  function rateOf(k: number): number {
    const denominator = k < 0 ? 0 : whole(sizes[k], guesses[k]);
    if (denominator > 0) return counts[k][k] / denominator;
    const name = k < 0 ? "the positive class" : `the class ${JSON.stringify(classes[k])}`;
    warn(
      `${caller} is 0/0 for ${name}, which is never ${sizes[k] ? "predicted" : "the actual class"}. It counts as 0.`,
    );
    return 0;
  }
  const present = range(classes.length).filter((k) => sizes[k] + guesses[k] > 0);
  switch (options.average) {
    case "micro":
      return sum(present.map((k) => counts[k][k])) / sum(sizes);
    case "macro":
      return sum(present.map(rateOf)) / present.length;
    case "weighted":
      return sum(present.map((k) => sizes[k] && sizes[k] * rateOf(k))) / sum(sizes);
  }
  if (classes.length > 2 && options.positive === undefined) {
    throw new RangeError(
      `${caller}: there are ${classes.length} classes. Pass { average: "macro" } for all, or { positive } for one. As a score, write (a, p) => ${caller}(a, p, { average: "macro" }).`,
    );
  }
  return rateOf(positivePlace(caller, classes, options.positive));
}

/**
 * Returns the fraction of the rows predicted to be positive that are positive.
 * @example precision([1, 0, 1, 1], [1, 1, 0, 0]) // 0.5
 */
export function precision<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: AverageOptions<L> = {},
): number {
  return rate("precision", [actual, predicted], options, (_, guesses) => guesses);
}

/**
 * Returns the fraction of the positive rows that are predicted to be positive.
 * @example recall([1, 0, 1, 1], [1, 1, 0, 0]) // 0.333
 */
export function recall<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: AverageOptions<L> = {},
): number {
  return rate("recall", [actual, predicted], options, (size) => size);
}

/**
 * Returns the harmonic mean of precision and recall.
 * @example f1Score([1, 0, 1, 1], [1, 1, 0, 0]) // 0.4
 */
export function f1Score<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: AverageOptions<L> = {},
): number {
  return rate("f1Score", [actual, predicted], options, (size, guesses) => (size + guesses) / 2);
}

declare(
  "classifier",
  { greaterIsBetter: true },
  accuracy,
  balancedAccuracy,
  precision,
  recall,
  f1Score,
);
