// Summaries of columns and rows. All of them skip missing values.
import { checkValue, oneOf } from "../../core/options";
import { quantile as quantileOfAll } from "../../array/np/statistics";
import { mean, sum } from "../../array/vector";
import {
  asNumbers,
  type Cell,
  cellsOf,
  type Column,
  columnOf,
  isMissing,
  isNumeric,
  numberColumn,
  numbersOf,
  positionsWhere,
  take,
} from "./column";
import { factorized, ranked, sortOrder, tally } from "./order";
import { mapValues, type Methods, type Options, Sheet } from "./sheet";

function known(column: Column): Float64Array {
  const values = asNumbers(column);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) count++;
  if (count === values.length) return values;
  const kept = new Float64Array(count);
  for (let i = 0, at = 0; at < count; i++) if (!Number.isNaN(values[i])) kept[at++] = values[i];
  return kept;
}

function variance(column: Column): number {
  const values = known(column);
  if (values.length < 2) return NaN;
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) ** 2;
  return squares / (values.length - 1);
}

const quantile = (column: Column, q = 0.5): number => quantileOfAll(known(column), q);

/** The first position of the largest value for sign 1, of the smallest for −1; or else −1. */
function extreme(column: Column, sign: number): number {
  const { values } = column;
  if (!(values instanceof Float64Array)) {
    const [first = -1] = sortOrder([column], sign < 0);
    return isMissing(values[first]) ? -1 : first;
  }
  let best = values.findIndex((value) => !Number.isNaN(value));
  for (let i = best + 1; i < values.length; i++)
    if (sign * values[i] > sign * values[best]) best = i;
  return best;
}

function modes(column: Column): Cell[] {
  const [levels, { values: counts }] = tally(column, ranked(column));
  return cellsOf(levels).filter((_, k) => counts[k] === counts[0]);
}

export const SUMMARIES = {
  count: (column) =>
    (isNumeric(column) ? known(column) : (column.values as Cell[]).filter((cell) => cell !== null))
      .length,
  sum: (column) => sum(known(column)),
  mean(column) {
    const values = known(column);
    return values.length > 0 ? mean(values) : NaN;
  },
  median: (column) => quantile(column),
  var: variance,
  std: (column) => Math.sqrt(variance(column)),
  min: (column) => column.values[extreme(column, -1)] ?? NaN,
  max: (column) => column.values[extreme(column, 1)] ?? NaN,
  nUnique: (column) => factorized(column).count,
  mode: (column) => modes(column)[0] ?? NaN,
  any: (column) => known(column).some(Boolean),
  all: (column) => known(column).every(Boolean),
} satisfies Record<string, (column: Column) => Cell>;

function running(step: (before: number, value: number) => number): (column: Column) => Column {
  return (column) => {
    const values = asNumbers(column).slice();
    for (let i = 0, total: number | undefined; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      values[i] = total = total === undefined ? values[i] : step(total, values[i]);
    }
    return numberColumn(values, column.dtype);
  };
}

export const RUNNING = {
  cumSum: running((a, b) => a + b),
  cumProd: running((a, b) => a * b),
  cumMin: running(Math.min),
  cumMax: running(Math.max),
};

function summarise(sheet: Sheet, axis: number, summary: (column: Column) => Cell): Cell | Sheet {
  if (sheet.isSeries) return summary(sheet.only);
  return Sheet.series(columnOf(sheet.along(axis).map(summary)), axis ? sheet.index : sheet.header);
}

function describe(sheet: Sheet): Sheet {
  const { count, mean, std, min, median, max, nUnique } = SUMMARIES;
  const ofNumbers = { count, mean, std, min, median, max, variance };
  const commonest = (part: number) => (column: Column) => tally(column)[part].values[0];
  const ofText = { count, unique: nUnique, top: commonest(0), freq: commonest(1) };
  const hasNumbers = sheet.columns.some(isNumeric);
  const rows = hasNumbers ? ofNumbers : ofText;
  return (hasNumbers && !sheet.isSeries ? sheet.filter(isNumeric) : sheet).map(
    (column) => columnOf(Object.values(rows).map((summary) => summary(column))),
    columnOf(Object.keys(rows)),
  );
}

/** Pearson's, over the rows in which both have a value. */
function correlation(a: Float64Array, b: Float64Array): number {
  const rows = positionsWhere(a.length, (i) => !Number.isNaN(a[i]) && !Number.isNaN(b[i]));
  if (rows.length < 2) return NaN;
  const [x, y] = [a, b].map((values) => asNumbers(take({ dtype: "float32", values }, rows)));
  const [xMean, yMean] = [mean(x), mean(y)];
  let [xx, yy, xy] = [0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    xx += (x[i] - xMean) ** 2;
    yy += (y[i] - yMean) ** 2;
    xy += (x[i] - xMean) * (y[i] - yMean);
  }
  return Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
}

function positionOfExtreme(sign: number): (sheet: Sheet) => number {
  return ({ only }) => {
    const position = extreme(only, sign);
    if (position < 0) throw new RangeError("The series has no value. Test its count() first.");
    return position;
  };
}

const SHARED: Methods = {
  ...mapValues(
    SUMMARIES,
    (summary) =>
      (sheet: Sheet, { axis = 1 }: Options = {}) =>
        summarise(sheet, axis, summary),
  ),
  ...mapValues(
    RUNNING,
    (run) =>
      (sheet: Sheet, { axis = 1 }: Options = {}) =>
        sheet.rebuilt(axis, sheet.along(axis).map(run)),
  ),
  quantile: (sheet, q?: number, { axis = 1 }: Options = {}) =>
    summarise(sheet, axis, (column) => quantile(column, q)),
  describe,
};

export const FRAME_STATISTICS: Methods = {
  ...SHARED,
  nUnique(sheet, given: number | undefined, { axis = 1 }: Options) {
    checkValue("nUnique: the axis", given ?? axis, oneOf(0, 1));
    return summarise(sheet, given ?? axis, SUMMARIES.nUnique);
  },
  mode: (sheet, { axis = 1, keep = 0 }: Options = {}) =>
    summarise(sheet, axis, (column) => modes(column)[keep as number]),
  corr(sheet) {
    const lists = sheet.columns.map(asNumbers);
    const found: Float64Array[] = [];
    for (const [j, list] of lists.entries()) {
      found.push(
        numbersOf(lists.length, (k) => (k < j ? found[k][j] : correlation(list, lists[k]))),
      );
    }
    return sheet.map((_, j) => numberColumn(found[j], "float32"), sheet.header);
  },
};

export const SERIES_STATISTICS: Methods = {
  ...SHARED,
  mode: ({ only }) => modes(only),
  argMax: positionOfExtreme(1),
  argMin: positionOfExtreme(-1),
  idxMax: (sheet) => sheet.index.values[positionOfExtreme(1)(sheet)],
  idxMin: (sheet) => sheet.index.values[positionOfExtreme(-1)(sheet)],
  valueCounts({ only }, { ascending = false, normalize }: Options) {
    const [levels, counts] = tally(only, factorized(only), ascending);
    if (!normalize) return Sheet.series(counts, levels, "count");
    const total = SUMMARIES.sum(counts);
    return Sheet.series(
      numberColumn(
        asNumbers(counts).map((n) => n / total),
        "float32",
      ),
      levels,
      "proportion",
    );
  },
};
