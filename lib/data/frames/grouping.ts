// Which rows form each group. As in pandas, the groups are sorted by their keys, and a row with a
// missing key is in none.
import { type Column, columnOf, numberColumn, stacked, tabulate, take } from "../../table/column";
import { buckets, combined, ranked } from "../../table/order";
import type { Table } from "../../table/table";
import { asNumbers } from "./cells";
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
    const firsts = new Int32Array(count + 1).fill(-1);
    for (let row = codes.length - 1; row >= 0; row--) firsts[codes[row]] = row;
    const isGroup = (row: number): boolean =>
      row >= 0 && parts.every((part) => part.codes[row] < part.count);
    const heads = firsts.filter(isGroup);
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

  /** Sums in one pass over the rows, without sorting them. Kahan's correction keeps the digits. */
  private sums(values: Float64Array, asMeans: boolean): Float64Array {
    const { codes, count } = this;
    const [sums, errors, sizes] = tabulate(3, () => new Float64Array(count + 1));
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      const k = codes[row];
      const term = values[row] - errors[k];
      const sum = sums[k] + term;
      errors[k] = sum - sums[k] - term || 0;
      sums[k] = sum;
      sizes[k]++;
    }
    return (asMeans ? sums.map((sum, k) => sum / sizes[k]) : sums).subarray(0, count);
  }

  /** One summary of the column for each group. */
  summarise(column: Column, summary: Summary): Column {
    const { sum, mean, min, max, first, last, mode } = SUMMARIES;
    if (summary === sum) return numberColumn(this.sums(asNumbers(column), false), column.type);
    if (summary === mean) return { type: "float64", values: this.sums(asNumbers(column), true) };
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
