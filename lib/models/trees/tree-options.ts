import { DEFAULT_SEED, Random } from "../../array/random";
import { range } from "../../array/vector";
import { integer, integerFrom, oneOf, rule } from "../../core/options";
import { CLASS_WEIGHT_RULES, type ClassWeightOptions } from "../row-weights";
import type { Criterion } from "./criteria";
import type { GrowthSettings } from "./grow";

export interface GrowthOptions {
  /** The most splits on the way to a leaf. Default: no limit. */
  maxDepth?: number;
  /** The fewest training rows in a node that is split. Default: 2. */
  minSamplesSplit?: number;
  /** The fewest training rows in a leaf; a row drawn twice counts twice. Default: 1. */
  minSamplesLeaf?: number;
  /** How many features are drawn at each node. Default: all, and "sqrt" in a forest of classifiers. */
  maxFeatures?: number | "sqrt";
  seed?: number;
}

export interface TreeOptions extends GrowthOptions, ClassWeightOptions {
  /** Default: "gini". */
  criterion?: Criterion;
}

export interface EnsembleOptions extends TreeOptions {
  /** Default: 100. */
  trees?: number;
}

export interface BaggingOptions extends EnsembleOptions {
  /** Default: one for each core. The trees are the same for any number. */
  threads?: number;
}

export const GROWTH_RULES = {
  maxDepth: rule("a whole number, 0 or more", (x) => x === Infinity || !integerFrom(0)(x)),
  minSamplesSplit: integerFrom(2),
  minSamplesLeaf: integerFrom(1),
  maxFeatures: rule(
    '"sqrt" or a whole number, 1 or more',
    (x) => x === "sqrt" || !integerFrom(1)(x),
  ),
  seed: integer,
};
export const TREE_RULES = {
  criterion: oneOf("gini", "entropy"),
  ...GROWTH_RULES,
  ...CLASS_WEIGHT_RULES,
};
export const ENSEMBLE_RULES = { ...TREE_RULES, trees: integerFrom(1) };
export const BAGGING_RULES = { trees: integerFrom(1), threads: integerFrom(1) };
export const DEFAULT_TREES = 100;

export function growthSettings(
  options: TreeOptions,
  featureCount: number,
  defaultMaxFeatures: number | "sqrt" = Infinity,
): GrowthSettings {
  const {
    criterion = "gini",
    maxDepth = Infinity,
    minSamplesSplit = 2,
    minSamplesLeaf = 1,
  } = options;
  const wanted = options.maxFeatures ?? defaultMaxFeatures;
  const count = wanted === "sqrt" ? Math.floor(Math.sqrt(featureCount)) : wanted;
  return {
    criterion,
    maxDepth,
    minSamplesSplit,
    minSamplesLeaf,
    maxFeatures: Math.min(featureCount, count),
  };
}

/** One seed for each tree of a bagged ensemble. */
export function treeSeeds({
  seed = DEFAULT_SEED,
  trees = DEFAULT_TREES,
}: BaggingOptions): number[] {
  const random = new Random(seed);
  return range(trees).map(() => random.integer(2 ** 52));
}
