// From typed columns to a matrix: an encoding is learned from one table and applied to any.
import path from "node:path";
import { lazy } from "../../core/lazy";
import { MAX_CATEGORIES } from "../../core/limits";
import { Matrix } from "../../array/matrix";
import { median, sum } from "../../array/vector";
import { cellFault, type Column, fold } from "./columns";
import { daysSince1970 } from "./dates";
import type { Table } from "./table";

export interface ColumnEncoding {
  features: string[];
  /** Writes the features of these rows of a table into X, from column `first` on. */
  write(table: Table, rows: number[], X: Matrix, first: number): void;
}

function quantities(column: Column): Float64Array {
  if (column.kind === "number") return column.values;
  return Float64Array.from(column.values, (date) => (date === null ? NaN : daysSince1970(date)));
}

/** One feature, in which a gap gets the training median. A date counts days since 1970. */
function quantityEncoding(column: Column, trainingRows: number[]): ColumnEncoding {
  const { name, kind } = column;
  const all = quantities(column);
  const fill = lazy(() =>
    median(trainingRows.map((i) => all[i]).filter((value) => !Number.isNaN(value))),
  );
  return {
    features: trainingRows.some((i) => !Number.isNaN(all[i])) ? [name] : [],
    write(table, rows, X, first) {
      const values = quantities(table.column(name, kind));
      rows.forEach((row, i) => {
        if (Math.abs(values[row]) === Infinity)
          throw cellFault(table.cells(name), row, "is not a finite number.");
        X.data[i * X.cols + first] = Number.isNaN(values[row]) ? fill() : values[row];
      });
    },
  };
}

/** One 0/1 feature for each training category. A gap or a new category is 0 in all of them. */
function categoryEncoding(
  { name, values }: Column,
  trainingRows: number[],
  caseSensitive: boolean,
): ColumnEncoding {
  // 1 and 1.0 are one category, but two long codes that round to the same double are not.
  const key = (category: string): string =>
    (caseSensitive ? category : fold(category)).replace(/^(-?\d+)[.,]0+$/, "$1");
  const spelling = new Map<string, string>();
  for (const category of new Set(trainingRows.map((i) => values[i] as string | null))) {
    if (category !== null) spelling.set(key(category), category);
  }
  if (spelling.size > MAX_CATEGORIES) {
    throw new Error(
      `the column "${name}" has ${spelling.size} categories, and the limit is ${MAX_CATEGORIES}. If it holds names or codes, list it in the \`ignore\` option.`,
    );
  }
  const keys = [...spelling.keys()].sort();
  const offsets = new Map(keys.map((own, k) => [own, k]));
  return {
    features: keys.map((own) => `${name}=${spelling.get(own)}`),
    write(table, rows, X, first) {
      const categories = table.column(name, "text").values as (string | null)[];
      const unseen: string[] = [];
      rows.forEach((row, i) => {
        const category = categories[row];
        const offset = offsets.get(key(category ?? ""));
        if (offset !== undefined) X.data[i * X.cols + first + offset] = 1;
        else if (category !== null) unseen.push(category);
      });
      if (unseen.length <= rows.length / 2) return;
      console.warn(
        `${path.basename(table.file)}: most of the column "${name}" is unknown to the training file, such as "${unseen[0]}".`,
      );
    },
  };
}

/** A column with no value in the training rows gives no feature. */
export function learnEncodings(
  columns: Column[],
  trainingRows: number[],
  caseSensitive: boolean,
): ColumnEncoding[] {
  return columns
    .map((column) =>
      column.kind === "text"
        ? categoryEncoding(column, trainingRows, caseSensitive)
        : quantityEncoding(column, trainingRows),
    )
    .filter(({ features }) => features.length > 0);
}

export function applyEncodings(encodings: ColumnEncoding[], table: Table, rows: number[]): Matrix {
  const X = Matrix.zeros(rows.length, sum(encodings.map(({ features }) => features.length)));
  let first = 0;
  for (const encoding of encodings) {
    encoding.write(table, rows, X, first);
    first += encoding.features.length;
  }
  return X;
}
