// np.linalg. Factors come in an object, under NumPy's names and in its order.
import {
  boolean,
  checkOptions,
  checkValue,
  integer,
  nonNegative,
  oneOf,
  rule,
} from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { type Block, block, shapeText } from "../loops/block";
import { cholesky as lowerFactor } from "../loops/cholesky";
import * as factors from "../loops/factors";
import * as lu from "../loops/lu";
import * as operations from "../loops/operations";
import * as reducers from "../loops/reduce";
import { array, eye } from "./create";
import { type Results, results } from "./named";
import { asArray, NDArray } from "../ndarray";
import * as native from "../tensorflow";

const vector = (data: Float64Array): NDArray => NDArray.wrap([data.length], data);

function checkRightSide(caller: string, a: Block, b: Block): void {
  if (a.shape.length !== 2 || (b.shape.length <= 2 && b.shape[0] === a.shape[0])) return;
  throw new RangeError(
    `${caller}: A is ${shapeText(a.shape)}, so b needs ${a.shape[0]} rows, but it is ${shapeText(b.shape)}.`,
  );
}

/** The x with Ax = b, for a vector or a matrix b. A singular A is an error. */
export function solve(A: ArrayInput, b: ArrayInput): NDArray {
  const [left, right] = [read(A), read(b)];
  checkRightSide("solve", left, right);
  return new NDArray(block(right.shape, lu.solve("solve", left, right.data, right.shape[1] ?? 1)));
}

/** The inverse. A singular matrix is an error. */
export function inv(A: ArrayInput): NDArray {
  const a = read(A);
  const n = factors.checkSquare("inv", a).rows;
  return new NDArray(block(a.shape, lu.solve("inv", a, eye(n).data, n)));
}

/** The determinant. */
export function det(A: ArrayInput): number {
  const { fraction, power } = lu.determinant("det", read(A));
  return fraction * 2 ** (power >> 1) * 2 ** (power - (power >> 1));
}

/** The determinant's sign and the logarithm of its size, which does not overflow. */
export function slogdet(A: ArrayInput): Results<{ sign: number; logabsdet: number }> {
  const { fraction, power } = lu.determinant("slogdet", read(A));
  return results({
    sign: Math.sign(fraction),
    logabsdet: Math.log(Math.abs(fraction)) + power * Math.LN2,
  });
}

/** The lower triangular L with LLᵀ = A. A must be symmetric and positive definite. */
export function cholesky(A: ArrayInput): NDArray {
  return new NDArray(lowerFactor(read(A)));
}

/** A symmetric matrix's eigenvalues, smallest first, and its eigenvectors as columns. */
export function eigh(A: ArrayInput): Results<{ values: NDArray; vectors: NDArray }> {
  const { values, vectors } = factors.eigh(read(A));
  return results({ values: vector(values), vectors: new NDArray(vectors) });
}

/** A symmetric matrix's eigenvalues, smallest first. */
export function eigvalsh(A: ArrayInput): NDArray {
  return eigh(A).values;
}

/** A square matrix's eigenvalues, largest first, and its unit eigenvectors as columns. They must be real. */
export function eig(A: ArrayInput): Results<{ values: NDArray; vectors: NDArray }> {
  const dense = factors.checkSquare("eig", read(A));
  const { values, vectors } = asArray(A).eq(asArray(A).T).all() ? eigh(A) : realEigen(dense);
  const order = Array.from(values.data.keys()).sort((i, j) => values.data[j] - values.data[i]);
  return results({ values: values.at(order), vectors: vectors.at(":", order) });
}

