// The data of a line, scatter or bar chart, as series of numbers.
import { arange } from "../../array/np/create";
import { range } from "../../array/vector";
import { anything, listOf, rule, text } from "../../core/options";
import { type Text, textRule, wrap } from "../text";
import { isList, isRecord, type Values } from "../values";
import {
  type Call,
  type Column,
  columnsOf,
  commonLength,
  groupsOf,
  numbersOf,
  positionsOf,
  sampleBetween,
} from "./input";
import type { Extent, FrameOptions } from "./plot";
import { extentOf, isLog } from "./scales";

export interface SeriesOptions {
  /** The series' name in the legend, or a name for each column of y. */
  label?: Text | readonly Text[];
  /** What splits the points into series: a label for each, or the name of a column. */
  series?: string | Values;
  /** Other names for the values of `series`, in their ascending order. */
  classes?: string[];
  /** Error bars reach this far on each side: a number, one for each point, or the name of a column. */
  xError?: Errors;
  yError?: Errors;
}

/** With several y: a list of columns' names, a matrix, or a record with the same names as y. */
type Errors = number | string | Values | Record<string, Values>;

export interface Columns {
  /** The column along the horizontal axis; in a bar chart, the one that names the bars. */
  x: string;
  /** The column of values, or several for one series each. */
  y: string | string[];
}

/** A vector; a matrix with a series in each column; a function of x; or a record of named series. */
export type YValues =
  number | Values | ((x: number) => number) | Record<string, Values | ((x: number) => number)>;

export const SERIES_RULES = {
  x: text,
  y: rule("a column's name or a list of names", (y) => !text(y) || !listOf(text)(y)),
  label: rule("a string, tex`…` or a list of them", (x) => !textRule(x) || !listOf(textRule)(x)),
  series: anything,
  classes: listOf(text),
  xError: anything,
  yError: anything,
};

export interface Series {
  label?: string;
  x: Float64Array;
  y: Float64Array;
  xError?: Float64Array;
  yError?: Float64Array;
  /** What a colour bar shows. */
  shade?: Float64Array;
}

export interface SeriesData {
  series: Series[];
  x: Extent;
  y: Extent;
  missing: [number, number];
  defaults: FrameOptions;
}

type SeriesCall = Call<SeriesOptions & Partial<Columns> & FrameOptions>;

const CURVE_SAMPLES = 400;
/** More columns than this, such as the paths of a LASSO, get no legend unless they have labels. */
const MAX_NUMBERED = 10;

function fromArrays({ caller, data, options, column }: SeriesCall): [Column, Column[]] {
  const y = data.at(-1);
  const named = isRecord(y) ? Object.entries(y) : [[undefined, y] as const];
  const x = data.length > 1 ? column("x", data[0]) : undefined;
  if (x?.values.length === 2 && named.every(([, value]) => typeof value === "function")) {
    x.values = sampleBetween(numbersOf(caller, x), CURVE_SAMPLES, isLog(options, "x"));
  }
  const ys = named.flatMap(([title, value]): Column[] => {
    const name = title ?? "y";
    if (typeof value !== "function") {
      return title === undefined && isList(value)
        ? columnsOf(caller, name, value)
        : [{ ...column(name, value), title }];
    }
    if (!x) throw new TypeError(`${caller}: a function needs its x, as in ${caller}([0, 1], f).`);
    return [{ name, title, values: Array.from(x.values, (at) => value(at)) }];
  });
  if (
    x &&
    ys.length > 1 &&
    !isRecord(y) &&
    x.values.length === ys.length &&
    ys[0].values.length !== ys.length
  ) {
    throw new RangeError(
      `${caller}: y needs a row for each x, and a column for each series. Pass y.T, or name the series, as in { train, test }.`,
    );
  }
  return [x ?? { name: ys[0]?.name, values: arange(ys[0]?.values.length ?? 0).data }, ys];
}

/** A column of errors for each column of y. */
function errorsOf(
  { caller, column }: SeriesCall,
  name: string,
  given: unknown,
  ys: Column[],
): Column[] {
  if (given === undefined) return [];
  let columns: Column[];
  if (isRecord(given)) columns = ys.map(({ title }) => column(`${name}.${title}`, given[title!]));
  else if (Array.isArray(given) && typeof given[0] === "string")
    columns = given.map((own) => column(name, own));
  else columns = isList(given) ? columnsOf(caller, name, given) : [column(name, given)];
  if (columns.length === 1 || columns.length === ys.length)
    return ys.map((_, k) => columns[k] ?? columns[0]);
  throw new RangeError(`${caller}: y has ${ys.length} series, but ${name} has ${columns.length}.`);
}

function labelsOf(
  { caller, options: { label } }: SeriesCall,
  ys: Column[],
): (string | undefined)[] {
  if (Array.isArray(label)) {
    if (label.length === ys.length) return label.map((own) => wrap(own));
    throw new RangeError(
      `${caller}: y has ${ys.length} series, but there are ${label.length} labels.`,
    );
  }
  if (label !== undefined) return ys.map(() => wrap(label as Text));
  return ys.map(({ title, name }) =>
    ys.length === 1 ? undefined : (title ?? (ys.length <= MAX_NUMBERED ? name : undefined)),
  );
}

