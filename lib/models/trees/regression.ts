// @algorithm
// Regression trees and forests: a leaf predicts its rows' mean, and a split lowers the squared error most.
import type { Matrix } from "../../array/matrix";
import { Random } from "../../array/random";
import { range } from "../../array/vector";
import { BaseRegressor } from "../base";
import { explainedShare } from "../scores";
import type { BaggingJob } from "./bootstrap";
import { forEachOutOfBag } from "./out-of-bag";
import { depthOf, leafCountOf, leavesOf, type RegressionTree } from "./flat-tree";
import { growOnAllRows } from "./grow";
import {
  importances,
  type RootSplit,
  rootSplits,
  squaredErrorRemoved,
  treeFacts,
} from "./summaries";
import { growInParallel } from "./threads/pool";
import { prepareRegression } from "./training-set";
import {
  BAGGING_RULES,
  type BaggingOptions,
  GROWTH_RULES,
  type GrowthOptions,
  growthSettings,
  treeSeeds,
} from "./tree-options";

export type ForestRegressorOptions = Omit<BaggingOptions, "criterion" | "classWeight">;

interface Grown {
  trees: RegressionTree[];
}

abstract class TreeRegressor<O extends GrowthOptions, G extends Grown> extends BaseRegressor<O, G> {
  /** @internal */
  override readonly takesWeights = true;

  protected estimate(X: Matrix): number[] {
    const { trees } = this.state;
    const estimates = new Array<number>(X.rows).fill(0);
    trees.forEach((tree, t) => {
      const leaves = leavesOf(tree, X);
      // A running mean is exact where the trees agree.
      for (let i = 0; i < leaves.length; i++) {
        estimates[i] += (tree.means[leaves[i]] - estimates[i]) / (t + 1);
      }
    });
    return estimates;
  }

  /** Each feature's share of the squared error that the splits remove, averaged over the trees. */
  featureImportances(): number[] {
    return importances(this.state.trees, this.featureCount, squaredErrorRemoved);
  }

  /** The splits that the trees begin with, the most common first. */
  rootSplits(): RootSplit[] {
    return rootSplits(this.state.trees);
  }

  protected override facts(): Record<string, unknown> {
    return treeFacts(this.state.trees, this.featureImportances());
  }
}

/**
 * A regression tree. By default it grows until the rows of each leaf have one value.
 * @example new DecisionTreeRegressor({ maxDepth: 1 }).fit([[1], [2], [8]], [1, 2, 9]).predict([[0]]) // [1.5]
 */
export class DecisionTreeRegressor extends TreeRegressor<GrowthOptions, Grown> {
  constructor(options: GrowthOptions = {}) {
    super(options, GROWTH_RULES);
  }

  protected learn(X: Matrix, y: Float64Array, rowWeights?: Float64Array): Grown {
    const set = prepareRegression(X, y);
    const settings = growthSettings(this.options, X.cols);
    const tree = growOnAllRows(set, settings, new Random(this.options.seed), rowWeights);
    return { trees: [tree as RegressionTree] };
  }

  /** The fitted tree's own arrays, to read and not to change. */
  get nodes(): RegressionTree {
    return this.state.trees[0];
  }

  get depth(): number {
    return depthOf(this.nodes);
  }

  get leafCount(): number {
    return leafCountOf(this.nodes);
  }
}

/** The mean of regression trees fitted to bootstrap samples. By default each node tries every feature. */
export class RandomForestRegressor extends TreeRegressor<
  ForestRegressorOptions,
  Grown & { job: BaggingJob }
> {
  constructor(options: ForestRegressorOptions = {}) {
    super(options, { ...GROWTH_RULES, ...BAGGING_RULES });
  }

  protected learn(
    X: Matrix,
    y: Float64Array,
    rowWeights?: Float64Array,
  ): Grown & { job: BaggingJob } {
    const settings = growthSettings(this.options, X.cols);
    const job = {
      set: prepareRegression(X, y),
      settings,
      seeds: treeSeeds(this.options),
      rowWeights,
    };
    return { trees: growInParallel(job, this.options.threads) as RegressionTree[], job };
  }

  /** R² on the training rows, each judged only by the trees that did not draw it. */
  outOfBagScore(): number {
    const { trees, job } = this.state;
    const { distinctRow, targets } = job.set;
    const [totals, judges] = range(2).map(() => new Float64Array(distinctRow.length));
    const judged = forEachOutOfBag("outOfBagScore", job, trees, (tree, leaf, row) => {
      totals[row] += tree.means[leaf];
      judges[row]++;
    });
    const actual = judged.map((row) => targets![distinctRow[row]]);
    return explainedShare(
      "outOfBagScore",
      actual,
      judged.map((row) => totals[row] / judges[row]),
    );
  }
}
