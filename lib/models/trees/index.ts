export { BaggedTrees, type BaggingOptions, RandomForest } from "./bagging";
export { BoostedRandomForest, type BoostedRow, type BoostingRound } from "./boosting";
export { type Criterion, entropy, gini, impurityDecrease } from "./criteria";
export { DecisionTree } from "./decision-tree";
export { type CategoricalNode, classify, type Example, ID3 } from "./id3";
export type { EnsembleOptions, RootSplit, TreeOptions } from "./tree-model";
