import type { AnyLabel, Label } from "../input";
import { Matrix } from "../../array/matrix";
import { Random } from "../../array/random";
import { argmax, mean, range, sum } from "../../array/vector";
import { integerFrom } from "../../core/options";
import { type BaggingJob, countDraws } from "./bootstrap";
import { addShares, trainingLeaves } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import { growInParallel } from "./threads/pool";
import type { TrainingSet } from "./training-set";
import {
  DEFAULT_TREES,
  ENSEMBLE_RULES,
  type EnsembleOptions,
  type Grown,
  TreeModel,
} from "./tree-model";

export interface BaggingOptions extends EnsembleOptions {
  /** Default: one for each core. The trees are the same for any number. */
  threads?: number;
}

export interface Bagged extends Grown {
  job: BaggingJob;
}

/** Trees fitted to bootstrap samples. They predict by averaging their class probabilities. */
export class BaggedTrees<L extends Label = AnyLabel> extends TreeModel<L, Bagged, BaggingOptions> {
  constructor(options: BaggingOptions = {}) {
    super(options, { ...ENSEMBLE_RULES, threads: integerFrom(1) });
  }

  protected grow(set: TrainingSet, settings: GrowthSettings, seed: number): Bagged {
    const random = new Random(seed);
    const seeds = range(this.options.trees ?? DEFAULT_TREES).map(() => random.integer(2 ** 52));
    const job = { set, settings, seeds };
    return { trees: growInParallel(job, this.options.threads), job };
  }

  /** The accuracy on the training rows, each judged only by the trees that did not draw it. */
  outOfBagAccuracy(): number {
    const { trees, job } = this.state;
    const { distinctRow, labels, classCount } = job.set;
    const rows = Int32Array.from(distinctRow.keys());
    const scores = Matrix.zeros(rows.length, classCount);
    const draws = new Int32Array(rows.length);
    trees.forEach((tree, t) => {
      countDraws(new Random(job.seeds[t]), rows, draws);
      const leaves = trainingLeaves(tree, job.set);
      for (const i of rows) if (draws[i] === 0) addShares(tree, leaves[distinctRow[i]], scores, i);
    });
    const judged = rows.filter((i) => sum(scores.rowView(i)) > 0);
    if (judged.length === 0) throw new Error("outOfBagAccuracy: every tree drew every row.");
    return mean(judged.map((i) => Number(argmax(scores.rowView(i)) === labels[distinctRow[i]])));
  }
}

/** Bagged trees that draw `maxFeatures` features anew at each node; by default ⌊√d⌋ of them. */
export class RandomForest<L extends Label = AnyLabel> extends BaggedTrees<L> {
  protected override defaultMaxFeatures(): "sqrt" {
    return "sqrt";
  }
}
