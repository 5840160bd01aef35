// Text, and text files.
import fs from "node:fs";
import { textOf } from "./print";

/**
 * A value as `print` shows it. A template string would leave out a list's brackets.
 * @example str([1, [2, 3]]) // "[1, [2, 3]]"
 */
export function str(value: unknown): string {
  return textOf(value);
}

/** The text of a UTF-8 file, with "\n" at the end of each line whatever the file uses. */
export function readText(file: string): string {
  return fs.readFileSync(file, "utf8").replace(/\r\n?/g, "\n");
}

/** The lines of a UTF-8 file. As in Python, each keeps its "\n". */
export function readLines(file: string): string[] {
  return readText(file).match(/[^\n]*\n|[^\n]+/g) ?? [];
}
