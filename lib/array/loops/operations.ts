// The element-wise operations that are methods of an array. Truth values are converted with a
// plus sign, which compiles without a branch.
import { openblas } from "../openblas";
import { Binary, Unary } from "./elementwise";
import type { LegWriter } from "./walk";

/** Adds or subtracts in place. Without BLAS, a loop of column updates takes half as long again. */
function adding(sign: 1 | -1): LegWriter {
  return (to, start, { length, stride }, from, at, step) => {
    if (length >= 128 && stride > 0 && step === 1) {
      openblas().daxpy(length, sign, from.subarray(at), 1, to.subarray(start), stride);
    } else
      for (let i = 0; i < length; i++, at += step, start += stride) to[start] += sign * from[at];
  };
}

export const add = new Binary((x, y) => x + y, "never", adding(1));
export const sub = new Binary((x, y) => x - y, "never", adding(-1));
export const mul = new Binary((x, y) => x * y, "of masks");
export const div = new Binary((x, y) => x / y);
export const pow = new Binary((x, y) => {
  // Repeated squaring takes a tenth of the time of **.
  if ((y & 15) === y) {
    let result = 1;
    for (let bits = y & 15; bits > 0; bits >>= 1, x *= x) if (bits & 1) result *= x;
    return result;
  }
  // In JavaScript alone, 1 ** NaN and (±1) ** Infinity are NaN.
  return y === -1 ? 1 / x : x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;
});
export const mod = new Binary((x, y) => {
  const rest = x % y;
  return rest !== 0 && rest < 0 !== y < 0 ? rest + y : rest + 0;
});

const pair = new Float64Array(2);

/** `yes` if the test holds, else `no`. A look-up costs less than a branch that cannot be predicted. */
export function either(holds: boolean, yes: number, no: number): number {
  pair[0] = no;
  pair[1] = yes;
  return pair[+holds];
}

export const maximum = new Binary((x, y) => (x === x ? either(x > y, x, y) : x), "of masks");
export const minimum = new Binary((x, y) => (x === x ? either(x < y, x, y) : x), "of masks");

export const gt = new Binary((x, y) => +(x > y), "always");
export const ge = new Binary((x, y) => +(x >= y), "always");
export const lt = new Binary((x, y) => +(x < y), "always");
export const le = new Binary((x, y) => +(x <= y), "always");
export const eq = new Binary((x, y) => +(x === y), "always");
export const ne = new Binary((x, y) => +(x !== y), "always");
export const and = new Binary((x, y) => +(x !== 0) & +(y !== 0), "always");
export const or = new Binary((x, y) => +(x !== 0) | +(y !== 0), "always");

export const not = new Unary((x) => +(x === 0), true);
export const truth = new Unary((x) => +(x !== 0), true);
export const neg = new Unary((x) => -x);
export const abs = new Unary((x) => Math.abs(x));
export const square = new Unary((x) => x * x);
export const sqrt = new Unary((x) => Math.sqrt(x));
export const trunc = new Unary((x) => Math.trunc(x) + 0);
