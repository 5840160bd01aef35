// Giving a column its type and its values, from all of its cells.
import { countLevels, toCategorical } from "../../../preprocess/column-rules";
import { isDate, parseDate } from "./dates";
import {
  type DecimalMark,
  isMissing,
  isMissingText,
  isTooLong,
  isWord,
  neededMark,
  parseNumber,
} from "./numbers";
import type { TableOptions } from "../options";
import type { Numbers, Texts } from "../sheet";
import { rarerSpellings, reportMerges } from "./spellings";

/** A column that is at least this much numbers is numeric, and a word in it is a mistake. */
const NUMERIC_SHARE = 0.95;

export type TypedColumn =
  | { name: string; kind: "number"; values: Numbers }
  | ({ name: string; kind: "text" | "date" } & Texts);

/** A column with a value for each row. A missing one is NaN or null. */
export type Column =
  | { name: string; kind: "number"; values: Float64Array }
  | { name: string; kind: "text" | "date"; values: (string | null)[] };

/** A column's distinct cells, trimmed, without those that are empty or listed as `missing`. */
export interface RawColumn extends Texts {
  name: string;
  /** An error at the first row that holds this cell. */
  fault(cell: string, message: string): Error;
  warn(message: string): void;
}

/** Gives each level a new spelling, or null if it is missing. Those that become equal are merged. */
export function respell({ levels, codes }: Texts, to: (level: string) => string | null): Texts {
  const spellings = levels.map(to);
  if (spellings.every((spelling, k) => spelling === levels[k])) return { levels, codes };
  const merged = toCategorical(spellings);
  return { levels: merged.levels, codes: recode(codes, merged.codes) };
}

/** Each row's new code, from each level's. */
export function recode(codes: Int32Array, to: ArrayLike<number>): Int32Array {
  const recoded = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) recoded[i] = codes[i] < 0 ? -1 : to[codes[i]];
  return recoded;
}

/** Each row's number, from each level's. */
export function numbersByRow(codes: Int32Array, values: number[]): Float64Array {
  const numbers = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) numbers[i] = codes[i] < 0 ? NaN : values[codes[i]];
  return numbers;
}

export function toFloats(values: Numbers): Float64Array {
  return values instanceof Float64Array ? values : new Float64Array(values);
}

export function expand(column: TypedColumn): Column {
  const { name, kind } = column;
  if (kind === "number") return { name, kind, values: toFloats(column.values) };
  const values = new Array<string | null>(column.codes.length);
  column.codes.forEach((code, i) => (values[i] = code < 0 ? null : column.levels[code]));
  return { name, kind, values };
}

/** Whether numbers are at least this share of the cells that are not missing. */
export function isNumeric(column: Texts, share = NUMERIC_SHARE): boolean {
  const counts = countLevels(column);
  let [words, known] = [0, 0];
  for (const [k, cell] of column.levels.entries()) {
    if (isWord(cell)) words += counts[k];
    if (!isMissing(cell)) known += counts[k];
    if (words > column.codes.length / 2) return false;
  }
  return known - words >= share * known;
}

/** `chosen` is the user's decimal mark, and `likely` the one that the rest of the file suggests. */
export function parseCells(raw: RawColumn, chosen?: DecimalMark, likely?: DecimalMark): number[] {
  const { levels, fault } = raw;
  const mark = chosen ?? neededMark(levels.find(neededMark) ?? "") ?? likely;
  const values = levels.map((cell) => parseNumber(cell, mark ?? "."));
  let first: { cell: string; unit: string } | undefined;
  levels.forEach((cell, k) => {
    if (Number.isNaN(values[k])) {
      if (isMissing(cell)) return;
      throw isWord(cell)
        ? fault(
            cell,
            "is not a number. If the column holds text, list it in the `categorical` option.",
          )
        : fault(cell, `does not fit the column's decimal mark, which is "${mark}".`);
    }
    if (!mark && values[k] !== parseNumber(cell, ",")) {
      const advice = 'Pass { decimal: "." } or { decimal: "," }.';
      throw fault(cell, `could have a decimal mark or a thousands mark. ${advice}`);
    }
    // A bare number may be in the currency of the others, but beside 15% it is 20 or 0.2.
    const unit = /[\p{Sc}%]/u.exec(cell)?.[0] ?? "";
    if (values[k] === 0) return;
    if (first && unit !== first.unit && ((unit && first.unit) || unit + first.unit === "%")) {
      const advice = "Write the column in one unit, or list it in the `categorical` option.";
      throw fault(cell, `is in another unit than "${first.cell}". ${advice}`);
    }
    if (!first?.unit) first = { cell, unit };
  });
  return values;
}

/** Whether the cells are codes that numbers would spoil, such as 02134. Either way, a loss is told. */
export function areCodes({ name, levels, warn }: RawColumn, values: number[]): boolean {
  const isPadded = (cell: string): boolean => /^('|=")?0\d+"?$/.test(cell);
  const padded = values.some((value) => value % 1) ? [] : levels.filter(isPadded);
  const long = levels.find((cell, k) => isTooLong(cell, values[k]));
  const code = long ?? padded.find((cell) => cell.length > 2);
  const choice = "To choose, list it in the `numeric` or the `categorical` option.";
  if (code) {
    const loss = long ? "float64 cannot hold" : "a number would lose the leading zero of";
    warn(`the column "${name}" is kept as text, because ${loss} "${code}". ${choice}`);
  } else if (padded.length > 0) {
    warn(
      `the column "${name}" is read as numbers, without the leading zero of "${padded[0]}". ${choice}`,
    );
  }
  return code !== undefined;
}

/** The column as ISO dates, or undefined if it holds anything else. */
export function toDates(raw: RawColumn, dayFirst?: boolean): Texts | undefined {
  if (!raw.levels.every((cell) => isMissing(cell) || isDate(cell))) return undefined;
  const cells = raw.levels.filter((cell) => !isMissing(cell));
  const orders = dayFirst === undefined ? [true, false] : [dayFirst];
  const misfits = orders.map((order) => cells.findIndex((cell) => !parseDate(cell, order)));
  const [order, other = order] = orders.filter((_, k) => misfits[k] < 0);
  if (order === undefined) {
    const advice = "Write the dates as 2024-01-31, or list the column in the `categorical` option.";
    throw raw.fault(cells[Math.max(...misfits)], `has day and month in the other order. ${advice}`);
  }
  const unclear = cells.find((cell) => parseDate(cell, order) !== parseDate(cell, other));
  if (unclear) {
    const advice = "Pass { dayFirst: true } or { dayFirst: false }.";
    throw raw.fault(unclear, `could begin with the day or the month. ${advice}`);
  }
  return respell(raw, (cell) => parseDate(cell, order) ?? null);
}

/** Spellings of a word become the most common one. */
export function toCategories(raw: RawColumn, { missing, caseSensitive }: TableOptions): Texts {
  const { name, levels, warn } = raw;
  if (
    !missing &&
    levels.length > 1 &&
    levels.includes("NA") &&
    levels.every((cell) => /^[A-Z]{2}$/.test(cell))
  )
    warn(
      `in the column "${name}", "NA" is read as missing. If it is a code, pass { missing: [] }.`,
    );
  const column = missing ? raw : respell(raw, (cell) => (isMissingText(cell) ? null : cell));
  const merges = caseSensitive ? undefined : rarerSpellings(column);
  if (!merges?.size) return { levels: column.levels, codes: column.codes };
  warn(reportMerges(name, merges, caseSensitive === false));
  return respell(column, (level) => merges.get(level) ?? level);
}
