// Giving a column its type and its values, from all of its cells.
import {
  type Column,
  countLevels,
  numbersByRow,
  recode,
  toCategorical,
} from "../../../table/column";
import { parseTimes, withoutZone } from "../../../table/dates";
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
import type { Texts } from "../source";
import { rarerSpellings, reportMerges } from "../../../table/spellings";

/** A column that is at least this much numbers is numeric, and a word in it is a mistake. */
const NUMERIC_SHARE = 0.95;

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
  if (spellings.every((spelling, k) => spelling === levels[k]))
    return { type: "string", levels, codes };
  const merged = toCategorical(spellings);
  return { ...merged, codes: recode(codes, merged.codes) };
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

/** The column as dates and times, or undefined if it holds anything else. */
export function toDates(raw: RawColumn, dayFirst?: boolean): Column | undefined {
  const { levels, codes } = respell(raw, (cell) => (isMissing(cell) ? null : cell));
  const times = parseTimes(levels, dayFirst, raw.fault);
  const zoned = times && levels.find((cell) => withoutZone(cell) !== cell);
  if (zoned) {
    raw.warn(
      `in the column "${raw.name}", times such as "${zoned}" are converted to UTC. To keep them as text, list the column in the \`categorical\` option.`,
    );
  }
  return times && { type: "datetime", values: numbersByRow(codes, times) };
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
  if (!merges?.size) return { type: "string", levels: column.levels, codes: column.codes };
  warn(reportMerges(name, merges, caseSensitive === false));
  return respell(column, (level) => merges.get(level) ?? level);
}
