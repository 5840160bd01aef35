// Summaries of one column. All of them skip missing values, and the array code does the sums.
import {
  meanFromFirst,
  oneLane,
  prod,
  sumOf,
  variance as varianceOf,
} from "../../array/loops/reduce";
import { quantile as quantileOf } from "../../array/np/statistics";
import {
  type Cell,
  cellAt,
  cellsOf,
  type Column,
  columnOf,
  isNumeric,
  lengthOf,
  numberColumn,
  take,
} from "../../table/column";
import { distinctRows, ranked, sortOrder, tally } from "../../table/order";
import { Table } from "../../table/table";
import { knownNumbers } from "../../preprocess/column-rules";
import { asNumbers, missingIn } from "./cells";
import { completeRows } from "./selection";

export type Summary = (column: Column) => Cell;

const known = (column: Column): Float64Array => knownNumbers(asNumbers(column));

export function variance(column: Column, ddof = 1): number {
  const values = known(column);
  return values.length > ddof ? varianceOf(ddof, false)(oneLane(values))[0] : NaN;
}

export const quantile = (column: Column, q = 0.5): number => quantileOf(known(column), q);

/** The first position of the largest value for the sign 1, and of the smallest for −1, or else −1. */
export function extreme(column: Column, sign: number): number {
  if ("codes" in column) {
    const [first = -1] = sortOrder([column], sign < 0);
    return column.codes[first] >= 0 ? first : -1;
  }
  const { values } = column;
  let best = values.findIndex((value) => !Number.isNaN(value));
  for (let i = best + 1; i < values.length; i++)
    if (sign * values[i] > sign * values[best]) best = i;
  return best;
}

function extremeCell(column: Column, sign: number): Cell {
  const row = extreme(column, sign);
  return row < 0 ? NaN : cellAt(column, row);
}

/** The distinct rows as the index of their counts, in the order in which they first appear. */
export function counted(table: Table, dropMissing = true): Table {
  const rows = dropMissing ? table.selectRows(completeRows(table)) : table;
  const { firsts, counts } = tally(distinctRows(rows.columns));
  return Table.ofColumn(counts, "count").withIndex(rows.selectRows(firsts));
}

/** The most common values, in the order in which they first appear, and their count. */
function commonest(column: Column): { values: Column; count: number } {
  const counts = counted(Table.ofColumn(column));
  const sizes = asNumbers(counts.columns[0]);
  const count = sizes.reduce((a, b) => Math.max(a, b), 0);
  const rows = [...sizes.keys()].filter((row) => sizes[row] === count);
  return { values: take(counts.labels, new Int32Array(rows)), count };
}

export function modes(column: Column): Cell[] {
  const { values } = commonest(column);
  return cellsOf(take(values, sortOrder([values])));
}

export const SUMMARIES = {
  count: (column) => lengthOf(column) - sumOf(missingIn(column).values),
  sum: (column) => sumOf(known(column)),
  prod: (column) => prod(oneLane(known(column)))[0],
  mean(column) {
    const values = known(column);
    return sumOf(values) / values.length;
  },
  median: (column) => quantile(column),
  var: (column) => variance(column),
  std: (column) => Math.sqrt(variance(column)),
  min: (column) => extremeCell(column, -1),
  max: (column) => extremeCell(column, 1),
  nunique(column) {
    const ranks = ranked(column, false);
    return tally(ranks).firsts.length - Number(ranks.codes.includes(ranks.count));
  },
  mode: (column) => modes(column)[0] ?? NaN,
  any: (column) => known(column).some(Boolean),
  all: (column) => known(column).every(Boolean),
  skew(column) {
    const values = known(column);
    const [n, [centre]] = [values.length, meanFromFirst(oneLane(values))];
    const [m2, m3] = [2, 3].map((power) => sumOf(values.map((x) => (x - centre) ** power)) / n);
    return n < 3 ? NaN : m2 === 0 ? 0 : ((Math.sqrt(n * (n - 1)) / (n - 2)) * m3) / m2 ** 1.5;
  },
  first: (column) => cellAt(take(column, Int32Array.of(missingIn(column).values.indexOf(0))), 0),
  last: (column) => cellAt(take(column, Int32Array.of(missingIn(column).values.lastIndexOf(0))), 0),
  size: lengthOf,
} satisfies Record<string, Summary>;

