// Every model's input passes through here. Places in messages count from 0, as indices do.
import { inspect } from "node:util";
import { MAX_CLASSES } from "../core/limits";
import { checkFinite, Matrix, type MatrixLike } from "./matrix";
import type { Vector } from "./vector";

export type Label = number | string | boolean;

/** The type of a model's labels when it is not given: whatever `fit` will be passed. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `new Model()` comes before any label is seen
export type AnyLabel = any;

/** X as a matrix, with no copy if it is one. Its entries are not examined. */
export function toMatrix(caller: string, X: MatrixLike): Matrix {
  try {
    return X instanceof Matrix ? X : Matrix.from(X);
  } catch (error) {
    (error as Error).message = `${caller}, X: ${(error as Error).message}`;
    throw error;
  }
}

/** X as a matrix of finite numbers, with at least one row and one column. */
export function trainingMatrix(caller: string, X: MatrixLike): Matrix {
  return checkFinite(toMatrix(caller, X), caller);
}

/** X as a matrix of finite numbers, as wide as the one that the model was fitted on. */
export function predictionMatrix(caller: string, X: MatrixLike, width: number): Matrix {
  const matrix = toMatrix(caller, X);
  if (matrix.rows === 0) return Matrix.zeros(0, width);
  if (matrix.cols !== width) {
    throw new RangeError(`${caller}: X has ${matrix.cols} columns, but the model has ${width}.`);
  }
  return checkFinite(matrix, caller);
}

function checkCount(caller: string, y: ArrayLike<unknown>, rows: number): void {
  if (!Array.isArray(y) && !ArrayBuffer.isView(y)) {
    throw new TypeError(`${caller}: y must be an array. For an array from a file, pass its .data.`);
  }
  if (y.length !== rows)
    throw new RangeError(`${caller}: X has ${rows} rows, but y has ${y.length}.`);
}

function badEntry(caller: string, value: unknown, row: number, wanted: string): Error {
  const shown = typeof value === "string" ? `"${value}"` : inspect(value);
  return new RangeError(`${caller}: y is ${shown} at row ${row}, not ${wanted}.`);
}

/** A copy of y, checked to hold one finite number for each row. */
export function targetVector(caller: string, y: Vector, rows: number): Float64Array {
  checkCount(caller, y, rows);
  for (let i = 0; i < rows; i++) {
    if (!Number.isFinite(y[i])) throw badEntry(caller, y[i], i, "a finite number");
  }
  return Float64Array.from(y);
}

export interface EncodedLabels<L> {
  /** The distinct labels, in ascending order. */
  classes: L[];
  /** Each row's index into `classes`. */
  codes: Int32Array;
}

export function encodeLabels<L extends Label>(
  caller: string,
  y: ArrayLike<L>,
  rows: number,
): EncodedLabels<L> {
  checkCount(caller, y, rows);
  const kind = typeof y[0];
  const index = new Map<L, number>();
  for (let i = 0; i < rows; i++) {
    const label = y[i];
    if (index.has(label)) continue;
    if (!Number.isFinite(label) && typeof label !== "string" && typeof label !== "boolean") {
      throw badEntry(caller, label, i, "a finite number or a string");
    }
    if (typeof label !== kind) throw badEntry(caller, label, i, `a ${kind} as at row 0`);
    if (index.set(label, 0).size > MAX_CLASSES) {
      throw new RangeError(`${caller}: y has over ${MAX_CLASSES} classes. Is it a quantity?`);
    }
  }
  const classes = [...index.keys()].sort((a, b) => (a < b ? -1 : 1));
  classes.forEach((label, code) => index.set(label, code));
  const codes = new Int32Array(rows);
  for (let i = 0; i < rows; i++) codes[i] = index.get(y[i])!;
  return { classes, codes };
}

/** What `fit` stored, or an error if it has not been called. */
export function fitted<T>(caller: string, state: T | undefined): T {
  if (state === undefined) throw new Error(`${caller}: call fit first.`);
  return state;
}