/** Splits the numbers by their rows' groups, and leaves out the rows in which x, y or shade is NaN. */
function split(whole: Series, codes: Int32Array | undefined, count: number): Series[] {
  if (!codes && ![whole.x, whole.y, whole.shade].some((list) => list?.includes(NaN)))
    return [whole];
  const rows = range(count).map((): number[] => []);
  for (let i = 0; i < whole.x.length; i++) {
    if (!Number.isNaN(whole.x[i]) && !Number.isNaN(whole.y[i]) && !Number.isNaN(whole.shade?.[i]))
      rows[codes?.[i] ?? 0].push(i);
  }
  return rows.map((kept) => (kept.length === whole.x.length ? whole : pick(whole, kept)));
}

/** The series at these rows. */
export function pick(series: Series, rows: number[]): Series {
  const at = (list?: Float64Array): Float64Array | undefined => {
    const picked = list && new Float64Array(rows.length);
    if (picked) for (let k = 0; k < rows.length; k++) picked[k] = list[rows[k]];
    return picked;
  };
  const { label, x, y, xError, yError, shade } = series;
  return { label, x: at(x)!, y: at(y)!, xError: at(xError), yError: at(yError), shade: at(shade) };
}

/** The values and their error bars' ends. On a logarithmic axis a bar that reaches zero runs to the edge. */
function reachOf(series: Series[], channel: "x" | "y", options: FrameOptions): Float64Array[] {
  const least = isLog(options, channel) ? 0 : -Infinity;
  return series.flatMap(({ [channel]: values, [`${channel}Error` as const]: errors }) => {
    const ends = errors
      ? [-1, 1].map((sign) => values.map((value, i) => value + sign * errors[i]))
      : [];
    return [values, ...ends.map((list) => list.filter((end) => end > least))];
  });
}

export function readSeries(
  call: SeriesCall,
  { asNames = false, shade }: { asNames?: boolean; shade?: Column } = {},
): SeriesData {
  const { caller, data, options, hasRows, column } = call;
  const [x, ys] = hasRows
    ? [column("x", options.x), [options.y].flat().map((name) => column("y", name))]
    : fromArrays(call);
  const [xErrors, yErrors] = (["xError", "yError"] as const).map((name) =>
    errorsOf(call, name, options[name], ys),
  );
  const splitter = options.series === undefined ? undefined : column("series", options.series);
  if (options.classes && !splitter)
    throw new TypeError(
      `${caller}: \`classes\` names the values of \`series\`, which is not given.`,
    );
  const repeatable = [
    typeof data[0] === "number" && data.length > 1 ? [x] : [],
    typeof data[1] === "number" ? ys : [],
    typeof options.xError === "number" ? xErrors : [],
    typeof options.yError === "number" ? yErrors : [],
  ];
  const length = commonLength(
    caller,
    [x, ...ys, ...xErrors, ...yErrors, splitter ?? x, shade ?? x],
    repeatable.flat(),
  );
  const groups =
    splitter && groupsOf(caller, splitter, { sorted: !splitter.title, classes: options.classes });
  const { positions, ...coding } = positionsOf(caller, x, asNames);
  const labels = labelsOf(call, ys);
  const series = ys.flatMap((y, k) => {
    const [xError, yError, shades] = [xErrors[k], yErrors[k], shade].map(
      (own) => own && numbersOf(caller, own),
    );
    if ([xError, yError].some((errors) => errors?.some((error) => error < 0))) {
      throw new RangeError(
        `${caller}: an error bar's size is negative. Give the distance from the point to each end.`,
      );
    }
    const whole = { x: positions, y: numbersOf(caller, y), xError, yError, shade: shades };
    return split(whole, groups?.codes, groups?.names.length ?? 1).map((part, g) => ({
      ...part,
      label: groups
        ? [groups.names[g], ...(labels[k] === undefined ? [] : [labels[k]])].join(", ")
        : labels[k],
    }));
  });
  const drawn = series.reduce((total, own) => total + own.x.length, 0);
  if (drawn === 0) throw new RangeError(`${caller}: every value is missing or NaN.`);
  const yTitle =
    ys.every(({ title }) => title !== undefined) && (hasRows || ys.length === 1)
      ? ys.map(({ title }) => title).join(", ")
      : undefined;
  return {
    series: series.filter((own) => own.x.length > 0),
    x: extentOf(reachOf(series, "x", options), { ...coding, title: x.title }),
    y: extentOf(reachOf(series, "y", options), { title: yTitle }),
    missing: [length * ys.length - drawn, length * ys.length],
    defaults: {
      ...(hasRows
        ? { title: `${wrap(options.yTitle) ?? yTitle} by ${wrap(options.xTitle) ?? x.title}` }
        : data.length === 1 && { xTitle: "index" }),
      ...(splitter?.title && { legendTitle: splitter.title }),
    },
  };
}
