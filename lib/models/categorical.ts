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

const RECENT = 256;

/** The levels are in the order in which they first appear. */
export function toCategorical<T extends Label>(
  values: ArrayLike<T | null | undefined>,
): Categorical<T> {
  const index = new Map<T, number>();
  const codes = new Int32Array(values.length);
  // Whole numbers are found here several times sooner than in the map.
  const [recentValues, recentCodes] = [new Int32Array(RECENT), new Int32Array(RECENT).fill(-1)];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const slot = typeof value === "number" && (value | 0) === value ? value & (RECENT - 1) : -1;
    if (slot >= 0 && recentValues[slot] === value && recentCodes[slot] >= 0) {
      codes[i] = recentCodes[slot];
      continue;
    }
    let code = isMissing(value) ? -1 : index.get(value);
    if (code === undefined) index.set(value!, (code = index.size));
    codes[i] = code;
    if (slot >= 0) [recentValues[slot], recentCodes[slot]] = [value as number, code];
  }
  return { levels: [...index.keys()], codes };
}

/** How many rows hold each level. */
export function countLevels({ levels, codes }: Categorical): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) counts[codes[i]]++;
  return counts;
}
