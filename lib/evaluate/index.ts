export { crossValidate, type CrossValidation } from "./cross-validate";
export { type Fold, type FoldOptions, stratifiedFolds } from "./folds";
export { type GridResult, gridSearch } from "./grid-search";
export { accuracy, type ConfusionMatrix, confusionMatrix, meanSquaredError } from "./metrics";
