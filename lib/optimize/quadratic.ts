// Convex quadratic programs, in the form that cvxopt and most courses use. HiGHS solves them.
import path from "node:path";
import type { ArrayInput } from "../array/convert";
import { shapeText } from "../array/loops/block";
import { Matrix } from "../array/matrix";
import { asArray, type NDArray } from "../array/ndarray";
import { eigvalsh } from "../array/np/eigen";
import { maxAbs } from "../array/vector";
import { lazy, lazyPackage } from "../core/lazy";
import { anything, checkOptions, required, rule } from "../core/options";
import type { Answer } from "./highs-worker";
import type { Problem } from "./optimality";

/** Minimise ½xᵀPx + q·x, subject to Gx ≤ h, Ax = b and lower ≤ x ≤ upper. */
export interface QuadraticProgram {
  /** Shape (n, n), symmetric and positive semidefinite. Without it, the program is linear. */
  P?: ArrayInput;
  /** Shape (n). */
  q: ArrayInput;
  /** Shape (m, n), with h of shape (m). */
  G?: ArrayInput;
  h?: ArrayInput;
  /** Shape (k, n), with b of shape (k). One constraint may be a vector and a number. */
  A?: ArrayInput;
  b?: ArrayInput;
  /** A number for every entry of x, or one for each. */
  lower?: ArrayInput;
  upper?: ArrayInput;
}

export interface QuadraticSolution {
  /** Shape (n). */
  x: NDArray;
  /** The minimum of the objective. */
  value: number;
  /** The Lagrange multipliers of Gx ≤ h, which are 0 or more. cvxopt calls them z. */
  inequalityMultipliers: NDArray;
  /** The Lagrange multipliers of Ax = b. cvxopt calls them y. */
  equalityMultipliers: NDArray;
}

const CALLER = "quadraticProgram";
const MAX_VARIABLES = 4000;
/** An asymmetry or a negative eigenvalue up to this part of P's size is taken for rounding error. */
const ROUNDING = 1e-9;

const synckit = lazyPackage<typeof import("synckit")>("synckit");
const solver = lazy(
  () => synckit().createSyncFn(path.join(__dirname, "highs-worker.js")) as (p: Problem) => Answer,
);

const FAILURES = {
  infeasible: "no x satisfies all the constraints.",
  unsolved:
    "no minimum was found. The objective may fall without end, as a hard-margin SVM's dual does if the classes overlap. Otherwise, scale the features so that P's entries are nearer to 1.",
};

/** `size` numbers from a vector, a column or a row, or from one number for all of them. */
function vectorOf(name: string, given: ArrayInput, size: number): Float64Array {
  const { shape, data } = asArray(given);
  if (data.some(Number.isNaN)) throw new RangeError(`${CALLER}: ${name} holds NaN.`);
  if (shape.length === 0) return new Float64Array(size).fill(data[0]);
  if (data.length === size && shape.includes(size)) return data.slice();
  throw new RangeError(
    `${CALLER}: ${name} needs ${size} entries, not the shape ${shapeText(shape)}.`,
  );
}

function matrixOf(name: string, given: ArrayInput, cols: number): NDArray {
  const array = asArray(given);
  if (array.ndim > 2 || (array.shape.at(-1) ?? 1) !== cols) {
    throw new RangeError(
      `${CALLER}: ${name} needs a column for each of the ${cols} entries of q, not the shape ${shapeText(array.shape)}.`,
    );
  }
  if (array.data.every(Number.isFinite)) return array.reshape(-1, cols);
  throw new RangeError(`${CALLER}: ${name} has an entry that is not finite.`);
}

/** The rows and the limits of one kind of constraint. */
function constraintsOf(names: string[], cols: number, rows?: ArrayInput, limits?: ArrayInput) {
  if (rows === undefined && limits === undefined) return { rows: [], limits: [] };
  if (rows === undefined || limits === undefined) {
    throw new TypeError(`${CALLER}: ${names.join(" and ")} go together.`);
  }
  const matrix = matrixOf(names[0], rows, cols);
  return { rows: matrix.data, limits: vectorOf(names[1], limits, matrix.rows) };
}

function convexMatrix(given: ArrayInput, size: number): NDArray {
  const P = matrixOf("P", given, size);
  if (P.rows !== size || maxAbs(P.sub(P.T).data) > ROUNDING * maxAbs(P.data)) {
    throw new RangeError(`${CALLER}: P must be a symmetric ${size} × ${size} matrix.`);
  }
  const { data: eigenvalues } = eigvalsh(P);
  if (eigenvalues[0] >= -ROUNDING * maxAbs(eigenvalues)) return P;
  throw new RangeError(
    `${CALLER}: P has the eigenvalue ${eigenvalues[0].toPrecision(3)}, so the program is not convex. Check the kernel matrix. To maximise, negate both P and q.`,
  );
}

function joined(first: ArrayLike<number>, second: ArrayLike<number>): Float64Array {
  const all = new Float64Array(first.length + second.length);
  all.set(first);
  all.set(second, first.length);
  return all;
}

/**
 * Minimises ½xᵀPx + q·x, subject to Gx ≤ h, Ax = b and lower ≤ x ≤ upper, as `cvxopt.solvers.qp` does.
 * P may be singular. It throws if the program has no solution.
 * @example quadraticProgram({ P: [[1, 0], [0, 1]], q: [0, 0], A: [[1, 1]], b: [2] }).x // [1.000, 1.000]
 */
export function quadraticProgram(program: QuadraticProgram): QuadraticSolution {
  checkOptions(CALLER, program, {
    P: anything,
    q: required(rule("a vector", (q) => q !== undefined && asArray(q as ArrayInput).size > 0)),
    G: anything,
    h: anything,
    A: anything,
    b: anything,
    lower: anything,
    upper: anything,
  });
  const { size } = asArray(program.q);
  if (size > MAX_VARIABLES) {
    throw new RangeError(
      `${CALLER}: ${size} variables are past the limit of ${MAX_VARIABLES}. For a large SVM, use SVC.`,
    );
  }
  const q = matrixOf("q", vectorOf("q", program.q, size), size).flatten();
  const P = program.P === undefined ? Matrix.zeros(size, size) : convexMatrix(program.P, size);
  const below = constraintsOf(["G", "h"], size, program.G, program.h);
  const equal = constraintsOf(["A", "b"], size, program.A, program.b);
  // The solver's tolerances are absolute, so the objective is given to it in its own units.
  const unit = maxAbs(q.data) || maxAbs(P.data) || 1;
  const answer = solver()({
    P: P.div(unit).data,
    q: q.div(unit).data,
    M: joined(below.rows, equal.rows),
    rowLower: joined(new Float64Array(below.limits.length).fill(-Infinity), equal.limits),
    rowUpper: joined(below.limits, equal.limits),
    lower: vectorOf("lower", program.lower ?? -Infinity, size),
    upper: vectorOf("upper", program.upper ?? Infinity, size),
  });
  if (typeof answer === "string") throw new RangeError(`${CALLER}: ${FAILURES[answer]}`);
  const solution = asArray(answer.x);
  const multipliers = answer.duals.map((dual) => 0 - dual * unit);
  return {
    x: solution,
    value: solution.dot(P.matmul(solution)) / 2 + q.dot(solution),
    inequalityMultipliers: asArray(multipliers.slice(0, below.limits.length)),
    equalityMultipliers: asArray(multipliers.slice(below.limits.length)),
  };
}
