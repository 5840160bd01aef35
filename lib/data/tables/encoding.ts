// From typed columns to a matrix: an encoding is learned from one table and applied to any.

import { learnCategories, medianOfKnown } from "../../preprocess/column-rules";
import { numbersByRow, recode, toFloats, type TypedColumn } from "./rules/columns";
import { daysSince1970 } from "./rules/dates";
import type { Numbers, Texts } from "./sheet";
import { fold, reportMerges } from "./rules/spellings";
import type { Table } from "./table";
import type { Part } from "./to-matrix";

export interface Encoding {
  features: string[];
  /** This column of another file. */
  read(table: Table): Part;
}

/** An encoding, and the column that it was learned from. */
type Learned = [Encoding, Part];

/** A date counts days since 1970. */
function quantities(column: TypedColumn): Numbers {
  if (column.kind === "number") return column.values;
  return numbersByRow(column.codes, column.levels.map(daysSince1970));
}

export function refuseInfinite(table: Table, column: TypedColumn): TypedColumn {
  if (column.kind !== "number" || column.values instanceof Int32Array) return column;
  const { name, values } = column;
  const row = Math.max(values.indexOf(Infinity), values.indexOf(-Infinity));
  if (row >= 0) throw table.fault(name, row, "is not a finite number.");
  return column;
}

/** One feature, in which a missing value gets the training median. */
function learnQuantity(column: TypedColumn): Learned {
  const { name, kind } = column;
  const training = quantities(column);
  let median: number | undefined;
  function part(values: Numbers): Part {
    if (values instanceof Float64Array && values.includes(NaN))
      median ??= medianOfKnown(toFloats(training));
    return { values, fill: median };
  }
  const features = training.every(Number.isNaN) ? [] : [name];
  const read = (table: Table): Part =>
    part(quantities(refuseInfinite(table, table.column(name, kind))));
  return [{ features, read }, part(training)];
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
  const place = new Map<string | null, number>(categories.map((category, k) => [category, k]));
  const exact = (level: string): string | undefined => spelling.get(withoutZeros(level));
  const nearest = (level: string): string | null => exact(level) ?? byKey.get(key(level)) ?? null;

  function part(column: Texts): Part {
    const places = column.levels.map((level) => place.get(nearest(level)) ?? -1);
    return { values: recode(column.codes, places), width: categories.length };
  }
  function read(table: Table): Part {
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
    return part(column);
  }
  const features = categories.map((category) => `${name}=${category}`);
  return [{ features, read }, part(training)];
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
