// @algorithm
import type { AnyLabel, Label } from "../input";
import { Matrix } from "../../array/matrix";
import { argmax, mean } from "../../array/vector";
import type { BaggingJob } from "./bootstrap";
import { forEachOutOfBag } from "./out-of-bag";
import { addShares } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import { growInParallel } from "./threads/pool";
import type { TrainingSet } from "./training-set";
import { type Grown, TreeModel } from "./tree-model";
import { BAGGING_RULES, type BaggingOptions, TREE_RULES, treeSeeds } from "./tree-options";

export interface Bagged extends Grown {
  job: BaggingJob;
}

/** Trees fitted to bootstrap samples. They predict by averaging their class probabilities. */
export class BaggedTrees<L extends Label = AnyLabel> extends TreeModel<L, Bagged, BaggingOptions> {
  constructor(options: BaggingOptions = {}) {
    super(options, { ...TREE_RULES, ...BAGGING_RULES });
  }

  protected grow(set: TrainingSet, settings: GrowthSettings, rowWeights?: Float64Array): Bagged {
    const job = { set, settings, seeds: treeSeeds(this.options), rowWeights };
    return { trees: growInParallel(job, this.options.threads), job };
  }

  /** The accuracy on the training rows, each judged only by the trees that did not draw it. */
  outOfBagAccuracy(): number {
    const { trees, job } = this.state;
    const { distinctRow, labels, classCount } = job.set;
    const scores = Matrix.zeros(distinctRow.length, classCount);
    const judged = forEachOutOfBag("outOfBagAccuracy", job, trees, (tree, leaf, row) =>
      addShares(tree, leaf, scores, row),
    );
    return mean(judged.map((i) => Number(argmax(scores.rowView(i)) === labels[distinctRow[i]])));
  }
}

/**
 * Bagged trees that draw `maxFeatures` features at each node, by default ⌊√d⌋ of them.
 * @example new RandomForest({ trees: 20 }).fit([[1], [2], [8], [9]], [0, 0, 1, 1]).predict([[9]]) // [1]
 */
export class RandomForest<L extends Label = AnyLabel> extends BaggedTrees<L> {
  protected override defaultMaxFeatures(): "sqrt" {
    return "sqrt";
  }
}
