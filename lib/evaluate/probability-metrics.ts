// Metrics of predicted probabilities, or of any scores that rank the rows.
import { Matrix, type MatrixLike } from "../array/matrix";
import { mean, sum } from "../array/vector";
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
  const listed = Array.from(options.classes ?? usual);
  const { classes } = encodeLabels(caller, listed, undefined, "classes");
  // Columns in the listed order, or in a model's? Either guess could give a wrong number.
  if (scores.cols > 1 && listed.some((label, k) => label !== classes[k])) {
    throw new RangeError(
      `${caller}: the columns of the scores stand for the classes in ascending order, as predictProbabilities gives them. Pass { classes: ${JSON.stringify(classes)} }, or model.classes.`,
    );
  }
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
  visit: (threshold: number, falseRate: number, trueRate: number, precision: number) => void,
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
    const [wrong, right] = [misses.length - m, hits.length - h];
    visit(threshold, wrong / misses.length, right / hits.length, right / (right + wrong));
  }
}

function onePositive(caller: string, given: { classes: Label[]; positive?: number }): number {
  if (given.positive !== undefined || given.classes.length === 2) return given.positive ?? 1;
  throw new RangeError(`${caller}: with more than two classes, name one as { positive }.`);
}

/**
 * Returns a record of `threshold`, `precision` and `recall` for each distinct score, highest first.
 * @example precisionRecallCurve([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.8])[1].precision // 0.5
 */
export function precisionRecallCurve<L extends Label>(
  actual: Values<L>,
  scores: Scores,
  options: ScoreOptions<L> = {},
): { threshold: number; precision: number; recall: number }[] {
  const caller = "precisionRecallCurve";
  const given = read(caller, actual, scores, options);
  const points: ReturnType<typeof precisionRecallCurve> = [];
  walkCurve(caller, given, onePositive(caller, given), (threshold, _, recall, precision) =>
    points.push({ threshold, precision, recall }),
  );
  return points;
}

/**
 * Returns the area under the precision-recall curve: each precision times the rise in recall there.
 * @example averagePrecision([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.8]) // 0.833
 */
export function averagePrecision<L extends Label>(
  actual: Values<L>,
  scores: Scores,
  options: ScoreOptions<L> = {},
): number {
  const points = precisionRecallCurve(actual, scores, options);
  return sum(
    points.map((point, k) => point.precision * (point.recall - (points[k - 1]?.recall ?? 0))),
  );
}

/**
 * Returns the ROC curve from (0, 0) to (1, 1), as a record for each distinct score.
 * @param scores shape (n), for the positive class, or (n, 2) as `predictProbabilities` gives
 * @example rocCurve([0, 1], [0.2, 0.9])[1].truePositiveRate // 1
 */
export function rocCurve<L extends Label>(
  actual: Values<L>,
  scores: Scores,
  options: ScoreOptions<L> = {},
): RocPoint[] {
  const given = read("rocCurve", actual, scores, options);
  const points = [{ threshold: Infinity, falsePositiveRate: 0, truePositiveRate: 0 }];
  walkCurve(
    "rocCurve",
    given,
    onePositive("rocCurve", given),
    (threshold, falsePositiveRate, truePositiveRate) =>
      points.push({ threshold, falsePositiveRate, truePositiveRate }),
  );
  return points;
}

/**
 * Returns the area under the ROC curve. With more than two classes, it is the mean of each one's
 * against the rest.
 * @param scores shape (n), for the positive class, or (n, classes)
 * @example rocAuc([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.8]) // 0.75
 */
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

/**
 * Returns the cross-entropy: the mean of −log p for each row's actual class. A p of 0 counts as 2⁻⁵².
 * @param probabilities shape (n), for the positive class, or (n, classes) in ascending order of class
 * @example logLoss([0, 1], [0.5, 0.5]) // 0.693
 */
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

declare("classifier", { greaterIsBetter: true, needs: "scores" }, rocAuc, averagePrecision);
declare("classifier", { greaterIsBetter: false, needs: "probabilities" }, logLoss);
