// The work that polars does for a frame: SQL and moving windows.
import type * as Polars from "nodejs-polars";
import { boolean, checkOptions, checkValue, integerFrom } from "../../core/options";
import { cellsOf, type Column } from "../../table/column";
import { floats, polars } from "../../table/polars";
import type { Table } from "../../table/table";
import { asNumbers } from "./cells";

function floatSeries(name: string, values: Float64Array): Polars.Series {
  const { Series, Float64 } = polars();
  // The native constructor takes a typed array from the start of its buffer.
  if (!values.includes(NaN)) return Series(name, values.slice());
  return Series(
    name,
    Array.from(values, (value) => (Number.isNaN(value) ? null : value)),
    Float64,
  );
}

/** Whole numbers go as Float64 too, because polars rounds the quotient of two integers down. */
export function toPolarsSeries(name: string, column: Column): Polars.Series {
  const { Series, Bool, Datetime, Int64, String } = polars();
  if ("codes" in column)
    return Series(
      name,
      cellsOf(column).map((cell) => (cell === null ? null : `${cell}`)),
      String,
    );
  const numbers = floatSeries(name, column.values);
  if (column.type === "datetime") return numbers.cast(Int64).cast(Datetime("ms"));
  return column.type === "bool" ? numbers.cast(Bool) : numbers;
}

export function toPolarsFrame(table: Table): Polars.DataFrame {
  const { entries } = table.withLabelsShown();
  return polars().DataFrame(
    entries.map(([name, column]) => toPolarsSeries(name || "index", column)),
  );
}

export function runSql(query: string, tables: Record<string, Table>): Polars.DataFrame {
  const frames = Object.entries(tables).map(([name, table]) => [name, toPolarsFrame(table)]);
  return polars().SQLContext(Object.fromEntries(frames)).execute(query).collectSync();
}

export interface RollingOptions {
  /** The fewest values that give a result. Default: the size of the window. */
  minPeriods?: number;
  /** Whether a row is the middle of its window, and not the end. */
  center?: boolean;
}

/** Moving windows down each column. */
export class Rolling<Result> {
  /** @internal */
  constructor(
    private readonly size: number,
    private readonly options: RollingOptions,
    private readonly eachColumn: (change: (column: Column) => Column) => Result,
  ) {
    checkValue("rolling: the size of the window", size, integerFrom(1));
    checkOptions("rolling", options, { minPeriods: integerFrom(1), center: boolean });
  }

  private summary(name: "Mean" | "Sum" | "Min" | "Max" | "Median" | "Std" | "Var"): Result {
    const {
      size: windowSize,
      options: { minPeriods = windowSize, center = false },
    } = this;
    const window = polars().col("x")[`rolling${name}`]({ windowSize, minPeriods, center, ddof: 1 });
    return this.eachColumn((column) => {
      const result = floatSeries("x", asNumbers(column)).toFrame().select(window);
      return { type: "float64", values: floats(result.getColumn("x")) };
    });
  }

  /** The mean of each window. */
  mean = (): Result => this.summary("Mean");
  /** The sum of each window. */
  sum = (): Result => this.summary("Sum");
  /** The smallest value of each window. */
  min = (): Result => this.summary("Min");
  /** The largest value of each window. */
  max = (): Result => this.summary("Max");
  /** The middle value of each window. */
  median = (): Result => this.summary("Median");
  /** The standard deviation of each window. */
  std = (): Result => this.summary("Std");
  /** The variance of each window. */
  var = (): Result => this.summary("Var");
}
