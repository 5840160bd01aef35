// Python's functions on lists that JavaScript lacks.
import { checkListLength } from "../core/limits";

type ItemOf<List> = 0 extends 1 & List ? List : List extends Iterable<infer Item> ? Item : never;
type ItemsOf<Lists> = { [K in keyof Lists]: ItemOf<Lists[K]> };

/**
 * Pairs up the items of several lists or arrays, as far as the shortest goes.
 * @example zip([1, 2, 3], [4, 5]) // [[1, 4], [2, 5]]
 */
export function zip<Lists extends Iterable<unknown>[]>(...lists: Lists): ItemsOf<Lists>[] {
  const items = lists.map((list) => [...list]);
  const length = lists.length === 0 ? 0 : Math.min(...items.map((list) => list.length));
  return Array.from({ length }, (_, k) => items.map((list) => list[k]) as ItemsOf<Lists>);
}

function compare(a: unknown, b: unknown): number {
  if (Array.isArray(a) && Array.isArray(b)) {
    const differs = a.findIndex((item, k) => k >= b.length || !equals(item, b[k]));
    return differs < 0 || differs >= b.length
      ? a.length - b.length
      : compare(a[differs], b[differs]);
  }
  if (typeof a !== typeof b || !["number", "string", "boolean"].includes(typeof a))
    throw new TypeError("sorted can compare only numbers, strings or lists of them. Pass a key.");
  return (a as number) < (b as number) ? -1 : Number((a as number) > (b as number));
}

export interface SortOptions<T> {
  /** Gives the number, string or list by which an item is sorted. */
  key?: (item: T) => unknown;
  reverse?: boolean;
}

/**
 * The items in ascending order, as a new list. Equal items keep their order. Unlike JavaScript's
 * `sort`, it compares numbers as numbers, and lists item by item.
 * @example sorted([10, 9, 1]) // [1, 9, 10]
 * @example sorted(["bb", "a", "ccc"], { key: (word) => word.length, reverse: true }) // ["ccc", "bb", "a"]
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function sorted<T = any>(items: Iterable<T>, options: SortOptions<T> = {}): T[] {
  const { key = (item: T) => item, reverse = false } = options;
  return Array.from(items, (item) => ({ item, rank: key(item) }))
    .sort((a, b) => (reverse ? compare(b.rank, a.rank) : compare(a.rank, b.rank)))
    .map(({ item }) => item);
}

function asMap(value: unknown): Map<unknown, unknown> | undefined {
  if (value instanceof Map) return value;
  return value?.constructor === Object ? new Map(Object.entries(value)) : undefined;
}

/**
 * Whether two lists, sets, maps or plain objects have equal contents, as with Python's `==`.
 * For arrays, use `np.arrayEqual`.
 * @example equals([1, [2, 3]], [1, [2, 3]]) // true
 */
export function equals(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, k) => equals(item, b[k]));
  if (a instanceof Set && b instanceof Set)
    return a.size === b.size && [...a].every((item) => b.has(item));
  const [first, second] = [asMap(a), asMap(b)];
  if (first && second)
    return (
      first.size === second.size &&
      [...first].every(([key, value]) => second.has(key) && equals(value, second.get(key)))
    );
  return (
    a === b ||
    (a == null && b == null) ||
    (typeof a !== typeof b && [a, b].every(isNumberOrBoolean) && Number(a) === Number(b))
  );
}

function isNumberOrBoolean(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean";
}

/**
 * Every way to take one item from each list, as `itertools.product` gives them.
 * @example product([1, 2], [3, 4]) // [[1, 3], [1, 4], [2, 3], [2, 4]]
 */
export function product<Lists extends Iterable<unknown>[]>(...lists: Lists): ItemsOf<Lists>[] {
  let rows: unknown[][] = [[]];
  for (const list of lists) {
    const items = [...list];
    checkListLength(rows.length * items.length, "product");
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  return rows as ItemsOf<Lists>[];
}

/**
 * Every way to choose `size` of the items, as `itertools.combinations` gives them.
 * @example combinations([1, 2, 3], 2) // [[1, 2], [1, 3], [2, 3]]
 */
export function combinations<T>(items: Iterable<T>, size: number): T[][] {
  const list = [...items];
  let count = 1;
  for (let k = 0; k < size && count > 0; k++) count = (count * (list.length - k)) / (k + 1);
  checkListLength(Math.round(count), "combinations");
  const from = (start: number, left: number): T[][] =>
    left === 0
      ? [[]]
      : list
          .slice(start, Math.max(list.length - left + 1, 0))
          .flatMap((item, k) => from(start + k + 1, left - 1).map((rest) => [item, ...rest]));
  return from(0, size);
}
