// The one reader of tables. It serves readCsv, loadDataset and the named data sets.
import path from "node:path";
import { MAX_TABLE_BYTES } from "../../core/limits";
import { firstRepeat } from "../../core/lists";
import { warn } from "../../core/warnings";
import { PlacedError, readContents } from "../file";
import { type Column, numberColumn, numbersByRow } from "../../table/column";
import { fold } from "../../table/spellings";
import { checkLength, Table } from "../../table/table";
import { withoutGuard } from "../text/formulas";
import {
  areCodes,
  isNumeric,
  parseCells,
  type RawColumn,
  respell,
  toCategories,
  toDates,
} from "./rules/columns";
import { readDelimited } from "./sources/delimited";
import { isWord, parseNumber } from "./rules/numbers";
import type { TableOptions } from "./options";
import { readParquet } from "./sources/parquet";
import type { Cells, Source } from "./source";
import { isArff, readArff } from "./sources/arff";
import { isJson, readJson } from "./sources/json";
import { isLibsvm, readLibsvm } from "./sources/libsvm";
import { binaryFormat, toText } from "../text/text";
import { readWorkbook } from "./sources/workbook";

function readSource(file: string, options: TableOptions, warn: (message: string) => void): Source {
  const bytes = readContents(file, "table", MAX_TABLE_BYTES);
  const format = binaryFormat(bytes);
  if (format === "workbook") return readWorkbook(bytes, options, warn);
  if (options.sheet !== undefined) throw new Error("this is no workbook, so it has no `sheet`.");
  if (format === "parquet") return readParquet(bytes);
  const text = toText(bytes, options.encoding);
  if (options.delimiter === undefined) {
    if (isJson(text) || /\.(nd)?jsonl?(\.gz)?$/i.test(file)) return readJson(text);
    if (isArff(text)) return readArff(text);
    if (isLibsvm(text)) return readLibsvm(text);
  }
  return readDelimited(bytes, text, options);
}

/** Whether the values are those from 0 or 1 on, each once, in any order. */
function areRowNumbers(values: Float64Array): boolean {
  const first = values.includes(0) ? 0 : 1;
  const seen = new Uint8Array(values.length);
  return values.every((value: number) => seen[value - first]++ === 0);
}

export type Kind = "number" | "text" | "date";

/** A file's columns. One gets its type only when it is asked for, so an unused one cannot fail. */
export class TableFile {
  /** Those that are not ignored. */
  readonly names: string[];
  /** The columns that the file itself marks as the labels of its rows. */
  readonly indexNames: string[];
  readonly source: Source;
  private readonly columns: Map<string, Cells>;
  private readonly declared = new Map<string, "text" | "number">();

  /** More different words than `mostWords` among numbers are codes, such as tickets, and not typing errors. */
  constructor(
    private readonly file: string,
    private readonly options: TableOptions = {},
    private readonly mostWords = 20,
  ) {
    const header = options.header ?? (options.names ? false : undefined);
    this.source = readSource(file, { ...options, header }, this.warn);
    const { columns } = this.source;
    if (options.names) checkLength("`names`", options.names.length, columns.length);
    const all =
      options.names ??
      columns.map(({ name }, j) => withoutGuard(name.normalize()) || `column${j + 1}`);
    const twice = firstRepeat(all, (name) => name);
    if (twice) throw new Error(`two columns are named "${twice}".`);
    this.columns = new Map(all.map((name, j) => [name, columns[j]]));
    for (const name of options.numeric ?? []) this.declared.set(this.resolve(name), "number");
    for (const name of options.categorical ?? []) this.declared.set(this.resolve(name), "text");
    const ignored = new Set(options.ignore?.map((name) => this.resolve(name)));
    const isData = (cells: Cells): boolean =>
      !cells.isIndex && !!(options.names || cells.name || !isPadding(cells));
    this.names = all.filter((name, j) => !ignored.has(name) && isData(columns[j]));
    this.indexNames = all.filter((name, j) => !ignored.has(name) && columns[j].isIndex);
  }

  readonly warn = (message: string): void => {
    warn(`${path.basename(this.file)}: ${message}`);
  };

