import type { Matrix } from "../array/matrix";
import { lazy } from "../core/lazy";
import { boolean, listOf, text } from "../core/options";
import { warn } from "../core/warnings";
import { labelAmong, checkFeatures } from "../models/identifiers";
import {
  asCategorical,
  type Categorical,
  type Column,
  compact,
  countLevels,
  type Label,
  recode,
  toDates,
} from "../table/column";
import { toTable } from "../table/convert";
import {
  assemble,
  featureTable,
  numbersIn,
  numbersOf,
  type Part,
  type Rows,
} from "../table/features";
import { ascending } from "../table/order";
import { fold, reportMerges } from "../table/spellings";
import type { Table } from "../table/table";
import { learnCategories, medianOfKnown } from "./column-rules";
import { TableTransformer } from "./table-transformer";

export interface TableEncoderOptions {
  /** Columns to leave out, such as ids, names and the label. */
  ignore?: readonly string[];
  /** Columns to take as categories, even if they hold numbers. */
  categorical?: readonly string[];
  /** true keeps "Male" apart from the category "male", and false merges even "A" with "a". */
  caseSensitive?: boolean;
}

/** A column of numbers has a fill, and one of text has categories. An empty one has neither. */
interface Rule {
  /** A median takes long, and most columns never need theirs. */
  fill?: () => number;
  categories?: Label[];
}

/** More numerals than this in a column of text are measurements, not codes. */
const MAX_CODES = 20;

/** 1, "1" and "1.0" are one category, but two long codes that round to the same double are not. */
const spelling = (level: Label): string => `${level}`.replace(/^(-?\d+)[.,]0+$/, "$1");

/**
 * Makes a raw table into features: the median for a missing number, days since 1970 for a date,
 * and a 0/1 column for each category. A missing or new category is 0 in all of them.
 * @example new TableEncoder().fitTransform([{ age: 4, sex: "f" }, { age: NaN, sex: "m" }]).toArray() // [[4, 1, 0], [4, 0, 1]]
 */
export class TableEncoder extends TableTransformer<TableEncoderOptions, { rules: Rule[] }, Matrix> {
  constructor(options: TableEncoderOptions = {}) {
    super(options, { ignore: listOf(text), categorical: listOf(text), caseSensitive: boolean });
  }

  protected override read(X: Rows): Table {
    const { ignore = [], categorical = [] } = this.options;
    const table = toTable(this.name, X);
    table.without([...ignore, ...categorical], this.name); // Throws on a name that is no column.
    if (ignore.length === 0) return featureTable(this.name, table);
    if (table.isNamed) return featureTable(this.name, table.without(ignore));
    throw new TypeError(`${this.name}: \`ignore\` needs named columns, as in records or a frame.`);
  }

  /** @internal */
  protected warn(message: string): void {
    warn(`${this.name}: ${message}`);
  }

  /** @internal Objects to the columns that should not be features. */
  protected checkFeatures(table: Table, y: unknown): void {
    const label = labelAmong(this.name, table, y);
    if (label === undefined) return checkFeatures(this.name, table);
    throw new RangeError(
      `${this.name}: the column "${label}" is y itself. List it in the \`ignore\` option.`,
    );
  }

  /** What stays the same among the spellings of a category. */
  private keyOf(level: Label): string {
    return spelling(this.options.caseSensitive ? level : fold(`${level}`));
  }

  private withDates(table: Table): Table {
    const isListed = (j: number): boolean => !!this.options.categorical?.includes(table.names[j]);
    // The medians are found later, so they must not depend on a matrix that the user may change.
    if (table.matrix)
      return table.map((column) => ({ type: "float64", values: numbersOf(column)!.slice() }));
    return table.map((column, j) => (!isListed(j) && toDates(column)) || column);
  }

