// Dates and times in their common spellings. A time is held as milliseconds since 1970 in UTC, and
// one without a zone counts as UTC, so that it is the same on every machine.

export const DAY = 86_400_000;

export const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );
const DATE = /^(\d{1,4}|[a-z]{3,9})\.?[-/. ] ?(\d{1,2}|[a-z]{3,9})[.,]?[-/. ] ?(\d{1,4})$/i;
const TIME =
  /,?[ T]+(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/i;

function monthNumber(part: string): number {
  const start = part.toLowerCase();
  return Number(part) || MONTHS.findIndex((month) => month.toLowerCase().startsWith(start)) + 1;
}

function parseDay(text: string, dayFirst: boolean): number {
  const [, a, b, c] = DATE.exec(text) ?? [];
  if (!a) return NaN;
  const isWord = (part: string): boolean => Number.isNaN(Number(part));
  const monthFirst = isWord(a) || (!isWord(b) && !dayFirst);
  const [year, month, day] = /^\d{4}$/.test(a) ? [a, b, c] : monthFirst ? [c, a, b] : [c, b, a];
  // 1.2.10 is a version, so a year of two digits needs slashes or a month's name.
  if (year.length !== 4 && !(year.length === 2 && /[/a-z]/i.test(text))) return NaN;
  // Spreadsheets put a year of two digits between 1930 and 2029.
  const century = year.length === 4 ? 0 : Number(year) < 30 ? 2000 : 1900;
  const date = new Date(0);
  date.setUTCFullYear(century + Number(year), monthNumber(month) - 1, Number(day));
  const exists = date.getUTCMonth() + 1 === monthNumber(month) && date.getUTCDate() === Number(day);
  return exists ? date.getTime() : NaN;
}

/** A parser of dates and times, which gives NaN for other text. It reads each day only once. */
function timeParser(dayFirst: boolean): (cell: string) => number {
  const days = new Map<string, number>();
  return (cell) => {
    const text = cell.trim();
    const [time = "", hours = 0, minutes = 0, seconds = 0, half, zone, zoneMinutes = 0] =
      TIME.exec(text) ?? [];
    const day = text.slice(0, text.length - time.length);
    if (!days.has(day)) days.set(day, parseDay(day, dayFirst));
    if (+hours > (half ? 12 : 23)) return NaN;
    const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
    const offset = zone ? +zone * 60 + (zone[0] === "-" ? -zoneMinutes : +zoneMinutes) : 0;
    return days.get(day)! + (hour * 60 + +minutes - offset) * 60_000 + +seconds * 1000;
  };
}

export function isDate(cell: unknown): cell is string {
  if (typeof cell !== "string") return false;
  return [true, false].some((dayFirst) => !Number.isNaN(timeParser(dayFirst)(cell)));
}

/** The text without a zone such as +02:00 after its time of day. */
export function withoutZone(cell: string): string {
  return cell.replace(/(:\d\d(\.\d+)?) ?[+-](?!00:?00)\d\d(:?\d\d)?$/, "$1");
}

export type Fault = (cell: string, message: string) => Error;

const plainFault: Fault = (cell, message) => new RangeError(`"${cell}" ${message}`);

/**
 * The time of each cell, or undefined if one of them is not a date. All the cells together decide
 * whether the day or the month comes first, and it is an error if they leave that open.
 */
export function parseTimes(
  cells: readonly unknown[],
  dayFirst?: boolean,
  fault = plainFault,
): number[] | undefined {
  if (!cells.slice(0, 20).every(isDate) || cells.some((cell) => typeof cell !== "string")) return;
  const texts = cells as string[];
  const isOpen = dayFirst === undefined && texts.some((cell) => /^\s*\d\d?\D/.test(cell));
  const readings = (isOpen ? [true, false] : [!!dayFirst]).map((own) => texts.map(timeParser(own)));
  const misfits = readings.map((times) => times.findIndex(Number.isNaN));
  const [times, others] = readings.filter((_, k) => misfits[k] < 0);
  if (!times) {
    if (!texts.every(isDate)) return undefined;
    const advice = "Write the dates as 2024-01-31, or list the column in the `categorical` option.";
    throw fault(texts[Math.max(...misfits)], `has day and month in the other order. ${advice}`);
  }
  const unclear = others && texts.find((_, k) => times[k] !== others[k]);
  if (!unclear) return times;
  const advice = "Pass { dayFirst: true } or { dayFirst: false }, or write it as 2024-01-31.";
  throw fault(unclear, `could begin with the day or the month. ${advice}`);
}

/** A time as "2024-01-31 08:26:00", or as "2024-01-31" at midnight. */
export function timeText(time: number): string {
  const text = new Date(Math.round(time)).toISOString().replace("T", " ");
  return text.replace(/( 00:00:00)?\.000Z$|Z$/, "");
}
