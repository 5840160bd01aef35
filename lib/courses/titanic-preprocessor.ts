// @algorithm
// From Titanic passengers to numbers, with danfo. `fit` learns from the training rows alone.
import type { Series } from "danfojs-node";
import { Matrix } from "../array/matrix";
import { toDanfoFrame } from "../data/frames/danfo";
import { TableTransformer } from "../preprocess/table-transformer";
import { featureTable, numbersIn, type Rows } from "../table/features";
import type { Table } from "../table/table";

const NUMBERS = ["pclass", "age", "sibsp", "parch", "fare"];
const CATEGORIES = ["sex", "embarked"];

interface Learned {
  fills: Record<string, number | string>;
  ports: string[];
}

/** The most common value. In a tie, it is the first in the alphabet. */
function mostCommon(column: Series): string {
  const counts = column.valueCounts();
  const most = counts.max();
  return counts.index
    .filter((_, k) => counts.iat(k) === most)
    .map(String)
    .sort()[0];
}

/**
 * Makes Titanic passengers into features. It fills in missing values, one-hot encodes sex and
 * port, and records whether the age and the cabin are known.
 */
export class TitanicPreprocessor extends TableTransformer<object, Learned, Matrix> {
  constructor(options: object = {}) {
    super(options, {});
  }

  /** What fills a missing value in each column: the training median, or the most common category. */
  get fillValues(): Record<string, number | string> {
    return { ...this.state.fills };
  }

  protected override read(X: Rows): Table {
    return featureTable(this.name, X, [...NUMBERS, ...CATEGORIES, "cabin"]);
  }

  /** The passengers as a danfo frame. Text among the numbers is an error. */
  private danfoFrame(table: Table): ReturnType<typeof toDanfoFrame> {
    NUMBERS.forEach((_, j) => numbersIn(this.name, table, j));
    return toDanfoFrame(table.withIndex(undefined));
  }

  protected learn(table: Table): Learned {
    const passengers = this.danfoFrame(table);
    const known = (name: string): Series => {
      const column = passengers.column(name);
      if (column.count() > 0) return column.dropNa();
      throw new RangeError(`${this.name}: no training row has a value for "${name}".`);
    };
    const fills: Learned["fills"] = {};
    for (const name of NUMBERS) fills[name] = known(name).median();
    for (const name of CATEGORIES) fills[name] = mostCommon(known(name));
    return { fills, ports: known("embarked").unique().values.map(String).sort() };
  }

  protected apply(table: Table): Matrix {
    if (table.rows === 0) return Matrix.zeros(0, this.features.length);
    const { fills, ports } = this.state;
    const passengers = this.danfoFrame(table);
    const filled = passengers.fillNa(Object.values(fills), { columns: Object.keys(fills) });
    const [sex, port] = CATEGORIES.map((name) =>
      filled.column(name).map((own: unknown) => `${own}`.toLowerCase()),
    );
    const odd = sex.unique().values.find((own) => own !== "female" && own !== "male");
    if (odd !== undefined) throw new RangeError(`${this.name}: "${odd}" is not female or male.`);
    const flags = (column: Series, wanted: unknown): Series =>
      column.map((own: unknown) => Number(own === wanted));
    const features = [
      ...NUMBERS.map((name) => filled.column(name)),
      // "male" would only repeat "female", so it gets no column.
      flags(sex, "female"),
      ...ports.map((name) => flags(port, name.toLowerCase())),
      ...["age", "cabin"].map((name) => flags(passengers.column(name).isNa(), false)),
    ];
    return Matrix.from(features.map(({ values }) => values as number[]))
      .transpose()
      .detach();
  }

  protected rename(): string[] {
    const ports = this.state.ports.map((port) => `embarked ${port}`);
    return [...NUMBERS, "female", ...ports, "age known", "cabin known"];
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, fillValues: this.fillValues };
  }
}
