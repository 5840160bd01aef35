// @algorithm
// While no weight changes sign the LASSO objective is a quadratic, and one linear solve finds its
// minimum. The small triangular factor is kept here, where a column can be taken out of it.
import type { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { cholesky, type Factor, solve } from "./cholesky";

/** Takes a column out of the factorisation. Rotations make L triangular again. */
function removeColumn(L: Factor, removed: number): void {
  const { data, stride } = L;
  data.copyWithin(removed * stride, (removed + 1) * stride, L.size * stride);
  const end = --L.size * stride;
  for (let j = removed; j < L.size; j++) {
    const diagonal = j * stride + j;
    const length = Math.hypot(data[diagonal], data[diagonal + 1]);
    const [cos, sin] = [data[diagonal] / length, data[diagonal + 1] / length];
    for (let at = diagonal; at < end; at += stride) {
      const a = data[at];
      data[at] = cos * a + sin * data[at + 1];
      data[at + 1] = cos * data[at + 1] - sin * a;
    }
  }
}

/**
 * Moves w towards the minimum for its present signs. A weight that reaches zero on the way stays
 * there, and the others go on, so the objective only falls. `g` is c − Gw, and is left stale.
 */
export function newtonStep(gram: Matrix, lambda: number, w: Float64Array, g: Float64Array): void {
  const active = range(w.length).filter((i) => w[i] !== 0);
  const L = cholesky(gram, active) ?? cholesky(gram, active, 1e-9);
  if (!L) return;
  let downhill = active.map((i) => g[i] - lambda * Math.sign(w[i]));
  while (active.length > 0) {
    const direction = solve(L, Float64Array.from(downhill));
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