function running(step: (before: number, value: number) => number): (column: Column) => Column {
  return (column) => {
    const values = asNumbers(column).slice();
    for (let i = 0, total: number | undefined; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      values[i] = total = total === undefined ? values[i] : step(total, values[i]);
    }
    return numberColumn(values, column.type);
  };
}

export const RUNNING = {
  cumsum: running((a, b) => a + b),
  cumprod: running((a, b) => a * b),
  cummin: running(Math.min),
  cummax: running(Math.max),
};

export interface DescribeOptions {
  /** With these, such as [0.25, 0.5, 0.75], the rows are those of pandas. */
  percentiles?: number[];
  /** "all" describes the columns of text too. */
  include?: "all";
}

export function described(table: Table, { percentiles, include }: DescribeOptions): Table {
  const { count, mean, std, min, median, max, nunique } = SUMMARIES;
  const cuts = percentiles
    ?.toSorted((a, b) => a - b)
    .map((q) => [`${+(100 * q).toFixed(6)}%`, (own: Column) => quantile(own, q)]);
  const ofNumbers: Record<string, Summary> = cuts
    ? { count, mean, std, min, ...Object.fromEntries(cuts), max }
    : { count, mean, std, min, median, max, variance: SUMMARIES.var };
  const ofText: Record<string, Summary> = {
    count,
    unique: nunique,
    top: (own) => cellsOf(commonest(own).values)[0] ?? null,
    freq: (own) => commonest(own).count,
  };
  const chosen = include || !table.columns.some(isNumeric) ? table : table.filter(isNumeric);
  const names = Object.keys({
    ...(chosen.columns.every(isNumeric) ? {} : ofText),
    ...(chosen.columns.some(isNumeric) ? ofNumbers : {}),
  });
  const columns = chosen.columns.map((own) =>
    columnOf(
      names.map((name) => (isNumeric(own) ? ofNumbers : ofText)[name]?.(own)),
      "float64",
    ),
  );
  return new Table(names.length, chosen.names, columns).withLabels(columnOf(names));
}

export type RankMethod = "average" | "min" | "max" | "first" | "dense";

/** Each value's rank from 1. Equal values share one, in the way that `method` names. */
export function ranks(column: Column, method: RankMethod = "average", isAscending = true): Column {
  const { codes, count } = ranked(column);
  const order = sortOrder([column], isAscending);
  const values = new Float64Array(codes.length).fill(NaN);
  for (let start = 0, end = 0, dense = 1; codes[order[start]] < count; start = end, dense++) {
    while (codes[order[end]] === codes[order[start]]) end++;
    const shared = { average: (start + 1 + end) / 2, min: start + 1, max: end, dense };
    for (let k = start; k < end; k++)
      values[order[k]] = method === "first" ? k + 1 : shared[method];
  }
  return { type: "float64", values };
}

export type Association = "pearson" | "spearman" | "covariance";

/** The correlation or the covariance of two columns, over the rows in which both have a value. */
export function association(a: Column, b: Column, kind: Association): number {
  let pair = Table.of(
    [a, b].map((own, j) => [`${j}`, { type: "float64", values: asNumbers(own) }]),
  );
  if (pair.columns.some((own) => Number.isNaN(sumOf(asNumbers(own)))))
    pair = pair.selectRows(completeRows(pair));
  if (pair.rows < 2) return NaN;
  const [x, y] = pair.columns.map((own) => asNumbers(kind === "spearman" ? ranks(own) : own));
  const [xMean, yMean] = [x, y].map((values) => meanFromFirst(oneLane(values))[0]);
  let [xx, yy, xy] = [0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    xx += (x[i] - xMean) ** 2;
    yy += (y[i] - yMean) ** 2;
    xy += (x[i] - xMean) * (y[i] - yMean);
  }
  return kind === "covariance"
    ? xy / (x.length - 1)
    : Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
}
