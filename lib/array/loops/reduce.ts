// Sums, extremes and the like, over all of an array or along axes.
import { allocate, allocateToFill, axesOf, axisOf, type Block, block, sizeOf } from "./block";
import { fold } from "./fold";
import { either } from "./operations";
import { transposed } from "./walk";

export type Axes = number | readonly number[];

/** An array seen as outer × length × inner, to be reduced along the middle. */
export interface Lanes {
  readonly data: Float64Array;
  readonly outer: number;
  readonly length: number;
  readonly inner: number;
}

/** Gives the outer × inner results. */
export type Reducer = (lanes: Lanes) => Float64Array;

export function oneLane(data: Float64Array): Lanes {
  return { data, outer: 1, length: data.length, inner: 1 };
}

export function lanesAlong({ shape, data }: Block, axis: number): Lanes {
  return {
    data,
    outer: sizeOf(shape, 0, axis),
    length: shape[axis],
    inner: sizeOf(shape, axis + 1),
  };
}

/** Where a lane's first entry is. The others follow `inner` apart. */
export function laneStart({ length, inner }: Lanes, lane: number): number {
  return (lane - (lane % inner)) * length + (lane % inner);
}

/** Whether the reducer gives truth values, which `min` and `max` do of a mask. */
function givesMask(reducer: Reducer, a: Block): boolean {
  return reducer === any || reducer === all || (a.mask && (reducer === min || reducer === max));
}

/** Reduces along one axis, several, or by default all. */
export function reduce(a: Block, reducer: Reducer, axes?: Axes | null, keepdims = false): Block {
  if (typeof axes === "number") {
    const axis = axisOf(axes, a.shape.length);
    const shape: number[] = [];
    for (let i = 0; i < a.shape.length; i++) {
      if (i !== axis) shape.push(a.shape[i]);
      else if (keepdims) shape.push(1);
    }
    return block(shape, reducer(lanesAlong(a, axis)), givesMask(reducer, a));
  }
  const every = a.shape.map((_, axis) => axis);
  const gone = axes == null ? every : axesOf(axes, every.length).sort((i, j) => i - j);
  const kept = every.filter((axis) => !gone.includes(axis));
  const order = [...kept, ...gone];
  const { data, shape } = order.every((axis, i) => axis === i) ? a : transposed(a, order);
  const [outer, length] = [sizeOf(shape, 0, kept.length), sizeOf(shape, kept.length)];
  return block(
    keepdims
      ? a.shape.map((n, axis) => (gone.includes(axis) ? 1 : n))
      : shape.slice(0, kept.length),
    reducer({ data, outer, length, inner: 1 }),
    givesMask(reducer, a),
  );
}

/** Pairwise summation, whose rounding error grows with the logarithm of the length. */
export function sumOf(data: Float64Array, start = 0, length = data.length): number {
  if (length > 256) {
    const half = (length >> 3) << 2;
    return sumOf(data, start, half) + sumOf(data, start + half, length - half);
  }
  const end = start + length;
  let total = 0;
  if (length >= 8) {
    let [b, c, d] = [0, 0, 0];
    for (; start < end - 3; start += 4) {
      total += data[start];
      b += data[start + 1];
      c += data[start + 2];
      d += data[start + 3];
    }
    total = total + b + (c + d);
  }
  for (; start < end; start++) total += data[start];
  return total;
}

function ofSomething(name: string, reducer: Reducer): Reducer {
  return (lanes) => {
    if (lanes.length === 0) throw new RangeError(`${name}: there are no entries to choose from.`);
    return reducer(lanes);
  };
}

export const prod = fold(1, (soFar, x) => soFar * x);
export const any = fold(0, (soFar, x) => soFar | +(x !== 0));
export const all = fold(1, (soFar, x) => soFar & +(x !== 0));

/**
 * Along a long lane the best so far seldom changes, so a branch is predicted. Along a short one it is
 * not, which costs softmax regression 12%.
 */
function byLength(short: Reducer, long: Reducer): Reducer {
  return (lanes) => (lanes.length < 32 ? short : long)(lanes);
}

export const max = ofSomething(
  "max",
  byLength(
    fold(-Infinity, (best, x) => (x === x ? either(x > best, x, best) : x)),
    fold(-Infinity, (best, x) => Math.max(best, x)),
  ),
);
export const min = ofSomething(
  "min",
  byLength(
    fold(Infinity, (best, x) => (x === x ? either(x < best, x, best) : x)),
    fold(Infinity, (best, x) => Math.min(best, x)),
  ),
);
export const maxAbs = fold(0, (best, x) => Math.max(best, Math.abs(x)));
export const countNonzero = fold(0, (soFar, x) => soFar + +(x !== 0));
const runningSum = fold(0, (soFar, x) => soFar + x);
const sumOfSquares = fold(0, (soFar, x) => soFar + x * x);

