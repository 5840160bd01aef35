import { checkFitArguments, Estimator } from "../models/estimator";
import { type Rows, Table } from "../models/table";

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
    return Table.from(this.name, X);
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
    const table = this.read(X);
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
    return this.fit(table as never, y).apply(table);
  }

  protected checked(X: Rows): Table {
    const { inputs, isNamed } = this.state;
    return Table.from(this.name, isNamed ? X : Table.from(this.name, X).withoutNames(), inputs);
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features };
  }
}
