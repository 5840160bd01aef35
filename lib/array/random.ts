import { checkValue, integer, integerFrom, nonNegative } from "../core/options";
import { Matrix } from "./matrix";
import { normals, orthonormaliseRows, qr } from "./tensorflow";
import { range, type Vector } from "./vector";

export const DEFAULT_SEED = 0;

/** A large matrix is drawn in pieces, so that it never exists twice. */
const NORMALS_AT_ONCE = 2 ** 20;

/** Seeded random numbers, from the sfc32 generator. The same seed gives the same numbers. */
export class Random {
  private readonly state = new Int32Array(4);

  constructor(seed: number = DEFAULT_SEED) {
    checkValue("Random: the seed", seed, integer);
    this.state.set([0, seed | 0, Math.floor(seed / 2 ** 32), 1]);
    // Close seeds start in close states, which these rounds drive apart.
    for (let round = 0; round < 20; round++) this.bits();
  }

  /** 32 random bits, as a signed integer. */
  private bits(): number {
    const state = this.state;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }

  /** Uniform on [low, high). */
  uniform(low = 0, high = 1): number {
    return low + (high - low) * ((this.bits() >>> 5) * 2 ** -27 + (this.bits() >>> 6) * 2 ** -53);
  }

  /** One of 0, 1, …, count − 1. */
  integer(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** One Gaussian number, by the Box–Muller transform. */
  normal(mean = 0, std = 1): number {
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    return mean + std * radius * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Independent Gaussian numbers with mean 0. */
  normals(count: number, std = 1): number[] {
    checkValue("normals: the count", count, integerFrom(0));
    const values = new Array<number>(count);
    for (let i = 0; i < count; i++) values[i] = this.normal(0, std);
    return values;
  }

  /** A copy in random order. */
  shuffle<T>(items: ArrayLike<T>): T[] {
    return this.sample(items, items.length);
  }

  /** `count` of the items, drawn without replacement. */
  sample<T>(items: ArrayLike<T>, count: number): T[] {
    checkValue("sample: the count", count, integerFrom(0));
    if (count > items.length)
      throw new RangeError(`sample: ${count} is over ${items.length} items.`);
    const pool = Array.from(items);
    for (let i = 0; i < count; i++) {
      const j = i + this.integer(pool.length - i);
      [pool[i], pool[j]] = [pool[j], pool[i]];
    }
    return pool.slice(0, count);
  }

  /** `count` indices, drawn with replacement in proportion to `weights`. */
  weightedIndices(weights: Vector, count: number): number[] {
    checkValue("weightedIndices: the count", count, integerFrom(0));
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
      return Matrix.adopt(orthonormaliseRows(this.gaussianMatrix(cols, rows)));
    const { q, r } = qr(this.gaussianMatrix(rows, cols));
    // Householder's choice of signs is biased. Making R's diagonal positive removes the bias.
    const signs = Float64Array.from(range(cols), (j) => (r.data[j * cols + j] < 0 ? -1 : 1));
    for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < cols; j++) q.data[at++] *= signs[j];
    return Matrix.adopt(q);
  }
}
