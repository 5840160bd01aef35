// Reads a CSV file by pandas's rules, for code that was written for pandas and does its own cleaning.
import { anything, boolean, checkOptions, integerFrom, listOf, text } from "../../core/options";
import { inFile, readContents } from "../file";
import { DataFrame } from "../frames/frame";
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
const TRUTH = /^(true|false)$/i;

interface Column {
  name: string;
  type: "int" | "float" | "bool" | "str";
  cells: (number | string | boolean | null)[];
}

function rowsIn(file: string, options: AsIsOptions): string[][] {
  const { delimiter = ",", skipRows = 0, comment, skipInitialSpace, encoding = "utf-8" } = options;
  const label = encoding.replace(/^latin[-_]1$/i, "latin1").replace(/-sig$/, "");
  const all = new TextDecoder(label, { fatal: true }).decode(readContents(file, "table"));
  let lines = all.split(/\r\n?|\n/).slice(skipRows);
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
  if (isSpaced)
    lines = lines.map((line) => outsideQuotes(line.trim(), (part) => part.replace(/\s+/g, " ")));
  else if (skipInitialSpace)
    lines = lines.map((line) =>
      outsideQuotes(line.replace(/^ +/, ""), (part) =>
        part.replace(/(.) +/g, (run, first) => (first === delimiter ? first : run)),
      ),
    );
  const { data } = papa().parse<string[]>(lines.join("\n"), {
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

function typed(name: string, texts: string[], missing: Set<string>): Column {
  const present = texts.filter((cell) => !missing.has(cell));
  const isWhole = present.length === texts.length;
  if (present.every((cell) => DECIMAL.test(cell))) {
    const toNumber = (cell: string): number => Number(cell.replace(/inf(inity)?/i, "Infinity"));
    // pandas also takes -999.0 for the missing value "-999".
    const codes = new Set([...missing].filter((cell) => DECIMAL.test(cell)).map(toNumber));
    const cells = texts.map((cell) =>
      missing.has(cell) || codes.has(toNumber(cell)) ? NaN : toNumber(cell),
    );
    const type = isWhole && present.every((cell) => WHOLE.test(cell)) ? "int" : "float";
    if (type === "int" && !cells.every(Number.isSafeInteger))
      throw new RangeError(
        `column "${name}" has whole numbers that float64 would round. Read it with readCsv, which keeps them as text.`,
      );
    return { name, type, cells };
  }
  const type = present.every((cell) => TRUTH.test(cell)) ? "bool" : "str";
  const convert = (cell: string): string | boolean => (type === "bool" ? /^t/i.test(cell) : cell);
  return { name, type, cells: texts.map((cell) => (missing.has(cell) ? null : convert(cell))) };
}

/** The file's columns, and the one that is its index. */
export function columnsAsIs(
  file: string,
  options: AsIsOptions,
): { columns: Column[]; index?: Column } {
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
  const columns = allNames.flatMap((name, j) =>
    !usecols || usecols.includes(name) || usecols.includes(j)
      ? typed(
          name,
          rows.map((row) => row[j] ?? ""),
          missing,
        )
      : [],
  );
  const wanted = indexCol ?? (hasRowNames && 0);
  if (wanted === false) return { columns };
  const index =
    typeof wanted === "number" ? columns[wanted] : columns.find(({ name }) => name === wanted);
  if (!index) throw new Error(`it has no column ${JSON.stringify(wanted)} to use as the index.`);
  return { columns: columns.filter((column) => column !== index), index };
}

/**
 * Reads a CSV file as pandas's `read_csv` does. Unlike `readCsv`, it guesses and cleans nothing:
 * "?" and "$12" stay text, as do dates, and a column without a name is kept.
 */
export function readCsvAsIs(file: string, options: AsIsOptions = {}): DataFrame {
  checkOptions("readCsvAsIs", options, RULES);
  const { columns, index } = inFile(file, () => columnsAsIs(file, options));
  const all = index ? [index, ...columns] : columns;
  const cells = Object.fromEntries(all.map(({ name, cells }) => [name, cells]));
  const floats = all.filter(({ type }) => type === "float").map(({ name }) => [name, "float"]);
  const frame = new DataFrame(cells, { columns: all.map(({ name }) => name) }).asType(
    Object.fromEntries(floats),
  );
  if (!index) return frame;
  if (!/^(Unnamed: \d+)?$/.test(index.name)) return frame.setIndex(index.name);
  const unnamed = frame.drop({ columns: [index.name] });
  unnamed.index = index.cells;
  return unnamed;
}
