// Charts and tables take their data in any of three forms.

/** A list of records, a polars frame or a danfo frame. */
export type Rows =
  readonly object[] | { toRecords(): object[] } | { columns: string[]; values: unknown[] };

export interface Grid {
  columns: string[];
  /** cells[row][column]. */
  cells: unknown[][];
}

export function toGrid(caller: string, rows: Rows): Grid {
  if (Array.isArray(rows)) {
    if (rows.some((row) => typeof row !== "object" || row === null)) {
      throw new TypeError(`${caller}: each row must be an object, as in [{ n: 1, error: 0.5 }].`);
    }
    const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
    return { columns, cells: rows.map((row) => columns.map((name) => row[name])) };
  }
  const frame = rows as {
    columns?: string[];
    values?: unknown[][];
    rows?: unknown;
    index?: unknown[];
  };
  if (!Array.isArray(frame?.columns)) {
    throw new TypeError(
      `${caller}: the data must be a list of records, or a polars or danfo frame.`,
    );
  }
  const cells: unknown[][] = typeof frame.rows === "function" ? frame.rows() : frame.values;
  const plain = cells.map((row) =>
    row.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)),
  );
  // A danfo frame can name its rows, as that of describe() does.
  const names = frame.index ?? [];
  if (!names.some((name) => typeof name === "string"))
    return { columns: frame.columns, cells: plain };
  return { columns: ["", ...frame.columns], cells: plain.map((row, i) => [names[i], ...row]) };
}

export function columnOf(caller: string, { columns, cells }: Grid, name: string): unknown[] {
  const at = columns.indexOf(name);
  if (at >= 0) return cells.map((row) => row[at]);
  throw new RangeError(
    `${caller}: there is no column "${name}". The columns are ${columns.join(", ")}.`,
  );
}

export function isAbsent(cell: unknown): boolean {
  return cell == null || Number.isNaN(cell);
}
