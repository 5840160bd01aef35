import { mean, sum } from "../array/vector";
import { checkOptions, integerFrom, listOf, text } from "../core/options";
import { warn } from "../core/warnings";
import type { Label, Values } from "../models/input";
import { format } from "../python/format";
import { CLASS_RULES, type ClassOptions, inOrder } from "./metrics";

export interface ReportOptions<L> extends ClassOptions<L> {
  /** A name to show for each class. */
  names?: readonly string[];
  /** The number of decimals. Default: 2. */
  digits?: number;
}

const COLUMNS = ["precision", "recall", "f1-score", "support"];

/**
 * Returns a table, as text to print, of each class's precision, recall and F1 score and their averages.
 * @param actual shape (n)
 * @param predicted shape (n)
 * @example console.log(classificationReport(["cat", "dog", "dog"], ["cat", "dog", "cat"]));
 */
export function classificationReport<L extends Label>(
  actual: Values<L>,
  predicted: Values<L>,
  options: ReportOptions<L> = {},
): string {
  const caller = "classificationReport";
  checkOptions(caller, options, { ...CLASS_RULES, names: listOf(text), digits: integerFrom(0) });
  const { classes, counts } = inOrder(caller, actual, predicted, options.classes);
  const { names = classes.map(String), digits = 2 } = options;
  if (names.length !== classes.length) {
    throw new RangeError(
      `${caller}: there are ${names.length} names for ${classes.length} classes.`,
    );
  }
  const sizes = counts.map((row) => sum(row));
  const total = sum(sizes);
  const rates = counts.map((row, k) => {
    const guesses = sum(counts.map((other) => other[k]));
    if (guesses === 0 || sizes[k] === 0) {
      warn(`${caller}: a rate of the class ${names[k]} is 0/0. It counts as 0.`);
    }
    return [guesses, sizes[k], (guesses + sizes[k]) / 2].map((whole) => row[k] / (whole || 1));
  });
  const averaged = (average: (values: number[]) => number): number[] =>
    [0, 1, 2].map((j) => average(rates.map((own) => own[j])));
  const bySize = (values: number[]): number => sum(values.map((x, k) => x * sizes[k])) / total;

  const width = Math.max("weighted avg".length, ...names.map((name) => name.length));
  const line = (name: string, cells: string[]): string =>
    `${name.padStart(width)} ${cells.map((cell) => ` ${cell.padStart(9)}`).join("")}`;
  const fixed = (value: number): string => format(value, `.${digits}f`);
  const rowOf = (name: string, values: number[], size: number): string =>
    line(name, [...values.map(fixed), String(size)]);
  const right = sum(counts.map((row, k) => row[k]));
  return [
    line("", COLUMNS),
    "",
    ...rates.map((own, k) => rowOf(names[k], own, sizes[k])),
    "",
    line("accuracy", ["", "", fixed(right / total), String(total)]),
    rowOf("macro avg", averaged(mean), total),
    rowOf("weighted avg", averaged(bySize), total),
    "",
  ].join("\n");
}
