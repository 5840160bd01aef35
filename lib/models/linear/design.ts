// The matrix of a least-squares problem: X with its columns centred and its rows weighted.
import { columnMeans } from "../../array/columns";
import { dotOf, matmul } from "../../array/loops/product";
import { block } from "../../array/loops/block";
import { Matrix } from "../../array/matrix";
import { sum } from "../../array/vector";

/** While no mean is more than this many spreads from 0, centring can be left to the products. */
const NEAR_ZERO = 30;
const SAMPLED_ROWS = 64;

export function times(X: Matrix, v: Float64Array, transposed = false): Float64Array {
  return matmul(X.block, block([v.length], v), transposed).data;
}

/** A = diag(roots)·(X − means). It is formed only where that is needed for accuracy. */
export class Design {
  readonly rows: number;
  readonly cols: number;
  readonly means: Float64Array;
  /** The sum of the rows' weights. */
  readonly mass: number;
  /** A is this less `offsets` in each row. */
  private stored: Matrix;
  private offsets?: Float64Array;

  constructor(
    X: Matrix,
    readonly isCentred: boolean,
    readonly roots?: Float64Array,
  ) {
    ({ rows: this.rows, cols: this.cols } = X);
    const weights = roots?.map((root) => root * root) ?? new Float64Array(X.rows).fill(1);
    this.mass = sum(weights);
    this.stored = X;
    this.means = new Float64Array(X.cols);
    if (isCentred && !roots && X.rows > X.cols && isNearZero(X)) {
      this.offsets = this.means = times(X, weights, true).map((total) => total / this.mass);
    } else if (isCentred || roots) {
      if (isCentred) this.means = roots ? weightedMeans(X, weights, this.mass) : columnMeans(X);
      this.stored = centred(X, this.means, roots);
    }
  }

  toMatrix(): Matrix {
    if (this.offsets) this.stored = centred(this.stored, this.offsets);
    this.offsets = undefined;
    return this.stored;
  }

  /** Av. */
  times(v: Float64Array): Float64Array {
    const product = times(this.stored, v);
    const shift = this.offsets ? dotOf(this.offsets, v) : 0;
    for (let i = 0; i < product.length; i++) product[i] -= shift;
    return product;
  }

  /** Aᵀv. */
  transposeTimes(v: Float64Array): Float64Array {
    const { offsets } = this;
    const product = times(this.stored, v, true);
    const total = offsets ? sum(v) : 0;
    return offsets ? product.map((entry, j) => entry - total * offsets[j]) : product;
  }

  /** AᵀA. */
  gram(): Matrix {
    const { offsets, mass, cols } = this;
    const gram = this.stored.transposeTimes(this.stored);
    const { data } = gram;
    for (let i = 0; offsets && i < cols; i++) {
      for (let j = 0; j < cols; j++) data[i * cols + j] -= mass * offsets[i] * offsets[j];
    }
    return gram;
  }
}

/** Judged by a few rows. A column that is all 0 in them is taken for a sparse one. */
function isNearZero({ rows, cols, block: { data } }: Matrix): boolean {
  const step = Math.ceil(rows / SAMPLED_ROWS) * cols;
  for (let j = 0; j < cols; j++) {
    let spread = 0;
    for (let at = j; at < data.length; at += step) {
      spread = Math.max(spread, Math.abs(data[at] - data[j]));
    }
    if (Math.abs(data[j]) > NEAR_ZERO * spread) return false;
  }
  return true;
}

/** Measured from the first row, so that a constant column's is exact. */
function weightedMeans(X: Matrix, weights: Float64Array, mass: number): Float64Array {
  const { rows, cols } = X;
  const { data } = X.block;
  const sums = new Float64Array(cols);
  for (let i = 0, at = 0; i < rows; i++) {
    const weight = weights[i];
    for (let j = 0; j < cols; j++) sums[j] += weight * (data[at++] - data[j]);
  }
  return sums.map((total, j) => data[j] + total / mass);
}

function centred(X: Matrix, means: Float64Array, roots?: Float64Array): Matrix {
  const { rows, cols } = X;
  const result = Matrix.zeros(rows, cols);
  const [from, to] = [X.block.data, result.data];
  for (let i = 0, at = 0; i < rows; i++) {
    const root = roots ? roots[i] : 1;
    for (let j = 0; j < cols; j++, at++) to[at] = root * (from[at] - means[j]);
  }
  return result;
}
