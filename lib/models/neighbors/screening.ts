// The search for long rows. Products in float32, which take half the time, rule out most
// rows, and the few that their rounding leaves in doubt are measured exactly.
import type { Matrix } from "../../array/matrix";
import { squaredDistance } from "../distances";
import { frameOf, pairProducts, roughen, roughError, type RoughRows } from "../rough-rows";
import { type Neighbors, roomForNeighbors, Shortlist } from "./shortlist";

const BLOCK_ENTRIES = 2 ** 20;

/** The first place from `j` on whose value is not above the limit, or the length. */
function nextWithin(values: Float32Array, j: number, limit: number): number {
  for (const last = values.length - 3; j < last; j += 4) {
    if (!(values[j] > limit && values[j + 1] > limit)) break;
    if (!(values[j + 2] > limit && values[j + 3] > limit)) break;
  }
  while (j < values.length && values[j] > limit) j++;
  return j;
}

/**
 * The rows whose distance from a query may be among the k least. Each product is the least that
 * ‖x‖² − 2q·x can be, given an error of this share of ‖q‖² + ‖x‖². One that overflowed rules out none.
 */
export function candidates(
  products: Float32Array,
  lengths: Float64Array,
  queryLength: number,
  error: number,
  list: Shortlist,
): number[] {
  const slack = queryLength < 1e50 ? 2 * error * queryLength + 1e-30 : NaN;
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

export class Screening {
  private readonly origin: Float64Array;
  private readonly factor: number;
  private readonly rough: RoughRows;
  private readonly error: number;

  constructor(private readonly X: Matrix) {
    ({ origin: this.origin, factor: this.factor } = frameOf(X));
    this.error = roughError(X.cols);
    // The product of (x, this) and (−2q, 1) is the least that ‖x‖² − 2q·x can be.
    const { values, width, lengths } = (this.rough = roughen(X, this.origin, this.factor, 1));
    for (let i = 0; i < X.rows; i++) values[i * width + X.cols] = (1 - this.error) * lengths[i];
  }

  search(queries: Matrix, k: number): Neighbors {
    const found = roomForNeighbors(queries.rows, k);
    const { rows, cols, data } = this.X;
    const [list, exact] = [new Shortlist(k), queries.data];
    const { values, width, lengths } = roughen(queries, this.origin, -2 * this.factor, 1);
    const size = Math.max(Math.ceil(BLOCK_ENTRIES / rows), Math.min(512, 2 * cols));
    const products = new Float32Array(Math.min(size, queries.rows) * rows);
    for (let i = 0; i < queries.rows; i++) {
      if (i % size === 0)
        pairProducts(values.subarray(i * width, (i + size) * width), this.rough, products);
      const own = products.subarray((i % size) * rows, ((i % size) + 1) * rows);
      for (const j of candidates(own, this.rough.lengths, lengths[i] / 4, this.error, list))
        list.offer(j, squaredDistance(exact, i * cols, data, j * cols, cols));
      list.moveTo(found, i);
    }
    return found;
  }
}