function realEigen(dense: native.Dense): { values: NDArray; vectors: NDArray } {
  const n = dense.rows;
  const { values, vectors } = native.eigen(dense);
  const [real, imaginary] = values.map(({ data }) => data);
  const complex = imaginary.findIndex((x) => !(Math.abs(x) <= 1e-12 * norm(dense.data)));
  if (complex >= 0) {
    const value = `${real[complex].toPrecision(4)} ± ${Math.abs(imaginary[complex]).toPrecision(4)}i`;
    throw new RangeError(
      `eig: the eigenvalues ${value} are complex, and arrays hold only real numbers.`,
    );
  }
  // Rounding can turn a repeated eigenvalue into a complex pair, with vectors u ± iv. Both u + v
  // and u − v are then real eigenvectors.
  const sums = NDArray.wrap([n, n], vectors[0].data).add(NDArray.wrap([n, n], vectors[1].data));
  return { values: vector(real), vectors: sums.div(norm(sums, { axis: 0 })) };
}

/** A square matrix's eigenvalues, largest first. They must be real. */
export function eigvals(A: ArrayInput): NDArray {
  return eig(A).values;
}

/** A = U·diag(S)·Vh, largest value first. U and Vh are square unless `fullMatrices` is false. */
export function svd(
  A: ArrayInput,
  options: { fullMatrices?: boolean } = {},
): Results<{ U: NDArray; S: NDArray; Vh: NDArray }> {
  checkOptions("svd", options, { fullMatrices: boolean });
  const { U, values, V } = factors.svd(read(A), options.fullMatrices ?? true);
  return results({ U: new NDArray(U), S: vector(values), Vh: new NDArray(V).T.copy() });
}

/** The singular values, largest first. */
export function svdvals(A: ArrayInput): NDArray {
  return vector(native.singularValues(factors.checkEntries("svdvals", read(A))));
}

/** A = QR, with orthonormal columns in Q and an upper triangular R. */
export function qr(
  A: ArrayInput,
  options: { mode?: "reduced" | "complete" } = {},
): Results<{ Q: NDArray; R: NDArray }> {
  checkOptions("qr", options, { mode: oneOf("reduced", "complete") });
  const { Q, R } = factors.qr(read(A), options.mode === "complete");
  return results({ Q: new NDArray(Q), R: new NDArray(R) });
}

/** The thin SVD, with 1/s for each singular value s above `rcond` times the largest, else 0. */
function invertedSvd(caller: string, a: Block, options: { rcond?: number }) {
  checkOptions(caller, options, { rcond: nonNegative });
  factors.checkEntries(caller, a);
  const { U, values, V } = factors.svd(a);
  const cutoff = (options.rcond ?? Math.max(...a.shape) * Number.EPSILON) * values[0];
  const inverses = values.map((s) => (s > cutoff ? 1 / s : 0));
  const scaled = new NDArray(V).mul(NDArray.wrap([1, values.length], inverses));
  return { U: new NDArray(U), scaled, values, rank: inverses.filter((x) => x > 0).length };
}

/** The pseudo-inverse. Singular values up to `rcond` times the largest count as 0. */
export function pinv(A: ArrayInput, options: { rcond?: number } = {}): NDArray {
  const { U, scaled } = invertedSvd("pinv", read(A), options);
  return scaled.matmul(U.T);
}

/** Only a tuple gives each place a type of its own. */
type LeastSquares = { x: NDArray; residuals: NDArray; rank: number; S: NDArray } & readonly [
  NDArray,
  NDArray,
  number,
  NDArray,
];

/** The shortest x that minimises ‖Ax − b‖, with the sums of squared residuals, A's rank and its singular values. */
export function lstsq(
  A: ArrayInput,
  b: ArrayInput,
  options: { rcond?: number } = {},
): LeastSquares {
  const [left, right] = [asArray(A), asArray(b)];
  checkRightSide("lstsq", left.block, right.block);
  const { U, scaled, values, rank } = invertedSvd("lstsq", left.block, options);
  const x = scaled.matmul(U.T.matmul(right));
  const determined = rank === left.cols && left.rows > rank;
  const residuals = determined ? left.matmul(x).sub(right).pow(2).sum(0).ravel() : array([]);
  return results({ x, residuals, rank, S: vector(values) }) as LeastSquares;
}

