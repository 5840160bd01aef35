// The optimality (KKT) conditions of a quadratic program, which prove that an answer is a minimum.

/**
 * Minimise ½xᵀPx + q·x, with x and each entry of Mx between two limits. P and M are row-major, and
 * the largest entry of q, unless it is 0, has the size 1.
 */
export interface Problem {
  P: Float64Array;
  q: Float64Array;
  M: Float64Array;
  rowLower: Float64Array;
  rowUpper: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
}

export interface Candidate {
  x: Float64Array;
  /** The rate at which the minimum changes with each row's limit. */
  duals: Float64Array;
}

/** A slope this small counts as 0. The terms that it is the sum of can add their rounding to it. */
const FLAT = 2e-7;
const ROUNDING = 1e-13;
const MOST_FLAT = 1e-3;
/** A limit is met to within this part of the size of its terms. */
const CLOSE = 1e-8;

export function largest(values: Float64Array): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** A row's product with x, and the sum of the sizes of its terms. */
function rowTimes(matrix: Float64Array, row: number, x: Float64Array): [number, number] {
  let [total, size] = [0, 0];
  for (let j = 0, at = row * x.length; j < x.length; j++, at++) {
    total += matrix[at] * x[j];
    size += Math.abs(matrix[at] * x[j]);
  }
  return [total, size];
}

/** Whether a value is within its limits, and at the one that a force on it presses it against. */
function isAtRest(value: number, low: number, high: number, force: number, slack: number): boolean {
  if (!(value >= low - slack && value <= high + slack)) return false;
  if (force > 0) return value <= low + slack;
  return force === 0 || value >= high - slack;
}

export function isOptimal(problem: Problem, { x, duals }: Candidate): boolean {
  const { P, q, M, rowLower, rowUpper, lower, upper } = problem;
  const slack = CLOSE * largest(x);
  const rowsHold = duals.every((dual, i) => {
    const length = largest(M.subarray(i * x.length, (i + 1) * x.length));
    const force = Math.abs(dual) * length <= FLAT ? 0 : dual;
    return isAtRest(rowTimes(M, i, x)[0], rowLower[i], rowUpper[i], force, slack * length);
  });
  return (
    rowsHold &&
    x.every((entry, j) => {
      const [curved, size] = rowTimes(P, j, x);
      const slope = duals.reduce(
        (rest, dual, i) => rest - dual * M[i * x.length + j],
        curved + q[j],
      );
      const isFlat = Math.abs(slope) <= Math.min(MOST_FLAT, FLAT + ROUNDING * size);
      return isAtRest(entry, lower[j], upper[j], isFlat ? 0 : slope, slack);
    })
  );
}
