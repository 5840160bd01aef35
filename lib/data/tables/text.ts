import { isAscii } from "node:buffer";
import { lazyPackage } from "../../core/lazy";
import { PlacedError } from "../file";

const codecs = lazyPackage<typeof import("@exodus/bytes/encoding.js")>("@exodus/bytes/encoding.js");

function decode(bytes: Buffer, encoding: string): string {
  // Loading the codecs takes longer than reading a small table.
  if (encoding === "utf-8" && isAscii(bytes)) return bytes.toString("latin1");
  const { TextDecoder, getBOMEncoding, legacyHookDecode } = codecs();
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    const [before] = legacyHookDecode(bytes, encoding).split("\uFFFD", 1);
    throw new PlacedError(
      `line ${before.split(/\r\n?|\n/).length}`,
      `the text is not ${decoder.encoding.toUpperCase()}. Pass its encoding, such as { encoding: "windows-1252" }.`,
    );
  }
}

/** A file's text, with "\n" at the ends of its lines. */
export function toText(bytes: Buffer, encoding = "utf-8"): string {
  const text = decode(bytes, encoding);
  if (text.includes("\0")) {
    throw new Error(
      'it is damaged, or is not text. If it is UTF-16, pass { encoding: "utf-16le" }.',
    );
  }
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The bytes, if `toText` gave each one's own character. */
export function spelledBy(text: string, bytes: Buffer): Buffer | undefined {
  return text.length === bytes.length && isAscii(bytes) && !bytes.includes(13) ? bytes : undefined;
}

/** Leaves one space between cells, and none at the ends of a line. */
export function singleSpaced(text: string): string {
  const spaced = text.includes('"')
    ? text.replace(/("[^"\n]*")|[ \t]+/g, (_, quoted) => quoted ?? " ")
    : text.replace(/[ \t]{2,}|\t/g, " ");
  return spaced.replace(/^ | $/gm, "");
}
