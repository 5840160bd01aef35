// Imputing and one-hot encoding of one column, for the transformers and for loadDataset.
import { median } from "../array/vector";
import { MAX_CATEGORIES } from "../core/limits";
import { type Categorical, countLevels } from "../models/categorical";
import type { Label } from "../models/input";
import type { Target } from "../models/table";

export { type Categorical, countLevels, toCategorical } from "../models/categorical";
export { isIdentifier } from "../models/identifiers";
export { writeFilled } from "../models/table";
export type { AnyLabel, Label } from "../models/input";

/** Numbers by size, text by code unit, and a mixture by type first. */
function ascending(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

/** The most common level; the lowest, in a tie. There is none if every row is missing. */
export function mostFrequent<T extends Label>(column: Categorical<T>): T | undefined {
  const counts = countLevels(column);
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  return column.levels.filter((_, k) => counts[k] === most).sort(ascending)[0];
}

/** The entries that are not NaN, in a new array. */
function knownNumbers(values: Float64Array): Float64Array {
  const known = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) known[count++] = values[i];
  return known.subarray(0, count);
}

/** Each column's mean over its entries that are not NaN. It is exact for a constant column. */
export function meansOfKnown({ data, cols }: Target): (number | undefined)[] {
  const origins = data.slice(0, cols);
  const [sums, counts] = [new Float64Array(cols), new Int32Array(cols)];
  for (let at = 0; at < data.length;) {
    for (let j = 0; j < cols; j++) {
      const value = data[at++];
      if (Number.isNaN(value)) continue;
      if (counts[j]++ === 0) origins[j] = value;
      sums[j] += value - origins[j];
    }
  }
  return Array.from(sums, (total, j) =>
    counts[j] > 0 ? origins[j] + total / counts[j] : undefined,
  );
}

/** The median of the entries that are not NaN. There is none if all of them are. */
export function medianOfKnown(values: Float64Array): number | undefined {
  const known = knownNumbers(values);
  return known.length > 0 ? median(known) : undefined;
}

/** The column with `fill` for each missing value. */
export function withFill({ levels, codes }: Categorical, fill: Label): Categorical {
  if (!codes.includes(-1)) return { levels, codes };
  const all = levels.includes(fill) ? levels : [...levels, fill];
  const filled = all.findIndex((level) => Object.is(level, fill) || level === fill);
  return { levels: all, codes: codes.map((code) => (code < 0 ? filled : code)) };
}

/** The levels that occur, in ascending order. `wayOut` ends the refusal of too many. */
export function learnCategories<T extends Label>(
  name: string,
  column: Categorical<T>,
  wayOut: string,
): T[] {
  const counts = countLevels(column);
  const categories = column.levels.filter((_, k) => counts[k] > 0);
  if (categories.length <= MAX_CATEGORIES) return categories.sort(ascending);
  throw new RangeError(
    `the column "${name}" has ${categories.length} categories, and the limit is ${MAX_CATEGORIES}. If it holds names or codes, ${wayOut}.`,
  );
}

/** Each level's place among the categories, or −1. */
export function placesOf({ levels }: Categorical, categories: readonly Label[]): Int32Array {
  const index = new Map(categories.map((category, k) => [category, k]));
  return Int32Array.from(levels, (level) => index.get(level) ?? -1);
}

/** The rows whose level is not among the categories. */
export interface Unknown {
  count: number;
  example?: Label;
}

/**
 * Sets a 1 for each row's category in the columns of X from `first` on, which must hold zeros.
 * A missing value or an unknown category sets none, and the first `dropped` categories have no column.
 */
export function writeOneHot(
  column: Categorical,
  categories: readonly Label[],
  X: Target,
  first: number,
  dropped = 0,
): Unknown {
  const { levels, codes } = column;
  const { data, cols } = X;
  const places = placesOf(column, categories);
  const unknown: Unknown = { count: 0 };
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] < 0) continue;
    const place = places[codes[i]];
    if (place >= dropped) data[i * cols + first + place - dropped] = 1;
    else if (place < 0 && unknown.count++ === 0) unknown.example = levels[codes[i]];
  }
  return unknown;
}
