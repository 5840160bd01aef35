// MAT 5, which MATLAB writes for -v6 and -v7: after a 128-byte header, tagged elements. A variable
// is a matrix element, perhaps compressed, whose own elements are flags, shape, name and values.
import { inflateSync } from "node:zlib";
import { MAX_FILE_BYTES } from "../../core/limits";
import {
  CUT_SHORT,
  decode,
  type ElementType,
  fromColumnMajor,
  fromCompressedColumns,
  take,
} from "./elements";
import type { Variable } from "./variables";

const [MATRIX, COMPRESSED] = [14, 15];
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
};

const [SPARSE_CLASS, LAST_NUMERIC_CLASS, OPAQUE_CLASS] = [5, 15, 17];
const OTHER_CLASSES: Record<number, string> = {
  1: "a cell array",
  2: "a struct",
  3: "an object",
  4: "text (char)",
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

function inflate(body: Buffer): Buffer {
  try {
    return inflateSync(body, { maxOutputLength: MAX_FILE_BYTES });
  } catch (cause) {
    const tooLarge = (cause as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw new Error(tooLarge ? "unpacked, a variable is past the limit of 2 GiB." : CUT_SHORT, {
      cause,
    });
  }
}

function parseMatrix(bytes: Buffer, little: boolean): Variable {
  const parts = elements(bytes, little);
  function numbers({ type, body } = nextOf(parts)): Float64Array {
    if (!NUMBER_TYPES[type]) throw new Error(CUT_SHORT);
    return decode(body, NUMBER_TYPES[type], little);
  }

  const [flags] = numbers();
  const arrayClass = flags & 0xff;
  const shape = arrayClass === OPAQUE_CLASS ? [] : Array.from(numbers());
  const name = nextOf(parts).body.toString();
  if (OTHER_CLASSES[arrayClass]) return [name, OTHER_CLASSES[arrayClass]];
  if (arrayClass === 0 || arrayClass > LAST_NUMERIC_CLASS || shape.length < 2)
    throw new Error(CUT_SHORT);
  if (flags & COMPLEX_FLAG) return [name, "complex"];
  // Values may be stored in a narrower type than their class, so only the element's type counts.
  if (arrayClass !== SPARSE_CLASS) return [name, fromColumnMajor(shape, numbers())];

  const [rows, starts, stored] = [numbers(), numbers(), nextOf(parts)];
  // MATLAB tags a logical sparse matrix's values as doubles, and writes one byte for each.
  const oneByteEach = flags & LOGICAL_FLAG && stored.body.length < 8 * starts[starts.length - 1];
  const values = oneByteEach ? decode(stored.body, "b1", little) : numbers(stored);
  return [name, fromCompressedColumns(shape, rows, starts, values)];
}

export function* mat5Variables(bytes: Buffer, little: boolean): Generator<Variable> {
  for (const outer of elements(bytes.subarray(128), little)) {
    const { type, body } =
      outer.type === COMPRESSED ? nextOf(elements(inflate(outer.body), little)) : outer;
    if (type !== MATRIX) throw new Error(CUT_SHORT);
    const variable = parseMatrix(body, little);
    // The nameless last matrix holds the insides of the file's objects.
    if (variable[0] !== "") yield variable;
  }
}
