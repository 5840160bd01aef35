export { BaggedTrees, RandomForest } from "./bagging";
export { BoostedRandomForest, type BoostedRow, type BoostingRound } from "./boosting";
export { type Criterion, entropy, gini, impurityDecrease } from "./criteria";
export { DecisionTree } from "./decision-tree";
export { type CategoricalNode, classify, type Example, ID3 } from "./id3";
export { DecisionTreeRegressor, RandomForestRegressor } from "./regression";
export type { RootSplit } from "./summaries";
export type { BaggingOptions, EnsembleOptions, GrowthOptions, TreeOptions } from "./tree-options";
