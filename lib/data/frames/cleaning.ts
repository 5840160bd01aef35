// The methods of frames and series that find and repair missing, repeated and unwanted values.
import { anything, boolean, checkOptions, oneOf } from "../../core/options";
import {
  type Cell,
  cellsOf,
  type Column,
  columnOf,
  flagsOf,
  isMissing,
  type Numbers,
  take,
} from "../../table/column";
import { isRecord } from "../../table/convert";
import { distinctRows } from "../../table/order";
import { checkLength, positionsUpTo, Table, TABLE } from "../../table/table";
import { lookUpIn, mapLevels, missingIn, otherRows, overwritten, truePositions } from "./cells";
import { columnFor, headerOf, isScalar, type Values } from "./selection";
import { type InPlace, Labelled, type Names } from "./labelled";

export interface DuplicateOptions {
  /** The columns to compare. Default: all. */
  columns?: Names;
  /** Which of some equal rows does not count as a duplicate. Default: "first". */
  keep?: "first" | "last" | false;
}

/** Whether each row repeats another. */
export function duplicates(caller: string, table: Table, options: DuplicateOptions): Numbers {
  checkOptions(caller, options, { columns: anything, keep: oneOf("first", "last", false) });
  const { codes, count } = distinctRows(table.pick(options.columns).columns);
  const [first, last] = [new Int32Array(count + 1).fill(-1), new Int32Array(count + 1)];
  codes.forEach((code, row) => {
    if (first[code] < 0) first[code] = row;
    last[code] = row;
  });
  const { keep = "first" } = options;
  return flagsOf(codes.length, (row) => {
    const code = codes[row];
    return keep ? (keep === "first" ? first : last)[code] !== row : first[code] !== last[code];
  });
}

/** The column with each missing value replaced by the last value met, in this order of the rows. */
function carried(column: Column, order: Int32Array): Column {
  const missing = missingIn(column).values;
  const sources = new Int32Array(order.length);
  let last = -1;
  for (const row of order) sources[row] = last = missing[row] ? last : row;
  return take(column, sources);
}

export abstract class Cleaning extends Labelled {
  /** Keeps one of each set of equal rows. */
  dropDuplicates(options: InPlace & DuplicateOptions = {}): this {
    const repeats = duplicates("dropDuplicates", this[TABLE], options);
    return this.holding(this[TABLE].take(otherRows(this.length, truePositions(repeats.values))));
  }

  /** Whether each cell is missing. `df.isNa().sum({ axis: 0 })` counts them in each column. */
  isNa(): this {
    return this.eachColumn(missingIn);
  }

  /** Whether each cell has a value. */
  notNa(): this {
    return this.eachColumn((own) => ({
      type: "bool",
      values: missingIn(own).values.map((flag) => 1 - flag),
    }));
  }

  /**
   * Fills the missing values.
   * @param value one value for all. For a frame, it may be an object or a series by column name.
   * @example new DataFrame({ age: [30, NaN] }).fillNa({ age: 0 }).values // [[30], [0]]
   */
  fillNa(value: Values | Record<string, Cell>, options: InPlace & { columns?: Names } = {}): this {
    checkOptions("fillNa", options, { columns: anything, inplace: boolean });
    if (value == null) throw new TypeError("fillNa: give the value for the missing cells.");
    const table = this[TABLE];
    const names = isRecord(value) ? Object.keys(value) : options.columns;
    const places = this.ndim === 1 ? table : headerOf(table.pick(names));
    const fills = columnFor(places, isRecord(value) ? Object.values(value) : value, "missing");
    return this.eachColumn((column, k) => {
      const rows = truePositions(missingIn(column).values);
      const cells = this.ndim === 1 ? take(fills, rows) : columnOf([cellsOf(fills)[k]]);
      return overwritten(column, rows, cells);
    }, names);
  }

  /** Fills each missing value with the last value above it. */
  ffill(options?: InPlace): this;
  ffill(): this {
    return this.eachColumn((column) => carried(column, positionsUpTo(this.length)));
  }

  /** Fills each missing value with the first value below it. */
  bfill(options?: InPlace): this;
  bfill(): this {
    return this.eachColumn((column) => carried(column, positionsUpTo(this.length).reverse()));
  }

  /**
   * Replaces some values, and keeps all the others.
   * @example new Series(["y", "n", "?"]).replace({ y: "yes", n: "no" }).values // ["yes", "no", "?"]
   */
  replace(pairs: Record<string, Cell>, options?: InPlace & { columns?: Names }): this;
  replace(from: Cell | Cell[], to: Cell | Cell[], options?: InPlace & { columns?: Names }): this;
  replace(from: unknown, ...rest: unknown[]): this {
    const [olds, news, options = {}] = isRecord(from)
      ? [Object.keys(from), Object.values(from), rest[0]]
      : [[from].flat(), ...rest];
    checkOptions("replace", options as object, { columns: anything });
    if (![news].flat().every(isScalar))
      throw new TypeError("replace: give the old value and the new one, or { old: new }.");
    if (Array.isArray(news))
      checkLength("replace: the list of new values", news.length, olds.length);
    const replacement = lookUpIn(olds.map((old, k) => [old, Array.isArray(news) ? news[k] : news]));
    // The keys of an object are text. A value given by itself matches only cells of its own kind.
    const kinds = new Set(olds.map((old) => (typeof old === "boolean" ? "string" : typeof old)));
    const replaced = (cell: Cell): unknown => {
      const mayMatch =
        isRecord(from) || isMissing(cell) || typeof cell === "boolean" || kinds.has(typeof cell);
      const value = mayMatch ? replacement(cell) : undefined;
      return value === undefined ? cell : value;
    };
    return this.eachColumn(
      (column) => mapLevels(column, replaced),
      (options as { columns?: Names }).columns,
    );
  }
}
