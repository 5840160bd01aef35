// Maps that answer for a missing key, as Python's Counter and defaultdict do.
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
