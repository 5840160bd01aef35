// pickleparser runs the byte code. Its version is pinned, because this file corrects what it misreads:
// negative and long integers, inf, and the escapes and the bytes above 127 in Python 2's strings.
import { BufferReader, Parser } from "pickleparser";

const NEXT_BUFFER = 0x97;
/** An array takes a few opcodes, however large it is. Each item of a plain list takes one or more. */
const MOST_OPCODES = 2 ** 24;

/** A bigint only where a number would be rounded. */
const exact = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

function twosComplement(bytes: Buffer): number | bigint {
  const digits = Buffer.from(bytes).reverse().toString("hex");
  return exact(BigInt.asIntN(8 * bytes.length, BigInt(`0x0${digits}`)));
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const character = (hex: string): string => String.fromCodePoint(parseInt(hex, 16));

/** By opcode, the way to read each literal that is corrected. */
const LITERALS: Record<string, ((reader: Reader) => unknown) | undefined> = {
  "\x8a": (reader) => twosComplement(reader.bytes(reader.byte()) as Buffer),
  "\x8b": (reader) => twosComplement(reader.bytes(reader.uint32()) as Buffer),
  L: (reader) => exact(BigInt(reader.line().replace("L", ""))),
  I(reader) {
    const digits = reader.line();
    return /^0[01]$/.test(digits) ? digits === "01" : exact(BigInt(digits));
  },
  F: (reader) => Number(reader.line().replace("inf", "Infinity")),
  S: (reader) =>
    reader
      .line()
      .slice(1, -1)
      .replace(/\\(?:x(..)|(.))/g, (_, hex, one) => (hex ? character(hex) : (ESCAPES[one] ?? one))),
  V: (reader) => reader.line().replace(/\\(u.{4}|U.{8})/g, (_, code) => character(code.slice(1))),
};

/** Reads a corrected literal itself, and hands it to the parser as if it were an out-of-band buffer. */
class Reader extends BufferReader {
  literal: IteratorResult<unknown> = { done: true, value: undefined };
  private atOpcode = false;
  private opcodes = 0;

  /** The parser asks this before each opcode, and at no other time. */
  override hasNext(): boolean {
    if (++this.opcodes > MOST_OPCODES) {
      throw new RangeError(
        "it is past the limit of 16 million separate values. In Python, save lists of numbers as arrays.",
      );
    }
    this.atOpcode = true;
    return super.hasNext();
  }

  override byte(): number {
    const byte = super.byte();
    if (!this.atOpcode) return byte;
    this.atOpcode = false;
    const read = LITERALS[String.fromCharCode(byte)];
    this.literal = read ? { value: read(this) } : { done: true, value: undefined };
    return read ? NEXT_BUFFER : byte;
  }

  override skip(length: number): void {
    super.skip(length < 0 ? Infinity : length);
  }

  override string(length: number, encoding: "ascii" | "utf-8"): string {
    return (this.bytes(length) as Buffer).toString(encoding === "ascii" ? "latin1" : "utf8");
  }
}

/** The first pickled value, with dicts as Maps. `resolve` stands in for each class and function. */
export function unpickle(
  bytes: Buffer,
  resolve: (module: string, name: string) => (...args: never[]) => unknown,
): { value: unknown; length: number } {
  const reader = new Reader(bytes);
  const parser = new Parser({
    nameResolver: { resolve } as never,
    unpicklingTypeOfDictionary: "Map",
    buffers: { next: () => reader.literal },
  });
  return { value: parser.read(reader), length: reader.position };
}
