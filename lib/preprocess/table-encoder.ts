import { Matrix } from "../array/matrix";
import { range, sum } from "../array/vector";
import { listOf, text } from "../core/options";
import { warn } from "../core/warnings";
import { checkFitArguments } from "../models/estimator";
import { labelAmong, warnOfFeatures } from "../models/identifiers";
import type { Label } from "../models/input";
import { type Column, DAY } from "../models/read-columns";
import { asCategorical, numbersOf, type Rows, Table } from "../models/table";
import { learnCategories, medianOfKnown, writeFilled, writeOneHot } from "./column-rules";
import { TableTransformer } from "./table-transformer";

export interface TableEncoderOptions {
  /** Columns to leave out, such as ids, names and the label. */
  ignore?: readonly string[];
  /** Columns to take as categories, even if they hold numbers. */
  categorical?: readonly string[];
}

/** A column of numbers has a fill, and one of text has categories. An empty one has neither. */
interface Rule {
  fill?: number;
  categories?: Label[];
}

const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;
/** More numerals than this in a column of text are measurements, not codes. */
const MAX_CODES = 20;

/** Days since 1970. A time without a zone is taken as UTC, so that it is the same on any machine. */
function toDays(level: Label): number {
  const [date, time, , , zone] = ISO_DATE.exec(String(level)) ?? [];
  if (!date) return NaN;
  return Date.parse(`${level}${time && !zone ? "Z" : ""}`.replace(" ", "T")) / DAY;
}

function withDatesAsNumbers(column: Column): Column {
  if (column instanceof Float64Array || !column.levels.every((x) => Number.isFinite(toDays(x)))) {
    return column;
  }
  return numbersOf({ levels: column.levels.map(toDays), codes: column.codes })!;
}

/**
 * Makes a raw table into features, as `loadDataset` does: the median for a missing number, days for
 * a date, and a 0/1 column for each category. A missing or new category is 0 in all of them.
 */
export class TableEncoder extends TableTransformer<TableEncoderOptions, { rules: Rule[] }, Matrix> {
  constructor(options: TableEncoderOptions = {}) {
    super(options, { ignore: listOf(text), categorical: listOf(text) });
  }

  protected override read(X: Rows): Table {
    const { ignore = [], categorical = [] } = this.options;
    const table = Table.from(this.name, X);
    for (const name of [...ignore, ...categorical]) table.placeOf(this.name, name);
    if (ignore.length > 0 && !table.isNamed) {
      throw new TypeError(
        `${this.name}: \`ignore\` needs named columns, as in records or a frame.`,
      );
    }
    const used = range(table.names.length).filter((j) => !ignore.includes(table.names[j]));
    return table.selectColumns(used);
  }

  override fitTransform(X: Rows, y?: unknown): Matrix {
    checkFitArguments(this.name, arguments.length);
    const table = Table.from(this.name, X) as never;
    return this.fit(table, y).transform(table);
  }

  private prepared({ rows, names, columns, isNamed }: Table): Table {
    const prepared = columns.map((column, j) =>
      this.options.categorical?.includes(names[j])
        ? asCategorical(column)
        : withDatesAsNumbers(column),
    );
    return new Table(rows, names, prepared, isNamed);
  }

  private ruleFor(name: string, column: Column): Rule {
    const isListed = this.options.categorical?.includes(name);
    const numbers = isListed ? undefined : numbersOf(column);
    if (numbers) return { fill: medianOfKnown(numbers) };
    const { levels } = asCategorical(column);
    const numerals = levels.filter((x) => typeof x === "number" || /^\s*-?[\d.]+\s*$/.test(`${x}`));
    const isMixed = numerals.some((x) => typeof x === "number");
    if (!isListed && (isMixed || numerals.length > Math.max(MAX_CODES, 0.9 * levels.length))) {
      const odd = levels.find((x) => !numerals.includes(x)) ?? numerals.find((x) => x !== +x);
      throw new TypeError(
        `${this.name}: the column "${name}" holds numbers, but also text such as ${JSON.stringify(odd)}. Make it numbers, with null for a missing value, or list it in the \`categorical\` option.`,
      );
    }
    const wayOut = "list it in the `ignore` option";
    return { categories: learnCategories(name, asCategorical(column), wayOut) };
  }

  protected learn(raw: Table, y: unknown): { rules: Rule[] } {
    const label = labelAmong(this.name, raw, y);
    if (label !== undefined) {
      throw new RangeError(
        `${this.name}: the column "${label}" is y itself. List it in the \`ignore\` option.`,
      );
    }
    const { names, columns } = this.prepared(raw);
    const rules = columns.map((column, j) => this.ruleFor(names[j], column));
    const isDate = (j: number): boolean => columns[j] !== raw.columns[j] && !rules[j].categories;
    warnOfFeatures(this.name, raw.selectColumns(range(names.length).filter((j) => !isDate(j))));
    return { rules };
  }

  protected apply(raw: Table): Matrix {
    const { rules } = this.state;
    const table = this.prepared(raw);
    const widths = rules.map((rule) => rule.categories?.length ?? Number(rule.fill !== undefined));
    const X = Matrix.zeros(table.rows, sum(widths));
    let first = 0;
    rules.forEach(({ fill, categories }, j) => {
      if (fill !== undefined) writeFilled(table.numbers(this.name, j), fill, X, first);
      else if (categories) {
        const { count } = writeOneHot(asCategorical(raw.columns[j]), categories, X, first);
        if (count > Math.max(2, table.rows / 2)) {
          warn(
            `${this.name}: most of the column "${table.names[j]}" is new since the training rows.`,
          );
        }
      }
      first += widths[j];
    });
    return X;
  }

  protected rename(inputs: string[]): string[] {
    return this.state.rules.flatMap(({ fill, categories = [] }, j) =>
      fill === undefined ? categories.map((category) => `${inputs[j]}=${category}`) : [inputs[j]],
    );
  }

  /** What fills a missing value in each column of numbers: its training median. */
  get fillValues(): Record<string, number> {
    const { rules, inputs } = this.state;
    return Object.fromEntries(
      rules.flatMap(({ fill }, j) => (fill === undefined ? [] : [[inputs[j], fill]])),
    );
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, fillValues: this.fillValues };
  }
}
