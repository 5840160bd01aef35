// Making, fitting and asking scikit-learn's estimators.
//
// A fitted model's kind has the kind of its y in `fields.target`, which decides the shape and the
// type of its predictions. A pipeline has its steps in `of`, and a search has its model there.
import type { Arguments, Entry } from "../entry";
import { arrayOf, cellOf, isText, labels, UNKNOWN } from "../frames/kinds";
import { isNumber, kind, type Kind } from "../kinds";
import { type Estimator, ESTIMATORS, property } from "./catalogue";

const camelCase = (text: string): string =>
  text.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

export function finalStep(model: Kind): Kind {
  return model.of ? finalStep(model.of.at(-1)!) : model;
}

export const estimatorOf = (model: Kind): Estimator | undefined =>
  ESTIMATORS.find(({ ours }) => ours === finalStep(model).is);

/** A part of a pipeline or a search, which was fitted with it. */
export const fittedLike = (part: Kind, whole: Kind): Kind => ({
  ...part,
  fields: { ...part.fields, target: whole.fields?.target ?? UNKNOWN },
});

function construction({ python, ours, options, isPositional }: Estimator): Entry {
  // A number of unknown kind is passed on, since the constructor checks it.
  const parameters = Object.entries(options).map(
    ([name, [kinds, option]]) =>
      `${option ? "" : "~"}${name}?: ${kinds.replace(/^(int|number)\b/, "$1|unknown")}`,
  );
  parameters.splice(isPositional ? 1 : 0, 0, "*");
  function template(args: Arguments): string {
    const given = Object.keys(options).filter(
      (name) => options[name][1] && args[name] && args[name].kind.is !== "None",
    );
    const properties = given.map((name) => {
      const { literal, optional } = args[name].kind;
      const isSpelledOtherwise =
        name !== "fill_value" && typeof literal === "string" && literal.includes("_");
      return property(
        options[name],
        isSpelledOtherwise ? JSON.stringify(camelCase(literal)) : `$${name}`,
        optional,
      );
    });
    return `new ${ours}({ ${properties.join(", ")} })`;
  }
  // Unless it is told otherwise, this encoder gives a sparse matrix, as the vectorizers do.
  const result = ({ sparse, sparse_output }: Arguments): Kind => ({
    is: ours,
    fields: { isDense: kind((sparse ?? sparse_output) ? "True" : "False") },
  });
  return [
    `sklearn.${python}(${parameters.join(", ")})`,
    template,
    ours === "OneHotEncoder" ? result : ours,
  ];
}

/** y as an array, or as labels if it may be text. */
function targetOf(y: Kind): Kind {
  if (y.is === "array") return { is: "array", rank: y.rank, dtype: y.dtype };
  if (y.is === "DataFrame") return kind("matrix");
  if (y.is === "list" && /^(list|array)$/.test(y.of![0].is)) return kind("array");
  if (!/^(Series|Labels|list)$/.test(y.is)) return UNKNOWN;
  return isNumber(cellOf(y)) || cellOf(y).is === "bool" ? arrayOf(cellOf(y), 1) : labels(cellOf(y));
}

const fitted = ({ self, y }: Arguments): Kind => ({
  ...self.kind,
  fields: { ...self.kind.fields, target: y ? targetOf(y.kind) : UNKNOWN },
});
const targetIn = ({ self }: Arguments): Kind => self.kind.fields?.target ?? UNKNOWN;
const isFlat = (target: Kind): boolean => target.is === "Labels" || target.rank === 1;
/** Given y as a matrix, these predict a matrix. For one column, the others differ between versions. */
const keepsColumns = ({ self }: Arguments): boolean =>
  /^(LinearRegression|KNeighborsRegressor)$/.test(finalStep(self.kind).is);

/** A classifier's labels: an array if they are numbers, and otherwise a list. */
function asLabels(
  code: string,
): [ours: (args: Arguments) => string, result: (args: Arguments) => Kind] {
  const kindOf = (args: Arguments): Kind => {
    const target = targetIn(args);
    return target.is === "array" ? { ...target, rank: 1 } : labels(cellOf(target));
  };
  return [(args) => (kindOf(args).is === "array" ? `np.array(${code})` : code), kindOf];
}

const [predictLabels, predictedLabels] = asLabels("$self.predict($X)");

