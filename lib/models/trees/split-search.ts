// The seam between growing a tree and scoring its splits.
import type { FlatTree } from "./flat-tree";

/** Scores closer than this part of the node's scale are a tie, which the first split wins. */
export const TIE = 1e-11;
/** A split may be passed over only if it falls short by this much, far more than ties and rounding. */
export const SLACK = 1000 * TIE;

export interface SplitSearch {
  /** The best split since `startNode`: ranks up to `low` go left, and the next one up is `high`. */
  readonly feature: number;
  readonly low: number;
  readonly high: number;
  /** Begins on the sample's present node, and says whether it can be split. */
  startNode(nodes: FlatTree, node: number): boolean;
  /** Tries a feature on the node, and says whether it has more than one value there. */
  tryFeature(feature: number): boolean;
}
