// The one kind of table in the library. Frames hold one, and models, charts and writers read one.
// It never changes.
import { copyOf } from "../array/loops/block";
import { reserve } from "../array/loops/garbage";
import { Matrix, type MatrixLike } from "../array/matrix";
import { firstRepeat } from "../core/lists";
import {
  allocateCodes,
  type Cell,
  cellsOf,
  type Column,
  columnOf,
  lengthOf,
  tabulate,
  take,
} from "./column";

/** The key under which a DataFrame or a Series holds its table. */
export const TABLE = Symbol.for("psetbook.table");

export type Entry = [name: string, column: Column];

interface Extras {
  /** The labels of the rows, in one column or several. Without them the rows count from 0. */
  index?: Table;
  /** False if the columns are known by their positions, and the names are made up. */
  isNamed?: boolean;
}

export function positionsUpTo(end: number, start = 0): Int32Array {
  const positions = allocateCodes(Math.max(end - start, 0));
  for (let i = 0; i < positions.length; i++) positions[i] = start + i;
  return positions;
}

export class Table {
  readonly index?: Table;
  readonly isNamed: boolean;
  /** The matrix that the table was made from, if any. It may be the user's own. */
  readonly matrix?: Matrix;
  private madeLabels?: Column;
  private places?: Map<string, number>;

  constructor(
    readonly rows: number,
    readonly names: string[],
    private source: Column[] | Matrix,
    { index, isNamed = true }: Extras = {},
  ) {
    this.index = index;
    this.isNamed = isNamed;
    this.matrix = Array.isArray(source) ? undefined : source;
    const twice = names.length > 1 ? firstRepeat(names, (name) => name) : undefined;
    if (twice === undefined) return;
    throw new RangeError(`Two columns would be named "${twice}". Change one with rename.`);
  }

  static of(entries: Entry[], caller = "A table"): Table {
    const lengths = entries.map(([, column]) => lengthOf(column));
    const names = entries.map(([name]) => name);
    const odd = lengths.findIndex((length) => length !== lengths[0]);
    if (odd < 0) return new Table(lengths[0] ?? 0, [], []).withEntries(entries);
    throw new RangeError(
      `${caller}: "${names[0]}" has ${lengths[0]} values, but "${names[odd]}" has ${lengths[odd]}.`,
    );
  }

  static ofColumn(column: Column, name = ""): Table {
    return new Table(lengthOf(column), [name], [column]);
  }

  /** Rows that have these labels, and no columns. */
  static ofLabels(labels: Column, name = ""): Table {
    return new Table(lengthOf(labels), [], []).withLabels(labels, name);
  }

  static ofMatrix(caller: string, X: unknown): Table {
    try {
      const matrix = X instanceof Matrix ? X : Matrix.from(X as MatrixLike);
      const names = tabulate(matrix.cols, (j) => `x${j}`);
      return new Table(matrix.rows, names, matrix, { isNamed: false });
    } catch (error) {
      (error as Error).message = `${caller}, X: ${(error as Error).message}`;
      throw error;
    }
  }

  get columns(): Column[] {
    if (Array.isArray(this.source)) return this.source;
    const { data } = this.source.T;
    const type = this.source.dtype === "bool" ? "bool" : "float64";
    return (this.source = this.names.map((_, j) => ({
      type,
      values: data.subarray(j * this.rows, (j + 1) * this.rows),
    })));
  }

  get entries(): Entry[] {
    return this.names.map((name, j) => [name, this.columns[j]]);
  }

  /** One label for each row. The labels of an index of several columns are joined by commas. */
  get labels(): Column {
    const { index } = this;
    if (index?.names.length === 1) return index.columns[0];
    return (this.madeLabels ??= index
      ? columnOf(index.toRows().map((keys) => keys.join(", ")))
      : { type: "int64", values: new Float64Array(positionsUpTo(this.rows)) });
  }

  /** The index, made explicit if the rows only count from 0. */
  get keys(): Table {
    return this.index ?? Table.ofColumn(this.labels);
  }

  /** The position of a column, or −1. */
  find(name: string): number {
    this.places ??= new Map(this.names.map((own, j) => [own, j]));
    return this.places.get(name) ?? -1;
  }

