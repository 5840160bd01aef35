// The search for long rows. Products in float32, which take a quarter of the time, rule out most
// rows, and the few that their rounding leaves in doubt are measured exactly.
import { columnMeans } from "../../array/columns";
import type { Matrix } from "../../array/matrix";
import { roughProducts } from "../../array/tensorflow";
import { squaredDistance } from "../distances";
import { type Neighbors, Shortlist } from "./shortlist";

const BLOCK_ENTRIES = 2 ** 20;

/** Rows less an origin and times a factor, with their squared lengths. */
interface RoughRows {
  values: Float32Array;
  lengths: Float64Array;
}

function roughen({ rows, cols, data }: Matrix, origin: Float64Array, factor: number): RoughRows {
  const [values, lengths] = [new Float32Array(rows * cols), new Float64Array(rows)];
  for (let i = 0, at = 0; i < rows; i++) {
    let length = 0;
    for (let j = 0; j < cols; j++, at++) {
      const value = (data[at] - origin[j]) * factor;
      values[at] = value;
      length += value * value;
    }
    lengths[i] = length;
  }
  return { values, lengths };
}

export class Screening {
  private readonly origin: Float64Array;
  private readonly factor: number;
  private readonly rough: RoughRows;
  /** A bound on the error of ‖x‖² − 2q·x, as a share of ‖q‖² + ‖x‖². */
  private readonly error: number;

  constructor(private readonly X: Matrix) {
    const { rows, cols, data } = X;
    this.origin = columnMeans(X);
    let longest = 0;
    for (let i = 0; i < rows; i++)
      longest = Math.max(longest, squaredDistance(data, i * cols, this.origin, 0, cols));
    this.factor = 1 / Math.sqrt(longest || 1);
    this.rough = roughen(X, this.origin, this.factor);
    this.error = (cols + 4) * 2 ** -23;
  }

  /** The rows whose distance may be among the k least. A product that overflowed rules out none. */
  private candidates(products: Float32Array, length: number, list: Shortlist): number[] {
    const { error } = this;
    const { lengths } = this.rough;
    const slack = length < 1e60 ? 2 * error * length + 1e-30 : NaN;
    const seen: number[] = [];
    let limit = Infinity;
    for (let j = 0; j < lengths.length; j++) {
      if ((1 - error) * lengths[j] - 2 * products[j] > limit) continue;
      seen.push(j);
      list.offer(j, (1 + error) * lengths[j] - 2 * products[j]);
      limit = list.limit + slack;
    }
    list.clear();
    return seen.filter((j) => !((1 - error) * lengths[j] - 2 * products[j] > limit));
  }

  search(queries: Matrix, k: number, found: Neighbors): void {
    const { rows, cols, data } = this.X;
    const [list, exact] = [new Shortlist(k), queries.data];
    const { values, lengths } = roughen(queries, this.origin, this.factor);
    const size = Math.max(Math.ceil(BLOCK_ENTRIES / rows), Math.min(512, 2 * cols));
    for (let first = 0; first < queries.rows; first += size) {
      const block = values.subarray(first * cols, (first + size) * cols);
      const products = roughProducts(block, this.rough.values, cols);
      for (let at = 0, i = first; at < products.length; at += rows, i++) {
        for (const j of this.candidates(products.subarray(at, at + rows), lengths[i], list))
          list.offer(j, squaredDistance(exact, i * cols, data, j * cols, cols));
        list.moveTo(found, i);
      }
    }
  }
}
