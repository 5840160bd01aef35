// @algorithm
// While no weight changes sign the LASSO objective is a quadratic, and one linear solve finds its
// minimum. The small triangular factor is kept here, where a column can be taken out of it.
import type { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { cholesky, solve } from "./cholesky";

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
