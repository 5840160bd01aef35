// Functions that turn a series into intervals, dates or numbers.
import { placeAmong } from "../../array/loops/order";
import { round } from "../../array/np/math";
import { linspace } from "../../array/vector";
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  integerFrom,
  oneOf,
} from "../../core/options";
import {
  type Column,
  compact,
  isMissing,
  type Label,
  numberColumn,
  numbersByRow,
  toDates,
} from "../../table/column";
import { isDate } from "../../table/dates";
import { checkLength, TABLE } from "../../table/table";
import { asNumbers, mapLevels, numberIn } from "./cells";
import { type List, listColumn } from "./selection";
import { Series } from "./series";
import { quantile } from "./summaries";

const changed = (values: List, change: (column: Column) => Column): Series =>
  new Series(new Series(values)[TABLE].map(change));

interface CutOptions {
  /** A name for each interval, or false for its number from 0. Default: such as "(0, 18]". */
  labels?: readonly Label[] | false;
  /** Whether an interval includes its right end, and not its left one. Default: true. */
  right?: boolean;
  /** Whether the first interval includes its left end too. */
  includeLowest?: boolean;
}

/** The ends as pandas writes them: with three decimals, or as many more as keep them distinct. */
function intervalNames(edges: number[], right: boolean, includeLowest: boolean): string[] {
  const shown = (edge: number, digits: number): number =>
    Math.abs(edge) < 1 ? Number(edge.toPrecision(digits)) : round(edge, digits);
  let digits = 3;
  while (digits < 17 && new Set(edges.map((edge) => shown(edge, digits))).size < edges.length)
    digits++;
  const ends = edges.map((edge) => shown(edge, digits));
  if (includeLowest && right) ends[0] = Number((ends[0] - 10 ** -digits).toPrecision(15));
  const isWhole = ends.every(Number.isInteger);
  const texts = ends.map((end) =>
    Number.isInteger(end) && !isWhole ? `${end}.0` : `${end}`.replace("Infinity", "inf"),
  );
  return texts
    .slice(1)
    .map((end, k) => (right ? `(${texts[k]}, ${end}]` : `[${texts[k]}, ${end})`));
}

function binned(
  column: Column,
  edges: number[],
  { labels, right = true, includeLowest = false }: CutOptions,
): Column {
  if (edges.length < 2 || edges.some((edge, k) => k > 0 && !(edge > edges[k - 1]))) {
    throw new RangeError(`The edges of the intervals must rise, and they are ${edges.join(", ")}.`);
  }
  if (labels) checkLength("The list of labels", labels.length, edges.length - 1);
  const sorted = new Float64Array(edges);
  const codes = Int32Array.from(asNumbers(column), (value) => {
    const place =
      includeLowest && value === edges[0] ? 1 : placeAmong(sorted, value, right ? "left" : "right");
    return place < edges.length ? place - 1 : -1;
  });
  if (labels === false) return numberColumn(numbersByRow(codes, [...edges.keys()]));
  if (labels && new Set(labels).size < labels.length)
    throw new RangeError("The labels of the intervals must differ.");
  return {
    type: "category",
    levels: labels ? [...labels] : intervalNames(edges, right, includeLowest),
    codes,
  };
}

function equalWidths(column: Column, count: number, right: boolean): number[] {
  checkValue("cut: the number of intervals", count, integerFrom(1));
  const [low, high] = [quantile(column, 0), quantile(column, 1)];
  const margin = (high - low || Math.abs(low) || 1) / 1000;
  if (low === high) return Array.from(linspace(low - margin, high + margin, count + 1));
  const edges = Array.from(linspace(low, high, count + 1));
  return right ? edges.with(0, low - margin) : edges.with(-1, high + margin);
}

/**
 * The interval that each number falls in. A number outside them all becomes missing.
 * @param bins the edges, or a number of intervals of equal width
 * @example cut([5, 40], [0, 18, 65], { labels: ["child", "adult"] }).values // ["child", "adult"]
 */
export function cut(values: List, bins: number | List, options: CutOptions = {}): Series {
  checkOptions("cut", options, { labels: anything, right: boolean, includeLowest: boolean });
  return changed(values, (column) => {
    const edges =
      typeof bins === "number"
        ? equalWidths(column, bins, options.right ?? true)
        : Array.from(asNumbers(listColumn(bins)));
    return binned(column, edges, options);
  });
}

/**
 * Like `cut`, with the edges at quantiles, so that the intervals hold equal shares.
 * @param shares a number of intervals, or the quantiles from 0 to 1
 * @example qcut([1, 2, 30, 40], 2, { labels: false }).values // [0, 0, 1, 1]
 */
export function qcut(
  values: List,
  shares: number | readonly number[],
  options: Pick<CutOptions, "labels"> = {},
): Series {
  checkOptions("qcut", options, { labels: anything });
  const levels = typeof shares === "number" ? Array.from(linspace(0, 1, shares + 1)) : shares;
  return changed(values, (column) =>
    binned(
      column,
      levels.map((q) => quantile(column, q)),
      { ...options, includeLowest: true },
    ),
  );
}

interface Errors {
  /** "coerce" makes a cell that cannot be converted missing. By default it is an error. */
  errors?: "raise" | "coerce";
}

/**
 * Text as dates and times. `readCsv` does this by itself.
 * @example toDatetime(["9/30/2010 8:26"]).values // ["2010-09-30 08:26:00"]
 */
export function toDatetime(values: List, options: Errors & { dayFirst?: boolean } = {}): Series {
  checkOptions("toDatetime", options, { dayFirst: boolean, errors: oneOf("raise", "coerce") });
  return changed(values, (column) => {
    const dates = toDates(column, options.dayFirst);
    if (dates) return dates;
    const texts = mapLevels(column, (cell) => {
      if (isDate(cell) || isMissing(cell) || options.errors === "coerce")
        return isDate(cell) ? cell : null;
      throw new RangeError(
        `toDatetime: ${JSON.stringify(cell)} is not a date such as 2024-01-31 or 1/31/2024 13:45.`,
      );
    });
    return toDates(texts, options.dayFirst) ?? { type: "datetime", values: asNumbers(texts) };
  });
}

/**
 * Text as numbers.
 * @example toNumeric(["1.5", "?"], { errors: "coerce" }).count() // 1
 */
export function toNumeric(values: List, options: Errors = {}): Series {
  checkOptions("toNumeric", options, { errors: oneOf("raise", "coerce") });
  return changed(values, (column) => {
    if (!("codes" in column)) return column;
    const { levels, codes } = compact(column);
    const odd = levels.find((cell) => Number.isNaN(numberIn(cell)) && `${cell}`.trim());
    if (odd === undefined || options.errors === "coerce")
      return numberColumn(numbersByRow(codes, levels.map(numberIn)));
    throw new RangeError(
      `toNumeric: "${odd}" is not a number. Pass { errors: "coerce" } to make it missing.`,
    );
  });
}
