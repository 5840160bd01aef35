// Finding the table among a file's rows: the header below any title, and the rows of data.
import { range } from "../../../array/vector";
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { toCategorical } from "../../../table/column";
import { PlacedError } from "../../file";
import { isDate } from "../../../table/dates";
import { type DecimalMark, isMissing, isWord, looksNumeric, plainNumbers } from "./numbers";
import type { Row, Rows, Source } from "../source";

export const SAMPLE_ROWS = 200;
/** A table with more columns is judged by fewer rows. */
const WIDE = 1000;
const MOST_COMMENTS = 10_000;
export const TOTAL = /((grand |sub)?totals?|sum|average|mean):?/i;

export interface Layout<R extends Row = Row> {
  names: string[];
  /** The first rows of data. */
  sample: R[];
}

const isFilled = (cell: string | undefined): boolean => !!cell?.trim();
export const isBlank = (cells: string[]): boolean => !cells.some(isFilled);
const isHashed = ({ cells }: Row): boolean => cells[0].startsWith("#");
const fault = ({ line }: Row, message: string): Error => new PlacedError(`line ${line}`, message);
const below = (rows: Row[], j: number): string[] => rows.map(({ cells }) => cells[j]?.trim() ?? "");
const areNumbers = (cells: string[]): boolean => !cells.some(isWord) && !cells.every(isMissing);

/** Files that were joined end to end repeat their header. */
function repeats(names: string[], { cells }: Row): boolean {
  const same = names.length > 1 && names.every((name, j) => cells[j]?.trim() === name);
  return same && !names.some(looksNumeric);
}

/** Why a row may be the first row of data rather than the names, if it may. */
function doubtHeader(names: string[], rows: Row[]): string | undefined {
  const hasWordAboveNumbers = names.some((name, j) => isWord(name) && areNumbers(below(rows, j)));
  const numbers = names.filter(looksNumeric).map(Number);
  if (numbers.length === 0) {
    const recurs = (name: string, j: number): boolean =>
      below(rows, j).some((cell) => cell === name || (isDate(name) && isDate(cell)));
    const isData = !hasWordAboveNumbers && names.some((name, j) => name && recurs(name, j));
    return isData ? "the names recur as values" : undefined;
  }
  // Numbers can be names if they are years or in equal steps, and the rows below are not like them.
  const steps = numbers.slice(1).map((x, k) => x - numbers[k]);
  const isYear = (x: number): boolean => Number.isInteger(x) && x >= 1800 && x <= 2100;
  const next = names.flatMap((name, j) => (looksNumeric(name) ? below(rows, j).map(Number) : []));
  const areYears = numbers.every(isYear) && !next.every(isYear);
  const standOut =
    hasWordAboveNumbers || !names[0] || numbers.length > 20 || next.some((x) => x % 1);
  const areSteps = steps.length > 1 && steps.every((step) => Math.abs(step - steps[0]) < 1e-9);
  const areNames = steps.every((step) => step > 0) && (areYears || (areSteps && standOut));
  return areNames ? undefined : "it holds numbers";
}

