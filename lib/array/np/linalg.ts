// np.linalg. Factors come in an object, under NumPy's names and in its order.
import { boolean, checkOptions, checkValue, integer, nonNegative, oneOf } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { type Block, scalar, shapeText } from "../loops/block";
import * as factors from "../lapack/factors";
import * as lu from "../lapack/lu";
import { asArray, NDArray, numberIfScalar, type NumberOrArray } from "../ndarray";
import { array, eye } from "./create";
import { type Results, results } from "./named";
import { forEachMatrix } from "./stacks";

export { eig, eigh, eigvals, eigvalsh } from "./eigen";
export { norm } from "./norm";

function checkRightSide(caller: string, a: Block, b: Block): void {
  if (a.shape.length !== 2 || (b.shape.length <= 2 && b.shape[0] === a.shape[0])) return;
  throw new RangeError(
    `${caller}: A is ${shapeText(a.shape)}, so b needs ${a.shape[0]} rows, but it is ${shapeText(b.shape)}.`,
  );
}

/**
 * Solves the linear system Ax = b. Throws if A is singular.
 * @param A shape (n, n), or a stack (…, n, n)
 * @param b shape (n), (n, k), or a stack (…, n, k)
 * @example np.linalg.solve([[2, 0], [0, 4]], [2, 2]) // [1, 0.5]
 */
export function solve(A: ArrayInput, b: ArrayInput): NDArray {
  return forEachMatrix("solve", [read(A), read(b)], (caller, left, right) => {
    checkRightSide(caller, left, right);
    return [lu.solve(caller, left, right)];
  })[0];
}

/**
 * The inverse. Throws if A is singular.
 * @param A shape (n, n), or a stack (…, n, n)
 * @example np.linalg.inv([[2, 0], [0, 4]]) // [[0.5, 0], [0, 0.25]]
 */
export function inv(A: ArrayInput): NDArray {
  return forEachMatrix("inv", [read(A)], (caller, a) => [lu.inverse(caller, a)])[0];
}

/**
 * The determinant: a number, or an array for a stack of matrices.
 * @example np.linalg.det([[1, 2], [3, 4]]) // -2
 */
export function det(A: ArrayInput): NumberOrArray {
  const [values] = forEachMatrix("det", [read(A)], (caller, a) => {
    const { fraction, power } = lu.determinant(caller, a);
    return [scalar(fraction * 2 ** (power >> 1) * 2 ** (power - (power >> 1)))];
  });
  return numberIfScalar(values);
}

/** The determinant's sign and the logarithm of its size, which does not overflow. */
export function slogdet(A: ArrayInput): Results<{ sign: NumberOrArray; logabsdet: NumberOrArray }> {
  const [sign, logabsdet] = forEachMatrix("slogdet", [read(A)], (caller, a) => {
    const { fraction, power } = lu.determinant(caller, a);
    return [scalar(Math.sign(fraction)), scalar(Math.log(Math.abs(fraction)) + power * Math.LN2)];
  }).map(numberIfScalar);
  return results({ sign, logabsdet });
}

/**
 * The lower triangular L with LLᵀ = A. A must be symmetric and positive definite.
 * @example np.linalg.cholesky([[4, 2], [2, 10]]) // [[2, 0], [1, 3]]
 */
export function cholesky(A: ArrayInput): NDArray {
  return forEachMatrix("cholesky", [read(A)], (caller, a) => [lu.cholesky(caller, a)])[0];
}

/**
 * A = U·diag(S)·Vh, largest value first. U and Vh are square unless `fullMatrices` is false.
 * @param A shape (m, n), or a stack (…, m, n)
 * @example np.linalg.svd([[3, 0], [0, -4]]).S // [4, 3]
 */
export function svd(
  A: ArrayInput,
  options: { fullMatrices?: boolean } = {},
): Results<{ U: NDArray; S: NDArray; Vh: NDArray }> {
  checkOptions("svd", options, { fullMatrices: boolean });
  const full = options.fullMatrices ?? true;
  const [U, S, Vh] = forEachMatrix("svd", [read(A)], (caller, a) => factors.svd(caller, a, full));
  return results({ U, S, Vh });
}

/** The singular values, largest first. */
export function svdvals(A: ArrayInput): NDArray {
  return forEachMatrix("svdvals", [read(A)], (caller, a) => [factors.singularValues(caller, a)])[0];
}

