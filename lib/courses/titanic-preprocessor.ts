// From Titanic passengers to numbers, on danfojs. All that is learned is learned in `fit`, from
// training rows alone. danfo's mode() throws on text and its tensors turn gaps into 0, so neither
// is used, and gaps are filled before getDummies can make a category of them.
import type { DataFrame } from "danfojs-node";
import { fitted } from "../models/input";
import { Matrix } from "../array/matrix";
import { maxBy, median } from "../array/vector";

const NUMBERS = ["pclass", "age", "sibsp", "parch", "fare"];
const CATEGORIES = ["sex", "embarked"];

const isKnown = (value: unknown): boolean => value != null && !Number.isNaN(value);

function valuesOf<T>(frame: DataFrame, name: string): T[] {
  if (frame.columns?.includes(name)) return frame.column(name).values as T[];
  throw new RangeError(`TitanicPreprocessor: it needs a data frame with the column "${name}".`);
}

function knownValues<T>(frame: DataFrame, name: string): T[] {
  const known = valuesOf<T>(frame, name).filter(isKnown);
  if (known.length > 0) return known;
  throw new RangeError(`TitanicPreprocessor: no training row has a value for "${name}".`);
}

function mostCommon(values: string[]): string {
  return maxBy([...new Set(values)].sort(), (value) => values.filter((x) => x === value).length);
}

export class TitanicPreprocessor {
  private learned?: { fills: Record<string, number | string>; ports: string[] };

  /** What fills a gap in each column: the training median, or the most common category. */
  get fillValues(): Record<string, number | string> {
    return { ...fitted("TitanicPreprocessor", this.learned).fills };
  }

  /** The names of the columns that `transform` gives. "male" would only repeat "female". */
  get features(): string[] {
    const { ports } = fitted("TitanicPreprocessor", this.learned);
    return [
      ...NUMBERS,
      "female",
      ...ports.map((port) => `embarked ${port}`),
      "age known",
      "cabin known",
    ];
  }

  fit(frame: DataFrame): this {
    const fills = Object.fromEntries([
      ...NUMBERS.map((name) => [name, median(knownValues<number>(frame, name))]),
      ...CATEGORIES.map((name) => [name, mostCommon(knownValues<string>(frame, name))]),
    ]);
    this.learned = { fills, ports: [...new Set(knownValues<string>(frame, "embarked"))].sort() };
    return this;
  }

  transform(frame: DataFrame): Matrix {
    const { fills, ports } = fitted("TitanicPreprocessor", this.learned);
    const columns = [...NUMBERS, ...CATEGORIES];
    const encoded = frame
      .loc({ columns })
      .fillNa(
        columns.map((name) => fills[name]),
        { columns },
      )
      .getDummies({ columns: CATEGORIES, prefix: CATEGORIES });
    // getDummies makes columns for the categories that it sees. The training ones are what count.
    const wanted = [...NUMBERS, "sex_female", ...ports.map((port) => `embarked_${port}`)];
    const names = encoded.columns.map((name) => name.toLowerCase());
    const odd = names.find((name) => /^sex_(?!(fe)?male$)/.test(name));
    if (odd) throw new RangeError(`TitanicPreprocessor: "${odd.slice(4)}" is not female or male.`);
    const positions = wanted.map((name) => names.indexOf(name.toLowerCase()));
    const known = ["age", "cabin"].map((name) => valuesOf(frame, name).map(isKnown));
    return Matrix.from(
      (encoded.values as number[][]).map((row, i) => [
        ...positions.map((position) => (position < 0 ? 0 : row[position])),
        ...known.map((flags) => Number(flags[i])),
      ]),
    );
  }
}
