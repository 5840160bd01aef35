import { inspect } from "node:util";
import { checkedSize } from "../core/limits";
import { allocate, type Dense, multiply, qr, svd } from "./tensorflow";
import { toNumbers, type Vector } from "./vector";

/** An array of any rank, in row-major order, as the file readers return it. */
export interface NdArray {
  shape: number[];
  data: Float64Array;
}

/** Rows of numbers, or anything with a shape and row-major data, such as a `Matrix`. */
export type MatrixLike = readonly Vector[] | { readonly shape: readonly number[]; data: Vector };

/** Below this many entries, a product with a vector costs less than the call into TensorFlow. */
const NATIVE_ENTRIES = 2 ** 17;

/** A dense float64 matrix. Its methods return new values, and it needs no freeing. */
export class Matrix {
  private constructor(
    readonly rows: number,
    readonly cols: number,
    /** The entries, row after row. */
    readonly data: Float64Array,
  ) {}

  static zeros(rows: number, cols: number): Matrix {
    return new Matrix(rows, cols, allocate(checkedSize([rows, cols], "A matrix")));
  }

  static identity(size: number): Matrix {
    const matrix = Matrix.zeros(size, size);
    for (let i = 0; i < size; i++) matrix.data[i * size + i] = 1;
    return matrix;
  }

  /** A copy of the rows, or of `{ shape, data }`. A shape of one length gives one column. */
  static from(source: MatrixLike): Matrix {
    if (Array.isArray(source)) return Matrix.fromRows(source);
    const { shape, data } = (source ?? {}) as Partial<NdArray>;
    if (!Array.isArray(shape) || data?.length === undefined) {
      throw new TypeError(
        "A matrix is made from an array of rows or from { shape, data }. " +
          "For a table or a data frame, use loadDataset.",
      );
    }
    if (shape.length > 2) {
      throw new RangeError(`A matrix has two dimensions, not the shape ${shape.join(" × ")}.`);
    }
    const matrix = Matrix.zeros(shape[0] ?? 1, shape[1] ?? 1);
    if (data.length !== matrix.data.length) {
      throw new RangeError(`${data.length} numbers do not fill the shape ${shape.join(" × ")}.`);
    }
    if (ArrayBuffer.isView(data)) matrix.data.set(data);
    else copyNumbers(data, matrix, 0);
    return matrix;
  }

