// scikit-learn's estimators, each with our class and the options that can be translated.

/** An option's kind, and ours as a property in which `$` stands for the value. "" drops it. */
export type Option = [kind: string, ours: string];

export interface Estimator {
  /** The path under `sklearn`. */
  python: string;
  ours: string;
  role: "Classifier" | "Regressor" | "Transformer" | "Clusterer";
  /** The first of them may also be given by position, if `isPositional`. */
  options: Record<string, Option>;
  isPositional?: boolean;
}

const same = (name: string, kind: string): Record<string, Option> => ({
  [name]: [kind, `${name}: $`],
});
const dropped = (name: string, kind = "any"): Record<string, Option> => ({ [name]: [kind, ""] });

const SEED: Record<string, Option> = { random_state: ["int", "seed: $"] };
const INTERCEPT: Record<string, Option> = { fit_intercept: ["bool", "intercept: $"] };
const CLASS_WEIGHT: Record<string, Option> = {
  class_weight: ['"balanced"|record<number>', "classWeight: $"],
};
const JOBS = { ...dropped("n_jobs"), ...dropped("verbose") };
/** Our solvers run until they converge, and use no random numbers. */
const SOLVER = {
  ...dropped("max_iter", "number"),
  ...dropped("tol", "number"),
  ...dropped("random_state"),
};
const TREE: Record<string, Option> = {
  max_depth: ["int|None", "maxDepth: $"],
  min_samples_split: ["int", "minSamplesSplit: $"],
  min_samples_leaf: ["int", "minSamplesLeaf: $"],
  max_features: ['int|"sqrt"', "maxFeatures: $"],
  ...SEED,
};
const FOREST: Record<string, Option> = {
  n_estimators: ["int", "trees: $"],
  ...TREE,
  ...JOBS,
  ...dropped("oob_score", "bool"),
};
const CRITERION = same("criterion", "str");
const NEIGHBORS: Record<string, Option> = {
  n_neighbors: ["int", "neighbors: $"],
  ...same("weights", "str"),
  ...same("metric", "str"),
  ...same("p", "number"),
  ...dropped("algorithm", "str"),
  ...dropped("leaf_size", "int"),
  ...JOBS,
};
const NETWORK: Record<string, Option> = {
  hidden_layer_sizes: ["list<int>", "hiddenLayers: $"],
  ...same("activation", "str"),
  ...same("solver", "str"),
  ...same("alpha", "number"),
  batch_size: ["int", "batchSize: $"],
  learning_rate_init: ["number", "learningRate: $"],
  max_iter: ["int", "maxIterations: $"],
  tol: ["number", "tolerance: $"],
  early_stopping: ["bool", "earlyStopping: $"],
  ...SEED,
  ...dropped("verbose"),
};
const PENALISED = { ...same("alpha", "number"), ...INTERCEPT, ...SOLVER };

function group(
  role: Estimator["role"],
  rows: [python: string, options: Record<string, Option>, ours?: string][],
): Estimator[] {
  return rows.map(([path, options, ours]) => {
    const python = path.replace(/\(\)$/, "");
    return {
      python,
      role,
      options,
      isPositional: path !== python,
      ours: ours ?? python.split(".")[1],
    };
  });
}

