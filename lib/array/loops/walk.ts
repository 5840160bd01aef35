// Copying entries out of an array and into it, in any regular order. Indexing, transposing and
// stretching are all walks.
import { allocateToFill, axesOf, type Block, block, resultSize, type Shape, sizeOf } from "./block";

/** One level of a nested loop: equal strides, or a list of offsets. */
export interface Leg {
  readonly length: number;
  readonly stride: number;
  readonly offsets: Int32Array | null;
}

export interface Walk {
  /** The shape of what is visited. */
  readonly shape: Shape;
  readonly start: number;
  /** Outermost first. */
  readonly legs: readonly Leg[];
}

/** From this length, a run is copied faster by the engine than by a loop. */
const LONG_RUN = 64;

export function copyRun(
  from: Float64Array,
  start: number,
  length: number,
  to: Float64Array,
  at: number,
): void {
  if (length >= LONG_RUN) to.set(from.subarray(start, start + length), at);
  else for (let i = 0; i < length; i++) to[at + i] = from[start + i];
}

/** The same order of visits in as few legs as possible, and at least one. */
function merged(legs: readonly Leg[]): Leg[] {
  const result: Leg[] = [];
  for (const leg of legs) {
    if (leg.length === 1 && !leg.offsets) continue;
    const outer = result.length > 0 ? result[result.length - 1] : null;
    if (outer && !outer.offsets && !leg.offsets && outer.stride === leg.length * leg.stride) {
      const length = outer.length * leg.length;
      result[result.length - 1] = { length, stride: leg.stride, offsets: null };
    } else result.push(leg);
  }
  return result.length > 0 ? result : [{ length: 1, stride: 1, offsets: null }];
}

function read(
  legs: Leg[],
  depth: number,
  from: Float64Array,
  start: number,
  to: Float64Array,
  at: number,
): number {
  const { length, stride, offsets } = legs[depth];
  const next = depth === legs.length - 2 ? legs[depth + 1] : null;
  if (next && next.stride === 1 && !next.offsets) {
    for (let i = 0, run = next.length; i < length; i++, at += run) {
      copyRun(from, start + (offsets ? offsets[i] : i * stride), run, to, at);
    }
    return at;
  }
  if (depth < legs.length - 1) {
    for (let i = 0; i < length; i++) {
      at = read(legs, depth + 1, from, start + (offsets ? offsets[i] : i * stride), to, at);
    }
    return at;
  }
  if (offsets) for (let i = 0; i < length; i++) to[at + i] = from[start + offsets[i]];
  else if (stride === 1) copyRun(from, start, length, to, at);
  else for (let i = 0; i < length; i++, start += stride) to[at + i] = from[start];
  return at + length;
}

/** A copy of the entries that the walk visits. */
export function gather(a: Block, { shape, start, legs }: Walk): Block {
  const data = allocateToFill(resultSize(shape));
  if (data.length > 0) read(merged(legs), 0, a.data, start, data, 0);
  return block(shape, data, a.mask);
}

/** Changes the entries along a leg, moving `step` on through the values at each: 1, or 0 for one value. */
export type LegWriter = (
  to: Float64Array,
  start: number,
  leg: Leg,
  from: Float64Array,
  at: number,
  step: number,
) => void;

const overwrite: LegWriter = (to, start, { length, stride, offsets }, from, at, step) => {
  if (offsets) for (let i = 0; i < length; i++, at += step) to[start + offsets[i]] = from[at];
  else for (let i = 0; i < length; i++, at += step, start += stride) to[start] = from[at];
};

/** Writes the values where the walk leads. A single value goes everywhere. */
export function scatter(
  to: Float64Array,
  walk: Walk,
  values: Float64Array,
  writeLeg = overwrite,
): void {
  const legs = merged(walk.legs);
  const step = values.length === 1 ? 0 : 1;
  function write(depth: number, start: number, at: number): number {
    const { length, stride, offsets } = legs[depth];
    if (depth === legs.length - 1) {
      writeLeg(to, start, legs[depth], values, at, step);
      return at + length * step;
    }
    for (let i = 0; i < length; i++)
      at = write(depth + 1, start + (offsets ? offsets[i] : i * stride), at);
    return at;
  }
  write(0, walk.start, 0);
}

/** A copy with its axes in the given order, which by default is the reverse. */
export function transposed(a: Block, order?: readonly number[]): Block {
  const rank = a.shape.length;
  const axes = order ? axesOf(order, rank) : a.shape.map((_, axis) => rank - 1 - axis);
  if (axes.length !== rank) {
    throw new RangeError(`transpose: list each of the ${rank} axes once, not [${order}].`);
  }
  const legs = axes.map((axis): Leg => ({
    length: a.shape[axis],
    stride: sizeOf(a.shape, axis + 1),
    offsets: null,
  }));
  return gather(a, { shape: axes.map((axis) => a.shape[axis]), start: 0, legs });
}
