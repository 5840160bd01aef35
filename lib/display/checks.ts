// A check shows one line when it holds, and fails its cell when it does not.
import { inspect, isDeepStrictEqual } from "node:util";
import { host } from "../core/host";
import { read, toLists } from "../array/convert";
import { sizeOf } from "../array/loops/block";
import { NDArray } from "../array/ndarray";
import { boolean, checkOptions, checkValue, nonNegative, text } from "../core/options";
import { formatNumber } from "./format";
import {
  describeShape,
  isList,
  isRecord,
  seriesEntries,
  type Shaped,
  unpack,
  type Values,
} from "./values";

export type Numbers = number | Values;

function namedError(name: string, message: string): Error {
  return Object.assign(new Error(message), { name });
}

function conclude(
  claim: string,
  failure?: { expected: string; actual: string; place?: string },
  hint?: string,
): void {
  checkValue("A check's first argument, its claim,", claim, text);
  if (failure) {
    const { expected, actual, place = "" } = failure;
    throw namedError(
      "CheckFailed",
      `✗ Not true: ${claim}: expected ${expected}, actual ${actual}${place}${hint ? `\n${hint}` : ""}`,
    );
  }
  host.show({ data: { "text/plain": `✓ ${claim}` }, metadata: { psetbook: { check: { claim } } } });
}

function placeOf(index: number, shape: readonly number[]): string {
  if (shape.length < 2) return shape[0] > 1 ? ` at index ${index}` : "";
  const indices = shape.map((length, axis) => Math.floor(index / sizeOf(shape, axis + 1)) % length);
  return ` at index [${indices.join(", ")}]`;
}

/**
 * Checks that a condition holds, or that a mask is true everywhere. It shows a tick, or fails the cell.
 * @param hint shown only if the check fails
 * @example check("every weight is positive", np.array([0.5, 2]).gt(0));
 */
export function check(claim: string, holds: boolean | NDArray, hint?: string): void {
  const isMask = holds instanceof NDArray && holds.dtype === "bool";
  // A promise or a function would count as true.
  if (!isMask) checkValue("check: the condition", holds, boolean);
  const { shape, data } = read(holds);
  if (data.length === 0) throw new RangeError(`check: "${claim}" tests an empty mask.`);
  const at = data.indexOf(0);
  conclude(
    claim,
    at < 0 ? undefined : { expected: "true", actual: "false", place: placeOf(at, shape) },
    hint,
  );
}

/** Arrays of every kind become nested lists, and −0 becomes 0. With `asNumbers`, true is 1. */
function plain(value: unknown, asNumbers: boolean): unknown {
  const inner = (entry: unknown): unknown => plain(entry, asNumbers);
  const list = seriesEntries(value) ?? value;
  if (Array.isArray(list) || ArrayBuffer.isView(list)) return Array.from(list as unknown[], inner);
  if (isList(value)) return inner(toLists(read(value as Shaped)));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, inner(entry)]));
  return value === 0 ? 0 : asNumbers && typeof value === "boolean" ? Number(value) : value;
}

/** The innermost entries that differ, and the indices that lead to them. */
function firstDifference(
  a: unknown,
  b: unknown,
  path: number[] = [],
): [unknown, unknown, number[]] {
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return [a, b, path];
  const at = a.findIndex((entry, i) => !isDeepStrictEqual(entry, b[i]));
  return firstDifference(a[at], b[at], [...path, at]);
}

/**
 * Checks that labels or counts are equal, or arrays, lists or objects of them. For numbers with
 * rounding errors, use `checkClose`.
 * @param hint shown only if the check fails
 * @example checkEqual("X has 3 rows and 2 columns", np.zeros([3, 2]).shape, [3, 2]);
 */
export function checkEqual<T>(claim: string, actual: T, expected: T, hint?: string): void;
export function checkEqual(claim: string, actual: Values, expected: Values, hint?: string): void;
export function checkEqual(claim: string, actual: unknown, expected: unknown, hint?: string): void {
  const hasMask = [actual, expected].some(
    (value) => value instanceof NDArray && value.dtype === "bool",
  );
  const [a, b] = [plain(actual, hasMask), plain(expected, hasMask)];
  if (isDeepStrictEqual(a, b)) return conclude(claim);
  const show = (value: unknown): string =>
    inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: 12, depth: 6 });
  const [mine, wanted, path] = firstDifference(a, b);
  const place =
    path.length === 0 ? "" : ` at index ${path.length > 1 ? `[${path.join(", ")}]` : path}`;
  conclude(claim, { expected: show(wanted), actual: show(mine), place }, hint);
}

/** Lists may be ragged here, and then their `outline` gives each row's shape. */
function flatten(value: unknown): {
  outline: string;
  shape: readonly number[];
  data: ArrayLike<unknown>;
} {
  const parts = Array.isArray(value) && value.some(isList) ? value.map(flatten) : [];
  if (parts.some(({ outline }) => outline !== parts[0].outline || outline.startsWith("rows"))) {
    const data = parts.flatMap((part) => Array.from(part.data));
    return {
      outline: `rows with ${parts.map(({ outline }) => outline).join(", ")}`,
      shape: [data.length],
      data,
    };
  }
  const { shape, data } = unpack("checkClose", "the array", value);
  return { outline: describeShape(shape), shape, data };
}

export interface CloseOptions {
  /** The absolute error allowed. Default: 1e-9, or 0 where `relative` is given. */
  tolerance?: number;
  /** The error allowed beside that, as a fraction of the larger of the two numbers' sizes. */
  relative?: number;
}

/**
 * Checks that two numbers, or two arrays of one shape, agree to within a tolerance (1e-9 by default).
 * @param actual any shape
 * @param expected the same shape as `actual`
 * @example checkClose("the mean is a third", np.mean([0, 0, 1]), 0.333, { tolerance: 1e-3 });
 */
export function checkClose(
  claim: string,
  actual: Numbers,
  expected: Numbers,
  options: CloseOptions = {},
): void {
  checkOptions("checkClose", options, { tolerance: nonNegative, relative: nonNegative });
  const { relative = 0, tolerance = options.relative === undefined ? 1e-9 : 0 } = options;
  const [a, b] = [flatten(actual), flatten(expected)];
  if (a.outline !== b.outline) return conclude(claim, { expected: b.outline, actual: a.outline });
  if (b.data.length === 0) throw new RangeError(`checkClose: "${claim}" compares no numbers.`);
  for (let i = 0; i < a.data.length; i++) {
    const [x, y] = [a.data[i] as number, b.data[i] as number];
    const [error, size] = [Math.abs(x - y), Math.max(Math.abs(x), Math.abs(y))];
    const isClose = x === y || (error < Infinity && error <= tolerance + relative * size);
    if (typeof x === "number" && typeof y === "number" && isClose) continue;
    const margin = `${tolerance || !relative ? ` ± ${tolerance}` : ""}${relative ? ` to a relative ${relative}` : ""}`;
    const off =
      relative && error < Infinity ? ` (relative error ${formatNumber(error / size, 2)})` : "";
    return conclude(claim, { expected: y + margin, actual: x + off, place: placeOf(i, a.shape) });
  }
  conclude(claim);
}

/** The body of a function that is still to be written. `psetbook check` calls its part unanswered. */
export function unanswered(name: string): never {
  throw namedError("Unanswered", `${name} is not written yet`);
}
