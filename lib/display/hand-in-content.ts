// What `handIn` is given, as the text or the bytes of a file.
import { isUtf8 } from "node:buffer";
import path from "node:path";
import { types } from "node:util";
import { NDArray } from "../array/ndarray";
import { checkValue, rule } from "../core/options";
import { csvLines } from "../data/text/write-csv";
import type { Label } from "../models/input";
import { type Rows, shownTable } from "./rows";

export type Content =
  string | ArrayBuffer | ArrayLike<Label> | NDArray | readonly ArrayLike<Label>[] | Rows;

const TEXT_ENDING = /^(\.(txt|csv|tsv|dat|out)|)$/i;
const BINARY_ENDING = /^\.(png|jpe?g|gif|webp|tiff?|pdf|zip|gz|np[yz]|mat|pkl|parquet|xlsx)$/i;

const isField = (value: unknown): boolean =>
  Number.isFinite(value) || ["boolean", "string", "bigint"].includes(typeof value);
const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof NDArray;
const entriesOf = (list: ArrayLike<unknown>): unknown[] =>
  list instanceof NDArray ? [list.toArray()].flat() : Array.from(list);

const lineRule = rule(
  "a string, bytes, records, or a list or an array of finite numbers or one-line strings",
  (line) => isField(line) && !`${line}`.includes("\n"),
);
const fieldRule = rule(
  "a finite number, a string, a date, true or false, or null for an empty field",
  (field) => field === null || field instanceof Date || isField(field),
);

/** A Uint8Array that is no Buffer may also hold labels, which differ from text in being small. */
function bytesOf(name: string, content: unknown): Buffer | undefined {
  if (types.isAnyArrayBuffer(content)) return Buffer.from(content);
  if (!types.isUint8Array(content)) return undefined;
  if (Buffer.isBuffer(content) || !TEXT_ENDING.test(path.extname(name)))
    return Buffer.from(content);
  if (!isUtf8(content) || content.some((byte) => byte < 9)) return undefined;
  throw new TypeError(
    "handIn: this Uint8Array could be text or labels. Give Buffer.from(it) for its bytes, or Array.from(it) for one number on each line.",
  );
}

function tableText(name: string, rows: unknown[][], header?: string[]): string {
  rows.forEach((row, i) => {
    if (row.length !== rows[0].length)
      throw new RangeError(
        `handIn: rows 0 and ${i} have ${rows[0].length} and ${row.length} entries.`,
      );
    row.forEach((field, j) => {
      if (fieldRule(field))
        checkValue(`handIn: row ${i}, column ${header?.[j] ?? j}`, field, fieldRule);
    });
  });
  return csvLines(header ? [header, ...rows] : rows, /\.tsv$/i.test(name) ? "\t" : ",");
}

function textOf(name: string, content: unknown): string {
  if (typeof content === "string") return content;
  const entries = isList(content) ? entriesOf(content) : undefined;
  if (entries?.length && entries.every(isList)) return tableText(name, entries.map(entriesOf));
  const first = entries ? entries[0] : content;
  if (typeof first === "object" && first !== null && !isList(first)) {
    const table = shownTable("handIn", content as Rows);
    return tableText(name, table.toRows(), table.names);
  }
  if (!entries) checkValue("handIn: the content", [content], lineRule);
  for (const line of entries!) checkValue("handIn: the content", line, lineRule);
  return entries!.map((line) => `${line}\n`).join("");
}

export function fileContent(name: string, content: Content): string | Buffer {
  const bytes = bytesOf(name, content);
  if (bytes) return bytes;
  if (BINARY_ENDING.test(path.extname(name))) {
    throw new TypeError(
      `handIn: "${name}" is not a text file, so it needs bytes. Write the file, and give fs.readFileSync(file).`,
    );
  }
  if (/\.json$/i.test(name) && typeof content !== "string")
    throw new TypeError(`handIn: for "${name}", give JSON.stringify(value).`);
  return textOf(name, content);
}
