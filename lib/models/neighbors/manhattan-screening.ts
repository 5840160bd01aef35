// The search by Manhattan distance among long rows. For either sign s, s·(x − q) is at most |x − q|.
// Each column's values fall into a few bins, and the sign is the one that is right for the middle of x's
// bin. The sum of those terms is close to the distance, and is a matrix product. It rules out most rows,
// which makes a search three times as fast.
import { blasProduct } from "../../array/loops/product";
import type { Matrix } from "../../array/matrix";
import { frameOf, roughError, sampleOf } from "../rough-rows";
import { type Neighbors, roomForNeighbors, Shortlist } from "./shortlist";

/** The quartiles of a Gaussian, and the medians between them, in standard deviations. */
const EDGE = 0.67;
const MIDDLES = [-1.15, -0.32, 0.32, 1.15];
/** For each bin, an entry x that falls in it has the features x and 1, and a query has s and −s·q. */
const FEATURES = 2 * MIDDLES.length;

/** Rows and queries are taken in batches of this many, or fewer if they have over this many features. */
const BATCH_ROWS = 512;
const BATCH_FEATURES = 2 ** 23;

/** Some rows' features, and the sum of the sizes of each row's entries. */
interface Features {
  values: Float32Array;
  sizes: Float64Array;
}

export class ManhattanScreening {
  private readonly origin: Float64Array;
  private readonly factor: number;
  private readonly spreads: Float64Array;

  /** The distance that ranks the rows must be at least `share` times the Manhattan distance. */
  constructor(
    private readonly X: Matrix,
    private readonly share: number,
  ) {
    ({ origin: this.origin, factor: this.factor } = frameOf(X));
    this.spreads = sampleOf(X).std(0).mul(this.factor).data;
  }

  /** Fills `features` from the row `first` on, and says how many rows that took. */
  private describe(
    from: Matrix,
    first: number,
    features: Features,
    write: typeof writeRow,
  ): number {
    const { origin, factor, spreads } = this;
    const { rows, cols, data } = from;
    const count = Math.min(features.sizes.length, rows - first);
    for (let i = 0; i < count; i++) {
      let size = 0;
      for (let j = 0; j < cols; j++) {
        const value = (data[(first + i) * cols + j] - origin[j]) * factor;
        write(value, spreads[j], features.values, FEATURES * (i * cols + j));
        size += Math.abs(value);
      }
      features.sizes[i] = size;
    }
    return count;
  }

  search(queries: Matrix, k: number, distance: (query: number, row: number) => number): Neighbors {
    const { X } = this;
    const width = FEATURES * X.cols;
    const batch = Math.min(BATCH_ROWS, Math.ceil(BATCH_FEATURES / width));
    const [asked, known] = [queries, X].map(({ rows }): Features => {
      const count = Math.min(batch, rows);
      return { values: new Float32Array(count * width), sizes: new Float64Array(count) };
    });
    const products = new Float32Array(asked.sizes.length * known.sizes.length);
    const lists = Array.from(asked.sizes, () => new Shortlist(k));
    const found = roomForNeighbors(queries.rows, k);
    const [error, unit] = [roughError(2 * X.cols), (this.factor / this.share) * (1 + 1e-9)];

    function offerRows(i: number, query: number, firstRow: number, n: number): void {
      const [list, { sizes }] = [lists[i], known];
      // A product that may have overflowed rules out no row.
      const slack = asked.sizes[i] < 1e30 ? error * asked.sizes[i] + 1e-30 : NaN;
      let limit = unit * Math.sqrt(list.limit) + slack;
      for (let j = 0; j < n; j++) {
        if (products[i * n + j] - error * sizes[j] > limit) continue;
        list.offer(firstRow + j, distance(query, firstRow + j) ** 2);
        limit = unit * Math.sqrt(list.limit) + slack;
      }
    }

    for (let first = 0; first < queries.rows; first += batch) {
      const m = this.describe(queries, first, asked, writeQuery);
      for (let row = 0; row < X.rows; row += batch) {
        const n = this.describe(X, row, known, writeRow);
        const [a, b] = [asked.values, known.values];
        blasProduct({ a, b, flipA: false, flipB: true, m, k: width, n }, products);
        for (let i = 0; i < m; i++) offerRows(i, first + i, row, n);
      }
      for (let i = 0; i < m; i++) lists[i].moveTo(found, first + i);
    }
    return found;
  }
}

function writeRow(x: number, spread: number, values: Float32Array, at: number): void {
  for (let feature = 0; feature < FEATURES; feature++) values[at + feature] = 0;
  const bin = +(x > -EDGE * spread) + +(x > 0) + +(x > EDGE * spread);
  values[at + 2 * bin] = x;
  values[at + 2 * bin + 1] = 1;
}

function writeQuery(q: number, spread: number, values: Float32Array, at: number): void {
  for (let bin = 0; bin < MIDDLES.length; bin++) {
    const sign = 2 * +(MIDDLES[bin] * spread > q) - 1;
    values[at + 2 * bin] = sign;
    values[at + 2 * bin + 1] = -sign * q;
  }
}
