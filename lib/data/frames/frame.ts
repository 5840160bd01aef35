import type * as Danfo from "danfojs-node";
import type * as Polars from "nodejs-polars";
import type { NDArray } from "../../array/ndarray";
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  listOf,
  oneOf,
  required,
  text,
} from "../../core/options";
import { type Cell, cellsOf, type Column, columnOf, type Dtype } from "../../table/column";
import { isSeries, toTable } from "../../table/convert";
import { type Entry, Table, TABLE } from "../../table/table";
import { FRAME_BRACKETS } from "./brackets";
import { finishMethods } from "./methods";
import { toDanfoFrame } from "./danfo";
import { FrameStatistics } from "./frame-statistics";
import { Grouping } from "./grouping";
import { FrameGroups } from "./frame-groups";
import { type MergeOptions, merged, stack } from "./joining";
import { type InPlace, type Names, type Value } from "./labelled";
import { runSql, toPolarsFrame } from "./polars";
import {
  dummies,
  type DummyOptions,
  melted,
  type MeltOptions,
  pivoted,
  type PivotOptions,
} from "./reshape";
import { columnFor, headerOf, isScalar, type List, listColumn, type Values } from "./selection";
import { Series } from "./series";
import { rowsAsColumns } from "./statistics";
import { type FrameOptions, frameTable } from "./construct";

/** A frame of ours, of danfo's or of polars'. */
export type AnyFrame = { readonly columns: string[] };

type FrameData =
  Record<string, Values | Record<string, Cell>> | readonly unknown[] | NDArray | AnyFrame | Series;

/**
 * A table with named columns and labelled rows, like pandas's DataFrame.
 * @example new DataFrame({ name: ["Ann", "Bo"], age: [38, 7] }).shape // [2, 2]
 * @example new DataFrame(np.eye(2), { columns: ["x", "y"] })["y"].values // [0, 1]
 */
export class DataFrame extends FrameStatistics {
  /** @param data an object of columns, a list of records or of rows, a matrix, or another frame */
  constructor(data?: FrameData, options?: FrameOptions);
  /** @internal */
  constructor(table: Table);
  constructor(data: unknown = {}, options: FrameOptions = {}) {
    super(frameTable(data, options));
    return new Proxy(this, FRAME_BRACKETS as ProxyHandler<object>) as this;
  }

  /** @internal */
  protected summaryFrom(results: Table): Series {
    return new Series(results);
  }

  get ndim(): 2 {
    return 2;
  }

  /** The type of each column, as a list. */
  get dtypes(): Dtype[] {
    return this[TABLE].columns.map(({ type }) => type);
  }

  /** The type of each column, as a series by name. */
  get ctypes(): Series {
    return new Series(this.dtypes, { index: this.columns });
  }

  /** The rows, as new lists each time. In a loop, take them once, or use `iat`. */
  get values(): Value[][] {
    return this[TABLE].toRows();
  }

  /** The frame with its rows as columns. */
  get T(): DataFrame {
    const table = this[TABLE];
    const columns = rowsAsColumns(table);
    return new DataFrame(
      headerOf(table).withEntries(
        cellsOf(table.labels).map((label, i) => [`${label}`, columns[i]]),
      ),
    );
  }

  /** The same as `T`. */
  transpose(): DataFrame {
    return this.T;
  }

  /** Each row as an object. */
  toRecords(): Record<string, Value>[] {
    return this[TABLE].toRecords();
  }

  /** The same as `toRecords`, for `JSON.stringify`. */
  toJSON(): Record<string, Value>[] {
    return this.toRecords();
  }

  /** Each label with its row. */
  iterRows(): [Value, Record<string, Value>][] {
    const { index } = this;
    return this.toRecords().map((record, row) => [index[row], record]);
  }

  /** A copy as a frame of polars. All numbers are Float64, and labels with a name are columns. */
  toPolars(): Polars.DataFrame {
    return toPolarsFrame(this[TABLE]);
  }

  /** A copy as a frame of danfo, which computes in danfo's own way. */
  toDanfo(): Danfo.DataFrame {
    return toDanfoFrame(this[TABLE]);
  }

  /**
   * Runs a query through polars. This frame is the table `self` or `df`.
   * @param others more frames, under their names in the query
   * @example new DataFrame({ k: ["a", "a"], v: [1, 2] }).sql("select k, sum(v) from self group by k").values // [["a", 3]]
   */
  sql(query: string, others: Record<string, AnyFrame> = {}): DataFrame {
    checkValue("sql: the query", query, text);
    const named = Object.entries({ self: this, df: this, ...others }).filter(([name]) =>
      query.includes(name),
    );
    return new DataFrame(
      runSql(
        query,
        Object.fromEntries(named.map(([name, frame]) => [name, toTable("sql", frame)])),
      ),
    );
  }

  /** The rows with the largest values in these columns. */
  nLargest(count: number, columns: Names): DataFrame {
    return this.sortValues(columns, { ascending: false }).head(count);
  }

  /** The rows with the smallest values in these columns. */
  nSmallest(count: number, columns: Names): DataFrame {
    return this.sortValues(columns).head(count);
  }

  /**
   * Calls a function with each row as an object: pandas's `df.apply(f, axis=1)`.
   * @example new DataFrame({ a: [1, 2], b: [3, 4] }).mapRows((row) => row.a * row.b).values // [3, 8]
   */
  mapRows(change: (row: Record<string, Value>) => unknown): Series {
    return new Series(
      this[TABLE].withEntries([["", columnOf(this.toRecords().map((row) => change(row)))]]),
    );
  }

