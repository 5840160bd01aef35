// np.loadtxt: lines of plain numbers, read as NumPy reads them. Nothing is guessed.
import { NDArray } from "../../array/ndarray";
import { checkTableSize, MAX_TABLE_BYTES } from "../../core/limits";
import {
  boolean,
  checkOptions,
  integer,
  integerFrom,
  listOf,
  oneOf,
  rule,
  text,
} from "../../core/options";
import { inFile, PlacedError, readContents } from "../file";
import { PLAIN } from "../tables/rules/numbers";
import { isLarge, readRegular } from "../tables/sources/regular";
import { assemble } from "../../table/features";
import { binaryFormat, singleSpaced, spelledBy, toText } from "./text";

export interface LoadtxtOptions {
  /** One character. By default, any run of spaces and tabs. */
  delimiter?: string | null;
  /** How many lines to skip at the start, comments included. */
  skiprows?: number;
  /** The columns to read, from 0. A negative one counts from the end. */
  usecols?: number | readonly number[];
  /** What begins a comment, which runs to the end of its line: "#" by default. */
  comments?: string | readonly string[] | null;
  /** Gives the transpose, as in `const [x, y] = np.loadtxt(file, { unpack: true })`. */
  unpack?: boolean;
  /** The fewest axes. By default a single row or column is a vector. */
  ndmin?: 0 | 1 | 2;
  /** The most rows to read. */
  maxRows?: number;
  /** Such as "windows-1252". The default is UTF-8, or UTF-16 with a BOM. */
  encoding?: string;
}

const isMark = (mark: unknown): boolean => !text(mark) && mark !== "";
export const RULES = {
  delimiter: rule(
    "one character",
    (value) => value === null || (!text(value) && /^.$/.test(`${value}`)),
  ),
  skiprows: integerFrom(0),
  usecols: rule(
    "a column's position, or a list of them",
    (value) => !integer(value) || !listOf(integer)(value),
  ),
  comments: rule(
    "a string, a list of them, or null",
    (value) => value === null || [value].flat().every(isMark),
  ),
  unpack: boolean,
  ndmin: oneOf(0, 1, 2),
  maxRows: integerFrom(1),
  encoding: text,
};

/** The lines that are left after `skiprows`, without their comments. */
interface Lines {
  body: string;
  sep: string;
  firstLine: number;
  usecols?: number[];
}

function linesOf(
  all: string,
  { delimiter, skiprows = 0, usecols, comments = "#" }: LoadtxtOptions,
): Lines {
  let start = 0;
  for (let i = 0; i < skiprows && start < all.length; i++)
    start = all.indexOf("\n", start) + 1 || all.length;
  let body = all.slice(start);
  for (const mark of [comments ?? []].flat().filter((own) => body.includes(own)))
    body = body.replace(new RegExp(`${mark.replace(/\W/g, "\\$&")}.*`, "g"), "");
  return {
    body: delimiter ? body : singleSpaced(body),
    sep: delimiter ?? " ",
    firstLine: skiprows + 1,
    usecols: typeof usecols === "number" ? [usecols] : usecols && Array.from(usecols),
  };
}

/** The number in a cell, if it holds one. */
export function toNumber(cell: string): number | undefined {
  if (PLAIN.test(cell)) return Number(cell);
  const [, sign, word] = /^([-+]?)(nan|inf|infinity)$/i.exec(cell) ?? [];
  return word ? (/nan/i.test(word) ? NaN : Number(`${sign}Infinity`)) : undefined;
}

function advice(cell: string, line: number, isFirst: boolean): string {
  const [, delimiter] = /\d\s*([,;\t|])/.exec(cell) ?? [];
  if (delimiter)
    return `If ${JSON.stringify(delimiter)} separates the columns, pass it as \`delimiter\`.`;
  const table = "For text or missing values, use readCsv or loadDataset.";
  return isFirst ? `If this is a header, pass { skiprows: ${line} }. ${table}` : table;
}

/** Reads one cell, given its column in the file. Without a number, the cell is an error. */
type CellReader = (cell: string, column: number) => number | undefined;

