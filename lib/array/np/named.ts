// Python's keyword arguments and tuples of results, in JavaScript's terms.
import { anything, checkOptions } from "../../core/options";

/** Whether a value is an object of options, rather than something that stands for an array. */
export function isOptions(value: unknown): value is object {
  return (
    typeof value === "object" &&
    value !== null &&
    Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null &&
    !("shape" in value)
  );
}

/**
 * Arguments by name, as Python passes them: first by position, and then in a last object. A null,
 * like Python's None, counts as left out.
 */
export function named<T extends object>(
  caller: string,
  names: readonly (keyof T & string)[],
  given: unknown[],
): T {
  const keywords = isOptions(given.at(-1)) ? given.pop()! : undefined;
  while (given.length > 0 && given.at(-1) === undefined) given.pop();
  if (given.length > names.length) {
    throw new TypeError(
      `${caller} takes ${names.join(", ")}, and no more. A shape is one list, as in [3, 2].`,
    );
  }
  const result: Record<string, unknown> = {};
  for (let i = 0; i < given.length; i++) if (given[i] != null) result[names[i]] = given[i];
  for (const [name, value] of keywords ? Object.entries(keywords) : []) {
    if (name in result) throw new TypeError(`${caller}: ${name} is given twice.`);
    if (value != null) result[name] = value;
  }
  return result as T;
}

/** An axis by position or by name: `np.stack(list, 1)` or `np.stack(list, { axis: 1 })`. */
export type Axis<Value = number> = Value | { axis: Value };

export function axisIn<Value>(caller: string, given: Axis<Value>): Value {
  if (!isOptions(given)) return given;
  checkOptions(caller, given, { axis: anything });
  return (given as { axis: Value }).axis;
}

/** Results by name, which also unpack in NumPy's order: `const [values, vectors] = eigh(A)`. */
export type Results<Fields, Item = Fields[keyof Fields]> = Fields &
  Iterable<Item> & { readonly [place: number]: Item };

export function results<Fields extends object>(
  fields: Fields,
  items: unknown[] = Object.values(fields),
): Results<Fields> {
  items.forEach((value, place) => Object.defineProperty(fields, place, { value }));
  return Object.defineProperty(fields, Symbol.iterator, {
    value: () => items.values(),
  }) as Results<Fields>;
}
