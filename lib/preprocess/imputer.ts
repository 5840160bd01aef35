import type { Matrix } from "../array/matrix";
import { range } from "../array/vector";
import { label, oneOf } from "../core/options";
import { warn } from "../core/warnings";
import { checkFeatures } from "../models/identifiers";
import { asCategorical, type Column, isNumeric as holdsNumbers, type Label } from "../table/column";
import { filledMatrix, numbersIn, type Rows, toPlain } from "../table/features";
import { Table } from "../table/table";
import { meansOfKnown, medianOfKnown, mostFrequent, withFill } from "./column-rules";
import { TableTransformer } from "./table-transformer";

export interface ImputerOptions {
  /** Default: "mean", or "constant" when `fillValue` is given. The first two need numbers. */
  strategy?: "mean" | "median" | "mostFrequent" | "constant";
  /** For "constant". Default: 0 among numbers, and "missing_value" among text. */
  fillValue?: Label;
}

interface Fills {
  /** The places of the columns that have a fill, and those fills. */
  kept: number[];
  fills: Label[];
  isNumeric: boolean;
}

/** A matrix if all is numbers. Text comes back as it came: in records, or in rows. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- which it is depends on the data
type Imputed = any;

/** Fills each missing value (NaN, null or undefined) with one learned from its column. */
export class SimpleImputer extends TableTransformer<ImputerOptions, Fills, Imputed> {
  constructor(options: ImputerOptions = {}) {
    const strategy = oneOf("mean", "median", "mostFrequent", "constant");
    super(options, { strategy, fillValue: label });
    if (options.fillValue !== undefined && this.strategy !== "constant") {
      throw new RangeError('SimpleImputer: fillValue goes with the strategy "constant".');
    }
  }

  private get strategy(): string {
    return this.options.strategy ?? (this.options.fillValue === undefined ? "mean" : "constant");
  }

  private fillOf(table: Table, j: number): Label | undefined {
    const { strategy } = this;
    const column = table.columns[j];
    if (strategy === "mostFrequent") return mostFrequent(asCategorical(column));
    if (strategy === "constant") {
      return this.options.fillValue ?? (holdsNumbers(column) ? 0 : "missing_value");
    }
    const numbers = numbersIn(`${this.name} by the ${strategy}`, table, j);
    return strategy === "mean"
      ? meansOfKnown({ data: numbers, cols: 1 })[0]
      : medianOfKnown(numbers);
  }

  protected learn(table: Table, y: unknown): Fills {
    const all =
      table.matrix && this.strategy === "mean"
        ? meansOfKnown(table.matrix)
        : table.names.map((_, j) => this.fillOf(table, j));
    const kept = range(all.length).filter((j) => {
      if (all[j] !== undefined) return true;
      warn(`${this.name}: the column "${table.names[j]}" has no value, and is dropped.`);
    });
    const fills = kept.map((j) => all[j]!);
    const isNumeric =
      ["mean", "median"].includes(this.strategy) ||
      kept.every((j) => holdsNumbers(table.columns[j]) && typeof all[j] === "number");
    // A matrix has no names, so a later step could not tell.
    if (isNumeric && table.isNamed) checkFeatures(this.name, table, y);
    return { kept, fills, isNumeric };
  }

  protected apply(table: Table): Imputed {
    const filled = this.fill(table);
    return filled instanceof Table ? toPlain(this.name, filled) : filled;
  }

  /** @internal `transform` for a next step that takes a table, which spares making records. */
  transformToTable(X: Rows): Matrix | Table {
    return this.fill(this.checked(X));
  }

  private fill(whole: Table): Matrix | Table {
    const { kept, fills, isNumeric } = this.state;
    const table =
      kept.length === whole.names.length ? whole : whole.pick(kept.map((j) => whole.names[j]));
    if (isNumeric) return filledMatrix(this.name, table, fills as number[]);
    return table.map((column, j): Column => {
      const fill = fills[j];
      return holdsNumbers(column) && typeof fill === "number"
        ? {
            type: "float64",
            values: column.values.map((value) => (Number.isNaN(value) ? fill : value)),
          }
        : withFill(asCategorical(column), fill);
    });
  }

  protected rename(inputs: string[]): string[] {
    return this.state.kept.map((j) => inputs[j]);
  }

  /** What fills a missing value in each of `features`. */
  get fillValues(): Label[] {
    return [...this.state.fills];
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, fillValues: this.fillValues };
  }
}
