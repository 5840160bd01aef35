// From typed columns to a matrix: an encoding is learned from one table and applied to any.

import { learnCategories, medianOfKnown, writeOneHot } from "../../preprocess/column-rules";
import { numbersWriter, type Writer } from "./blocks";
import { numbersByRow, respell, toFloats, type TypedColumn } from "./rules/columns";
import { daysSince1970 } from "./rules/dates";
import type { Numbers, Texts } from "./sheet";
import { fold, reportMerges } from "./rules/spellings";
import type { Table } from "./table";

export interface Encoding {
  features: string[];
  /** How to write this column of another file. */
  read(table: Table): Writer;
}

/** An encoding, and the way to write the column that it was learned from. */
type Learned = [Encoding, Writer];

/** A date counts days since 1970. */
function quantities(column: TypedColumn): Numbers {
  if (column.kind === "number") return column.values;
  return numbersByRow(column.codes, column.levels.map(daysSince1970));
}

export function refuseInfinite(table: Table, column: TypedColumn): TypedColumn {
  if (column.kind !== "number" || column.values instanceof Int32Array) return column;
  const { name, values } = column;
  for (let i = 0; i < values.length; i++)
    if (Math.abs(values[i]) === Infinity) throw table.fault(name, i, "is not a finite number.");
  return column;
}

/** One feature, in which a missing value gets the training median. */
function learnQuantity(column: TypedColumn): Learned {
  const { name, kind } = column;
  const training = quantities(column);
  let median: number | undefined;
  function writer(values: Numbers): Writer {
    if (values instanceof Float64Array && values.includes(NaN))
      median ??= medianOfKnown(toFloats(training));
    return numbersWriter(values, median);
  }
  const features = training.every(Number.isNaN) ? [] : [name];
  const read = (table: Table): Writer =>
    writer(quantities(refuseInfinite(table, table.column(name, kind))));
  return [{ features, read }, writer(training)];
}

/** 1 and 1.0 are one category, but two long codes that round to the same double are not. */
const withoutZeros = (level: string): string => level.replace(/^(-?\d+)[.,]0+$/, "$1");

/** One 0/1 feature for each training category. A missing or new category is 0 in all of them. */
function learnOneHot(name: string, training: Texts, caseSensitive?: boolean): Learned {
  const key = (level: string): string => withoutZeros(caseSensitive ? level : fold(level));
  const found = learnCategories(name, training, "list it in the `ignore` option");
  const spelling = new Map(found.map((level) => [withoutZeros(level), level]));
  const categories = [...spelling.values()].sort((a, b) =>
    key(a) < key(b) ? -1 : Number(key(a) > key(b)),
  );
  const byKey = new Map(categories.map((category) => [key(category), category]));
  const exact = (level: string): string | undefined => spelling.get(withoutZeros(level));
  const nearest = (level: string): string | null => exact(level) ?? byKey.get(key(level)) ?? null;

  function writer(column: Texts): Writer {
    const { levels, codes } = respell(column, nearest);
    const write: Writer["write"] = (start, end, block, first) =>
      writeOneHot({ levels, codes: codes.subarray(start, end) }, categories, block, first);
    return { width: categories.length, write };
  }
  function read(table: Table): Writer {
    const column = table.column(name, "text") as Texts;
    const { levels, codes } = column;
    const merged = levels.filter((level) => !exact(level) && nearest(level));
    const merges = new Map(merged.map((level) => [level, nearest(level)!]));
    if (merges.size > 0) table.warn(reportMerges(name, merges, caseSensitive === false));
    const isNew = levels.map((level) => nearest(level) === null);
    if (codes.filter((code) => isNew[code]).length > codes.length / 2) {
      const example = levels[isNew.indexOf(true)];
      table.warn(
        `most of the column "${name}" is unknown to the training file, such as "${example}".`,
      );
    }
    return writer(column);
  }
  const features = categories.map((category) => `${name}=${category}`);
  return [{ features, read }, writer(training)];
}

/** A column with no value gives no feature. */
export function learnEncodings(columns: TypedColumn[], caseSensitive?: boolean): Learned[] {
  return columns
    .map((column) =>
      column.kind === "text"
        ? learnOneHot(column.name, column, caseSensitive)
        : learnQuantity(column),
    )
    .filter(([{ features }]) => features.length > 0);
}
