// The statistics of frames and series. A series gives one value, and a frame gives a series.
import {
  boolean,
  checkOptions,
  finite,
  integerFrom,
  listOf,
  oneOf,
  type Rule,
} from "../../core/options";
import {
  cellAt,
  type Column,
  columnOf,
  isNumeric,
  lengthOf,
  stacked,
  tabulate,
  take,
} from "../../table/column";
import { positionsUpTo, Table, TABLE } from "../../table/table";
import { Arithmetic } from "./arithmetic";
import { holdsNumbers } from "./cells";
import type { Value } from "./labelled";
import { Rolling, type RollingOptions } from "./polars";
import { headerOf } from "./selection";
import {
  described,
  type DescribeOptions,
  extreme,
  quantile,
  type RankMethod,
  ranks,
  RUNNING,
  SUMMARIES,
  type Summary,
  variance,
} from "./summaries";

export interface Axis {
  /** A frame needs it: 0 gives one value for each column, and 1 gives one for each row. */
  axis?: 0 | 1;
  /** Leaves out the columns of text and dates. */
  numericOnly?: boolean;
}

interface Spread extends Axis {
  /** The divisor is the count minus this. Default: 1. */
  ddof?: number;
}

/** Each row of the table as a column. */
export function rowsAsColumns(table: Table): Column[] {
  const { rows, columns } = table;
  if (!columns.every(isNumeric)) return table.toRows().map((row) => columnOf(row));
  const all = stacked(columns);
  const places = positionsUpTo(columns.length);
  return tabulate(rows, (i) =>
    take(
      all,
      places.map((j) => j * rows + i),
    ),
  );
}

/** The type parameters are what a count, a test and a minimum give. */
export abstract class Statistics<Count, Truth, Cell> extends Arithmetic {
  /** @internal The summaries of a frame, or the one summary of a series. */
  protected abstract summaryFrom(results: Table): Value;

  /** @internal The columns to work on, and whether to work within each row. */
  private alongAxis(
    name: string,
    options: Axis,
    rules: Record<string, Rule> = {},
  ): [Table, boolean] {
    const axis = this.ndim === 1 ? oneOf(0) : oneOf(0, 1);
    checkOptions(name, options, { axis, numericOnly: boolean, ...rules });
    if (this.ndim === 2 && options.axis === undefined) {
      throw new TypeError(
        `${name} on a frame needs an axis. Pass { axis: 0 } to go down each column, as pandas does, or { axis: 1 } to go along each row.`,
      );
    }
    return [
      options.numericOnly ? this[TABLE].filter(holdsNumbers) : this[TABLE],
      options.axis === 1,
    ];
  }

  /** @internal */
  protected summarised(
    name: string,
    summary: Summary,
    options: Axis = {},
    rules?: Record<string, Rule>,
  ): Value {
    const [table, byRow] = this.alongAxis(name, options, rules);
    const results = columnOf((byRow ? rowsAsColumns(table) : table.columns).map(summary));
    return this.summaryFrom((byRow ? table : headerOf(table)).withEntries([["", results]]));
  }

  /** @internal */
  private accumulated(name: string, run: (column: Column) => Column, options: Axis = {}): this {
    const [table, byRow] = this.alongAxis(name, options);
    if (!byRow) return this.holding(table.map(run));
    const lines = rowsAsColumns(table).map(run);
    return this.holding(table.map((_, j) => columnOf(lines.map((line) => cellAt(line, j)))));
  }

  /** @internal */
  private labelOfExtreme(name: string, sign: number, options: Axis = {}): Value {
    const [table, byRow] = this.alongAxis(name, options);
    const { labels } = byRow ? headerOf(table) : table;
    return this.summarised(name, (column) => cellAt(labels, placeOfExtreme(column, sign)), options);
  }

  /** The number of values that are not missing. */
  count(options?: Axis): Count {
    return this.summarised("count", SUMMARIES.count, options);
  }

  /** The sum. True counts as 1. */
  sum(options?: Axis): Count {
    return this.summarised("sum", SUMMARIES.sum, options);
  }

  /** The product. */
  prod(options?: Axis): Count {
    return this.summarised("prod", SUMMARIES.prod, options);
  }

  /**
   * The mean. Like every summary, it skips missing values.
   * @example new Series([1, NaN, 3]).mean() // 2
   * @example new DataFrame({ a: [1, 3], b: [10, 30] }).mean({ axis: 0 }).values // [2, 20]
   */
  mean(options?: Axis): Count {
    return this.summarised("mean", SUMMARIES.mean, options);
  }

