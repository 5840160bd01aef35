// The methods of a DataFrame that change its rows and columns.
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  integerFrom,
  oneOf,
} from "../../core/options";
import { type Cell, lengthOf } from "../../table/column";
import { isRecord, isSeries, toTable } from "../../table/convert";
import { sortOrder } from "../../table/order";
import { checkLength, type Entry, Table, TABLE } from "../../table/table";
import { replaceTable } from "./brackets";
import { finishMethods } from "./methods";
import { converted, type DtypeName, mapCells } from "./cells";
import type { InPlace, Names, Value } from "./labelled";
import {
  byLabel,
  columnFor,
  completeRows,
  isScalar,
  type List,
  listColumn,
  select,
  type Values,
  withCells,
  withoutRows,
} from "./selection";
import { Series } from "./series";
import { FrameSelection } from "./frame-selection";
import { SUMMARIES } from "./summaries";

type Renamer = Record<string, Cell> | ((old: Value) => Cell);

interface DropNaOptions extends InPlace {
  /** The columns to look at, which is pandas's `subset`. Default: all. */
  columns?: Names;
  /** "all" drops a row only if it has no value at all. */
  how?: "any" | "all";
  /** The fewest values with which a row is kept. */
  thresh?: number;
  /** "columns" drops columns in place of rows. */
  axis?: "index" | "columns";
}

function renamed(renamer: Renamer, old: Cell): Cell {
  if (typeof renamer === "function") return renamer(old);
  return Object.hasOwn(renamer, `${old}`) ? renamer[`${old}`] : old;
}

/** The table with a column added or replaced. A frame without columns takes its rows from it. */
function withValues(table: Table, name: string, values: unknown, at?: number): Table {
  if (table.names.length === 0 && table.rows === 0 && !isScalar(values)) {
    const first = isSeries(values)
      ? toTable("A series", values)
      : Table.ofColumn(listColumn(values));
    return first.withNames([name]);
  }
  return table.withColumn(name, columnFor(table, values, "missing"), at);
}

export abstract class FrameEditing extends FrameSelection {
  /**
   * Changes cells in place: pandas's `df.loc[rows, columns] = values`. It may add a column.
   * @example const df = new DataFrame({ a: [1, -2] }); df.set(df["a"].lt(0), "a", 0); df.values // [[1], [0]]
   */
  set(rows: Cell | List, columns: Names, values: Values | FrameEditing): void {
    let table = this[TABLE];
    const names = columns === ":" ? table.names : [columns].flat().map(String);
    const isTable = Array.isArray(columns) && !isScalar(values);
    const given = isTable
      ? toTable("set", Array.isArray(values) && isScalar(values[0]) ? [values] : values)
      : undefined;
    if (given) checkLength("set: a row of the values", given.names.length, names.length);
    const places = rows === ":" ? undefined : select(table, rows, byLabel).rows;
    names.forEach((name, j) => {
      const part = given && new Series(given.pick(given.names[j]));
      const cells = !part
        ? values
        : given.isNamed
          ? part
          : part.length === 1
            ? part.iat(0)
            : part.values;
      const old = table.find(name) < 0 ? columnFor(table, NaN) : table.column(name);
      table = places
        ? table.withColumn(name, withCells(table, old, places, cells))
        : withValues(table, name, cells);
    });
    replaceTable(this, table);
  }

  /** A frame with this column added or replaced. `df["name"] = values` changes the frame itself. */
  addColumn(
    name: string,
    values: Values,
    options: InPlace & { atIndex?: number | string } = {},
  ): this {
    checkOptions("addColumn", options, { atIndex: anything, inplace: boolean });
    const at =
      typeof options.atIndex === "string" ? this[TABLE].placeOf(options.atIndex) : options.atIndex;
    checkValue("addColumn: atIndex", at ?? 0, integerFrom(0));
    return this.holding(withValues(this[TABLE], String(name), values, at));
  }

  /**
   * A frame with these columns added or replaced. A function gets the frame so far.
   * @example new DataFrame({ a: [1, 2] }).assign({ b: (df) => df["a"].mul(10) }).values // [[1, 10], [2, 20]]
   */
  assign(columns: Record<string, Values | ((frame: this) => Values)>): this {
    let frame = this.copy();
    for (const [name, values] of Object.entries(columns)) {
      frame = frame.addColumn(name, typeof values === "function" ? values(frame) : values);
    }
    return frame;
  }

  /** Removes a column from this frame, and returns it. */
  pop(name: string): Series {
    const series = this.column(name).copy();
    replaceTable(this, this[TABLE].without(name));
    return series;
  }

  /**
   * The frame without some columns, or without the rows that have some labels.
   * @example new DataFrame({ a: [1], b: [2] }).drop({ columns: ["a"] }).columns // ["b"]
   */
  drop(options: InPlace & { columns?: Names; index?: Cell | List }): this {
    checkOptions("drop", options, { columns: anything, index: anything, inplace: boolean });
    const { columns, index } = options;
    if ((columns ?? index) === undefined) throw new TypeError("drop: give `columns` or `index`.");
    const rest = this[TABLE].without(columns ?? []);
    return this.holding(index === undefined ? rest : withoutRows(rest, index));
  }

