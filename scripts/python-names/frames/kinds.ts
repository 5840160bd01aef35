// What is known about a frame, a series and their cells.
//
// A frame's `fields` give the kinds of its columns. If it has columns whose names are not known,
// their kind is under `OTHERS`. A series is `Series<K>`.
// `Labels<K>` is a plain list that stands for an Index, or for a NumPy array of text.
import type { Arguments, Entry, Result, Value } from "../entry";
import { isNumber, kind, type Kind } from "../kinds";

export type Columns = Record<string, Kind>;

export const OTHERS = "*";
export const UNKNOWN = kind("unknown");
/** The kinds of a parameter that takes one cell, one column's name, several names, or a column. */
export const CELL = "number|str|bool";
export const NAME = "str|int";
export const NAMES = "list<str>|list<int>|Labels";
export const COLUMN = "Series|Labels|vector|list<any>";

export const series = (cell: Kind = UNKNOWN): Kind => ({ is: "Series", of: [cell] });
export const labels = (cell: Kind = UNKNOWN): Kind => ({ is: "Labels", of: [cell] });
export const frame = (fields: Columns = { [OTHERS]: UNKNOWN }): Kind => ({
  is: "DataFrame",
  fields,
});
/** A frame whose columns have unknown names and this kind. */
export const frameOf = (cell: Kind): Kind => frame({ [OTHERS]: cell });
/** A frame's columns. They are unknown if the kind was written as "DataFrame". */
export const columnsOf = ({ fields }: Kind): Columns => fields ?? frame().fields!;
export const isFullyKnown = (table: Kind): boolean => !Object.hasOwn(columnsOf(table), OTHERS);
export const isText = ({ is }: Kind): boolean => is === "str";

/** The kind of the cells of a series, a list or an array, or of one value that fills a column. */
export function cellOf({ is, of, dtype }: Kind): Kind {
  if (is === "array") return kind(dtype === "uint8" ? "int" : (dtype ?? "number"));
  const cell = ["Series", "Labels", "list", "SeriesGroups"].includes(is) ? of?.[0]?.is : is;
  return cell && /^(int|float|number|bool|str)$/.test(cell) ? kind(cell) : UNKNOWN;
}

/** One kind for all of these, if there is one. */
export function commonKind(cells: Kind[]): Kind {
  if (cells.length === 0) return UNKNOWN;
  if (cells.every(({ is }) => is === cells[0].is)) return cells[0];
  if (!cells.every(isNumber)) return UNKNOWN;
  return kind(cells.some(({ is }) => is === "float") ? "float" : "number");
}

export const commonCell = ({ fields = {} }: Kind): Kind => commonKind(Object.values(fields));

/** What may be missing after an operation is no longer surely whole, or surely true or false. */
export function withMissing(cell: Kind): Kind {
  return isNumber(cell) ? kind("number") : isText(cell) ? cell : UNKNOWN;
}

export function arrayOf(cell: Kind, rank: number): Kind {
  const dtype =
    cell.is === "int" || cell.is === "float" || cell.is === "bool" ? cell.is : undefined;
  return { is: "array", rank, dtype };
}

/** The same kind of table, with each column's kind changed. */
export function mapCells(table: Kind, change: (cell: Kind) => Kind): Kind {
  if (table.is === "Series") return series(change(cellOf(table)));
  const entries = Object.entries(table.fields ?? {}).map(([name, cell]) => [name, change(cell)]);
  return frame(table.fields && Object.fromEntries(entries));
}

export function columnNamed(table: Kind, name: unknown): Kind {
  const columns = columnsOf(table);
  if (name === undefined) return commonCell(table);
  return Object.hasOwn(columns, `${name}`) ? columns[`${name}`] : (columns[OTHERS] ?? UNKNOWN);
}

export const columnOf = (table: Kind, name: Value): Kind => columnNamed(table, name.kind.literal);

/** The columns of several frames side by side. */
export function sideBySide(tables: Kind[]): Kind {
  const all = tables.map((table) =>
    table.is === "Series" ? { [OTHERS]: cellOf(table) } : columnsOf(table),
  );
  const others = all.flatMap((columns) => columns[OTHERS] ?? []);
  return frame(Object.assign({}, ...all, others.length > 0 && { [OTHERS]: commonKind(others) }));
}

/** A frame after a column has been set. One of unknown name may have replaced any other. */
export function withColumn(table: Kind, name: unknown, cell: Kind): Kind {
  if (name !== undefined) return frame({ ...columnsOf(table), [`${name}`]: cell });
  const widened = mapCells(table, (old) => commonKind([old, cell]));
  return frame({ [OTHERS]: cell, ...widened.fields });
}

/** The names in a value that is one name or a list of them, if all are written out. */
export function namesIn(value: Value | undefined): string[] | undefined {
  const names = (value?.items ?? (value ? [value] : undefined))?.map((item) => item.kind.literal);
  return names?.every((name) => name !== undefined) ? names.map(String) : undefined;
}

export function selected(table: Kind, names: string[] | undefined): Kind {
  if (!names) return frameOf(commonCell(table));
  return frame(Object.fromEntries(names.map((name) => [name, columnNamed(table, name)])));
}

export function without(table: Kind, names: string[] | undefined): Kind {
  const left = Object.entries(columnsOf(table)).filter(([name]) => !names?.includes(name));
  // If the names are unknown, the positions of the other columns are too.
  return frame({
    ...Object.fromEntries(left),
    ...(!names && isFullyKnown(table) && { [OTHERS]: commonCell(table) }),
  });
}

/** A template for a column's name or a list of names. Ours are always text, and pandas's may be numbers. */
export function named(args: Arguments, parameter: string): string {
  const value = args[parameter];
  const { is, of, literal } = value?.kind ?? UNKNOWN;
  if (is === "int") return literal === undefined ? `String($${parameter})` : `"${literal}"`;
  return of?.[0]?.is === "int" ? `$${parameter}.map(String)` : `$${parameter}`;
}

/** The same, always as a list. */
export function namedList(args: Arguments, parameter: string): string {
  const isOne = ["str", "int"].includes(args[parameter]?.kind.is);
  return isOne ? `[${named(args, parameter)}]` : named(args, parameter);
}

export const isTrue = (value: Value | undefined): boolean => value?.kind.literal === true;

/** A method, and its twin with `inplace=True`. `ours` ends in an object of options. */
export function editing(
  python: string,
  ours: string | ((args: Arguments) => string | undefined),
  result: Result = "$self",
): Entry[] {
  const withFlag = (flag: string): string =>
    python.replace(
      /\)$/,
      `${python.endsWith("()") ? "" : ", "}${python.includes("*") ? "" : "*, "}${flag})`,
    );
  function inPlace(args: Arguments): string | undefined {
    // On a column that was taken from a frame, the meaning depends on the version of pandas.
    if (/[([]/.test(args.self.code)) return undefined;
    const template = typeof ours === "string" ? ours : ours(args);
    return template?.replace(/(\{)?\s*\}\)$/, (_, opening) => `${opening ?? ","} inplace: true })`);
  }
  return [
    [withFlag("~inplace?: False"), ours, result],
    [withFlag("inplace: True"), inPlace, "None", { changes: "self", becomes: result }],
  ];
}
