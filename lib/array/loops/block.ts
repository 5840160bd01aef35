// What the loops work on, and the memory that it lives in.
import { checkedSize, MAX_ARRAY_ENTRIES } from "../../core/limits";
import { addressOf } from "../openblas";
import { makeRoom } from "./garbage";

export type Shape = readonly number[];

/** An array without its methods. Shapes are shared between blocks, and never changed. */
export interface Block {
  readonly shape: Shape;
  /** The entries, row after row. */
  readonly data: Float64Array;
  /** Whether the entries are truth values, which as an index select rather than count. */
  readonly mask: boolean;
}

export function block(shape: Shape, data: Float64Array, mask = false): Block {
  return { shape, data, mask };
}

/** V8 makes an array this short in its own heap, and a longer one ten times as slowly outside it. */
const ON_HEAP = 8;
/**
 * So arrays up to this length are cut from slabs, as Node's buffers are. A slab lives as long as
 * any of its arrays, so each holds only a few dozen, of about one size. Without slabs, SGD a row at
 * a time takes over four times as long.
 */
const POOLED = 4096;
const slabs = Array.from({ length: Math.log2(POOLED) + 1 }, (_, power) => ({
  length: Math.min(32 * 2 ** power, 8 * POOLED),
  buffer: new ArrayBuffer(0) as ArrayBufferLike,
  left: 0,
}));

/**
 * Longer arrays start on a 64-byte boundary. TensorFlow copies an input that does not, which makes the
 * product of a 6,000 × 6,000 matrix and a vector take three times as long, and BLAS reads it more slowly.
 */
const BOUNDARY = 64;

function aligned(length: number, take: (bytes: number) => ArrayBufferLike): Float64Array {
  makeRoom(8 * length);
  const buffer = take(8 * length + BOUNDARY);
  return new Float64Array(buffer, BOUNDARY - (addressOf(buffer) % BOUNDARY), length);
}

const cleared = (bytes: number): ArrayBufferLike => new ArrayBuffer(bytes);
const uncleared = (bytes: number): ArrayBufferLike => Buffer.allocUnsafeSlow(bytes).buffer;

/** Zeros. They may be part of a larger buffer. */
export function allocate(length: number): Float64Array {
  if (length <= ON_HEAP) return new Float64Array(length);
  return length <= POOLED ? allocateToFill(length).fill(0) : aligned(length, cleared);
}

/** Like `allocate`, but not cleared: the caller must write every entry. */
export function allocateToFill(length: number): Float64Array {
  if (length <= ON_HEAP) return new Float64Array(length);
  if (length > POOLED) return aligned(length, uncleared);
  const slab = slabs[32 - Math.clz32(length - 1)];
  if (slab.left < length) {
    makeRoom(8 * slab.length);
    slab.buffer = uncleared(8 * slab.length);
    slab.left = slab.length;
  }
  slab.left -= length;
  return new Float64Array(slab.buffer, 8 * (slab.length - slab.left - length), length);
}

export function copyOf(data: ArrayLike<number>): Float64Array {
  const copy = allocateToFill(data.length);
  copy.set(data);
  return copy;
}

export function scalar(value: number, mask = false): Block {
  const data = new Float64Array(1);
  data[0] = value;
  return block([], data, mask);
}

/** The number of entries in a shape, or in its axes from `first` up to `end`. */
export function sizeOf(shape: Shape, first = 0, end = shape.length): number {
  let size = 1;
  for (let axis = first; axis < end; axis++) size *= shape[axis];
  return size;
}

/** The number of entries of a result, which must be within the limit. */
export function resultSize(shape: Shape): number {
  const size = sizeOf(shape);
  return size <= MAX_ARRAY_ENTRIES ? size : checkedSize(shape, "An array");
}

export function sameShape(a: Shape, b: Shape): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

/** A shape for a message: "2 × 3", "3 (a vector)" or "() (one number)". */
export function shapeText(shape: Shape): string {
  if (shape.length === 0) return "() (one number)";
  return shape.length === 1 ? `${shape[0]} (a vector)` : shape.join(" × ");
}

/** An axis counted from 0, given one that may count back from the end. */
export function axisOf(axis: number, rank: number): number {
  if (Number.isInteger(axis) && axis >= -rank && axis < rank) return axis < 0 ? axis + rank : axis;
  const axes = rank === 1 ? "1 axis" : `${rank} axes`;
  throw new RangeError(`There is no axis ${JSON.stringify(axis)} in an array with ${axes}.`);
}

/** Several axes, each counted from 0, none of them twice. */
export function axesOf(axes: number | readonly number[], rank: number): number[] {
  const list = (Array.isArray(axes) ? axes : [axes]).map((axis) => axisOf(axis, rank));
  if (new Set(list).size < list.length) throw new RangeError(`The axes ${axes} name one twice.`);
  return list;
}

/** The shape that `wanted` stands for, where a length of -1 takes what the others leave. */
export function reshaped(shape: Shape, wanted: Shape): Shape {
  const size = sizeOf(shape);
  const result = wanted.slice();
  const free = result.indexOf(-1);
  if (free >= 0) result[free] = size / Math.abs(sizeOf(wanted));
  if (sizeOf(result) === size && result.every((n) => Number.isInteger(n) && n >= 0)) return result;
  throw new RangeError(`Cannot reshape ${shapeText(shape)} into ${shapeText(wanted)}.`);
}
