// The statistics that a frame has and a series lacks, or has in another form.
import { boolean, checkOptions, oneOf } from "../../core/options";
import { columnOf } from "../../table/column";
import { TABLE } from "../../table/table";
import { finishMethods } from "./methods";
import { holdsNumbers } from "./cells";
import { FrameEditing } from "./frame-editing";
import { type Names } from "./labelled";
import { alignedLines } from "./print";
import { headerOf } from "./selection";
import { Series } from "./series";
import { type Axis } from "./statistics";
import { type Association, association, SUMMARIES } from "./summaries";
import { type DuplicateOptions, duplicates } from "./cleaning";
import { type CountOptions, valueCounts } from "./value-counts";

export abstract class FrameStatistics extends FrameEditing {
  /** Prints the name, the number of values and the type of each column. */
  info(): void {
    const { rows, names, columns } = this[TABLE];
    const counts = columns.map((column) => `${SUMMARIES.count(column)}`);
    const lines = alignedLines(
      [
        ["column", ...names],
        ["non-null", ...counts],
        ["dtype", ...columns.map(({ type }) => type)],
      ],
      1,
    );
    console.log([`${rows} rows, ${names.length} columns`, ...lines].join("\n"));
  }

  /** Whether each row repeats another. */
  duplicated(options: DuplicateOptions = {}): Series {
    return new Series(
      this[TABLE].withEntries([["", duplicates("duplicated", this[TABLE], options)]]),
    );
  }

  /** How often each combination of values occurs in these columns, or in all. */
  valueCounts(columns?: Names, options: CountOptions = {}): Series {
    return valueCounts(this[TABLE].pick(columns), options);
  }

  /** The most common value; the smallest, in a tie. */
  mode(options?: Axis): Series {
    return this.summarised("mode", SUMMARIES.mode, options);
  }

  private associations(kind: Association, numericOnly?: boolean): this {
    const table = numericOnly ? this[TABLE].filter(holdsNumbers) : this[TABLE];
    const found: number[][] = [];
    table.columns.forEach((column, j) => {
      found.push(
        table.columns.map((other, k) => (k < j ? found[k][j] : association(column, other, kind))),
      );
    });
    return this.holding(
      headerOf(table).withEntries(
        table.names.map((name, j) => [name, columnOf(found[j], "float64")]),
      ),
    );
  }

  /**
   * The correlation of each pair of columns, over the rows in which both have a value.
   * @example new DataFrame({ a: [1, 2, 3], b: [6, 4, 2] }).corr().at("a", "b") // -1
   */
  corr(options: { method?: "pearson" | "spearman"; numericOnly?: boolean } = {}): this {
    checkOptions("corr", options, { method: oneOf("pearson", "spearman"), numericOnly: boolean });
    return this.associations(options.method ?? "pearson", options.numericOnly);
  }

  /** The covariance of each pair of columns. */
  cov(options: { numericOnly?: boolean } = {}): this {
    checkOptions("cov", options, { numericOnly: boolean });
    return this.associations("covariance", options.numericOnly);
  }
}

finishMethods(FrameStatistics);
