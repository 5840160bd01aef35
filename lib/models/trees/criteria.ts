// How mixed a set of labels is, and how much a split unmixes it. All work on class counts.
import { sum, toNumbers, type Vector } from "../../array/vector";

export type Criterion = "gini" | "entropy";

function shares(counts: Vector): number[] {
  const total = sum(counts);
  return toNumbers(counts).flatMap((count) => (count > 0 ? [count / total] : []));
}

/** In bits, with 0·log 0 = 0: entropy([5, 5]) is 1. */
export function entropy(counts: Vector): number {
  return sum(shares(counts).map((p) => -p * Math.log2(p)));
}

/** The chance that two draws with replacement differ in class: gini([5, 5]) is 0.5. */
export function gini(counts: Vector): number {
  return sum(shares(counts).map((p) => p * (1 - p)));
}

/** The parent's impurity less the size-weighted mean of the children's. */
export function impurityDecrease(criterion: Criterion, children: readonly Vector[]): number {
  const impurity = criterion === "gini" ? gini : entropy;
  const parent = toNumbers(children[0]).map((_, k) => sum(children.map((counts) => counts[k])));
  const total = sum(parent);
  if (total === 0) return 0;
  return impurity(parent) - sum(children.map((counts) => (sum(counts) / total) * impurity(counts)));
}
