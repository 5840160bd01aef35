// What every source of a table gives the one set of rules: named columns of untyped cells.
import type { Categorical } from "../../preprocess/column-rules";
import type { DecimalMark } from "./rules/numbers";

/** A missing value is NaN. Whole numbers may come as they were parsed, in half the memory. */
export type Numbers = Float64Array | Int32Array;

/** Rules run once for each distinct cell. The levels are in the order of their first rows. */
export type Texts = Categorical<string>;

export interface Cells {
  /** Empty if the file gives none. */
  name: string;
  /** The values, if the source knows every cell to be missing or a number that it reads exactly. */
  plain?(): Numbers | undefined;
  text(): Texts;
  /** The file itself says that the column is text. */
  isText?: boolean;
}

export interface Sheet {
  columns: Cells[];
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
