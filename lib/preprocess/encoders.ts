// Categories as numbers: a 0/1 column for each, or its place in an order.
import type { Matrix } from "../array/matrix";
import { firstRepeat } from "../core/lists";
import { finite, label, listOf, oneOf } from "../core/options";
import { checkFeatures } from "../models/identifiers";
import { asCategorical, type Categorical, type Label, numbersByRow, recode } from "../table/column";
import { assemble } from "../table/features";
import type { Table } from "../table/table";
import { learnCategories, placesOf, withFill } from "./column-rules";
import { TableTransformer } from "./table-transformer";

interface CategoryOptions {
  /** For each column, its categories in order. Default: those of the training rows, ascending. */
  categories?: readonly (readonly Label[])[];
}

const categoriesRule = listOf(listOf(label));

abstract class Encoder<Options extends CategoryOptions> extends TableTransformer<
  Options,
  { categories: Label[][] },
  Matrix
> {
  /** For each column, its categories in order. */
  get categories(): Label[][] {
    return structuredClone(this.state.categories);
  }

  protected categoriesOf(column: Categorical, name: string): Label[] {
    return learnCategories(name, column, "drop it");
  }

  protected learn(table: Table, y: unknown): { categories: Label[][] } {
    const given = this.options.categories?.map((own) => Array.from(own));
    const columns = table.columns.map(asCategorical);
    const categories =
      given ?? columns.map((column, j) => this.categoriesOf(column, table.names[j]));
    checkFeatures(this.name, table, y);
    if (!given) return { categories };
    if (given.length !== columns.length) {
      throw new RangeError(
        `${this.name}: X has ${columns.length} columns, but categories has ${given.length} lists.`,
      );
    }
    const repeat = given.map((own) => firstRepeat(own, (x) => x)).find((x) => x !== undefined);
    if (repeat === undefined) return { categories: given };
    throw new RangeError(`${this.name}: categories lists ${JSON.stringify(repeat)} twice.`);
  }

  protected refuseUnknown(
    name: string,
    column: Categorical,
    categories: Label[],
    option: string,
  ): void {
    const places = placesOf(column, categories);
    const code = places.includes(-1) ? column.codes.find((own) => places[own] < 0) : undefined;
    if (code === undefined) return;
    const value = column.levels[code];
    const shown = Number.isNaN(value) ? "a missing value" : JSON.stringify(value);
    throw new RangeError(
      `${this.name}: the column "${name}" has ${shown}, which is not among its categories. To allow that, set ${option}.`,
    );
  }
}

export interface OneHotOptions extends CategoryOptions {
  /** What a new category gives: an error, the default, or 0 in every column. */
  handleUnknown?: "error" | "ignore";
  /** Leaves out the first category's column: always, or where there are just two. */
  drop?: "first" | "ifBinary";
}

/** One 0/1 column for each category. A missing value is a last category, NaN. */
export class OneHotEncoder extends Encoder<OneHotOptions> {
  constructor(options: OneHotOptions = {}) {
    super(options, {
      categories: categoriesRule,
      handleUnknown: oneOf("error", "ignore"),
      drop: oneOf("first", "ifBinary"),
    });
  }

  protected override categoriesOf(column: Categorical, name: string): Label[] {
    return [...super.categoriesOf(column, name), ...(column.codes.includes(-1) ? [NaN] : [])];
  }

  /** For each column, the categories that get a feature. */
  private get kept(): Label[][] {
    const { drop } = this.options;
    return this.state.categories.map((own) =>
      drop === "first" || (drop === "ifBinary" && own.length === 2) ? own.slice(1) : own,
    );
  }

  protected apply(table: Table): Matrix {
    const { kept } = this;
    const parts = this.state.categories.map((categories, j) => {
      const column = withFill(asCategorical(table.columns[j]), NaN);
      if (this.options.handleUnknown !== "ignore") {
        this.refuseUnknown(table.names[j], column, categories, 'handleUnknown: "ignore"');
      }
      return { values: recode(column.codes, placesOf(column, kept[j])), width: kept[j].length };
    });
    return assemble(table.rows, parts);
  }

  protected rename(inputs: string[]): string[] {
    return this.kept.flatMap((own, j) => own.map((category) => `${inputs[j]}=${category}`));
  }
}

export interface OrdinalOptions extends CategoryOptions {
  /** The number for a new category. Default: it is an error. */
  unknownValue?: number;
}

/** Each category's place in its column's order, from 0. A missing value stays NaN. */
export class OrdinalEncoder extends Encoder<OrdinalOptions> {
  constructor(options: OrdinalOptions = {}) {
    super(options, { categories: categoriesRule, unknownValue: finite });
  }

  protected apply(table: Table): Matrix {
    const { unknownValue } = this.options;
    const parts = table.columns.map(asCategorical).map((column, j) => {
      const categories = this.state.categories[j];
      if (unknownValue === undefined)
        this.refuseUnknown(table.names[j], column, categories, "unknownValue");
      const places = Array.from(placesOf(column, categories), (k) => (k < 0 ? unknownValue! : k));
      return { values: numbersByRow(column.codes, places) };
    });
    return assemble(table.rows, parts);
  }

  protected rename(inputs: string[]): string[] {
    return inputs;
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, categories: this.categories };
  }
}