/** The first row that is no title or comment, which is the first to fill most of the columns. */
function findStart(rows: Row[], hasHeader: boolean): number {
  const table = rows.slice(rows.findIndex((row) => !isHashed(row)));
  const later = table.slice(Math.floor(table.length / 2));
  const width = later.map(({ cells }) => cells.length).sort((a, b) => a - b)[later.length >> 1];
  const used = range(width).filter((j) => later.some(({ cells }) => isFilled(cells[j]))).length;
  const found = rows.findIndex((row, i) => {
    const [{ cells }, next] = [row, rows[i + 1]];
    // "# of rooms,price" and NumPy's "# x,y" are names if numbers follow at once.
    const isProse = i > 0 || cells.some((cell) => cell.startsWith(" "));
    const heads = hasHeader && !isProse && next?.cells.some(looksNumeric) && !isHashed(next);
    if (isHashed(row) && (cells.length !== width || (/^#[#\s]/.test(cells[0]) && !heads)))
      return false;
    const named = cells.filter(isFilled).length;
    // pandas and R leave the first cell, above their row numbers, empty.
    const allButFirst = !isFilled(cells[0]) && named >= used - 1;
    return (
      !hasHeader || (cells.length >= Math.min(width - 1, used) && (named > used / 2 || allButFirst))
    );
  });
  return Math.max(found, 0);
}

/** Words or dashes above columns of numbers are units, or the real header below a wide title. */
function isSecondHeader([{ cells }, ...rest]: Row[]): boolean {
  if (cells.includes("-") && cells.every(isMissing)) return true;
  if (rest.length < 2 || !cells.some(isWord)) return false;
  const numeric = cells.filter((_, j) => areNumbers(below(rest, j)));
  const words = numeric.filter(isWord).length;
  return words > (cells.some(looksNumeric) ? Math.max(1, numeric.length / 2) : 0);
}

/** `header` is the header's line, or false if there is none; by default it is found. */
export function findLayout<R extends Row>(
  all: Rows<R>,
  header?: number | false,
  mayLackHeader = false,
): Layout<R> {
  const rows: R[] = [];
  let sampled = 0;
  all((row) => {
    if (row.line < Number(header) || isBlank(row.cells)) return true;
    rows.push(row);
    if (!isHashed(row) || sampled > 0) sampled++;
    const enough = row.cells.length > WIDE ? SAMPLE_ROWS / 10 : SAMPLE_ROWS;
    return sampled < enough && rows.length < MOST_COMMENTS;
  });
  if (header && rows[0]?.line !== header) throw new Error(`there is no header on line ${header}.`);
  if (rows.length === 0) throw new Error("the file is empty.");
  const [top, ...rest] = rows.slice(header ? 0 : findStart(rows, header !== false));
  if (header === false)
    return { names: top.cells.map((_, j) => `column${j + 1}`), sample: [top, ...rest] };

  const names = top.cells.map((cell) => cell.trim());
  while (names.at(-1) === "") names.pop();
  const sample = rest.filter((row) => !repeats(names, row));
  const doubt = !header && doubtHeader(names, sample);
  if (doubt && mayLackHeader) return findLayout(all, false);
  if (doubt) {
    const advice = `Pass { header: false }, or { header: ${top.line} } if these are the names.`;
    throw fault(top, `this looks like data, not names: ${doubt}. ${advice}`);
  }
  if (sample.length === 0) throw new Error("there is a header, but no row of data.");
  if (!header && isSecondHeader(sample)) {
    const advice = "Remove one, or pass the right one's line number as `header`.";
    throw fault(sample[0], `this looks like a second header. ${advice}`);
  }
  return { names, sample };
}

/** A spreadsheet's total, or a note padded to the table's width, would pass for one more row. */
function refuseFooter(columns: string[][], lines: number[], isText: (j: number) => boolean): void {
  const [column, ...others] = columns.filter((cells) => isFilled(cells.at(-1)));
  const [cell, line] = [column.at(-1)!, lines.at(-1)!];
  const isNote = !others.length && columns.length > 2 && isWord(cell) && line > lines.at(-2)! + 1;
  const isTotal = TOTAL.exec(cell)?.[0] === cell.trim();
  const isValue = column.indexOf(cell) < lines.length - 1 || isText(columns.indexOf(column));
  if (isValue || !(isNote || isTotal)) return;
  const message = `"${cell.trim()}" looks like a total or a note, not a row of data. Remove the line, or list its column in the \`categorical\` option.`;
  throw new PlacedError(`line ${line}`, message);
}

/** Collects the rows of data into columns, and refuses one that does not fit. */
export function gather(
  all: Rows,
  { names, sample: [first] }: Layout,
  likelyMark?: DecimalMark,
  categorical: string[] = [],
): Source {
  const columns = names.map((): string[] => []);
  const [lines, empty]: number[][] = [[], []];
  all((row) => {
    const { line, cells } = row;
    if (line < first.line || repeats(names, row)) return;
    if (isBlank(cells)) return void ((cells.length > 1 || names.length === 1) && empty.push(line));
    if (cells.length < names.length || !isBlank(cells.slice(names.length)))
      throw fault(row, `there are ${cells.length} cells, but the header names ${names.length}.`);
    checkTableSize(lines.push(line), names.length);
    for (let j = 0; j < names.length; j++) columns[j].push(cells[j]);
  });
  refuseFooter(columns, lines, (j) => categorical.includes(names[j]));
  return {
    columns: names.map((name, j) => ({
      name,
      plain: () => plainNumbers(columns[j], likelyMark),
      text: lazy(() => toCategorical(columns[j])),
    })),
    rows: lines.length,
    likelyMark,
    place: (row) => `line ${lines[row]}`,
    emptyRows: empty.filter((line) => line < lines.at(-1)!).length,
  };
}