  /** Calls a function with each column: pandas's `df.apply(f)`. Single values give a series. */
  mapColumns(change: (column: Series) => unknown): Value {
    const { columns } = this;
    const results = columns.map((name) => change(this.column(name).copy()));
    if (results.every(isScalar)) return new Series(results, { index: columns });
    const index = results.every(isSeries) ? undefined : this.index;
    return new DataFrame(Object.fromEntries(columns.map((name, j) => [name, results[j] as List])), {
      index,
      columns,
    });
  }

  /** Calls a function with each column (axis 0) or each row (axis 1) as a plain list. */
  apply(change: (cells: Value[]) => unknown, options: { axis: 0 | 1 }): Value {
    checkOptions("apply", options ?? {}, { axis: required(oneOf(0, 1)) });
    if (options.axis === 0) return this.mapColumns((column) => change(column.values));
    const results = this.values.map((row) => change(row));
    const { index, columns } = this;
    return Array.isArray(results[0])
      ? new DataFrame(results, { index, columns })
      : new Series(results, { index });
  }

  /** Calls a function with each cell. */
  applyMap(change: (cell: Value) => unknown): DataFrame {
    return this.eachColumn((column) => columnOf(cellsOf(column).map((cell) => change(cell))));
  }

  /**
   * Replaces each column of text by a 0/1 column for each of its values.
   * @example new DataFrame({ sex: ["f", "m"] }).getDummies().columns // ["sex_f", "sex_m"]
   */
  getDummies(options: InPlace & DummyOptions = {}): DataFrame {
    return new DataFrame(dummies(this[TABLE], options));
  }

  /**
   * The rows in groups, by the values of some columns or of a series. A summary of the groups has
   * the keys as columns, and names such as `age_mean`. With `asIndex` it has pandas's layout.
   * @example new DataFrame({ k: ["a", "b", "a"], v: [1, 5, 3] }).groupby("k").column("v").mean().items() // [["a", 2], ["b", 5]]
   */
  groupby(
    by: string | Series | readonly (string | Series)[],
    options: { asIndex?: boolean } = {},
  ): FrameGroups {
    checkOptions("groupby", options, { asIndex: boolean });
    const table = this[TABLE];
    const given = (Array.isArray(by) ? by : [by]) as (string | Series)[];
    if (given.length === 0) throw new RangeError('groupby needs a column, as in groupby("sex").');
    const keyOf = (name: string): Column =>
      (table.find(name) < 0 && table.keys.find(name) >= 0 ? table.keys : table).column(name);
    const keys = given.map((key): Entry =>
      key instanceof Series ? [key.name, columnFor(table, key)] : [key, keyOf(key)],
    );
    const values = table.names.filter((name) => !given.includes(name));
    return new FrameGroups(new Grouping(Table.of(keys)), table, values, !!options.asIndex);
  }

  /**
   * Joins the rows that have equal keys, as pandas's `merge` does.
   * @example new DataFrame({ id: [1, 2] }).merge(new DataFrame({ id: [2], v: [9] }), { on: "id" }).values // [[2, 9]]
   */
  merge(right: AnyFrame | Series, options: MergeOptions = {}): DataFrame {
    return new DataFrame(merged(this[TABLE], toTable("merge", right), options));
  }

  /** Joins the rows that have equal labels. By default it keeps those of this frame. */
  join(right: AnyFrame | Series, options: Pick<MergeOptions, "how" | "suffixes"> = {}): DataFrame {
    checkOptions("join", options, { how: anything, suffixes: listOf(text) });
    const key = "\0labels";
    const [a, b] = [this[TABLE], toTable("join", right)].map((table) =>
      table.withColumn(key, table.labels),
    );
    const both = merged(a, b, { how: "left", suffixes: ["", ""], ...options, on: key });
    return new DataFrame(both.without(key).withLabels(both.column(key), a.keys.names[0]));
  }

  /** The frame with more rows at its end, under these labels. `concat` is the general form. */
  append(rows: AnyFrame | readonly unknown[], labels: Cell | List, options?: InPlace): DataFrame;
  append(rows: AnyFrame | readonly unknown[], labels: Cell | List): DataFrame {
    const lists = Array.isArray(rows) && (Array.isArray(rows[0]) ? rows : [rows]);
    const added = lists
      ? new DataFrame(lists, { columns: this.columns })[TABLE]
      : toTable("append", rows);
    return new DataFrame(
      stack([this[TABLE], added.withLabels(listColumn(isScalar(labels) ? [labels] : labels))]),
    );
  }

  /**
   * A summary of `values` for each value of `index` (the rows) and of `columns`.
   * @example new DataFrame({ r: ["a", "a"], c: ["x", "y"], v: [1, 2] }).pivotTable({ index: "r", columns: "c", values: "v" }).values // [[1, 2]]
   */
  pivotTable(options: PivotOptions): DataFrame {
    return pivoted(this, options);
  }

  /** The same as `pivotTable` where each pair of keys has one row, whose value it keeps. */
  pivot(options: { index: Names; columns: string; values: string }): DataFrame {
    checkOptions("pivot", options, {
      index: required(anything),
      columns: required(text),
      values: required(text),
    });
    return this.setIndex([options.index, options.columns].flat()).column(options.values).unstack();
  }

  /** Turns columns into rows: one for each cell, with the name of its column. */
  melt(options: MeltOptions = {}): DataFrame {
    return new DataFrame(melted(this[TABLE], options));
  }
}

finishMethods(DataFrame);
