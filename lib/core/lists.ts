/** The first item whose key an earlier one has. */
export function firstRepeat<T>(items: readonly T[], keyOf: (item: T) => unknown): T | undefined {
  const seen = new Set();
  return items.find((item) => seen.size === seen.add(keyOf(item)).size);
}
