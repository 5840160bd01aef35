// exp, tanh and log(1 + eˣ) from a table and a short series. They differ from Math's, which the engine
// cannot inline, by a unit or two in the last place. With Math's, softmax regression takes a third longer.

/** The tables hold the values at each multiple of 1/64 from −40 to 40. */
const STEPS = 64;
const REACH = 40;
const MIDDLE = STEPS * REACH;

const exps = new Float64Array(2 * MIDDLE + 1);
const tanhs = new Float64Array(2 * MIDDLE + 1);
const sigmoids = new Float64Array(2 * MIDDLE + 1);
const softpluses = new Float64Array(2 * MIDDLE + 1);
for (let i = 0; i < exps.length; i++) {
  exps[i] = Math.exp((i - MIDDLE) / STEPS);
  tanhs[i] = Math.tanh((i - MIDDLE) / STEPS);
  sigmoids[i] = exps[i] / (1 + exps[i]);
  softpluses[i] = Math.log1p(exps[i]);
}

/** eʳ − 1, for r within half a step of 0. */
function smallExpm1(r: number): number {
  const r2 = r * r;
  return r + r2 * (1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120) + r2 * (1 / 720)));
}

export function exp(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.exp(x);
  const i = (x * STEPS + (MIDDLE + 0.5)) | 0;
  return exps[i] + exps[i] * smallExpm1(x - (i - MIDDLE) / STEPS);
}

/** log(1 + eˣ), for x ≤ 0. */
export function softplus(x: number): number {
  if (!(x > -REACH)) return Math.exp(x);
  const i = (x * STEPS + (MIDDLE + 0.5)) | 0;
  const t = sigmoids[i] * smallExpm1(x - (i - MIDDLE) / STEPS);
  const t2 = t * t;
  return (
    softpluses[i] + (t - t2 * (1 / 2 - t * (1 / 3) + t2 * (1 / 4 - t * (1 / 5) + t2 * (1 / 6))))
  );
}

export function tanh(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.tanh(x);
  const i = (x * STEPS + (MIDDLE + 0.5)) | 0;
  const r = x - (i - MIDDLE) / STEPS;
  const r2 = r * r;
  const rest = r - r * r2 * (1 / 3 - r2 * (2 / 15 - r2 * (17 / 315)));
  // The addition formula, arranged so that rounding cannot carry it past ±1.
  const near = tanhs[i];
  return near + (rest * (1 - near * near)) / (1 + near * rest);
}
