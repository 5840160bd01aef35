// Lists of text labels, such as a classifier's predictions, for the functions that accept them.
import type { NDArray } from "../ndarray";
import { array } from "./create";

export type Label = string | number | boolean;

/** A list of text labels, or a frame's column of them. */
export type Labels = readonly string[] | { readonly values: readonly string[] };

/** The input's labels, or nothing if it holds no text. */
export function labelsIn(input: unknown): readonly string[] | undefined {
  const list = Array.isArray(input) ? input : (input as { values?: unknown } | null)?.values;
  if (!Array.isArray(list) || typeof list[0] !== "string") return undefined;
  const odd = list.findIndex((label) => typeof label !== "string");
  if (odd < 0) return list;
  throw new TypeError(`Entry ${odd} is ${list[odd]}, but the entries before it are text.`);
}

/** The distinct labels in sorted order, and each label's place among them. */
export function encoded(labels: readonly string[]): { levels: string[]; codes: NDArray } {
  const levels = [...new Set(labels)].sort();
  const places = new Map(levels.map((level, place) => [level, place]));
  return { levels, codes: array(labels.map((label) => places.get(label)!)) };
}

/**
 * Two inputs with their text replaced by numbers that are equal where the text is. Inputs without
 * text are returned as they are.
 */
export function inCommonCodes<T>(
  caller: string,
  a: unknown,
  b: unknown,
): [T | NDArray, T | NDArray] {
  const [first, second] = [a, b].map((each) =>
    typeof each === "string" ? [each] : labelsIn(each),
  );
  if (!first && !second) return [a as T, b as T];
  if (!first || !second)
    throw new TypeError(
      `${caller}: one side holds text and the other does not, so nothing is equal.`,
    );
  const { codes } = encoded([...first, ...second]);
  const part = (input: unknown, start: number, length: number): NDArray =>
    typeof input === "string" ? codes.at(start) : codes.at(`${start}:${start + length}`);
  return [part(a, 0, first.length), part(b, first.length, second.length)];
}

export function isText(input: unknown): boolean {
  return typeof input === "string" || labelsIn(input) !== undefined;
}

/** `np.where` for text: a label of `yes` where the mask holds, and of `no` elsewhere. */
export function chosenLabels(mask: NDArray, yes: unknown, no: unknown): string[] {
  const [first, second] = [yes, no].map((side) => {
    const labels = typeof side === "string" ? Array<string>(mask.size).fill(side) : labelsIn(side);
    if (mask.ndim === 1 && labels?.length === mask.size) return labels;
    throw new TypeError(
      "np.where: with text, the mask must be a vector, and each side one label or a list of the mask's length.",
    );
  });
  return Array.from(mask.block.data, (holds, i) => (holds === 0 ? second[i] : first[i]));
}
