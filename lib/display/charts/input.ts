// The arguments of the one-call charts, which take arrays or the columns of rows.
import { geomspace, linspace } from "../../array/np/create";
import { range } from "../../array/vector";
import { checkOptions, checkValue, listOf, type Rule, text } from "../../core/options";
import { classNames } from "../class-names";
import { distinctNumbers, formatNumber } from "../format";
import { columnOf, isAbsent, isFrame, isRecordList, type Rows, shownTable } from "../rows";
import { describeShape, isList, isRecord, toList, toNumbers, unpack } from "../values";
import type { Coding } from "./plot";

const MAX_POINTS = 10_000_000;
const MAX_SERIES = 1000;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T[\d:.]+Z| \d\d:[\d:.]+)?$/;

export interface Column {
  /** What messages call it. */
  name: string;
  /** Its name in the user's data, if it has one. */
  title?: string;
  values: ArrayLike<unknown>;
}

export interface Call<Options> {
  caller: string;
  /** The arguments before the options. */
  data: unknown[];
  options: Options;
  /** Whether the data is rows, whose columns the options name. */
  hasRows: boolean;
  hasColumn(name: unknown): boolean;
  /** The column that `given` names, or `given` itself where it is a list or a number. */
  column(name: string, given: unknown): Column;
}

/** Tells the data from the options, and checks the options. `most` arguments can be data. */
export function readCall<Options extends object>(
  caller: string,
  args: unknown[],
  most: number,
  rules: Record<keyof Options, Rule>,
): Call<Options> {
  const data = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
  const last = data.at(-1);
  // { train, test } is data, and { title } is not.
  const isSeries = ([name, value]: [string, unknown]): boolean =>
    (isList(value) || typeof value === "function") &&
    (name === "y" ? !!listOf(text)(value) : !Object.hasOwn(rules, name));
  const isOptions =
    data.length > 1 &&
    isRecord(last) &&
    (isRecordList(data[0]) ||
      Object.keys(last).length === 0 ||
      !Object.entries(last).every(isSeries));
  const options = (isOptions || data.length > most ? data.pop() : {}) as Options & {
    x?: string;
    y?: unknown;
  };
  checkOptions<Options>(caller, options, rules);
  if (data.length === 0 || data.length > most)
    throw new TypeError(`${caller}: pass the data, and then the options in one object.`);
  const hasRows =
    options.x !== undefined || options.y !== undefined || isRecordList(data[0]) || isFrame(data[0]);
  if (hasRows && data.length > 1)
    throw new TypeError(
      `${caller}: pass arrays, or else rows with the names of their columns, as in ${caller}(rows, { x: "n", … }).`,
    );
  const grid = hasRows ? shownTable(caller, data[0] as Rows) : undefined;
  if (grid?.rows === 0) throw new RangeError(`${caller}: there is nothing to draw.`);
  function column(name: string, given: unknown): Column {
    if (isList(given) || typeof given === "number")
      return { name, values: toList(caller, name, given) };
    if (!grid)
      throw new TypeError(
        `${caller}: ${name} must be a list or an array, not ${typeof given === "string" ? `the text "${given}"` : given}.`,
      );
    checkValue(`${caller}: ${name}`, given, text);
    return {
      name: given as string,
      title: given as string,
      values: columnOf(caller, grid, given as string),
    };
  }
  const hasColumn = (name: unknown): boolean => !!grid?.names.includes(name as string);
  return { caller, data, options, hasRows, hasColumn, column };
}

/** A vector as one column, or each column of a matrix. */
export function columnsOf(caller: string, name: string, value: unknown): Column[] {
  const { shape, data } = unpack(caller, name, value);
  if (shape.length < 2 || (shape.length === 2 && shape[1] === 1)) return [{ name, values: data }];
  if (shape.length > 2)
    throw new RangeError(
      `${caller}: ${name} must be a vector or a matrix, but has ${describeShape(shape)}.`,
    );
  checkSeriesCount(caller, shape[1], `${name} has ${shape[1]} columns. Does it need transposing?`);
  return range(shape[1]).map((j) => {
    const values = (
      data instanceof Float64Array ? new Float64Array(shape[0]) : new Array(shape[0])
    ) as unknown[];
    for (let i = 0; i < shape[0]; i++) values[i] = data[i * shape[1] + j];
    return { name: `${name}[:, ${j}]`, values };
  });
}

