import type { Label } from "./input";

/** A column of categories. Row i holds levels[codes[i]], or is missing if its code is −1. */
export interface Categorical<T extends Label = Label> {
  /** Distinct. Some may occur in no row. */
  levels: readonly T[];
  codes: Int32Array;
}

export function isMissing(value: unknown): value is null | undefined {
  return value == null || value !== value;
}

/** The levels are in the order in which they first appear. */
export function toCategorical<T extends Label>(
  values: ArrayLike<T | null | undefined>,
): Categorical<T> {
  const index = new Map<T, number>();
  const codes = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    let code = isMissing(value) ? -1 : index.get(value);
    if (code === undefined) index.set(value!, (code = index.size));
    codes[i] = code;
  }
  return { levels: [...index.keys()], codes };
}

/** How many rows hold each level. */
export function countLevels({ levels, codes }: Categorical): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) counts[codes[i]]++;
  return counts;
}
