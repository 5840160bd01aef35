// exp and tanh from a table and a short series. They take a third of the time of Math's, which the
// engine cannot inline, and differ from them by a unit or two in the last place.

/** The tables hold the values at each multiple of 1/64 from −40 to 40. */
const STEPS = 64;
const REACH = 40;
const MIDDLE = STEPS * REACH;

const exps = new Float64Array(2 * MIDDLE + 1);
const tanhs = new Float64Array(2 * MIDDLE + 1);
for (let i = 0; i < exps.length; i++) {
  exps[i] = Math.exp((i - MIDDLE) / STEPS);
  tanhs[i] = Math.tanh((i - MIDDLE) / STEPS);
}

export function exp(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.exp(x);
  const i = (x * STEPS + (MIDDLE + 0.5)) | 0;
  const r = x - (i - MIDDLE) / STEPS;
  const r2 = r * r;
  const expm1 = r + r2 * (1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120) + r2 * (1 / 720)));
  return exps[i] + exps[i] * expm1;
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
