// The work that polars does for a frame: SQL and moving windows.
import type * as Polars from "nodejs-polars";
import { boolean, checkOptions, checkValue, integerFrom } from "../../core/options";
import { knownNumbers } from "../../preprocess/column-rules";
import { cellsOf, type Column, numberColumn } from "../../table/column";
import { toTable } from "../../table/convert";
import { floats, polars } from "../../table/polars";
import type { Table } from "../../table/table";
import { asNumbers } from "./cells";
import { SUMMARIES } from "./summaries";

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

export function runSql(query: string, tables: Record<string, Table>): Table {
  const frames = Object.entries(tables).map(([name, table]) => [name, toPolarsFrame(table)]);
  // polars would round the quotient of two counts down. Quoted text and comments stay as they are.
  const exact = query.replace(/'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[^]*?\*\/|\/+/g, (part) =>
    part === "/" ? "* 1.0 /" : part,
  );
  const plan = polars().SQLContext(Object.fromEntries(frames)).execute(exact);
  // An error in the query is returned in place of the plan, and not thrown.
  const { _ldf: native } = plan as unknown as { _ldf: unknown };
  if (native instanceof Error) throw new Error(`sql: ${native.message}`);
  const result = toTable("sql", plan.collectSync());
  return result.map((column) => (column.type === "float64" ? numberColumn(column.values) : column));
}

type WindowSummary = "Mean" | "Sum" | "Min" | "Max" | "Median" | "Std" | "Var";

/** Less work than this takes less time than a call of polars, which needs a few milliseconds. */
const FEW_STEPS = 2e6;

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

  private inPolars(values: Float64Array, name: WindowSummary): Float64Array {
    const { minPeriods = this.size, center = false } = this.options;
    const column = polars().col("x");
    const window = column[`rolling${name}`]({ windowSize: this.size, minPeriods, center, ddof: 1 });
    return floats(floatSeries("x", values).toFrame().select(window).getColumn("x"));
  }

  private oneByOne(values: Float64Array, name: WindowSummary): Float64Array {
    const { minPeriods = this.size, center } = this.options;
    const summary = SUMMARIES[name.toLowerCase() as Lowercase<WindowSummary>];
    const ahead = center ? (this.size - 1) >> 1 : 0;
    return values.map((_, row) => {
      const end = row + ahead + 1;
      const known = knownNumbers(values.subarray(Math.max(end - this.size, 0), end));
      return known.length < minPeriods
        ? NaN
        : (summary({ type: "float64", values: known }) as number);
    });
  }

  private summary(name: WindowSummary): Result {
    return this.eachColumn((column) => {
      const values = asNumbers(column);
      const isSmall = values.length * (this.size + 100) < FEW_STEPS;
      return {
        type: "float64",
        values: isSmall ? this.oneByOne(values, name) : this.inPolars(values, name),
      };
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