/** A = QR, with orthonormal columns in Q and an upper triangular R. */
export function qr(
  A: ArrayInput,
  options: { mode?: "reduced" | "complete" } = {},
): Results<{ Q: NDArray; R: NDArray }> {
  checkOptions("qr", options, { mode: oneOf("reduced", "complete") });
  const full = options.mode === "complete";
  const [Q, R] = forEachMatrix("qr", [read(A)], (caller, a) => factors.qr(caller, a, full));
  return results({ Q, R });
}

/** The share of the largest singular value below which rounding can explain another. */
function roundingOf(shape: readonly number[]): number {
  return Math.max(...shape.slice(-2)) * Number.EPSILON;
}

/**
 * The pseudo-inverse. Singular values up to `rcond` times the largest count as 0.
 * @param A shape (m, n), or a stack (…, m, n)
 * @example np.linalg.pinv([[1, 1], [1, 1]]) // [[0.25, 0.25], [0.25, 0.25]]
 */
export function pinv(A: ArrayInput, options: { rcond?: number } = {}): NDArray {
  checkOptions("pinv", options, { rcond: nonNegative });
  return forEachMatrix("pinv", [read(A)], (caller, a) => {
    const [U, S, Vh] = factors.svd(caller, a).map((factor) => new NDArray(factor));
    const cutoff = (options.rcond ?? roundingOf(a.shape)) * S.get(0);
    const inverses = S.map((s) => (s > cutoff ? 1 / s : 0)).reshape(-1, 1);
    return [Vh.mul(inverses).T.matmul(U.T).block];
  })[0];
}

/** Only a tuple gives each place a type of its own. */
type LeastSquares = { x: NDArray; residuals: NDArray; rank: number; S: NDArray } & readonly [
  NDArray,
  NDArray,
  number,
  NDArray,
];

/**
 * The shortest x that minimises ‖Ax − b‖, with the sums of squared residuals, A's rank and its singular values.
 * @param A shape (m, n)
 * @param b shape (m) or (m, k)
 * @example np.linalg.lstsq([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).x // [1, 2]
 */
export function lstsq(
  A: ArrayInput,
  b: ArrayInput,
  options: { rcond?: number } = {},
): LeastSquares {
  const [left, right] = [asArray(A), asArray(b)];
  checkRightSide("lstsq", left.block, right.block);
  checkOptions("lstsq", options, { rcond: nonNegative });
  const fit = factors.leastSquares(
    "lstsq",
    left.block,
    right.block,
    options.rcond ?? roundingOf(left.shape),
  );
  const [x, S, rank] = [new NDArray(fit.x), new NDArray(fit.S), fit.rank];
  const determined = rank === left.cols && left.rows > rank;
  const residuals = determined ? left.matmul(x).sub(right).pow(2).sum(0).flatten() : array([]);
  return results({ x, residuals, rank, S }) as LeastSquares;
}

/** The number of singular values above `tol`, which by default is what rounding can explain. */
export function matrixRank(A: ArrayInput, options: { tol?: number } = {}): NumberOrArray {
  checkOptions("matrixRank", options, { tol: nonNegative });
  const a = asArray(A);
  if (a.ndim < 2 || a.size === 0) return +a.any();
  const values = svdvals(a);
  return numberIfScalar(
    values.gt(options.tol ?? values.at("...", ":1").mul(roundingOf(a.shape))).sum(-1),
  );
}

/** The condition number: the largest singular value over the smallest. */
export function cond(A: ArrayInput): NumberOrArray {
  const values = svdvals(A);
  const ratios = values.at("...", 0).div(values.at("...", -1));
  return numberIfScalar(ratios.map((ratio) => (Number.isNaN(ratio) ? Infinity : ratio)));
}

/** A square matrix multiplied by itself, a whole number of times. */
export function matrixPower(A: ArrayInput, power: number): NDArray {
  checkValue("matrixPower: the power", power, integer);
  const base = power < 0 ? inv(A) : A;
  return forEachMatrix("matrixPower", [read(base)], (caller, a) => {
    factors.checkSquare(caller, a);
    return [bySquaring(new NDArray(a), Math.abs(power)).block];
  })[0];
}

function bySquaring(A: NDArray, power: number): NDArray {
  if (power <= 1) return power === 0 ? eye(A.rows) : A.copy();
  const half = bySquaring(A, Math.floor(power / 2));
  return power % 2 === 0 ? half.matmul(half) : half.matmul(half).matmul(A);
}
