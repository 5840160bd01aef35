// Dates in their common spellings. A column of them is rewritten as 2024-01-31.

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const PARTS =
  /^(\d{1,4}|[a-z]{3,9})\.?[-/. ] ?(\d{1,2}|[a-z]{3,9})[.,]?[-/. ] ?(\d{1,4})(?:[ T]0?0:00(?::00)?)?$/i;

function monthNumber(part: string): number {
  return Number(part) || MONTHS.findIndex((month) => month.startsWith(part.toLowerCase())) + 1;
}

/** The date in ISO form, or undefined. `dayFirst` decides only where the spelling does not. */
export function parseDate(cell: string, dayFirst: boolean): string | undefined {
  const [, a, b, c] = PARTS.exec(cell.trim()) ?? [];
  if (!a) return undefined;
  const isWord = (part: string): boolean => Number.isNaN(Number(part));
  const monthFirst = isWord(a) || (!isWord(b) && !dayFirst);
  const [year, month, day] = /^\d{4}$/.test(a) ? [a, b, c] : monthFirst ? [c, a, b] : [c, b, a];
  // 1.2.10 is a version, so a year of two digits needs slashes or a month's name.
  if (year.length !== 4 && !(year.length === 2 && /[/a-z]/i.test(cell))) return undefined;
  // Spreadsheets put a year of two digits between 1930 and 2029.
  const century = year.length === 4 ? 0 : Number(year) < 30 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), monthNumber(month) - 1, Number(day)));
  const exists = date.getUTCMonth() + 1 === monthNumber(month) && date.getUTCDate() === Number(day);
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

export function isDate(cell: string): boolean {
  return !!(parseDate(cell, true) ?? parseDate(cell, false));
}

export function daysSince1970(isoDate: string): number {
  return Date.parse(isoDate) / 86_400_000;
}