function checkSeriesCount(caller: string, count: number, cause: string): void {
  if (count > MAX_SERIES)
    throw new RangeError(
      `${caller}: a chart has at most ${MAX_SERIES} series or names, and ${cause}`,
    );
}

/** The columns' common length. One of a single entry counts as that entry repeated, if it may. */
export function commonLength(caller: string, columns: Column[], repeatable: Column[] = []): number {
  const full = columns.filter((column) => !repeatable.includes(column));
  const {
    name,
    values: { length },
  } = full[0] ?? columns[0];
  const odd = full.find((column) => column.values.length !== length);
  if (odd)
    throw new RangeError(
      `${caller}: ${name} has ${length} values, but ${odd.name} has ${odd.values.length}.`,
    );
  if (length === 0) throw new RangeError(`${caller}: there is nothing to draw.`);
  if (length > MAX_POINTS)
    throw new RangeError(
      `${caller}: ${formatNumber(length)} points are past the limit of ${formatNumber(MAX_POINTS)}. Draw a sample.`,
    );
  for (const column of repeatable) column.values = new Array(length).fill(column.values[0]);
  return length;
}

export function numbersOf(caller: string, { name, values }: Column): Float64Array {
  return toNumbers(caller, name, values);
}

export function isDate(cell: unknown): boolean {
  return cell instanceof Date || ISO_DATE.test(String(cell));
}

/** A frame writes its times with a space and no zone, and they are in UTC. */
function timeOf(cell: unknown): number {
  return cell instanceof Date ? cell.getTime() : Date.parse(String(cell).replace(/ (.*)/, "T$1Z"));
}

/** Where each entry lies on an axis: a number or a date at its value, and a name at its first place. */
export function positionsOf(
  caller: string,
  column: Column,
  asNames = false,
): Coding & { positions: Float64Array } {
  const all = (test: (cell: unknown) => boolean): boolean =>
    Array.prototype.every.call(column.values, (cell) => isAbsent(cell) || test(cell));
  const map = (position: (cell: unknown) => number): Float64Array =>
    Float64Array.from(column.values, (cell) => (isAbsent(cell) ? NaN : position(cell)));
  if (
    !asNames &&
    (ArrayBuffer.isView(column.values) ||
      all((cell) => typeof cell === "number" || typeof cell === "bigint"))
  )
    return { positions: numbersOf(caller, column) };
  if (!asNames && all(isDate)) {
    return { dates: true, positions: map(timeOf) };
  }
  const { names, codes } = groupsOf(caller, {
    ...column,
    values: Array.from(column.values).filter((cell) => !isAbsent(cell)),
  });
  let next = 0;
  return { names, positions: map(() => codes[next++]) };
}

export interface Groups {
  labels: unknown[];
  names: string[];
  /** Each row's index into the two lists. */
  codes: Int32Array;
}

/** The distinct entries, in the order of their first rows or else in ascending order. */
export function groupsOf(
  caller: string,
  { name, values }: Column,
  { sorted = false, classes }: { sorted?: boolean; classes?: string[] } = {},
): Groups {
  const keys = Array.from(values, (cell) =>
    isAbsent(cell)
      ? "missing"
      : cell instanceof Date
        ? cell.toISOString().replace("T00:00:00.000Z", "")
        : cell,
  );
  const labels = [...new Set(keys)] as number[];
  checkSeriesCount(caller, labels.length, `"${name}" has ${labels.length} different values.`);
  if (sorted || classes)
    labels.sort((a, b) =>
      typeof a !== typeof b ? (typeof a < typeof b ? -1 : 1) : a < b ? -1 : 1,
    );
  const index = new Map<unknown, number>(labels.map((label, code) => [label, code]));
  const names =
    !classes && labels.every(Number.isFinite)
      ? distinctNumbers(labels)
      : classNames(caller, labels, classes);
  return { labels, names, codes: Int32Array.from(keys, (key) => index.get(key)!) };
}

/** `count` values from the first of two to the second, evenly spaced on the axis. */
export function sampleBetween(
  [low, high]: Iterable<number>,
  count: number,
  log: boolean,
): Float64Array {
  return (log && low > 0 && high > 0 ? geomspace : linspace)(low, high, count).data;
}
