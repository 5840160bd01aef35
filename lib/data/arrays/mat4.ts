// MAT 4: matrices one after another, each behind a header of five 32-bit integers.
import { CUT_SHORT } from "../file";
import { decode, type ElementType, fromBytes, type Parsed, take, widthOf } from "./elements";
import { charArray } from "./matlab-values";
import { fromEntries } from "./sparse";
import { type Variable, withinLimits } from "./variables";

const PRECISIONS: ElementType[] = ["f8", "f4", "i4", "i2", "u2", "u1"];
const [FULL, TEXT, SPARSE] = [0, 1, 2];

/** A sparse matrix is stored as columns of 1-based rows, columns and values, then its shape. */
function sparse(table: Float64Array, length: number): Parsed {
  const indices = (k: number): Float64Array =>
    table.subarray(k * length, (k + 1) * length - 1).map((i) => i - 1);
  const shape = [table[length - 1], table[2 * length - 1]];
  return fromEntries(shape, indices(0), indices(1), table.subarray(2 * length));
}

export function* mat4Variables(bytes: Buffer): Generator<Variable> {
  for (let at = 0; at < bytes.length;) {
    const header = take(bytes, at, 20);
    // The first number's decimal digits are the byte order, 0, the precision and the kind.
    const little = header.readUInt32LE(0) < 1000;
    const [code, rows, cols, imaginary, nameLength] = decode(header, "i4", little);
    const [type, kind] = [PRECISIONS[Math.floor((code - (little ? 0 : 1000)) / 10)], code % 10];
    if (!type || kind > SPARSE || rows < 0 || cols < 0 || imaginary >>> 1)
      throw new Error(CUT_SHORT);

    const [name] = take(bytes, at + 20, nameLength)
      .toString("latin1")
      .split("\0", 1);
    const parts = imaginary && kind !== SPARSE ? 2 : 1;
    const body = take(bytes, at + 20 + nameLength, rows * cols * widthOf(type) * parts);
    at += 20 + nameLength + body.length;

    if (kind === TEXT && !imaginary)
      yield [name, charArray([rows, cols], decode(body, type, little))];
    else if (imaginary || (kind === SPARSE && cols === 4)) yield [name, { unread: "complex" }];
    else if (kind === FULL)
      yield [
        name,
        withinLimits(() => fromBytes([rows, cols], body, type, { little, columnMajor: true })),
      ];
    else if (cols === 3 && rows > 0)
      yield [name, withinLimits(() => sparse(decode(body, type, little), rows))];
    else throw new Error(CUT_SHORT);
  }
}
