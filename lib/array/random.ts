import { checkedSize } from "../core/limits";
import { checkValue, finite, integer, integerFrom, nonNegative } from "../core/options";
import { byColumns } from "./lapack/factors";
import { choleskyInPlace } from "./lapack/lu";
import { matmul } from "./loops/product";
import { Matrix } from "./matrix";
import type { NDArray } from "./ndarray";
import { AS_IS, LEFT, LOWER, NON_UNIT, openblas, ROW_MAJOR } from "./openblas";
import { Sfc32 } from "./sfc32";
import { normals } from "./tensorflow";
import { entriesOf, range, type VectorLike } from "./vector";

export const DEFAULT_SEED = 0;

/** A large matrix is drawn in pieces, so that it never exists twice. */
const NORMALS_AT_ONCE = 2 ** 20;

/** A list, or an array's entries or rows. */
type Items<T> = ArrayLike<T> | (NDArray & Iterable<T>);

function lengthOf(caller: string, items: Items<unknown>): number {
  if (Number.isSafeInteger(items?.length)) return items.length;
  throw new TypeError(`${caller} needs a list. For the numbers below n, pass range(n).`);
}

function checkedCount(caller: string, count: number): number {
  checkValue(`${caller}: the count`, count, integerFrom(0));
  return checkedSize([count], `${caller}: a list`);
}

/**
 * The Q of Aᵀ = QR, with a positive diagonal in R, from the Cholesky factor of AAᵀ. It takes half the
 * time of `qr`, but squares the condition number: A's rows must be far from dependent. It overwrites A.
 */
function orthonormalColumnsFrom(A: Matrix): Matrix {
  const { rows, cols, data } = A;
  const lower = matmul(A.block, A.block, false, true).data;
  choleskyInPlace(lower, rows);
  openblas(rows * rows * cols).dtrsm(
    ROW_MAJOR,
    LEFT,
    LOWER,
    AS_IS,
    NON_UNIT,
    rows,
    cols,
    1,
    lower,
    rows,
    data,
    cols,
  );
  return Matrix.adopt({ rows: cols, cols: rows, data: byColumns(A.block) });
}

/** Seeded random numbers, from the sfc32 generator. The same seed gives the same numbers. */
export class Random extends Sfc32 {
  constructor(seed: number = DEFAULT_SEED) {
    checkValue("Random: the seed", seed, integer);
    super(seed);
  }

  /** Uniform on [low, high). */
  uniform(low = 0, high = 1): number {
    if (!(Number.isFinite(low) && Number.isFinite(high) && low <= high)) {
      throw new RangeError(
        `uniform needs two finite numbers, the lower first, not ${low} and ${high}.`,
      );
    }
    return low + (high - low) * this.fraction();
  }

  /** One of 0, 1, …, count − 1. */
  integer(count: number): number;
  integer(count: number, extra?: number): number {
    if (extra !== undefined)
      throw new TypeError("integer takes only a count. Write low + integer(high - low).");
    if (!(Number.isSafeInteger(count) && count > 0))
      checkValue("integer: the count", count, integerFrom(1));
    return Math.floor(this.uniform() * count);
  }

  /** One Gaussian number, by the Box–Muller transform. */
  normal(mean = 0, std = 1): number {
    if (!(Number.isFinite(mean) && Number.isFinite(std) && std >= 0)) {
      checkValue("normal: the mean", mean, finite);
      checkValue("normal: the standard deviation", std, nonNegative);
    }
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    return mean + std * radius * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Independent Gaussian numbers with mean 0. */
  normals(count: number, std = 1): number[] {
    const values = new Array<number>(checkedCount("normals", count));
    for (let i = 0; i < count; i++) values[i] = this.normal(0, std);
    return values;
  }

  /** A copy in random order. */
  shuffle<T>(items: Items<T>): T[] {
    return this.sample(items, lengthOf("shuffle", items));
  }

  /** `count` of the items, drawn without replacement. */
  sample<T>(items: Items<T>, count: number): T[] {
    checkValue("sample: the count", count, integerFrom(0));
    if (count > lengthOf("sample", items))
      throw new RangeError(`sample: ${count} is over ${items.length} items.`);
    const pool = Array.from(items);
    for (let i = 0; i < count; i++) {
      const j = i + this.integer(pool.length - i);
      [pool[i], pool[j]] = [pool[j], pool[i]];
    }
    return pool.slice(0, count);
  }

  /** `count` indices, drawn with replacement in proportion to `weights`. */
  weightedIndices(chances: VectorLike, count: number): number[] {
    checkedCount("weightedIndices", count);
    const weights = entriesOf(chances);
    const size = weights.length;
    const cumulative = new Float64Array(size);
    let total = 0;
    for (let i = 0; i < size; i++) {
      if (!(weights[i] >= 0)) checkValue(`weightedIndices: weight ${i}`, weights[i], nonNegative);
      cumulative[i] = total += weights[i];
    }
    if (!(total > 0 && total < Infinity)) {
      throw new RangeError(`weightedIndices: the weights add up to ${total}.`);
    }
    // The search for a draw in the k-th of `size` equal slices starts at guide[k], close to its end.
    const guide = new Int32Array(size);
    for (let i = 0, k = 0; i < size; i++) {
      cumulative[i] /= total;
      while (k < size && k <= cumulative[i] * size) guide[k++] = i;
    }
    const drawn = new Array<number>(count);
    for (let n = 0; n < count; n++) {
      const u = this.uniform();
      let i = guide[Math.floor(u * size)];
      while (cumulative[i] <= u) i++;
      drawn[n] = i;
    }
    return drawn;
  }

  /** A matrix of independent standard Gaussian numbers. */
  gaussianMatrix(rows: number, cols: number): Matrix {
    const matrix = Matrix.zeros(rows, cols);
    for (const at of range(0, rows * cols, NORMALS_AT_ONCE)) {
      const count = Math.min(NORMALS_AT_ONCE, rows * cols - at);
      matrix.data.set(normals(count, [this.bits(), this.bits()]), at);
    }
    return matrix;
  }

  /** A matrix with orthonormal columns, uniform among all such matrices. */
  orthonormalMatrix(rows: number, cols: number): Matrix {
    checkValue("orthonormalMatrix: the number of columns", cols, integerFrom(1));
    checkValue("orthonormalMatrix: the number of rows", rows, integerFrom(cols));
    // With this many spare rows a Gaussian matrix's condition number is about 130 at most.
    if (rows - cols >= Math.max(20, cols / 32))
      return orthonormalColumnsFrom(this.gaussianMatrix(cols, rows));
    const { Q, R } = this.gaussianMatrix(rows, cols).qr();
    // Householder's choice of signs is biased. Making R's diagonal positive removes the bias.
    return Q.mul(range(cols).map((j) => (R.get(j, j) < 0 ? -1 : 1)));
  }
}
