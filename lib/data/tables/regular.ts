// A large table in which every line is one whole row is split by polars. No rule and no message is
// here: any other table is left to `gather`, and any doubtful column is passed on as text.
import type { Series } from "nodejs-polars";
import { lazy } from "../../core/lazy";
import { checkTableSize } from "../../core/limits";
import { isBlank, type Layout, TOTAL } from "./layout";
import { isMissing, PLAIN } from "./numbers";
import { type ColumnType, exactNumbers, parseColumns, polars, texts, toBody } from "./polars";
import { rowsOf } from "./records";
import type { Cells, Row, Sheet } from "./sheet";

const lastLine = (text: string): string => text.slice(text.trimEnd().lastIndexOf("\n") + 1);

/** The type that each column's first cells suggest. */
function guessTypes(sample: Row[], body: string, sep: string, hasPoint: boolean): ColumnType[] {
  const { Categorical, Float64, Int32 } = polars();
  const guesses = sample[0].cells.map((_, j) => {
    const cells = [...new Set(sample.map((row) => row.cells[j] ?? ""))];
    const known = cells.filter((cell) => !isMissing(cell));
    const isPlain = known.every((cell) => PLAIN.test(cell.trim()));
    const isWhole = isPlain && !known.some((cell) => Number(cell) % 1);
    const fitsInt32 = known.every((cell) => /^ *-?\d{1,9}$/.test(cell));
    return { isPlain, isWhole, fitsInt32, missing: cells.find((cell) => cell && isMissing(cell)) };
  });
  // Parsed as a number, 007 would lose its zeros before the rules could see them.
  const padded = new RegExp(`[^\\d.:/-]0\\d+[${sep}\n" ]`);
  const ends = `\n${sample[0].cells[0]}\n${lastLine(body)}\n`;
  const hasPadded = lazy(() => padded.test(ends) || padded.test(body));
  const wantsInt32 = !hasPoint || guesses.every(({ isPlain, fitsInt32 }) => !isPlain || fitsInt32);
  return guesses.map(({ isPlain, isWhole, fitsInt32, missing }) => {
    if (!isPlain || (wantsInt32 && !fitsInt32) || (isWhole && hasPadded()))
      return { type: Categorical };
    return { type: wantsInt32 ? Int32 : Float64, missing };
  });
}

/** polars pads a short row, keeps a blank one, and takes a quote inside a cell for an opening one. */
function hasWholeRows(body: string, sep: string, width: number, rows: number): boolean {
  const cell = `(?:"[^"]*(?:""[^"]*)*"|[^${sep}"\n]*)`;
  const blank = `(?:[${sep}"]|[^\\S\n])*(?:\n|$)`;
  const row = new RegExp(`(?!${blank})(?:${cell}[${sep}]){${width - 1}}${cell}(?:\n|$)`, "y");
  for (let i = 0; i < rows; i++) if (!row.test(body)) return false;
  return body.slice(row.lastIndex).trim() === "";
}

/** Text as numbers of this type, unless a cell is neither such a number nor missing. */
function castText(series: Series, { type }: ColumnType): Series | undefined {
  const numbers = series.cast(type, false);
  return texts(series.filter(numbers.isNull())).levels.every(isMissing) ? numbers : undefined;
}

/** `ascii` is the file, if it spells the text. `hasPoint` says that the decimal mark is ".". */
export function readRegular(
  ascii: Buffer | undefined,
  text: string,
  sep: string,
  { names, sample }: Layout<Row & { start: number }>,
  hasPoint: boolean,
): Sheet | undefined {
  const body = text.slice(sample[0].start);
  const width = sample[0].cells.length;

  if (width < names.length || new RegExp(`^\\W*${TOTAL.source}`, "i").test(lastLine(body))) return;

  const { Categorical, String } = polars();
  const bytes = toBody(body, ascii);
  const types = guessTypes(sample, body, sep, hasPoint);
  const isNumber = (j: number): boolean => !types[j].type.equals(Categorical);
  const allText = types.map(() => ({ type: String }));
  const typed = parseColumns(bytes, sep, types);
  const series = typed ?? parseColumns(bytes, sep, allText);
  if (!series) return;
  const rows = series[0].length;
  checkTableSize(rows, width);

  const columns = series.map((column, j): Cells => ({
    name: names[j],
    plain: lazy(() => {
      const numbers = isNumber(j) && (typed ? column : castText(column, types[j]));
      return numbers ? exactNumbers(numbers) : undefined;
    }),
    text: lazy(() =>
      texts(typed && isNumber(j) ? parseColumns(bytes, sep, allText, [j])![0] : column),
    ),
  }));
  const holdsNumbers = (j: number): boolean => !!typed && isNumber(j);
  const cellsOf = (j: number): string[] => columns[j].text().levels.map((cell) => cell.trim());
  // A row that is short or blank leaves the last column without a value.
  const mayBeShort =
    series[width - 1].nullCount() > 0 ||
    (!holdsNumbers(width - 1) && cellsOf(width - 1).includes(""));
  if ((mayBeShort || body.includes('"')) && !hasWholeRows(body, sep, width, rows)) return;
  if (
    series.some(
      (column, j) => j >= names.length && column.nullCount() < rows && !isBlank(cellsOf(j)),
    )
  )
    return;
  const mayRepeatHeader = names.every((name, j) => !(name && holdsNumbers(j)));
  if (mayRepeatHeader && names.every((name, j) => !name || cellsOf(j).includes(name))) return;

  function place(row: number): string {
    let [count, line] = [0, 0];
    rowsOf(
      body,
      sep,
    )((found) => {
      line = found.line;
      return count++ < row;
    });
    return `line ${sample[0].line + line - 1}`;
  }
  return { columns: columns.slice(0, names.length), rows, place, emptyRows: 0 };
}
