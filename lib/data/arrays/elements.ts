// From the bytes of an array file to row-major float64.
import { checkedSize } from "../../core/limits";
import type { NdArray } from "../../array/matrix";

import { CUT_SHORT } from "../file";

export { CUT_SHORT };

function halfFloat(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

/** Named as in NumPy: a kind, then the width in bytes. */
const READERS = {
  b1: (view, at) => Number(view.getUint8(at) !== 0),
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
  f2: (view, at, little) => halfFloat(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
} satisfies Record<string, (view: DataView, at: number, little: boolean) => number>;

export type ElementType = keyof typeof READERS;

export function isElementType(name: string): name is ElementType {
  return Object.hasOwn(READERS, name);
}

export function widthOf(type: ElementType): number {
  return Number(type[1]);
}

/** Exactly `length` bytes from `start`: never fewer, as `subarray` would give. */
export function take(bytes: Buffer, start: number, length: number): Buffer {
  if (!(length >= 0 && start + length <= bytes.length)) throw new Error(CUT_SHORT);
  return bytes.subarray(start, start + length);
}

export function decode(bytes: Buffer, type: ElementType, little: boolean): Float64Array {
  const [read, width] = [READERS[type], widthOf(type)];
  if (bytes.length % width !== 0) throw new Error(CUT_SHORT);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const values = new Float64Array(checkedSize([bytes.length / width], "an array"));
  for (let i = 0; i < values.length; i++) values[i] = read(view, i * width, little);
  return values;
}

/** Reorders values whose first index runs fastest, as MATLAB and Fortran store them. */
export function fromColumnMajor(shape: number[], values: ArrayLike<number>): NdArray {
  const size = checkedSize(shape, "an array");
  if (size !== values.length) throw new Error(CUT_SHORT);
  const data = new Float64Array(size);
  const lengths = shape.filter((length) => length !== 1);
  const strides = lengths.map(() => 1);
  for (let k = lengths.length - 1; k > 0; k--) strides[k - 1] = strides[k] * lengths[k];
  const index = lengths.map(() => 0);
  for (let from = 0, to = 0; from < size; from++) {
    data[to] = values[from];
    for (let k = 0; k < lengths.length; k++) {
      to += strides[k];
      if (++index[k] < lengths[k]) break;
      to -= strides[k] * lengths[k];
      index[k] = 0;
    }
  }
  return { shape, data };
}

/** A dense matrix from its entries' rows, columns and values. Indices count from 0. */
export function fromEntries(
  shape: number[],
  rows: ArrayLike<number>,
  columns: ArrayLike<number>,
  values: ArrayLike<number>,
): NdArray {
  const data = new Float64Array(checkedSize(shape, "a sparse matrix"));
  const within = (index: number, length: number): boolean =>
    Number.isInteger(index) && index >= 0 && index < length;
  if (shape.length !== 2 || values.length < columns.length) throw new Error(CUT_SHORT);
  for (let k = 0; k < columns.length; k++) {
    if (!within(rows[k], shape[0]) || !within(columns[k], shape[1])) throw new Error(CUT_SHORT);
    data[rows[k] * shape[1] + columns[k]] += values[k];
  }
  return { shape, data };
}

/** A dense matrix from compressed columns: column j holds the entries starts[j] to starts[j + 1]. */
export function fromCompressedColumns(
  shape: number[],
  rows: ArrayLike<number>,
  starts: ArrayLike<number>,
  values: ArrayLike<number>,
): NdArray {
  const count = starts[shape[1]];
  if (starts.length !== shape[1] + 1 || starts[0] !== 0 || !(count >= 0 && count <= rows.length)) {
    throw new Error(CUT_SHORT);
  }
  const columns = new Int32Array(count);
  for (let j = 0; j < shape[1]; j++) {
    if (!(starts[j] <= starts[j + 1])) throw new Error(CUT_SHORT);
    columns.fill(j, starts[j], starts[j + 1]);
  }
  return fromEntries(shape, rows, columns, values);
}