function predicted(args: Arguments): Kind {
  const role = estimatorOf(args.self.kind)?.role;
  if (role === "Clusterer") return kind("int vector");
  if (role !== "Regressor") return predictedLabels(args);
  if (isFlat(targetIn(args))) return kind("float vector");
  // Predictions of an unknown shape can be scored and drawn, but not broadcast.
  return kind(targetIn(args).rank === 2 && keepsColumns(args) ? "float matrix" : "Predictions");
}

function predict(args: Arguments): string {
  const { is, rank } = predicted(args);
  if (is !== "array") return "$self.predict($X)";
  if (rank === 2) return "np.columnStack([$self.predict($X)])";
  return estimatorOf(args.self.kind)?.role === "Classifier"
    ? predictLabels(args)
    : "np.array($self.predict($X))";
}

function transformed({ self, X }: Arguments): Kind {
  const { is, fields } = finalStep(self.kind);
  if (is.endsWith("Vectorizer") || (is === "OneHotEncoder" && !fields?.isDense?.literal))
    return kind("Sparse");
  const hasText = Object.values(X.kind.fields ?? {}).some(isText);
  return kind(is === "SimpleImputer" && hasText ? "unknown" : "float matrix");
}

/**
 * A regressor's attribute, which has one more axis if y had columns. Each choice is a template and
 * a kind. `ifUnknown` is for a model that the student fits, or whose y has an unknown shape.
 */
function byTarget(
  python: string,
  flat: string[],
  withColumns: string[],
  ifUnknown: string[],
): Entry {
  function choice(args: Arguments): string[] {
    if (isFlat(targetIn(args))) return flat;
    return targetIn(args).rank === 2 && keepsColumns(args) ? withColumns : ifUnknown;
  }
  return [python, (args) => choice(args)[0], (args) => choice(args)[1]];
}

const vector = (python: string, ours: string): Entry => [
  python,
  `np.array($self.${ours})`,
  "float vector",
];
const matrix = (python: string, ours: string): Entry => [
  python,
  `np.array($self.${ours})`,
  "float matrix",
];
const FITS = { changes: "self", becomes: fitted };

