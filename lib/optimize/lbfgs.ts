// @algorithm
// L-BFGS: Newton's method with the curvature estimated from the last few steps.
import { dotOf } from "../array/loops/product";
import { maxAbs, norm } from "../array/vector";
import { type LinePoint, lineSearch } from "./line-search";

/** Gives f(x), and writes its gradient into `gradient`. If f(x) is above `ceiling`, NaN will do for that. */
export type Objective = (x: Float64Array, gradient: Float64Array, ceiling?: number) => number;

export interface Point {
  x: Float64Array;
  value: number;
  gradient: Float64Array;
}

export interface Descent extends Point {
  iterations: number;
  history: number[];
  /** "stuck": no step lowers f, though the gradient says that one should. */
  outcome: "converged" | "out of iterations" | "stuck" | "unbounded";
}

/** A step s, the change y of the gradient over it, and s·y. */
interface Memory {
  s: Float64Array;
  y: Float64Array;
  curvature: number;
}

const REMEMBERED_STEPS = 20;
const IDLE_STEPS = 5;
const FAR = 1e100;

function addScaled(to: Float64Array, factor: number, v: Float64Array): Float64Array {
  for (let i = 0; i < to.length; i++) to[i] += factor * v[i];
  return to;
}

/** −H⁻¹g by the two-loop recursion, from a first guess that H⁻¹ is `scale` times the identity. */
function direction(gradient: Float64Array, memory: Memory[], scale: number): Float64Array {
  const q = addScaled(new Float64Array(gradient.length), -1, gradient);
  const shares = memory.map(() => 0);
  for (let k = memory.length - 1; k >= 0; k--) {
    shares[k] = dotOf(memory[k].s, q) / memory[k].curvature;
    addScaled(q, -shares[k], memory[k].y);
  }
  for (let i = 0; i < q.length; i++) q[i] *= scale;
  memory.forEach(({ s, y, curvature }, k) => addScaled(q, shares[k] - dotOf(y, q) / curvature, s));
  return q;
}

export function evaluate(f: Objective, x: Float64Array, ceiling?: number): Point {
  const gradient = new Float64Array(x.length);
  return { x, value: f(x, gradient, ceiling), gradient };
}

function stepAlong(f: Objective, from: Point, along: Float64Array): Point | undefined {
  const slope = dotOf(from.gradient, along);
  let tried = from;
  function at(step: number): LinePoint {
    tried = evaluate(
      f,
      addScaled(from.x.slice(), step, along),
      from.value + 1e-12 * Math.abs(from.value),
    );
    return { step, value: tried.value, slope: dotOf(tried.gradient, along) };
  }
  return slope < 0 && lineSearch(at, { step: 0, value: from.value, slope }) ? tried : undefined;
}

/** Descends until every slope is within `tolerance`, or f is as low as rounding can show. */
export function lbfgs(
  f: Objective,
  start: Point,
  { tolerance, maxIterations }: { tolerance: number; maxIterations: number },
): Descent {
  const history = [start.value];
  let point = start;
  let memory: Memory[] = [];
  let scale = Math.max(1, 1e-3 * norm(start.x)) / norm(start.gradient);
  for (let iterations = 0, idle = 0; ; iterations++) {
    const stop = (outcome: Descent["outcome"]): Descent => ({
      ...point,
      iterations,
      history,
      outcome,
    });
    if (maxAbs(point.gradient) <= tolerance) return stop("converged");
    if (point.value < -FAR || maxAbs(point.x) > FAR) return stop("unbounded");
    if (iterations === maxIterations) return stop("out of iterations");

    const along = direction(point.gradient, memory, scale);
    const next = idle < IDLE_STEPS ? stepAlong(f, point, along) : undefined;
    if (!next) {
      const promised = -dotOf(point.gradient, along);
      const noise = 1e-10 * Math.abs(point.value) + 1e-14 * (start.value - point.value);
      if (Math.abs(promised) <= noise) return stop("converged");
      if (memory.length === 0 || idle >= IDLE_STEPS) return stop("stuck");
      memory = [];
      continue;
    }

    const s = addScaled(next.x.slice(), -1, point.x);
    const y = addScaled(next.gradient.slice(), -1, point.gradient);
    const curvature = dotOf(s, y);
    if (curvature > 0) {
      memory = [...memory.slice(1 - REMEMBERED_STEPS), { s, y, curvature }];
      scale = curvature / norm(y) / norm(y);
    } else scale = (4 * norm(s)) / norm(next.gradient);
    idle = point.value - next.value > 4 * Number.EPSILON * Math.abs(point.value) ? 0 : idle + 1;
    point = next;
    history.push(point.value);
  }
}
