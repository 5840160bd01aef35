// A series' `str` and `dt`. A missing value stays missing, and passes no test.
import { type Cell, columnOf, flagsOf, tabulate } from "./column";
import { columnFor, mapValues, type Methods, type Sheet } from "./sheet";

/** `onLists` is for the changes that also suit the lists that `split` makes. */
function mapText(
  sheet: Sheet,
  change: (text: string, i: number) => unknown,
  onLists = false,
): Sheet {
  const changed = (cell: Cell, i: number): unknown => {
    if (cell === null) return null;
    if (typeof cell === "string" || (onLists && Array.isArray(cell)))
      return change(cell as string, i);
    throw new TypeError(`${JSON.stringify(cell)} is not text. Use map, or asType("string") first.`);
  };
  return sheet.map(({ values }) =>
    columnOf(
      tabulate(values.length, (i) => changed(values[i], i)),
      "string",
    ),
  );
}

function test(name: "startsWith" | "endsWith" | "includes"): Methods[string] {
  return (sheet, part = "") =>
    sheet.map(({ values }) =>
      flagsOf(values.length, (i) => values[i] !== null && `${values[i]}`[name](part)),
    );
}

// Positions count characters, as Python's do, where JavaScript's count an emoji twice.
const lengthOf = (text: string): number => [...text].length;
const place = (text: string, at: number): number => (at < 0 ? at : lengthOf(text.slice(0, at)));
const slice = (text: string, start?: number, end?: number): string =>
  [...text].slice(start, end).join("");

const CHANGES: Record<string, (text: string, ...rest: never[]) => unknown> = {
  toLowerCase: (text) => text.toLowerCase(),
  toUpperCase: (text) => text.toUpperCase(),
  capitalize: (text) => slice(text, 0, 1).toUpperCase() + slice(text, 1).toLowerCase(),
  trim: (text) => text.trim(),
  len: lengthOf,
  charAt: (text, at = 0) => [...text].at(at),
  indexOf: (text, part = "") => place(text, text.indexOf(part)),
  lastIndexOf: (text, part = "") => place(text, text.lastIndexOf(part)),
  search: (text, pattern = "") => place(text, text.search(pattern)),
  repeat: (text, times = 1) => text.repeat(times),
  slice,
  substr: (text, start = 0, count?: number) => slice(slice(text, start), 0, count),
  substring: (text, start = 0, end?: number) => slice(text, Math.max(start, 0), end),
  split: (text, separator?: string) =>
    separator === undefined ? (text.match(/\S+/g) ?? []) : text.split(separator),
  join: (text, other = "", separator = " ") => text + separator + other,
  replace: (text, from: string | RegExp, to = "") =>
    typeof from === "string"
      ? text.replaceAll(from, () => to)
      : text.replace(new RegExp(from, `${from.flags.replace("g", "")}g`), to),
};

export const TEXT_METHODS: Methods = {
  ...mapValues(
    CHANGES,
    (change, name) =>
      (sheet: Sheet, ...rest: never[]) =>
        mapText(sheet, (text) => change(text, ...rest), name === "len" || name === "charAt"),
  ),
  startsWith: test("startsWith"),
  endsWith: test("endsWith"),
  includes: test("includes"),
  concat(sheet, other: unknown, position = 1) {
    const others = typeof other === "object" && columnFor(sheet.index, other).values;
    return mapText(sheet, (text, i) => {
      const added = others ? others[i] : (other as Cell);
      if (added === null || Number.isNaN(added)) return null;
      return position === 1 ? text + added : added + text;
    });
  },
};

const ISO_DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|[+-]\d\d:?\d\d)?)?$/;

/** The date and the time as written, in a Date's UTC fields, so that no time zone moves them. */
function dateOf(text: string): Date {
  const [, day, time = "00:00"] = ISO_DATE.exec(text) ?? [];
  const date = new Date(`${day}T${time}Z`);
  if (day && date.getUTCDate() === Number(day.slice(8))) return date;
  throw new RangeError(
    `dt: "${text}" is not a date such as 2024-01-31 or 2024-01-31 13:45. Rewrite it with map.`,
  );
}

function named(options: Intl.DateTimeFormatOptions): (date: Date) => string {
  let format: Intl.DateTimeFormat;
  return (date) =>
    (format ??= new Intl.DateTimeFormat("en", { ...options, timeZone: "UTC" })).format(date);
}

const DATE_PARTS: Record<string, (date: Date) => Cell> = {
  year: (date) => date.getUTCFullYear(),
  month: (date) => date.getUTCMonth() + 1,
  dayOfMonth: (date) => date.getUTCDate(),
  dayOfWeek: (date) => (date.getUTCDay() + 6) % 7,
  hours: (date) => date.getUTCHours(),
  minutes: (date) => date.getUTCMinutes(),
  seconds: (date) => date.getUTCSeconds(),
  monthName: named({ month: "long" }),
  dayOfWeekName: named({ weekday: "long" }),
  date: (date) => date.toISOString().slice(0, 10),
};

export const DATE_METHODS: Methods = mapValues(DATE_PARTS, (part) => (sheet: Sheet) => {
  const known = new Map<string, Cell>();
  return mapText(sheet, (text) => {
    if (!known.has(text)) known.set(text, part(dateOf(text)));
    return known.get(text);
  });
});