  /** The middle value. */
  median(options?: Axis): Count {
    return this.summarised("median", SUMMARIES.median, options);
  }

  /** The variance, with the divisor n − 1 unless `ddof` says otherwise. */
  var(options?: Spread): Count {
    return this.summarised("var", (own) => variance(own, options?.ddof), options, {
      ddof: integerFrom(0),
    });
  }

  /** The standard deviation, with the divisor n − 1 unless `ddof` says otherwise. */
  std(options?: Spread): Count {
    return this.summarised("std", (own) => Math.sqrt(variance(own, options?.ddof)), options, {
      ddof: integerFrom(0),
    });
  }

  /** The sample skewness. */
  skew(options?: Axis): Count {
    return this.summarised("skew", SUMMARIES.skew, options);
  }

  /** The smallest value. */
  min(options?: Axis): Cell {
    return this.summarised("min", SUMMARIES.min, options);
  }

  /** The largest value. */
  max(options?: Axis): Cell {
    return this.summarised("max", SUMMARIES.max, options);
  }

  /** The label of the smallest value. */
  idxMin(options?: Axis): Cell {
    return this.labelOfExtreme("idxMin", -1, options);
  }

  /**
   * The label of the largest value.
   * @example new Series({ a: 1, b: 9 }).idxMax() // "b"
   */
  idxMax(options?: Axis): Cell {
    return this.labelOfExtreme("idxMax", 1, options);
  }

  /** The number of distinct values. */
  nUnique(options?: Axis): Count {
    return this.summarised("nUnique", SUMMARIES.nunique, options);
  }

  /** Whether a value is true, or not 0. */
  any(options?: Axis): Truth {
    return this.summarised("any", SUMMARIES.any, options);
  }

  /** Whether every value is true, or not 0. */
  all(options?: Axis): Truth {
    return this.summarised("all", SUMMARIES.all, options);
  }

  /** The value below which the share q (0 to 1) of the values lie. A list of q gives a row for each. */
  quantile(q?: number, options?: Axis): Count;
  quantile(q: readonly number[], options?: Axis): this;
  quantile(q: number | readonly number[] = 0.5, options: Axis = {}): unknown {
    if (typeof q === "number")
      return this.summarised("quantile", (own) => quantile(own, q), options);
    const [table] = this.alongAxis("quantile", { axis: 0, ...options }, { axis: oneOf(0) });
    const columns = table.columns.map((own) => columnOf(q.map((share) => quantile(own, share))));
    return this.holding(new Table(q.length, table.names, columns).withLabels(columnOf(q)));
  }

  /** The running sum. */
  cumSum(options?: Axis): this {
    return this.accumulated("cumSum", RUNNING.cumsum, options);
  }

  /** The running product. */
  cumProd(options?: Axis): this {
    return this.accumulated("cumProd", RUNNING.cumprod, options);
  }

  /** The smallest value so far. */
  cumMin(options?: Axis): this {
    return this.accumulated("cumMin", RUNNING.cummin, options);
  }

  /** The largest value so far. */
  cumMax(options?: Axis): this {
    return this.accumulated("cumMax", RUNNING.cummax, options);
  }

  /** Each value's rank in its column, from 1. By default, equal values share their mean rank. */
  rank(options: { ascending?: boolean; method?: RankMethod } = {}): this {
    checkOptions("rank", options, {
      ascending: boolean,
      method: oneOf("average", "min", "max", "first", "dense"),
    });
    return this.eachColumn((column) => ranks(column, options.method, options.ascending));
  }

  /**
   * Moving windows of this many rows.
   * @example new Series([1, 3, 8]).rolling(2).mean().tail(2).values // [2, 5.5]
   */
  rolling(size: number, options: RollingOptions = {}): Rolling<this> {
    return new Rolling(size, options, (change) => this.eachColumn(change));
  }

  /**
   * The count, mean, spread and range of each column of numbers. If there is none, it gives the
   * count, the number of distinct values, and the most common value of each column.
   * @example new Series([1, 2, 6]).describe().at("mean") // 3
   */
  describe(options: DescribeOptions = {}): this {
    checkOptions("describe", options, { percentiles: listOf(finite), include: oneOf("all") });
    return this.holding(described(this[TABLE], options));
  }
}

export function placeOfExtreme(column: Column, sign: number): number {
  const place = extreme(column, sign);
  if (place >= 0) return place;
  throw new RangeError(`None of the ${lengthOf(column)} cells has a value. Test count() first.`);
}
