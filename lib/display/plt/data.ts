// The data and the text that plt's calls are given.
import { range } from "../../array/vector";
import type { NDArray } from "../../array/ndarray";
import { formatNumber, withMinusSigns } from "../format";
import { isFrame, toTable } from "../../table/convert";
import { checkFormula } from "../svg-text";
import { type Piece, Tex, wrap } from "../text";
import { describeShape, isList, toNumbers, unpack, type Values } from "../values";

/** A number, or an array of one entry. */
export type Scalar = number | NDArray;

/** A number, a list, an array, a series or a data frame. Lists may hold names or dates. */
export type Data =
  number | Date | Values | (Iterable<unknown> & object) | { columns: readonly unknown[] };

/** Text in which `$…$` is maths, or a number. */
export type Label = string | Tex | Scalar | boolean;

export interface Entries {
  shape: readonly number[];
  data: ArrayLike<unknown>;
}

const MAX_ENTRIES = 50_000_000;

export function entriesOf(caller: string, name: string, given: unknown): Entries {
  if (given === undefined) throw new TypeError(`${caller}: ${name} is missing.`);
  if (isFrame(given)) {
    const table = toTable(caller, given);
    return { shape: [table.rows, table.names.length], data: table.toRows().flat() };
  }
  const isIterator = !isList(given) && typeof given === "object" && Symbol.iterator in given!;
  const entries = unpack(caller, name, isIterator ? [...(given as Iterable<unknown>)] : given);
  if (entries.data.length <= MAX_ENTRIES) return entries;
  throw new RangeError(
    `${caller}: ${name} has more than ${formatNumber(MAX_ENTRIES)} entries. Draw a sample.`,
  );
}

/** Every entry of an array of any shape, as a copy. A missing value is NaN. */
export function numbersOf(caller: string, name: string, given: unknown): Float64Array {
  return toNumbers(caller, name, entriesOf(caller, name, given).data, true);
}

/** Exactly `count` finite numbers, such as a point's two coordinates. */
export function tupleOf(caller: string, name: string, given: unknown, count: number): number[] {
  const numbers = [...numbersOf(caller, name, given)];
  if (numbers.length === count && numbers.every(Number.isFinite)) return numbers;
  throw new RangeError(
    `${caller}: ${name} must be ${count} finite numbers, not [${numbers.slice(0, 8).join(", ")}].`,
  );
}

/** A vector as one column, or each column of a matrix. */
export function columnsOf(caller: string, name: string, given: unknown): ArrayLike<unknown>[] {
  const { shape, data } = entriesOf(caller, name, given);
  if (shape.length < 2) return [data];
  if (shape.length > 2)
    throw new RangeError(
      `${caller}: ${name} must be a vector or a matrix, but has ${describeShape(shape)}.`,
    );
  return range(shape[1]).map((j) => range(shape[0]).map((i) => data[i * shape[1] + j]));
}

/** Several samples: each list of a list, which may differ in length, or each column of a matrix. */
export function samplesOf(caller: string, given: unknown): ArrayLike<unknown>[] {
  if (
    !Array.isArray(given) ||
    !given.some((entry) => entriesOf(caller, "x", entry ?? NaN).shape.length > 0)
  )
    return columnsOf(caller, "x", given);
  return given.map((sample) => entriesOf(caller, "x", sample).data);
}

/** The lists at one common length. A list of one entry is repeated. */
export function broadcast(caller: string, lists: Record<string, Float64Array>): Float64Array[] {
  const named = Object.entries(lists);
  const [first, { length }] = named.find(([, list]) => list.length !== 1) ?? named[0];
  return named.map(([name, list]) => {
    if (list.length === length) return list;
    if (list.length === 1) return new Float64Array(length).fill(list[0]);
    throw new RangeError(
      `${caller}: ${first} has ${length} values, but ${name} has ${list.length}.`,
    );
  });
}

export function checkSameLength(
  caller: string,
  x: ArrayLike<unknown>,
  y: ArrayLike<unknown>,
): void {
  if (x.length !== y.length)
    throw new RangeError(`${caller}: x has ${x.length} values, but y has ${y.length}.`);
}

/** A label as the string that stands for it in a drawing. As in matplotlib, only paired `$` are maths. */
export function textOf(label: unknown): string {
  if (label instanceof Tex) return wrap(label);
  if (isList(label)) {
    const entries = Array.from(unpack("plt", "a label", label).data, textOf);
    return entries.length === 1 ? entries[0] : `[${entries.join(" ")}]`;
  }
  if (typeof label === "number") return withMinusSigns(String(label));
  const parts = String(label ?? "").split(/(?<!\\)\$/);
  if (parts.length === 1 || parts.length % 2 === 0) return parts.join("$").replaceAll("\\$", "$");
  const pieces = parts.map((part, k): Piece => {
    if (k % 2 === 0) return part.replaceAll("\\$", "$").replaceAll("\n", " ");
    checkFormula(part);
    return { formula: part };
  });
  return wrap(new Tex(pieces));
}

export function textsOf(caller: string, labels: unknown): string[] {
  return Array.from(entriesOf(caller, "labels", labels).data, textOf);
}
