import { checkFitArguments, Estimator } from "../models/estimator";
import { toTable } from "../table/convert";
import { featureTable, type Rows } from "../table/features";
import type { Table } from "../table/table";

/** A transformer of columns that may hold text or missing values. It finds them again by name. */
export abstract class TableTransformer<Options extends object, State, Output> extends Estimator<
  Options,
  State & { inputs: string[]; isNamed: boolean }
> {
  readonly kind = "transformer";
  /** @internal */
  override readonly reads = "table";

  protected abstract learn(table: Table, y: unknown): State;

  protected abstract apply(table: Table): Output;

  /** The output's column names, given the input's. */
  protected abstract rename(inputs: string[]): string[];

  /** The columns to learn from, which `transform` will need too. */
  protected read(X: Rows): Table {
    return featureTable(this.name, X);
  }

  /** The names of the columns that `transform` gives. */
  get features(): string[] {
    return this.featuresFrom();
  }

  /** @internal `names` are those of the step before, which a matrix does not carry. */
  featuresFrom(names?: string[]): string[] {
    const { inputs, isNamed } = this.state;
    return this.rename(isNamed ? inputs : (names ?? inputs));
  }

  fit(X: Rows, y?: unknown): this {
    checkFitArguments(this.name, arguments.length);
    return this.fitTo(this.read(X), y);
  }

  private fitTo(table: Table, y: unknown): this {
    if (table.rows === 0 || table.names.length === 0) {
      throw new RangeError(`${this.name}: X is empty (${table.rows} × ${table.names.length}).`);
    }
    this.learned = { ...this.learn(table, y), inputs: table.names, isNamed: table.isNamed };
    return this;
  }

  transform(X: Rows): Output {
    return this.apply(this.checked(X));
  }

  fitTransform(X: Rows, y?: unknown): Output {
    checkFitArguments(this.name, arguments.length);
    const table = this.read(X);
    return this.fitTo(table, y).apply(table);
  }

  protected checked(X: Rows): Table {
    const { inputs, isNamed } = this.state;
    return featureTable(this.name, isNamed ? X : toTable(this.name, X).withoutNames(), inputs);
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features };
  }
}
