// What a classification tree and its ensembles share.
import { Matrix } from "../../array/matrix";
import { ProbabilisticClassifier, toShares } from "../base";
import type { AnyLabel, Label } from "../input";
import { addShares, type FlatTree, leavesOf } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import { importances, impurityRemoved, type RootSplit, rootSplits, treeFacts } from "./summaries";
import { prepare, type TrainingSet } from "./training-set";
import { growthSettings, type TreeOptions } from "./tree-options";

/** What fitting yields. A kind of model adds its own records. */
export interface Grown {
  trees: FlatTree[];
  /** Each tree's weight, where they differ. */
  votes?: number[];
}

export abstract class TreeModel<
  L extends Label = AnyLabel,
  G extends Grown = Grown,
  O extends TreeOptions = TreeOptions,
> extends ProbabilisticClassifier<L, O, G> {
  /** @internal */
  override readonly takesWeights = true;

  protected abstract grow(set: TrainingSet, settings: GrowthSettings, rowWeights?: Float64Array): G;

  protected defaultMaxFeatures(): number | "sqrt" {
    return Infinity;
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[], rowWeights?: Float64Array): G {
    const settings = growthSettings(this.options, X.cols, this.defaultMaxFeatures());
    return this.grow(prepare(X, codes, classes.length), settings, rowWeights);
  }

  /** Each feature's share of the impurity that the splits remove, averaged over the trees. */
  featureImportances(): number[] {
    const { trees, votes, featureCount } = this.state;
    const removed = impurityRemoved(this.options.criterion ?? "gini");
    return importances(trees, featureCount, removed, votes);
  }

  /** The splits that the trees begin with, the most common first. */
  rootSplits(): RootSplit[] {
    return rootSplits(this.state.trees);
  }

  /** One row of class scores for each row of X: the sum over the trees of their leaf's shares. */
  protected scores(X: Matrix): Matrix {
    const scores = Matrix.zeros(X.rows, this.state.classes.length);
    for (const tree of this.state.trees) {
      const leaves = leavesOf(tree, X);
      for (let i = 0; i < leaves.length; i++) addShares(tree, leaves[i], scores, i);
    }
    return scores;
  }

  protected override toProbabilities(scores: number[]): number[] {
    return toShares(scores);
  }

  protected override facts(): Record<string, unknown> {
    return treeFacts(this.state.trees, this.featureImportances());
  }
}
