import { targetVector, toList, toMatrix, type Values } from "../input";
import { checkFinite, type Matrix, type MatrixLike } from "../../array/matrix";
import { dot, maxAbs, mean } from "../../array/vector";
import {
  boolean,
  checkOptions,
  integerFrom,
  listOf,
  nonNegative,
  positive,
  required,
} from "../../core/options";
import { LassoPath, type PathPoint } from "./lasso-path";
import { solveRidge } from "./least-squares";
import { warnNotConverged } from "../estimator";
import { type LinearFit, linearFit } from "./linear-fit";
import { isModerate, unitOf } from "./units";

export interface LassoOptions {
  /** Default: true. */
  intercept?: boolean;
  /** The largest duality gap to accept, as a fraction of ‖y‖². Default: 1e-6. */
  tolerance?: number;
  /** The most sweeps of coordinate descent for one λ. Default: 100,000. */
  maxIterations?: number;
}

export interface LassoFit extends LinearFit {
  lambda: number;
  /** Whether the gap is within the tolerance and the optimality conditions hold to 1e-3·λ. */
  converged: boolean;
  iterations: number;
  /** The objective is at most this far above its minimum. */
  gap: number;
}

export const LASSO_RULES = {
  intercept: boolean,
  tolerance: positive,
  maxIterations: integerFrom(1),
};

export function fitLassos(
  caller: string,
  input: MatrixLike,
  target: Values<number>,
  lambdas: number[],
  { intercept = true, tolerance = 1e-6, maxIterations = 100_000 }: LassoOptions,
): LassoFit[] {
  const X = toMatrix(caller, input);
  const y = targetVector(caller, target, X.rows);
  if (X.data.length === 0) checkFinite(X, caller);
  const yMean = intercept ? mean(y) : 0;
  const centred = y.map((value) => value - yMean);
  const correlations = X.transposeTimes(centred);
  // Any NaN or infinity in X shows in Xᵀy, which spares a large X a pass of its own.
  if (!isModerate(maxAbs(correlations)) || !isModerate(maxAbs(centred))) {
    const [xUnit, yUnit] = [unitOf(checkFinite(X, caller).data), unitOf(y)];
    if (xUnit !== 1 || yUnit !== 1) {
      // A λ too large to hold in the new units leaves every weight at 0, as any large one does.
      const scaled = lambdas.map((lambda) => Math.min(lambda / xUnit / yUnit, Number.MAX_VALUE));
      const options = { intercept, tolerance, maxIterations };
      const fits = fitLassos(
        caller,
        X.div(xUnit) as Matrix,
        y.map((x) => x / yUnit),
        scaled,
        options,
      );
      return fits.map((fit, k) => ({
        ...fit,
        ...linearFit(
          fit.weights.map((weight) => (weight * yUnit) / xUnit),
          fit.intercept * yUnit,
        ),
        lambda: lambdas[k],
        gap: fit.gap * yUnit * yUnit,
      }));
    }
  }

  const path = new LassoPath(X, centred, { intercept, tolerance, maxIterations });
  const descending = [...new Set(lambdas)].filter((lambda) => lambda > 0).sort((a, b) => b - a);
  const points = new Map(path.solve(descending, correlations).map((p) => [p.lambda, p]));

  function toFit({ w, ...report }: PathPoint): LassoFit {
    const weights = new Array<number>(X.cols).fill(0);
    w.forEach((weight, k) => (weights[path.set.columns[k]] = weight));
    if (!report.converged) {
      const state = `at λ = ${report.lambda} the gap is ${report.gap.toPrecision(3)}`;
      warnNotConverged(
        caller,
        `${state} after ${report.iterations} sweeps. Raise maxIterations or λ.`,
      );
    }
    const offset = dot(w, path.set.means.slice(0, w.length));
    return { ...linearFit(weights, yMean - offset), ...report };
  }
  return lambdas.map((lambda) =>
    lambda > 0
      ? toFit(points.get(lambda)!)
      : { ...solveRidge(X, y, 0, intercept), lambda, converged: true, iterations: 0, gap: 0 },
  );
}

/** Minimises ½‖y − Xw‖² + λ‖w‖₁. scikit-learn's alpha is λ divided by the number of rows. */
export function lasso(
  X: MatrixLike,
  y: Values<number>,
  options: LassoOptions & { lambda: number },
): LassoFit {
  checkOptions("lasso", options, { lambda: required(nonNegative), ...LASSO_RULES });
  return fitLassos("lasso", X, y, [options.lambda], options)[0];
}

/** One `lasso` fit for each λ, in the order given, at little more than the cost of the smallest. */
export function lassoPath(
  X: MatrixLike,
  y: Values<number>,
  options: LassoOptions & { lambdas: Values<number> },
): LassoFit[] {
  const given = options?.lambdas;
  const lambdas =
    typeof given === "object" ? Array.from(toList("lassoPath", given, "lambdas")) : given;
  const rules = { lambdas: required(listOf(nonNegative)), ...LASSO_RULES };
  checkOptions("lassoPath", { ...options, lambdas }, rules);
  return fitLassos("lassoPath", X, y, lambdas, options);
}
