// Gaussian elimination with row pivoting, under solve, inv and det.
import * as native from "../tensorflow";
import { allocate, allocateToFill, type Block, copyOf } from "./block";
import { checkSquare, NATIVE_SIZE } from "./factors";
import { dotOf } from "./product";

/** LU = the rows, in `order`, of diag(rowScales)·A·diag(columnScales). */
export interface Factors {
  n: number;
  /** U, and below its diagonal L, whose own diagonal is 1. */
  packed: Float64Array;
  order: ArrayLike<number>;
  rowScales: Float64Array;
  columnScales: Float64Array;
  /** The Frobenius norm of the scaled matrix. */
  norm: number;
}

/** A power of two, by which multiplying is exact, near 1/x. Moderate numbers are left alone. */
function scaleFor(x: number): number {
  if (x === 0 || (x > 0.25 && x < 4)) return 1;
  return 2 ** -Math.max(Math.round(Math.log2(x)), -1022);
}

/** Factorises the matrix in place, and gives the order of its rows, or null at a pivot of 0. */
function eliminate(a: Float64Array, n: number): number[] | null {
  const order: number[] = [];
  for (let i = 0; i < n; i++) order.push(i);
  for (let k = 0; k < n; k++) {
    let best = k;
    for (let i = k + 1; i < n; i++)
      if (Math.abs(a[i * n + k]) > Math.abs(a[best * n + k])) best = i;
    const pivot = a[best * n + k];
    if (pivot === 0) return null;
    if (best !== k) {
      [order[k], order[best]] = [order[best], order[k]];
      for (let p = k * n, q = best * n, end = p + n; p < end; p++, q++) {
        const kept = a[p];
        a[p] = a[q];
        a[q] = kept;
      }
    }
    for (let i = k + 1; i < n; i++) {
      const factor = (a[i * n + k] /= pivot);
      for (let p = i * n + k + 1, q = k * n + k + 1, end = i * n + n; p < end; p++, q++)
        a[p] -= factor * a[q];
    }
  }
  return order;
}

/**
 * The factors, or null at a pivot of 0. Rows and columns are first brought to one size, so that
 * features in very different units are not taken for dependent ones.
 */
export function factorise(caller: string, matrix: Block): Factors | null {
  const { rows: n, data } = checkSquare(caller, matrix);
  const a = copyOf(data);
  const rowScales = allocateToFill(n);
  const columnScales = allocate(n);
  for (let i = 0; i < n; i++) {
    let largest = 0;
    for (let j = 0; j < n; j++) largest = Math.max(largest, Math.abs(a[i * n + j]));
    const scale = (rowScales[i] = scaleFor(largest));
    for (let j = 0; j < n; j++)
      columnScales[j] = Math.max(columnScales[j], Math.abs((a[i * n + j] *= scale)));
  }
  for (let j = 0; j < n; j++) columnScales[j] = scaleFor(columnScales[j]);
  for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) a[i * n + j] *= columnScales[j];
  const norm = Math.sqrt(dotOf(a, a));
  const found =
    n < NATIVE_SIZE
      ? { packed: a, order: eliminate(a, n) }
      : native.lu({ rows: n, cols: n, data: a });
  return found?.order
    ? { n, packed: found.packed, order: found.order, rowScales, columnScales, norm }
    : null;
}

/** Replaces the column of x that starts at `first` by (LU)⁻¹ times it. */
function substitute({ n, packed }: Factors, x: Float64Array, first: number, stride: number): void {
  for (let i = 0; i < n; i++) {
    let rest = x[first + i * stride];
    for (let j = 0, at = first; j < i; j++, at += stride) rest -= packed[i * n + j] * x[at];
    x[first + i * stride] = rest;
  }
  for (let i = n - 1; i >= 0; i--) {
    let rest = x[first + i * stride];
    for (let j = i + 1, at = first + j * stride; j < n; j++, at += stride)
      rest -= packed[i * n + j] * x[at];
    x[first + i * stride] = rest / packed[i * n + i];
  }
}

/** What rounding leaves of a singular value of 0, in XᵀX of dependent features over thousands of rows. */
const ROUNDING = 16 * Number.EPSILON;

/** Dependent features leave a gap among the pivots. Those of a polynomial's powers fall gradually. */
function hasGap({ n, packed }: Factors): boolean {
  const pivots = Float64Array.from({ length: n }, (_, i) => Math.abs(packed[i * n + i])).sort();
  return pivots.some((pivot, i) => i > 0 && pivot > 1e5 * pivots[i - 1]);
}

/** Whether the smallest singular value is lost in rounding, by one step of inverse iteration. */
export function isSingular(factors: Factors | null): boolean {
  if (!factors) return true;
  const { n, packed, norm } = factors;
  // x = (LU)⁻ᵀe, where each entry of e is 1 or −1, whichever makes x grow.
  const x = allocate(n);
  for (let i = 0; i < n; i++) {
    x[i] = (x[i] + (x[i] < 0 ? -1 : 1)) / packed[i * n + i];
    for (let j = i + 1; j < n; j++) x[j] -= packed[i * n + j] * x[i];
  }
  for (let i = n - 1; i > 0; i--) for (let j = 0; j < i; j++) x[j] -= packed[i * n + j] * x[i];
  const before = dotOf(x, x);
  substitute(factors, x, 0, 1);
  const smallest = Math.sqrt(before / dotOf(x, x)) / norm;
  return !(smallest > ROUNDING || (smallest > Number.EPSILON && !hasGap(factors)));
}

/** X with AX = B, where B has `cols` columns. */
export function solve(caller: string, a: Block, b: Float64Array, cols: number): Float64Array {
  const factors = factorise(caller, a);
  if (!factors || isSingular(factors)) {
    throw new RangeError(
      `${caller}: the matrix is singular to working precision. Drop dependent features, add a ` +
        "little to its diagonal, or use np.linalg.lstsq or np.linalg.pinv.",
    );
  }
  const { n, packed, order, rowScales, columnScales } = factors;
  let x = allocateToFill(n * cols);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < cols; j++) x[i * cols + j] = b[order[i] * cols + j] * rowScales[order[i]];
  }
  if (n * n * cols < NATIVE_SIZE ** 3 / 2)
    for (let j = 0; j < cols; j++) substitute(factors, x, j, cols);
  else {
    const lower = copyOf(packed);
    for (let at = 0; at < n * n; at += n + 1) lower[at] = 1;
    const half = native.solveTriangular(
      { rows: n, cols: n, data: lower },
      { rows: n, cols, data: x },
      true,
    );
    x = native.solveTriangular({ rows: n, cols: n, data: packed }, half, false).data;
  }
  for (let i = 0; i < n; i++) for (let j = 0; j < cols; j++) x[i * cols + j] *= columnScales[i];
  return x;
}

/** The determinant as fraction · 2^power, neither of which can overflow. */
export function determinant(caller: string, a: Block): { fraction: number; power: number } {
  const factors = factorise(caller, a);
  if (!factors) return { fraction: 0, power: 0 };
  const { n, packed, rowScales, columnScales } = factors;
  const order = Array.from(factors.order);
  let fraction = 1;
  let power = 0;
  for (let i = 0; i < n; i++) {
    fraction *= packed[i * n + i];
    const scale = scaleFor(Math.abs(fraction));
    fraction *= scale;
    power -= Math.round(Math.log2(scale) + Math.log2(rowScales[i]) + Math.log2(columnScales[i]));
    for (let j = order[i]; j !== i; j = order[i]) {
      [order[i], order[j]] = [order[j], j];
      fraction = -fraction;
    }
  }
  return { fraction, power };
}
