// A series' `dt`.
import { cellsOf, columnOf, isMissing, toDates } from "../../table/column";
import { DAY, isDate, MONTHS, withoutZone } from "../../table/dates";
import type { Table } from "../../table/table";
import { mapLevels } from "./cells";
import { Series } from "./series";

const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

/** The parts of a series of dates. A time with a zone gives its parts as they are written. */
export class DateMethods {
  private readonly times: Float64Array;

  /** @internal */
  constructor(private readonly table: Table) {
    const [column] = table.columns;
    const dates = toDates(
      "codes" in column ? mapLevels(column, (cell) => cell && withoutZone(`${cell}`)) : column,
    );
    const odd = dates
      ? undefined
      : cellsOf(column).find((cell) => !isMissing(cell) && !isDate(cell));
    if (!dates)
      throw new RangeError(`dt: "${odd}" is not a date such as 2024-01-31 or 2024-01-31 13:45.`);
    this.times = dates.values;
  }

  private each(part: (date: Date) => unknown): Series {
    const cells = Array.from(this.times, (time) =>
      Number.isNaN(time) ? null : part(new Date(time)),
    );
    return new Series(this.table.map(() => columnOf(cells)));
  }

  /** The year. */
  year = (): Series => this.each((date) => date.getUTCFullYear());
  /** The quarter of the year, from 1. */
  quarter = (): Series => this.each((date) => Math.floor(date.getUTCMonth() / 3) + 1);
  /** The month, from 1. */
  month = (): Series => this.each((date) => date.getUTCMonth() + 1);
  /** The month's English name. */
  monthName = (): Series => this.each((date) => MONTHS[date.getUTCMonth()]);
  /** The day of the month, from 1. */
  day = (): Series => this.each((date) => date.getUTCDate());
  /** The same as `day`. */
  dayOfMonth = this.day;
  /** The day of the year, from 1. */
  dayOfYear = (): Series => this.each((date) => (+date - new Date(date).setUTCMonth(0, 0)) / DAY);
  /** The day of the week, from 0 for Monday. */
  dayOfWeek = (): Series => this.each((date) => (date.getUTCDay() + 6) % 7);
  /** The weekday's English name. */
  dayOfWeekName = (): Series => this.each((date) => WEEKDAYS[(date.getUTCDay() + 6) % 7]);
  /** The hour, from 0 to 23. */
  hours = (): Series => this.each((date) => date.getUTCHours());
  /** The minute of the hour. */
  minutes = (): Series => this.each((date) => date.getUTCMinutes());
  /** The second of the minute. */
  seconds = (): Series => this.each((date) => date.getUTCSeconds());
  /** The date without its time of day. */
  date = (): Series => this.each((date) => new Date(date.setUTCHours(0, 0, 0, 0)));
}
