// From the bytes of an array file to row-major float64.
import { checkedSize, checkListLength } from "../../core/limits";
import { warn } from "../../core/warnings";
import { allocateToFill, block, copyOf } from "../../array/loops/block";
import { transposed } from "../../array/loops/walk";
import { CUT_SHORT } from "../file";

/** An array as a parser gives it. `mask` marks one of booleans. */
export interface Parsed {
  shape: number[];
  data: Float64Array;
  mask?: boolean;
}

function halfFloat(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

/** Named as in NumPy: a kind, then the width in bytes. */
const STORAGE = {
  b1: Uint8Array,
  i1: Int8Array,
  u1: Uint8Array,
  i2: Int16Array,
  u2: Uint16Array,
  i4: Int32Array,
  u4: Uint32Array,
  i8: BigInt64Array,
  u8: BigUint64Array,
  f2: Uint16Array,
  f4: Float32Array,
  f8: Float64Array,
};

export type ElementType = keyof typeof STORAGE;

export function isElementType(name: string): name is ElementType {
  return Object.hasOwn(STORAGE, name);
}

export function widthOf(type: ElementType): number {
  return Number(type[1]);
}

/** Exactly `length` bytes from `start`: never fewer, as `subarray` would give. */
export function take(bytes: Buffer, start: number, length: number): Buffer {
  if (!(length >= 0 && start + length <= bytes.length)) throw new Error(CUT_SHORT);
  return bytes.subarray(start, start + length);
}

/** Warns if float64 cannot hold one of them. */
export function fromBigIntegers(integers: BigInt64Array | BigUint64Array): Float64Array {
  const words = new Int32Array(integers.buffer, integers.byteOffset, 2 * integers.length);
  const [values, signed] = [allocateToFill(integers.length), integers instanceof BigInt64Array];
  let rounded: bigint | undefined;
  for (let i = 0; i < values.length; i++) {
    const high = signed ? words[2 * i + 1] : words[2 * i + 1] >>> 0;
    values[i] = high * 2 ** 32 + (words[2 * i] >>> 0);
    if (Math.abs(values[i]) >= 2 ** 53 && BigInt(values[i]) !== integers[i])
      rounded ??= integers[i];
  }
  if (rounded !== undefined) {
    warn(
      `integers beyond 2^53 were rounded, such as ${rounded} to ${BigInt(Number(rounded))}: an array holds float64.`,
    );
  }
  return values;
}

const SWAPS = { 2: "swap16", 4: "swap32", 8: "swap64" } as const;

/** Every machine that psetbook runs on is little-endian. */
export function decode(bytes: Buffer, type: ElementType, little: boolean): Float64Array {
  const width = widthOf(type);
  if (bytes.length % width !== 0) throw new Error(CUT_SHORT);
  const length = checkedSize([bytes.length / width], "an array");
  const swap = little ? undefined : SWAPS[width as keyof typeof SWAPS];
  if (type === "f8") {
    // A large array that is nearly all of its file stays where it was read.
    const fills = bytes.length > Math.max(2 ** 20, 0.99 * bytes.buffer.byteLength);
    if (fills && !swap && bytes.byteOffset % 8 === 0) {
      return new Float64Array(bytes.buffer, bytes.byteOffset, length);
    }
    const values = allocateToFill(length);
    const target = Buffer.from(values.buffer, values.byteOffset, bytes.length);
    target.set(bytes);
    if (swap) target[swap]();
    return values;
  }
  const own = swap || bytes.byteOffset % width ? Buffer.from(new Uint8Array(bytes).buffer) : bytes;
  if (swap) own[swap]();
  const stored = new STORAGE[type](own.buffer as ArrayBuffer, own.byteOffset, length);
  if (stored instanceof BigInt64Array || stored instanceof BigUint64Array) {
    return fromBigIntegers(stored);
  }
  const values = allocateToFill(length);
  values.set(stored);
  if (type === "f2") return values.map(halfFloat);
  return type === "b1" ? values.map(Math.sign) : values;
}

/** The array whose entries are exactly these bytes. */
export function fromBytes(
  shape: number[],
  bytes: Buffer,
  type: ElementType,
  { little = true, columnMajor = false } = {},
): Parsed {
  if (checkedSize(shape, "an array") * widthOf(type) !== bytes.length) throw new Error(CUT_SHORT);
  const data = decode(bytes, type, little);
  return { ...(columnMajor ? fromColumnMajor(shape, data) : { shape, data }), mask: type === "b1" };
}

/** Reorders values whose first index runs fastest, as MATLAB and Fortran store them. */
export function fromColumnMajor(shape: number[], values: ArrayLike<number>): Parsed {
  if (checkedSize(shape, "an array") !== values.length) throw new Error(CUT_SHORT);
  const stored = values instanceof Float64Array ? values : copyOf(values);
  return { shape, data: transposed(block(shape.toReversed(), stored)).data };
}

/** NumPy's types of text with a fixed length: "U" for characters and "S" for bytes. */
export function isTextType(code: string): boolean {
  return /^[SU]\d+$/.test(code);
}

/** The strings, in row-major order, of the array of text whose entries are exactly these bytes. */
export function textItems(
  shape: number[],
  bytes: Buffer,
  code: string,
  { little, columnMajor }: { little: boolean; columnMajor: boolean },
): string[] {
  const [width, count] = [
    Number(code.slice(1)),
    checkListLength(checkedSize(shape, "text"), "text"),
  ];
  const units = decode(bytes, code[0] === "U" ? "u4" : "u1", little);
  if (units.length !== count * width || (width === 0 && count > 1)) throw new Error(CUT_SHORT);
  const inOrder = Float64Array.from({ length: count }, (_, i) => i);
  return Array.from(columnMajor ? fromColumnMajor(shape, inOrder).data : inOrder, (place) => {
    let end = (place + 1) * width;
    while (end > place * width && units[end - 1] === 0) end--;
    let text = "";
    for (let at = place * width; at < end; at++) text += String.fromCodePoint(units[at]);
    return text;
  });
}
