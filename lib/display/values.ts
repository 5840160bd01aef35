// Lists and arrays in each of the forms that a cell may hold them.
import { read } from "../array/convert";
import { NDArray } from "../array/ndarray";
import { cellsOf } from "../table/column";
import { isSeries, toTable } from "../table/convert";

/** An `NDArray`, or anything else with a shape and row-major entries. */
export interface Shaped {
  shape: readonly number[];
  data: ArrayLike<number>;
}

/** Numbers of any rank: nested lists, a typed array, an `NDArray` or a tfjs tensor. */
export type NumberArray =
  | Shaped
  | { shape: number[]; dataSync(): ArrayLike<number> }
  | ArrayLike<number>
  | readonly NumberArray[];

/** Numbers, or a list or a frame's column of names or dates. */
export type Values =
  | NumberArray
  | ArrayLike<number | string | boolean | Date>
  | { values: unknown[]; index: unknown[] }
  | { dtype: unknown; toArray(): unknown[] };

type Fields = Record<string, unknown>;

function isShaped(value: unknown): boolean {
  if (value instanceof NDArray) return true;
  const { shape, data, dataSync } = (value ?? {}) as Fields;
  return Array.isArray(shape) && (Array.isArray(data) || ArrayBuffer.isView(data) || !!dataSync);
}

/** The entries of a series: ours, danfo's or polars'. */
export function seriesEntries(value: unknown): unknown[] | undefined {
  if (!isSeries(value)) return undefined;
  return cellsOf(toTable("A series", value).columns[0]);
}

export function isList(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || ArrayBuffer.isView(value) || isSeries(value) || isShaped(value);
}

/** An object literal that is not itself an array. */
export function isRecord(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  return (
    [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
    !isList(value) &&
    !("getColumn" in value)
  );
}

export function describeShape(shape: readonly number[]): string {
  return shape.length > 0 ? `the shape [${shape.join(", ")}]` : "one number";
}

/** The shape and the row-major entries, which may be of any type and are not always a copy. */
export function unpack(
  caller: string,
  name: string,
  value: unknown,
): { shape: readonly number[]; data: ArrayLike<unknown> } {
  if (!isList(value)) return { shape: [], data: [value] };
  if (isShaped(value)) {
    return read(value as Shaped);
  }
  const list = seriesEntries(value) ?? (value as unknown[]);
  if (!Array.isArray(list) || !list.some(isList)) return { shape: [list.length], data: list };
  const parts = list.map((part) => unpack(caller, name, part));
  const [{ shape, data: first }] = parts;
  const odd = parts.findIndex((part) => String(part.shape) !== String(shape));
  if (odd >= 0) {
    throw new RangeError(
      `${caller}: ${name} is ragged. Row 0 has ${describeShape(shape)}, and row ${odd} has ${describeShape(parts[odd].shape)}.`,
    );
  }
  const data: unknown[] = new Array(parts.length * first.length);
  parts.forEach((part, k) => {
    for (let i = 0; i < first.length; i++) data[k * first.length + i] = part.data[i];
  });
  return { shape: [parts.length, ...shape], data };
}

/** The entries of a vector, or of a single row or column. */
export function toList(caller: string, name: string, value: unknown): ArrayLike<unknown> {
  const { shape, data } = unpack(caller, name, value);
  if (shape.filter((length) => length !== 1).length <= 1) return data;
  throw new RangeError(`${caller}: ${name} must be a vector, but has ${describeShape(shape)}.`);
}

/** A copy in which a missing value is NaN. Text is an error, and so is infinity unless it is allowed. */
export function toNumbers(
  caller: string,
  name: string,
  list: ArrayLike<unknown>,
  allowInfinite = false,
): Float64Array {
  if (
    list instanceof Float64Array &&
    (allowInfinite || !(list.includes(Infinity) || list.includes(-Infinity)))
  )
    return list.slice();
  const numbers = new Float64Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const entry = list[i] ?? NaN;
    const isNumber =
      typeof entry === "number" || typeof entry === "bigint" || typeof entry === "boolean";
    numbers[i] = isNumber ? Number(entry) : NaN;
    if (isNumber && (allowInfinite || Math.abs(numbers[i]) !== Infinity)) continue;
    const shown = typeof entry === "string" ? `the text "${entry}"` : String(entry);
    throw new RangeError(`${caller}: "${name}" is ${shown} at row ${i}, not a finite number.`);
  }
  return numbers;
}

/** The least and the greatest finite entry: Infinity and −Infinity if there is none. */
export function limitsOf(lists: Iterable<ArrayLike<number>>): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
  }
  return [low, high];
}
