// Finding rows and columns by position, label or mask, and pairing two tables by their labels.
import { block } from "../../array/loops/block";
import { ge } from "../../array/loops/operations";
import { parseSlice } from "../../array/loops/select";
import type { NDArray } from "../../array/ndarray";
import { checkValue, integer } from "../../core/options";
import {
  type Cell,
  cellAt,
  cellsOf,
  type Column,
  columnOf,
  isNumeric,
  lengthOf,
  take,
} from "../../table/column";
import { isSeries, toColumn, toTable } from "../../table/convert";
import { buckets, sharedCodes } from "../../table/order";
import { checkLength, positionsUpTo, Table } from "../../table/table";
import { missingIn, otherRows, overwritten, truePositions, withFlags } from "./cells";

/** A list, a vector or a series. */
export type List = readonly unknown[] | ArrayLike<number> | NDArray | { readonly dtype: unknown };

/** One value for every row, or a list with a value for each. */
export type Values = Cell | Date | List;

export const isScalar = (value: unknown): value is Cell | Date =>
  value === null || value instanceof Date || /string|number|boolean/.test(typeof value);

/** A table with a row for each column, so that columns are found in the same way as rows. */
export function headerOf({ names }: Table): Table {
  return Table.ofLabels(columnOf(names, "string"));
}

export function sameLabels(a: Table, b: Table): boolean {
  if (a.rows !== b.rows) return false;
  if (a.index === b.index) return true;
  const [x, y] = [a.labels, b.labels];
  for (let i = 0; i < a.rows; i++) if (!Object.is(cellAt(x, i), cellAt(y, i))) return false;
  return true;
}

/** The rows of `other` that have the labels of `to`. A label that it lacks is an error, or missing. */
export function aligned(other: Table, to: Table, absent: "error" | "missing" = "error"): Table {
  if (sameLabels(other, to)) return other;
  const [{ codes }, own] = sharedCodes(to.labels, other.labels);
  const { rows, starts } = buckets(own);
  const counts = codes.map((code) => starts[code + 1] - starts[code]);
  const odd = counts.findIndex((count) => count > 1 || (count === 0 && absent === "error"));
  const found = codes.map((code, i) => (counts[i] ? rows[starts[code]] : -1));
  if (odd < 0) return other.selectRows(found).withIndex(to.index);
  throw new RangeError(
    `Values are paired by their labels, and the other has ${counts[odd]} labelled ${JSON.stringify(cellAt(to.labels, odd))}. To pair them by position, pass its .values, or resetIndex() both.`,
  );
}

export function listColumn(given: unknown): Column {
  const column = toColumn(given);
  if (column) return column;
  throw new TypeError("This needs a flat list or a series, such as frame.column(name).");
}

/** A column for the rows of a table: from a series by its labels, or from a list by position. */
export function columnFor(table: Table, given: unknown, absent?: "missing"): Column {
  if (isScalar(given)) return take(columnOf([given]), new Int32Array(table.rows));
  // A series of polars has no labels.
  if (isSeries(given) && "index" in (given as object)) {
    return aligned(toTable("A series", given), table, absent).columns[0];
  }
  const column = listColumn(given);
  checkLength("The list", lengthOf(column), table.rows);
  return column;
}

export function maskFor(table: Table, mask: unknown): Float64Array {
  const column = isScalar(mask) ? undefined : withFlags(columnFor(table, mask));
  if (column?.type === "bool") return column.values;
  if (column && table.rows === 0) return new Float64Array(0);
  throw new TypeError('A condition holds true and false, as frame.column("age").gt(30) does.');
}

export function checkedPosition(position: unknown, length: number): number {
  checkValue("A position (loc and at take labels)", position, integer);
  const at = position as number;
  if (at >= -length && at < length) return at < 0 ? at + length : at;
  throw new RangeError(`The position ${at} is out of range: there are ${length}.`);
}

/** The positions of a slice such as "2:5" or "::-1", as Python counts them. */
export function sliced(slice: string, length: number): Int32Array {
  const { first, count, step } = parseSlice(slice, length, ". The step cannot be 0");
  return positionsUpTo(count).map((k) => first + k * step);
}

const labelPlaces = new WeakMap<Column, Map<Cell, number[]>>();