/** The number of singular values above `tol`, which by default is what rounding can explain. */
export function matrixRank(A: ArrayInput, options: { tol?: number } = {}): number {
  checkOptions("matrixRank", options, { tol: nonNegative });
  const a = asArray(A);
  if (a.ndim < 2 || a.size === 0) return +a.any();
  const values = svdvals(a);
  return values.gt(options.tol ?? values.get(0) * Math.max(...a.shape) * Number.EPSILON).sum();
}

/** The condition number: the largest singular value over the smallest. */
export function cond(A: ArrayInput): number {
  const values = svdvals(A);
  return values.get(-1) === 0 ? Infinity : values.get(0) / values.get(-1);
}

/** A square matrix multiplied by itself, a whole number of times. */
export function matrixPower(A: ArrayInput, power: number): NDArray {
  checkValue("matrixPower: the power", power, integer);
  const n = factors.checkSquare("matrixPower", read(A)).rows;
  if (power < 0) return matrixPower(inv(A), -power);
  if (power <= 1) return power === 0 ? eye(n) : array(A);
  const half = matrixPower(A, Math.floor(power / 2));
  return power % 2 === 0 ? half.matmul(half) : half.matmul(half).matmul(A);
}

type Order = number | "fro" | "nuc";
type NormOptions = { ord?: Order; axis?: number; keepdims?: boolean };

const orderRule = rule(
  'a number, "fro" or "nuc"',
  (ord) => ord === "fro" || ord === "nuc" || (typeof ord === "number" && ord === ord),
);

/** The Euclidean or Frobenius norm, or that of order `ord`. `{ axis: 1 }` gives each row's. */
export function norm(a: ArrayInput, ord?: Order | { ord?: Order; axis?: undefined }): number;
export function norm(a: ArrayInput, options: NormOptions & { axis: number }): NDArray;
export function norm(
  input: ArrayInput,
  given?: Order | NormOptions,
  extra?: unknown,
): number | NDArray {
  if (extra !== undefined) throw new TypeError("norm: write np.linalg.norm(a, { ord, axis }).");
  if (given === undefined) return reducers.norm(reducers.oneLane(read(input).data))[0];
  const options = typeof given === "object" ? given : { ord: given };
  checkOptions("norm", options, { ord: orderRule, axis: integer, keepdims: boolean });
  const { ord, axis, keepdims = false } = options;
  const a = asArray(input);
  if (ord === undefined || (ord === 2 && (axis !== undefined || a.ndim === 1))) {
    return a.reduced("norm", reducers.norm, axis, { keepdims });
  }
  const sizes = new NDArray(operations.abs.of(a.block));
  if (axis === undefined && a.ndim !== 1) {
    const result = matrixNorm(a, sizes, ord);
    return keepdims ? array([[result]]) : result;
  }
  if (typeof ord === "string") throw new RangeError(`norm: "${ord}" is for a whole matrix.`);
  const norms = vectorNorms(sizes, ord, axis ?? 0, { keepdims });
  return axis === undefined && !keepdims ? norms.item() : norms;
}

function vectorNorms(
  sizes: NDArray,
  ord: number,
  axis: number,
  options: { keepdims: boolean },
): NDArray {
  if (Math.abs(ord) === Infinity)
    return ord > 0 ? sizes.max(axis, options) : sizes.min(axis, options);
  if (ord === 0 || ord === 1) return (ord === 0 ? sizes.ne(0) : sizes).sum(axis, options);
  return sizes
    .pow(ord)
    .sum(axis, options)
    .pow(1 / ord);
}

function matrixNorm(a: NDArray, sizes: NDArray, ord: Order): number {
  if (a.ndim !== 2) throw new RangeError(`norm: the shape ${shapeText(a.shape)} needs an axis.`);
  checkValue("norm: a matrix's order", ord, oneOf("fro", "nuc", 1, -1, 2, -2, Infinity, -Infinity));
  if (typeof ord === "string") return ord === "fro" ? norm(a) : svdvals(a).sum();
  const candidates = Math.abs(ord) === 2 ? svdvals(a) : sizes.sum(Math.abs(ord) === 1 ? 0 : 1);
  return ord > 0 ? candidates.max() : candidates.min();
}
