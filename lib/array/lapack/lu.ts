// LAPACK's Gaussian elimination, under solve, inv, det and cholesky, and the test for a singular matrix.
import { COLUMN_MAJOR, letter, openblas } from "../openblas";
import { allocateToFill, type Block, block, copyOf } from "../loops/block";
import { byColumns, checkSquare, checkSymmetric, fromColumns } from "./factors";

/** The LU factors of M = diag(rowScales)·Aᵀ·diag(columnScales). LAPACK reads A's rows as M's columns. */
interface Factors {
  n: number;
  packed: Float64Array;
  pivots: Int32Array;
  rowScales: Float64Array;
  columnScales: Float64Array;
  /** The 1-norm of the scaled matrix. */
  norm: number;
}

/** For the single numbers that LAPACK gives through a pointer. */
const answer = new Float64Array(1);

/** Writes the column that starts at `at`, times `rowScales` and `factor`, and gives the sum of its sizes. */
function scaleColumn(
  from: Float64Array,
  to: Float64Array,
  at: number,
  rowScales: Float64Array,
  factor: number,
): number {
  let total = 0;
  for (let i = 0; i < rowScales.length; i++, at++)
    total += Math.abs((to[at] = from[at] * rowScales[i] * factor));
  return total;
}

/**
 * The factors, or null at a pivot of 0. Rows and columns are first brought to one size by powers of
 * two, so that features in very different units are not taken for dependent ones.
 */
function factorise(caller: string, a: Block): Factors | null {
  const n = checkSquare(caller, a).rows;
  const { dgeequb, dgetrf } = openblas(n ** 3);
  const [{ data }, packed] = [a, allocateToFill(n * n)];
  const [rowScales, columnScales, pivots] = [
    allocateToFill(n),
    allocateToFill(n),
    new Int32Array(n),
  ];
  if (dgeequb(COLUMN_MAJOR, n, n, data, n, rowScales, columnScales, answer, answer, answer))
    return null;
  let norm = 0;
  for (let j = 0; j < n; j++)
    norm = Math.max(norm, scaleColumn(data, packed, j * n, rowScales, columnScales[j]));
  if (dgetrf(COLUMN_MAJOR, n, n, packed, n, pivots)) return null;
  return { n, packed, pivots, rowScales, columnScales, norm };
}

/** What rounding leaves of a singular value of 0, in XᵀX of dependent features over thousands of rows. */
const ROUNDING = 16 * Number.EPSILON;

/** Dependent features leave a jump among the pivots. Those of a polynomial's powers fall gradually. */
function pivotsJump({ n, packed }: Factors): boolean {
  const pivots = Float64Array.from({ length: n }, (_, i) => Math.abs(packed[i * n + i])).sort();
  return pivots.some((pivot, i) => i > 0 && pivot > 1e5 * pivots[i - 1]);
}

/** Judged by LAPACK's estimate of the reciprocal condition number. */
function isSingular(factors: Factors | null): boolean {
  if (!factors) return true;
  const { n, packed, norm } = factors;
  openblas().dgecon(COLUMN_MAJOR, letter("1"), n, packed, n, norm, answer);
  return !(answer[0] > ROUNDING || (answer[0] > Number.EPSILON / 2 && !pivotsJump(factors)));
}

function regularFactors(caller: string, a: Block): Factors {
  const factors = factorise(caller, a);
  if (!isSingular(factors)) return factors!;
  throw new RangeError(
    `${caller}: the matrix is singular to working precision. Drop dependent features, add a ` +
      "little to its diagonal, or use np.linalg.lstsq or np.linalg.pinv.",
  );
}

/** Multiplies entry (i, j) of a column-major matrix by rowScales[i], and by columnScales[j] if given. */
function scale(x: Float64Array, rowScales: Float64Array, columnScales?: Float64Array): void {
  for (let j = 0, at = 0; at < x.length; j++, at += rowScales.length)
    scaleColumn(x, x, at, rowScales, columnScales?.[j] ?? 1);
}

/** The x with Ax = b, where b is a vector or a matrix. */
export function solve(caller: string, a: Block, b: Block): Block {
  const { n, packed, pivots, rowScales, columnScales } = regularFactors(caller, a);
  const cols = b.shape[1] ?? 1;
  const x = byColumns(b);
  scale(x, columnScales);
  if (cols > 0)
    openblas(n * n * cols).dgetrs(COLUMN_MAJOR, letter("T"), n, cols, packed, n, pivots, x, n);
  scale(x, rowScales);
  return block(b.shape, fromColumns(x, n, cols).data);
}

export function inverse(caller: string, a: Block): Block {
  const { n, packed, pivots, rowScales, columnScales } = regularFactors(caller, a);
  openblas(n ** 3).dgetri(COLUMN_MAJOR, n, packed, n, pivots);
  scale(packed, columnScales, rowScales);
  return block(a.shape, packed);
}

/** The determinant as fraction · 2^power, neither of which can overflow. */
export function determinant(caller: string, a: Block): { fraction: number; power: number } {
  const factors = factorise(caller, a);
  if (!factors) return { fraction: 0, power: 0 };
  const { n, packed, pivots, rowScales, columnScales } = factors;
  let fraction = 1;
  let power = 0;
  for (let i = 0; i < n; i++) {
    fraction *= pivots[i] === i + 1 ? packed[i * n + i] : -packed[i * n + i];
    const size = Math.max(Math.round(Math.log2(Math.abs(fraction))), -1022);
    fraction *= 2 ** -size;
    power += size - Math.round(Math.log2(rowScales[i]) + Math.log2(columnScales[i]));
  }
  return { fraction, power };
}

/** A pivot this small beside its diagonal entry may be what rounding left of 0. */
const SUSPECT = 1e-6;

/** Overwrites a row-major matrix's lower triangle with its Cholesky factor, and gives LAPACK's `info`. */
export function choleskyInPlace(lower: Float64Array, n: number): number {
  // The lower triangle by rows is the upper triangle by columns.
  return openblas(n ** 3).dpotrf(COLUMN_MAJOR, letter("U"), n, lower, Math.max(n, 1));
}

export function cholesky(caller: string, a: Block): Block {
  const n = checkSymmetric(caller, a).rows;
  const lower = copyOf(a.data);
  let least = choleskyInPlace(lower, n) === 0 ? 1 : 0;
  for (let i = 0, at = 0; i < n; i++, at += n + 1) {
    least = Math.min(least, lower[at] ** 2 / a.data[at]);
    lower.fill(0, at + 1, (i + 1) * n);
  }
  if (least > SUSPECT || (least > 0 && !isSingular(factorise(caller, a))))
    return block(a.shape, lower);
  throw new RangeError(
    `${caller}: the matrix is not positive definite. If it is a covariance of dependent ` +
      "features, add a little to its diagonal: A.add(np.eye(n).mul(1e-6)).",
  );
}
