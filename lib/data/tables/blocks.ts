// Columns into a row-major matrix. One whole column at a time would miss the cache at every entry.
import { Matrix } from "../../array/matrix";
import { sum } from "../../array/vector";
import { writeFilled } from "../../preprocess/column-rules";
import type { Numbers } from "./sheet";

const BLOCK_ENTRIES = 2 ** 15;
const LEAST_BLOCK_ROWS = 64;

/** The source of some neighbouring columns of a matrix. */
export interface Writer {
  width: number;
  /** Writes its rows from `start` to `end` into `block`, from column `first` on. */
  write(start: number, end: number, block: Pick<Matrix, "data" | "cols">, first: number): void;
}

export function numbersWriter(values: Numbers, fill = NaN): Writer {
  return {
    width: 1,
    write: (start, end, block, first) =>
      writeFilled(values.subarray(start, end), fill, block, first),
  };
}

export function toMatrix(rows: number, writers: Writer[]): Matrix {
  const X = Matrix.zeros(rows, sum(writers.map(({ width }) => width)));
  const { data, cols } = X;
  const step = Math.max(LEAST_BLOCK_ROWS, Math.ceil(BLOCK_ENTRIES / cols));
  for (let start = 0; start < rows; start += step) {
    const block = { cols, data: data.subarray(start * cols) };
    let first = 0;
    for (const { width, write } of writers) {
      write(start, start + step, block, first);
      first += width;
    }
  }
  return X;
}
