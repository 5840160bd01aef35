// What fitted trees say about themselves and about the features.
import { add, maxAbs, mean, scale, sum } from "../../array/vector";
import { toShares } from "../base";
import { type Criterion, gainOf } from "./criteria";
import { countsAt, depthOf, type FlatTree, leafCountOf, type RegressionTree } from "./flat-tree";

export interface RootSplit {
  feature: number;
  threshold: number;
  /** How many trees begin with this split. */
  count: number;
}

export function rootSplits(trees: FlatTree[]): RootSplit[] {
  const splits = new Map<string, RootSplit>();
  for (const tree of trees) {
    const [feature, threshold] = [tree.feature[0], tree.threshold[0]];
    if (feature < 0) continue;
    const key = `${feature} ${threshold}`;
    splits.set(key, { feature, threshold, count: (splits.get(key)?.count ?? 0) + 1 });
  }
  return [...splits.values()].sort(
    (a, b) => b.count - a.count || a.feature - b.feature || a.threshold - b.threshold,
  );
}

/** For a tree, how much the split at a node is worth. */
type Worth<Tree> = (tree: Tree) => (node: number) => number;

export function impurityRemoved(criterion: Criterion): Worth<FlatTree> {
  return (tree) => (node) => {
    const children = [countsAt(tree, tree.left[node]), countsAt(tree, tree.left[node] + 1)];
    return sum(countsAt(tree, node)) * Math.max(0, gainOf(criterion, children));
  };
}

/** In units of the tree's largest mean, so that the squares cannot overflow. */
export const squaredErrorRemoved: Worth<RegressionTree> = (tree) => {
  const { left, means } = tree;
  const counts = tree.masses ?? tree.counts;
  const unit = maxAbs(means);
  return (node) => {
    const child = left[node];
    const step = means[child] / unit - means[child + 1] / unit;
    return (step * step * counts[child] * counts[child + 1]) / counts[node];
  };
};

/** Each feature's share of what a tree's splits are worth, averaged over the trees. */
export function importances<Tree extends FlatTree>(
  trees: Tree[],
  featureCount: number,
  worth: Worth<Tree>,
  votes?: number[],
): number[] {
  const each = trees.map((tree, t) => {
    const worthAt = worth(tree);
    const removed = new Array<number>(featureCount).fill(0);
    tree.feature.forEach((j, node) => j >= 0 && (removed[j] += worthAt(node)));
    return scale(toShares(removed), Math.abs(votes?.[t] ?? 1));
  });
  return toShares(each.reduce((a, b) => add(a, b)));
}

export function treeFacts(trees: FlatTree[], shares: number[]): Record<string, unknown> {
  const [depth, leaves] = [depthOf, leafCountOf].map((measure) => mean(trees.map(measure)));
  const size =
    trees.length === 1
      ? { depth, leaves }
      : { trees: trees.length, "mean depth": depth, "mean leaves": leaves };
  return { ...size, importances: shares };
}
