// The methods of a Series that pick, change and sort its values.
import { anything, boolean, checkOptions, required, text } from "../../core/options";
import { type Cell, cellAt, type Column, columnOf, numberColumn } from "../../table/column";
import { sortOrder } from "../../table/order";
import { TABLE, Table } from "../../table/table";
import { replaceTable } from "./brackets";
import type { DataFrame } from "./frame";
import { stack } from "./joining";
import { type InPlace, type Value } from "./labelled";
import {
  byLabel,
  byPosition,
  checkedPosition,
  completeRows,
  type Finder,
  isScalar,
  type List,
  listColumn,
  rowLabelled,
  select,
  type Values,
  withCells,
  withoutRows,
} from "./selection";
import { Statistics } from "./statistics";

export abstract class SeriesEditing extends Statistics<number, boolean, Value> {
  /** @internal */
  protected get cellColumn(): Column {
    return this[TABLE].columns[0];
  }

  abstract toFrame(name?: string): DataFrame;

  /** The value with this label. */
  at(label: Cell | Cell[]): Value {
    return cellAt(this.cellColumn, rowLabelled(this[TABLE], label));
  }

  /** The value at this position. A negative position counts from the end. */
  iat(position: number): Value {
    return cellAt(this.cellColumn, checkedPosition(position, this[TABLE].rows));
  }

  private selected(wanted: unknown, find: Finder): Value {
    const { rows, isOne } = select(this[TABLE], wanted, find);
    return isOne ? cellAt(this.cellColumn, rows[0]) : this.holding(this[TABLE].take(rows));
  }

  /**
   * The values with these labels, or for which a mask is true.
   * @example const s = new Series([5, 1, 7]); s.loc(s.gt(2)).values // [5, 7]
   */
  loc(rows: List): this;
  loc(label: Cell): Value;
  loc(rows: unknown): Value {
    return this.selected(rows, byLabel);
  }

  /** The values at these positions, or in a slice such as "2:5". */
  iloc(rows: List | string): this;
  iloc(position: number): Value;
  iloc(rows: unknown): Value {
    return this.selected(rows, byPosition);
  }

  /** Changes the values with these labels, or for which a mask is true: pandas's `s[rows] = values`. */
  set(rows: Cell | List, values: Values): void {
    const table = this[TABLE];
    replaceTable(
      this,
      table.map((column) => withCells(table, column, select(table, rows, byLabel).rows, values)),
    );
  }

  /** The same values with other labels. */
  setIndex(labels: List, options?: InPlace): this;
  setIndex(labels: List): this {
    return this.holding(this[TABLE].withLabels(listColumn(labels)));
  }

  /** Numbers the values from 0. With `drop: false`, it gives a frame of the labels and the values. */
  resetIndex(options?: InPlace & { drop?: true }): this;
  resetIndex(options: { drop: false; name?: string }): DataFrame;
  resetIndex(options: { drop?: boolean; name?: string } = {}): this | DataFrame {
    checkOptions("resetIndex", options, { drop: boolean, name: text });
    if (options.drop === false) return this.toFrame(options.name).resetIndex({ drop: false });
    if (options.drop || !this[TABLE].index?.names[0])
      return this.holding(this[TABLE].withIndex(undefined));
    throw new TypeError(
      "resetIndex: pass { drop: false } to keep the labels as a column of a frame, or { drop: true } to lose them.",
    );
  }

  /** The series with more values at its end, under these labels. */
  append(values: Values, labels: Values, options?: InPlace): this;
  append(values: Values, labels: Values): this {
    const [column, index] = [values, labels].map((own) =>
      isScalar(own) ? columnOf([own]) : listColumn(own),
    );
    return this.holding(
      stack([this[TABLE], Table.ofColumn(column, this[TABLE].names[0]).withLabels(index)]),
    );
  }

  /** The series without these labels. */
  drop(options: InPlace & { index: Cell | List }): this {
    checkOptions("drop", options, { index: required(anything), inplace: boolean });
    return this.holding(withoutRows(this[TABLE], options.index));
  }

  /** The series without its missing values. */
  dropNa(options: InPlace = {}): this {
    checkOptions("dropNa", options, { inplace: boolean });
    return this.holding(this[TABLE].take(completeRows(this[TABLE])));
  }

  /** The values in order, with their labels. Ties keep their order, and missing values come last. */
  sortValues(options: InPlace & { ascending?: boolean } = {}): this {
    checkOptions("sortValues", options, { ascending: boolean, inplace: boolean });
    return this.holding(this[TABLE].take(sortOrder([this.cellColumn], options.ascending)));
  }

  /** The positions that would sort the values. */
  argSort(options: { ascending?: boolean } = {}): this {
    checkOptions("argSort", options, { ascending: boolean });
    return this.eachColumn((column) =>
      numberColumn(new Float64Array(sortOrder([column], options.ascending))),
    );
  }

  /** The largest values, from the largest down. */
  nLargest(count = 5): this {
    return this.sortValues({ ascending: false }).head(count);
  }

  /** The smallest values, from the smallest up. */
  nSmallest(count = 5): this {
    return this.sortValues().head(count);
  }
}
