import type { ArrayInput } from "../array/convert";
import { asArray, NDArray } from "../array/ndarray";
import { Random } from "../array/random";
import { dot, maxAbs, range } from "../array/vector";
import { checkOptions, checkValue, integerFrom, positive, rule } from "../core/options";
import { type Bounds, Box } from "./bounds";
import { Differences } from "./differences";
import { checkReadsArgument, type GradientFunction, toGradient, toValue } from "./gradient";
import { evaluate, lbfgs, type Objective, type Point } from "./lbfgs";

/** The function to minimise. It may give its gradient too, where the two share their work. */
export type CostFunction = (
  x: NDArray,
) => number | { value: number; gradient: ArrayInput } | readonly (number | NDArray)[];

export interface MinimizeOptions {
  /** One `[low, high]` for every entry of x, or a list with one for each. `null` is no bound. */
  bounds?: Bounds;
  /** The gradient of f. Without it, finite differences are used. */
  gradient?: GradientFunction;
  /** The largest slope that counts as flat: 1e-8, times the first slope if that is below 1. */
  tolerance?: number;
  /** 10,000 by default. */
  maxIterations?: number;
}

export interface Minimum {
  /** The best point found, in the shape of x0. */
  x: NDArray;
  value: number;
  gradient: NDArray;
  converged: boolean;
  iterations: number;
  /** f at the start, and after each step. */
  history: number[];
}

const PROBES = 3;
const aFunction = rule("a function", (f) => typeof f === "function");

const REASONS = {
  "out of iterations": "it reached maxIterations.",
  stuck:
    "no step lowers f, though the gradient is not 0. The gradient may be wrong (try checkGradient), or f not smooth here.",
  unbounded: "f falls without end.",
  "not lowest":
    "the gradient is 0 here, but f is lower close by. The gradient may be wrong (try checkGradient), or this is a saddle or a maximum.",
};

interface Cost {
  value: number;
  gradient?: ArrayInput;
}

function toCost(result: unknown): Cost {
  if (Array.isArray(result) && result.length === 2 && result[1] instanceof NDArray)
    return { value: toValue("minimize", result[0]), gradient: result[1] };
  const isBoth = typeof result === "object" && result !== null && Object.hasOwn(result, "value");
  const { value, gradient } = (isBoth ? result : { value: result }) as Cost;
  return { value: toValue("minimize", value), gradient };
}

/** A wrong gradient has zeros too, so f itself is asked, a short way off in a few directions. */
function isLowerNearby(valueAt: (x: Float64Array) => number, start: Point, end: Point): boolean {
  const random = new Random();
  return range(PROBES).some(() => {
    const step = end.x.map((entry) => 1e-4 * Math.max(1, Math.abs(entry)) * random.uniform(-1, 1));
    const explained = 2 * Math.abs(dot(end.gradient, step));
    const noise = 1e-9 * Math.abs(end.value) + 1e-12 * (start.value - end.value);
    return [1, -1].some(
      (sign) =>
        valueAt(end.x.map((entry, i) => entry + sign * step[i])) < end.value - explained - noise,
    );
  });
}

/**
 * Finds a local minimum of a smooth f from x0, by L-BFGS. It warns if it does not converge.
 * @param f takes an array in the shape of x0, and returns a number, or `{ value, gradient }`
 * @example minimize((x) => x.sub([1, 2]).pow(2).sum(), [0, 0]).x // [1, 2]
 */
export function minimize(f: CostFunction, x0: ArrayInput, options: MinimizeOptions = {}): Minimum {
  checkValue("minimize: f", f, aFunction);
  checkOptions("minimize", options, {
    gradient: aFunction,
    bounds: rule("[low, high], or a list of those", Array.isArray),
    tolerance: positive,
    maxIterations: integerFrom(1),
  });
  const { shape, data } = asArray(x0).copy();
  if (data.length === 0 || !data.every(Number.isFinite))
    throw new RangeError("minimize: x0 must be one or more finite numbers.");

  const box = options.bounds && new Box(options.bounds, data.length);

  // Each call gets a copy, so that one which changes its argument does no harm.
  const copyOf = (x: Float64Array): NDArray => NDArray.wrap(shape, x.slice());
  const costAt = (x: Float64Array): Cost => toCost(f(copyOf(x)));
  const valueAt = (x: Float64Array): number => costAt(box?.clip(x) ?? x).value;
  const differences = new Differences((x) => toCost(f(NDArray.wrap(shape, x))).value);
  const objective: Objective = (x, slopes, ceiling = Infinity) => {
    const { value, gradient } = costAt(x);
    if (!Number.isFinite(value)) return value;
    if (gradient !== undefined || options.gradient)
      slopes.set(toGradient("minimize", gradient ?? options.gradient!(copyOf(x)), shape));
    else if (value > ceiling) slopes.fill(NaN);
    else slopes.set(box ? box.differences(valueAt, x) : differences.gradient(x, value));
    return value;
  };

  const start = evaluate(objective, box?.clip(data) ?? data);
  const steepest = maxAbs(start.gradient);
  if (!Number.isFinite(start.value + steepest)) {
    const what = Number.isFinite(start.value)
      ? "the gradient is not finite"
      : `f is ${start.value}`;
    throw new RangeError(`minimize: ${what} at x0. Start somewhere else.`);
  }
  if (steepest === 0) checkReadsArgument(f, shape, start.x);
  const { tolerance = 1e-8, maxIterations = 10_000 } = options;
  const limits = { tolerance: tolerance * Math.min(1, steepest), maxIterations };
  const end = box ? box.descend(objective, start, limits) : lbfgs(objective, start, limits);
  const isFalse = end.outcome === "converged" && isLowerNearby(valueAt, start, end);
  const outcome = isFalse ? "not lowest" : end.outcome;
  if (outcome !== "converged")
    console.warn(`Warning: minimize did not converge: ${REASONS[outcome]}`);
  return {
    x: NDArray.wrap(shape, end.x),
    value: end.value,
    gradient: NDArray.wrap(shape, end.gradient),
    converged: outcome === "converged",
    iterations: end.iterations,
    history: end.history,
  };
}
