// What is learned from one column to impute it or to encode it.
import type { Matrix } from "../array/matrix";
import { median } from "../array/vector";
import { MAX_CATEGORIES } from "../core/limits";
import { type Categorical, compact, countLevels, type Label } from "../table/column";
import { ascending } from "../table/order";

export { isIdentifier } from "../models/identifiers";
export type { AnyLabel } from "../models/input";

/** The most common level; the lowest, in a tie. There is none if every row is missing. */
export function mostFrequent<T extends Label>(column: Categorical<T>): T | undefined {
  const counts = countLevels(column);
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  return column.levels.filter((_, k) => counts[k] === most).sort(ascending)[0];
}

/** The entries that are not NaN. If there is no NaN, they are not copied. */
export function knownNumbers(values: Float64Array): Float64Array {
  if (!values.includes(NaN)) return values;
  const known = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) known[count++] = values[i];
  return known.subarray(0, count);
}

/** Each column's mean over its entries that are not NaN. It is exact for a constant column. */
export function meansOfKnown({
  data,
  cols,
}: Pick<Matrix, "data" | "cols">): (number | undefined)[] {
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
export function withFill(column: Categorical, fill: Label): Categorical {
  const { type, levels, codes } = column;
  if (!codes.includes(-1)) return column;
  const all = levels.includes(fill) ? levels : [...levels, fill];
  const filled = all.findIndex((level) => Object.is(level, fill) || level === fill);
  return { type, levels: all, codes: codes.map((code) => (code < 0 ? filled : code)) };
}

/** The levels that occur, in ascending order. `wayOut` ends the refusal of too many. */
export function learnCategories<T extends Label>(
  name: string,
  column: Categorical<T>,
  wayOut: string,
): T[] {
  const categories = [...compact(column).levels];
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
