// A large table in which every line is one whole row is split by polars. No rule and no message is
// here: any other table is left to `gather`, and any doubtful column is passed on as text.
import type { Series } from "nodejs-polars";
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { type Layout, TOTAL } from "../rules/layout";
import { type DecimalMark, isMissing, PLAIN } from "../rules/numbers";
import { type ColumnType, exactNumbers, parseColumns, polars, texts, toBody } from "./polars";
import { rowsOf } from "./records";
import type { Cells, Row, Sheet } from "../sheet";

/** A table's text from its first row of data on. */
export interface Body {
  text: string;
  delimiter: string;
  likelyMark?: DecimalMark;
  /** The whole file, if its bytes spell the text. */
  ascii?: Buffer;
}

const WITH_COMMA = /^-?[0-9]+(,[0-9]+)?([eE][-+]?[0-9]+)?$/;

const lastLine = (text: string): string => text.slice(text.trimEnd().lastIndexOf("\n") + 1);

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
    !likelyMark || guesses.every(({ isPlain, fitsInt32 }) => !isPlain || fitsInt32);
  return guesses.map(({ isPlain, isWhole, fitsInt32, missing }) => {
    const isText = !isPlain || (wantsInt32 && !fitsInt32) || (isWhole && hasPadded());
    return isText ? { type: Categorical } : { type: wantsInt32 ? Int32 : Float64, missing };
  });
}

/** Text as numbers of this type, unless a cell is neither such a number nor missing. */
function castText(cells: Series, { type }: ColumnType, mark?: DecimalMark): Series | undefined {
  const pointed =
    mark === "," ? cells.str.extract(WITH_COMMA.source, 0).str.replace(",", ".") : cells;
  const numbers = pointed.cast(type, false);
  return texts(cells.filter(numbers.isNull())).levels.every(isMissing) ? numbers : undefined;
}

interface Parsed extends Omit<Cells, "name"> {
  series: Series;
}

/** As the guessed types if every cell fits them, and otherwise as text. */
function parse(body: Body, types: ColumnType[]): Parsed[] | undefined {
  const { Categorical, String } = polars();
  const { delimiter, likelyMark } = body;
  const bytes = toBody(body.text, body.ascii);
  const allText = types.map(() => ({ type: String }));
  const typed = likelyMark === "," ? undefined : parseColumns(bytes, delimiter, types);
  return (typed ?? parseColumns(bytes, delimiter, allText))?.map((series, j) => {
    if (types[j].type.equals(Categorical)) return { series, text: lazy(() => texts(series)) };
    const plain = lazy(() => {
      const numbers = typed ? series : castText(series, types[j], likelyMark);
      return numbers && exactNumbers(numbers);
    });
    const text = lazy(() =>
      texts(typed ? parseColumns(bytes, delimiter, allText, [j])![0] : series),
    );
    return { series, plain, text };
  });
}

/** polars pads a short row, keeps a blank one, and takes a quote inside a cell for an opening one. */
function hasWholeRows({ text, delimiter }: Body, width: number, rows: number): boolean {
  const cell = `(?:"[^"]*(?:""[^"]*)*"|[^${delimiter}"\n]*)`;
  const blank = `(?:[${delimiter}"]|[^\\S\n${delimiter}])*(?:\n|$)`;
  const row = new RegExp(`(?!${blank})(?:${cell}[${delimiter}]){${width - 1}}${cell}(?:\n|$)`, "y");
  for (let i = 0; i < rows; i++) if (!row.test(text)) return false;
  return text.slice(row.lastIndex).trim() === "";
}

/** Whether `gather` would have kept every row. */
function isRegular(body: Body, names: string[], columns: Parsed[]): boolean {
  const last = columns[columns.length - 1];
  const rows = last.series.length;
  const holds = ({ plain, text }: Parsed, cell: string): boolean =>
    !plain?.() && text().levels.some((level) => level.trim() === cell);
  // A row that is short or blank leaves the last column without a value.
  const mayBeShort =
    last.series.nullCount() > 0 || holds(last, "") || !!last.plain?.()?.includes(NaN);
  if ((mayBeShort || body.text.includes('"')) && !hasWholeRows(body, columns.length, rows))
    return false;
  const isEmpty = ({ series }: Parsed): boolean => series.nullCount() === rows;
  const mayHoldName = (name: string, j: number): boolean => !name || holds(columns[j], name);
  const hasNumbers = names.some((name, j) => name && columns[j].plain?.());
  return columns.slice(names.length).every(isEmpty) && (hasNumbers || !names.every(mayHoldName));
}

export function readRegular(body: Body, { names, sample }: Layout): Sheet | undefined {
  const { text, delimiter, likelyMark } = body;
  const endsInTotal = new RegExp(`^\\W*${TOTAL.source}`, "i").test(lastLine(text));
  if (endsInTotal || sample[0].cells.length < names.length) return undefined;
  const columns = parse(body, guessTypes(body, sample));
  if (!columns || !isRegular(body, names, columns)) return undefined;
  const rows = columns[0].series.length;
  checkTableSize(rows, names.length);

  function place(row: number): string {
    let [count, line] = [0, 0];
    const eachRow = rowsOf(text, delimiter);
    eachRow((found) => {
      line = sample[0].line + found.line - 1;
      return count++ < row;
    });
    return `line ${line}`;
  }
  const named = names.map((name, j) => ({ name, ...columns[j] }));
  return { columns: named, rows, place, emptyRows: 0, likelyMark };
}
