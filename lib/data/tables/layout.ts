// Finding the table among a file's rows: the header below any title, and the rows of data.
import { firstRepeat } from "../../core/lists";
import { range } from "../../array/vector";
import { PlacedError } from "../file";
import { isMissing, looksNumeric } from "./numbers";
import { isBlank, type Row, SAMPLE_ROWS } from "./records";

export interface Layout {
  /** Each column's name and its position in a row's cells. */
  columns: { name: string; position: number }[];
  body: Row[];
}

const isFilled = (cell: string | undefined): boolean => !!cell?.trim();

function fault({ line }: Row, message: string): Error {
  return new PlacedError(`line ${line}`, message);
}

/** Numbers can name columns if they are years, or three or more in equal steps, such as 0, 1, 2. */
function couldBeNames(numbers: number[]): boolean {
  const steps = numbers.slice(1).map((x, k) => x - numbers[k]);
  if (!steps.every((step) => step > 0)) return false;
  if (numbers.every((x) => Number.isInteger(x) && x >= 1800 && x <= 2100)) return true;
  return steps.length > 1 && steps.every((step) => Math.abs(step - steps[0]) < 1e-9);
}

/** The header is the first row that names most of the columns. Rows above it are a title. */
function findHeader(rows: Row[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const later = sample.slice(Math.floor(sample.length / 2));
  const used = new Set(
    later.flatMap(({ cells }) => range(cells.length).filter((j) => isFilled(cells[j]))),
  ).size;
  const width = Math.min(...later.map(({ cells }) => cells.length));
  const found = sample.findIndex(({ cells }) => {
    const named = cells.filter(isFilled).length;
    // pandas and R leave the first cell, above their row numbers, empty.
    const allButFirst = !isFilled(cells[0]) && named >= used - 1;
    const isComment = cells[0].startsWith("#") && cells.length !== width;
    return (
      !isComment && cells.length >= Math.min(width - 1, used) && (named > used / 2 || allButFirst)
    );
  });
  const at = Math.max(found, 0);
  if (!couldBeNames(rows[at].cells.filter(looksNumeric).map(Number))) {
    throw fault(
      rows[at],
      "this looks like data, not names. Pass { header: false }, or the header's line number.",
    );
  }
  return at;
}

/** Words directly above columns of numbers are units, or the real header below a wide title. */
function refuseSecondHeader([first, ...rest]: Row[]): void {
  const sample = rest.slice(0, SAMPLE_ROWS);
  const numeric = range(first.cells.length).filter(
    (j) => sample.length > 1 && sample.every(({ cells }) => looksNumeric(cells[j] ?? "")),
  );
  const words = numeric.filter(
    (j) => isFilled(first.cells[j]) && !isMissing(first.cells[j]) && !looksNumeric(first.cells[j]),
  );
  if (words.length > numeric.length / 2 && (words.length > 1 || !first.cells.some(looksNumeric))) {
    throw fault(
      first,
      "this looks like a second header. Remove one, or pass the right one's line number as `header`.",
    );
  }
}

function isRowNumbers(body: Row[], position: number): boolean {
  const numbers = body.map(({ cells }) =>
    isFilled(cells[position]) ? Number(cells[position]) : NaN,
  );
  return numbers.every(Number.isInteger) && new Set(numbers).size === body.length;
}

/** `header` is the header's line, or false if there is none; by default it is found. */
export function findLayout(all: Row[], header?: number | false): Layout {
  const rows = all.filter(({ cells }) => !isBlank(cells));
  if (rows.length === 0) throw new Error("the file is empty.");
  const at =
    header === false
      ? -1
      : header
        ? rows.findIndex(({ line }) => line === header)
        : findHeader(rows);
  if (header && at < 0) throw new Error(`there is no header on line ${header}.`);
  const names =
    rows[at]?.cells.map((cell) => cell.trim()) ?? rows[0].cells.map((_, j) => `column${j + 1}`);
  while (names.at(-1) === "") names.pop();

  // Files that were joined end to end repeat their header.
  const repeatsHeader = ({ cells }: Row): boolean =>
    names.every((name, j) => cells[j]?.trim() === name);
  const skipRepeats = names.length > 1 && !names.some(looksNumeric);
  const body = rows.slice(at + 1).filter((row) => !(skipRepeats && repeatsHeader(row)));
  if (body.length === 0) throw new Error("there is a header, but no row of data.");
  for (const row of body) {
    if (row.cells.length >= names.length && isBlank(row.cells.slice(names.length))) continue;
    throw fault(row, `there are ${row.cells.length} cells, but the header names ${names.length}.`);
  }
  if (header === undefined) refuseSecondHeader(body);
  refuseFooter(body);

  const columns = names.flatMap((name, position) => {
    if (name) return [{ name, position }];
    const isPadding = body.every(({ cells }) => !isFilled(cells[position]));
    return isPadding || (position === 0 && isRowNumbers(body, 0))
      ? []
      : [{ name: `column${position + 1}`, position }];
  });
  const twice = firstRepeat(columns, ({ name }) => name);
  if (twice) throw fault(rows[at], `two columns are named "${twice.name}".`);
  return { columns, body };
}

/** A spreadsheet's total, or a note padded to the table's width, would pass for one more row. */
function refuseFooter(body: Row[]): void {
  const [last, before] = [body[body.length - 1], body[body.length - 2]];
  const filled = last.cells.filter(isFilled);
  const first = filled[0].trim();
  const isNote =
    filled.length === 1 &&
    last.cells.length > 2 &&
    !looksNumeric(first) &&
    last.line > before?.line + 1;
  const isTotal = /^((grand |sub)?totals?|sum|average|mean):?$/i.test(first);
  if ((isNote || isTotal) && !body.some((row) => row !== last && row.cells.includes(filled[0]))) {
    throw fault(
      last,
      `"${first}" looks like a total or a note, not a row of data. Remove the line.`,
    );
  }
}
