// Which rows form each group. As in pandas, the groups are sorted by their keys, and a row with a
// missing key is in none.
import {
  type Column,
  columnOf,
  isNumeric,
  numberColumn,
  stacked,
  tabulate,
  take,
} from "../../table/column";
import { buckets, combined, firstRows, ranked } from "../../table/order";
import type { Table } from "../../table/table";
import { SUMMARIES, type Summary } from "./summaries";

export class Grouping {
  /** Each row's group. A row that is in none has `count`. */
  readonly codes: Int32Array;
  readonly count: number;
  /** The keys of each group. */
  readonly heads: Table;
  private madeMembers?: Int32Array[];

  constructor(readonly keys: Table) {
    const parts = keys.columns.map((column) => ranked(column));
    const { codes, count } = combined(parts);
    const isGroup = (row: number): boolean =>
      row >= 0 && parts.every((part) => part.codes[row] < part.count);
    const heads = firstRows({ codes, count }).filter(isGroup);
    const numbers = new Int32Array(count + 1).fill(heads.length);
    heads.forEach((row, group) => (numbers[codes[row]] = group));
    if (heads.length < count)
      for (let row = 0; row < codes.length; row++) codes[row] = numbers[codes[row]];
    this.codes = codes;
    this.count = heads.length;
    this.heads = keys.selectRows(heads);
  }

  /** The rows of each group. */
  get members(): Int32Array[] {
    if (this.madeMembers) return this.madeMembers;
    const { rows, starts } = buckets(this);
    return (this.madeMembers = tabulate(this.count, (k) =>
      rows.subarray(starts[k], starts[k + 1]),
    ));
  }

  /** Each group's sum and count in one pass, without sorting. Kahan's correction keeps the digits. */
  private sums(values: Float64Array): { sums: Float64Array; sizes: Float64Array } {
    const { codes, count } = this;
    const [sums, errors, sizes] = tabulate(3, () => new Float64Array(count + 1));
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      const k = codes[row];
      const term = values[row] - errors[k];
      const sum = sums[k] + term;
      const error = sum - sums[k] - term;
      errors[k] = Number.isNaN(error) ? 0 : error;
      sums[k] = sum;
      sizes[k]++;
    }
    return { sums, sizes };
  }

  private variances(values: Float64Array): Float64Array {
    const { codes } = this;
    const { sums, sizes } = this.sums(values);
    const [means, squares] = [sums.map((sum, k) => sum / sizes[k]), new Float64Array(sums.length)];
    for (let row = 0; row < values.length; row++) {
      if (!Number.isNaN(values[row])) squares[codes[row]] += (values[row] - means[codes[row]]) ** 2;
    }
    return squares.map((sum, k) => (sizes[k] > 1 ? sum / (sizes[k] - 1) : NaN));
  }

  /** Each group's largest value for the sign 1, and its smallest for −1. */
  private extremes(values: Float64Array, sign: number): Float64Array {
    const { codes } = this;
    const best = new Float64Array(this.count + 1).fill(NaN);
    for (let row = 0; row < values.length; row++) {
      const k = codes[row];
      if (sign * values[row] > sign * best[k] || Number.isNaN(best[k])) best[k] = values[row];
    }
    return best;
  }

  /** The commonest summaries of numbers, which need no sorting of the rows into their groups. */
  private quickly(values: Float64Array, summary: Summary): Float64Array | undefined {
    if (summary === SUMMARIES.min) return this.extremes(values, -1);
    if (summary === SUMMARIES.max) return this.extremes(values, 1);
    if (summary === SUMMARIES.var) return this.variances(values);
    if (summary === SUMMARIES.std) return this.variances(values).map(Math.sqrt);
    if (summary === SUMMARIES.count) return this.sums(values).sizes;
    if (summary === SUMMARIES.sum) return this.sums(values).sums;
    if (summary !== SUMMARIES.mean) return undefined;
    const { sums, sizes } = this.sums(values);
    return sums.map((sum, k) => sum / sizes[k]);
  }

  /** One summary of the column for each group. */
  summarise(column: Column, summary: Summary): Column {
    const { count, min, max, first, last, mode } = SUMMARIES;
    const quick = isNumeric(column) && this.quickly(column.values, summary);
    if (quick)
      return numberColumn(quick.subarray(0, this.count), summary === count ? "int64" : column.type);
    const keepsType = ([min, max, first, last, mode] as Summary[]).includes(summary);
    return columnOf(
      this.members.map((rows) => summary(take(column, rows))),
      keepsType ? column.type : undefined,
    );
  }

  /** Each group's part of the column changed, and put back in the order of the rows. */
  within(column: Column, change: (part: Column, rows: Int32Array) => Column): Column {
    const sources = new Int32Array(this.codes.length).fill(-1);
    let at = 0;
    for (const rows of this.members) for (const row of rows) sources[row] = at++;
    return take(stacked(this.members.map((rows) => change(take(column, rows), rows))), sources);
  }

  /** For each row, the summary of its group. */
  broadcast(summaries: Column): Column {
    return take(
      summaries,
      this.codes.map((group) => (group < this.count ? group : -1)),
    );
  }
}
