// @algorithm
import type { AnyLabel, Label } from "../input";
import { Random } from "../../array/random";
import { depthOf, type FlatTree, leafCountOf } from "./flat-tree";
import { type GrowthSettings, TreeGrower } from "./grow";
import { multiplicities, type TrainingSet } from "./training-set";
import { type Grown, TreeModel } from "./tree-model";
import { TREE_RULES, type TreeOptions } from "./tree-options";

/** A classification tree with exact thresholds. By default it grows until its leaves are pure. */
export class DecisionTree<L extends Label = AnyLabel> extends TreeModel<L> {
  constructor(options: TreeOptions = {}) {
    super(options, TREE_RULES);
  }

  protected grow(set: TrainingSet, settings: GrowthSettings): Grown {
    const random = new Random(this.options.seed);
    return { trees: [new TreeGrower(set, settings).grow(multiplicities(set), random)] };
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
