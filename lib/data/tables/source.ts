// What the parser of a format hands to the reader: named columns of cells that have no type yet.
import type { Categorical, Column } from "../../table/column";
import type { DecimalMark } from "./rules/numbers";

/** Rules run once for each distinct cell. The levels are in the order of their first rows. */
export type Texts = Categorical<string>;

export interface Cells {
  /** Empty if the file gives none. */
  name: string;
  /** The values, if the source knows every cell to be missing or a number that it reads exactly. */
  plain?(): Float64Array | undefined;
  text(): Texts;
  /** The column, if the file itself gives it a type other than numbers. */
  typed?(): Column | undefined;
  /** The file itself says that the column is text. */
  isText?: boolean;
  /** The format has its own mark for a missing value, so the text "NA" is not one. */
  marksMissing?: boolean;
  /** The column labels the rows, as the index of a pandas frame does. */
  isIndex?: boolean;
}

export interface Source {
  columns: Cells[];
  /** A column that a sparse file has although no row mentions it. */
  implied?(name: string): Cells | undefined;
  rows: number;
  /** Where a row is in the file, such as "line 7". */
  place(row: number): string;
  /** Rows inside the table with separators and nothing else. They are left out. */
  emptyRows: number;
  /** The decimal mark of a column whose own cells do not decide it. */
  likelyMark?: DecimalMark;
}

export interface Row {
  line: number;
  cells: string[];
}

/** Goes through a file's rows, until `visit` returns false. */
export type Rows<R extends Row = Row> = (visit: (row: R) => boolean | void) => void;
