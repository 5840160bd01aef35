// scikit-learn's metrics.
import type { Entry } from "../entry";

const metric = (python: string, ours: string, second = "y_pred"): Entry => [
  `sklearn.metrics.${python}(y_true: any, ${second}: any)`,
  `${ours}($y_true, $${second})`,
  "float",
];
const classMetric = (python: string, ours: string): Entry => [
  `sklearn.metrics.${python}(y_true: any, y_pred: any, *, pos_label?: int|str, average?: "macro"|"micro"|"weighted")`,
  `${ours}($y_true, $y_pred, { positive: $pos_label, average: $average })`,
  "float",
];

export const METRICS: Entry[] = [
  metric("accuracy_score", "accuracy"),
  metric("balanced_accuracy_score", "balancedAccuracy"),
  [
    "sklearn.metrics.mean_squared_error(y_true: any, y_pred: any, *, ~squared?: True|False)",
    ({ squared }) =>
      `${squared?.kind.literal === false ? "rootMeanSquaredError" : "meanSquaredError"}($y_true, $y_pred)`,
    "float",
  ],
  metric("root_mean_squared_error", "rootMeanSquaredError"),
  metric("mean_absolute_error", "meanAbsoluteError"),
  metric("r2_score", "r2Score"),
  metric("log_loss", "logLoss"),
  metric("roc_auc_score", "rocAuc", "y_score"),
  metric("average_precision_score", "averagePrecision", "y_score"),
  classMetric("precision_score", "precision"),
  classMetric("recall_score", "recall"),
  classMetric("f1_score", "f1Score"),
  [
    "sklearn.metrics.confusion_matrix(y_true: any, y_pred: any, *, labels?: iterable<any>)",
    "np.array(confusionMatrix($y_true, $y_pred, { classes: $labels }).counts)",
    "int matrix",
  ],
  [
    "sklearn.metrics.classification_report(y_true: any, y_pred: any, *, target_names?: iterable<str>, digits?: int)",
    "classificationReport($y_true, $y_pred, { names: $target_names, digits: $digits })",
    "str",
  ],
  [
    "sklearn.metrics.roc_curve(y_true: any, y_score: any, *, pos_label?: int|str)",
    "rocArrays($y_true, $y_score, { positive: $pos_label })",
    "tuple<float vector, float vector, float vector>",
  ],
  ["sklearn.metrics.auc(x: vector, y: vector)", "areaUnder($x, $y)", "float"],
  [
    "sklearn.metrics.ConfusionMatrixDisplay.from_predictions(y_true: any, y_pred: any, *, display_labels?: iterable<str>, ~cmap?: any)",
    "showConfusionMatrix(confusionMatrix($y_true, $y_pred), { classes: $display_labels })",
  ],
  [
    "sklearn.metrics.ConfusionMatrixDisplay.from_estimator(estimator: Estimator, X: any, y: any, *, display_labels?: iterable<str>, ~cmap?: any, ~values_format?: str)",
    "showConfusionMatrix(confusionMatrix($y, $estimator.predict($X)), { classes: $display_labels })",
  ],
  [
    "sklearn.metrics.euclidean_distances(X: array, Y?: array)",
    ({ Y }) => (Y ? "cdist($X, $Y)" : "cdist($X, $X)"),
    "float matrix",
  ],
];
