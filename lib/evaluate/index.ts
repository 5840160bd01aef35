export { crossValidate, type CrossValidation } from "./cross-validate";
export { type CurvePoint, learningCurve, validationCurve } from "./curves";
export { type Fold, type FoldOptions, stratifiedFolds } from "./folds";
export { type GridResult, gridSearch } from "./grid-search";
export { asMetric, type Metric } from "./metric";
export {
  accuracy,
  type ConfusionMatrix,
  confusionMatrix,
  f1Score,
  precision,
  recall,
} from "./metrics";
export { logLoss, rocAuc, rocCurve, type RocPoint } from "./probability-metrics";
export {
  meanAbsoluteError,
  meanSquaredError,
  r2Score,
  rootMeanSquaredError,
} from "./regression-metrics";
export { trainTestSplit } from "./split";
