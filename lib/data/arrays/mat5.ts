// MAT 5, which MATLAB writes for -v6 and -v7: after a 128-byte header, tagged elements. A variable
// is a matrix element, perhaps compressed, whose own elements are flags, shape, name and values.
import { constants, inflateSync, type ZlibOptions } from "node:zlib";
import { checkedSize, checkListLength, MAX_PARTS, MAX_FILE_BYTES } from "../../core/limits";
import { CUT_SHORT, roomFor } from "../file";
import { decode, type ElementType, fromColumnMajor, take } from "./elements";
import { cellArray, charArray, structArray } from "./matlab-values";
import { fromCompressedColumns } from "./sparse";
import { MAX_NESTING, type Value, type Variable, withinLimits } from "./variables";

const [MATRIX, COMPRESSED, UTF8] = [14, 15, 16];
const NUMBER_TYPES: Record<number, ElementType> = {
  1: "i1",
  2: "u1",
  3: "i2",
  4: "u2",
  5: "i4",
  6: "u4",
  7: "f4",
  9: "f8",
  12: "i8",
  13: "u8",
  17: "u2",
  18: "u4",
};

const [CELL_CLASS, STRUCT_CLASS, CHAR_CLASS] = [1, 2, 4];
const [SPARSE_CLASS, LAST_NUMERIC_CLASS, OPAQUE_CLASS] = [5, 15, 17];
const OTHER_CLASSES: Record<number, string> = {
  3: "an object",
  16: "a function handle",
  [OPAQUE_CLASS]: "an object, such as a table or a string",
};
const [LOGICAL_FLAG, COMPLEX_FLAG] = [0x200, 0x800];

interface Element {
  type: number;
  body: Buffer;
}

function* elements(bytes: Buffer, little: boolean): Generator<Element, void> {
  for (let at = 0; at < bytes.length;) {
    const tag = take(bytes, at, 8);
    const [type, length] = decode(tag, "u4", little);
    if (type >>> 16) {
      // Up to four bytes fit in the tag itself, and their count shares a word with the type.
      yield { type: type & 0xffff, body: take(tag, 4, type >>> 16) };
      at += 8;
    } else {
      yield { type, body: take(bytes, at + 8, length) };
      // Every element but a compressed one is padded to eight bytes.
      at += 8 + (type === COMPRESSED ? length : 8 * Math.ceil(length / 8));
    }
  }
}

function nextOf(parts: Generator<Element, void>): Element {
  const { value } = parts.next();
  if (!value) throw new Error(CUT_SHORT);
  return value;
}

function inflate(body: Buffer, options: ZlibOptions): Buffer {
  try {
    return inflateSync(body, options);
  } catch (cause) {
    throw new Error(CUT_SHORT, { cause });
  }
}

function numbers({ type, body }: Element, little: boolean): Float64Array {
  if (!NUMBER_TYPES[type]) throw new Error(CUT_SHORT);
  return decode(body, NUMBER_TYPES[type], little);
}

/** What a matrix element says before its values, which are the remaining `parts`. */
function headerOf(bytes: Buffer, little: boolean) {
  const parts = elements(bytes, little);
  const [flags] = numbers(nextOf(parts), little);
  const arrayClass = flags & 0xff;
  const shape = arrayClass === OPAQUE_CLASS ? [] : Array.from(numbers(nextOf(parts), little));
  return { flags, arrayClass, shape, name: nextOf(parts).body.toString(), parts };
}

/** The matrix elements that follow, which are the contents of cells or of fields. */
function innerValues(parts: Iterable<Element>, little: boolean, depth: number): Value[] {
  return Array.from(parts, ({ type, body }) => {
    if (type !== MATRIX || depth > MAX_NESTING) throw new Error(CUT_SHORT);
    if (body.length === 0) return fromColumnMajor([0, 0], []);
    return parseMatrix(body, () => body, little, depth + 1)[1];
  });
}

