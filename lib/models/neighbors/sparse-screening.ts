// The search for rows that are mostly zeros, such as word counts. A query meets only the rows that
// share a column with it.
import { Matrix } from "../../array/matrix";
import { candidates } from "./screening";
import { type Neighbors, roomForNeighbors, Shortlist } from "./shortlist";

/** The entries that are not 0, line after line. Line i lies from starts[i] up to starts[i + 1]. */
interface Lines {
  starts: Int32Array;
  places: ArrayLike<number>;
  values: ArrayLike<number>;
}

const FEWEST_COLUMNS = 32;
const SAMPLED_ROWS = 200;
/** BLAS does about this many multiplications in the time that one takes here. */
const DENSE_ADVANTAGE = 150;

/** Whether two rows share few enough columns, on average. */
export function isSparse({ rows, cols, data }: Matrix): boolean {
  if (cols < FEWEST_COLUMNS) return false;
  const step = Math.ceil(rows / SAMPLED_ROWS);
  const shares = new Float64Array(cols);
  for (let i = 0; i < rows; i += step) {
    for (let j = 0; j < cols; j++)
      if (data[i * cols + j] !== 0) shares[j] += 1 / Math.ceil(rows / step);
  }
  return shares.reduce((total, share) => total + share * share, 0) < cols / DENSE_ADVANTAGE;
}

function rowsOf({ rows, cols, data }: Matrix): Lines {
  const starts = new Int32Array(rows + 1);
  const places: number[] = [];
  const values: number[] = [];
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++, at++) {
      if (data[at] === 0) continue;
      places.push(j);
      values.push(data[at]);
    }
    starts[i + 1] = places.length;
  }
  return { starts, places: Int32Array.from(places), values: Float64Array.from(values) };
}

function columnsOf(rows: Lines, cols: number): Lines {
  const count = rows.places.length;
  const [starts, places, values] = [
    new Int32Array(cols + 1),
    new Int32Array(count),
    new Float64Array(count),
  ];
  for (let at = 0; at < count; at++) starts[rows.places[at] + 1]++;
  for (let j = 0; j < cols; j++) starts[j + 1] += starts[j];
  const next = starts.slice();
  for (let i = 0, at = 0; at < count; i++) {
    for (; at < rows.starts[i + 1]; at++) {
      places[next[rows.places[at]]] = i;
      values[next[rows.places[at]]++] = rows.values[at];
    }
  }
  return { starts, places, values };
}

function squaredLength({ starts, values }: Lines, i: number): number {
  let total = 0;
  for (let at = starts[i]; at < starts[i + 1]; at++) total += values[at] * values[at];
  return total;
}

/** It adds the same terms in the same order as the dense sum, so ties fall the same way. */
function squaredDistance(a: Lines, i: number, b: Lines, j: number): number {
  let total = 0;
  for (let p = a.starts[i], q = b.starts[j]; p < a.starts[i + 1] || q < b.starts[j + 1];) {
    const own = p < a.starts[i + 1] ? a.places[p] : Infinity;
    const other = q < b.starts[j + 1] ? b.places[q] : Infinity;
    const difference = (own <= other ? a.values[p++] : 0) - (other <= own ? b.values[q++] : 0);
    total += difference * difference;
  }
  return total;
}

export class SparseScreening {
  private readonly rows: Lines;
  private readonly columns: Lines;
  /** Squared lengths are multiplied by this, which brings them within float32's range. */
  private readonly unit: number;
  private readonly lengths: Float64Array;
  private readonly error: number;

  constructor(X: Matrix) {
    const rows = (this.rows = rowsOf(X));
    this.columns = columnsOf(rows, X.cols);
    const lengths = new Float64Array(X.rows).map((_, i) => squaredLength(rows, i));
    this.unit = 1 / (lengths.reduce((longest, length) => Math.max(longest, length)) || 1);
    this.lengths = lengths.map((length) => length * this.unit);
    const mostTerms = lengths.reduce(
      (most, _, i) => Math.max(most, rows.starts[i + 1] - rows.starts[i]),
      0,
    );
    this.error = (mostTerms + 6) * 2 ** -23;
  }

  /** The rows that it was made from. It keeps no dense copy of them. */
  toMatrix(): Matrix {
    const { starts, places, values } = this.rows;
    const X = Matrix.zeros(this.lengths.length, this.columns.starts.length - 1);
    for (let i = 0; i < X.rows; i++) {
      const row = X.rowView(i);
      for (let at = starts[i]; at < starts[i + 1]; at++) row[places[at]] = values[at];
    }
    return X;
  }

  /** Adds −2q·x to each row's product. */
  private addProducts(queries: Lines, i: number, products: Float32Array): void {
    const { starts, places, values } = this.columns;
    for (let p = queries.starts[i]; p < queries.starts[i + 1]; p++) {
      const [column, factor] = [queries.places[p], -2 * this.unit * queries.values[p]];
      for (let at = starts[column], end = starts[column + 1]; at < end; at++) {
        products[places[at]] += factor * values[at];
      }
    }
  }

  search(matrix: Matrix, k: number): Neighbors {
    const found = roomForNeighbors(matrix.rows, k);
    const [queries, list] = [rowsOf(matrix), new Shortlist(k)];
    const least = Float32Array.from(this.lengths, (length) => (1 - this.error) * length);
    const products = least.slice();
    for (let i = 0; i < matrix.rows; i++) {
      products.set(least);
      this.addProducts(queries, i, products);
      const length = this.unit * squaredLength(queries, i);
      for (const j of candidates(products, this.lengths, length, this.error, list))
        list.offer(j, squaredDistance(queries, i, this.rows, j));
      list.moveTo(found, i);
    }
    return found;
  }
}