  /**
   * The rows without a missing value.
   * @example new DataFrame({ a: [1, NaN], b: [NaN, 2] }).dropNa({ columns: ["a"] }).index // [0]
   */
  dropNa(options: DropNaOptions = {}): this {
    const axis = oneOf("index", "columns");
    checkOptions("dropNa", options, {
      columns: anything,
      how: oneOf("any", "all"),
      thresh: integerFrom(0),
      axis,
      inplace: boolean,
    });
    const [table, part] = [this[TABLE], this[TABLE].pick(options.columns)];
    const least = options.thresh ?? (options.how === "all" ? 1 : undefined);
    if (options.axis !== "columns") return this.holding(table.take(completeRows(part, least)));
    return this.holding(
      table.without(part.filter((own) => SUMMARIES.count(own) < (least ?? lengthOf(own))).names),
    );
  }

  /**
   * Renames columns or labels. `rename({ old: "new" })` is short for renaming columns.
   * @example new DataFrame({ a: [1] }).rename({ columns: { a: "age" } }).columns // ["age"]
   */
  rename(
    names: (InPlace & { columns?: Renamer; index?: Renamer }) | Record<string, Cell>,
    options?: InPlace & { axis?: 0 | 1 },
  ): this;
  rename(names: Record<string, unknown>, options: { axis?: 0 | 1 } = {}): this {
    checkOptions("rename", options, { axis: oneOf(0, 1) });
    const isShort = Object.values(names).every(isScalar);
    const wanted = (isShort ? { [options.axis === 0 ? "index" : "columns"]: names } : names) as {
      columns?: Renamer;
      index?: Renamer;
    };
    checkOptions("rename", wanted, { columns: anything, index: anything });
    const { columns = {}, index } = wanted;
    const table = this[TABLE].withNames(this[TABLE].names.map((old) => `${renamed(columns, old)}`));
    return this.holding(
      index
        ? table.withIndex(table.keys.map((own) => mapCells(own, (old) => renamed(index, old))))
        : table,
    );
  }

  /**
   * Converts columns to another type, such as "float", "int", "string" or "category".
   * @example new DataFrame({ a: ["1", "2"] }).asType({ a: "int" }).values // [[1], [2]]
   */
  asType(types: DtypeName | Record<string, DtypeName>, options?: InPlace): this;
  asType(column: string, type: DtypeName, options?: InPlace): this;
  asType(first: string | Record<string, DtypeName>, second?: unknown): this {
    if (typeof first !== "string")
      return this.eachColumn(
        (own, k) => converted(own, Object.values(first)[k]),
        Object.keys(first),
      );
    return this.eachColumn(
      (own) => converted(own, (second ?? first) as DtypeName),
      second ? first : undefined,
    );
  }

  /**
   * The rows sorted by one column or several. Ties keep their order, and missing values come last.
   * @example new DataFrame({ a: [1, 3, 2] }).sortValues("a", { ascending: false }).index // [1, 2, 0]
   */
  sortValues(by: Names, options: InPlace & { ascending?: boolean | boolean[] } = {}): this {
    checkOptions("sortValues", options, { ascending: anything, inplace: boolean });
    const [{ columns }, { ascending = true }] = [this[TABLE].pick([by].flat()), options];
    for (const own of [ascending].flat()) checkValue("sortValues: ascending", own, boolean);
    if (Array.isArray(ascending))
      checkLength("sortValues: ascending", ascending.length, columns.length);
    return this.holding(this[TABLE].take(sortOrder(columns, ascending)));
  }

  /** Makes columns the labels of the rows. They stop being columns, unless `drop` is false. */
  setIndex(columns: Names, options?: InPlace & { drop?: boolean }): this;
  /** Labels the rows with a list, or with a column, which stays unless `drop` is true. */
  setIndex(options: InPlace & { index?: List; column?: string; drop?: boolean }): this;
  setIndex(given: unknown, options: { drop?: boolean } = {}): this {
    const table = this[TABLE];
    if (!isRecord(given)) {
      checkOptions("setIndex", options, { drop: boolean });
      const index = table.pick([given as Names].flat()).withIndex(undefined);
      return this.holding(
        (options.drop === false ? table : table.without(index.names)).withIndex(index),
      );
    }
    checkOptions("setIndex", given, { index: anything, column: anything, drop: boolean });
    if (given.column === undefined)
      return this.holding(table.withLabels(columnFor(table, given.index)));
    const name = String(given.column);
    return this.holding((given.drop ? table.without(name) : table).withLabels(table.column(name)));
  }

  /** Numbers the rows from 0. Labels that have a name, such as a group's keys, become columns. */
  resetIndex(options: InPlace & { drop?: boolean } = {}): this {
    checkOptions("resetIndex", options, { drop: boolean, inplace: boolean });
    const table = this[TABLE];
    const { drop = !table.index?.names[0] } = options;
    const keys = drop
      ? []
      : table.keys.entries.map(([name, column]): Entry => [name || "index", column]);
    return this.holding(table.withEntries([...keys, ...table.entries]).withIndex(undefined));
  }
}

finishMethods(FrameEditing);
