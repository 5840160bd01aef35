// A y with several columns: one regression target in each.
import { Matrix, type MatrixLike } from "../array/matrix";
import { range } from "../array/vector";
import { cellsOf } from "../table/column";
import { isFrame, toTable } from "../table/convert";
import { targetVector, toList, type Values } from "./input";

/** One number for each row, or a row of several. */
export type Targets = Values<number> | MatrixLike;

/** The columns of y, if it is a matrix, a list of rows or a frame with more than one. */
export function severalColumns(y: unknown): Values<number>[] | undefined {
  if (isFrame(y)) {
    const { columns } = toTable("y", y);
    return columns.length > 1 ? columns.map((column) => cellsOf(column) as number[]) : undefined;
  }
  const isRows = Array.isArray(y) && Array.isArray(y[0]);
  if (!isRows && !(y instanceof Matrix && y.cols > 1)) return undefined;
  const matrix = isRows ? Matrix.from(y) : (y as Matrix);
  return range(matrix.cols).map((j) => matrix.at(":", j));
}

/** A copy of each column of y, checked to hold one finite number for each row. */
export function targetColumns(
  caller: string,
  y: Targets,
  rows?: number,
  what = "y",
): Float64Array[] {
  const columns = severalColumns(y) ?? [y as Values<number>];
  return columns.map((column) => targetVector(caller, column, rows, what));
}

/** The entries of y as a list, or its rows as lists if it has several columns. */
export function targetRows<T>(caller: string, y: Values<T>): ArrayLike<T> {
  if (Array.isArray(y) || !severalColumns(y)) return toList(caller, y);
  return Matrix.from(targetColumns(caller, y as Targets)).T.toArray() as T[];
}
