// Maps that answer for a missing key, as Python's Counter and defaultdict do.
import { textOf } from "./print";
import { sorted } from "./sequences";

/**
 * A Map that makes and stores a value for a key that it lacks, like Python's `defaultdict`.
 * @example
 * const groups = new DefaultMap(() => []);
 * groups.get("even").push(2, 4);
 * groups.get("even") // [2, 4]
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export class DefaultMap<Key = any, Value = any> extends Map<Key, Value> {
  readonly #make: () => Value;

  constructor(make: () => Value) {
    super();
    this.#make = make;
  }

  override get(key: Key): Value {
    if (!this.has(key)) this.set(key, this.#make());
    return super.get(key)!;
  }
}

/**
 * A Map from each item to the number of times that it occurs. Any other key gives 0.
 * @example new Counter(["a", "b", "a"]).get("a") // 2
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export class Counter<Key = any> extends Map<Key, number> {
  constructor(items: Iterable<Key> = []) {
    super();
    for (const item of items) this.set(item, this.get(item) + 1);
  }

  override get(key: Key): number {
    return super.get(key) ?? 0;
  }
}

/**
 * The keys with their counts, from the largest count down. With `count`, only the first few.
 * @example mostCommon(new Counter([7, 8, 8]), 1) // [[8, 2]]
 */
export function mostCommon<Key>(counts: Map<Key, number>, count?: number): [Key, number][] {
  return sorted(counts, { key: ([, times]) => times, reverse: true }).slice(0, count);
}

const spelled = (key: unknown): string =>
  Array.isArray(key)
    ? `[${key.map(spelled).join()}]`
    : typeof key === "string"
      ? JSON.stringify(key)
      : String(key);

/**
 * A Map whose keys are lists, compared by their items, like a Python dictionary with tuples as keys.
 * @example new TupleMap().set([0.1, 5], "best").get([0.1, 5]) // "best"
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export class TupleMap<Key = any, Value = any> extends Map<Key, Value> {
  readonly #keys = new Map<string, Key>();

  constructor(entries: Iterable<readonly [Key, Value]> = []) {
    super();
    for (const [key, value] of entries) this.set(key, value);
  }

  override get(key: Key): Value | undefined {
    return super.get(this.#keys.get(spelled(key))!);
  }

  override has(key: Key): boolean {
    return this.#keys.has(spelled(key)) && super.has(this.#keys.get(spelled(key))!);
  }

  override set(key: Key, value: Value): this {
    if (!this.has(key)) this.#keys.set(spelled(key), key);
    return super.set(this.#keys.get(spelled(key))!, value);
  }

  override delete(key: Key): boolean {
    return super.delete(this.#keys.get(spelled(key))!);
  }
}

/**
 * Removes an entry from an object or a Map, and gives its value, like Python's `dict.pop`. A missing
 * key is an error unless a fallback is given.
 * @example popEntry({ rate: 0.1 }, "steps", 100) // 100
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function popEntry(from: object, key: unknown, ...fallback: unknown[]): any {
  const isThere = from instanceof Map ? from.has(key) : Object.hasOwn(from, key as string);
  if (!isThere && fallback.length === 0)
    throw new RangeError(`popEntry: there is no key ${textOf(key)}.`);
  if (!isThere) return fallback[0];
  const value = from instanceof Map ? from.get(key) : Reflect.get(from, key as string);
  if (from instanceof Map) from.delete(key);
  else Reflect.deleteProperty(from, key as string);
  return value;
}
