// What a DataFrame and a Series share: their labels, picking their rows, and their text.
import { inspect } from "node:util";
import { NDArray } from "../../array/ndarray";
import { round } from "../../array/np/math";
import { random, RandomState } from "../../array/np/random";
import {
  boolean,
  checkOptions,
  checkValue,
  integer,
  integerFrom,
  nonNegative,
} from "../../core/options";
import { cellsOf, type Column } from "../../table/column";
import { heldBy } from "../../table/convert";
import { assemble } from "../../table/features";
import { sortOrder } from "../../table/order";
import { Table, TABLE } from "../../table/table";
import { csvLines } from "../text/write-csv";
import { replaceTable } from "./brackets";
import { asNumbers } from "./cells";
import { tableText } from "./print";
import { aligned, headerOf, type List, listColumn, sameLabels, sliced } from "./selection";

/** A cell whose type depends on the data: a number, text or a boolean. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the file knows a column's type
export type Value = any;

export interface InPlace {
  /** Changes this frame, and returns nothing. */
  inplace?: boolean;
}

export type Names = string | readonly string[];

export interface SampleOptions {
  /** The same as pandas's `random_state`. Without it, the draw follows `np.random.seed`. */
  seed?: number;
  /** The share of the rows to draw, in place of their number. */
  frac?: number;
  /** Whether a row may be drawn again. */
  replace?: boolean;
}

/** Gives a function that draws positions from 0 up to a length, as pandas's `sample` does. */
export function sampler(
  given: number | SampleOptions,
  more: SampleOptions = {},
): (length: number) => Int32Array {
  const [count, options] = typeof given === "number" ? [given, more] : [1, given];
  checkValue("sample: the number of rows", count, integerFrom(0));
  checkOptions("sample", options, { seed: integer, frac: nonNegative, replace: boolean });
  const { seed, frac, replace = false } = options;
  const source = seed === undefined ? random : new RandomState(seed);
  return (length) => {
    const size = frac === undefined ? count : round(frac * length);
    if (size > length && !replace) throw new RangeError(`sample: there are only ${length} rows.`);
    return new Int32Array(source.choice(length, size, { replace }).data);
  };
}

export abstract class Labelled {
  /** @internal */
  [TABLE]: Table;

  /** @internal */
  constructor(table: Table) {
    this[TABLE] = table;
  }

  /** The number of axes: 2 for a frame, and 1 for a series. */
  abstract get ndim(): number;

  /** @internal Another frame or series, like this one. */
  protected holding(table: Table): this {
    return new (this.constructor as new (table: Table) => this)(table);
  }

  /** @internal The same with some columns changed. `k` is a column's position among those named. */
  protected eachColumn(change: (column: Column, k: number) => Column, names?: Names): this {
    const table = this[TABLE];
    const chosen = table.pick(names);
    return this.holding(
      table.map((column, j) => {
        const k = chosen === table ? j : chosen.find(table.names[j]);
        return k < 0 ? column : change(column, k);
      }),
    );
  }

  /** The number of rows, which is Python's `len(df)`. */
  get length(): number {
    return this[TABLE].rows;
  }

  /** The numbers of rows and of columns. A series has only the first. */
  get shape(): number[] {
    return [this[TABLE].rows, this[TABLE].names.length].slice(0, this.ndim);
  }

  /** The number of cells. */
  get size(): number {
    return this[TABLE].rows * this[TABLE].names.length;
  }

  /** Whether there is no cell. */
  get empty(): boolean {
    return this.size === 0;
  }

  /** A copy of the labels of the rows. */
  get index(): Value[] {
    return cellsOf(this[TABLE].labels);
  }

  set index(labels: List) {
    replaceTable(this, this[TABLE].withLabels(listColumn(labels)));
  }

  /** The labels of the rows, and the names of the columns. */
  get axis(): { index: Value[]; columns: string[] } {
    return { index: this.index, columns: [...this[TABLE].names] };
  }

  /** A copy, which can be changed without changing this one. */
  copy(): this {
    return this.holding(this[TABLE]);
  }

  /** Whether the other has the same labels, names and cells. Missing values count as equal. */
  equals(other: this): boolean {
    const [a, b] = [this[TABLE], heldBy(other)];
    if (!b || !sameLabels(a, b) || (this.ndim === 2 && !sameLabels(headerOf(a), headerOf(b))))
      return false;
    return a.columns.every((own, j) => sameLabels(a.withLabels(own), a.withLabels(b.columns[j])));
  }

  /**
   * The first rows. A negative count leaves out that many at the end.
   * @example new Series([5, 6, 7]).head(2).values // [5, 6]
   */
  head(count = 5): this {
    return this.holding(this[TABLE].take(sliced(`:${count}`, this.length)));
  }

  /** The last rows. */
  tail(count = 5): this {
    return this.holding(this[TABLE].take(sliced(count ? `${-count}:` : ":0", this.length)));
  }

  /**
   * Rows drawn at random. With a seed, they are those that pandas draws for that `random_state`.
   * @example new Series([5, 6, 7, 8]).sample(2, { seed: 1 }).values // [8, 7]
   */
  sample(count: number | SampleOptions = 1, options?: SampleOptions): this {
    return this.holding(this[TABLE].take(sampler(count, options)(this.length)));
  }

  /** The rows in the order of their labels. */
  sortIndex(options: InPlace & { ascending?: boolean } = {}): this {
    checkOptions("sortIndex", options, { ascending: boolean, inplace: boolean });
    return this.holding(this[TABLE].take(sortOrder(this[TABLE].keys.columns, options.ascending)));
  }

  /** The rows with these labels. A label that no row has gives missing values. */
  reindex(labels: List): this {
    const wanted = Table.ofLabels(listColumn(labels), this[TABLE].keys.names[0]);
    return this.holding(aligned(this[TABLE], wanted, "missing"));
  }

  /**
   * The numbers as a new array: a matrix for a frame, and a vector for a series.
   * @example new DataFrame({ a: [1, 2], b: [3, 4] }).toNumpy().shape // [2, 2]
   */
  toNumpy(): NDArray {
    const { rows, columns } = this[TABLE];
    const matrix = assemble(
      rows,
      columns.map((column) => ({ values: asNumbers(column) })),
    );
    const array = NDArray.wrap(this.shape, matrix.data);
    return columns.length > 0 && columns.every(({ type }) => type === "bool")
      ? array.astype("bool")
      : array;
  }

  /** The text of a CSV file, with a header. Only labels with a name are included. `writeCsv` writes a file. */
  toCSV(options: object = {}): string {
    checkOptions("toCSV, which gives text (writeCsv writes a file)", options, {});
    const table = this[TABLE].index?.names[0] ? this[TABLE].withLabelsShown() : this[TABLE];
    return csvLines([table.names, ...table.toRows()]);
  }

  /** Aligned columns. More than 60 rows or 20 columns are cut, and a last line says so. */
  toString(): string {
    return tableText(this[TABLE], this.ndim === 1);
  }

  /** Prints the aligned columns. */
  print(): void {
    console.log(this.toString());
  }

  /** @internal */
  [inspect.custom](): string {
    return this.toString();
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "string") return this.toString();
    throw new TypeError(
      "Operators such as + and > do not work on a frame or a series. Write a.add(b), a.sub(b), a.mul(b), a.div(b) or a.gt(b). For text, write `${a}`.",
    );
  }
}
