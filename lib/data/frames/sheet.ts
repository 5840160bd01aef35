// What a frame or a series holds. It never changes: `inplace` gives the frame another one.
import {
  type Cell,
  cellsOf,
  type Column,
  columnOf,
  counting,
  isNumeric,
  tabulate,
  stacked,
  take,
} from "./column";
import { buckets, factorized } from "./order";

export class Sheet {
  constructor(
    readonly index: Column,
    readonly names: string[],
    readonly columns: Column[],
    readonly isSeries = false,
  ) {
    const seen = new Set<string>();
    const twice = names.find((name) => seen.size === seen.add(name).size);
    if (twice === undefined) return;
    throw new RangeError(`Two columns would be named "${twice}". Change one with rename.`);
  }

  static series(column: Column, index = counting(column.values.length), name = "0"): Sheet {
    return new Sheet(index, [name], [column], true);
  }

  static frame(index: Column, entries: [name: string, column: Column][]): Sheet {
    return new Sheet(
      index,
      entries.map(([name]) => name),
      entries.map(([, column]) => column),
    );
  }

  get length(): number {
    return this.index.values.length;
  }

  /** The column of a series. */
  get only(): Column {
    return this.columns[0];
  }

  get entries(): [name: string, column: Column][] {
    return this.names.map((name, j) => [name, this.columns[j]]);
  }

  /** The names, as the index of a result with one row for each column. */
  get header(): Column {
    return { dtype: "string", values: this.names };
  }

  position(name: string): number {
    const position = this.names.indexOf(name);
    if (position >= 0) return position;
    throw new RangeError(`There is no column "${name}". The columns are ${this.names.join(", ")}.`);
  }

  column(name: string): Column {
    return this.columns[this.position(name)];
  }

  /** These columns only. */
  pick(names: string | string[] = this.names): Sheet {
    if (names === this.names) return this;
    const entries = [names].flat().map((name): [string, Column] => [name, this.column(name)]);
    return Sheet.frame(this.index, entries);
  }

  without(names: string | string[]): Sheet {
    const dropped = new Set(this.pick(names).names);
    return this.filter((_, name) => !dropped.has(name));
  }

  filter(test: (column: Column, name: string) => boolean): Sheet {
    const kept = this.entries.filter(([name, column]) => test(column, name));
    return Sheet.frame(this.index, kept);
  }

  map(change: (column: Column, j: number) => Column, index = this.index): Sheet {
    return new Sheet(index, this.names, this.columns.map(change), this.isSeries);
  }

  withIndex(index: Column): Sheet {
    checkLength("The index", index.values.length, this.length);
    return this.map((column) => column, index);
  }

  take(rows: ArrayLike<number>): Sheet {
    return this.map((column) => take(column, rows), take(this.index, rows));
  }

  rows(): Cell[][] {
    const lists = this.columns.map(({ values }) => values);
    return tabulate(this.length, (i) => tabulate(lists.length, (j) => lists[j][i]));
  }

  /** The columns for axis 0, and the rows for axis 1. */
  along(axis: number): Column[] {
    if (axis === 0 || this.isSeries) return this.columns;
    if (!this.columns.every(isNumeric)) return this.rows().map((row) => columnOf(row));
    const width = this.columns.length;
    const dtype = this.columns.every(({ dtype }) => dtype === "int32") ? "int32" : "float32";
    const all = new Float64Array(this.length * width);
    this.columns.forEach(({ values }, j) => {
      for (let i = 0; i < values.length; i++) all[i * width + j] = values[i] as number;
    });
    return tabulate(this.length, (i) => ({
      dtype,
      values: all.subarray(i * width, (i + 1) * width),
    }));
  }

  /** The same frame with other columns for axis 0, or other rows for axis 1. */
  rebuilt(axis: number, lines: Column[]): Sheet {
    if (axis === 0 || this.isSeries) return this.map((_, j) => lines[j]);
    return this.map((_, j) => columnOf(lines.map(({ values }) => values[j])));
  }
}

export function checkLength(what: string, length: number, wanted: number): void {
  if (length === wanted) return;
  throw new RangeError(`${what} has ${length} entries, where ${wanted} are needed.`);
}

export function sameLabels({ values: a }: Column, { values: b }: Column): boolean {
  if (a === b) return true;
  let same = a.length === b.length;
  for (let i = 0; same && i < a.length; i++) same = Object.is(a[i], b[i]);
  return same;
}

/** For each of the wanted labels, the positions at which `labels` has it. */
export function lookUp(labels: Column, wanted: Column): Int32Array[] {
  const { codes, count } = factorized(stacked([labels, wanted]));
  const length = labels.values.length;
  const { rows, starts } = buckets({ codes: codes.subarray(0, length), count });
  return tabulate(wanted.values.length, (i) => {
    const code = codes[length + i];
    return rows.subarray(starts[code], starts[code + 1]);
  });
}

export const BY_POSITION = "To pair them by position, pass its .values, or resetIndex() both.";

/** The rows of `other` that go with these labels. A label that it lacks is an error, or missing. */
export function aligned(
  other: Sheet,
  labels: Column,
  absent: "error" | "missing" = "error",
): Sheet {
  if (sameLabels(other.index, labels)) return other;
  const found = lookUp(other.index, labels);
  const odd = found.findIndex(({ length }) => length > 1 || (length === 0 && absent === "error"));
  if (odd < 0) return other.take(found.map((rows) => rows[0] ?? -1)).withIndex(labels);
  const label = JSON.stringify(cellsOf(labels)[odd]);
  throw new RangeError(
    `Values are paired by their labels, and the other has ${found[odd].length} labelled ${label}. ${BY_POSITION}`,
  );
}

/** A column for these rows, from a series by its labels or from a list by position. */
export function columnFor(index: Column, given: unknown, absent?: "missing"): Column {
  if (given instanceof Sheet && given.isSeries) return aligned(given, index, absent).only;
  if (!Array.isArray(given) || given.some(Array.isArray)) {
    throw new TypeError("This needs a series, such as frame.column(name), or a flat list.");
  }
  checkLength("The list", given.length, index.values.length);
  return columnOf(given);
}

/** Every option of danfo's methods. */
export interface Options {
  axis?: 0 | 1;
  inplace?: boolean;
  ascending?: boolean;
  normalize?: boolean;
  columns?: string | string[];
  rows?: unknown[] | Sheet;
  index?: Cell[];
  column?: string;
  drop?: boolean;
  keep?: number | "first" | "last";
  seed?: number;
  atIndex?: number | string;
  prefix?: string | string[];
  prefixSeparator?: string | string[];
}

/** Methods by their public names. Each takes what it is called on, then danfo's own arguments. */
export type Methods<Subject = Sheet> = Record<
  string,
  (subject: Subject, ...rest: never[]) => unknown
>;

export function mapValues<From, To>(
  table: Record<string, From>,
  change: (entry: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(table).map(([name, entry]) => [name, change(entry, name)]),
  );
}
