// NumPy's indexing: what a list of integers, slices, index lists and masks selects.
import {
  allocateToFill,
  type Block,
  block,
  sameShape,
  scalar,
  type Shape,
  shapeText,
  sizeOf,
} from "./block";
import { broadcastShapes, broadcastTo } from "./broadcast";
import type { Binary } from "./elementwise";
import { copyRun, gather, type Leg, scatter, type Walk } from "./walk";

/** An integer, a slice or "..." as text, null for a new axis, or an index list or mask. */
export type Selector = number | string | null | Block;

/** An index counted from 0, given one that may count back from the end. */
export function placeOn(shape: Shape, axis: number, index: number): number {
  const length = shape[axis];
  const whole = typeof index === "number" ? index | 0 : NaN;
  if (whole === index && whole >= -length && whole < length)
    return whole < 0 ? whole + length : whole;
  throw noSuchPlace(shape, axis, index);
}

export function noSuchPlace(shape: Shape, axis: number, index: unknown): Error {
  const shown = typeof index === "string" ? `"${index}"` : index;
  const place = shape.length === 2 ? `${["row", "column"][axis]} ${shown}` : `index ${shown}`;
  const where = shape.length > 2 ? `on axis ${axis} of` : "in";
  const reason = Number.isInteger(index) ? "it is out of range" : "an index is a whole number";
  return new RangeError(`There is no ${place} ${where} the shape ${shapeText(shape)}: ${reason}.`);
}

/** Where in the data one entry lies. */
export function offsetOf(shape: Shape, indices: readonly number[]): number {
  if (indices.length !== shape.length) {
    throw new RangeError(
      `get needs one index for each axis of the shape ${shapeText(shape)}, not ` +
        `${indices.length}. For a row or a slice, write a.at(i).`,
    );
  }
  let offset = 0;
  for (let axis = 0; axis < shape.length; axis++) {
    offset = offset * shape[axis] + placeOn(shape, axis, indices[axis]);
  }
  return offset;
}

const SLICE = /^\s*(-?\d+)?\s*:\s*(-?\d+)?\s*(?::\s*(-?\d+)?\s*)?$/;

/** The positions of a slice, as Python counts them. `advice` ends the message for a faulty one. */
export function parseSlice(
  text: string,
  length: number,
  advice = ', and one argument for each axis, as in a.at(`${i}:${i + 10}`, ":", 0)',
): { first: number; count: number; step: number } {
  if (text === ":") return { first: 0, count: length, step: 1 };
  const parts = SLICE.exec(text);
  const step = Number(parts?.[3] ?? 1);
  if (!parts || step === 0) {
    throw new RangeError(
      `"${text}" is not a slice. Write "start:stop" or "start:stop:step" in whole numbers${advice}.`,
    );
  }
  const low = step > 0 ? 0 : -1;
  const high = length + low;
  const end = (given: string | undefined, otherwise: number): number => {
    if (given === undefined) return otherwise;
    const index = Number(given);
    return Math.min(Math.max(index < 0 ? index + length : index, low), high);
  };
  const first = end(parts[1], step > 0 ? low : high);
  const count = Math.ceil((end(parts[2], step > 0 ? high : low) - first) / step);
  return { first, count: Math.max(count, 0), step };
}

/** The places in the data of the entries that are not 0. */
export function placesOfNonzero(data: Float64Array): Int32Array {
  let count = 0;
  for (let i = 0; i < data.length; i++) count += +(data[i] !== 0);
  const places = new Int32Array(count);
  // Without a branch: each place is written, and kept only if the count then moves on.
  for (let i = 0, found = 0; found < count; i++) {
    places[found] = i;
    found += +(data[i] !== 0);
  }
  return places;
}

/** The offsets that index lists or masks lead to, in the shape of the lists. */
interface Picks {
  shape: Shape;
  offsets: Int32Array;
}

function picksOf(index: Block, shape: Shape, axis: number): Picks {
  if (!index.mask) {
    const stride = sizeOf(shape, axis + 1);
    const offsets = new Int32Array(index.data.length);
    const { data } = index;
    for (let i = 0, length = shape[axis]; i < data.length; i++) {
      const place = data[i] | 0;
      const plain = place === data[i] && place >= 0 && place < length;
      offsets[i] = Math.imul(stride, plain ? place : placeOn(shape, axis, data[i]));
    }
    return { shape: index.shape, offsets };
  }
  const end = axis + index.shape.length;
  if (!sameShape(index.shape, shape.slice(axis, end))) {
    throw new RangeError(
      `A mask of shape ${shapeText(index.shape)} does not fit the shape ${shapeText(shape)} at axis ${axis}.`,
    );
  }
  const offsets = placesOfNonzero(index.data);
  const stride = sizeOf(shape, end);
  if (stride !== 1) for (let i = 0; i < offsets.length; i++) offsets[i] *= stride;
  return { shape: [offsets.length], offsets };
}

