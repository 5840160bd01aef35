// The one kind of column in the library. A column never changes, so tables share columns freely.
import { allocateToFill } from "../array/loops/block";
import { parseTimes, timeText } from "./dates";

export type Label = number | string | boolean;

/** One value of a table. A missing number is NaN, and any other missing value is null. */
export type Cell = Label | null;

/** NaN is missing. True is 1, and a date is its milliseconds since 1970. */
export interface Numbers {
  type: "int64" | "float64" | "bool" | "datetime";
  values: Float64Array;
}

/**
 * Row i holds levels[codes[i]], or is missing if its code is −1. Some levels may occur in no row.
 * Text and mixtures have the type "string". A "category" sorts in the order of its levels.
 */
export interface Categorical<T extends Label = Label> {
  type: "string" | "category";
  levels: readonly T[];
  codes: Int32Array;
}

export type Column = Numbers | Categorical;
export type Dtype = Column["type"];

export const isMissing = (cell: unknown): cell is null | undefined => cell == null || cell !== cell;

export const isNumeric = (column: Column): column is Numbers & { type: "int64" | "float64" } =>
  column.type === "int64" || column.type === "float64";

export const lengthOf = (column: Column): number =>
  "codes" in column ? column.codes.length : column.values.length;

/** The same as `Array.from({ length }, …)`, which takes five times as long. */
export function tabulate<T>(length: number, entry: (i: number) => T): T[] {
  const list = new Array<T>(length);
  for (let i = 0; i < length; i++) list[i] = entry(i);
  return list;
}

/** Room for codes or positions, not cleared, from the arrays' memory, which is reused promptly. */
export function allocateCodes(length: number): Int32Array {
  if (length < 1024) return new Int32Array(length);
  const { buffer, byteOffset } = allocateToFill(Math.ceil(length / 2));
  return new Int32Array(buffer, byteOffset, length);
}

function areWhole(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    // The first test settles nearly every whole number, several times as fast as the second.
    if ((value | 0) !== value && !Number.isSafeInteger(value)) return false;
  }
  return true;
}

/** Whole numbers are "int64", unless they come from a column of the type "float64". */
export function numberColumn(values: Float64Array, origin?: Dtype): Numbers {
  const isWhole = origin !== "float64" && areWhole(values);
  return { type: isWhole ? "int64" : "float64", values };
}

export function flagsOf(length: number, test: (i: number) => unknown): Numbers {
  const values = allocateToFill(length);
  for (let i = 0; i < length; i++) values[i] = test(i) ? 1 : 0;
  return { type: "bool", values };
}

/** The levels are in the order in which they first appear. */
export function toCategorical<T extends Label>(
  cells: ArrayLike<T | null | undefined>,
): Categorical<T> {
  const index = new Map<T, number>();
  const codes = new Int32Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    let code = isMissing(cell) ? -1 : index.get(cell);
    if (code === undefined) index.set(cell!, (code = index.size));
    codes[i] = code;
  }
  return { type: "string", levels: [...index.keys()], codes };
}

/** A column whose type the cells decide. `origin` is the type of the column that they came from. */
export function columnOf(cells: ArrayLike<unknown>, origin?: Dtype): Column {
  const values = allocateToFill(cells.length);
  let kind: string | undefined;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    values[i] = NaN;
    if (isMissing(cell)) continue;
    const own = cell instanceof Date ? "date" : typeof cell === "bigint" ? "number" : typeof cell;
    if (own !== (kind ??= own) || (own !== "number" && own !== "boolean" && own !== "date")) {
      const text = toCategorical(cells as Cell[]);
      return (origin === "datetime" && toDates(text)) || text;
    }
    values[i] = Number(cell);
  }
  if (!kind && (origin === "string" || origin === "category")) return toCategorical<Label>(values);
  if (kind === "boolean" || (!kind && origin === "bool")) return { type: "bool", values };
  if (kind === "date" || (!kind && origin === "datetime")) return { type: "datetime", values };
  return numberColumn(values, origin);
}

/** A column that keeps each cell as it is, for output: NaN and null stay apart, and objects stay. */
export function asGiven(cells: ArrayLike<unknown>): Column {
  return {
    type: "string",
    levels: Array.from(cells as Label[]),
    codes: new Int32Array(cells.length).map((_, i) => i),
  };
}

export function cellAt(column: Column, row: number): Cell {
  if ("codes" in column) return column.codes[row] < 0 ? null : column.levels[column.codes[row]];
  const value = column.values[row];
  if (column.type === "int64" || column.type === "float64") return value;
  if (Number.isNaN(value)) return null;
  return column.type === "bool" ? value !== 0 : timeText(value);
}

