import type * as Danfo from "danfojs-node";
import type * as Polars from "nodejs-polars";
import { anything, boolean, checkOptions, oneOf, required, text } from "../../core/options";
import {
  type Cell,
  cellAt,
  cellsOf,
  type Column,
  columnOf,
  countLevels,
  type Dtype,
  numberColumn,
} from "../../table/column";
import { heldBy } from "../../table/convert";
import { ranked, sortOrder, tally } from "../../table/order";
import { positionsUpTo, TABLE, Table } from "../../table/table";
import { Arithmetic } from "./arithmetic";
import { replaceTable, SERIES_BRACKETS } from "./brackets";
import { finishMethods } from "./methods";
import { converted, type DtypeName, lookUpIn, mapLevels } from "./cells";
import { seriesTable } from "./construct";
import { toDanfoSeries } from "./danfo";
import { DataFrame } from "./frame";
import { Grouping } from "./grouping";
import { SeriesGroups } from "./series-groups";
import { stack } from "./joining";
import { type DuplicateOptions, duplicates, type InPlace, Labelled, type Value } from "./labelled";
import { toPolarsSeries } from "./polars";
import { dummies, type DummyOptions, unstacked } from "./reshape";
import {
  byLabel,
  byPosition,
  checkedPosition,
  columnFor,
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
import { placeOfExtreme, Statistics } from "./statistics";
import { association, counted, modes } from "./summaries";
import { DateMethods } from "./dates";
import { TextMethods } from "./text";

export interface CountOptions {
  /** Gives shares in place of counts. */
  normalize?: boolean;
  /** Starts with the rarest value. */
  ascending?: boolean;
  /** False counts the missing values too. */
  dropna?: boolean;
  /** False keeps the order in which the values first appear. */
  sort?: boolean;
}

export function valueCounts(table: Table, options: CountOptions): Series {
  checkOptions("valueCounts", options, {
    normalize: boolean,
    ascending: boolean,
    dropna: boolean,
    sort: boolean,
  });
  const { normalize, ascending = false, dropna, sort = true } = options;
  let counts = new Series(counted(table, dropna));
  const [first] = table.columns;
  if (table.names.length === 1 && first.type === "category" && dropna !== false) {
    const levels = { ...first, codes: positionsUpTo(first.levels.length) };
    const sizes = numberColumn(new Float64Array(countLevels(first)));
    counts = new Series(Table.ofColumn(sizes, "count").withLabels(levels, table.names[0]));
  }
  if (sort) counts = counts.sortValues({ ascending });
  return normalize ? counts.div(counts.sum()).rename("proportion") : counts;
}

/**
 * One column of values with a label for each, like pandas's Series.
 * @example new Series([3, 1, 2], { name: "v" }).sortValues().index // [1, 2, 0]
 */
export class Series extends Statistics<number, boolean, Value> {
  /** @param data a list, a vector, another series, or an object of values by label */
  constructor(data?: Values | Record<string, Cell>, options?: { index?: List; name?: string });
  /** @internal */
  constructor(table: Table);
  constructor(data: unknown = [], options = {}) {
    super(seriesTable(data, options));
    return new Proxy(this, SERIES_BRACKETS as ProxyHandler<object>) as this;
  }

  /** @internal */
  protected summaryFrom(results: Table): Cell {
    return cellAt(results.columns[0], 0);
  }

  private get cellColumn(): Column {
    return this[TABLE].columns[0];
  }

  get ndim(): 1 {
    return 1;
  }

  /** The name, which is that of the column for a series from a frame. */
  get name(): string {
    return this[TABLE].names[0];
  }

  set name(name: string) {
    replaceTable(this, this[TABLE].withNames([String(name)]));
  }

  /** The type of the values. */
  get dtype(): Dtype {
    return this.cellColumn.type;
  }

  /** The values, as a new list each time. */
  get values(): Value[] {
    return cellsOf(this.cellColumn);
  }

  /** Methods on text, such as `str.toLowerCase()` and `str.includes("a")`. */
  get str(): TextMethods {
    return new TextMethods(this[TABLE]);
  }

  /** The parts of dates, such as `dt.year()`. */
  get dt(): DateMethods {
    return new DateMethods(this[TABLE]);
  }

  [Symbol.iterator](): IterableIterator<Value> {
    return this.values.values();
  }

  /** The values, as a new list. */
  toList(): Value[] {
    return this.values;
  }

  /** Each label with its value. */
  items(): [Value, Value][] {
    const { index } = this;
    return this.values.map((value, row) => [index[row], value]);
  }

  /** An object of the values by label. */
  toDict(): Record<string, Value> {
    return Object.fromEntries(this.items());
  }

  /** The values under the name of the series. */
  toJSON(): Record<string, Value[]> {
    return { [this.name]: this.values };
  }

  /** A frame with this one column. */
  toFrame(name = this.name || "0"): DataFrame {
    return new DataFrame(this[TABLE].withNames([name]));
  }

  /** A copy as a series of polars, without the labels. */
  toPolars(): Polars.Series {
    return toPolarsSeries(this.name, this.cellColumn);
  }

  /** A copy as a series of danfo. */
  toDanfo(): Danfo.Series {
    return toDanfoSeries(this[TABLE]);
  }

  /** The same series under another name. */
  rename(name: string): Series {
    return new Series(this, { name });
  }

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
    return isOne ? cellAt(this.cellColumn, rows[0]) : new Series(this[TABLE].take(rows));
  }

  /**
   * The values with these labels, or for which a mask is true.
   * @example const s = new Series([5, 1, 7]); s.loc(s.gt(2)).values // [5, 7]
   */
  loc(rows: List): Series;
  loc(label: Cell): Value;
  loc(rows: unknown): Value {
    return this.selected(rows, byLabel);
  }

  /** The values at these positions, or in a slice such as "2:5". */
  iloc(rows: List | string): Series;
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
  setIndex(labels: List, options?: InPlace): Series;
  setIndex(labels: List): Series {
    return new Series(this[TABLE].withLabels(listColumn(labels)));
  }

  /** Numbers the values from 0. With `drop: false`, it gives a frame of the labels and the values. */
  resetIndex(options?: InPlace & { drop?: true }): Series;
  resetIndex(options: { drop: false; name?: string }): DataFrame;
  resetIndex(options: { drop?: boolean; name?: string } = {}): Series | DataFrame {
    checkOptions("resetIndex", options, { drop: boolean, name: text });
    if (options.drop === false) return this.toFrame(options.name).resetIndex({ drop: false });
    if (options.drop || !this[TABLE].index?.names[0])
      return new Series(this[TABLE].withIndex(undefined));
    throw new TypeError(
      "resetIndex: pass { drop: false } to keep the labels as a column of a frame, or { drop: true } to lose them.",
    );
  }

  /** The series with more values at its end, under these labels. */
  append(values: Values, labels: Values, options?: InPlace): Series;
  append(values: Values, labels: Values): Series {
    const [column, index] = [values, labels].map((own) =>
      isScalar(own) ? columnOf([own]) : listColumn(own),
    );
    return new Series(stack([this[TABLE], Table.ofColumn(column, this.name).withLabels(index)]));
  }

  /** The series without these labels. */
  drop(options: InPlace & { index: Cell | List }): Series {
    checkOptions("drop", options, { index: required(anything), inplace: boolean });
    return new Series(withoutRows(this[TABLE], options.index));
  }

  /** The series without its missing values. */
  dropNa(options: InPlace = {}): Series {
    checkOptions("dropNa", options, { inplace: boolean });
    return new Series(this[TABLE].take(completeRows(this[TABLE])));
  }

  /** Whether each value repeats another. */
  duplicated(options: DuplicateOptions = {}): Series {
    return this.eachColumn(() => duplicates("duplicated", this[TABLE], options));
  }

  /** The values in order, with their labels. Ties keep their order, and missing values come last. */
  sortValues(options: InPlace & { ascending?: boolean } = {}): Series {
    checkOptions("sortValues", options, { ascending: boolean, inplace: boolean });
    return new Series(this[TABLE].take(sortOrder([this.cellColumn], options.ascending)));
  }

  /** The positions that would sort the values. */
  argSort(options: { ascending?: boolean } = {}): Series {
    checkOptions("argSort", options, { ascending: boolean });
    return this.eachColumn((column) =>
      numberColumn(new Float64Array(sortOrder([column], options.ascending))),
    );
  }

  /** The largest values, from the largest down. */
  nLargest(count = 5): Series {
    return this.sortValues({ ascending: false }).head(count);
  }

  /** The smallest values, from the smallest up. */
  nSmallest(count = 5): Series {
    return this.sortValues().head(count);
  }

  /** The position of the largest value. */
  argMax(): number {
    return placeOfExtreme(this.cellColumn, 1);
  }

  /** The position of the smallest value. */
  argMin(): number {
    return placeOfExtreme(this.cellColumn, -1);
  }

  /** Whether each value lies between the two, which are included. */
  between(low: Cell | Date, high: Cell | Date): Series {
    return this.ge(low).and(this.le(high));
  }

  /** The distinct values, in the order in which they first appear. */
  unique(): Series {
    return new Series(this[TABLE].selectRows(tally(ranked(this.cellColumn, false)).firsts));
  }

  /**
   * How often each value occurs, from the most common down.
   * @example new Series(["a", "b", "b"]).valueCounts().items() // [["b", 2], ["a", 1]]
   */
  valueCounts(options: CountOptions = {}): Series {
    return valueCounts(this[TABLE], options);
  }

  /** A sorted list of the most common values. */
  mode(): Value[] {
    return modes(this.cellColumn);
  }

  /** The correlation with another series, over the rows in which both have a value. */
  corr(other: List, options: { method?: "pearson" | "spearman" } = {}): number {
    checkOptions("corr", options, { method: oneOf("pearson", "spearman") });
    return association(
      this.cellColumn,
      columnFor(this[TABLE], other, "missing"),
      options.method ?? "pearson",
    );
  }

  /** The covariance with another series. */
  cov(other: List): number {
    return association(this.cellColumn, columnFor(this[TABLE], other, "missing"), "covariance");
  }

  /**
   * Each value passed through a function, or looked up in an object, a Map or a series. A value
   * that is not found becomes missing, whereas `replace` keeps it.
   * @example new Series(["no", "yes"]).map({ no: 0, yes: 1 }).values // [0, 1]
   */
  map(
    mapper:
      | ((value: Value, position: number) => unknown)
      | Record<string, unknown>
      | Map<Value, unknown>
      | Series,
  ): Series {
    if (typeof mapper === "function")
      return this.eachColumn(() => columnOf(this.values.map((value, i) => mapper(value, i))));
    const pairs = heldBy(mapper)
      ? (mapper as Series).items()
      : mapper instanceof Map
        ? mapper
        : Object.entries(mapper);
    return this.eachColumn((column) => mapLevels(column, lookUpIn(pairs)));
  }

  /** Each value passed through a function. */
  apply(change: (value: Value) => unknown): Series {
    return this.map((value) => change(value));
  }

  /** The values converted to another type, such as "float", "int", "string" or "category". */
  asType(type: DtypeName, options?: InPlace): Series;
  asType(type: DtypeName): Series {
    return this.eachColumn((column) => converted(column, type));
  }

  /** A frame with a 0/1 column for each distinct value. */
  getDummies(options: DummyOptions = {}): DataFrame {
    return new DataFrame(
      dummies(this[TABLE], { columns: this[TABLE].names, prefix: "", ...options }),
    );
  }

  /** The values in groups, by the entries of a list or of another series. */
  groupby(keys: List): SeriesGroups {
    const name = heldBy(keys)?.names[0] ?? "";
    return new SeriesGroups(
      new Grouping(Table.ofColumn(columnFor(this[TABLE], keys), name)),
      this[TABLE],
    );
  }

  /** For a result of grouping by several keys: a frame with a column for each value of the last key. */
  unstack(options: { fillValue?: Cell } = {}): DataFrame {
    checkOptions("unstack", options, { fillValue: anything });
    return new DataFrame(unstacked(this[TABLE], options.fillValue));
  }
}

finishMethods(Labelled, Arithmetic, Statistics, Series);
