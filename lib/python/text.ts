// Text, and text files.
import fs from "node:fs";
import type Papa from "papaparse";
import { lazyPackage } from "../core/lazy";
import { textOf } from "./print";

const papa = lazyPackage<typeof Papa>("papaparse");

/**
 * A value as `print` shows it. A template string would leave out a list's brackets.
 * @example str([1, [2, 3]]) // "[1, [2, 3]]"
 */
export function str(value: unknown): string {
  return textOf(value);
}

/** The lines of a text file. As in Python, each ends in "\n", whatever the file uses. */
export function readLines(file: string, encoding: "utf8" | "latin1" = "utf8"): string[] {
  return (
    fs
      .readFileSync(file, encoding)
      .replace(/\r\n?/g, "\n")
      .match(/[^\n]*\n|[^\n]+/g) ?? []
  );
}

/**
 * Splits lines of CSV into their cells, as text, like Python's `csv.reader`. For a table, use `readCsv`.
 * @example csvRows(["a,1\n", "b,2\n"]) // [["a", "1"], ["b", "2"]]
 */
export function csvRows(lines: readonly string[], delimiter = ","): string[][] {
  const text = lines.join("").replace(/\n$/, "");
  const rows = papa().parse<string[]>(text, { delimiter, newline: "\n" }).data;
  return rows.map((cells) => (cells.length === 1 && cells[0] === "" ? [] : cells));
}
