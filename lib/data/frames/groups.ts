// What the groups of a frame and of a series share.
import { inspect } from "node:util";
import { boolean, checkOptions, checkValue, oneOf } from "../../core/options";
import { type Cell, type Column, columnOf, tabulate, take } from "../../table/column";
import { checkLength, type Entry, Table } from "../../table/table";
import { shifted } from "./combine";
import { holdsNumbers } from "./cells";
import type { Grouping } from "./grouping";
import { stack } from "./joining";
import { sampler, type SampleOptions, type Value } from "./labelled";
import { columnFor, sliced } from "./selection";
import { Series } from "./series";
import { placeOfExtreme } from "./statistics";
import { quantile, RUNNING, SUMMARIES, type Summary } from "./summaries";

/** The name of a summary in pandas, or a function of a group's values. */
export type Operation = keyof typeof SUMMARIES | ((values: Series) => unknown);
export type Running = keyof typeof RUNNING;
type Only = { numericOnly?: boolean };
type Layout = Only & { perRow?: boolean };

export const nameOf = (operation: Operation | Running): string =>
  typeof operation === "string" ? operation : operation.name || "value";

/** The methods that the groups of a frame and of a series share. `Result` is one of the two. */
export abstract class Groups<Result> {
  /** @internal `names` are the columns to summarise. */
  constructor(
    protected readonly grouping: Grouping,
    protected readonly source: Table,
    protected readonly valueNames = source.names,
  ) {}

  protected abstract holding(table: Table): Result;

  /** The result of one operation on each column. It has a row for each group, or else for each row. */
  protected laidOut(_operation: string, entries: Entry[], perRow = false): Result {
    return this.holding(
      perRow ? this.source.withEntries(entries) : Table.of(entries).withIndex(this.grouping.heads),
    );
  }

  protected summaryOf(name: string, operation: Operation): Column {
    const { grouping, source } = this;
    if (typeof operation === "function") {
      const own = source.pick(name);
      return columnOf(grouping.members.map((rows) => operation(new Series(own.take(rows)))));
    }
    checkValue("agg: an operation", operation, oneOf(...Object.keys(SUMMARIES)));
    return grouping.summarise(source.column(name), SUMMARIES[operation]);
  }

  /** One operation on each of the columns to summarise. */
  private eachColumn(
    operation: string,
    change: (column: Column) => Column,
    layout: Layout = {},
  ): Result {
    const all = this.source.pick(this.valueNames);
    const { entries } = layout.numericOnly ? all.filter(holdsNumbers) : all;
    const changed = entries.map(([name, own]): Entry => [name, change(own)]);
    return this.laidOut(operation, changed, layout.perRow);
  }

  private each(operation: string, summary: Summary, options: Only = {}): Result {
    checkOptions(operation, options, { numericOnly: boolean });
    return this.eachColumn(operation, (own) => this.grouping.summarise(own, summary), options);
  }

  private eachRow(operation: string, change: (part: Column) => Column): Result {
    return this.eachColumn(operation, (own) => this.grouping.within(own, change), { perRow: true });
  }

  private rowsFrom(pick: (rows: Int32Array) => Int32Array, inOrder = true): Result {
    const rows = new Int32Array(this.grouping.members.flatMap((own) => Array.from(pick(own))));
    return this.holding(this.source.take(inOrder ? rows.sort() : rows));
  }

  private labelsOfExtremes(operation: string, sign: number): Result {
    return this.eachColumn(operation, (column) => {
      const rows = this.grouping.members.map((own) => own[placeOfExtreme(take(column, own), sign)]);
      return take(this.source.labels, new Int32Array(rows));
    });
  }

  /** The number of groups. */
  get ngroups(): number {
    return this.grouping.count;
  }

  /** Each group's key with its rows. Several keys come as a list. */
  *[Symbol.iterator](): IterableIterator<[Value, Result]> {
    const keys = this.grouping.heads.toRows();
    for (const [k, rows] of this.grouping.members.entries()) {
      yield [keys[k].length === 1 ? keys[k][0] : keys[k], this.holding(this.source.take(rows))];
    }
  }

  /** The rows of the group with this key. */
  getGroup(key: Cell | Cell[]): Result {
    const wanted = [key].flat();
    checkLength("getGroup: the key", wanted.length, this.grouping.heads.names.length);
    const k = this.grouping.heads
      .toRows()
      .findIndex((row) => row.every((cell, j) => `${cell}` === `${wanted[j]}`));
    if (k < 0)
      throw new RangeError(`There is no group ${JSON.stringify(wanted)}. size() lists them.`);
    return this.holding(this.source.take(this.grouping.members[k]));
  }

