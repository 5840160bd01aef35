// While no weight changes sign the LASSO objective is a quadratic, and one linear solve finds its
// minimum. The small triangular factor is kept here, where a column can be taken out of it.
import type { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";

/** Added to the diagonal, in proportion, so that dependent columns still give a direction. */
const DAMPING = 1e-13;

/** The rows of L, where LLᵀ is the Gram matrix of the active columns. */
function cholesky({ data, cols }: Matrix, active: number[]): Float64Array[] {
  const L: Float64Array[] = [];
  active.forEach((column, i) => {
    const row = (L[i] = new Float64Array(active.length));
    for (let j = 0; j <= i; j++) {
      const [entry, other] = [data[column * cols + active[j]], L[j]];
      let rest = entry;
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = j < i ? rest / other[j] : Math.sqrt(Math.max(rest, 0) + DAMPING * entry);
    }
  });
  return L;
}

/** Overwrites x with the solution of LLᵀz = x. */
function solve(L: Float64Array[], x: number[]): void {
  L.forEach((row, i) => {
    for (let k = 0; k < i; k++) x[i] -= row[k] * x[k];
    x[i] /= row[i];
  });
  for (let i = L.length - 1; i >= 0; i--) {
    const row = L[i];
    x[i] /= row[i];
    for (let k = 0; k < i; k++) x[k] -= row[k] * x[i];
  }
}

/** Takes a column out of the factorisation. Rotations make L triangular again. */
function removeColumn(L: Float64Array[], removed: number): void {
  L.splice(removed, 1);
  for (let j = removed; j < L.length; j++) {
    const length = Math.hypot(L[j][j], L[j][j + 1]);
    const [cos, sin] = [L[j][j] / length, L[j][j + 1] / length];
    for (let i = j; i < L.length; i++) {
      const row = L[i];
      const a = row[j];
      row[j] = cos * a + sin * row[j + 1];
      row[j + 1] = cos * row[j + 1] - sin * a;
    }
  }
}

/**
 * Moves w towards the minimum for its present signs. A weight that reaches zero on the way stays
 * there, and the others go on, so the objective only falls. `g` is c − Gw, and is left stale.
 */
export function newtonStep(gram: Matrix, lambda: number, w: Float64Array, g: Float64Array): void {
  const active = range(w.length).filter((i) => w[i] !== 0);
  const L = cholesky(gram, active);
  let downhill = active.map((i) => g[i] - lambda * Math.sign(w[i]));
  while (active.length > 0) {
    const direction = [...downhill];
    solve(L, direction);
    if (!direction.every(Number.isFinite)) return;
    let [fraction, blocking] = [1, -1];
    active.forEach((i, k) => {
      const reach = -w[i] / direction[k];
      if (reach > 0 && reach < fraction) [fraction, blocking] = [reach, k];
    });
    active.forEach((i, k) => (w[i] += fraction * direction[k]));
    if (blocking < 0) return;
    w[active.splice(blocking, 1)[0]] = 0;
    removeColumn(L, blocking);
    downhill = downhill.filter((_, k) => k !== blocking).map((slope) => slope * (1 - fraction));
  }
}
