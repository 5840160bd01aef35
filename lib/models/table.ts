// Rows, records and data frames in one form: named columns of numbers or of categories.
import { Matrix, type MatrixLike } from "../array/matrix";
import { range } from "../array/vector";
import { type Categorical, toCategorical } from "./categorical";
import { isFrame } from "./frame";
import { type Column, defaultNames, isRecord, readColumns } from "./read-columns";

/** Rows are written this many at a time, so that they stay in the cache from column to column. */
const BLOCK_ROWS = 256;

/** A matrix, a list of rows or of records, or a danfo or polars frame. */
export type Rows = MatrixLike | readonly object[] | { readonly columns: string[] };

function placeIn(caller: string, names: string[], column: string | number): number {
  const place = typeof column === "number" ? column : names.indexOf(column);
  if (place >= 0 && place < names.length) return place;
  throw new RangeError(
    `${caller}: X has no column ${JSON.stringify(column)}. It has ${names.join(", ")}.`,
  );
}

/** Whether the columns of X have names. */
export function hasNames(X: unknown): boolean {
  return X instanceof Table ? X.isNamed : isFrame(X) || (Array.isArray(X) && isRecord(X[0]));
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

/** A matrix, or a block of its rows. */
export type Target = Pick<Matrix, "data" | "cols">;

/** Writes the values into a column of X, with `fill` for each NaN. */
export function writeFilled(
  values: ArrayLike<number>,
  fill: number,
  X: Target,
  column: number,
): void {
  const { data, cols } = X;
  for (let i = 0; i < values.length; i++) {
    data[i * cols + column] = Number.isNaN(values[i]) ? fill : values[i];
  }
}

function pick<T extends Float64Array | Int32Array>(from: T, rows: number[], to: T): T {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
  return to;
}

export class Table {
  /** The matrix that the table was made from, if any. It may be the user's own. */
  readonly matrix?: Matrix;

  constructor(
    readonly rows: number,
    readonly names: string[],
    private source: Column[] | Matrix,
    readonly isNamed: boolean,
  ) {
    this.matrix = Array.isArray(source) ? undefined : source;
  }

  get columns(): Column[] {
    if (Array.isArray(this.source)) return this.source;
    const { data } = this.source.T;
    return (this.source = this.names.map((_, j) =>
      data.subarray(j * this.rows, (j + 1) * this.rows),
    ));
  }

  /** With `wanted`, only those columns, in that order: by name, or by place if X has no names. */
  static from(caller: string, X: unknown, wanted?: readonly string[]): Table {
    const isNamed = hasNames(X);
    const source =
      X instanceof Table
        ? (X.matrix ?? { rows: X.rows, names: X.names, read: (j: number) => X.columns[j] })
        : readColumns(caller, X);
    const { rows } = source;
    const names = "read" in source ? source.names : defaultNames(source.cols);
    if (wanted && !isNamed && rows > 0 && names.length !== wanted.length) {
      throw new RangeError(
        `${caller}: X has ${names.length} columns, but the model has ${wanted.length}.`,
      );
    }
    if (!("read" in source) && rows > 0)
      return new Table(rows, [...(wanted ?? names)], source, false);
    const columns = (wanted ?? names).map((name, j) => {
      if (rows === 0 || !("read" in source)) return new Float64Array(0);
      return source.read(wanted && isNamed ? placeIn(caller, names, name) : j);
    });
    return new Table(rows, [...(wanted ?? names)], columns, isNamed);
  }

  placeOf(caller: string, column: string | number): number {
    return placeIn(caller, this.names, column);
  }

  withoutNames(): Table {
    return new Table(this.rows, this.names, this.matrix ?? this.source, false);
  }

  selectRows(rows: number[]): Table {
    if (this.matrix) return new Table(rows.length, this.names, this.matrix.selectRows(rows), false);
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

  /** A new matrix, with each column's entry of `fills` for its missing values. */
  toMatrix(caller: string, fills: number[] = this.names.map(() => NaN)): Matrix {
    const X = Matrix.zeros(this.rows, this.names.length);
    const { rows, cols, data } = X;
    if (this.matrix) {
      const given = this.matrix.data;
      for (let at = 0; at < data.length;) {
        for (let j = 0; j < cols; j++, at++)
          data[at] = Number.isNaN(given[at]) ? fills[j] : given[at];
      }
      return X;
    }
    const columns = range(cols).map((j) => this.numbers(caller, j));
    for (let first = 0; first < rows; first += BLOCK_ROWS) {
      const block = { cols, data: data.subarray(first * cols) };
      columns.forEach((own, j) =>
        writeFilled(own.subarray(first, first + BLOCK_ROWS), fills[j], block, j),
      );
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
