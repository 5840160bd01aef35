// Between a file's bytes and its text.
import { isAscii } from "node:buffer";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { lazyPackage } from "../../core/lazy";
import { PlacedError } from "../file";

const codecs = lazyPackage<typeof import("@exodus/bytes/encoding.js")>("@exodus/bytes/encoding.js");

/** The formats of tables that are not text, by their first bytes. */
export function binaryFormat(bytes: Buffer): "workbook" | "parquet" | undefined {
  const start = bytes.toString("latin1", 0, 5);
  if (start === "PAR1\x15") return "parquet";
  return ["PK\x03\x04", "\xd0\xcf\x11\xe0"].includes(start.slice(0, 4)) ? "workbook" : undefined;
}

function faultAfter(text: string, message: string): Error {
  return new PlacedError(`line ${text.split(/\r\n?|\n/).length}`, message);
}

function decode(bytes: Buffer, given: string): string {
  // Loading the codecs takes longer than reading a small table.
  if (given === "utf-8" && isAscii(bytes)) return bytes.toString("latin1");
  const { TextDecoder, getBOMEncoding, legacyHookDecode, normalizeEncoding } = codecs();
  // Python's spellings differ in their punctuation: "latin-1", "utf_8", "utf-8-sig".
  const bare = given.replace(/[-_]sig$|[-_]/gi, "");
  const encoding = normalizeEncoding(given) ?? normalizeEncoding(bare);
  if (!encoding) {
    throw new RangeError(
      `there is no encoding "${given}". Spell it as the web does: "latin1", "windows-1252", "utf-8", "utf-16le", "shift_jis".`,
    );
  }
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    const [before] = legacyHookDecode(bytes, encoding).split("\uFFFD", 1);
    const advice = 'Pass its encoding, such as { encoding: "windows-1252" }.';
    throw faultAfter(before, `the text is not ${decoder.encoding.toUpperCase()}. ${advice}`);
  }
}

/** A file's text, with "\n" at the ends of its lines. */
export function toText(bytes: Buffer, encoding = "utf-8"): string {
  // Text in UTF-16 has NUL bytes too, but never two such characters in a row.
  if (bytes.subarray(0, 4096).includes("\0\0\0\0")) {
    throw new Error(
      "this is a binary file of a format that psetbook does not know. Save the table as CSV or Parquet.",
    );
  }
  const text = decode(bytes, encoding);
  const zero = text.indexOf("\0");
  if (zero >= 0) {
    const advice = 'If the file is UTF-16, pass { encoding: "utf-16le" }.';
    throw faultAfter(text.slice(0, zero), `a NUL character is no text. ${advice}`);
  }
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The bytes, if `toText` gave each one's own character. */
export function spelledBy(text: string, bytes: Buffer): Buffer | undefined {
  return text.length === bytes.length && isAscii(bytes) && !bytes.includes(13) ? bytes : undefined;
}

/** Leaves one space between cells, and none at the ends of a line. Quoted cells stay as they are. */
export function singleSpaced(text: string): string {
  if (!/\t|[ \n] | \n|^ | $/.test(text)) return text;
  // A regular expression takes ten times as long over a file of padded columns.
  const [tab, newline, space, quote] = Buffer.from('\t\n "');
  const bytes = Buffer.from(text);
  let length = 0;
  let isQuoted = false;
  let isAfterGap = false;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (!isQuoted && (byte === space || byte === tab)) {
      isAfterGap = length > 0 && bytes[length - 1] !== newline;
      continue;
    }
    if (isAfterGap && byte !== newline) bytes[length++] = space;
    if (byte === quote || byte === newline) isQuoted = byte === quote && !isQuoted;
    bytes[length++] = byte;
    isAfterGap = false;
  }
  return bytes.toString("utf8", 0, length);
}

/** All the text is made first, so that a refusal leaves an earlier file of that name as it was. */
export function writeText(file: string, pieces: Iterable<string>): void {
  if (/\.(xlsx?|parquet|np[yz])$/i.test(file))
    throw new Error("text is written, so the name must not promise another format. Use .csv.");
  const bytes = Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
  fs.writeFileSync(file, /\.gz$/i.test(file) ? gzipSync(bytes) : bytes);
}
