// Printing values inside a line of text.
import { inspect } from "node:util";
import { NDArray } from "../array/ndarray";
import { inlineText } from "../array/print";

/** Lists and maps longer than this show only their first entries. */
const MOST_ENTRIES = 1000;
const MOST_DEPTH = 8;

function nestedText(value: unknown, depth: number): string {
  if (value instanceof NDArray) return inlineText(value.block);
  const inner = (item: unknown): string => nestedText(item, depth + 1);
  const pair = ([key, item]: [unknown, unknown]): string => `${inner(key)}: ${inner(item)}`;
  function listed<T>(items: T[], text: (item: T) => string): string {
    const shown = depth < MOST_DEPTH ? items.slice(0, MOST_ENTRIES).map(text) : [];
    if (shown.length < items.length) shown.push(`… ${items.length - shown.length} more`);
    return shown.join(", ");
  }
  if (Array.isArray(value)) return `[${listed(value, inner)}]`;
  if (value instanceof Set) return `{${listed([...value], inner)}}`;
  if (value instanceof Map) return `{${listed([...value], pair)}}`;
  // A model's summary is a plain object that prints as a table.
  if (value?.constructor === Object && !Object.hasOwn(value, inspect.custom))
    return `{${listed(Object.entries(value), pair)}}`;
  return inspect(value);
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : nestedText(value, 0);
}

/**
 * Prints the values on one line, separated by spaces, as Python's `print` does. Arrays, lists and
 * maps are written in brackets. Unlike `console.log`, it gives `%` no special meaning.
 * @example print("w =", np.array([1, 2.5]))
 */
export function print(...values: unknown[]): void {
  console.log("%s", values.map(textOf).join(" "));
}
