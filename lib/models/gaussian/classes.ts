// What the generative classifiers first do with their training rows.
import { sum } from "../../array/vector";
import { listOf, nonNegative } from "../../core/options";

export interface PriorOptions {
  /** A probability for each class, in ascending order of label. By default, its share of the rows. */
  priors?: number[];
}

export const PRIOR_RULES = { priors: listOf(nonNegative) };

export function rowsByClass(codes: Int32Array, classCount: number): number[][] {
  const groups = Array.from({ length: classCount }, (): number[] => []);
  for (let row = 0; row < codes.length; row++) groups[codes[row]].push(row);
  return groups;
}

export function priorsOf(caller: string, groups: number[][], { priors }: PriorOptions): number[] {
  const total = sum(groups.map((rows) => rows.length));
  if (!priors) return groups.map((rows) => rows.length / total);
  if (priors.length === groups.length && Math.abs(sum(priors) - 1) < 1e-6) return [...priors];
  throw new RangeError(`${caller}: priors must be ${groups.length} numbers that add up to 1.`);
}