export const sum: Reducer = (lanes) => {
  const { data, outer, length, inner } = lanes;
  if (inner !== 1 || (length < 16 && length !== 2 && length !== 3)) return runningSum(lanes);
  const out = allocateToFill(outer);
  // Points in the plane and colours, whose lanes are too short for a loop each. k-means by
  // broadcasting takes 20% longer without these two cases.
  if (length === 2)
    for (let lane = 0; lane < outer; lane++) out[lane] = data[2 * lane] + data[2 * lane + 1];
  else if (length === 3)
    for (let lane = 0, at = 0; lane < outer; lane++, at += 3)
      out[lane] = data[at] + data[at + 1] + data[at + 2];
  else for (let lane = 0; lane < outer; lane++) out[lane] = sumOf(data, lane * length, length);
  return out;
};

export const mean: Reducer = (lanes) => {
  const out = sum(lanes);
  for (let i = 0; i < out.length; i++) out[i] /= lanes.length;
  return out;
};

export const raised = (x: number, power: 1 | 2): number => (power === 2 ? x * x : x);

/** Each lane's sum of (x − centre)ᵖ, for a power of 1 or 2. Four rows a turn save standardising 12%. */
function deviations(lanes: Lanes, centres: Float64Array, power: 1 | 2): Float64Array {
  const { data, length, inner } = lanes;
  const out = allocate(centres.length);
  for (let base = 0, at = 0; base < out.length; base += inner) {
    const end = base + inner;
    let i = 0;
    for (const odd = Math.min(length, 4 + (length % 4)); i < odd; i++)
      for (let j = base; j < end; j++) out[j] += raised(data[at++] - centres[j], power);
    for (; i < length; i += 4, at += 3 * inner) {
      for (let j = base; j < end; j++, at++) {
        const centre = centres[j];
        out[j] +=
          raised(data[at] - centre, power) +
          raised(data[(at + inner) | 0] - centre, power) +
          raised(data[(at + 2 * inner) | 0] - centre, power) +
          raised(data[(at + 3 * inner) | 0] - centre, power);
      }
    }
  }
  return out;
}

/** Means measured from each lane's first entry, which makes them exact for a constant lane. */
export const meanFromFirst: Reducer = (lanes) => {
  const { data, outer, length, inner } = lanes;
  const origins = allocateToFill(outer * inner);
  for (let lane = 0; lane < origins.length; lane++) {
    const first = data[laneStart(lanes, lane)];
    origins[lane] = Number.isFinite(first) ? first : 0;
  }
  const out = deviations(lanes, origins, 1);
  for (let lane = 0; lane < out.length; lane++) out[lane] = origins[lane] + out[lane] / length;
  return out;
};

export function variance(ddof: number, root: boolean): Reducer {
  return (lanes) => {
    const out = deviations(lanes, mean(lanes), 2);
    const count = Math.max(lanes.length - ddof, 0);
    for (let i = 0; i < out.length; i++) out[i] = root ? Math.sqrt(out[i] / count) : out[i] / count;
    return out;
  };
}

/** Each lane's Euclidean distance from its centre, or from 0. */
export function norm(lanes: Lanes, centres?: Float64Array): Float64Array {
  const { data, length, inner } = lanes;
  const out = centres ? deviations(lanes, centres, 2) : sumOfSquares(lanes);
  for (let lane = 0; lane < out.length; lane++) {
    let result = Math.sqrt(out[lane]);
    // The squares may have overflowed or underflowed, which `hypot` does not.
    if (result < 1e-140 || result === Infinity) {
      const centre = centres ? centres[lane] : 0;
      result = 0;
      for (let i = 0, at = laneStart(lanes, lane); i < length; i++, at += inner) {
        if (data[at] !== centre) result = Math.hypot(result, data[at] - centre);
      }
    }
    out[lane] = result;
  }
  return out;
}

/** The place of each lane's first largest `sign`·x, or of its first NaN. */
function placesOfLargest({ data, outer, length, inner }: Lanes, sign: number): Float64Array {
  const out = allocateToFill(outer * inner);
  for (let group = 0, lane = 0; group < outer; group++) {
    for (let j = 0; j < inner; j++) {
      let best = -Infinity;
      let place = 0;
      for (let i = 0, at = group * length * inner + j; i < length; i++, at += inner) {
        const x = sign * data[at];
        if (x <= best) continue;
        best = x;
        place = i;
        if (x !== x) break;
      }
      out[lane++] = place;
    }
  }
  return out;
}

export const argmax = ofSomething("argmax", (lanes) => placesOfLargest(lanes, 1));
export const argmin = ofSomething("argmin", (lanes) => placesOfLargest(lanes, -1));

/** Running totals or products along an axis, or through the flattened array. */
export function accumulate(a: Block, kind: "sum" | "product", axis?: number): Block {
  const { data, outer, length, inner } =
    axis == null ? oneLane(a.data) : lanesAlong(a, axisOf(axis, a.shape.length));
  const out = allocateToFill(data.length);
  out.set(data);
  for (let group = 0; group < outer; group++) {
    const end = (group + 1) * length * inner;
    for (let at = group * length * inner + inner; at < end; at++) {
      out[at] = kind === "sum" ? out[at] + out[at - inner] : out[at] * out[at - inner];
    }
  }
  return block(axis == null ? [length] : a.shape, out);
}
