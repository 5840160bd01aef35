// @algorithm
import type { AnyLabel, Label } from "../input";
import { Random } from "../../array/random";
import { depthOf, type FlatTree, leafCountOf } from "./flat-tree";
import { type GrowthSettings, growOnAllRows } from "./grow";
import type { TrainingSet } from "./training-set";
import { type Grown, TreeModel } from "./tree-model";
import { TREE_RULES, type TreeOptions } from "./tree-options";

/**
 * A classification tree with exact thresholds. By default it grows until its leaves are pure.
 * @example new DecisionTree({ maxDepth: 1 }).fit([[1], [2], [8]], [0, 0, 1]).predict([[7]]) // [1]
 */
export class DecisionTree<L extends Label = AnyLabel> extends TreeModel<L> {
  constructor(options: TreeOptions = {}) {
    super(options, TREE_RULES);
  }

  protected grow(set: TrainingSet, settings: GrowthSettings, rowWeights?: Float64Array): Grown {
    const random = new Random(this.options.seed);
    return { trees: [growOnAllRows(set, settings, random, rowWeights)] };
  }

  /** The fitted tree's own arrays, to read and not to change. */
  get nodes(): FlatTree {
    return this.state.trees[0];
  }

  get depth(): number {
    return depthOf(this.nodes);
  }

  get leafCount(): number {
    return leafCountOf(this.nodes);
  }
}
