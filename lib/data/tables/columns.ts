// Giving each column its type, from all of its cells.
import { maxBy } from "../../array/vector";
import { PlacedError } from "../file";
import { parseDate } from "./dates";
import { type DecimalMark, type Evidence, isMissing, isMissingText, parseNumber } from "./numbers";

/** A column that is at least this much numbers is numeric, and a word in it is a mistake. */
const NUMERIC_SHARE = 0.95;

/** A missing value is NaN or null. */
export type Column =
  | { name: string; kind: "number"; values: Float64Array }
  | { name: string; kind: "text" | "date"; values: (string | null)[] };

/** A column as the file has it. */
export interface RawColumn {
  name: string;
  cells: string[];
  lines: number[];
  evidence: Evidence;
}

export function cellFault(
  { name, cells, lines }: Omit<RawColumn, "evidence">,
  row: number,
  message: string,
): Error {
  return new PlacedError(
    `line ${lines[row]}, column "${name}"`,
    `"${cells[row].trim()}" ${message}`,
  );
}

/** What stays the same when only a name's case, spacing, width or final full stop differs. */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<=\w)\.$/, "")
    .toLowerCase();
}

export function isNumeric({ evidence: { numbers, words } }: RawColumn): boolean {
  return numbers >= NUMERIC_SHARE * (numbers + words);
}

/** The decimal mark that these columns require, if they agree on one. */
export function requiredMark(columns: RawColumn[]): DecimalMark | undefined {
  const marks = ([".", ","] as const).filter((mark) =>
    columns.some(({ evidence }) => evidence.needs[mark] >= 0),
  );
  return marks.length === 1 ? marks[0] : undefined;
}

/** `chosen` is the user's decimal mark, and `likely` the one that the rest of the file suggests. */
export function numberColumn(raw: RawColumn, chosen?: DecimalMark, likely?: DecimalMark): Column {
  const { firstWord, needs, ambiguous, withPoint } = raw.evidence;
  if (firstWord >= 0) {
    throw cellFault(
      raw,
      firstWord,
      "is not a number. If the column holds text, list it in the `categorical` option.",
    );
  }
  const first = needs[","] < 0 || (needs["."] >= 0 && needs["."] < needs[","]) ? "." : ",";
  const known = chosen ?? (needs[first] >= 0 ? first : likely);
  if (!known && ambiguous >= 0) {
    throw cellFault(
      raw,
      ambiguous,
      'could have a decimal mark or a thousands mark. Pass { decimal: "." } or { decimal: "," }.',
    );
  }
  const mark = known ?? ".";
  const stray = needs[mark === "." ? "," : "."];
  if (stray >= 0)
    throw cellFault(raw, stray, `does not fit the column's decimal mark, which is "${mark}".`);
  const values =
    mark === "." ? withPoint : Float64Array.from(raw.cells, (cell) => parseNumber(cell, mark));
  return { name: raw.name, kind: "number", values };
}

/** The column as ISO dates, or undefined if it holds anything else. */
export function dateColumn(raw: RawColumn): Column | undefined {
  const isDate = (cell: string): boolean => !!(parseDate(cell, true) ?? parseDate(cell, false));
  if (!raw.cells.every((cell) => isMissing(cell) || isDate(cell))) return undefined;
  const readings = [true, false].map((dayFirst) =>
    raw.cells.map((cell) => (isMissing(cell) ? null : parseDate(cell, dayFirst))),
  );
  const [values, other = values] = readings.filter(
    (dates): dates is (string | null)[] => !dates.includes(undefined),
  );
  const advice = "Write the dates as 2024-01-31, or list the column in the `categorical` option.";
  if (!values) {
    const row = Math.max(...readings.map((dates) => dates.indexOf(undefined)));
    throw cellFault(raw, row, `has day and month in another order than an earlier date. ${advice}`);
  }
  const unclear = values.findIndex((date, i) => date !== other[i]);
  if (unclear >= 0)
    throw cellFault(raw, unclear, `could begin with the day or the month. ${advice}`);
  return { name: raw.name, kind: "date", values };
}

/** Spellings that differ only in case or spacing become the most common one. */
export function textColumn(
  { name, cells }: RawColumn,
  caseSensitive: boolean,
  isGap = isMissingText,
): Column {
  const counts = new Map<string, number>();
  const trimmed = cells.map((cell) => (isGap(cell) ? null : cell.trim()));
  for (const cell of trimmed) if (cell !== null) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const spellings = Map.groupBy(counts.keys(), (spelling) =>
    caseSensitive ? spelling : fold(spelling),
  );
  const usual = new Map<string, string>();
  for (const group of spellings.values()) {
    const best = maxBy(group.sort().reverse(), (spelling) => counts.get(spelling)!);
    for (const spelling of group) usual.set(spelling, best);
  }
  return { name, kind: "text", values: trimmed.map((cell) => cell && usual.get(cell)!) };
}
