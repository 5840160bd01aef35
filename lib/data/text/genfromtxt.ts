// np.genfromtxt: np.loadtxt for files with missing values or text.
import type { NDArray } from "../../array/ndarray";
import { callable, checkOptions, oneOf, rule } from "../../core/options";
import { type LoadtxtOptions, readNumbers, RULES, toNumber } from "./loadtxt";

export interface GenfromtxtOptions extends Omit<LoadtxtOptions, "skiprows"> {
  /** How many lines to skip at the start. */
  skipHeader?: number;
  /** The value of a cell that holds no number, NaN by default. */
  fillingValues?: number;
  /** For a column's position in the file, a function that turns its text into a number. */
  converters?: Record<number, (cell: string) => number | boolean>;
}

type Options = GenfromtxtOptions & { dtype?: "float" | "str" };

const { skiprows: skipHeader, ...SHARED_RULES } = RULES;

/**
 * Reads a text file of numbers, in which an empty cell or text becomes NaN. With `dtype: "str"` it
 * gives the cells as text: a list for one column, and otherwise a list of rows.
 */
export function genfromtxt(
  file: string,
  options?: GenfromtxtOptions & { dtype?: "float" },
): NDArray;
export function genfromtxt(
  file: string,
  options: Options & { dtype: "str" },
): (string & string[])[];
export function genfromtxt(file: string, options: Options = {}): unknown {
  checkOptions("genfromtxt", options, {
    ...SHARED_RULES,
    skipHeader,
    dtype: oneOf("float", "str"),
    fillingValues: rule("a number", (value) => typeof value === "number"),
    converters: rule("functions by column", (all) => !Object.values(Object(all)).some(callable)),
  });
  const { fillingValues = NaN, converters, dtype } = options;
  const layout = { ...options, skiprows: options.skipHeader };

  if (dtype === "str") {
    const cells: string[] = [];
    const textAt = (place: unknown): unknown =>
      Array.isArray(place) ? place.map(textAt) : cells[place as number];
    return textAt(readNumbers(file, layout, (cell) => cells.push(cell) - 1, false).toArray());
  }

  function readCell(cell: string, column: number): number | undefined {
    if (converters?.[column]) return Number(converters[column](cell));
    // Numbers with a separator between them mean a wrong delimiter, which would make all cells NaN.
    return toNumber(cell) ?? (/\d\s*[,;\t|]\s*[-+.\d]/.test(cell) ? undefined : fillingValues);
  }
  return readNumbers(file, layout, readCell, !converters);
}
