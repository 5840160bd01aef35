// A check shows one line when it holds, and fails its cell when it does not.
import { inspect, isDeepStrictEqual } from "node:util";
import { host } from "../core/host";
import type { MatrixLike } from "../array/matrix";
import type { Vector } from "../array/vector";
import { boolean, checkOptions, checkValue, nonNegative, text } from "../core/options";

export type Numbers = number | Vector | MatrixLike;

function namedError(name: string, message: string): Error {
  return Object.assign(new Error(message), { name });
}

function conclude(
  claim: string,
  failure?: { expected: string; actual: string; place?: string },
): void {
  checkValue("A check's first argument, its claim,", claim, text);
  if (failure) {
    const { expected, actual, place = "" } = failure;
    throw namedError(
      "CheckFailed",
      `✗ Not true: ${claim}: expected ${expected}, actual ${actual}${place}`,
    );
  }
  host.show({ data: { "text/plain": `✓ ${claim}` }, metadata: { psetbook: { check: { claim } } } });
}

export function check(claim: string, holds: boolean): void {
  // A promise or a function would count as true.
  checkValue("check: the condition", holds, boolean);
  conclude(claim, holds ? undefined : { expected: "true", actual: "false" });
}

/** Typed arrays become plain ones, and −0 becomes 0. */
function plain(value: unknown): unknown {
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return Array.from(value as unknown[], plain);
  if (value?.constructor === Object)
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, plain(entry)]));
  return value === 0 ? 0 : value;
}

/** For labels, counts, and lists or objects of them. */
export function checkEqual<T>(claim: string, actual: T, expected: T): void {
  const [a, b] = [plain(actual), plain(expected)];
  if (isDeepStrictEqual(a, b)) return conclude(claim);
  const show = (value: unknown): string =>
    inspect(value, { breakLength: Infinity, maxArrayLength: 12, depth: 6 });
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) {
    return conclude(claim, { expected: show(b), actual: show(a) });
  }
  const at = a.findIndex((entry, i) => !isDeepStrictEqual(entry, b[i]));
  conclude(claim, { expected: show(b[at]), actual: show(a[at]), place: ` at index ${at}` });
}

function flatten(value: Numbers): { shape: string; entries: ArrayLike<unknown> } {
  if (typeof value !== "object" || value === null) return { shape: "one number", entries: [value] };
  if ("shape" in value) return { shape: `the shape [${value.shape}]`, entries: value.data };
  const parts = Array.from(value as ArrayLike<number | Vector>);
  if (!parts.some((part) => typeof part === "object" && part))
    return { shape: `the shape [${parts.length}]`, entries: parts };
  const lengths = parts.map((part) => (part as Vector)?.length);
  const entries = parts.flatMap((part) =>
    typeof part === "object" && part ? Array.from(part) : [part],
  );
  const isRagged = new Set(lengths).size > 1;
  return {
    shape: isRagged
      ? `rows of the lengths [${lengths}]`
      : `the shape [${parts.length},${lengths[0]}]`,
    entries,
  };
}

/** Checks that numbers, vectors or matrices differ nowhere by more than `tolerance` (1e-9). */
export function checkClose(
  claim: string,
  actual: Numbers,
  expected: Numbers,
  options: { tolerance?: number } = {},
): void {
  checkOptions("checkClose", options, { tolerance: nonNegative });
  const { tolerance = 1e-9 } = options;
  const [a, b] = [flatten(actual), flatten(expected)];
  if (a.shape !== b.shape) return conclude(claim, { expected: b.shape, actual: a.shape });
  if (b.entries.length === 0) throw new RangeError(`checkClose: "${claim}" compares no numbers.`);
  for (let i = 0; i < a.entries.length; i++) {
    const [x, y] = [a.entries[i], b.entries[i]];
    if (typeof x === "number" && typeof y === "number" && (x === y || Math.abs(x - y) <= tolerance))
      continue;
    const place = a.entries.length > 1 ? ` at index ${i}` : "";
    return conclude(claim, { expected: `${y} ± ${tolerance}`, actual: String(x), place });
  }
  conclude(claim);
}

/** The body of a function that is still to be written. `psetbook check` calls its part unanswered. */
export function unanswered(name: string): never {
  throw namedError("Unanswered", `${name} is not written yet`);
}