// A name that ends in "()" takes its first option by position.
export const ESTIMATORS: Estimator[] = [
  ...group("Regressor", [
    ["linear_model.LinearRegression", { ...INTERCEPT, ...JOBS }],
    ["linear_model.Ridge()", { ...PENALISED, alpha: ["number", "lambda: $ / 2"] }],
    ["linear_model.Lasso()", PENALISED],
    ["linear_model.ElasticNet()", { ...PENALISED, l1_ratio: ["number", "l1Ratio: $"] }],
    ["linear_model.PoissonRegressor", PENALISED],
    ["tree.DecisionTreeRegressor", TREE],
    ["ensemble.RandomForestRegressor()", FOREST],
    ["neighbors.KNeighborsRegressor()", NEIGHBORS],
    ["neural_network.MLPRegressor()", NETWORK],
    ["dummy.DummyRegressor", same("strategy", '"mean"|"median"')],
  ]),
  ...group("Classifier", [
    [
      "linear_model.LogisticRegression",
      {
        C: ["number", "lambda: 1 / (2 * $)"],
        // liblinear also penalises the intercept, and has an entry of its own.
        ...dropped("solver", '"lbfgs"|"newton-cg"|"newton-cholesky"|"sag"|"saga"'),
        ...dropped("penalty", '"l2"'),
        ...dropped("multi_class", '"auto"|"multinomial"'),
        ...INTERCEPT,
        ...CLASS_WEIGHT,
        ...SOLVER,
        ...JOBS,
      },
    ],
    ["tree.DecisionTreeClassifier", { ...CRITERION, ...TREE, ...CLASS_WEIGHT }, "DecisionTree"],
    [
      "ensemble.RandomForestClassifier()",
      { ...FOREST, ...CRITERION, ...CLASS_WEIGHT },
      "RandomForest",
    ],
    ["neighbors.KNeighborsClassifier()", NEIGHBORS],
    [
      "svm.SVC",
      {
        ...same("C", "number"),
        ...same("kernel", "str"),
        ...same("gamma", "number|str"),
        ...same("degree", "int"),
        ...same("coef0", "number"),
        ...CLASS_WEIGHT,
        ...dropped("random_state"),
        ...dropped("probability", "bool"),
      },
    ],
    [
      "svm.LinearSVC",
      {
        ...same("C", "number"),
        ...same("loss", '"hinge"'),
        ...INTERCEPT,
        ...CLASS_WEIGHT,
        ...SOLVER,
        ...dropped("dual"),
      },
    ],
    ["naive_bayes.GaussianNB", { var_smoothing: ["number", "smoothing: $"] }],
    ["naive_bayes.MultinomialNB", same("alpha", "number")],
    ["discriminant_analysis.LinearDiscriminantAnalysis", dropped("store_covariance", "bool")],
    [
      "discriminant_analysis.QuadraticDiscriminantAnalysis",
      { reg_param: ["number", "regularization: $"], ...dropped("store_covariance", "bool") },
    ],
    ["neural_network.MLPClassifier()", NETWORK],
    [
      "dummy.DummyClassifier",
      { ...same("strategy", '"prior"|"most_frequent"'), ...dropped("random_state") },
    ],
  ]),
  ...group("Clusterer", [
    [
      "cluster.KMeans()",
      {
        n_clusters: ["int", "clusters: $"],
        ...same("init", '"k-means++"|"random"|matrix'),
        n_init: ["int", "restarts: $"],
        max_iter: ["int", "maxIterations: $"],
        tol: ["number", "tolerance: $"],
        ...SEED,
      },
    ],
    [
      "mixture.GaussianMixture()",
      {
        n_components: ["int", "components: $"],
        covariance_type: ['"full"|"diag"|"spherical"', "covariance: $"],
        n_init: ["int", "restarts: $"],
        max_iter: ["int", "maxIterations: $"],
        ...SEED,
      },
    ],
  ]),
  ...group("Transformer", [
    [
      "decomposition.PCA()",
      {
        n_components: ["number|None", "components: $"],
        ...same("whiten", "bool"),
        ...dropped("svd_solver", "str"),
        ...dropped("random_state"),
      },
    ],
    [
      "preprocessing.StandardScaler",
      {
        with_mean: ["bool", "withMean: $"],
        with_std: ["bool", "withStd: $"],
        ...dropped("copy", "True"),
      },
    ],
    ["preprocessing.MinMaxScaler()", { feature_range: ["tuple<number, number>", "range: $"] }],
    [
      "preprocessing.PolynomialFeatures()",
      {
        ...same("degree", "int"),
        include_bias: ["bool", "includeBias: $"],
        interaction_only: ["bool", "interactionOnly: $"],
      },
    ],
    [
      "impute.SimpleImputer",
      {
        ...same("strategy", '"mean"|"median"|"most_frequent"|"constant"'),
        fill_value: ["number|str", "fillValue: $"],
      },
    ],
    [
      "preprocessing.OneHotEncoder",
      {
        handle_unknown: ['"error"|"ignore"', "handleUnknown: $"],
        ...same("drop", '"first"|"if_binary"'),
        ...same("categories", "list<list<any>>"),
        ...dropped("sparse_output", "False"),
        ...dropped("sparse", "False"),
        ...dropped("dtype", "str"),
      },
    ],
    [
      "preprocessing.OrdinalEncoder",
      { ...same("categories", "list<list<any>>"), ...dropped("dtype", "str") },
    ],
    [
      "feature_extraction.text.CountVectorizer",
      {
        ...same("lowercase", "bool"),
        ...same("binary", "bool"),
        min_df: ["int", "minDocuments: $"],
        ngram_range: ["tuple<int, int>", "ngramRange: $"],
      },
      "CountVectorizer",
    ],
    [
      "feature_extraction.text.TfidfVectorizer",
      { min_df: ["int", "minDocuments: $"], ngram_range: ["tuple<int, int>", "ngramRange: $"] },
      "TfidfVectorizer",
    ],
  ]),
];

/** The property of our options for a value, given as a template. None means our default. */
export function property([, ours]: Option, value: string, mayBeNone?: boolean): string {
  return ours.replace("$", () => (mayBeNone ? `${value} ?? undefined` : value));
}
