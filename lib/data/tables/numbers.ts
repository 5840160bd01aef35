// Numbers as people and spreadsheets write them: 1,234.5 and 1.234,5, $12, 15%, (3) and −3.

export type DecimalMark = "." | ",";

const MISSING = /^(|na|n\/a|nan|null|\?|#n\/a|<na>)$/i;
const DASH = /^[-–—.]$/;
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GRAMMAR = {
  ".": /^[-+]?(([1-9]\d{0,2}((,\d{2})*,\d{3}|([,\s'’]\d{3})+)|\d+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i,
  ",": /^[-+]?(([1-9]\d{0,2}([.\s'’]\d{3})+|\d+)(,\d+)?|,\d+)(e[-+]?\d+)?$/i,
};

export function isMissingText(cell: string): boolean {
  return MISSING.test(cell.trim());
}

/** Among numbers and dates a dash is a gap too. Among text it can be a category, beside "+". */
export function isMissing(cell: string): boolean {
  return isMissingText(cell) || DASH.test(cell.trim());
}

/** The cell's value if `mark` is the decimal mark, or NaN if it is then no number. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  if (mark === "." && PLAIN.test(cell)) return Number(cell);
  const text = cell
    .trim()
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/^\((.+)\)$/, "-$1")
    .replace(/[−–]/, "-")
    .replace(/^([-+]?)\p{Sc}\s?|\s?\p{Sc}$/u, "$1");
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  const digits = text.replace(/\s?%$/, "");
  if (!GRAMMAR[mark].test(digits)) return NaN;
  const value = Number(
    digits.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."),
  );
  return digits === text ? value : Number((value / 100).toPrecision(15));
}

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, ".")) || !Number.isNaN(parseNumber(cell, ","));
}

/** What a column's cells say about its type. The numbers are rows, and −1 means none. */
export interface Evidence {
  numbers: number;
  words: number;
  firstWord: number;
  /** The first cell that is a number only with this decimal mark, such as 1.5 or 1,5. */
  needs: Record<DecimalMark, number>;
  /** The first cell whose value depends on the mark, such as 1,234. */
  ambiguous: number;
  /** The cells' values with a decimal point; NaN where they have none. */
  withPoint: Float64Array;
}

/** The value of a cell of at most 15 digits and nothing else, or −1. Most cells are such. */
function wholeNumber(cell: string): number {
  let value = 0;
  for (let i = 0; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = 10 * value + digit;
  }
  return cell.length > 0 && cell.length <= 15 ? value : -1;
}

function note(found: Evidence, cell: string, row: number): void {
  const { needs } = found;
  const whole = wholeNumber(cell);
  const point = (found.withPoint[row] = whole >= 0 ? whole : parseNumber(cell, "."));
  const settled = whole >= 0 || (needs["."] >= 0 && !Number.isNaN(point));
  const comma = settled ? point : parseNumber(cell, ",");
  if (Number.isNaN(point) && Number.isNaN(comma)) {
    if (!isMissing(cell) && found.words++ === 0) found.firstWord = row;
    return;
  }
  found.numbers++;
  if (point === comma) return;
  const mark = Number.isNaN(point) ? "," : Number.isNaN(comma) ? "." : undefined;
  if (mark && needs[mark] < 0) needs[mark] = row;
  if (!mark && found.ambiguous < 0) found.ambiguous = row;
}

/** The evidence for the columns at these positions. Going row by row reads memory in order. */
export function examine(rows: { cells: string[] }[], positions: number[]): Evidence[] {
  const all = positions.map((): Evidence => ({
    numbers: 0,
    words: 0,
    firstWord: -1,
    needs: { ".": -1, ",": -1 },
    ambiguous: -1,
    withPoint: new Float64Array(rows.length),
  }));
  rows.forEach(({ cells }, row) => {
    for (let k = 0; k < positions.length; k++) note(all[k], cells[positions[k]], row);
  });
  return all;
}
