// @algorithm
// The sure way to least squares and ridge regression, through orthogonal factorisations.
import { columnLengths, ROUNDING } from "../../array/columns";
import { Matrix } from "../../array/matrix";
import { range, toNumbers, type Vector } from "../../array/vector";
import type { Design } from "./design";

/** The SVD of A, with Uᵀb in place of U. A tall A is first reduced to its square factor R. */
function decompose(A: Matrix, b: Vector): { values: number[]; V: Matrix; rotated: number[] } {
  if (A.rows > A.cols) {
    const { Q, R } = A.qr();
    return decompose(R, Q.transposeTimes(b));
  }
  const { U, values, V } = A.svd();
  return { values, V, rotated: U.transposeTimes(b) };
}

/**
 * The shortest w that minimises ‖b − Aw‖. `sizes` holds the columns' lengths before centring, which
 * their rounding errors are in proportion to. The rank is judged in those units, so that a feature
 * in small units is not lost, and °F beside °C is not taken for a new one.
 */
function shortestSolution(A: Matrix, b: Vector, sizes: Vector): number[] {
  const { values, V, rotated } = decompose(
    A.map((x, _, j) => x / sizes[j]),
    b,
  );
  const noise =
    ROUNDING * Math.sqrt(A.cols) + Number.EPSILON * values[0] * Math.max(A.rows, A.cols);
  const kept = range(values.filter((value) => value > noise).length);
  const basis = V.selectColumns(kept);
  const w = basis.times(kept.map((k) => rotated[k] / values[k])).map((x, j) => x / sizes[j]);
  if (kept.length === A.cols || kept.length === 0) return w;
  // Of all the solutions, the shortest is the one in A's row space.
  const rowSpace = basis.map((x, j) => x * sizes[j]).qr().Q;
  return rowSpace.times(rowSpace.transposeTimes(w));
}

/** Ridge is least squares with one more row √(2λ)·eⱼ, and the target 0, for each weight. */
function ridgeSolution(A: Matrix, b: Vector, sizes: Vector, lambda: number): number[] {
  if (A.cols > A.rows) {
    // The solution lies in A's row space, which is the smaller problem.
    const rowSpace = A.transpose().qr().Q;
    const reduced = A.times(rowSpace);
    return rowSpace.times(ridgeSolution(reduced, b, columnLengths(reduced), lambda));
  }
  const root = Math.sqrt(2 * lambda);
  const stacked = Matrix.zeros(A.rows + A.cols, A.cols);
  stacked.data.set(A.data);
  for (let j = 0; j < A.cols; j++) stacked.data[(A.rows + j) * A.cols + j] = root;
  const target = new Float64Array(stacked.rows);
  target.set(b);
  return shortestSolution(
    stacked,
    target,
    toNumbers(sizes).map((size) => Math.hypot(size, root)),
  );
}

/** The shortest w that minimises ½‖b − Aw‖² + λ‖w‖², however ill-conditioned A is. */
export function sureSolution(design: Design, b: Vector, lambda: number): Float64Array {
  const centred = design.toMatrix();
  const spreads = columnLengths(centred);
  const ones = Math.sqrt(design.mass);
  const sizes = spreads.map((spread, j) => Math.hypot(spread, design.means[j] * ones));
  // The longest columns go first, where Householder's reflections treat them best.
  const varying = range(design.cols)
    .filter((j) => spreads[j] > ROUNDING * sizes[j])
    .sort((i, j) => spreads[j] - spreads[i]);
  const weights = new Float64Array(design.cols);
  if (varying.length > 0) {
    const A = centred.selectColumns(varying);
    const own = varying.map((j) => sizes[j]);
    const solution = lambda === 0 ? shortestSolution(A, b, own) : ridgeSolution(A, b, own, lambda);
    varying.forEach((j, k) => (weights[j] = solution[k]));
  }
  return weights;
}
