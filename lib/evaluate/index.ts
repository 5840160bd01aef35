export { crossValPredict, crossValScore } from "./cross-val";
export { crossValidate, type CrossValidation } from "./cross-validate";
export { type CurvePoint, learningCurve, validationCurve } from "./curves";
export { type Fold, type FoldOptions, stratifiedFolds } from "./folds";
export { type GridResult, gridSearch } from "./grid-search";
export { GridSearchCV } from "./grid-search-model";
export { asMetric, type Metric } from "./metric";
export {
  accuracy,
  balancedAccuracy,
  type ConfusionMatrix,
  confusionMatrix,
  f1Score,
  precision,
  recall,
} from "./metrics";
export {
  averagePrecision,
  logLoss,
  precisionRecallCurve,
  rocAuc,
  rocCurve,
  type RocPoint,
} from "./probability-metrics";
export {
  meanAbsoluteError,
  meanSquaredError,
  r2Score,
  rootMeanSquaredError,
} from "./regression-metrics";
export { classificationReport } from "./report";
export { trainTestSplit } from "./split";
export {
  KFold,
  LeaveOneOut,
  PredefinedSplit,
  ShuffleSplit,
  type Splitter,
  StratifiedKFold,
} from "./splitters";
export { makeBlobs, makeCircles, makeMoons } from "./synthetic/shapes";
export { makeClassification, makeRegression } from "./synthetic/linear";
export { areaUnder, rocArrays } from "./roc-arrays";
export { varying } from "./varying";