export function cellsOf(column: Column, count = Infinity): Cell[] {
  const cells = new Array<Cell>(Math.min(count, lengthOf(column)));
  if (isNumeric(column)) for (let i = 0; i < cells.length; i++) cells[i] = column.values[i];
  else for (let i = 0; i < cells.length; i++) cells[i] = cellAt(column, i);
  return cells;
}

export function asCategorical(column: Column): Categorical {
  if ("codes" in column) return column;
  return toCategorical<Label>(isNumeric(column) ? column.values : cellsOf(column));
}

/** Each row's new code, from each level's. */
export function recode(codes: Int32Array, to: Int32Array): Int32Array {
  const recoded = allocateCodes(codes.length);
  for (let i = 0; i < codes.length; i++) recoded[i] = codes[i] < 0 ? -1 : to[codes[i]];
  return recoded;
}

/** Copies the entries at these positions, and says whether one was −1, which reads position 0. */
function gather(source: Float64Array, rows: Int32Array, to: Float64Array): boolean {
  // With a branch in this loop, the engine makes an object of each number, and takes 15 times as long.
  let signs = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    to[i] = source[row & ~(row >> 31)];
    signs |= row;
  }
  return signs < 0;
}

function gathered(
  source: Float64Array,
  rows: Int32Array,
): { values: Float64Array; hasMissing: boolean } {
  const values = allocateToFill(rows.length);
  const hasMissing = gather(source, rows, values);
  if (hasMissing) for (let i = 0; i < rows.length; i++) if (rows[i] < 0) values[i] = NaN;
  return { values, hasMissing };
}

/** Each row's number, from each level's. The code −1 gives NaN. */
export function numbersByRow(codes: Int32Array, numbers: number[]): Float64Array {
  return gathered(new Float64Array(numbers), codes).values;
}

/** How many rows hold each level. */
export function countLevels({ levels, codes }: Categorical): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) counts[codes[i]]++;
  return counts;
}

/** The column without the levels that occur in no row. */
export function compact<T extends Label>(column: Categorical<T>): Categorical<T> {
  const counts = countLevels(column);
  if (!counts.includes(0)) return column;
  const levels: T[] = [];
  const places = counts.map((count, k) => (count > 0 ? levels.push(column.levels[k]) - 1 : -1));
  return { type: column.type, levels, codes: recode(column.codes, places) };
}

/** The column as dates, if it holds dates or text that spells them. */
export function toDates(column: Column, dayFirst?: boolean): Numbers | undefined {
  if (!("codes" in column)) return column.type === "datetime" ? column : undefined;
  const { levels, codes } = compact(column);
  const times = parseTimes(levels, dayFirst);
  return times && { type: "datetime", values: numbersByRow(codes, times) };
}

/** The cells at these positions. The position −1 gives a missing value. */
export function take(column: Column, rows: Int32Array): Column {
  if ("codes" in column) {
    const taken = { ...column, codes: recode(rows, column.codes) };
    // Work is done once for each level, so a few rows must not keep a great many levels.
    const isSparse = column.type === "string" && column.levels.length > 16 + 8 * rows.length;
    return isSparse ? toCategorical(cellsOf(taken)) : taken;
  }
  const { values, hasMissing } = gathered(column.values, rows);
  return { type: column.type === "int64" && hasMissing ? "float64" : column.type, values };
}

/** Several columns, one under another. */
export function stacked(parts: Column[]): Column {
  const length = parts.reduce((total, part) => total + lengthOf(part), 0);
  const types = new Set(parts.map(({ type }) => type));
  let at = 0;
  if (parts.every(isNumeric) || (types.size === 1 && "values" in parts[0])) {
    const values = allocateToFill(length);
    for (const part of parts as Numbers[]) {
      values.set(part.values, at);
      at += part.values.length;
    }
    return { type: types.size === 1 ? (parts[0] as Numbers).type : "float64", values };
  }
  if (!parts.every((part) => "codes" in part)) {
    const cells = parts.flatMap((part) => cellsOf(part));
    return columnOf(cells, types.has("datetime") ? "datetime" : parts[0].type);
  }
  const all = toCategorical(parts.flatMap(({ levels }) => levels));
  const codes = new Int32Array(length);
  let first = 0;
  for (const part of parts) {
    codes.set(recode(part.codes, all.codes.subarray(first)), at);
    at += part.codes.length;
    first += part.levels.length;
  }
  return { type: parts[0].type, levels: all.levels, codes };
}
