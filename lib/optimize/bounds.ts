// Minimising within bounds. Outside them, f is given its value at the nearest point inside, so that
// L-BFGS can step across a bound and leave that entry there. It restarts from the nearest point inside,
// which frees any entry whose slope has since turned inwards.
import { maxAbs } from "../array/vector";
import { type Descent, evaluate, lbfgs, type Objective, type Point } from "./lbfgs";

type Limit = number | null | undefined;

/** One `[low, high]` for every entry of x, or a list with one for each. `null` is no bound. */
export type Bounds = readonly Limit[] | readonly (readonly Limit[])[];

const STEPS_BETWEEN_RESTARTS = 100;
const DIFFERENCE_STEP = Math.cbrt(Number.EPSILON);

export class Box {
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;

  constructor(bounds: Bounds, size: number) {
    const pairs = (Array.isArray(bounds[0]) ? bounds : [bounds]) as Limit[][];
    if (pairs.length !== 1 && pairs.length !== size) {
      throw new RangeError(
        `minimize: x0 has ${size} entries, but there are ${pairs.length} bounds.`,
      );
    }
    [this.lower, this.upper] = [new Float64Array(size), new Float64Array(size)];
    for (let i = 0; i < size; i++) {
      const pair = pairs[i % pairs.length];
      const [low, high] = [pair?.[0] ?? -Infinity, pair?.[1] ?? Infinity];
      const areNumbers = pair?.length === 2 && typeof low === "number" && typeof high === "number";
      if (!areNumbers || !(low <= high) || low === Infinity || high === -Infinity) {
        throw new RangeError(
          `minimize: each bound is [low, high], with low ≤ high or null for none, not [${pair}].`,
        );
      }
      [this.lower[i], this.upper[i]] = [low, high];
    }
  }

  /** The nearest point inside. */
  clip(x: Float64Array): Float64Array {
    return x.map((entry, i) => Math.min(this.upper[i], Math.max(this.lower[i], entry)));
  }

  /** The gradient by differences that stay inside, since f may not be defined outside. */
  differences(valueAt: (x: Float64Array) => number, x: Float64Array): Float64Array {
    return x.map((entry, i) => {
      const step = DIFFERENCE_STEP * Math.max(1, Math.abs(entry));
      const low = Math.max(this.lower[i], entry - step);
      const high = Math.min(this.upper[i], entry + step);
      return low === high ? 0 : (valueAt(x.with(i, high)) - valueAt(x.with(i, low))) / (high - low);
    });
  }

  /** f at the nearest point inside. It has no slope in an entry that is outside, or is pushed out. */
  private extended(f: Objective): Objective {
    const { lower, upper } = this;
    return (x, gradient) => {
      const value = f(this.clip(x), gradient);
      for (let i = 0; i < x.length; i++) {
        const isHeld = x[i] === (gradient[i] > 0 ? lower[i] : upper[i]);
        if (isHeld || x[i] < lower[i] || x[i] > upper[i]) gradient[i] = 0;
      }
      return value;
    };
  }

  /** As `lbfgs`, but inside the box. The result's gradient is 0 in each entry that a bound holds. */
  descend(
    f: Objective,
    start: Point,
    { tolerance, maxIterations }: { tolerance: number; maxIterations: number },
  ): Descent {
    const extended = this.extended(f);
    const history = [start.value];
    let point = evaluate(extended, start.x);
    for (;;) {
      const steps = Math.min(STEPS_BETWEEN_RESTARTS, maxIterations + 1 - history.length);
      const round = lbfgs(extended, point, { tolerance, maxIterations: steps });
      history.push(...round.history.slice(1));
      const before = point;
      point = evaluate(extended, this.clip(round.x));
      const end = { ...point, history, iterations: history.length - 1 };
      if (maxAbs(point.gradient) <= tolerance) return { ...end, outcome: "converged" };
      if (round.outcome === "unbounded") return { ...end, outcome: "unbounded" };
      if (end.iterations === maxIterations) return { ...end, outcome: "out of iterations" };
      const rounding = 4 * Number.EPSILON * Math.abs(point.value);
      if (before.value - point.value > rounding) continue;
      // f is as low as rounding can show. A slope that is still steep means that something is wrong.
      const isFlat = maxAbs(point.gradient) <= Math.sqrt(tolerance * maxAbs(start.gradient));
      return { ...end, outcome: isFlat ? "converged" : round.outcome };
    }
  }
}
