// Columns into a row-major matrix. One whole column at a time would miss the cache at every entry.
import { Matrix } from "../../array/matrix";
import { sum } from "../../array/vector";
import type { Numbers } from "./sheet";

const BLOCK_ROWS = 128;

/** Numbers, with `fill` for NaN. With a `width`, they are instead where each row has its 1, or −1. */
export interface Part {
  values: Numbers;
  fill?: number;
  width?: number;
}

function write(
  { data, cols }: Matrix,
  first: number,
  part: Part,
  start: number,
  end: number,
): void {
  const { values, fill = NaN, width } = part;
  for (let i = start, at = start * cols + first; i < end; i++, at += cols) {
    const value = values[i];
    if (!width) data[at] = Number.isNaN(value) ? fill : value;
    else if (value >= 0) data[at + value] = 1;
  }
}

export function toMatrix(rows: number, parts: Part[]): Matrix {
  const X = Matrix.zeros(rows, sum(parts.map(({ width = 1 }) => width)));
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    let first = 0;
    for (const part of parts) {
      write(X, first, part, start, Math.min(start + BLOCK_ROWS, rows));
      first += part.width ?? 1;
    }
  }
  return X;
}
