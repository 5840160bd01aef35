// A large table in which every line is one whole row is split by polars. No rule and no message is
// here: any other table is left to the caller, and any doubtful column is passed on as text.
import type { DataType, Series } from "nodejs-polars";
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { floats, polars, texts } from "../../../table/polars";
import { isBlank, type Layout, TOTAL } from "../rules/layout";
import { type DecimalMark, isMissing, PLAIN } from "../rules/numbers";
import type { Cells, Row, Source } from "../source";
import { columnsOf, ifExact, type Native } from "./polars";
import { rowsOf } from "./records";

/** A table's text from its first row of data on. */
export interface Body {
  text: string;
  delimiter: string;
  likelyMark?: DecimalMark;
  /** The file's bytes, if their end spells the text. They save a copy. */
  ascii?: Buffer;
}

interface ColumnType {
  type: DataType;
  /** A spelling of a missing value, besides the empty cell. */
  missing?: string;
}

type Parsed = Omit<Cells, "name"> & Pick<Native, "native">;

const WITH_COMMA = /^-?[0-9]+(,[0-9]+)?([eE][-+]?[0-9]+)?$/;

const lastLine = (text: string): string => text.slice(text.trimEnd().lastIndexOf("\n") + 1);

/** Whether polars repays the time that it takes to load, and to hand each column over. */
export function isLarge(text: string, columns: number): boolean {
  return text.length >= 2 ** 18 + 2 ** 13 * columns;
}

