// Tables as CSV, spelled so that the reader gives the same values back.
import { inspect } from "node:util";
import { type ArrayInput, listOf as entries, read } from "../../array/convert";
import { range } from "../../array/vector";
import { checkOptions, checkValue, listOf, oneOf, text } from "../../core/options";
import { inFile } from "../file";
import { DELIMITERS, papa } from "../tables/sources/records";
import { writeText } from "./text";

/** A list of records, a danfo or polars frame, or an array of one or two axes. */
export type CsvInput = readonly object[] | { readonly columns: readonly string[] } | ArrayInput;

export interface CsvOptions {
  /** The names of the columns, in place of their own. An array's are `column1`, `column2` … */
  columns?: string[];
  /** A comma, unless the file's name ends in .tsv. */
  delimiter?: "," | ";" | "\t" | "|";
}

interface Source {
  names: string[];
  length: number;
  row(i: number): readonly unknown[];
}

const BATCH_CELLS = 2 ** 16;

/** A vector is one column. */
export function arraySource(array: ArrayInput): Source {
  const { shape, data } = read(array);
  const [length, width = 1] = shape;
  if (shape.length !== 1 && shape.length !== 2)
    throw new RangeError(
      `text holds one or two axes, not ${shape.length}. Reshape the array first.`,
    );
  const names = range(width).map((j) => `column${j + 1}`);
  return { names, length, row: (i) => entries(data, i * width, width) };
}

function sourceOf(table: CsvInput): Source {
  const { columns, values, index, rows } = Object(table);
  if (Array.isArray(columns)) {
    const cells: unknown[][] = typeof rows === "function" ? rows.call(table) : values;
    // A danfo frame can name its rows, as that of describe() does.
    const isNamed = Array.isArray(index) && index.some((name) => typeof name === "string");
    const row = (i: number): unknown[] => (isNamed ? [index[i], ...cells[i]] : cells[i]);
    return { names: isNamed ? ["", ...columns] : columns, length: cells.length, row };
  }
  const isRecord = (row: unknown): boolean =>
    Object(row) === row && !(Symbol.iterator in Object(row));
  if (!Array.isArray(table) || !table.every(isRecord)) return arraySource(table as ArrayInput);
  const names = [...new Set(table.flatMap(Object.keys))];
  return { names, length: table.length, row: (i) => names.map((name) => table[i][name]) };
}

function spell(cell: unknown, delimiter: string): string {
  // Between semicolons or tabs, 1.234 could be a thousand and more. 1.2340 cannot.
  if (delimiter !== "," && typeof cell === "number" && /^-?[1-9]\d{0,2}\.\d{3}$/.test(`${cell}`))
    return `${cell}0`;
  if (cell == null || Number.isNaN(cell)) return "";
  if (cell instanceof Date) return cell.toISOString().replace("T00:00:00.000Z", "");
  if (Object(cell) !== cell) return Object.is(cell, -0) ? "-0" : String(cell);
  throw new TypeError(`a cell holds a number, text or a date, not ${inspect(cell, { depth: 0 })}.`);
}

/** Each row as a line. One of nothing but missing values says NA, or readers would skip it. */
export function csvLines(rows: (readonly unknown[])[], delimiter = ","): string {
  const cells = rows
    .map((row) => row.map((cell) => spell(cell, delimiter)))
    .map((row) => (row.some(Boolean) ? row : row.fill("NA")));
  const quotes = (cell: string): boolean => /^#|[,;\t|]/.test(cell);
  return rows.length > 0 ? `${papa().unparse(cells, { delimiter, newline: "\n", quotes })}\n` : "";
}

/** The rows in batches, each as text, so that a large table is never one string. */
export function* inBatches(
  source: Source,
  toText: (rows: (readonly unknown[])[]) => string,
): Iterable<string> {
  const step = Math.ceil(BATCH_CELLS / (source.names.length || 1));
  for (let start = 0; start < source.length; start += step)
    yield toText(range(start, Math.min(start + step, source.length)).map(source.row));
}

export function* csvPieces(
  table: CsvInput,
  { columns, delimiter }: CsvOptions = {},
): Iterable<string> {
  const source = sourceOf(table);
  if (source.names.length === 0) throw new RangeError("the table has no column.");
  if (columns && columns.length !== source.names.length)
    throw new RangeError(`${columns.length} names were given for ${source.names.length} columns.`);
  yield csvLines([columns ?? source.names], delimiter);
  yield* inBatches(source, (rows) => csvLines(rows, delimiter));
}

/** Writes records, a frame or an array as CSV with a header. A name that ends in .gz is packed. */
export function writeCsv(file: string, table: CsvInput, options: CsvOptions = {}): void {
  checkValue("writeCsv: the file's name, which comes first,", file, text);
  checkOptions("writeCsv", options, { columns: listOf(text), delimiter: oneOf(...DELIMITERS) });
  const { columns, delimiter = /\.tsv(\.gz)?$/i.test(file) ? "\t" : "," } = options;
  inFile(file, () => writeText(file, csvPieces(table, { columns, delimiter })));
}
