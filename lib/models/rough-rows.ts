// Rows in float32, for a first look at their distances that is then checked exactly.
import { columnMeans } from "../array/columns";
import { blasProduct, dotOf } from "../array/loops/product";
import type { Matrix } from "../array/matrix";

/** Rows less an origin and times a factor, with their squared lengths. */
export interface RoughRows {
  /** Each row is followed by spare entries, which can carry lengths into a product. */
  values: Float32Array;
  width: number;
  lengths: Float64Array;
}

const SAMPLED_ROWS = 500;

/** Enough rows, evenly spaced, to tell roughly where the others lie. */
export const sampleOf = (X: Matrix): Matrix => X.at(`::${Math.ceil(X.rows / SAMPLED_ROWS)}`);

/** An origin amid the rows, and a factor that brings them well within float32's range. */
export function frameOf(X: Matrix): { origin: Float64Array; factor: number } {
  const { data } = X.block;
  return { origin: columnMeans(sampleOf(X)), factor: Math.sqrt(X.rows / (dotOf(data, data) || 1)) };
}

/** A bound on the error of ‖x‖² − 2q·x + ‖q‖² in float32, as a share of ‖q‖² + ‖x‖². */
export const roughError = (cols: number): number => (cols + 8) * 2 ** -23;

/** Gives the row's squared length. */
function roughenRow(
  data: Float64Array,
  at: number,
  origin: Float64Array,
  factor: number,
  values: Float32Array,
  to: number,
): number {
  let length = 0;
  for (let j = 0; j < origin.length; j++) {
    const value = (data[at + j] - origin[j]) * factor;
    values[to + j] = value;
    length += value * value;
  }
  return length;
}

/** The spare entries start at 1. */
export function roughen(
  { rows, cols, data }: Matrix,
  origin: Float64Array,
  factor: number,
  spare: number,
): RoughRows {
  const width = cols + spare;
  const [values, lengths] = [new Float32Array(rows * width), new Float64Array(rows)];
  for (let i = 0; i < rows; i++) {
    lengths[i] = roughenRow(data, i * cols, origin, factor, values, i * width);
    for (let j = cols; j < width; j++) values[i * width + j] = 1;
  }
  return { values, width, lengths };
}

/** Writes the product of each of these rows with each of the others. */
export function pairProducts(rows: Float32Array, others: RoughRows, out: Float32Array): void {
  const { values, width: k, lengths } = others;
  blasProduct(
    { a: rows, b: values, flipA: false, flipB: true, m: rows.length / k, k, n: lengths.length },
    out,
  );
}
