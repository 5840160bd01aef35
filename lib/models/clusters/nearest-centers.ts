// Each row's nearest centre, and its lead over the next. Products in float32 decide most rows, and
// those that their rounding leaves in doubt are measured exactly.
import type { Matrix } from "../../array/matrix";
import { squaredDistances } from "../distances";
import { frameOf, pairProducts, roughen, roughError, type RoughRows } from "../rough-rows";

/** A block of rows and its products stay in the cache. */
const BLOCK_ENTRIES = 2 ** 17;
/** It covers what underflow can lose. */
const TINY = 1e-30;
/** The bits of a float32 above any product. */
const HIGHEST = 0x7f000000;

export class NearestCenters {
  private readonly origin: Float64Array;
  private readonly factor: number;
  private readonly error: number;
  private readonly rough: RoughRows;
  private readonly blockRows: number;
  private readonly block: Float32Array;
  private readonly products: Float32Array;
  /** For the rows last asked for, in their order: the nearest centre, and the least by which the others are farther. */
  readonly labels: Int32Array;
  readonly leads: Float64Array;

  constructor(
    private readonly X: Matrix,
    private readonly count: number,
  ) {
    ({ origin: this.origin, factor: this.factor } = frameOf(X));
    this.error = roughError(X.cols);
    // The product of (x, ‖x‖², 1) and (−2c, 1, ‖c‖²) is ‖x − c‖². Raising both lengths makes it an upper bound.
    const { values, width, lengths } = (this.rough = roughen(X, this.origin, this.factor, 2));
    for (let i = 0; i < X.rows; i++) values[i * width + X.cols] = (1 + this.error) * lengths[i];
    this.blockRows = Math.min(X.rows, Math.max(64, Math.floor(BLOCK_ENTRIES / (width + count))));
    this.block = new Float32Array(this.blockRows * width);
    this.products = new Float32Array(this.blockRows * count);
    [this.labels, this.leads] = [new Int32Array(X.rows), new Float64Array(X.rows)];
  }

  /** `rows` must be in ascending order. */
  find(rows: Int32Array, centers: Matrix): void {
    const rough = roughen(centers, this.origin, -2 * this.factor, 2);
    const { values, width, lengths } = rough;
    lengths.forEach(
      (length, c) => (values[(c + 1) * width - 1] = ((1 + this.error) * length) / 4 + TINY),
    );
    if (lengths.every((length) => length < 1e30)) {
      for (let first = 0; first < rows.length; first += this.blockRows) {
        const some = rows.subarray(first, first + this.blockRows);
        pairProducts(this.gathered(some), rough, this.products);
        this.readProducts(some, first);
      }
    } else this.leads.fill(0);
    const [{ leads }, squares] = [this, new Float64Array(this.count)];
    for (let i = 0; i < rows.length; i++)
      if (!(leads[i] > 0)) this.measure(rows[i], centers, squares, i);
  }

  private gathered(rows: Int32Array): Float32Array {
    const { block } = this;
    const { values, width } = this.rough;
    const [first, last] = [rows[0], rows[rows.length - 1]];
    if (last - first < rows.length) return values.subarray(first * width, (last + 1) * width);
    for (let i = 0, to = 0; i < rows.length; i++, to += width) {
      const from = rows[i] * width;
      if (width >= 48) block.set(values.subarray(from, from + width), to);
      else for (let j = 0; j < width; j++) block[to + j] = values[from + j];
    }
    return block.subarray(0, rows.length * width);
  }

  /**
   * Positive floats have the order of their bits. With each centre's number in the last bits, integer
   * arithmetic finds the least two with no branch to mispredict.
   */
  private readProducts(rows: Int32Array, first: number): void {
    const { count, error, products, labels, leads } = this;
    const { lengths } = this.rough;
    const bits = new Int32Array(products.buffer);
    const lastBits = (1 << (32 - Math.clz32(count - 1))) - 1;
    const [scale, unit] = [1 - 4 * error - (lastBits + 1) * 2 ** -22, 1 / this.factor];
    for (let i = 0, at = 0; i < rows.length; i++, at += count) {
      let least = HIGHEST;
      let second = HIGHEST;
      for (let c = 0; c < count; c++) {
        const key = (bits[at + c] & ~lastBits) | c;
        const drop = (key - least) & ((key - least) >> 31);
        const larger = (key - drop) | 0;
        least = (least + drop) | 0;
        second = (second + ((larger - second) & ((larger - second) >> 31))) | 0;
      }
      const label = least & lastBits;
      // Rounding's share of ‖x‖² + ‖c‖² is bounded by way of ‖c‖² ≤ 2‖x‖² + 2‖x − c‖².
      const next =
        products[at + (second & lastBits)] * scale - 6 * error * lengths[rows[i]] - 2 * TINY;
      labels[first + i] = label;
      leads[first + i] = unit * (Math.sqrt(next) - Math.sqrt(products[at + label]));
    }
  }

  private measure(row: number, centers: Matrix, squares: Float64Array, place: number): void {
    const { cols, data } = this.X;
    squaredDistances(data, row * cols, centers.data, 0, cols, this.count, squares);
    let best = 0;
    let second = Infinity;
    for (let c = 1; c < this.count; c++) {
      second = Math.min(second, Math.max(squares[c], squares[best]));
      if (squares[c] < squares[best]) best = c;
    }
    this.labels[place] = best;
    this.leads[place] = Math.sqrt(second) * (1 - 1e-8) - Math.sqrt(squares[best]);
  }
}
