// Rows, records and data frames in one form: named columns of numbers or of categories.
import { inspect } from "node:util";
import { Matrix, type MatrixLike } from "../array/matrix";
import { range } from "../array/vector";
import { type Categorical, isMissing, toCategorical } from "./categorical";
import { toList, toMatrix, type Values } from "./input";

/** A missing number is NaN. */
export type Column = Float64Array | Categorical;

/** danfo's frames have `column`, and polars' have `getColumn`. */
interface Frame {
  readonly columns: string[];
  readonly shape: number[] | { height: number };
  column?(name: string): Values<unknown>;
  getColumn?(name: string): Values<unknown>;
}

/** A matrix, a list of rows or of records, or a danfo or polars frame. */
export type Rows = MatrixLike | readonly object[] | { readonly columns: string[] };

export const DAY = 86_400_000;

function placeIn(caller: string, names: string[], column: string | number): number {
  const place = typeof column === "number" ? column : names.indexOf(column);
  if (place >= 0 && place < names.length) return place;
  throw new RangeError(
    `${caller}: X has no column ${JSON.stringify(column)}. It has ${names.join(", ")}.`,
  );
}

export function isFrame(X: unknown): X is Frame {
  const frame = X as Frame | undefined;
  return Array.isArray(frame?.columns) && typeof (frame.getColumn ?? frame.column) === "function";
}

export function frameHeight({ shape }: Frame): number {
  return Array.isArray(shape) ? shape[0] : shape.height;
}

function isRecord(row: unknown): row is Record<string, unknown> {
  return typeof row === "object" && row !== null && !Array.isArray(row) && !isArrayOfNumbers(row);
}

function isArrayOfNumbers(X: object): boolean {
  return ArrayBuffer.isView(X) || ArrayBuffer.isView((X as Matrix).data);
}

/** Whether the columns of X have names. */
export function hasNames(X: unknown): boolean {
  return X instanceof Table ? X.isNamed : isFrame(X) || (Array.isArray(X) && isRecord(X[0]));
}

/** The names that scikit-learn gives to columns that have none. */
export function defaultNames(count: number): string[] {
  return range(count).map((j) => `x${j}`);
}

export function valuesOf(column: Column): unknown[] {
  if (column instanceof Float64Array) return Array.from(column);
  return Array.from(column.codes, (code) => (code < 0 ? null : column.levels[code]));
}

export function asCategorical(column: Column): Categorical {
  return column instanceof Float64Array ? toCategorical(column) : column;
}

/** A column's numbers, with true as 1. There are none if it holds text. */
export function numbersOf(column: Column): Float64Array | undefined {
  if (column instanceof Float64Array) return column;
  const { levels, codes } = column;
  const numbers = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    const level = codes[i] < 0 ? NaN : levels[codes[i]];
    if (typeof level === "string") return undefined;
    numbers[i] = Number(level);
  }
  return numbers;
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

function pick<T extends Float64Array | Int32Array>(from: T, rows: number[], to: T): T {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
  return to;
}

export class Table {
  constructor(
    readonly rows: number,
    readonly names: string[],
    readonly columns: Column[],
    readonly isNamed: boolean,
  ) {}

  /** With `wanted`, only those columns, in that order: by name, or by place if X has no names. */
  static from(caller: string, X: unknown, wanted?: readonly string[]): Table {
    const { rows, names, isNamed, read } = reader(caller, X);
    if (wanted && !isNamed && rows > 0 && names.length !== wanted.length) {
      throw new RangeError(
        `${caller}: X has ${names.length} columns, but the model has ${wanted.length}.`,
      );
    }
    const columns = (wanted ?? names).map((name, j) => {
      if (rows === 0) return new Float64Array(0);
      return read(wanted && isNamed ? placeIn(caller, names, name) : j);
    });
    return new Table(rows, [...(wanted ?? names)], columns, isNamed);
  }

  placeOf(caller: string, column: string | number): number {
    return placeIn(caller, this.names, column);
  }

  withoutNames(): Table {
    return new Table(this.rows, this.names, this.columns, false);
  }

  selectRows(rows: number[]): Table {
    const columns = this.columns.map((column) =>
      column instanceof Float64Array
        ? pick(column, rows, new Float64Array(rows.length))
        : { levels: column.levels, codes: pick(column.codes, rows, new Int32Array(rows.length)) },
    );
    return new Table(rows.length, this.names, columns, this.isNamed);
  }

  selectColumns(places: number[]): Table {
    const names = places.map((j) => this.names[j]);
    const columns = places.map((j) => this.columns[j]);
    return new Table(this.rows, names, columns, this.isNamed);
  }

  /** The numbers of one column, or an error that says how to encode its text. */
  numbers(caller: string, place: number): Float64Array {
    const numbers = numbersOf(this.columns[place]);
    if (numbers) return numbers;
    const text = valuesOf(this.columns[place]).find((value) => typeof value === "string");
    throw new TypeError(
      `${caller}: the column "${this.names[place]}" holds text, such as "${text}", where numbers are needed. To encode text, begin the pipeline with new TableEncoder().`,
    );
  }

  toMatrix(caller: string): Matrix {
    const X = Matrix.zeros(this.rows, this.columns.length);
    const { data, cols } = X;
    for (let j = 0; j < cols; j++) {
      const numbers = this.numbers(caller, j);
      for (let i = 0; i < numbers.length; i++) data[i * cols + j] = numbers[i];
    }
    return X;
  }

  /** The same, for a model, which can take no missing value. */
  toFiniteMatrix(caller: string): Matrix {
    const X = this.toMatrix(caller);
    const at = X.data.findIndex(Number.isNaN);
    if (at < 0) return X;
    throw new RangeError(
      `${caller}: the column "${this.names[at % X.cols]}" has a missing value at row ${Math.floor(at / X.cols)}. To fill it, begin the pipeline with new SimpleImputer() or new TableEncoder().`,
    );
  }

  /** A matrix if all is numbers. Otherwise records, or rows if the columns have no names. */
  toPlain(caller: string): Matrix | object[] {
    if (this.columns.every((column) => column instanceof Float64Array))
      return this.toMatrix(caller);
    return this.isNamed ? this.toRecords() : this.eachRow((cells) => cells);
  }

  toRecords(): object[] {
    return this.eachRow((cells) => {
      const record: Record<string, unknown> = {};
      this.names.forEach((name, j) => (record[name] = cells[j]));
      return record;
    });
  }

  private eachRow(make: (cells: unknown[]) => object): object[] {
    const columns = this.columns.map(valuesOf);
    return range(this.rows).map((i) => make(columns.map((values) => values[i])));
  }
}

interface Reader extends Pick<Table, "rows" | "names" | "isNamed"> {
  read(place: number): Column;
}

function reader(caller: string, X: unknown): Reader {
  if (X instanceof Table) return { ...X, read: (j) => X.columns[j] };
  const of = (rows: number, names: string[], cells: (j: number) => (row: number) => unknown) => ({
    rows,
    names,
    isNamed: hasNames(X),
    read: (j: number) => toColumn(caller, names[j], rows, cells(j)),
  });
  if (isFrame(X)) {
    const names = X.columns;
    return of(frameHeight(X), names, (j) => {
      const values = toList(caller, (X.getColumn ?? X.column)!.call(X, names[j]));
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
  const { rows, cols, data } = toMatrix(caller, X as MatrixLike);
  return of(rows, defaultNames(cols), (j) => (i) => data[i * cols + j]);
}
