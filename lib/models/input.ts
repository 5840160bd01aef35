// Every model's input passes through here. Places in messages count from 0, as indices do.
import { inspect } from "node:util";
import { MAX_CLASSES } from "../core/limits";
import { warn } from "../core/warnings";
import { checkFinite, Matrix, type MatrixLike } from "../array/matrix";
import { cellsOf, type Label } from "../table/column";
import { isFrame, isSeries, toTable } from "../table/convert";

export type { Label };

/** The type of a model's labels when it is not given: whatever `fit` will be passed. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `new Model()` comes before any label is seen
export type AnyLabel = any;

interface NumberArray {
  readonly shape: readonly number[];
  readonly data: ArrayLike<number>;
}

/** What danfo says that a column's `values` may be. */
type DanfoValues = ArrayLike<Label | Label[]>;

/** One value for each row: a list, a typed array, a vector, a one-column matrix or a frame's column. */
export type Values<T> =
  | ArrayLike<T>
  | NumberArray
  | { readonly dtype: unknown }
  | { readonly columns: string[] }
  | DanfoValues;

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
    const isOneRow = matrix.cols === 1 && matrix.rows === width;
    const fix = isOneRow ? " For one row, pass [row] or row.reshape(1, -1)." : "";
    throw new RangeError(
      `${caller}: X has ${matrix.cols} columns, but the model has ${width}.${fix}`,
    );
  }
  return checkFinite(matrix, caller);
}

/** The entries of y, with no copy if it holds them in a list already. */
export function toList<T>(caller: string, y: Values<T>, what = "y"): ArrayLike<T> {
  if (Array.isArray(y) || ArrayBuffer.isView(y)) return y as ArrayLike<T>;
  if (isFrame(y) || isSeries(y)) {
    const { columns } = toTable(caller, y);
    if (columns.length === 1) return cellsOf(columns[0]) as T[];
    throw new RangeError(
      `${caller}: ${what} must be one column, not a frame of ${columns.length}.`,
    );
  }
  const { shape, data } = (y ?? {}) as Partial<NumberArray>;
  if (shape && ArrayBuffer.isView(data)) {
    if (shape.length === 1 || (shape.length === 2 && shape[1] === 1)) return data as never;
    throw new RangeError(
      `${caller}: ${what} needs one value for each row, not the shape ${shape.join(" × ")}.`,
    );
  }
  const given = inspect(y, { depth: -1 });
  throw new TypeError(`${caller}: ${what} must be a list, an array or a column, not ${given}.`);
}

function oneForEachRow<T>(
  caller: string,
  y: Values<T>,
  rows: number | undefined,
  what: string,
): ArrayLike<T> {
  const list = toList(caller, y, what);
  if (rows === undefined || list.length === rows) return list;
  throw new RangeError(`${caller}: X has ${rows} rows, but ${what} has ${list.length}.`);
}

function badEntry(
  caller: string,
  what: string,
  value: unknown,
  row: number,
  wanted: string,
): Error {
  const shown = typeof value === "string" ? `"${value}"` : inspect(value);
  return new RangeError(`${caller}: ${what} is ${shown} at row ${row}, not ${wanted}.`);
}

/** A copy of y, checked to hold one finite number for each row. */
export function targetVector(
  caller: string,
  target: Values<number>,
  rows?: number,
  what = "y",
): Float64Array {
  const y = oneForEachRow(caller, target, rows, what);
  for (let i = 0; i < y.length; i++) {
    if (!Number.isFinite(y[i])) throw badEntry(caller, what, y[i], i, "a finite number");
  }
  return new Float64Array(y);
}

export interface EncodedLabels<L> {
  /** The distinct labels, in ascending order. */
  classes: L[];
  /** Each row's index into `classes`. */
  codes: Int32Array;
}

export function encodeLabels<L extends Label>(
  caller: string,
  labels: Values<L>,
  count?: number,
  what = "y",
): EncodedLabels<L> {
  const y = oneForEachRow(caller, labels, count, what);
  const rows = y.length;
  const kind = typeof y[0];
  const index = new Map<L, number>();
  for (let i = 0; i < rows; i++) {
    const label = y[i];
    if (index.has(label)) continue;
    if (!Number.isFinite(label) && typeof label !== "string" && typeof label !== "boolean") {
      throw badEntry(caller, what, label, i, "a finite number or a string");
    }
    if (typeof label !== kind) throw badEntry(caller, what, label, i, `a ${kind} as at row 0`);
    if (index.set(label, 0).size > MAX_CLASSES) {
      throw new RangeError(
        `${caller}: y has over ${MAX_CLASSES} classes. For regression, use a regressor.`,
      );
    }
  }
  const classes = [...index.keys()].sort((a, b) => (a < b ? -1 : 1));
  classes.forEach((label, code) => index.set(label, code));
  const codes = new Int32Array(rows);
  for (let i = 0; i < rows; i++) codes[i] = index.get(y[i])!;
  return { classes, codes };
}

/** More fractional labels than this are measurements, however often they recur. */
const MAX_FRACTIONAL_CLASSES = 20;

/** `encodeLabels` for a classifier, which refuses a y that is meant for regression. */
export function encodeClasses<L extends Label>(
  caller: string,
  y: Values<L>,
  rows?: number,
): EncodedLabels<L> {
  const { classes, codes } = encodeLabels(caller, y, rows);
  if (typeof classes[0] !== "number") return { classes, codes };
  const fraction = classes.find((label) => !Number.isInteger(label));
  // Classes recur, and measurements seldom do. Of just a few values, one repeat is enough.
  const recurs =
    classes.length <= (classes.length <= 4 ? Math.max(2, codes.length - 1) : codes.length / 2);
  if (fraction !== undefined && (!recurs || classes.length > MAX_FRACTIONAL_CLASSES)) {
    throw new RangeError(
      `${caller}: y is continuous, with ${classes.length} values such as ${fraction} in ${codes.length} rows. For regression, use a regressor, or a \`score\` such as meanSquaredError. If these are classes, pass them as strings.`,
    );
  }
  if (classes.length > Math.max(30, codes.length / 10)) {
    warn(`${caller} takes y as ${classes.length} classes. For regression, use a regressor.`);
  }
  return { classes, codes };
}

/** What `fit` stored, or an error if it has not been called. */
export function fitted<T>(caller: string, state: T | undefined): T {
  if (state === undefined) throw new Error(`${caller}: call fit first.`);
  return state;
}