/** Two index lists pair their entries, as in scores[range(n), y]. */
function paired(a: Picks, b: Picks): Picks {
  const shape = broadcastShapes(a.shape, b.shape);
  const stretch = (picks: Picks): Int32Array =>
    sameShape(picks.shape, shape)
      ? picks.offsets
      : new Int32Array(
          broadcastTo(block(picks.shape, new Float64Array(picks.offsets)), shape).data,
        );
  const [offsets, others] = [stretch(a), stretch(b)];
  for (let i = 0; i < offsets.length; i++) offsets[i] += others[i];
  return { shape, offsets };
}

function axesTaken(selector: Selector): number {
  if (selector === null || selector === "...") return 0;
  return typeof selector === "object" && selector.mask ? selector.shape.length : 1;
}

function walkOf(from: Shape, selectors: readonly Selector[]): Walk {
  let spare = from.length;
  for (const selector of selectors) spare -= axesTaken(selector);
  if (spare < 0) {
    throw new RangeError(
      `${from.length - spare} indices are too many for the shape ${shapeText(from)}. For several ` +
        "places on one axis, write a.at([i, j]) or a.set([[i, j]], value).",
    );
  }
  const legs: Leg[] = [];
  let start = 0;
  let axis = 0;
  const takeSpareAxes = (): void => {
    for (; spare > 0; spare--, axis++) {
      legs.push({ length: from[axis], stride: sizeOf(from, axis + 1), offsets: null });
    }
  };
  let picks: Picks | undefined;
  // As in NumPy, the lists' axes stay in place if the lists and integers are adjacent, else go first.
  let picksAt = -1;
  for (const selector of selectors) {
    if (selector === "...") takeSpareAxes();
    else if (selector === null) legs.push({ length: 1, stride: 0, offsets: null });
    else if (typeof selector === "string") {
      const { first, count, step } = parseSlice(selector, from[axis]);
      const stride = sizeOf(from, axis + 1);
      start += first * stride;
      legs.push({ length: count, stride: step * stride, offsets: null });
    } else {
      picksAt = picksAt === -1 || picksAt === legs.length ? legs.length : 0;
      if (typeof selector === "number")
        start += placeOn(from, axis, selector) * sizeOf(from, axis + 1);
      else {
        const own = picksOf(selector, from, axis);
        picks = picks ? paired(picks, own) : own;
      }
    }
    axis += axesTaken(selector);
  }
  takeSpareAxes();
  const shape = legs.map(({ length }) => length);
  if (picks) {
    shape.splice(picksAt, 0, ...picks.shape);
    legs.splice(picksAt, 0, { length: picks.offsets.length, stride: 0, offsets: picks.offsets });
  }
  return { shape, start, legs };
}

export function select(a: Block, selectors: readonly Selector[]): Block {
  return gather(a, walkOf(a.shape, selectors));
}

/** `select(a, [index])`, without the planning. */
export function selectOne({ shape, data, mask }: Block, index: number): Block {
  const size = sizeOf(shape, 1);
  const out = allocateToFill(size);
  copyRun(data, placeOn(shape, 0, index) * size, size, out, 0);
  return block(shape.length === 2 ? [size] : shape.slice(1), out, mask);
}

/**
 * Writes `value`, stretched as needed, where the selectors lead, or combines it with what is there.
 * It must not share a's data.
 */
export function assign(
  a: Block,
  selectors: readonly Selector[],
  value: Block,
  operation?: Binary,
): void {
  const walk = walkOf(a.shape, selectors);
  let { shape } = value;
  while (shape.length > walk.shape.length && shape[0] === 1) shape = shape.slice(1);
  const fitted =
    value.data.length === 1
      ? scalar(value.data[0])
      : broadcastTo(block(shape, value.data), walk.shape);
  if (operation && walk.legs.some(({ offsets }) => offsets)) {
    // An index list may repeat an entry. Reading all before writing any updates it once, as in NumPy.
    scatter(a.data, walk, operation.of(gather(a, walk), fitted).data);
  } else scatter(a.data, walk, fitted.data, operation?.inPlace);
}