function readLines(
  { body, sep, firstLine, usecols }: Lines,
  readCell: CellReader,
  maxRows = Infinity,
): NDArray {
  let data = new Float64Array(1024);
  let [width, rows] = [usecols?.length, 0];
  for (let start = 0, line = firstLine; start < body.length && rows < maxRows; line++) {
    const content = body.slice(start, (start = body.indexOf("\n", start) + 1 || body.length));
    if (!content.trim()) continue;
    const cells = content.split(sep);
    const fault = (message: string): Error => new PlacedError(`line ${line}`, message);
    width ??= cells.length;
    if (!usecols && cells.length !== width)
      throw fault(`there are ${cells.length} cells, but the first row has ${width}.`);
    checkTableSize(rows + 1, width);
    if (data.length < (rows + 1) * width) {
      const larger = new Float64Array(2 * (rows + 1) * width);
      larger.set(data);
      data = larger;
    }
    for (let j = 0; j < width; j++) {
      const cell = (usecols ? cells.at(usecols[j]) : cells[j])?.trim();
      if (cell === undefined)
        throw fault(`there is no column ${usecols![j]} among ${cells.length}.`);
      const value = readCell(cell, usecols ? (usecols[j] + cells.length) % cells.length : j);
      if (value === undefined)
        throw fault(`"${cell.slice(0, 60)}" is not a number. ${advice(cell, line, rows === 0)}`);
      data[rows * width + j] = value;
    }
    rows++;
  }
  if (rows === 0 || !width) throw new Error("there is no row of numbers.");
  return NDArray.wrap([rows, width], data.slice(0, rows * width));
}

/** As a large table, unless a line is anything but a whole row of finite numbers. */
function readLarge({ body, sep, usecols }: Lines, ascii?: Buffer): NDArray | undefined {
  const text = body.slice(body.search(/[^\n]/));
  const first = text.slice(0, text.indexOf("\n", 2 ** 14)).split("\n");
  const sample = first.map((content, line) => ({ line, cells: content.split(sep) }));
  const names = sample[0].cells.map((_, j) => `column${j + 1}`);
  if (!isLarge(text, names.length) || !/[\t ,;|]/.test(sep) || text.includes('"')) return;
  // A last row of separators is an error here, where a table leaves it out.
  if (text.trimEnd().endsWith(sep)) return;
  const sheet = readRegular({ text, delimiter: sep, likelyMark: ".", ascii }, { names, sample });
  if (!sheet || usecols?.length === 0) return;
  const wanted = usecols?.map((j) => sheet.columns.at(j)) ?? sheet.columns;
  const columns = wanted.map((column) => column?.plain?.());
  const isFull = (values?: Float64Array): values is Float64Array =>
    !!values && !values.includes(NaN);
  if (!columns.every(isFull)) return;
  return assemble(
    sheet.rows,
    columns.map((values) => ({ values })),
  );
}

/** With `readsPlainly`, the reader gives a plain number's own value, so a faster route may stand in. */
export function readNumbers(
  file: string,
  options: LoadtxtOptions,
  readCell: CellReader,
  readsPlainly: boolean,
): NDArray {
  const { shape: full, data } = inFile(file, () => {
    const bytes = readContents(file, "table", MAX_TABLE_BYTES);
    if (binaryFormat(bytes))
      throw new Error("this is not text. Read it with readCsv or loadDataset.");
    const all = toText(bytes, options.encoding);
    const lines = linesOf(all, options);
    const ascii = all.endsWith(lines.body) ? spelledBy(all, bytes) : undefined;
    const large = readsPlainly && !options.maxRows && readLarge(lines, ascii);
    return large || readLines(lines, readCell, options.maxRows);
  });

  const squeezed = full.filter((length) => length > 1);
  const { ndmin = 0 } = options;
  const array = NDArray.wrap(squeezed.length >= ndmin ? squeezed : full.slice(0, ndmin), data);
  return options.unpack ? array.T : array;
}

/** Reads a text file of numbers, which may be gzipped. One row or one column gives a vector. */
export function loadtxt(file: string, options: LoadtxtOptions = {}): NDArray {
  checkOptions("loadtxt", options, RULES);
  return readNumbers(file, options, toNumber, true);
}