  /** The number of values in each group. */
  count = (options?: Only): Result => this.each("count", SUMMARIES.count, options);
  /** The sum of each group. */
  sum = (options?: Only): Result => this.each("sum", SUMMARIES.sum, options);
  /** The product of each group. */
  prod = (options?: Only): Result => this.each("prod", SUMMARIES.prod, options);
  /** The mean of each group. */
  mean = (options?: Only): Result => this.each("mean", SUMMARIES.mean, options);
  /** The middle value of each group. */
  median = (options?: Only): Result => this.each("median", SUMMARIES.median, options);
  /** The standard deviation of each group, with the divisor n − 1. */
  std = (options?: Only): Result => this.each("std", SUMMARIES.std, options);
  /** The variance of each group, with the divisor n − 1. */
  var = (options?: Only): Result => this.each("var", SUMMARIES.var, options);
  /** The smallest value of each group. */
  min = (options?: Only): Result => this.each("min", SUMMARIES.min, options);
  /** The largest value of each group. */
  max = (options?: Only): Result => this.each("max", SUMMARIES.max, options);
  /** The most common value of each group. */
  mode = (options?: Only): Result => this.each("mode", SUMMARIES.mode, options);
  /** The number of distinct values in each group. */
  nUnique = (options?: Only): Result => this.each("nunique", SUMMARIES.nunique, options);
  /** Whether a value of each group is true. */
  any = (options?: Only): Result => this.each("any", SUMMARIES.any, options);
  /** Whether every value of each group is true. */
  all = (options?: Only): Result => this.each("all", SUMMARIES.all, options);
  /** The first value of each group that is not missing. */
  first = (options?: Only): Result => this.each("first", SUMMARIES.first, options);
  /** The last value of each group that is not missing. */
  last = (options?: Only): Result => this.each("last", SUMMARIES.last, options);
  /** The value below which the share q of each group lies. */
  quantile = (q = 0.5, options?: Only): Result =>
    this.each("quantile", (own) => quantile(own, q), options);
  /** The label of each group's largest value. */
  idxMax = (): Result => this.labelsOfExtremes("idxmax", 1);
  /** The label of each group's smallest value. */
  idxMin = (): Result => this.labelsOfExtremes("idxmin", -1);
  /** The running sum within each group. */
  cumSum = (): Result => this.eachRow("cumsum", RUNNING.cumsum);
  /** The running product within each group. */
  cumProd = (): Result => this.eachRow("cumprod", RUNNING.cumprod);
  /** The smallest value so far within each group. */
  cumMin = (): Result => this.eachRow("cummin", RUNNING.cummin);
  /** The largest value so far within each group. */
  cumMax = (): Result => this.eachRow("cummax", RUNNING.cummax);
  /** The values moved down within each group. */
  shift = (periods = 1): Result => this.eachRow("shift", (own) => shifted(own, periods));

  /** The first rows of each group, in their original order. */
  head(count = 5): Result {
    return this.rowsFrom((rows) => sliced(`:${count}`, rows.length).map((k) => rows[k]));
  }

  /** The last rows of each group, in their original order. */
  tail(count = 5): Result {
    return this.rowsFrom((rows) =>
      sliced(count ? `${-count}:` : ":0", rows.length).map((k) => rows[k]),
    );
  }

  /** Rows drawn at random from each group. With a seed, they are those that pandas draws. */
  sample(count: number | SampleOptions = 1, options?: SampleOptions): Result {
    const draw = sampler(count, options);
    return this.rowsFrom((rows) => draw(rows.length).map((k) => rows[k]), false);
  }

  /** The rows of the groups that pass a test. */
  filter(test: (group: Result) => boolean): Result {
    return this.rowsFrom((rows) =>
      test(this.holding(this.source.take(rows))) ? rows : new Int32Array(0),
    );
  }

  /**
   * A value for each row: a summary of its group, or its entry in what a function makes of the group.
   * @example new DataFrame({ k: ["a", "b", "a"], v: [1, 5, 3] }).groupby("k").column("v").transform("mean").values // [2, 5, 2]
   */
  transform(operation: Operation | Running): Result {
    const { grouping, source } = this;
    const changed = (name: string): Column => {
      if (typeof operation === "function") {
        const own = source.pick(name);
        return grouping.within(own.columns[0], (_, rows) => {
          const part = own.take(rows);
          return columnFor(part, operation(new Series(part)));
        });
      }
      if (Object.hasOwn(RUNNING, operation))
        return grouping.within(source.column(name), RUNNING[operation as Running]);
      return grouping.broadcast(this.summaryOf(name, operation as Operation));
    };
    return this.holding(source.withEntries(this.valueNames.map((name) => [name, changed(name)])));
  }

  /** The groups' results under one another, labelled by their keys and then by their own labels. */
  protected stackedResults(results: Table[]): Table {
    const owners = new Int32Array(results.flatMap(({ rows }, k) => tabulate(rows, () => k)));
    const all = stack(results);
    const keys = this.grouping.heads.selectRows(owners);
    const inner = all.keys.entries.map(([name, own]): Entry => [
      keys.find(name) < 0 && name ? name : `level_${keys.names.length}`,
      own,
    ]);
    return all.withIndex(keys.withEntries([...keys.entries, ...inner]));
  }

  /** @internal */
  [inspect.custom](): string {
    return `${this.ngroups} groups. Summarise them with size(), mean() or agg(…).`;
  }
}