  private static fromRows(rows: readonly Vector[]): Matrix {
    const matrix = Matrix.zeros(rows.length, rows[0]?.length ?? 0);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (!Array.isArray(row) && !ArrayBuffer.isView(row)) {
        throw new TypeError(`Row ${i} is not a list of numbers. For one feature, use [[1], [2]].`);
      }
      if (row.length !== matrix.cols) {
        throw new RangeError(`Row ${i} has ${row.length} entries, but row 0 has ${matrix.cols}.`);
      }
      copyNumbers(row, matrix, i * matrix.cols);
    }
    return matrix;
  }

  /** @internal Takes over the data without a copy. */
  static adopt({ rows, cols, data }: Dense): Matrix {
    return new Matrix(rows, cols, data);
  }

  get shape(): [number, number] {
    return [this.rows, this.cols];
  }

  get(row: number, column: number): number {
    const i = checkedIndex(row, this.rows, "row");
    return this.data[i * this.cols + checkedIndex(column, this.cols, "column")];
  }

  row(index: number): number[] {
    return toNumbers(this.rowView(checkedIndex(index, this.rows, "row")));
  }

  /** @internal A row that shares the matrix's memory. */
  rowView(index: number): Float64Array {
    return this.data.subarray(index * this.cols, (index + 1) * this.cols);
  }

  column(index: number): number[] {
    return toNumbers(this.selectColumns([index]).data);
  }

  toArray(): number[][] {
    return Array.from({ length: this.rows }, (_, i) => this.row(i));
  }

  selectRows(indices: Vector): Matrix {
    const result = Matrix.zeros(indices.length, this.cols);
    for (let i = 0; i < indices.length; i++) {
      result.data.set(this.rowView(checkedIndex(indices[i], this.rows, "row")), i * this.cols);
    }
    return result;
  }

  selectColumns(indices: Vector): Matrix {
    const columns = Int32Array.from(toNumbers(indices), (j) =>
      checkedIndex(j, this.cols, "column"),
    );
    const { rows, cols, data } = this;
    const result = Matrix.zeros(rows, columns.length);
    for (let i = 0; i < rows; i++) gather(data, i * cols, columns, result.data, i * columns.length);
    return result;
  }

  map(change: (value: number, row: number, column: number) => number): Matrix {
    const { rows, cols, data } = this;
    const result = Matrix.zeros(rows, cols);
    for (let i = 0, at = 0; i < rows; i++) {
      for (let j = 0; j < cols; j++, at++) result.data[at] = change(data[at], i, j);
    }
    return result;
  }

  transpose(): Matrix {
    const { rows, cols, data } = this;
    const result = Matrix.zeros(cols, rows);
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < cols; j++) result.data[j * rows + i] = data[i * cols + j];
    }
    return result;
  }

  /** The product Xv or XB. */
  times(other: Vector): number[];
  times(other: Matrix): Matrix;
  times(other: Vector | Matrix): number[] | Matrix {
    return this.product(other, false);
  }

  /** The product Xᵀv or XᵀB, without forming Xᵀ. */
  transposeTimes(other: Vector): number[];
  transposeTimes(other: Matrix): Matrix;
  transposeTimes(other: Vector | Matrix): number[] | Matrix {
    return this.product(other, true);
  }

  private product(other: Vector | Matrix, transposed: boolean): number[] | Matrix {
    const [outer, inner] = transposed ? [this.cols, this.rows] : this.shape;
    const right =
      other instanceof Matrix ? other : Matrix.from({ shape: [other.length], data: other });
    if (right.rows !== inner) {
      throw new RangeError(`Cannot multiply ${outer} × ${inner} by ${right.rows} × ${right.cols}.`);
    }
    checkedSize([outer, right.cols], "A product");
    if (other !== right && this.data.length < NATIVE_ENTRIES) {
      return smallProduct(this, right.data, transposed);
    }
    const result = Matrix.adopt(multiply(this, right, transposed ? "a" : "neither"));
    return other === right ? result : toNumbers(result.data);
  }

  /** The thin factorisation X = QR. */
  qr(): { Q: Matrix; R: Matrix } {
    const { q, r } = qr(checkFinite(this, "qr"));
    return { Q: Matrix.adopt(q), R: Matrix.adopt(r) };
  }

  /** The thin factorisation X = U·diag(values)·Vᵀ, with the largest value first. */
  svd(): { U: Matrix; values: number[]; V: Matrix } {
    const { u, values, v } = svd(checkFinite(this, "svd"));
    return { U: Matrix.adopt(u), values: toNumbers(values), V: Matrix.adopt(v) };
  }

  /** @internal */
  [inspect.custom](): string {
    const cell = (x: number): string => String(Number(x.toPrecision(6))).padStart(12);
    const lines = Array.from({ length: Math.min(this.rows, 8) }, (_, i) =>
      Array.from(this.rowView(i).subarray(0, 7), cell).join(""),
    ).map((line) => (this.cols > 7 ? `${line} …` : line));
    return [`Matrix ${this.rows} × ${this.cols}`, ...lines, ...(this.rows > 8 ? ["…"] : [])].join(
      "\n",
    );
  }
}

function checkedIndex(index: number, count: number, kind: string): number {
  if (Number.isInteger(index) && index >= 0 && index < count) return index;
  throw new RangeError(`There is no ${kind} ${index}: they run from 0 to ${count - 1}.`);
}

function gather(
  from: Float64Array,
  base: number,
  offsets: Int32Array,
  to: Float64Array,
  at: number,
): void {
  for (let k = 0; k < offsets.length; k++) to[at + k] = from[base + offsets[k]];
}

/** A typed array would turn null into 0 and text into NaN without a word. */
function copyNumbers(values: Vector, { data, cols }: Matrix, offset: number): void {
  for (let k = 0; k < values.length; k++) {
    const value = values[k];
    if (typeof value !== "number") {
      const place = `Row ${Math.floor((offset + k) / cols)}, column ${(offset + k) % cols}`;
      throw new TypeError(
        `${place} is ${typeof value === "string" ? `"${value}"` : inspect(value)}, not a number.`,
      );
    }
    data[offset + k] = value;
  }
}

function smallProduct(
  { rows, cols, data }: Matrix,
  v: Float64Array,
  transposed: boolean,
): number[] {
  const result = new Array<number>(transposed ? cols : rows).fill(0);
  for (let i = 0, at = 0; i < rows; i++) {
    if (transposed) for (let j = 0; j < cols; j++) result[j] += data[at++] * v[i];
    else for (let j = 0; j < cols; j++) result[i] += data[at++] * v[j];
  }
  return result;
}

/** Returns X, or throws if it is empty or has an entry that is NaN or infinite. */
export function checkFinite(X: Matrix, caller: string): Matrix {
  const { data, rows, cols } = X;
  if (data.length === 0) throw new RangeError(`${caller}: X is empty (${rows} × ${cols}).`);
  for (let at = 0; at < data.length; at++) {
    if (Number.isFinite(data[at])) continue;
    const place = `row ${Math.floor(at / cols)}, column ${at % cols}`;
    throw new RangeError(
      `${caller}: X is ${data[at]} at ${place}. Fill or drop such values first.`,
    );
  }
  return X;
}
