// The names of scikit-learn and statsmodels.
import type { Names } from "./entry";
import { ESTIMATORS } from "./models/catalogue";
import { COMPOSING } from "./models/composing";
import { DATASETS } from "./models/datasets";
import { MODELS } from "./models/estimators";
import { EVALUATION } from "./models/evaluation";
import { METRICS } from "./models/metrics";
import { STATSMODELS } from "./models/statsmodels";

const estimator = { extends: "Estimator" };

export const SKLEARN: Names = {
  entries: [...MODELS, ...COMPOSING, ...EVALUATION, ...METRICS, ...DATASETS, ...STATSMODELS],
  classes: {
    ...Object.fromEntries(
      ESTIMATORS.map(({ ours, role }) => [ours, { type: ours, extends: role }]),
    ),
    Classifier: estimator,
    Regressor: estimator,
    Transformer: estimator,
    Clusterer: estimator,
    Pipeline: estimator,
    ColumnTransformer: estimator,
    GridSearchCV: estimator,
    LinearResults: { type: "LinearRegression", extends: "Results" },
    LogitResults: { type: "LogisticRegression", extends: "Results" },
    Weights: { type: "NDArray" },
    Sparse: { type: "NDArray" },
  },
  aliases: {
    "sklearn.metrics.pairwise.euclidean_distances": "sklearn.metrics.euclidean_distances",
    "sklearn.cross_validation.train_test_split": "sklearn.model_selection.train_test_split",
    "statsmodels.api.formula": "statsmodels.formula.api",
    "statsmodels.regression.linear_model.OLS": "statsmodels.api.OLS",
    "statsmodels.tools.add_constant": "statsmodels.api.add_constant",
  },
};
