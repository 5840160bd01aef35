// A fitted tree as flat arrays, indexed by node. The root is node 0.
import type { Matrix } from "../../array/matrix";
import { argmax, type Vector } from "../../array/vector";
import type { TrainingSet } from "./training-set";

export interface FlatTree {
  /** −1 at a leaf. */
  feature: Int32Array;
  /** A row goes left if its value is at most this. */
  threshold: Float64Array;
  /** The left child. The right one is the next node, and both come after their parent. */
  left: Int32Array;
  /** counts[node · classCount + class]: the training rows that reached the node. */
  counts: Int32Array;
  /** In a tree grown on weighted rows: the total weight of the rows in each entry of `counts`. */
  masses?: Float64Array;
  /** 1 in a regression tree. */
  classCount: number;
  /** In a regression tree: the mean of y over the node's training rows. */
  means?: Float64Array;
}

export type RegressionTree = FlatTree & { means: Float64Array };

/** The rows of each class at a node, or their weights if they have any. */
export function countsAt({ counts, masses, classCount }: FlatTree, node: number): Vector {
  return (masses ?? counts).subarray(node * classCount, (node + 1) * classCount);
}

export function majorityAt(tree: FlatTree, node: number): number {
  return argmax(countsAt(tree, node));
}

/** The leaf that each row of X reaches. */
export function leavesOf(
  { feature, threshold, left }: FlatTree,
  { rows, cols, data }: Matrix,
): Int32Array {
  const leaves = new Int32Array(rows);
  for (let i = 0; i < rows; i++) {
    let node = 0;
    while (feature[node] >= 0)
      node = left[node] + Number(data[i * cols + feature[node]] > threshold[node]);
    leaves[i] = node;
  }
  return leaves;
}

/** The leaf that each distinct training row reaches, whether or not the tree has seen it. */
export function trainingLeaves(
  { feature, threshold, left }: FlatTree,
  set: TrainingSet,
): Int32Array {
  const { size, codes, labelBits, levels, firstLevel } = set;
  const leaves = new Int32Array(size);
  for (let i = 0; i < size; i++) {
    let node = 0;
    for (let j = feature[0]; j >= 0; j = feature[node]) {
      const value = levels[firstLevel[j] + (codes[j * size + i] >> labelBits)];
      node = left[node] + Number(value > threshold[node]);
    }
    leaves[i] = node;
  }
  return leaves;
}

/** Adds a leaf's class shares to one row of `scores`. */
export function addShares(tree: FlatTree, leaf: number, scores: Matrix, row: number): void {
  const { classCount } = tree;
  const counts = tree.masses ?? tree.counts;
  let size = 0;
  for (let k = 0; k < classCount; k++) size += counts[leaf * classCount + k];
  for (let k = 0; k < classCount; k++)
    scores.data[row * classCount + k] += counts[leaf * classCount + k] / size;
}

export function depthOf({ feature, left }: FlatTree): number {
  const depths = new Int32Array(feature.length);
  feature.forEach((j, node) => j >= 0 && depths.fill(depths[node] + 1, left[node], left[node] + 2));
  return depths[argmax(depths)];
}

export function leafCountOf({ feature }: FlatTree): number {
  return (feature.length + 1) / 2;
}