  /** The position of a column, or an error that lists the columns. */
  placeOf(name: string, caller?: string): number {
    const place = this.find(String(name));
    if (place >= 0) return place;
    const listed = this.names.slice(0, 100).join(", ") + (this.names.length > 100 ? " …" : "");
    const start = caller ? `${caller}: there` : "There";
    throw new RangeError(`${start} is no column "${name}". The columns are ${listed}.`);
  }

  column(name: string, caller?: string): Column {
    return this.columns[this.placeOf(name, caller)];
  }

  /** The same rows with other columns. */
  withEntries(entries: Entry[]): Table {
    const names = entries.map(([name]) => name);
    const columns = entries.map(([, column]) => column);
    return new Table(this.rows, names, columns, this);
  }

  /** The table with this column replaced, or else added at the given position. */
  withColumn(name: string, column: Column, at = Infinity): Table {
    const place = this.find(name);
    const { entries } = this;
    if (place < 0) entries.splice(at, 0, [name, column]);
    else entries[place] = [name, column];
    return this.withEntries(entries);
  }

  withNames(names: string[]): Table {
    return new Table(this.rows, names, this.matrix ?? this.source, this);
  }

  withoutNames(): Table {
    return new Table(this.rows, this.names, this.matrix ?? this.source, { isNamed: false });
  }

  withIndex(index: Table | undefined): Table {
    if (index) checkLength("The index", index.rows, this.rows);
    return new Table(this.rows, this.names, this.source, { index });
  }

  withLabels(labels: Column, name = ""): Table {
    return this.withIndex(Table.ofColumn(labels, name));
  }

  /** These columns only, in this order. */
  pick(names: string | readonly string[] = this.names, caller?: string): Table {
    if (names === this.names) return this;
    return this.withEntries([names].flat().map((own) => [`${own}`, this.column(own, caller)]));
  }

  without(names: string | readonly string[], caller?: string): Table {
    const dropped = new Set([names].flat().map((name) => this.placeOf(name, caller)));
    return this.withEntries(this.entries.filter((_, j) => !dropped.has(j)));
  }

  filter(test: (column: Column) => boolean): Table {
    return this.withEntries(this.entries.filter(([, column]) => test(column)));
  }

  map(change: (column: Column, j: number) => Column): Table {
    return new Table(this.rows, this.names, this.columns.map(change), this);
  }

  /** These rows, numbered from 0 again. */
  selectRows(rows: Int32Array): Table {
    reserve(8 * rows.length * this.names.length);
    const source =
      this.matrix?.selectRows(Array.from(rows)) ?? this.columns.map((own) => take(own, rows));
    return new Table(rows.length, this.names, source, { isNamed: this.isNamed });
  }

  /** These rows, with their labels. */
  take(rows: Int32Array): Table {
    const taken = this.selectRows(rows);
    if (this.index) return taken.withIndex(this.index.selectRows(rows));
    return taken.withLabels({ type: "int64", values: copyOf(rows) });
  }

  toRows(): Cell[][] {
    const lists = this.columns.map((column) => cellsOf(column));
    return tabulate(this.rows, (i) => lists.map((list) => list[i]));
  }

  toRecords(): Record<string, Cell>[] {
    const lists = this.columns.map((column) => cellsOf(column));
    const blank = Object.fromEntries(this.names.map((name) => [name, null]));
    return tabulate(this.rows, (i) => {
      const record: Record<string, Cell> = { ...blank };
      for (let j = 0; j < lists.length; j++) record[this.names[j]] = lists[j][i];
      return record;
    });
  }

  /** The table with its labels as first columns, if they are more than the numbers of the rows. */
  withLabelsShown(): Table {
    const { index } = this;
    if (!index || (!index.names[0] && index.columns[0].type === "int64")) return this;
    const shown = index.entries.filter(([name]) => this.find(name) < 0);
    return this.withEntries([...shown, ...this.entries]).withIndex(undefined);
  }
}

export function checkLength(what: string, length: number, wanted: number): void {
  if (length === wanted) return;
  throw new RangeError(`${what} has ${length} entries, where ${wanted} are needed.`);
}
