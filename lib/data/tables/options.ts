import { boolean, integerFrom, listOf, oneOf, rule, text } from "../../core/options";
import type { DecimalMark } from "./rules/numbers";

export interface TableOptions {
  /** Columns to read as text, whatever they hold. */
  categorical?: string[];
  /** Columns to read as numbers, even if that drops leading zeros or rounds them. */
  numeric?: string[];
  /** Names for all the columns. The file is then taken to have no header, unless `header` is set. */
  names?: string[];
  /** Columns to leave out. */
  ignore?: string[];
  /** true keeps "Male" and "male" apart, and false merges even "A" and "a". */
  caseSensitive?: boolean;
  /** The spellings of a missing value, such as ["-999"]. In text, they replace "NA", "?" and so on. */
  missing?: string[];
  /** The header's line number, or false if there is none. By default it is found. */
  header?: number | false;
  /** By default it is found. " " stands for any run of spaces and tabs. */
  delimiter?: string;
  /** By default it is found. */
  decimal?: DecimalMark;
  /** Whether 01/02/2024 is the first of February. By default it is found. */
  dayFirst?: boolean;
  /** Such as "windows-1252" or "shift_jis". The default is UTF-8, or UTF-16 with a BOM. */
  encoding?: string;
  /** A workbook's sheet: its name, or its position from 0. The default is the first. */
  sheet?: string | number;
}

export const TABLE_RULES = {
  categorical: listOf(text),
  numeric: listOf(text),
  names: listOf(text),
  ignore: listOf(text),
  caseSensitive: boolean,
  missing: listOf(text),
  header: rule("a line number or false", (value) => value === false || !integerFrom(1)(value)),
  delimiter: rule(
    'text such as ";" or "::", or " " for any spaces, but no pattern',
    (value) => !text(value) && /^[^\\"\n]+$/.test(`${value}`),
  ),
  decimal: oneOf(".", ","),
  dayFirst: boolean,
  encoding: text,
  sheet: rule("a name, or a position from 0", (value) => !text(value) || !integerFrom(0)(value)),
};
