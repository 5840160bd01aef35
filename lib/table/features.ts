// A table as a model reads it: the columns that it was fitted on, as a matrix of numbers.
import { inspect } from "node:util";
import { Matrix, type MatrixLike } from "../array/matrix";
import { cellsOf, type Column, columnOf, compact, numbersByRow } from "./column";
import { toTable } from "./convert";
import { DAY } from "./dates";
import { Table } from "./table";

/** Rows are written this many at a time, so that they stay in the cache from column to column. */
const BLOCK_ROWS = 128;

/** A matrix, a list of rows or of records, or a data frame: ours, danfo's or polars'. */
export type Rows = MatrixLike | readonly object[] | { readonly columns: string[] };

const checked = new WeakSet<Table>();

/** The position of the first infinite value, or −1. */
export function firstInfinite(values: Float64Array): number {
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) === Infinity) return i;
  return -1;
}

function refuseOddCells(caller: string, table: Table): void {
  if (table.matrix) {
    const { data, cols } = table.matrix;
    const at = firstInfinite(data);
    if (at < 0) return;
    const place = `row ${Math.floor(at / cols)}, column ${at % cols}`;
    throw new RangeError(`${caller}: X is ${data[at]} at ${place}.`);
  }
  for (const [name, column] of table.entries) {
    let row = column.type === "float64" ? firstInfinite(column.values) : -1;
    if ("codes" in column && column.levels.some((level) => Object(level) === level)) {
      row = cellsOf(column).findIndex((cell) => Object(cell) === cell);
    }
    if (row < 0) continue;
    const shown = inspect(cellsOf(column)[row]);
    throw new RangeError(`${caller}: the column "${name}" is ${shown} at row ${row}.`);
  }
}

/** X for a model. With `wanted`, only those columns: by name, or by position if X has no names. */
export function featureTable(caller: string, X: unknown, wanted?: readonly string[]): Table {
  let table = toTable(caller, X);
  if (wanted && table.rows === 0) {
    return new Table(
      0,
      [...wanted],
      wanted.map(() => columnOf([])),
      table,
    );
  }
  if (wanted && !table.isNamed && table.names.length !== wanted.length) {
    const counts = `X has ${table.names.length} columns, but the model has ${wanted.length}`;
    throw new RangeError(`${caller}: ${counts}.`);
  }
  const wasChecked = checked.has(table);
  if (wanted) table = table.isNamed ? table.pick(wanted, caller) : table.withNames([...wanted]);
  if (!wasChecked) refuseOddCells(caller, table);
  checked.add(table);
  return table;
}

/** A column's numbers, with true as 1 and a date as days since 1970. Text has none. */
export function numbersOf(column: Column): Float64Array | undefined {
  if (column.type === "datetime") return column.values.map((time) => time / DAY);
  if ("values" in column) return column.values;
  const { levels, codes } = compact(column);
  const isNumber = (level: unknown): boolean => ["number", "boolean"].includes(typeof level);
  return levels.every(isNumber) ? numbersByRow(codes, levels.map(Number)) : undefined;
}

/** The numbers of one column, or an error that says how to encode its text. */
export function numbersIn(caller: string, table: Table, place: number): Float64Array {
  const numbers = numbersOf(table.columns[place]);
  if (numbers) return numbers;
  const text = cellsOf(table.columns[place]).find((cell) => typeof cell === "string");
  throw new TypeError(
    `${caller}: the column "${table.names[place]}" holds text, such as "${text}", where numbers are needed. To encode text, begin the pipeline with new TableEncoder().`,
  );
}

/** Numbers, with `fill` for NaN. With a `width`, the values are where each row has its 1, or −1. */
export interface Part {
  values: Float64Array | Int32Array;
  fill?: number;
  width?: number;
}

/** The parts side by side, in a new matrix. */
export function assemble(rows: number, parts: Part[]): Matrix {
  const cols = parts.reduce((total, { width = 1 }) => total + width, 0);
  const X = Matrix.zeros(rows, cols);
  const { data } = X;
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    const end = Math.min(start + BLOCK_ROWS, rows);
    let first = start * cols;
    for (const { values, fill = NaN, width } of parts) {
      for (let i = start, at = first; i < end; i++, at += cols) {
        const value = values[i];
        if (width === undefined) data[at] = Number.isNaN(value) ? fill : value;
        else if (value >= 0) data[at + value] = 1;
      }
      first += width ?? 1;
    }
  }
  return X;
}

/** A new matrix, with each column's entry of `fills` for its missing values. */
export function filledMatrix(caller: string, table: Table, fills: number[] = []): Matrix {
  if (!table.matrix) {
    const parts = table.names.map((_, j) => ({
      values: numbersIn(caller, table, j),
      fill: fills[j],
    }));
    return assemble(table.rows, parts);
  }
  const X = Matrix.from(table.matrix);
  const { cols, data } = X;
  for (let at = 0; at < data.length; at++) {
    if (Number.isNaN(data[at])) data[at] = fills[at % cols] ?? NaN;
  }
  return X;
}

/** A new matrix for a model, which can take no missing value. */
export function finiteMatrix(caller: string, table: Table): Matrix {
  const X = filledMatrix(caller, table);
  const at = X.data.findIndex(Number.isNaN);
  if (at < 0) return X;
  throw new RangeError(
    `${caller}: the column "${table.names[at % X.cols]}" has a missing value at row ${Math.floor(at / X.cols)}. To fill it, begin the pipeline with new SimpleImputer() or new TableEncoder().`,
  );
}

/** A matrix if all is numbers. Otherwise records, or rows if the columns have no names. */
export function toPlain(caller: string, table: Table): Matrix | object[] {
  const isQuantity = (column: Column): boolean => "values" in column && column.type !== "bool";
  if (table.columns.every(isQuantity)) return filledMatrix(caller, table);
  return table.isNamed ? table.toRecords() : table.toRows();
}
