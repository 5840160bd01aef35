// The methods of a DataFrame that pick its rows, columns and cells.
import { anything, checkOptions } from "../../core/options";
import { type Cell, cellAt, type Column, columnOf, isNumeric } from "../../table/column";
import { isRecord } from "../../table/convert";
import { checkLength, TABLE } from "../../table/table";
import { borrowed, replaceTable } from "./brackets";
import { finishMethods } from "./methods";
import { dtypeNamed, type DtypeName, truePositions } from "./cells";
import type { InPlace, Value } from "./labelled";
import {
  byLabel,
  byPosition,
  checkedPosition,
  type Finder,
  headerOf,
  type List,
  maskFor,
  rowLabelled,
  select,
} from "./selection";
import { Series } from "./series";
import { Statistics } from "./statistics";

type Kinds = DtypeName | "number" | readonly (DtypeName | "number")[];

export abstract class FrameSelection extends Statistics<Series, Series, Series> {
  /** A copy of the names of the columns. Assign a list to rename them all. */
  get columns(): string[] {
    return [...this[TABLE].names];
  }

  set columns(names: readonly string[]) {
    checkLength("The list of names", names.length, this[TABLE].names.length);
    replaceTable(this, this[TABLE].withNames(Array.from(names, String)));
  }

  /** Whether there is a column with this name. */
  has(name: string): boolean {
    return this[TABLE].find(name) >= 0;
  }

  /**
   * One column. `df["age"]` is the same, but has no type, and fails for a name such as "size".
   * @example new DataFrame({ age: [30, 40] }).column("age").mean() // 35
   */
  column(name: string): Series {
    const series = new Series(this[TABLE].pick(String(name)));
    borrowed.add(series);
    return series;
  }

  /**
   * These columns, in this order: pandas's `df[["a", "b"]]`.
   * @example new DataFrame({ a: [1], b: [2], c: [3] }).select(["c", "a"]).values // [[3, 1]]
   */
  select(names: readonly string[]): this {
    return this.holding(this[TABLE].pick(Array.from(typeof names === "string" ? [names] : names)));
  }

  /** The columns of these types. "number" stands for "int64" and "float64". */
  selectDtypes(kinds: Kinds | { include?: Kinds; exclude?: Kinds }): this {
    const options = (isRecord(kinds) ? kinds : { include: kinds }) as {
      include?: Kinds;
      exclude?: Kinds;
    };
    checkOptions("selectDtypes", options, { include: anything, exclude: anything });
    const isOf = (column: Column, names: Kinds): boolean =>
      [names]
        .flat()
        .some((name) =>
          name === "number"
            ? isNumeric(column)
            : dtypeNamed("selectDtypes: a type", name) === column.type,
        );
    const { include, exclude = [] } = options;
    return this.holding(
      this[TABLE].filter((own) => (!include || isOf(own, include)) && !isOf(own, exclude)),
    );
  }

  /**
   * The rows for which a mask is true: pandas's `df[mask]`.
   * @example const df = new DataFrame({ age: [9, 40] }); df.query(df["age"].ge(18)).values // [[40]]
   */
  query(mask: List, options?: InPlace): this;
  query(mask: List): this {
    return this.holding(this[TABLE].take(truePositions(maskFor(this[TABLE], mask))));
  }

  private selected(caller: string, find: Finder, first: unknown, second: unknown): Value {
    const table = this[TABLE];
    const wanted = isRecord(first) ? first : { rows: first, columns: second };
    checkOptions(caller, wanted, { rows: anything, columns: anything });
    const across = select(headerOf(table), wanted.columns, find);
    const picked = table.pick(Array.from(across.rows, (j) => table.names[j]));
    const down = (wanted.rows ?? ":") === ":" ? undefined : select(table, wanted.rows, find);
    const part = down ? picked.take(down.rows) : picked;
    if (down?.isOne && across.isOne) return cellAt(part.columns[0], 0);
    if (!down?.isOne && !across.isOne) return this.holding(part);
    const row =
      down?.isOne &&
      headerOf(part).withEntries([[`${cellAt(part.labels, 0)}`, columnOf(part.toRows()[0])]]);
    const series = new Series(row || part);
    borrowed.add(series);
    return series;
  }

  /**
   * Rows by their labels, and columns by their names. Each is a list, a mask, ":" for all, or a
   * slice such as ["a:c"], which includes its end. A single label gives a series or a cell.
   * @example const df = new DataFrame({ a: [1, 2], b: [3, 4] }); df.loc(df["a"].gt(1), "b").values // [4]
   */
  loc(rows: List | ":" | { rows?: List; columns?: List }, columns?: List | ":"): this;
  loc(rows: List | ":", column: string): Series;
  loc(label: Cell, columns?: List | ":"): Series;
  loc(label: Cell, column: string): Value;
  loc(rows: unknown, columns?: unknown): Value {
    return this.selected("loc", byLabel, rows, columns);
  }

  /**
   * Rows and columns by their positions. Each is a list, a mask, or a slice such as "2:5", which
   * excludes its end. A single position gives a series or a cell.
   * @example new DataFrame([[1, 2, 3], [4, 5, 6]]).iloc("1:", ":-1").values // [[4, 5]]
   */
  iloc(rows: List | string | { rows?: List; columns?: List }, columns?: List | string): this;
  iloc(rows: List | string, column: number): Series;
  iloc(row: number, columns?: List | string): Series;
  iloc(row: number, column: number): Value;
  iloc(rows: unknown, columns?: unknown): Value {
    return this.selected("iloc", byPosition, rows, columns);
  }

  /** The cell with this label in this column. */
  at(label: Cell | Cell[], column: string): Value {
    const table = this[TABLE];
    return cellAt(table.column(column), rowLabelled(table, label));
  }

  /** The cell at these positions. */
  iat(row: number, column: number): Value {
    const { rows, columns } = this[TABLE];
    return cellAt(columns[checkedPosition(column, columns.length)], checkedPosition(row, rows));
  }
}

finishMethods(FrameSelection);
