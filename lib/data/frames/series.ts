import type * as Danfo from "danfojs-node";
import type * as Polars from "nodejs-polars";
import { anything, checkOptions, oneOf } from "../../core/options";
import { type Cell, cellAt, cellsOf, columnOf, type Dtype } from "../../table/column";
import { heldBy } from "../../table/convert";
import { ranked, tally } from "../../table/order";
import { TABLE, Table } from "../../table/table";
import { Arithmetic } from "./arithmetic";
import { replaceTable, SERIES_BRACKETS } from "./brackets";
import { finishMethods } from "./methods";
import { converted, type DtypeName, lookUpIn, mapLevels } from "./cells";
import { seriesTable } from "./construct";
import { toDanfoSeries } from "./danfo";
import { DataFrame } from "./frame";
import { Grouping } from "./grouping";
import { SeriesGroups } from "./series-groups";
import { type InPlace, Labelled, type Value } from "./labelled";
import { toPolarsSeries } from "./polars";
import { dummies, type DummyOptions, unstacked } from "./reshape";
import { columnFor, type List, type Values } from "./selection";
import { placeOfExtreme, Statistics } from "./statistics";
import { association, modes } from "./summaries";
import { DateMethods } from "./dates";
import { TextMethods } from "./text";
import { Cleaning, type DuplicateOptions, duplicates } from "./cleaning";
import { SeriesEditing } from "./series-editing";
import { type CountOptions, valueCounts } from "./value-counts";

/**
 * One column of values with a label for each, like pandas's Series.
 * @example new Series([3, 1, 2], { name: "v" }).sortValues().index // [1, 2, 0]
 */
export class Series extends SeriesEditing {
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

  /** Whether each value repeats another. */
  duplicated(options: DuplicateOptions = {}): Series {
    return this.eachColumn(() => duplicates("duplicated", this[TABLE], options));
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

finishMethods(Labelled, Cleaning, Arithmetic, Statistics, SeriesEditing, Series);