/** The rows with a label. It may be quoted, and a number may be text, as within a slice. */
function rowsLabelled(table: Table, label: unknown): number[] {
  if (!table.index && Number.isInteger(label) && Number(label) >= 0 && Number(label) < table.rows) {
    return [label as number];
  }
  const { labels } = table;
  if (!labelPlaces.has(labels)) {
    labelPlaces.set(
      labels,
      Map.groupBy(positionsUpTo(table.rows), (row) => cellAt(labels, row)),
    );
  }
  const text = `${label}`.replace(/^(["'`])(.*)\1$/, "$2");
  const respelled = isNumeric(labels) ? text.trim() && Number(text) : text;
  const places = labelPlaces.get(labels)!;
  const rows =
    places.get(label as Cell) ?? (Number.isNaN(respelled) ? undefined : places.get(respelled));
  if (rows) return rows;
  throw new RangeError(
    `There is no label ${JSON.stringify(label)}. The labels begin ${cellsOf(labels, 12).join(", ")}. iloc and iat take positions.`,
  );
}

/** The one row with a label. For an index of several columns, the label is a list. */
export function rowLabelled(table: Table, label: Cell | Cell[]): number {
  const rows = rowsLabelled(table, Array.isArray(label) ? label.join(", ") : label);
  if (rows.length === 1) return rows[0];
  throw new RangeError(
    `${rows.length} rows have the label ${JSON.stringify(label)}. loc gives them all.`,
  );
}

/** Gives the positions that some cells stand for, as positions or as labels. */
export type Finder = (table: Table, cells: Cell[]) => ArrayLike<number>;

const isSlice = (cells: Cell[]): boolean => cells.length === 1 && `${cells[0]}`.includes(":");

export const byPosition: Finder = ({ rows }, cells) =>
  isSlice(cells) ? sliced(`${cells[0]}`, rows) : cells.map((at) => checkedPosition(at, rows));

export const byLabel: Finder = (table, cells) => {
  const ends = isSlice(cells) ? `${cells[0]}`.split(":") : [];
  if (ends.length !== 2 || cellsOf(table.labels).includes(cells[0])) {
    return cells.flatMap((label) => rowsLabelled(table, label));
  }
  const first = ends[0] ? rowsLabelled(table, ends[0])[0] : 0;
  return positionsUpTo(ends[1] ? rowsLabelled(table, ends[1]).at(-1)! + 1 : table.rows, first);
};

/** The rows that a selector picks, and whether it names a single one, which drops that axis. */
export function select(
  table: Table,
  wanted: unknown,
  find: Finder,
): { rows: Int32Array; isOne: boolean } {
  if (wanted === undefined || wanted === ":")
    return { rows: positionsUpTo(table.rows), isOne: false };
  if (isScalar(wanted)) {
    const cells = cellsOf(columnOf([wanted]));
    const rows = new Int32Array(find(table, cells));
    const isRange =
      isSlice(cells) && rows.length === 1 && cellAt(table.labels, rows[0]) !== cells[0];
    return { rows, isOne: rows.length === 1 && !isRange };
  }
  const list = listColumn(wanted);
  const isMask = list.type === "bool" || (isSeries(wanted) && withFlags(list).type === "bool");
  const rows = isMask ? truePositions(maskFor(table, wanted)) : find(table, cellsOf(list));
  return { rows: new Int32Array(rows), isOne: false };
}

/** The rows that have a value in at least `least` of the columns. */
export function completeRows(table: Table, least = table.names.length): Int32Array {
  if (table.columns.every((column) => column.type === "int64") && least <= table.names.length)
    return positionsUpTo(table.rows);
  const known = new Float64Array(table.rows).fill(table.names.length);
  for (const column of table.columns) {
    const { values } = missingIn(column);
    for (let i = 0; i < known.length; i++) known[i] -= values[i];
  }
  return truePositions(ge.withNumber(block([table.rows], known), least).data);
}

export function withoutRows(table: Table, labels: unknown): Table {
  return table.take(otherRows(table.rows, select(table, labels, byLabel).rows));
}

/** Sets the cells of these rows, from one value, a list with one for each, or a series. */
export function withCells(table: Table, column: Column, rows: Int32Array, values: unknown): Column {
  if (isScalar(values)) return overwritten(column, rows, columnOf([values]));
  return overwritten(column, rows, columnFor(table.take(rows), values, "missing"));
}
