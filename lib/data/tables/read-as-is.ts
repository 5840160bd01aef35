// Reads a CSV file by pandas's rules, for code that was written for pandas and does its own cleaning.
import { anything, boolean, checkOptions, integerFrom, listOf, text } from "../../core/options";
import { columnOf, numberColumn } from "../../table/column";
import { type Entry, Table } from "../../table/table";
import { inFile, readContents } from "../file";
import { withFlags } from "../frames/cells";
import { DataFrame } from "../frames/frame";
import { singleSpaced, toText } from "../text/text";
import { ifExact } from "./sources/polars";
import { papa } from "./sources/records";

export interface AsIsOptions {
  /** One character, or "\\s+" for any run of spaces and tabs. Default: ",". */
  delimiter?: string;
  /** The row with the names, from 0, or null if there is none. Default: 0, or null with `names`. */
  header?: number | null;
  names?: readonly string[];
  /** The name or position of the column to use as the index. */
  indexCol?: string | number | null | false;
  /** The names or positions of the columns to keep. */
  usecols?: readonly (string | number)[];
  /** The number of lines to skip at the start. */
  skipRows?: number;
  /** The number of rows to read. */
  nrows?: number;
  /** More spellings of a missing value. */
  missing?: string | readonly string[];
  /** The character that starts a comment. */
  comment?: string;
  /** Whether to skip the spaces after a delimiter. */
  skipInitialSpace?: boolean;
  encoding?: string;
}

const RULES = {
  delimiter: text,
  header: anything,
  names: listOf(text),
  indexCol: anything,
  usecols: anything,
  skipRows: integerFrom(0),
  nrows: integerFrom(0),
  missing: anything,
  comment: text,
  skipInitialSpace: boolean,
  encoding: text,
};

const MISSING =
  ",#N/A,#N/A N/A,#NA,-1.#IND,-1.#QNAN,-NaN,-nan,1.#IND,1.#QNAN,<NA>,N/A,NA,NULL,NaN,None,n/a,nan,null".split(
    ",",
  );
const WHOLE = /^\s*[+-]?\d+\s*$/;
const DECIMAL = /^\s*[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)\s*$/i;

function rowsIn(file: string, options: AsIsOptions): string[][] {
  const { delimiter = ",", skipRows = 0, comment, skipInitialSpace, encoding } = options;
  let lines = toText(readContents(file, "table"), encoding).split("\n").slice(skipRows);
  /** Changes a line outside its quotes. */
  const outsideQuotes = (line: string, change: (part: string) => string): string =>
    line.replace(/"[^"]*"|[^"]+/g, (part) => (part.startsWith('"') ? part : change(part)));
  if (comment)
    lines = lines.map((line) =>
      line.slice(
        0,
        `${line.replace(/"[^"]*"/g, (part) => " ".repeat(part.length))}${comment}`.indexOf(comment),
      ),
    );
  const isSpaced = delimiter === "\\s+";
  if (skipInitialSpace && !isSpaced)
    lines = lines.map((line) =>
      outsideQuotes(line.replace(/^ +/, ""), (part) =>
        part.replace(/(.) +/g, (run, first) => (first === delimiter ? first : run)),
      ),
    );
  const body = lines.join("\n");
  const { data } = papa().parse<string[]>(isSpaced ? singleSpaced(body) : body, {
    delimiter: isSpaced ? " " : delimiter,
    newline: "\n",
  });
  return data.filter((row) => row.length > 1 || row[0].trim());
}

function namesFrom(header: string[]): string[] {
  const names = new Set<string>();
  header.forEach((cell, j) => {
    const wanted = cell || `Unnamed: ${j}`;
    let name = wanted;
    for (let k = 1; names.has(name); k++) name = `${wanted}.${k}`;
    names.add(name);
  });
  return [...names];
}

function typed(name: string, texts: string[], missing: Set<string>): Entry {
  const present = texts.filter((cell) => !missing.has(cell));
  if (present.every((cell) => DECIMAL.test(cell))) {
    const toNumber = (cell: string): number => Number(cell.replace(/inf(inity)?/i, "Infinity"));
    // pandas also takes -999.0 for the missing value "-999".
    const codes = new Set([...missing].filter((cell) => DECIMAL.test(cell)).map(toNumber));
    const values = Float64Array.from(texts, (cell) =>
      missing.has(cell) || codes.has(toNumber(cell)) ? NaN : toNumber(cell),
    );
    const areWhole = present.length === texts.length && present.every((cell) => WHOLE.test(cell));
    if (areWhole && !ifExact(values))
      throw new RangeError(
        `column "${name}" has whole numbers that float64 would round. Read it with readCsv, which keeps them as text.`,
      );
    return [name, numberColumn(values, areWhole ? "int64" : "float64")];
  }
  return [name, withFlags(columnOf(texts.map((cell) => (missing.has(cell) ? null : cell))))];
}

export function tableAsIs(file: string, options: AsIsOptions): Table {
  const { header = options.names ? null : 0, nrows, indexCol } = options;
  let all = rowsIn(file, options);
  let { usecols } = options;
  // With a name for each position in `usecols`, the names are those of the chosen columns.
  if (usecols?.every(Number.isInteger) && usecols.length === options.names?.length) {
    const positions = (usecols as number[]).toSorted((a, b) => a - b);
    all = all.map((row) => positions.map((j) => row[j] ?? ""));
    usecols = undefined;
  }
  if (all.length <= (header ?? 0)) throw new Error("it has no rows.");
  const rows = all.slice(header === null ? 0 : header + 1).slice(0, nrows);
  const names =
    options.names ?? (header === null ? all[0].map((_, j) => `${j}`) : namesFrom(all[header]));
  // If the rows have one more cell than there are names, as R writes them, the first is the index.
  const hasRowNames = rows[0]?.length === names.length + 1 && indexCol !== false && !usecols;
  const allNames = hasRowNames ? ["", ...names] : names;
  const long = rows.findIndex((row) => row.slice(allNames.length).some(Boolean));
  if (long >= 0)
    throw new Error(
      `row ${long + 1} has ${rows[long].length} cells, but there are ${allNames.length} columns.`,
    );
  const absent = usecols?.find(
    (wanted) => !allNames.some((name, j) => wanted === name || wanted === j),
  );
  if (absent !== undefined) throw new Error(`it has no column ${JSON.stringify(absent)}.`);

  const missing = new Set([...MISSING, ...[options.missing ?? []].flat()]);
  const entries = allNames.flatMap((name, j) => {
    if (usecols && !usecols.includes(name) && !usecols.includes(j)) return [];
    const texts = rows.map((row) => row[j] ?? "");
    return [typed(name, texts, missing)];
  });
  const table = Table.of(entries);
  const wanted = indexCol ?? (hasRowNames && 0);
  if (wanted === false) return table;
  const index = typeof wanted === "number" ? table.names[wanted] : wanted;
  if (table.find(index) < 0)
    throw new Error(`it has no column ${JSON.stringify(wanted)} to use as the index.`);
  return table.without(index).withLabels(table.column(index), index.replace(/^Unnamed: \d+$/, ""));
}

/**
 * Reads a CSV file as pandas's `read_csv` does. Unlike `readCsv`, it guesses and cleans nothing:
 * "?" and "$12" stay text, as do dates, and a column without a name is kept.
 */
export function readCsvAsIs(file: string, options: AsIsOptions = {}): DataFrame {
  checkOptions("readCsvAsIs", options, RULES);
  return new DataFrame(inFile(file, () => tableAsIs(file, options)));
}