  /** The file's own name for a column, which may differ in case and spacing. */
  resolve(name: string | number): string {
    if (typeof name === "number") return [...this.columns.keys()][name] ?? this.resolve(`${name}`);
    const implied = !this.columns.has(name) && this.source.implied?.(name);
    if (implied) this.columns.set(name, implied);
    if (this.columns.has(name)) return name;
    const key = (spelling: string): string => fold(spelling.replace(/^#|_/g, " "));
    const names = [...this.columns.keys()];
    const matches = names.filter((own) => key(own) === key(name));
    if (matches.length === 1) return matches[0];
    const listed = names.slice(0, 100).join('", "') + (names.length > 100 ? '" …' : '"');
    throw new Error(`there is no column "${name}". The columns are "${listed}.`);
  }

  /** Whether the user has said what a column holds. */
  isDeclared(name: string): boolean {
    return this.declared.has(name);
  }

  isUnnamed(name: string): boolean {
    return !this.columns.get(name)!.name;
  }

  fault(name: string, row: number, message: string): Error {
    const own = this.resolve(name);
    const { levels, codes } = this.columns.get(own)!.text();
    const place = `${this.source.place(row)}, column "${own}"`;
    return new PlacedError(place, `"${levels[codes[row]].trim()}" ${message}`);
  }

  cells(wanted: string): RawColumn {
    const name = this.resolve(wanted);
    const missing = new Set(["", ...(this.options.missing ?? [])]);
    const { levels, codes } = respell(this.columns.get(name)!.text(), (cell) =>
      missing.has(cell.trim()) ? null : withoutGuard(cell.trim()),
    );
    const fault = (cell: string, message: string): Error =>
      this.fault(name, codes.indexOf(levels.indexOf(cell)), message);
    return { type: "string", name, levels, codes, fault, warn: this.warn };
  }

  /** A column of the given type, or else of the one that the options or its cells suggest. */
  column(wanted: string, given?: Kind): Column {
    const name = this.resolve(wanted);
    const { plain, typed, isText, marksMissing } = this.columns.get(name)!;
    const asked = given ?? this.declared.get(name);
    const own = !asked && typed?.();
    if (own) return own;
    const kind = asked ?? (isText ? "text" : undefined);
    const mayBeNumbers = !kind || kind === "number";
    const known = mayBeNumbers && plain?.();
    if (known) return this.withMissing(known);
    const raw = this.cells(name);
    if (mayBeNumbers && (kind || isNumeric(raw))) {
      const values = parseCells(raw, this.options.decimal, this.source.likelyMark);
      if (kind || !areCodes(raw, values)) return this.withMissing(numbersByRow(raw.codes, values));
    }
    const dates = kind !== "text" && toDates(raw, this.options.dayFirst);
    if (dates) return dates;
    if (kind === "date") throw new Error(`the column "${name}" does not hold dates.`);
    if (!kind) this.warnOfWords(raw);
    const missing = this.options.missing ?? (isText || marksMissing ? [] : undefined);
    return toCategories(raw, { ...this.options, missing });
  }

  /** These columns, each of the given kind if there is one. */
  read(names: string[], kinds: Kind[] = []): Table {
    return new Table(
      this.source.rows,
      names,
      names.map((name, j) => this.column(name, kinds[j])),
    );
  }

  /** Where predictions must line up with a file's rows, a skipped one is worth a word. */
  warnOfEmptyRows(): void {
    if (this.source.emptyRows > 0) this.warn(`empty rows left out: ${this.source.emptyRows}.`);
  }

  /** A typing error or two among a few numbers would otherwise turn a quantity into categories unseen. */
  private warnOfWords(raw: RawColumn): void {
    const words = isNumeric(raw, 0.501) ? raw.levels.filter(isWord) : [];
    if (words.length === 0 || words.length > this.mostWords) return;
    const place = this.source.place(raw.codes.indexOf(raw.levels.indexOf(words[0])));
    this.warn(
      `the column "${raw.name}" is read as text, because "${words[0]}" on ${place} is not a number. List that in the \`missing\` option, or the column in \`categorical\`.`,
    );
  }

  /** Among numbers, the `missing` spelling "-999" stands for -999.0 too. */
  private withMissing(values: Float64Array): Column {
    const mark = this.source.likelyMark ?? ".";
    const codes = (this.options.missing ?? []).map((spelling) => parseNumber(spelling, mark));
    if (codes.every(Number.isNaN)) return numberColumn(values);
    return numberColumn(values.map((value) => (codes.includes(value) ? NaN : value)));
  }
}

/** A column without a name is left out if it is empty, or only numbers the rows. */
function isPadding({ plain, text }: Cells): boolean {
  const known = plain?.();
  if (known && areRowNumbers(known)) return true;
  const { levels, codes } = text();
  const numbers = levels.map((cell) => parseNumber(cell, "."));
  return levels.every((cell) => !cell.trim()) || areRowNumbers(numbersByRow(codes, numbers));
}
