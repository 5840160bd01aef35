// HiGHS, in a thread of its own: it loads asynchronously, and a student's call must not.
import loadHighs, { type Highs } from "highs";
import { runAsWorker } from "synckit";
import { type Candidate, isOptimal, largest, type Problem } from "./optimality";

/** "unsolved" means that no answer met the optimality conditions. */
export type Answer = Candidate | "infeasible" | "unsolved";

const DAMPING = 1e-7;
const MAX_ROUNDS = 4;
const OTHER_UNITS = [1e-1, 1e-2, 1e-3, 1e-4, 1e-6, 1e-8, 1e-10, 1e2];
/** A solve that takes more steps than this for each variable and constraint is going in circles. */
const STEPS_FOR_EACH_LIMIT = 10;

/** The entries other than 0 in each row, from the column `firstOf(row)` on. */
function sparseRows(dense: Float64Array, cols: number, firstOf: (row: number) => number) {
  const [starts, indices, values]: number[][] = [[0], [], []];
  for (let i = 0; i < dense.length / cols; i++) {
    for (let j = firstOf(i); j < cols; j++) {
      if (dense[i * cols + j] === 0) continue;
      indices.push(j);
      values.push(dense[i * cols + j]);
    }
    starts.push(indices.length);
  }
  return { starts, indices, values };
}

/** Returns a function that solves the problem, with x in this unit, and with the damping centred on a point. */
function dampedSolver(highs: Highs, problem: Problem, unit: number) {
  const { P, q, M } = problem;
  const [numCols, numRows] = [q.length, problem.rowLower.length];
  const inUnits = (values: Float64Array): Float64Array => values.map((value) => value / unit);
  const hessian = sparseRows(
    P.map((entry) => entry * unit),
    numCols,
    (row) => row,
  );
  const damping = hessian.values.length > 0 ? DAMPING : 0;
  const data = {
    numCols,
    numRows,
    colLower: inUnits(problem.lower),
    colUpper: inUnits(problem.upper),
    rowLower: inUnits(problem.rowLower),
    rowUpper: inUnits(problem.rowUpper),
    matrix: { format: "csr", numRows, numCols, ...sparseRows(M, numCols, () => 0) },
    hessian: { format: "triangular", dimension: numCols, ...hessian },
  } as const;
  return (centre: Float64Array): Answer => {
    const colCost = q.map((cost, i) => cost - (damping * centre[i]) / unit);
    try {
      return highs.withModel({ ...data, colCost }, (model): Answer => {
        model.options.set({
          output_flag: false,
          qp_regularization_value: damping,
          qp_iteration_limit: STEPS_FOR_EACH_LIMIT * (numCols + numRows + 100),
        });
        const { modelStatus } = model.run();
        if (modelStatus === highs.constants.modelStatus.infeasible) return "infeasible";
        if (modelStatus !== highs.constants.modelStatus.optimal) return "unsolved";
        const { colValue, rowDual } = model.getSolution();
        return { x: colValue.map((entry) => entry * unit), duals: rowDual };
      });
    } catch {
      // HiGHS throws when rounding makes a singular P look indefinite, or an entry is very large.
      return "unsolved";
    }
  };
}

const loading = loadHighs();

/**
 * HiGHS copes with a singular P by adding damping·‖x‖²/2, which biases x and can make an unbounded
 * problem look solved. Centring that term on the last answer removes the bias: this is the proximal
 * point method. HiGHS's tolerances are absolute, so if it fails, it is given x in another unit.
 */
async function solve(problem: Problem): Promise<Answer> {
  const highs = await loading;
  const curvature = largest(problem.P) || 1;
  for (const unit of new Set([1, 1 / Math.sqrt(curvature), 1 / curvature, ...OTHER_UNITS])) {
    const solveAround = dampedSolver(highs, problem, unit);
    let centre: Float64Array = new Float64Array(problem.q.length);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const answer = solveAround(centre);
      if (answer === "unsolved") break;
      if (answer === "infeasible") return answer;
      // The first answer is pulled towards 0, so it only serves as a centre.
      if (round > 0 && isOptimal(problem, answer)) return answer;
      centre = answer.x;
    }
  }
  return "unsolved";
}

runAsWorker(solve);
