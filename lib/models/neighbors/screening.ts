// The search for long rows. Products in float32, which take a quarter of the time, rule out most
// rows, and the few that their rounding leaves in doubt are measured exactly.
import { columnMeans } from "../../array/columns";
import type { Matrix } from "../../array/matrix";
import { roughProduct } from "../../array/loops/product";
import { squaredDistance } from "../distances";
import { type Neighbors, Shortlist } from "./shortlist";

const BLOCK_ENTRIES = 2 ** 20;

/** Rows less an origin and times a factor, each with room for one more entry, and their squared lengths. */
interface RoughRows {
  values: Float32Array;
  lengths: Float64Array;
}

function roughen({ rows, cols, data }: Matrix, origin: Float64Array, factor: number): RoughRows {
  const [values, lengths] = [new Float32Array(rows * (cols + 1)), new Float64Array(rows)];
  for (let i = 0, at = 0; i < rows; i++) {
    let length = 0;
    for (let j = 0; j < cols; j++, at++) {
      const value = (data[at] - origin[j]) * factor;
      values[at + i] = value;
      length += value * value;
    }
    lengths[i] = length;
  }
  return { values, lengths };
}

/** The first place from `j` on whose value is not above the limit, or the length. */
function nextWithin(values: Float32Array, j: number, limit: number): number {
  for (const last = values.length - 3; j < last; j += 4) {
    if (!(values[j] > limit && values[j + 1] > limit)) break;
    if (!(values[j + 2] > limit && values[j + 3] > limit)) break;
  }
  while (j < values.length && values[j] > limit) j++;
  return j;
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
    this.error = (cols + 6) * 2 ** -23;
    // The product of (x, this) and (−2q, 1) is the least that ‖x‖² − 2q·x can be.
    const { values, lengths } = this.rough;
    for (let i = 0; i < rows; i++) values[i * (cols + 1) + cols] = (1 - this.error) * lengths[i];
  }

  /** The rows whose distance may be among the k least. A product that overflowed rules out none. */
  private candidates(products: Float32Array, length: number, list: Shortlist): number[] {
    const { error } = this;
    const { lengths } = this.rough;
    const slack = length < 1e60 ? 2 * error * length + 1e-30 : NaN;
    const seen: number[] = [];
    let limit = Infinity;
    for (let j = 0; j < products.length; j = nextWithin(products, j + 1, limit)) {
      seen.push(j);
      list.offer(j, products[j] + 2 * error * lengths[j]);
      limit = list.limit + slack;
    }
    list.clear();
    return seen.filter((j) => !(products[j] > limit));
  }

  search(queries: Matrix, k: number, found: Neighbors): void {
    const { rows, cols, data } = this.X;
    const [list, exact] = [new Shortlist(k), queries.data];
    const { values, lengths } = roughen(queries, this.origin, -2 * this.factor);
    const width = cols + 1;
    for (let at = cols; at < values.length; at += width) values[at] = 1;
    const size = Math.max(Math.ceil(BLOCK_ENTRIES / rows), Math.min(512, 2 * cols));
    const room = new Float32Array(Math.min(size, queries.rows) * rows);
    for (let first = 0; first < queries.rows; first += size) {
      const block = values.subarray(first * width, (first + size) * width);
      const products = roughProduct(
        {
          a: block,
          b: this.rough.values,
          flipA: false,
          flipB: true,
          m: block.length / width,
          k: width,
          n: rows,
        },
        room,
      );
      for (let at = 0, i = first; at < products.length; at += rows, i++) {
        for (const j of this.candidates(products.subarray(at, at + rows), lengths[i] / 4, list))
          list.offer(j, squaredDistance(exact, i * cols, data, j * cols, cols));
        list.moveTo(found, i);
      }
    }
  }
}
