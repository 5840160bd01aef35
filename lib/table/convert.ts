// The one conversion from every form of a table: records, columns, rows, arrays and data frames.
import { read } from "../array/convert";
import { copyOf } from "../array/loops/block";
import { NDArray } from "../array/ndarray";
import { type Column, columnOf, numberColumn } from "./column";
import { columnFromPolars, type PolarsSeries } from "./polars";
import { Table, TABLE } from "./table";

type Fields = Record<PropertyKey, unknown>;

/** Makes a column of cells. The default infers its type. */
export type ColumnMaker = (cells: ArrayLike<unknown>) => Column;

/** The parts of danfo's frames and series that are read. */
interface Danfo {
  $isSeries: boolean;
  columns: string[];
  index: unknown[];
  values: unknown[];
}

const has = (value: unknown, key: PropertyKey): boolean =>
  typeof value === "object" && value !== null && key in value;

/** On a frame of polars, `in` looks among the columns only. */
const isPolarsFrame = (value: unknown): boolean =>
  typeof (value as Fields)?.getColumns === "function";

/** The table that one of our frames or series holds. */
export function heldBy(value: unknown): Table | undefined {
  return has(value, TABLE) ? ((value as Fields)[TABLE] as Table) : undefined;
}

/** Whether the value is a series: ours, danfo's or polars'. */
export function isSeries(value: unknown): boolean {
  if (heldBy(value)) return has(value, "toFrame");
  return has(value, "$isSeries") ? (value as Danfo).$isSeries : has(value, "_s");
}

/** Whether the value is a data frame: ours, danfo's or polars'. */
export function isFrame(value: unknown): boolean {
  return has(value, TABLE) || has(value, "$isSeries") ? !isSeries(value) : isPolarsFrame(value);
}

/** Whether the value is an object of named fields, and not a list, an array or a frame. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null || Symbol.iterator in value) return false;
  if (value instanceof Date || isFrame(value) || isSeries(value)) return false;
  return !("shape" in value && (ArrayBuffer.isView((value as Fields).data) || "dataSync" in value));
}

/** Whether the columns of X have names. */
export function hasNames(X: unknown): boolean {
  return X instanceof Table ? X.isNamed : isFrame(X) || (Array.isArray(X) && isRecord(X[0]));
}

/** The names that scikit-learn gives to columns that have none. */
export function defaultNames(count: number): string[] {
  return Array.from({ length: count }, (_, j) => `x${j}`);
}

/** A copy of a list, a vector or a series, as a column. It is undefined for any other value. */
export function toColumn(value: unknown, make: ColumnMaker = columnOf): Column | undefined {
  if (Array.isArray(value)) return make(value);
  if (ArrayBuffer.isView(value)) return make(value as Float64Array);
  if (isSeries(value)) return toTable("A series", value).columns[0];
  if (!(value instanceof NDArray) && !has(value, "dataSync")) return undefined;
  const { shape, data, mask } = read(value as NDArray);
  if (shape.filter((length) => length !== 1).length > 1) return undefined;
  return mask ? { type: "bool", values: copyOf(data) } : numberColumn(copyOf(data));
}

function fromRows(names: string[], rows: unknown[][], make: ColumnMaker): Table {
  const columns = names.map((_, j) => make(rows.map((row) => row[j])));
  return new Table(rows.length, names, columns);
}

function fromDanfo({ $isSeries, columns, index, values }: Danfo): Table {
  const rows = $isSeries ? values.map((cell) => [cell]) : (values as unknown[][]);
  // danfo calls a series without a name "0".
  const names = $isSeries && columns[0] === "0" ? [""] : columns.map(String);
  return fromRows(names, rows, columnOf).withLabels(columnOf(index));
}

function fromPolars(all: PolarsSeries[]): Table {
  return Table.of(all.map((series) => [series.name, columnFromPolars(series)]));
}

function fromRecords(caller: string, records: Fields[], make: ColumnMaker): Table {
  const keys = new Set<string>();
  records.forEach((record, i) => {
    if (!isRecord(record)) throw new TypeError(`${caller}: row ${i} is not a record, as row 0 is.`);
    for (const key in record) keys.add(key);
  });
  const field = (record: Fields, key: string): unknown =>
    key in Object.prototype && !Object.hasOwn(record, key) ? null : record[key];
  const columns = [...keys].map((key) => make(records.map((record) => field(record, key))));
  return new Table(records.length, [...keys], columns);
}

function fromColumns(caller: string, lists: Fields, make: ColumnMaker): Table {
  const entries = Object.entries(lists).map(([name, list]): [string, Column] => {
    const column = toColumn(list, make);
    if (column) return [name, column];
    throw new TypeError(
      `${caller}: "${name}" is not a list or a vector. The data must be a list of records, a record of columns, or a data frame.`,
    );
  });
  return Table.of(entries, caller);
}

/** Any form of a table. An array of numbers stays a matrix, which is quicker to use row by row. */
export function toTable(caller: string, X: unknown, make: ColumnMaker = columnOf): Table {
  if (X instanceof Table) return X;
  if (heldBy(X)) return heldBy(X)!;
  if (has(X, "$isSeries")) return fromDanfo(X as Danfo);
  if (isSeries(X)) return fromPolars([X as PolarsSeries]);
  if (isFrame(X)) return fromPolars((X as { getColumns(): PolarsSeries[] }).getColumns());
  if (Array.isArray(X) && isRecord(X[0])) return fromRecords(caller, X, make);
  if (Array.isArray(X) && X.every((row) => Array.isArray(row) && row.length === X[0].length)) {
    return fromRows(defaultNames(X[0]?.length ?? 0), X, make).withoutNames();
  }
  if (Array.isArray(X) && typeof X[0] === "string") {
    throw new TypeError(
      `${caller}: X needs a row for each example. For one column, write [["a"], ["b"]].`,
    );
  }
  const isShaped = isRecord(X) && Object.keys(X).sort().join() === "data,shape";
  return isRecord(X) && !isShaped ? fromColumns(caller, X, make) : Table.ofMatrix(caller, X);
}
