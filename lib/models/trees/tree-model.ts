// What a single tree and every ensemble share: options, the fit/predict contract, and summaries.
import {
  type AnyLabel,
  encodeLabels,
  fitted,
  type Label,
  predictionMatrix,
  trainingMatrix,
} from "../input";
import { Matrix, type MatrixLike } from "../../array/matrix";
import { DEFAULT_SEED } from "../../array/random";
import { add, argmax, range, scale, sum } from "../../array/vector";
import { checkOptions, integer, integerFrom, oneOf, type Rule, rule } from "../../core/options";
import type { Criterion } from "./criteria";
import { addShares, type FlatTree, impurityRemoved, leavesOf } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import { prepare, type TrainingSet } from "./training-set";

export interface TreeOptions {
  /** Default: "gini". */
  criterion?: Criterion;
  /** The most splits on the way to a leaf. Default: no limit. */
  maxDepth?: number;
  /** The fewest training rows in a leaf; a row drawn twice counts twice. Default: 1. */
  minSamplesLeaf?: number;
  /** How many features are drawn at each node. Default: all, and "sqrt" in the two forests. */
  maxFeatures?: number | "sqrt";
  seed?: number;
}

export interface EnsembleOptions extends TreeOptions {
  /** Default: 100. */
  trees?: number;
}

export interface RootSplit {
  feature: number;
  threshold: number;
  /** How many trees begin with this split. */
  count: number;
}

export const TREE_RULES = {
  criterion: oneOf("gini", "entropy"),
  maxDepth: rule("a whole number, 0 or more", (x) => x === Infinity || !integerFrom(0)(x)),
  minSamplesLeaf: integerFrom(1),
  maxFeatures: rule(
    '"sqrt" or a whole number, 1 or more',
    (x) => x === "sqrt" || !integerFrom(1)(x),
  ),
  seed: integer,
};
export const ENSEMBLE_RULES = { ...TREE_RULES, trees: integerFrom(1) };
export const DEFAULT_TREES = 100;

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
> {
  readonly options: Readonly<O>;
  /** Set in one step, so that an interrupted fit leaves the earlier one whole. */
  private result?: G & { classes: L[]; featureCount: number };

  protected constructor(options: O, rules: Record<keyof O, Rule>) {
    checkOptions(this.constructor.name, options, rules);
    this.options = { ...options };
  }

  protected abstract grow(set: TrainingSet, settings: GrowthSettings, seed: number): G;

  protected defaultMaxFeatures(): number | "sqrt" {
    return Infinity;
  }

  protected get state(): G & { classes: L[]; featureCount: number } {
    return fitted(this.constructor.name, this.result);
  }

  /** The distinct training labels, in ascending order. */
  get classes(): L[] {
    return [...this.state.classes];
  }

  get featureCount(): number {
    return this.state.featureCount;
  }

  fit(X: MatrixLike, y: ArrayLike<L>): this {
    const matrix = trainingMatrix(this.constructor.name, X);
    const { classes, codes } = encodeLabels(this.constructor.name, y, matrix.rows);
    if (typeof classes[0] === "number" && classes.length > Math.max(30, matrix.rows / 10)) {
      console.warn(
        `Warning: ${this.constructor.name} takes y as ${classes.length} classes. It does not fit quantities.`,
      );
    }
    const {
      criterion = "gini",
      maxDepth = Infinity,
      minSamplesLeaf = 1,
      seed = DEFAULT_SEED,
    } = this.options;
    const wanted = this.options.maxFeatures ?? this.defaultMaxFeatures();
    const maxFeatures = Math.min(
      matrix.cols,
      wanted === "sqrt" ? Math.floor(Math.sqrt(matrix.cols)) : wanted,
    );
    const settings = { criterion, maxDepth, minSamplesLeaf, maxFeatures };
    const grown = this.grow(prepare(matrix, codes, classes.length), settings, seed);
    this.result = { ...grown, classes, featureCount: matrix.cols };
    return this;
  }

  /** The class with the highest score for each row; the first class, in a tie. */
  predict(X: MatrixLike): L[] {
    const scores = this.scores(this.checked(X));
    const { classes } = this.state;
    return range(scores.rows).map((i) => classes[argmax(scores.rowView(i))]);
  }

  /** For each row, a probability for each of `classes`. */
  predictProbabilities(X: MatrixLike): number[][] {
    const scores = this.scores(this.checked(X));
    return scores.toArray().map((row) => this.toProbabilities(row));
  }

  /** Each feature's share of the impurity that the splits remove, averaged over the trees. */
  featureImportances(): number[] {
    const { trees, votes, featureCount } = this.state;
    const each = trees.map((tree, t) => {
      const removed = impurityRemoved(tree, this.options.criterion ?? "gini", featureCount);
      return scale(toShares(removed), Math.abs(votes?.[t] ?? 1));
    });
    return toShares(each.reduce((a, b) => add(a, b)));
  }

  /** The splits that the trees begin with, the most common first. */
  rootSplits(): RootSplit[] {
    const splits = new Map<string, RootSplit>();
    for (const tree of this.state.trees) {
      const [feature, threshold] = [tree.feature[0], tree.threshold[0]];
      if (feature < 0) continue;
      const key = `${feature} ${threshold}`;
      splits.set(key, { feature, threshold, count: (splits.get(key)?.count ?? 0) + 1 });
    }
    return [...splits.values()].sort(
      (a, b) => b.count - a.count || a.feature - b.feature || a.threshold - b.threshold,
    );
  }

  /** One row of class scores for each row of X: the sum over the trees of their leaf's shares. */
  protected scores(X: Matrix): Matrix {
    const scores = Matrix.zeros(X.rows, this.state.classes.length);
    for (const tree of this.state.trees) {
      const leaves = leavesOf(tree, X);
      for (let i = 0; i < X.rows; i++) addShares(tree, leaves[i], scores, i);
    }
    return scores;
  }

  protected toProbabilities(scores: number[]): number[] {
    return toShares(scores);
  }

  private checked(X: MatrixLike): Matrix {
    return predictionMatrix(this.constructor.name, X, this.state.featureCount);
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `${this.constructor.name} ${JSON.stringify(this.options)}${this.result ? ", fitted" : ""}`;
  }
}

/** The values scaled to add up to 1, unless they are all zero. */
export function toShares(values: number[]): number[] {
  const total = sum(values);
  return values.map((value) => (total > 0 ? value / total : 0));
}