export const MODELS: Entry[] = [
  ...ESTIMATORS.map(construction),
  [
    'sklearn.linear_model.LogisticRegression(~penalty: None|"none", *, fit_intercept?: bool, ~max_iter?: number)',
    "new LogisticRegression({ lambda: 0, intercept: $fit_intercept })",
    "LogisticRegression",
  ],
  [
    'sklearn.linear_model.LogisticRegression(~penalty?: "l2", *, ~solver: "liblinear", C?: number, class_weight?: "balanced", ~multi_class?: "auto"|"ovr", ~max_iter?: number, ~tol?: number, ~random_state?: any)',
    "new LogisticRegression({ lambda: 1 / (2 * $C), classWeight: $class_weight, penalizeIntercept: true })",
    "LogisticRegression",
  ],
  ["sklearn.base.clone(estimator: Estimator)", "$estimator.clone()", "$estimator"],
  [
    "Estimator.fit(X: any, y?: any, sample_weight?: arraylike)",
    "$self.fit($X, $y, { sampleWeight: $sample_weight })",
    fitted,
    FITS,
  ],
  ["Estimator.predict(X: any)", predict, predicted],
  ["Estimator.predict_proba(X: any)", "np.array($self.predictProbabilities($X))", "float matrix"],
  ["Estimator.decision_function(X: any)", "np.array($self.decisionFunction($X))", "float array"],
  ["Estimator.score(X: any, y: any)", "$self.score($X, $y)", "float"],
  ["Estimator.classes_", ...asLabels("$self.classes")],
  ["Estimator.transform(X: any)", "$self.transform($X)", transformed],
  ["Estimator.fit_transform(X: any, y?: any)", "$self.fitTransform($X, $y)", transformed, FITS],
  ["Estimator.inverse_transform(X: any)", "$self.inverseTransform($X)", "float matrix"],
  vector("Estimator.feature_importances_", "featureImportances()"),
  ["Predictions.__len__()", "$self.length", "natural"],
  ["Predictions.ravel()", "np.array($self).ravel()", "float vector"],
  ["Predictions.flatten()", "np.array($self).ravel()", "float vector"],
  ["Sparse.toarray()", "$self", "float matrix"],
  ["Sparse.shape", "$self.shape", "tuple<natural, natural>"],

  byTarget(
    "Regressor.coef_",
    ["np.array($self.weights)", "float vector"],
    ["np.atleast2d($self.weights)", "float matrix"],
    ["np.array($self.weights)", "Weights"],
  ),
  byTarget(
    "Regressor.intercept_",
    ["$self.intercept", "float"],
    ["np.atleast1d($self.intercept)", "float vector"],
    ["$self.intercept", "float"],
  ),
  // Weights that may have the shape (d) or (1, d) can be shown and sliced, but not indexed.
  ["Weights.ravel()", "$self.ravel()", "float vector"],
  ["Weights.__getitem__(key: slice)", "$self.at($key)", "float vector"],
  // For two classes, scikit-learn has one row of weights.
  ["Classifier.coef_", "np.atleast2d($self.weights)", "float matrix"],
  ["Classifier.intercept_", "np.atleast1d($self.intercept)", "float vector"],
  ["DecisionTree.get_depth()", "$self.depth", "natural"],
  ["DecisionTreeRegressor.get_depth()", "$self.depth", "natural"],
  ["DecisionTree.get_n_leaves()", "$self.leafCount", "natural"],
  ["RandomForest.oob_score_", "$self.outOfBagAccuracy()", "float"],
  ["RandomForestRegressor.oob_score_", "$self.outOfBagScore()", "float"],
  vector("MLPClassifier.loss_curve_", "lossCurve"),
  matrix("LinearDiscriminantAnalysis.means_", "means"),
  vector("LinearDiscriminantAnalysis.priors_", "priors"),
  matrix("QuadraticDiscriminantAnalysis.means_", "means"),
  vector("QuadraticDiscriminantAnalysis.priors_", "priors"),
  matrix("GaussianNB.theta_", "means"),
  matrix("GaussianNB.var_", "variances"),
  vector("GaussianNB.class_prior_", "priors"),
  [
    "KMeans.fit_predict(X: any)",
    "np.array($self.fitPredict($X))",
    "int vector",
    { changes: "self" },
  ],
  ["KMeans.labels_", "np.array($self.labels)", "int vector"],
  ["KMeans.inertia_", "$self.inertia", "float"],
  matrix("KMeans.cluster_centers_", "centers"),
  matrix("GaussianMixture.means_", "means"),
  vector("GaussianMixture.weights_", "weights"),
  matrix("PCA.components_", "components"),
  ["PCA.n_components_", "$self.explainedVariance.length", "natural"],
  vector("PCA.mean_", "mean"),
  vector("PCA.explained_variance_", "explainedVariance"),
  vector("PCA.explained_variance_ratio_", "explainedVarianceRatio"),
  vector("StandardScaler.mean_", "means"),
  vector("StandardScaler.scale_", "scales"),
  [
    "sklearn.preprocessing.scale(X: matrix|DataFrame)",
    "new StandardScaler().fitTransform($X)",
    "float matrix",
  ],
  ["CountVectorizer.get_feature_names_out()", "$self.features", "Labels<str>"],
  ["OneHotEncoder.categories_", "$self.categories", "list<Labels>"],

  ["sklearn.preprocessing.LabelEncoder()", "new LabelEncoder()", "LabelEncoder"],
  ["LabelEncoder.fit(y: any)", "$self.fit($y)", fitted, FITS],
  ["LabelEncoder.fit_transform(y: any)", "np.array($self.fitTransform($y))", "int vector", FITS],
  ["LabelEncoder.transform(y: any)", "np.array($self.transform($y))", "int vector"],
  ["LabelEncoder.inverse_transform(y: any)", ...asLabels("$self.inverseTransform($y)")],
  ["LabelEncoder.classes_", ...asLabels("$self.classes")],
  [
    "OneHotEncoder.get_feature_names_out()",
    '$self.features.map((name) => name.replace("=", "_"))',
    "Labels<str>",
  ],
  ["GaussianMixture.score(X: any)", "$self.logLikelihood($X)", "float"],
  ["GaussianMixture.bic(X: any)", "$self.bic($X)", "float"],
  [
    "sklearn.tree.plot_tree(decision_tree: DecisionTree|DecisionTreeRegressor, *, max_depth?: int, feature_names?: iterable<str>, class_names?: iterable<str>, ~filled?: bool, ~rounded?: bool, ~impurity?: bool, ~fontsize?: number)",
    "showTree($decision_tree, { features: $feature_names, classes: $class_names, maxDepth: $max_depth })",
  ],
];