/** Without empty lines, and without the rows of separators that a spreadsheet leaves at the end. */
function compact(body: Body, width: number): Body {
  let last = body.text.length;
  while (`\n ${body.delimiter}`.includes(body.text[last - 1])) last--;
  const text = body.text.slice(0, body.text.indexOf("\n", last) + 1 || undefined);
  // In a table of one column, an empty line is an empty row, which is counted.
  if (width > 1 && text.includes("\n\n"))
    return { ...body, text: text.replace(/("[^"]*")|\n(?=\n)/g, "$1"), ascii: undefined };
  return { ...body, text, ascii: body.ascii?.subarray(-body.text.length).subarray(0, text.length) };
}

/** The type that each column's first cells suggest. */
function guessTypes({ text, delimiter, likelyMark }: Body, sample: Row[]): ColumnType[] {
  const { Categorical, Float64, Int32 } = polars();
  const plain = likelyMark === "," ? WITH_COMMA : PLAIN;
  const guesses = sample[0].cells.map((_, j) => {
    const cells = [...new Set(sample.map((row) => row.cells[j] ?? ""))];
    const known = cells.filter((cell) => !isMissing(cell));
    return {
      isPlain: known.every((cell) => plain.test(cell.trim())),
      isWhole: !known.some((cell) => Number(cell.replace(",", ".")) % 1),
      fitsInt32: known.every((cell) => /^ *-?\d{1,9}$/.test(cell)),
      missing: cells.find((cell) => cell && isMissing(cell)),
    };
  });
  // Parsed as a number, 007 would lose its zeros before the rules could see them.
  const padded = new RegExp(`[^\\d.:/-]0\\d+[${delimiter}\n" ]`);
  const ends = `\n${sample[0].cells[0]}\n${lastLine(text)}\n`;
  const hasPadded = lazy(() => padded.test(ends) || padded.test(text));
  // Without a known mark, only whole numbers are beyond doubt.
  const wantsInt32 =
    !likelyMark ||
    (guesses.every(({ isPlain, fitsInt32 }) => !isPlain || fitsInt32) && !text.includes("-0"));
  return guesses.map(({ isPlain, isWhole, fitsInt32, missing }) => {
    const isText = !isPlain || (wantsInt32 && !fitsInt32) || (isWhole && hasPadded());
    return isText ? { type: Categorical } : { type: wantsInt32 ? Int32 : Float64, missing };
  });
}

/** The columns, or `only` one. There are none if a cell or a row does not fit the types. */
function split(
  bytes: Buffer,
  sep: string,
  types: ColumnType[],
  only?: number,
): Native[] | undefined {
  const name = (j: number): string => `column${j}`;
  const gaps = types.flatMap(({ missing }, j) => (missing ? [[name(j), missing]] : []));
  try {
    const frame = polars().readCSV(bytes, {
      sep,
      hasHeader: false,
      ignoreErrors: false,
      truncateRaggedLines: false,
      schema: Object.fromEntries(types.map(({ type }, j) => [name(j), type])),
      nullValues: gaps.length > 0 ? Object.fromEntries(gaps) : undefined,
      columns: only === undefined ? undefined : [name(only)],
    });
    return columnsOf(frame);
  } catch {
    return undefined;
  }
}

/** Text as numbers of this type, unless a cell is neither such a number nor missing. */
function castText(cells: Series, { type }: ColumnType, mark?: DecimalMark): Series | undefined {
  const pointed =
    mark === "," ? cells.str.extract(WITH_COMMA.source, 0).str.replace(",", ".") : cells;
  const numbers = pointed.cast(type, false);
  return texts(cells.filter(numbers.isNull())).levels.every(isMissing) ? numbers : undefined;
}

/** As the guessed types if every cell fits them, and otherwise as text. */
function parse(body: Body, types: ColumnType[]): Parsed[] | undefined {
  const { Categorical, String } = polars();
  const { delimiter, likelyMark, ascii: bytes = Buffer.from(body.text) } = body;
  const allText = types.map(() => ({ type: String }));
  const typed = likelyMark === "," ? undefined : split(bytes, delimiter, types);
  return (typed ?? split(bytes, delimiter, allText))?.map(({ native, series }, j) => {
    if (types[j].type.equals(Categorical)) return { native, text: lazy(() => texts(series())) };
    const plain = lazy(() => {
      if (typed && native.nullCount() === 0) return ifExact(native.toTypedArray());
      const numbers = typed ? series() : castText(series(), types[j], likelyMark);
      return numbers && ifExact(floats(numbers));
    });
    const text = lazy(() =>
      texts(typed ? split(bytes, delimiter, allText, j)![0].series() : series()),
    );
    return { native, plain, text };
  });
}

/** polars pads a short row, keeps a blank one, and takes a quote inside a cell for an opening one. */
function hasWholeRows({ text, delimiter }: Body, width: number, rows: number): boolean {
  const cell = `(?:"[^"]*(?:""[^"]*)*"|[^${delimiter}"\n]*)`;
  const blank = `(?:[${delimiter}"]|[^\\S\n${delimiter}])*(?:\n|$)`;
  const row = new RegExp(`(?!${blank})(?:${cell}[${delimiter}]){${width - 1}}${cell}(?:\n|$)`, "y");
  for (let i = 0; i < rows; i++) if (!row.test(text)) return false;
  return row.lastIndex === text.length;
}

/** Whether `gather` would have kept every row. */
function isRegular(body: Body, names: string[], columns: Parsed[]): boolean {
  const last = columns[columns.length - 1];
  const rows = last.native.len();
  const holds = ({ plain, text }: Parsed, cell: string): boolean =>
    !plain?.() && text().levels.some((level) => level.trim() === cell);
  // A row that is short or blank leaves the last column without a value.
  const mayBeShort =
    last.native.nullCount() > 0 || holds(last, "") || !!last.plain?.()?.includes(NaN);
  if ((mayBeShort || body.text.includes('"')) && !hasWholeRows(body, columns.length, rows))
    return false;
  const isEmpty = ({ native }: Parsed): boolean => native.nullCount() === rows;
  const mayRepeatHeader =
    !names.some((name, j) => name && columns[j].plain?.()) &&
    names.every((name, j) => !name || holds(columns[j], name));
  return columns.slice(names.length).every(isEmpty) && !mayRepeatHeader;
}

export function readRegular(given: Body, { names, sample }: Layout): Source | undefined {
  const body = compact(given, names.length);
  const [first, second] = lastLine(body.text)
    .split(body.delimiter)
    .filter((cell) => cell.trim());
  const mayBeFooter =
    new RegExp(`^\\W*${TOTAL.source}`, "i").test(first) || (!second && names.length > 2);
  if (mayBeFooter || sample[0].cells.length < names.length) return undefined;
  const parsed = parse(body, guessTypes(body, sample));
  if (!parsed || !isRegular(body, names, parsed)) return undefined;
  const rows = parsed[0].native.len();
  checkTableSize(rows, names.length);

  function place(row: number): string {
    let [count, line] = [0, 0];
    const eachRow = rowsOf(given.text, given.delimiter);
    eachRow((found) => {
      line = sample[0].line + found.line - 1;
      return isBlank(found.cells) || count++ < row;
    });
    return `line ${line}`;
  }
  const columns = names.map((name, j) => ({ name, ...parsed[j] }));
  return { columns, rows, place, emptyRows: 0, likelyMark: body.likelyMark };
}
