// The one reader of tables. It serves readCsv, loadDataset and the named data sets.
import path from "node:path";
import { lazy } from "../../core/lazy";
import { MAX_TABLE_BYTES } from "../../core/limits";
import { range } from "../../array/vector";
import { boolean, integerFrom, listOf, oneOf, rule, text } from "../../core/options";
import { readBytes } from "../file";
import {
  type Column,
  dateColumn,
  fold,
  isNumeric,
  numberColumn,
  type RawColumn,
  requiredMark,
  textColumn,
} from "./columns";
import { findLayout } from "./layout";
import { type DecimalMark, examine } from "./numbers";
import { DELIMITERS, isBlank, readRows } from "./records";

export interface TableOptions {
  /** Columns to read as text, whatever they hold. */
  categorical?: string[];
  /** Columns to leave out. */
  ignore?: string[];
  /** Keeps "Aa" and "aa" apart. By default they are one category. */
  caseSensitive?: boolean;
  /** The spellings of a gap, such as ["-999"]. In text, they replace the usual "NA", "?" and so on. */
  missing?: string[];
  /** The header's line number, or false if there is none. By default it is found. */
  header?: number | false;
  /** By default it is found, unless it is " ", which stands for any run of spaces. */
  delimiter?: "," | ";" | "\t" | "|" | " ";
  /** By default it is found. */
  decimal?: DecimalMark;
}

export const TABLE_RULES = {
  categorical: listOf(text),
  ignore: listOf(text),
  caseSensitive: boolean,
  missing: listOf(text),
  header: rule("a line number or false", (value) => value === false || !integerFrom(1)(value)),
  delimiter: oneOf(...DELIMITERS, " "),
  decimal: oneOf(".", ","),
};

/** A file's columns. One gets its type only when it is asked for, so an unused one cannot fail. */
export class Table {
  readonly names: string[];
  /** Each row's line in the file. */
  readonly lines: number[];
  /** Rows inside the table with separators and nothing else. They are left out. */
  readonly emptyRows: number;
  private readonly raw: Map<string, RawColumn>;
  private readonly categorical: string[];
  private readonly likelyMark?: DecimalMark;

  constructor(
    readonly file: string,
    private readonly options: TableOptions = {},
  ) {
    const { rows, delimiter } = readRows(readBytes(file, MAX_TABLE_BYTES), options.delimiter);
    const { columns, body } = findLayout(rows, options.header);
    const lines = (this.lines = body.map(({ line }) => line));
    const inside = rows.filter(({ line }) => line > lines[0] && line < lines[lines.length - 1]);
    this.emptyRows = inside.filter(({ cells }) => cells.length > 1 && isBlank(cells)).length;
    const { missing } = options;
    if (missing)
      for (const row of body)
        row.cells = row.cells.map((cell) => (missing.includes(cell.trim()) ? "" : cell));
    const evidence = examine(
      body,
      columns.map(({ position }) => position),
    );
    this.raw = new Map(
      columns.map(({ name, position }, k) => {
        // A column of plain numbers never needs its text again.
        const cells = lazy(() => body.map((row) => row.cells[position]));
        return [
          name,
          {
            name,
            lines,
            evidence: evidence[k],
            get cells() {
              return cells();
            },
          },
        ];
      }),
    );
    const ignored = (options.ignore ?? []).map((name) => this.resolve(name));
    this.names = [...this.raw.keys()].filter((name) => !ignored.includes(name));
    this.categorical = (options.categorical ?? []).map((name) => this.resolve(name));
    // Where commas separate the cells, they are hardly the decimal mark too.
    const fallback = delimiter === "," ? "." : undefined;
    this.likelyMark = requiredMark([...this.raw.values()].filter(isNumeric)) ?? fallback;
  }

  /** The file's own name for a column, which may differ in case and spacing. */
  find(name: string): string | undefined {
    if (this.raw.has(name)) return name;
    const key = (spelling: string): string => fold(spelling.replaceAll("_", " "));
    const matches = [...this.raw.keys()].filter((own) => key(own) === key(name));
    return matches.length === 1 ? matches[0] : undefined;
  }

  resolve(name: string): string {
    const found = this.find(name);
    if (found !== undefined) return found;
    const names = [...this.raw.keys()].map((own) => `"${own}"`);
    const listed = names.slice(0, 100).join(", ") + (names.length > 100 ? " …" : "");
    throw new Error(`there is no column "${name}". The columns are ${listed}.`);
  }

  cells(name: string): RawColumn {
    return this.raw.get(this.resolve(name))!;
  }

  /** A column of the type that its cells suggest, or else of the given one. */
  column(name: string, kind?: Column["kind"]): Column {
    const raw = this.cells(name);
    const { decimal, missing, caseSensitive = false } = this.options;
    const asText = (): Column =>
      textColumn(raw, caseSensitive, missing && ((cell) => !cell.trim()));
    if (kind === "text" || this.categorical.includes(raw.name)) return asText();
    if (kind === "number" || (!kind && isNumeric(raw)))
      return numberColumn(raw, decimal, this.likelyMark);
    const dates = dateColumn(raw);
    if (kind && !dates) throw new Error(`the column "${raw.name}" does not hold dates.`);
    return dates ?? asText();
  }

  /** Every row. Where predictions must line up with a file's rows, a skipped one is worth a word. */
  allRows(): number[] {
    if (this.emptyRows > 0)
      console.warn(`${path.basename(this.file)}: empty rows left out: ${this.emptyRows}.`);
    return range(this.lines.length);
  }

  numbers(name: string): Float64Array {
    return this.column(name, "number").values as Float64Array;
  }
}
