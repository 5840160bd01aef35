// Squares overflow past 1e154 and vanish below 1e-162, so a solver takes such data in other units.
import { maxAbs } from "../../array/vector";

export const isModerate = (size: number): boolean => size > 1e-70 && size < 1e70;

/** 1, or for extreme values a power of two near the largest, by which division is exact. */
export function unitOf(values: Float64Array): number {
  const largest = maxAbs(values);
  return largest === 0 || isModerate(largest) ? 1 : 2 ** Math.floor(Math.log2(largest) - 1);
}
