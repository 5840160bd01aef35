// Tabular data in each of the forms that charts and tables take.
import { Tex } from "./text";
import { isList, isRecord, toList, type Values } from "./values";

/** A list of records, a record of columns, a polars frame or a danfo frame. */
export type Rows =
  | readonly object[]
  | { toRecords(): object[] }
  | { columns: string[]; values: unknown[] }
  | Record<string, Values>;

export interface Grid {
  columns: string[];
  length: number;
  /** Column `j`, or its first `count` cells. */
  cells(j: number, count?: number): unknown[];
}

interface Frame {
  columns: string[];
  /** polars */
  height: number;
  getColumn?(name: string): { head(count: number): { toArray(): unknown[] } };
  /** danfo */
  values: unknown[][];
  index?: unknown[];
  head(count: number): Frame;
}

export function isFrame(value: unknown): boolean {
  const frame = value as Frame & { $isSeries?: boolean };
  return (
    Array.isArray(frame?.columns) && !frame.$isSeries && (!!frame.getColumn || "values" in frame)
  );
}

export function isRecordList(value: unknown): boolean {
  const [first] = Array.isArray(value) ? value : [];
  return (
    typeof first === "object" &&
    first !== null &&
    !isList(first) &&
    !(first instanceof Date) &&
    !(first instanceof Tex)
  );
}

export function gridOf(columns: string[], lists: ArrayLike<unknown>[]): Grid {
  const length = lists[0]?.length ?? 0;
  const cells = (j: number, count = length): unknown[] =>
    Array.from({ length: Math.min(count, length) }, (_, i) => lists[j][i]);
  return { columns, length, cells };
}

function recordGrid(caller: string, rows: Record<string, unknown>[]): Grid {
  const names = new Set<string>();
  for (const row of rows) {
    if (typeof row !== "object" || row === null) {
      throw new TypeError(`${caller}: each row must be an object, as in [{ n: 1, error: 0.5 }].`);
    }
    for (const name of Object.keys(row)) names.add(name);
  }
  const columns = [...names];
  const cells = (j: number, count?: number): unknown[] =>
    rows.slice(0, count).map((row) => row[columns[j]]);
  return { columns, length: rows.length, cells };
}

function frameGrid(frame: Frame): Grid {
  const { columns } = frame;
  if (frame.getColumn) {
    const cells = (j: number, count = frame.height): unknown[] =>
      frame.getColumn!(columns[j]).head(count).toArray();
    return { columns, length: frame.height, cells };
  }
  const { index = [] } = frame;
  let firstRows: unknown[][] | undefined;
  // All the rows of a large frame take long to make.
  const head = (count?: number): unknown[][] =>
    count && count < index.length ? (firstRows ??= frame.head(count).values) : frame.values;
  // A danfo frame can name its rows, as that of describe() does.
  const named = Number(index.some((name) => typeof name === "string"));
  return {
    columns: named ? ["", ...columns] : columns,
    length: frame.index?.length ?? frame.values.length,
    cells: (j, count) =>
      j < named
        ? index.slice(0, count)
        : head(count)
            .slice(0, count)
            .map((row) => row[j - named]),
  };
}

export function toGrid(caller: string, rows: Rows): Grid {
  if (Array.isArray(rows)) return recordGrid(caller, rows);
  if (isFrame(rows)) return frameGrid(rows as Frame);
  if (!isRecord(rows) || !Object.values(rows).every(isList)) {
    throw new TypeError(
      `${caller}: the data must be a list of records, a record of columns, or a polars or danfo frame.`,
    );
  }
  const columns = Object.keys(rows);
  const lists = Object.entries(rows).map(([name, list]) => toList(caller, name, list));
  const odd = lists.findIndex((list) => list.length !== lists[0].length);
  if (odd < 0) return gridOf(columns, lists);
  throw new RangeError(
    `${caller}: "${columns[0]}" has ${lists[0].length} values, but "${columns[odd]}" has ${lists[odd].length}.`,
  );
}

export function rowsOf({ columns, length, cells }: Grid): unknown[][] {
  const lists = columns.map((_, j) => cells(j));
  return Array.from({ length }, (_, i) => lists.map((list) => list[i]));
}

export function columnOf(caller: string, grid: Grid, name: string): unknown[] {
  const at = grid.columns.indexOf(name);
  if (at >= 0) return grid.cells(at);
  throw new RangeError(
    `${caller}: there is no column "${name}". The columns are ${grid.columns.join(", ")}.`,
  );
}

export function isAbsent(cell: unknown): boolean {
  return cell == null || Number.isNaN(cell);
}
