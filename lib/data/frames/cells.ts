// What the methods of frames and series do to the cells of one column.
import { block } from "../../array/loops/block";
import { ne } from "../../array/loops/operations";
import { checkValue, oneOf } from "../../core/options";
import {
  allocateCodes,
  asCategorical,
  type Cell,
  cellAt,
  cellsOf,
  type Column,
  columnOf,
  compact,
  type Dtype,
  flagsOf,
  isMissing,
  lengthOf,
  type Numbers,
  stacked,
  take,
  toCategorical,
  toDates,
} from "../../table/column";
import { numbersOf } from "../../table/features";
import { ascending } from "../../table/order";
import { positionsUpTo } from "../../table/table";

export function mapCells(column: Column, change: (cell: Cell, row: number) => unknown): Column {
  return columnOf(
    cellsOf(column).map((cell, row) => change(cell, row)),
    column.type,
  );
}

/** The same as `mapCells` for a function without side effects. Text calls it once for each level. */
export function mapLevels(column: Column, change: (cell: Cell) => unknown): Column {
  if (!("codes" in column)) return mapCells(column, (cell) => change(cell));
  const { levels, codes } = compact(column);
  const cells = codes.includes(-1) ? [...levels, null] : levels;
  const rows = cells === levels ? codes : codes.map((code) => (code < 0 ? levels.length : code));
  const changed = cells.map((cell) => change(cell));
  // A category that nothing changes keeps its order.
  if (column.type === "category" && changed.every((cell, k) => cell === cells[k])) return column;
  return take(columnOf(changed, "string"), rows);
}

export function missingIn(column: Column): Numbers {
  if ("codes" in column) return flagsOf(column.codes.length, (i) => column.codes[i] < 0);
  const numbers = block([column.values.length], column.values);
  return { type: "bool", values: ne.of(numbers, numbers).data };
}

/** The positions of the entries that are true. A missing one is not. */
export function truePositions(flags: Float64Array): Int32Array {
  const positions = allocateCodes(flags.length + 1);
  let count = 0;
  // Without a branch: each position is written, and kept only if the count then moves on.
  for (let i = 0; i < flags.length; i++) {
    positions[count] = i;
    count += +(flags[i] > 0);
  }
  return positions.subarray(0, count);
}

/** The positions below `length` that are not among these. */
export function otherRows(length: number, rows: Int32Array): Int32Array {
  const flags = new Float64Array(length).fill(1);
  for (const row of rows) if (row >= 0) flags[row] = 0;
  return truePositions(flags);
}

/** The column with these rows replaced by `cells`, which holds one cell for each or one for all. */
export function overwritten(column: Column, rows: Int32Array, cells: Column): Column {
  if (rows.length === 0) return column;
  const length = lengthOf(column);
  const sources = positionsUpTo(length);
  const step = lengthOf(cells) === 1 ? 0 : 1;
  rows.forEach((row, k) => (sources[row] = length + k * step));
  const result = take(stacked([column, cells]), sources);
  // The cells that made the column a mixture may be gone.
  return result.type === "string" ? mapLevels(result, (cell) => cell) : result;
}

/** A file's True and False are read as text. Where truth or a number is needed, they are booleans. */
export function withFlags(column: Column): Column {
  if (!("codes" in column)) return column;
  const isFlag = (level: unknown): boolean => /^(true|false)$/i.test(`${level}`);
  if (!column.levels.some(isFlag) || !compact(column).levels.every(isFlag)) return column;
  return mapLevels(column, (cell) => (cell === null ? null : /^t/i.test(`${cell}`)));
}

export function holdsNumbers(column: Column): boolean {
  return column.type !== "datetime" && "values" in withFlags(column);
}

/** The numbers for arithmetic, in which true is 1. */
export function asNumbers(column: Column): Float64Array {
  const numbers = column.type !== "datetime" && numbersOf(withFlags(column));
  if (numbers) return numbers;
  const cells = cellsOf(column);
  const sample = cells.find((cell) => typeof cell === "string");
  if (sample === undefined && column.type !== "datetime") {
    throw new TypeError(
      "This needs numbers, and a column holds lists, arrays or objects. To join its arrays into one, write np.stack(series.values).",
    );
  }
  throw new TypeError(
    `This needs numbers, and a column holds text such as "${sample}". Leave it out with { numericOnly: true }, selectDtypes(["number"]) or a group's col([…]), or convert it with asType or getDummies.`,
  );
}

/** Each type under all the names that pandas and danfo have for it. */
const DTYPES = {
  int64: "int64",
  int32: "int64",
  int: "int64",
  float64: "float64",
  float32: "float64",
  float: "float64",
  bool: "bool",
  boolean: "bool",
  string: "string",
  str: "string",
  object: "string",
  category: "category",
  datetime: "datetime",
} as const;

export type DtypeName = keyof typeof DTYPES;

export function dtypeNamed(what: string, name: DtypeName): Dtype {
  checkValue(what, name, oneOf(...Object.keys(DTYPES)));
  return DTYPES[name];
}

/** The number that a cell spells, or NaN. */
export function numberIn(cell: Cell): number {
  return cell === null || `${cell}`.trim() === "" ? NaN : Number(cell);
}

export function converted(column: Column, name: DtypeName): Column {
  const type = dtypeNamed("asType: the type", name);
  if (type === column.type && type !== "string") return column;
  if (name === "object" && column.type !== "category") return asCategorical(column);
  if (type === "category") {
    const sorted = compact(asCategorical(column)).levels.toSorted(ascending);
    const { levels, codes } = toCategorical([...sorted, ...cellsOf(column)]);
    return { type, levels, codes: codes.subarray(sorted.length) };
  }
  if (type === "datetime") {
    const dates = toDates(column);
    if (dates) return dates;
    throw new TypeError(`asType: "${cellAt(column, 0)}" is not a date. Use toDatetime.`);
  }
  const cells = cellsOf(type === "string" ? column : withFlags(column)).map((cell) => {
    if (isMissing(cell)) {
      if (type === "string" || type === "float64") return null;
      throw new TypeError(
        `asType: a missing value cannot be ${name}. Call fillNa or dropNa first.`,
      );
    }
    if (type === "string") return String(cell);
    if (type === "bool") return Boolean(cell);
    const number = numberIn(cell);
    if (type === "float64" && !Number.isNaN(number)) return number;
    if (Number.isFinite(number)) return Math.trunc(number);
    throw new TypeError(`asType: "${cell}" cannot be ${name}. Encode text with map or getDummies.`);
  });
  return columnOf(cells, type);
}

/** Looks cells up among the keys of an object or a Map. It gives undefined for any other cell. */
export function lookUpIn(pairs: Iterable<[unknown, unknown]>): (cell: Cell) => unknown {
  const keyOf = (cell: unknown): string => (isMissing(cell) ? "NaN" : `${cell}`);
  const values = new Map(Array.from(pairs, ([key, value]) => [keyOf(key), value ?? null]));
  return (cell) => {
    const key = keyOf(cell);
    return values.get(!values.has(key) && /^(true|false)$/i.test(key) ? key.toLowerCase() : key);
  };
}
