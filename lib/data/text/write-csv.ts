// Tables as CSV, spelled so that the reader gives the same values back.
import { inspect } from "node:util";
import { type ArrayInput, read } from "../../array/convert";
import { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { checkOptions, checkValue, listOf, oneOf, text } from "../../core/options";
import { asGiven, type Cell } from "../../table/column";
import { hasNames, isRecord, isSeries, toTable } from "../../table/convert";
import { positionsUpTo, Table } from "../../table/table";
import { inFile } from "../file";
import { DELIMITERS, papa } from "../tables/sources/records";
import { withGuard } from "./formulas";
import { writeText } from "./text";

/** A list of records, a record of columns, a frame, a series, or an array of one or two axes. */
export type CsvInput =
  | readonly object[]
  | { readonly columns: readonly string[] }
  | Record<string, unknown>
  | ArrayInput;

export interface CsvOptions {
  /** The names of the columns, in place of their own. An array's are `column1`, `column2` … */
  columns?: string[];
  /** A comma, unless the file's name ends in .tsv. */
  delimiter?: "," | ";" | "\t" | "|";
}

const BATCH_CELLS = 2 ** 16;

/** An array as a table. A vector is one column. */
export function arrayTable(array: ArrayInput): Table {
  const { shape, data } = read(array);
  const [rows, cols = 1] = shape;
  if (shape.length !== 1 && shape.length !== 2) {
    throw new RangeError(
      `text holds one or two axes, not ${shape.length}. Reshape the array first.`,
    );
  }
  return new Table(
    rows,
    range(cols).map((j) => `column${j + 1}`),
    Matrix.adopt({ rows, cols, data }),
  );
}

function tableOf(given: CsvInput): Table {
  const isNamed =
    hasNames(given) ||
    isSeries(given) ||
    (isRecord(given) && !("shape" in given && "data" in given));
  if (!isNamed) return arrayTable(given as ArrayInput);
  const table = toTable("writeCsv", given, asGiven);
  return (
    isSeries(given) && !table.names[0] ? table.withNames(["column1"]) : table
  ).withLabelsShown();
}

function spell(cell: unknown, delimiter: string): string {
  // Between semicolons or tabs, 1.234 could be a thousand and more. 1.2340 cannot.
  if (delimiter !== "," && typeof cell === "number" && /^-?[1-9]\d{0,2}\.\d{3}$/.test(`${cell}`))
    return `${cell}0`;
  if (cell == null || Number.isNaN(cell)) return "";
  if (typeof cell === "string") return withGuard(cell);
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
export function* inBatches(table: Table, toText: (rows: Cell[][]) => string): Iterable<string> {
  const step = Math.ceil(BATCH_CELLS / (table.names.length || 1));
  for (let start = 0; start < table.rows; start += step) {
    const batch = table.selectRows(positionsUpTo(Math.min(start + step, table.rows), start));
    yield toText(batch.matrix?.toArray() ?? batch.toRows());
  }
}

function* csvPieces(given: CsvInput, { columns, delimiter }: CsvOptions = {}): Iterable<string> {
  const table = tableOf(given);
  if (table.names.length === 0) throw new RangeError("the table has no column.");
  if (columns && columns.length !== table.names.length)
    throw new RangeError(`${columns.length} names were given for ${table.names.length} columns.`);
  yield csvLines([columns ?? table.names], delimiter);
  yield* inBatches(table, (rows) => csvLines(rows, delimiter));
}

/**
 * Writes a frame, records, columns or an array as CSV with a header. A name that ends in .gz is packed.
 * @example writeCsv("scores.csv", { id: [1, 2], score: [0.5, 0.75] }); readCsv("scores.csv").shape // [2, 2]
 */
export function writeCsv(file: string, table: CsvInput, options: CsvOptions = {}): void {
  checkValue("writeCsv: the file's name, which comes first,", file, text);
  checkOptions("writeCsv", options, { columns: listOf(text), delimiter: oneOf(...DELIMITERS) });
  const { columns, delimiter = /\.tsv(\.gz)?$/i.test(file) ? "\t" : "," } = options;
  inFile(file, () => writeText(file, csvPieces(table, { columns, delimiter })));
}
