// Metrics of predicted probabilities, or of any scores that rank the rows.
import { Matrix, type MatrixLike } from "../array/matrix";
import { mean } from "../array/vector";
import { checkOptions, label } from "../core/options";
import {
  encodeLabels,
  type Label,
  targetVector,
  trainingMatrix,
  type Values,
} from "../models/input";
import { declare } from "./metric";
import { CLASS_RULES, type ClassOptions } from "./metrics";

/** For each row, a number for the positive class, or one for each class in ascending order. */
export type Scores = Values<number> | MatrixLike;

export interface ScoreOptions<L> extends ClassOptions<L> {
  /** The class that a high score stands for. Default: the greater of the two. */
  positive?: L;
}

export interface RocPoint {
  /** A row counts as positive if its score is at least this. */
  threshold: number;
  falsePositiveRate: number;
  truePositiveRate: number;
}

/** Rounded probabilities need not add up to 1 more closely than this. */
const SUM_TOLERANCE = 0.02;

/** The classes, each row's index among them, and the scores as one column or one for each class. */
function read<L extends Label>(
  caller: string,
  actual: Values<L>,
  given: Scores,
  options: ScoreOptions<L>,
) {
  checkOptions(caller, options, { ...CLASS_RULES, positive: label });
  const isTable = Array.isArray(given) ? typeof given[0] === "object" : given instanceof Matrix;
  const list = isTable ? undefined : targetVector(caller, given as never, undefined, "the score");
  const scores = trainingMatrix(
    caller,
    list ? { shape: [list.length], data: list } : (given as never),
  );
  const found = encodeLabels(caller, actual, undefined, "actual");
  if (found.codes.length !== scores.rows) {
    throw new RangeError(`${caller}: the lengths ${found.codes.length} and ${scores.rows} differ.`);
  }
  // Labels that are all 0 or all 1 still tell which two classes there are.
  const pair = [
    [0, 1],
    [false, true],
  ].find((two) => (two as Label[]).includes(found.classes[0]));
  const usual = found.classes.length === 1 && pair ? (pair as L[]) : found.classes;
  const classes = Array.from(options.classes ?? usual);
  if (classes.length !== Math.max(2, scores.cols)) {
    throw new RangeError(
      `${caller}: there are ${classes.length} classes, and ${scores.cols} scores for each row. Pass one for each class, and { classes } if these rows lack some.`,
    );
  }
  function placeOf(one: L): number {
    if (classes.includes(one)) return classes.indexOf(one);
    throw new RangeError(
      `${caller}: ${JSON.stringify(one)} is none of the classes ${classes.join(", ")}.`,
    );
  }
  const places = found.classes.map(placeOf);
  const positive = options.positive === undefined ? undefined : placeOf(options.positive);
  return { classes, codes: found.codes.map((code) => places[code]), scores, positive };
}

/** Calls `visit` at each distinct score, from the highest, with the counts of rows at or above it. */
function walkCurve(
  caller: string,
  { codes, scores }: { codes: Int32Array; scores: Matrix },
  positive: number,
  visit: (threshold: number, falseRate: number, trueRate: number) => void,
): void {
  const column = scores.column(scores.cols > 1 ? positive : 0);
  const [hits, misses] = [true, false].map((wanted) =>
    new Float64Array(column.filter((_, i) => (codes[i] === positive) === wanted)).sort(),
  );
  if (hits.length === 0 || misses.length === 0) {
    throw new RangeError(
      `${caller}: it needs rows inside and outside each class. In cross-validation, use fewer folds.`,
    );
  }
  for (let h = hits.length, m = misses.length; h + m > 0;) {
    const threshold = Math.max(h > 0 ? hits[h - 1] : -Infinity, m > 0 ? misses[m - 1] : -Infinity);
    while (h > 0 && hits[h - 1] === threshold) h--;
    while (m > 0 && misses[m - 1] === threshold) m--;
    visit(threshold, (misses.length - m) / misses.length, (hits.length - h) / hits.length);
  }
}

/** The ROC curve from (0, 0) to (1, 1), with a point for each distinct score. */
export function rocCurve<L extends Label>(
  actual: Values<L>,
  scores: Scores,
  options: ScoreOptions<L> = {},
): RocPoint[] {
  const given = read("rocCurve", actual, scores, options);
  if (given.classes.length > 2 && given.positive === undefined) {
    throw new RangeError("rocCurve: with more than two classes, name one as { positive }.");
  }
  const points = [{ threshold: Infinity, falsePositiveRate: 0, truePositiveRate: 0 }];
  walkCurve(
    "rocCurve",
    given,
    given.positive ?? 1,
    (threshold, falsePositiveRate, truePositiveRate) =>
      points.push({ threshold, falsePositiveRate, truePositiveRate }),
  );
  return points;
}

/** The area under the ROC curve. With more classes, the mean of each one's against the rest. */
export function rocAuc<L extends Label>(
  actual: Values<L>,
  scores: Scores,
  options: ScoreOptions<L> = {},
): number {
  const given = read("rocAuc", actual, scores, options);
  function areaFor(positive: number): number {
    let [area, x, y] = [0, 0, 0];
    walkCurve("rocAuc", given, positive, (_, falseRate, trueRate) => {
      area += ((falseRate - x) * (trueRate + y)) / 2;
      x = falseRate;
      y = trueRate;
    });
    return area;
  }
  if (given.positive !== undefined || given.classes.length === 2)
    return areaFor(given.positive ?? 1);
  return mean(given.classes.map((_, k) => areaFor(k)));
}

/** The mean of −log p over each row's actual class: cross-entropy. A p of 0 counts as 2⁻⁵². */
export function logLoss<L extends Label>(
  actual: Values<L>,
  probabilities: Scores,
  options: ScoreOptions<L> = {},
): number {
  const { codes, scores, positive = 1 } = read("logLoss", actual, probabilities, options);
  const { cols, data } = scores;
  let total = 0;
  for (let i = 0; i < codes.length; i++) {
    let [all, isValid] = [0, true];
    for (let at = i * cols; at < (i + 1) * cols; at++) {
      all += data[at];
      isValid &&= data[at] >= 0 && data[at] <= 1;
    }
    if (!isValid || (cols > 1 && Math.abs(all - 1) > SUM_TOLERANCE)) {
      throw new RangeError(
        `logLoss: row ${i} is ${scores.row(i).join(", ")}. Probabilities lie between 0 and 1, and add up to 1 over the classes.`,
      );
    }
    const own = cols > 1 ? data[i * cols + codes[i]] : codes[i] === positive ? all : 1 - all;
    total -= Math.log(Math.max(own, Number.EPSILON));
  }
  return total / codes.length;
}

declare("classifier", { greaterIsBetter: true, needs: "scores" }, rocAuc);
declare("classifier", { greaterIsBetter: false, needs: "probabilities" }, logLoss);
