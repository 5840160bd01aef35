// The one reader of tables. It serves readCsv, loadDataset and the named data sets.
import path from "node:path";
import { MAX_TABLE_BYTES } from "../../core/limits";
import { firstRepeat } from "../../core/lists";
import { warn } from "../../core/warnings";
import { PlacedError, readContents } from "../file";
import {
  areCodes,
  isNumeric,
  numbersByRow,
  parseCells,
  type RawColumn,
  respell,
  toCategories,
  toDates,
  type TypedColumn,
} from "./rules/columns";
import { readDelimited } from "./sources/delimited";
import { isWord, parseNumber } from "./rules/numbers";
import type { TableOptions } from "./options";
import { readParquet } from "./sources/parquet";
import type { Cells, Numbers, Sheet } from "./sheet";
import { fold } from "./rules/spellings";
import { binaryFormat } from "../text/text";
import { readWorkbook } from "./sources/workbook";

function readSheet(file: string, options: TableOptions, warn: (message: string) => void): Sheet {
  const bytes = readContents(file, "table", MAX_TABLE_BYTES);
  const format = binaryFormat(bytes);
  if (format === "workbook") return readWorkbook(bytes, options, warn);
  if (options.sheet !== undefined) throw new Error("this is no workbook, so it has no `sheet`.");
  return format === "parquet" ? readParquet(bytes) : readDelimited(bytes, options);
}

/** Whether the values are those from 0 or 1 on, each once, in any order. */
function areRowNumbers(values: Numbers): boolean {
  const first = values.includes(0) ? 0 : 1;
  const seen = new Uint8Array(values.length);
  return values.every((value: number) => seen[value - first]++ === 0);
}

/** A file's columns. One gets its type only when it is asked for, so an unused one cannot fail. */
export class Table {
  /** Those that are not ignored. */
  readonly names: string[];
  readonly sheet: Sheet;
  private readonly columns: Map<string, Cells>;
  private readonly declared = new Map<string, "text" | "number">();

  /** More different words than `mostSlips` among numbers are codes, such as tickets, and no slips. */
  constructor(
    private readonly file: string,
    private readonly options: TableOptions = {},
    private readonly mostSlips = 20,
  ) {
    this.sheet = readSheet(file, options, this.warn);
    const named = this.sheet.columns
      .map((cells, j) => [cells.name.normalize() || `column${j + 1}`, cells] as const)
      .filter(([, cells]) => cells.name || !isPadding(cells));
    const twice = firstRepeat(named, ([name]) => name);
    if (twice) throw new Error(`two columns are named "${twice[0]}".`);
    this.columns = new Map(named);
    for (const name of options.numeric ?? []) this.declared.set(this.resolve(name), "number");
    for (const name of options.categorical ?? []) this.declared.set(this.resolve(name), "text");
    const ignored = new Set(options.ignore?.map((name) => this.resolve(name)));
    this.names = [...this.columns.keys()].filter((name) => !ignored.has(name));
  }

  readonly warn = (message: string): void => {
    warn(`${path.basename(this.file)}: ${message}`);
  };

  /** The file's own name for a column, which may differ in case and spacing. */
  resolve(name: string): string {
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
    const place = `${this.sheet.place(row)}, column "${own}"`;
    return new PlacedError(place, `"${levels[codes[row]].trim()}" ${message}`);
  }

  cells(wanted: string): RawColumn {
    const name = this.resolve(wanted);
    const missing = new Set(["", ...(this.options.missing ?? [])]);
    const { levels, codes } = respell(this.columns.get(name)!.text(), (cell) =>
      missing.has(cell.trim()) ? null : cell.trim(),
    );
    const fault = (cell: string, message: string): Error =>
      this.fault(name, codes.indexOf(levels.indexOf(cell)), message);
    return { name, levels, codes, fault, warn: this.warn };
  }

  /** A column of the given type, or else of the one that the options or its cells suggest. */
  column(wanted: string, given?: TypedColumn["kind"]): TypedColumn {
    const name = this.resolve(wanted);
    const { plain, isText } = this.columns.get(name)!;
    const kind = given ?? this.declared.get(name) ?? (isText ? "text" : undefined);
    const mayBeNumbers = !kind || kind === "number";
    const known = mayBeNumbers && plain?.();
    if (known) return { name, kind: "number", values: this.withGaps(known) };
    const raw = this.cells(name);
    if (mayBeNumbers && (kind || isNumeric(raw))) {
      const values = parseCells(raw, this.options.decimal, this.sheet.likelyMark);
      if (kind || !areCodes(raw, values))
        return { name, kind: "number", values: this.withGaps(numbersByRow(raw.codes, values)) };
    }
    const dates = kind !== "text" && toDates(raw, this.options.dayFirst);
    if (dates) return { name, kind: "date", ...dates };
    if (kind === "date") throw new Error(`the column "${name}" does not hold dates.`);
    if (!kind) this.warnOfSlip(raw);
    const missing = this.options.missing ?? (isText ? [] : undefined);
    return { name, kind: "text", ...toCategories(raw, { ...this.options, missing }) };
  }

  /** Where predictions must line up with a file's rows, a skipped one is worth a word. */
  warnOfEmptyRows(): void {
    if (this.sheet.emptyRows > 0) this.warn(`empty rows left out: ${this.sheet.emptyRows}.`);
  }

  /** A slip or two among a few numbers would otherwise turn a quantity into categories unseen. */
  private warnOfSlip(raw: RawColumn): void {
    const words = isNumeric(raw, 0.501) ? raw.levels.filter(isWord) : [];
    if (words.length === 0 || words.length > this.mostSlips) return;
    const place = this.sheet.place(raw.codes.indexOf(raw.levels.indexOf(words[0])));
    this.warn(
      `the column "${raw.name}" is read as text, because "${words[0]}" on ${place} is not a number. List that in the \`missing\` option, or the column in \`categorical\`.`,
    );
  }

  /** Among numbers, the `missing` spelling "-999" stands for -999.0 too. */
  private withGaps(values: Numbers): Numbers {
    const mark = this.sheet.likelyMark ?? ".";
    const gaps = (this.options.missing ?? []).map((gap) => parseNumber(gap, mark));
    if (gaps.every(Number.isNaN)) return values;
    return new Float64Array(values).map((value) => (gaps.includes(value) ? NaN : value));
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
