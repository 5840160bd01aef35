// One column of a frame. Columns never change, so frames share them freely.

export type Cell = number | string | boolean | null;

/** danfo's names of the types. All numbers are float64, whatever their column is called. */
export const DTYPES = ["int32", "float32", "string", "boolean"] as const;
export type Dtype = (typeof DTYPES)[number];

/** Numbers are a Float64Array, in which NaN is missing. In any other column, null is. */
export interface Column {
  dtype: Dtype;
  values: Float64Array | Cell[];
}

export const isMissing = (cell: unknown): boolean => cell == null || Number.isNaN(cell);

export const isNumeric = ({ values }: Column): boolean => values instanceof Float64Array;

export function numberColumn(values: Float64Array, origin?: Dtype): Column {
  let whole = origin !== "float32";
  for (let i = 0; whole && i < values.length; i++) whole = Number.isSafeInteger(values[i]);
  return { dtype: whole ? "int32" : "float32", values };
}

/** A column whose type all the cells decide. `origin` is that of the column that they came from. */
export function columnOf(cells: ArrayLike<unknown>, origin?: Dtype): Column {
  let [numbers, flags, others] = [0, 0, 0];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (isMissing(cell)) continue;
    if (typeof cell === "number") numbers++;
    else if (typeof cell === "boolean") flags++;
    else others++;
  }
  const known = numbers + flags + others;
  if (known === numbers && (known > 0 || (origin !== "string" && origin !== "boolean"))) {
    const values = new Float64Array(cells.length);
    for (let i = 0; i < cells.length; i++) values[i] = (cells[i] as number | null) ?? NaN;
    return numberColumn(values, origin);
  }
  const values = tabulate(cells.length, (i) => (isMissing(cells[i]) ? null : (cells[i] as Cell)));
  return { dtype: known === 0 ? origin! : known === flags ? "boolean" : "string", values };
}

/** As `Array.from({ length }, …)`, which takes five times as long. */
export function tabulate<T>(length: number, entry: (i: number) => T): T[] {
  const list = new Array<T>(length);
  for (let i = 0; i < length; i++) list[i] = entry(i);
  return list;
}

export function numbersOf(length: number, entry: (i: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = entry(i);
  return values;
}

export function flagsOf(length: number, test: (i: number) => boolean): Column {
  return { dtype: "boolean", values: tabulate(length, test) };
}

export function counting(length: number): Column {
  return { dtype: "int32", values: numbersOf(length, (i) => i) };
}

export const cellsOf = ({ values }: Column): Cell[] => tabulate(values.length, (i) => values[i]);

export function mapCells(column: Column, change: (cell: Cell, i: number) => unknown): Column {
  const { values, dtype } = column;
  return columnOf(
    tabulate(values.length, (i) => change(values[i], i)),
    dtype,
  );
}

export function positionsWhere(length: number, test: (i: number) => unknown): Int32Array {
  const positions = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) positions[count++] = i;
  return positions.subarray(0, count);
}

/** The cells at these positions. Position −1 gives a missing value. */
export function take({ dtype, values }: Column, rows: ArrayLike<number>): Column {
  if (!(values instanceof Float64Array)) {
    const cells = new Array<Cell>(rows.length);
    for (let i = 0; i < rows.length; i++) cells[i] = rows[i] < 0 ? null : values[rows[i]];
    return { dtype, values: cells };
  }
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    if (rows[i] >= 0) taken[i] = values[rows[i]];
    else [taken[i], dtype] = [NaN, "float32"];
  }
  return { dtype, values: taken };
}

/** One column under another. */
export function stacked(parts: Column[]): Column {
  const origin = parts.find(({ dtype }) => dtype === "float32") ?? parts[0];
  if (!parts.every(isNumeric)) {
    const lists = parts.map((part) => (isNumeric(part) ? cellsOf(part) : (part.values as Cell[])));
    // concat is quick, but takes only so many arguments.
    const cells = lists.length < 1000 ? ([] as Cell[]).concat(...lists) : lists.flat();
    return columnOf(cells, origin.dtype);
  }
  const all = new Float64Array(parts.reduce((total, { values }) => total + values.length, 0));
  let at = 0;
  for (const { values } of parts) {
    all.set(values as Float64Array, at);
    at += values.length;
  }
  return numberColumn(all, origin?.dtype);
}

/** A file's True and False are read as text. Where truth or a number is needed, they are booleans. */
export function withFlags(column: Column): Column {
  const isFlag = (cell: Cell): boolean => cell === null || /^(true|false)$/i.test(cell as string);
  if (column.dtype !== "string" || !(column.values as Cell[]).every(isFlag)) return column;
  return mapCells(column, (cell) => (cell === null ? null : /^t/i.test(cell as string)));
}

/** For arithmetic, in which true is 1. */
export function asNumbers(column: Column): Float64Array {
  const { dtype, values } = withFlags(column);
  if (values instanceof Float64Array) return values;
  const sample = values.find((cell) => cell !== null);
  if (dtype === "boolean" || sample === undefined)
    return numbersOf(values.length, (i) => Number(values[i] ?? NaN));
  throw new TypeError(
    `This needs numbers, and a column holds text such as "${sample}". ` +
      'Leave it out with selectDtypes(["int32", "float32"]) or a group\'s col([…]), or convert it with asType or getDummies.',
  );
}
