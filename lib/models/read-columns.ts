// The columns of a list of rows, a list of records or a data frame.
import { inspect } from "node:util";
import type { Matrix, MatrixLike } from "../array/matrix";
import { range } from "../array/vector";
import { type Categorical, isMissing, toCategorical } from "./categorical";
import { columnOf, frameHeight, isFrame } from "./frame";
import { toList, toMatrix, type Values } from "./input";

/** A missing number is NaN. */
export type Column = Float64Array | Categorical;

export const DAY = 86_400_000;

export function isRecord(row: unknown): row is Record<string, unknown> {
  return typeof row === "object" && row !== null && !Array.isArray(row) && !isArrayOfNumbers(row);
}

function isArrayOfNumbers(X: object): boolean {
  return ArrayBuffer.isView(X) || ArrayBuffer.isView((X as Matrix).data);
}

/** The names that scikit-learn gives to columns that have none. */
export function defaultNames(count: number): string[] {
  return range(count).map((j) => `x${j}`);
}

/** A date counts the days since 1970. */
function toColumn(
  caller: string,
  name: string,
  rows: number,
  at: (row: number) => unknown,
): Column {
  function cell(row: number): number | string | boolean {
    const value = at(row);
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (Number.isFinite(value)) return value as number;
    if (isMissing(value)) return NaN;
    if (typeof value === "bigint") return Number(value);
    if (value instanceof Date) return value.getTime() / DAY;
    throw new RangeError(`${caller}: the column "${name}" is ${inspect(value)} at row ${row}.`);
  }
  const numbers = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    const value = cell(i);
    if (typeof value !== "number") return toCategorical(range(rows).map(cell));
    numbers[i] = value;
  }
  return numbers;
}

export interface ColumnReader {
  rows: number;
  names: string[];
  read(place: number): Column;
}

/** An array of numbers stays a matrix, which is quicker to use row by row. */
export function readColumns(caller: string, X: unknown): ColumnReader | Matrix {
  const of = (rows: number, names: string[], cells: (j: number) => (row: number) => unknown) => ({
    rows,
    names,
    read: (j: number) => toColumn(caller, names[j], rows, cells(j)),
  });
  if (isFrame(X)) {
    const names = X.columns;
    return of(frameHeight(X), names, (j) => {
      const values = toList(caller, columnOf(X, names[j]) as Values<unknown>);
      return (i) => values[i];
    });
  }
  if (Array.isArray(X) && isRecord(X[0])) {
    const bad = X.findIndex((row) => !isRecord(row));
    if (bad >= 0) throw new TypeError(`${caller}: row ${bad} is not a record, as row 0 is.`);
    const keys = new Set<string>();
    for (const record of X) for (const key in record) keys.add(key);
    const names = [...keys];
    return of(X.length, names, (j) => (i) => X[i][names[j]]);
  }
  if (Array.isArray(X) && X.every((row) => Array.isArray(row) && row.length === X[0].length)) {
    return of(X.length, defaultNames(X[0]?.length ?? 0), (j) => (i) => X[i][j]);
  }
  if (Array.isArray(X) && typeof X[0] === "string") {
    throw new TypeError(
      `${caller}: X needs a row for each example. For one column, write [["a"], ["b"]].`,
    );
  }
  const matrix = toMatrix(caller, X as MatrixLike);
  const { cols, data } = matrix;
  for (let at = 0; at < data.length; at++) {
    if (Math.abs(data[at]) !== Infinity) continue;
    const place = `row ${Math.floor(at / cols)}, column ${at % cols}`;
    throw new RangeError(`${caller}: X is ${data[at]} at ${place}.`);
  }
  return matrix;
}
