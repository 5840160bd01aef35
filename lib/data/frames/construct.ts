// From the arguments of the two constructors to a table.
import { anything, checkOptions, text } from "../../core/options";
import {
  type Cell,
  type Column,
  columnOf,
  lengthOf,
  type Numbers,
  numberColumn,
} from "../../table/column";
import { heldBy, isRecord, isSeries, toTable } from "../../table/convert";
import { checkLength, type Entry, Table } from "../../table/table";
import { joined } from "./joining";
import { aligned, columnFor, isScalar, type List, listColumn } from "./selection";
import { Series } from "./series";

export interface FrameOptions {
  /** The names for a matrix or a list of rows. For records or columns, those to keep. */
  columns?: readonly string[];
  /** The labels of the rows. Default: 0, 1, 2 … */
  index?: List;
}

/** Series bring their labels, lists are paired by position, and one value fills its column. */
function fromColumns(data: Record<string, unknown>, labels?: Column): Table {
  const entries = Object.entries(data).map(
    ([name, own]) => [name, isRecord(own) ? new Series(own as Record<string, Cell>) : own] as const,
  );
  const labelled = entries.flatMap(([, own]) => heldBy(own) ?? []);
  const lists = entries.filter(([, own]) => !isScalar(own));
  let rows: Table;
  if (labels) rows = Table.ofLabels(labels);
  else if (labelled.length > 0) rows = joined(labelled);
  else if (lists.length > 0 || entries.length === 0)
    rows = toTable("DataFrame", Object.fromEntries(lists));
  else
    throw new TypeError(
      "DataFrame: a column needs a list, as in { a: [1] }. For one row, write [{ a: 1 }].",
    );
  const isMade = !labels && labelled.length === 0;
  return rows.withEntries(
    entries.map(([name, own]): Entry => [
      name,
      isMade && !isScalar(own) ? rows.column(name) : columnFor(rows, own, "missing"),
    ]),
  );
}

function copied({ type, values }: Numbers): Column {
  return type === "bool" ? { type, values: values.slice() } : numberColumn(values.slice());
}

/** The `index` option picks among the labels that the data has, or else gives it some. */
function withGivenLabels(table: Table, labels: Column | undefined, hasOwn: boolean): Table {
  if (!labels) return table;
  return hasOwn ? aligned(table, Table.ofLabels(labels), "missing") : table.withLabels(labels);
}

export function frameTable(data: unknown, options: FrameOptions): Table {
  if (data instanceof Table) return data;
  checkOptions("DataFrame", options, { columns: anything, index: anything });
  const names = options.columns && Array.from(options.columns, String);
  const labels = options.index && listColumn(options.index);
  if (isSeries(data)) data = new Series(data as List).toFrame(names?.[0]);
  if (Array.isArray(data) && isSeries(data[0])) data = data.map((row: Series) => row.toDict());
  const isFlat = Array.isArray(data) && data.length > 0 && data.every(isScalar);
  const given = isFlat ? (data as Cell[]).map((cell) => [cell]) : data;
  let table = isRecord(given) ? fromColumns(given, labels) : toTable("DataFrame", given);
  if (table.names.length === 0 && names)
    table = table.withEntries(names.map((name) => [name, columnFor(table, NaN)]));
  else if (table.isNamed) table = table.pick(names);
  else {
    checkLength(
      "DataFrame: the list of columns",
      names?.length ?? table.names.length,
      table.names.length,
    );
    // The columns of a matrix are copied, so that a later change to it leaves the frame alone.
    const columns = table.columns.map((own) =>
      table.matrix && "values" in own ? copied(own) : own,
    );
    table = new Table(table.rows, names ?? columns.map((_, j) => `${j}`), columns);
  }
  return withGivenLabels(table, labels, !!heldBy(data));
}

export function seriesTable(data: unknown, options: { index?: List; name?: string }): Table {
  if (data instanceof Table) return data;
  checkOptions("Series", options, { index: anything, name: text });
  const { index, name } = options;
  const labels = index && listColumn(index);
  const hasLabels = isSeries(data) || isRecord(data);
  let table: Table;
  if (isSeries(data)) table = toTable("Series", data);
  else if (isRecord(data))
    table = Table.ofColumn(columnOf(Object.values(data))).withLabels(columnOf(Object.keys(data)));
  else if (isScalar(data))
    table = Table.ofColumn(columnOf(new Array(labels ? lengthOf(labels) : 1).fill(data)));
  else table = Table.ofColumn(listColumn(data));
  return withGivenLabels(table, labels, hasLabels).withNames([name ?? table.names[0]]);
}
