// Numbers as people and spreadsheets write them: 1,234.5 and 1.234,5, $12, 15%, (3) and −3.

export type DecimalMark = "." | ",";

const MISSING = /^(|na|n\/a|nan|null|\?|#n\/a|<na>|[-–—.])$/i;
export const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GRAMMAR = {
  ".": /^[-+]?(([1-9]\d{0,2}((,\d{2})*,\d{3}|([,\s'’]\d{3})+)|\d+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i,
  ",": /^[-+]?(([1-9]\d{0,2}([.\s'’]\d{3})+|\d+)(,\d+)?|,\d+)(e[-+]?\d+)?$/i,
};

/** Among numbers and dates. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell.trim());
}

/** Among text a dash can be a category, "Na" is sodium, and "Nan" and "Null" are names. */
export function isMissingText(cell: string): boolean {
  return isMissing(cell) && !/^([-–—.]|N[a-z]+)$/.test(cell);
}

/** The cell's value if `mark` is the decimal mark, or NaN if it is then no number. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  if (PLAIN.test(cell) && (mark === "." || !cell.includes("."))) return Number(cell);
  if (!/[\d０-９]|inf/i.test(cell)) return NaN;
  const text = cell
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .trim()
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/^\((.+)\)$/, "-$1")
    .replace(/^(\d[\d.,]*[.,]\d+)-$/, "-$1")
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

/** The values of cells that are all empty or so plain that no rule has anything to say of them. */
export function plainNumbers(cells: string[], mark?: DecimalMark): Float64Array | undefined {
  const plain = mark === "." ? /^-?(0|[1-9]\d{0,14})(\.\d+)?(e-\d+)?$/ : /^-?(0|[1-9]\d{0,14})$/;
  const values = new Float64Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] && !plain.test(cells[i])) return undefined;
    values[i] = cells[i] ? Number(cells[i]) : NaN;
  }
  return values;
}

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, ".")) || !Number.isNaN(parseNumber(cell, ","));
}

export function isWord(cell: string): boolean {
  return !looksNumeric(cell) && !isMissing(cell);
}

/** The only decimal mark with which the cell is a number, as in 1.5 or 1,5. */
export function neededMark(cell: string): DecimalMark | undefined {
  const point = !Number.isNaN(parseNumber(cell, "."));
  return point === Number.isNaN(parseNumber(cell, ",")) ? (point ? "." : ",") : undefined;
}

/** The decimal mark that the columns of numbers in these rows need, if they agree on one. */
export function commonMark(rows: string[][]): DecimalMark | undefined {
  const marks = rows[0].flatMap((_, j) => {
    const cells = rows.map((row) => row[j] ?? "");
    const telling = cells.find((cell) => /[.,]/.test(cell) && neededMark(cell));
    return telling && !cells.some(isWord) ? [neededMark(telling)] : [];
  });
  return new Set(marks).size === 1 ? marks[0] : undefined;
}

/** Whether float64 changes the cell: a whole number past 2⁵³, or any number past 10³⁰⁸. */
export function isTooLong(cell: string, value: number): boolean {
  if (!(Math.abs(value) > Number.MAX_SAFE_INTEGER)) return false;
  if (!Number.isFinite(value)) return /\d/.test(cell);
  const digits = cell.replace(/^\D*|[.,]\d{3}\b|[\s'’]/g, (part) => part.replace(/\D/g, ""));
  const size = Math.abs(value);
  return /^\d+$/.test(digits) && digits !== String(size) && digits !== String(BigInt(size));
}