/** The length of a field's name, all the names, and then each struct's fields in turn. */
function parseStructs(
  count: number,
  parts: Generator<Element, void>,
  little: boolean,
  depth: number,
): Map<string, Value>[] {
  const [width] = numbers(nextOf(parts), little);
  const { body } = nextOf(parts);
  if (body.length > 0 && !(width > 0 && body.length % width === 0)) throw new Error(CUT_SHORT);
  const names = Array.from({ length: body.length && body.length / width }, (_, i) =>
    body.toString("utf8", i * width, (i + 1) * width).replace(/\0[^]*/, ""),
  );
  const values = innerValues(parts, little, depth);
  if (values.length !== count * names.length) throw new Error(CUT_SHORT);
  return Array.from(
    { length: checkListLength(count, "a struct array", MAX_PARTS) },
    (_, i) => new Map(names.map((name, j) => [name, values[i * names.length + j]])),
  );
}

function characterCodes(element: Element, little: boolean): ArrayLike<number> {
  if (element.type !== UTF8) return numbers(element, little);
  return Array.from(element.body.toString(), (character) => character.codePointAt(0)!);
}

function parseValues(bytes: Buffer, little: boolean, depth: number): Value {
  const { flags, arrayClass, shape, parts } = headerOf(bytes, little);
  if (arrayClass === CELL_CLASS) return cellArray(shape, innerValues(parts, little, depth));
  if (arrayClass === CHAR_CLASS) return charArray(shape, characterCodes(nextOf(parts), little));
  if (arrayClass === STRUCT_CLASS) {
    return structArray(
      shape,
      parseStructs(checkedSize(shape, "a struct array"), parts, little, depth),
    );
  }
  const next = (): Float64Array => numbers(nextOf(parts), little);
  const mask = !!(flags & LOGICAL_FLAG);
  // Values may be stored in a narrower type than their class, so only the element's type counts.
  if (arrayClass !== SPARSE_CLASS) return { ...fromColumnMajor(shape, next()), mask };

  const [rows, starts, stored] = [next(), next(), nextOf(parts)];
  // MATLAB tags a logical sparse matrix's values as doubles, and writes one byte for each.
  const oneByteEach = mask && stored.body.length < 8 * starts[starts.length - 1];
  const values = oneByteEach ? decode(stored.body, "b1", little) : numbers(stored, little);
  return { ...fromCompressedColumns(shape, rows, starts, values), mask };
}

/** `start` holds at least the header, so that a variable is judged before `whole` unpacks it. */
function parseMatrix(start: Buffer, whole: () => Buffer, little: boolean, depth = 0): Variable {
  const { flags, arrayClass, shape, name } = headerOf(start, little);
  if (OTHER_CLASSES[arrayClass]) return [name, { unread: OTHER_CLASSES[arrayClass] }];
  if (arrayClass === 0 || arrayClass > LAST_NUMERIC_CLASS || shape.length < 2)
    throw new Error(CUT_SHORT);
  if (flags & COMPLEX_FLAG) return [name, { unread: "complex" }];
  const value = withinLimits(() => {
    checkedSize(shape, "an array");
    return parseValues(whole(), little, depth);
  });
  return [name, value];
}

function parseCompressed(packed: Buffer, little: boolean): Variable {
  const start = inflate(packed.subarray(0, 4096), { finishFlush: constants.Z_SYNC_FLUSH });
  const [type, length] = decode(take(start, 0, 8), "u4", little);
  if (type !== MATRIX) throw new Error(CUT_SHORT);
  function whole(): Buffer {
    if (length > MAX_FILE_BYTES) throw new RangeError("unpacked, it is past the limit of 2 GiB.");
    const room = roomFor(packed, length);
    return take(inflate(packed, { maxOutputLength: room, chunkSize: room }), 8, length);
  }
  return parseMatrix(start.subarray(8), whole, little);
}

export function* mat5Variables(bytes: Buffer, little: boolean): Generator<Variable> {
  for (const { type, body } of elements(bytes.subarray(128), little)) {
    if (type !== MATRIX && type !== COMPRESSED) throw new Error(CUT_SHORT);
    const variable =
      type === MATRIX ? parseMatrix(body, () => body, little) : parseCompressed(body, little);
    // The nameless last matrix holds the insides of the file's objects.
    if (variable[0] !== "") yield variable;
  }
}
