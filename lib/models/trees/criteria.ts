// @algorithm
// How mixed a set of labels is, and how much a split unmixes it. All work on class counts.
import type { MatrixLike } from "../../array/matrix";
import type { Vector } from "../../array/vector";
import { checkValue, listOf, nonNegative, oneOf } from "../../core/options";
import { toList, trainingMatrix, type Values } from "../input";

export type Criterion = "gini" | "entropy";

function sizeOf(counts: Vector): number {
  let total = 0;
  for (let k = 0; k < counts.length; k++) total += counts[k];
  return total;
}

function impurity(criterion: Criterion, counts: Vector): number {
  const total = sizeOf(counts);
  let result = 0;
  for (let k = 0; k < counts.length; k++) {
    const p = counts[k] / total;
    if (p > 0) result += criterion === "gini" ? p * (1 - p) : -p * Math.log2(p);
  }
  return result;
}

/** `impurityDecrease` of counts that are known to be sound. A forest asks for it at every node. */
export function gainOf(criterion: Criterion, children: readonly Vector[]): number {
  const parent = new Array<number>(children[0].length).fill(0);
  for (const counts of children) for (let k = 0; k < parent.length; k++) parent[k] += counts[k];
  const total = sizeOf(parent);
  if (total === 0) return 0;
  let after = 0;
  for (const counts of children) after += (sizeOf(counts) / total) * impurity(criterion, counts);
  return impurity(criterion, parent) - after;
}

function checkedCounts(caller: string, values: Values<number>): Vector {
  const counts = toList(caller, values, "the counts");
  checkValue(`${caller}: the counts`, counts, listOf(nonNegative));
  return counts;
}

/** In bits, with 0·log 0 = 0: entropy([5, 5]) is 1. */
export function entropy(counts: Values<number>): number {
  return impurity("entropy", checkedCounts("entropy", counts));
}

/** The chance that two draws with replacement differ in class: gini([5, 5]) is 0.5. */
export function gini(counts: Values<number>): number {
  return impurity("gini", checkedCounts("gini", counts));
}

/** The parent's impurity less the size-weighted mean of the children's. */
export function impurityDecrease(criterion: Criterion, children: MatrixLike): number {
  checkValue("impurityDecrease: the criterion", criterion, oneOf("gini", "entropy"));
  const rows = trainingMatrix("impurityDecrease", children).toArray();
  return gainOf(
    criterion,
    rows.map((counts) => checkedCounts("impurityDecrease", counts)),
  );
}
