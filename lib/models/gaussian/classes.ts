// What the generative classifiers first do with their training rows.
import type { Matrix } from "../../array/matrix";
import type { NDArray } from "../../array/ndarray";
import { sum } from "../../array/vector";
import { listOf, nonNegative } from "../../core/options";
import { checkSquarable } from "../distances";

export interface PriorOptions {
  /** A probability for each class, in ascending order of label. By default, its share of the rows. */
  priors?: number[];
}

export const PRIOR_RULES = { priors: listOf(nonNegative) };

export function rowsByClass(codes: Int32Array, classCount: number): number[][] {
  const groups = Array.from({ length: classCount }, (): number[] => []);
  codes.forEach((code, row) => groups[code].push(row));
  return groups;
}

export function priorsOf(caller: string, groups: number[][], { priors }: PriorOptions): number[] {
  const total = sum(groups.map((rows) => rows.length));
  if (!priors) return groups.map((rows) => rows.length / total);
  if (priors.length === groups.length && Math.abs(sum(priors) - 1) < 1e-6) return [...priors];
  throw new RangeError(`${caller}: priors must be ${groups.length} numbers that add up to 1.`);
}

/** Some rows' mean, and the rows less it. A constant column comes out as exact zeros. */
export function centre(caller: string, rows: Matrix): { mean: NDArray; centred: Matrix } {
  const first = checkSquarable(caller, rows).at(0);
  const shifted = rows.sub(first);
  const rest = shifted.mean(0);
  return { mean: rest.add(first), centred: shifted.sub(rest) };
}
