// MATLAB's cell arrays, struct arrays and text, in the same form for every version of the format.
import { checkListLength } from "../../core/limits";
import { CUT_SHORT } from "../file";
import { fromColumnMajor } from "./elements";
import { nested, type Value } from "./variables";

function inRowMajorOrder<T>(shape: number[], items: ArrayLike<T>): T[] {
  checkListLength(items.length, "a cell array or text");
  const places = fromColumnMajor(
    shape,
    Float64Array.from({ length: items.length }, (_, i) => i),
  );
  return Array.from(places.data, (place) => items[place]);
}

/** A row or a column of cells is a list, and any other shape is nested lists. */
export function cellArray(shape: number[], cells: Value[]): Value {
  const isVector = shape.length === 2 && shape.includes(1);
  return nested(isVector ? [cells.length] : shape, inRowMajorOrder(shape, cells));
}

/** One struct is an object. Several are arranged as cells are. */
export function structArray(shape: number[], structs: Map<string, Value>[]): Value {
  return structs.length === 1 ? structs[0] : cellArray(shape, structs);
}

/** One row of characters is a string, and several rows are a list of strings. */
export function charArray(shape: number[], codes: ArrayLike<number>): Value {
  if (codes.length === 0) return "";
  const characters = inRowMajorOrder(shape, codes).map((code) => {
    if (!Number.isInteger(code) || code < 0 || code > 0x10ffff) throw new Error(CUT_SHORT);
    return String.fromCodePoint(code);
  });
  const width = shape.at(-1)!;
  const rows = Array.from({ length: codes.length / width }, (_, i) =>
    characters.slice(i * width, (i + 1) * width).join(""),
  );
  return rows.length === 1 ? rows[0] : nested<Value>(shape.slice(0, -1), rows);
}
