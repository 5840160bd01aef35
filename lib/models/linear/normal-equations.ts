// The quick way to least squares. The normal equations square the condition number, so their answer
// is corrected with the true residual until it stands still. Where it does not, there is no answer.
import { ROUNDING } from "../../array/columns";
import { dotOf } from "../../array/loops/product";
import type { Matrix } from "../../array/matrix";
import { norm, range } from "../../array/vector";
import { cholesky, type Factor, solve } from "./cholesky";
import { type Design, times } from "./design";

/** A column depends on the earlier ones if they leave less than this part of its squared length. */
const DEPENDENT = 1e-9;
/** A correction this small, in proportion, leaves an error of about its square. */
const SETTLED = 1e-8;
const MAX_CORRECTIONS = 4;
/** Rounding could pass for variation in a column whose mean is this many times its spread. */
const FAR_FROM_ZERO = 1e6;
const MAX_DEPENDENT = 64;

const isSafe = (square: number): boolean => square > 1e-200 && square < 1e200;

function addToDiagonal({ data, cols }: Matrix, amount: number): Float64Array {
  return Float64Array.from(range(cols), (j) => (data[j * cols + j] += amount));
}

/** Solves Gx = g, where `shortfall(x)` gives g − Gx accurately and `step` solves it roughly. */
function refined(
  diagonal: Float64Array,
  first: Float64Array,
  step: (g: Float64Array) => Float64Array,
  shortfall: (x: Float64Array) => Float64Array,
): Float64Array | undefined {
  const length = (v: Float64Array): number => norm(v.map((x, j) => x * Math.sqrt(diagonal[j])));
  let x = step(first);
  for (let round = 0; round < MAX_CORRECTIONS; round++) {
    const correction = step(shortfall(x));
    x = x.map((entry, j) => entry + correction[j]);
    if (length(correction) <= SETTLED * length(x)) return x;
  }
}

function subtractFrom(b: Float64Array, product: Float64Array): Float64Array {
  for (let i = 0; i < b.length; i++) product[i] = b[i] - product[i];
  return product;
}

function dependentColumns(L: Factor, columns: number[], diagonal: Float64Array): number[] {
  return columns.filter((j, k) => !(L.data[k * L.stride + k] ** 2 > DEPENDENT * diagonal[j]));
}

function tallSolution(A: Design, b: Float64Array, lambda: number): Float64Array | undefined {
  const gram = A.gram();
  const spreads = addToDiagonal(gram, 0).map(Math.sqrt);
  const sizes = spreads.map((spread, j) => Math.hypot(spread, A.means[j] * Math.sqrt(A.mass)));
  const varying = range(A.cols).filter((j) => spreads[j] !== 0);
  if (!varying.every((j) => isSafe(spreads[j] ** 2) && sizes[j] < FAR_FROM_ZERO * spreads[j]))
    return;
  // A column's squares can also add up to 0 by underflow.
  const others = spreads.map((spread) => Number(spread === 0));
  if (varying.length < A.cols && norm(A.times(others)) !== 0) return;

  const diagonal = addToDiagonal(gram, 2 * lambda);
  const whole = cholesky(gram, varying);
  if (!whole) return;
  const dependent = dependentColumns(whole, varying, diagonal);
  if (dependent.length > (lambda > 0 ? 0 : MAX_DEPENDENT)) return;
  const basis = varying.filter((j) => !dependent.includes(j));
  const L = dependent.length > 0 ? cholesky(gram, basis) : whole;
  if (!L) return;

  function step(g: Float64Array): Float64Array {
    const x = new Float64Array(A.cols);
    const own = Float64Array.from(basis, (j) => g[j]);
    solve(L!, own).forEach((entry, k) => (x[basis[k]] = entry));
    return x;
  }
  const fit = (target: Float64Array, first: Float64Array): Float64Array | undefined =>
    refined(diagonal, first, step, (w) =>
      A.transposeTimes(subtractFrom(target, A.times(w))).map((g, j) => g - 2 * lambda * w[j]),
    );

  // Each dependent column gives a direction in which w changes nothing, as a one-hot group does
  // beside an intercept. The shortest w has no part along any of them.
  const idle: Float64Array[] = [];
  for (const j of dependent) {
    const column = A.times(spreads.map((_, k) => Number(k === j)));
    const direction = fit(column, gram.rowView(j));
    if (!direction) return;
    direction[j] = -1;
    const noise = ROUNDING * Math.sqrt(A.cols) * norm(direction.map((x, k) => x * sizes[k]));
    if (norm(A.times(direction)) > noise) return;
    const own = without(idle, without(idle, direction));
    const length = norm(own);
    idle.push(own.map((x) => x / length));
  }
  const w = fit(b, A.transposeTimes(b));
  return w && without(idle, w);
}

/** v less its parts along some orthonormal directions. */
function without(directions: Float64Array[], v: Float64Array): Float64Array {
  return directions.reduce((rest, direction) => {
    const part = dotOf(rest, direction);
    return rest.map((x, j) => x - part * direction[j]);
  }, v);
}

/** With more columns than rows, w = Aᵀa for the a with (AAᵀ + 2λI)a = b. */
function wideSolution(design: Design, b: Float64Array, lambda: number): Float64Array | undefined {
  const A = design.toMatrix();
  const rows = range(A.rows);
  const kernel = A.matmul(A.T) as Matrix;
  const { data } = kernel;
  const squares = addToDiagonal(kernel, 0);
  const offset = design.means.reduce((total, mean) => total + mean * mean, 0);
  if (!squares.every((square) => isSafe(square) && offset < FAR_FROM_ZERO ** 2 * square)) return;
  // Centred rows are dependent. b has no part along that dependence, so it can be filled in.
  const roots = design.roots ?? new Float64Array(A.rows).fill(1);
  const fill = design.isCentred ? squares.reduce((x, y) => x + y) / A.rows / design.mass : 0;
  for (const i of rows) for (const j of rows) data[i * A.rows + j] += fill * roots[i] * roots[j];

  const diagonal = addToDiagonal(kernel, 2 * lambda);
  const L = cholesky(kernel, rows);
  if (!L || dependentColumns(L, rows, diagonal).length > 0) return;
  const a = refined(
    diagonal,
    b.slice(),
    (g) => solve(L, g),
    (x) => {
      const along = fill * dotOf(roots, x);
      const rest = subtractFrom(b, times(A, times(A, x, true)));
      return rest.map((entry, i) => entry - 2 * lambda * x[i] - along * roots[i]);
    },
  );
  return a && times(A, a, true);
}

/** The shortest w that minimises ½‖b − Aw‖² + λ‖w‖², if it can be had this way to full accuracy. */
export function quickSolution(
  A: Design,
  b: Float64Array,
  lambda: number,
): Float64Array | undefined {
  const w = A.rows > A.cols ? tallSolution(A, b, lambda) : wideSolution(A, b, lambda);
  return w?.every(Number.isFinite) ? w : undefined;
}