  private ruleFor(name: string, column: Column): Rule {
    const isListed = this.options.categorical?.includes(name);
    const numbers = isListed ? undefined : numbersOf(column);
    if (numbers)
      return numbers.every(Number.isNaN) ? {} : { fill: lazy(() => medianOfKnown(numbers)!) };
    const { levels } = compact(asCategorical(column));
    const numerals = new Set(
      levels.filter((x) => typeof x === "number" || /^\s*-?(?!0\d)[\d.]+\s*$/.test(`${x}`)),
    );
    const isMixed = levels.some((x) => typeof x === "number");
    if (
      !isListed &&
      column.type !== "category" &&
      (isMixed || numerals.size > Math.max(MAX_CODES, 0.9 * levels.length))
    ) {
      const odd = levels.find((x) => !numerals.has(x)) ?? levels.find((x) => x !== +x);
      throw new TypeError(
        `${this.name}: the column "${name}" holds numbers, but also text such as ${JSON.stringify(odd)}. Make it numbers, with null for a missing value, or list it in the \`categorical\` option.`,
      );
    }
    const found = learnCategories(name, asCategorical(column), "list it in the `ignore` option");
    const distinct = [...new Map(found.map((level) => [spelling(level), level])).values()];
    const rank = (level: Label): Label => (typeof level === "string" ? this.keyOf(level) : level);
    return { categories: distinct.sort((a, b) => ascending(rank(a), rank(b))) };
  }

  protected learn(raw: Table, y: unknown): { rules: Rule[] } {
    const table = this.withDates(raw);
    const rules = table.entries.map(([name, column]) => this.ruleFor(name, column));
    this.checkFeatures(table, y);
    return { rules };
  }

  /** A level that differs from a category only in case, spacing or a full stop is that category. */
  private oneHot(name: string, column: Categorical, categories: Label[]): Part {
    const exact = new Map(categories.map((category, k) => [spelling(category), k]));
    const near = new Map(categories.map((category, k) => [this.keyOf(category), k]));
    const { levels, codes } = column;
    const counts = countLevels(column);
    const merges = new Map<string, string>();
    let [newRows, example] = [0, ""];
    const places = levels.map((level, code) => {
      const place = exact.get(spelling(level)) ?? near.get(this.keyOf(level)) ?? -1;
      if (counts[code] === 0 || exact.has(spelling(level))) return place;
      if (place >= 0) merges.set(`${level}`, `${categories[place]}`);
      else [newRows, example] = [newRows + counts[code], example || `${level}`];
      return place;
    });
    if (merges.size > 0)
      this.warn(reportMerges(name, merges, this.options.caseSensitive === false));
    if (newRows > codes.length / 2)
      this.warn(
        `most of the column "${name}" is new since the training rows, such as "${example}".`,
      );
    return { values: recode(codes, new Int32Array(places)), width: categories.length };
  }

  protected apply(table: Table): Matrix {
    const parts = this.state.rules.flatMap(({ fill, categories }, j): Part[] => {
      if (categories)
        return [this.oneHot(table.names[j], asCategorical(table.columns[j]), categories)];
      if (fill === undefined) return [];
      const column = table.columns[j];
      const values = numbersOf(toDates(column) ?? column) ?? numbersIn(this.name, table, j);
      return [
        { values, fill: column.type !== "int64" && values.includes(NaN) ? fill() : undefined },
      ];
    });
    return assemble(table.rows, parts);
  }

  protected rename(inputs: string[]): string[] {
    return this.state.rules.flatMap(({ fill, categories = [] }, j) =>
      fill === undefined ? categories.map((category) => `${inputs[j]}=${category}`) : [inputs[j]],
    );
  }

  /** What fills a missing value in each column of numbers: its training median. */
  get fillValues(): Record<string, number> {
    const { rules, inputs } = this.state;
    return Object.fromEntries(rules.flatMap(({ fill }, j) => (fill ? [[inputs[j], fill()]] : [])));
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features, fillValues: this.fillValues };
  }
}
