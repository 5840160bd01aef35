// @algorithm
// From Titanic passengers to numbers. All that is learned is learned in `fit`, from training rows alone.
import { Matrix } from "../array/matrix";
import type { Categorical } from "../models/categorical";
import type { Label } from "../models/input";
import { asCategorical, type Rows, Table } from "../models/table";
import {
  learnCategories,
  medianOfKnown,
  mostFrequent,
  withFill,
  writeFilled,
  writeOneHot,
} from "../preprocess/column-rules";
import { TableTransformer } from "../preprocess/table-transformer";

const NUMBERS = ["pclass", "age", "sibsp", "parch", "fare"];
const COLUMNS = [...NUMBERS, "sex", "embarked", "cabin"];
const [AGE, SEX, PORT, CABIN] = ["age", "sex", "embarked", "cabin"].map((x) => COLUMNS.indexOf(x));

interface Learned {
  /** In the order of COLUMNS. */
  fills: Label[];
  ports: Label[];
}

const lowerCase = (level: Label): string => String(level).toLowerCase();

export class TitanicPreprocessor extends TableTransformer<object, Learned, Matrix> {
  constructor(options: object = {}) {
    super(options, {});
  }

  /** What fills a missing value in each column: the training median, or the most common category. */
  get fillValues(): Record<string, number | string> {
    return Object.fromEntries(this.state.fills.map((fill, j) => [COLUMNS[j], fill as string]));
  }

  protected override read(X: Rows): Table {
    return Table.from(this.name, X, COLUMNS);
  }

  protected learn(table: Table): Learned {
    const fills = COLUMNS.slice(0, CABIN).map((name, j) => {
      const fill = NUMBERS.includes(name)
        ? medianOfKnown(table.numbers(this.name, j))
        : mostFrequent(asCategorical(table.columns[j]));
      if (fill !== undefined) return fill;
      throw new RangeError(`${this.name}: no training row has a value for "${name}".`);
    });
    const ports = learnCategories("embarked", asCategorical(table.columns[PORT]), "drop it");
    return { fills, ports };
  }

  protected apply(table: Table): Matrix {
    const { fills, ports } = this.state;
    const X = Matrix.zeros(table.rows, this.features.length);
    NUMBERS.forEach((_, j) => writeFilled(table.numbers(this.name, j), fills[j] as number, X, j));
    const [sex, port] = [SEX, PORT].map((j): Categorical => {
      const { levels, codes } = withFill(asCategorical(table.columns[j]), fills[j]);
      return { levels: levels.map(lowerCase), codes };
    });
    // "male" would only repeat "female", so it gets no column.
    const odd = writeOneHot(sex, ["male", "female"], X, SEX, 1).example;
    if (odd !== undefined) throw new RangeError(`${this.name}: "${odd}" is not female or male.`);
    writeOneHot(port, ports.map(lowerCase), X, PORT);
    [AGE, CABIN].forEach((j, k) => {
      const isKnown = Float64Array.from(asCategorical(table.columns[j]).codes, (x) => +(x >= 0));
      writeFilled(isKnown, 0, X, X.cols - 2 + k);
    });
    return X;
  }

  protected rename(): string[] {
    const ports = this.state.ports.map((port) => `embarked ${port}`);
    return [...NUMBERS, "female", ...ports, "age known", "cabin known"];
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, fillValues: this.fillValues };
  }
}
