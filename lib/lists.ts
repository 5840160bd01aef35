/** The items by their key, in the order in which the keys first appear. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }
  return groups;
}

/** The first item whose key an earlier one has. */
export function firstRepeat<T>(items: readonly T[], keyOf: (item: T) => unknown): T | undefined {
  const seen = new Set();
  return items.find((item) => seen.size === seen.add(keyOf(item)).size);
}
