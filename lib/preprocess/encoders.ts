// Categories as numbers: a 0/1 column for each, or its place in an order.
import { Matrix } from "../array/matrix";
import { sum } from "../array/vector";
import { firstRepeat } from "../core/lists";
import { finite, label, listOf, oneOf } from "../core/options";
import type { Categorical } from "../models/categorical";
import { warnOfFeatures } from "../models/identifiers";
import type { Label } from "../models/input";
import { asCategorical, type Table } from "../models/table";
import { learnCategories, placesOf, withFill, writeOneHot } from "./column-rules";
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
    if (!given) {
      const categories = columns.map((column, j) => this.categoriesOf(column, table.names[j]));
      warnOfFeatures(this.name, table, y);
      return { categories };
    }
    if (given.length !== columns.length) {
      throw new RangeError(
        `${this.name}: X has ${columns.length} columns, but categories has ${given.length} lists.`,
      );
    }
    const repeat = given.map((own) => firstRepeat(own, (x) => x)).find((x) => x !== undefined);
    if (repeat === undefined) return { categories: given };
    throw new RangeError(`${this.name}: categories lists ${JSON.stringify(repeat)} twice.`);
  }

  protected unknown(name: string, value: Label | undefined, option: string): Error {
    const shown = Number.isNaN(value) ? "a missing value" : JSON.stringify(value);
    return new RangeError(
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
    const X = Matrix.zeros(table.rows, sum(kept.map(({ length }) => length)));
    let first = 0;
    this.state.categories.forEach((categories, j) => {
      const column = withFill(asCategorical(table.columns[j]), NaN);
      const unknown = writeOneHot(column, categories, X, first, categories.length - kept[j].length);
      if (unknown.count > 0 && this.options.handleUnknown !== "ignore") {
        throw this.unknown(table.names[j], unknown.example, 'handleUnknown: "ignore"');
      }
      first += kept[j].length;
    });
    return X;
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
    const X = Matrix.zeros(table.rows, table.columns.length);
    const { unknownValue } = this.options;
    table.columns.map(asCategorical).forEach((column, j) => {
      const places = placesOf(column, this.state.categories[j]);
      column.codes.forEach((code, i) => {
        const value = code < 0 ? NaN : places[code] < 0 ? unknownValue : places[code];
        if (value === undefined) {
          throw this.unknown(table.names[j], column.levels[code], "unknownValue");
        }
        X.data[i * X.cols + j] = value;
      });
    });
    return X;
  }

  protected rename(inputs: string[]): string[] {
    return inputs;
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, categories: this.categories };
  }
}
