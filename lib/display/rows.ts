// Tables as charts and `showTable` take them.
import { asGiven, cellsOf } from "../table/column";
import { isRecord, toTable } from "../table/convert";
import type { Table } from "../table/table";
import { Tex } from "./text";
import type { Values } from "./values";

export { isMissing as isAbsent } from "../table/column";
export { isFrame } from "../table/convert";

/** A list of records, a record of columns, or a data frame: ours, polars' or danfo's. */
export type Rows = readonly object[] | { readonly columns: string[] } | Record<string, Values>;

export function isRecordList(value: unknown): boolean {
  return Array.isArray(value) && isRecord(value[0]) && !(value[0] instanceof Tex);
}

/** The table with its cells as they were given. Labels that are more than row numbers come first. */
export function shownTable(caller: string, rows: Rows): Table {
  const table = Object(rows) === rows ? toTable(caller, rows, asGiven) : undefined;
  if (table && (table.isNamed || table.rows === 0)) return table.withLabelsShown();
  throw new TypeError(
    `${caller}: the data must be a list of records, a record of columns, or a data frame.`,
  );
}

/** The cells of a column. Dates are Date objects. */
export function columnOf(caller: string, table: Table, name: string): unknown[] {
  const column = table.column(name, caller);
  if (column.type !== "datetime") return cellsOf(column);
  return Array.from(column.values, (time) => (Number.isNaN(time) ? null : new Date(time)));
}
