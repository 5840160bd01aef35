// scikit-learn's splits, cross-validation and grid search.
import type { Arguments, Entry } from "../entry";
import { frame } from "../frames/kinds";
import { kind, type Kind } from "../kinds";
import { property } from "./catalogue";
import { positionOf } from "./composing";
import { estimatorOf, fittedLike } from "./estimators";

const SCORES: Record<string, string> = {
  accuracy: "accuracy",
  balanced_accuracy: "balancedAccuracy",
  precision: "precision",
  recall: "recall",
  f1: "f1Score",
  roc_auc: "rocAuc",
  r2: "r2Score",
  neg_mean_squared_error: "meanSquaredError",
  neg_root_mean_squared_error: "rootMeanSquaredError",
  neg_mean_absolute_error: "meanAbsoluteError",
  neg_log_loss: "logLoss",
};
const SCORING = `scoring?: ${Object.keys(SCORES)
  .map((name) => `"${name}"`)
  .join("|")}`;
const FOLDS = "cv?: int|Splitter, ~n_jobs?: any, ~verbose?: any";

/** A number of folds is not shuffled in scikit-learn, and is by default in psetbook. */
function foldOptions({ cv, scoring }: Arguments): string {
  const folds =
    cv && cv.kind.is !== "int" && cv.kind.is !== "number"
      ? "folds: $cv"
      : "folds: $cv, shuffle: false";
  return scoring ? `${folds}, score: ${SCORES[scoring.kind.literal as string]}` : folds;
}

/** scikit-learn negates an error, so that greater is better. Our scores are never negated. */
const isNegated = ({ scoring }: Arguments): boolean =>
  String(scoring?.kind.literal).startsWith("neg_");
const withSign = (is: string, args: Arguments): Kind => ({
  is,
  fields: {
    isNegated: kind(isNegated(args) ? "True" : "False"),
    hasTraining: kind(args.return_train_score?.kind.literal ? "True" : "False"),
  },
});

/** An array of scores with scikit-learn's sign, if that is known. */
function signed({ fields }: Kind, code: string): string | undefined {
  const negated = fields?.isNegated?.literal;
  return negated === undefined ? undefined : `${code}${negated ? ".neg()" : ""}`;
}

/** The grid keeps scikit-learn's names, so that the best parameters are reported under them. */
function search(args: Arguments): string | undefined {
  const { estimator, param_grid } = args;
  const keys = Object.keys(param_grid.kind.fields ?? {});
  const { options = {} } = estimatorOf(estimator.kind) ?? {};
  const properties = keys.map((key) => {
    const [name, step] = key.split("__").reverse();
    const isOfLastStep = estimator.kind.of
      ? positionOf(estimator.kind, step) === estimator.kind.of.length - 1
      : !step;
    if (!isOfLastStep || !Object.hasOwn(options, name) || !options[name][1]) return undefined;
    return property(
      options[name],
      `p.${key}`,
      param_grid.kind.fields![key].of?.some((value) => value.optional || value.is === "None"),
    );
  });
  if (keys.length === 0 || properties.includes(undefined)) return undefined;
  const isSpelledAlike = properties.every((text, k) => text === `${keys[k]}: p.${keys[k]}`);
  const model = isSpelledAlike
    ? "$estimator"
    : `varying($estimator, (p) => ({ ${properties.join(", ")} }))`;
  // scikit-learn sorts the names, which decides the order of the results, and so the best of equals.
  const isSorted = keys.toSorted().join() === keys.join();
  const grid = isSorted ? "$param_grid" : "Object.fromEntries(Object.entries($param_grid).sort())";
  return `new GridSearchCV(${model}, ${grid}, { ${foldOptions(args)}, trainScores: $return_train_score })`;
}

const RESULTS: Record<string, string> = {
  mean_test_score: "result.mean",
  mean_train_score: "result.trainMean!",
  // Our own `std` divides by one less than the number of folds.
  std_test_score: "np.std(result.scores)",
};

function resultColumn({ self, key }: Arguments): string | undefined {
  const scores = `np.array($self.map((result) => ${RESULTS[key.kind.literal as string]}))`;
  return key.kind.literal === "std_test_score" ? scores : signed(self.kind, scores);
}

function resultsFrame({ data }: Arguments): string | undefined {
  const { isNegated: negated, hasTraining, parameters } = data.kind.fields ?? {};
  if (negated?.literal === undefined || !parameters.fields) return undefined;
  const sign = negated.literal ? "-" : "";
  const columns = [
    ...Object.keys(parameters.fields)
      .toSorted()
      .map((name) => `param_${name}: result.parameters.${name}`),
    "params: str(result.parameters)",
    `mean_test_score: ${sign}result.mean, std_test_score: np.std(result.scores)`,
    ...(hasTraining.literal ? [`mean_train_score: ${sign}result.trainMean!`] : []),
  ];
  return `new DataFrame($data.map((result) => ({ ${columns.join(", ")} })))`;
}

function scoresFrame({ data }: Arguments): string | undefined {
  const [test, train] = ["scores", "trainScores"].map((name) =>
    signed(data.kind, `np.array($data.${name})`),
  );
  return (
    test &&
    `new DataFrame({ test_score: ${test}${data.kind.fields!.hasTraining.literal ? `, train_score: ${train}` : ""} })`
  );
}

const SPLIT =
  "*, test_size?: number, train_size?: number, random_state?: int, shuffle?: bool, stratify?: any";
const SPLIT_OPTIONS =
  "{ testSize: $test_size, trainSize: $train_size, seed: $random_state, shuffle: $shuffle, stratify: $stratify }";
const RANDOM = { random: true };

const splitter = (name: string): Entry => [
  `sklearn.model_selection.${name}(n_splits?: int, *, shuffle?: bool, random_state?: int)`,
  `new ${name}({ folds: $n_splits, shuffle: $shuffle, seed: $random_state })`,
  "Splitter",
];

export const EVALUATION: Entry[] = [
  [
    `sklearn.model_selection.train_test_split(X: any, y: any, ${SPLIT})`,
    `trainTestSplit($X, $y, ${SPLIT_OPTIONS})`,
    "tuple<$X, $X, $y, $y>",
    RANDOM,
  ],
  [
    `sklearn.model_selection.train_test_split(X: any, ${SPLIT})`,
    `trainTestSplit($X, ${SPLIT_OPTIONS})`,
    "tuple<$X, $X>",
    RANDOM,
  ],
  splitter("KFold"),
  splitter("StratifiedKFold"),
  [
    "sklearn.model_selection.ShuffleSplit(n_splits?: int, *, test_size?: number, train_size?: number, random_state?: int)",
    "new ShuffleSplit({ folds: $n_splits, testSize: $test_size, trainSize: $train_size, seed: $random_state })",
    "Splitter",
  ],
  ["sklearn.model_selection.LeaveOneOut()", "new LeaveOneOut()", "Splitter"],
  [
    "Splitter.split(X: any, y?: any)",
    "$self.split($X, $y).map(([train, test]): [NDArray, NDArray] => [np.array(train), np.array(test)])",
    "list<tuple<int vector, int vector>>",
    RANDOM,
  ],
  [
    `sklearn.model_selection.cross_val_score(estimator: Estimator, X: any, y: any, *, ${SCORING}, ${FOLDS})`,
    (args) =>
      `crossValScore($estimator, $X, $y, { ${foldOptions(args)} })${isNegated(args) ? ".neg()" : ""}`,
    "float vector",
  ],
  [
    `sklearn.model_selection.cross_val_predict(estimator: Estimator, X: any, y: any, *, ${FOLDS})`,
    (args) => `crossValPredict($estimator, $X, $y, { ${foldOptions(args)} })`,
    "Predictions",
  ],
  [
    `sklearn.model_selection.cross_validate(estimator: Estimator, X: any, y: any, *, ${SCORING}, ${FOLDS}, return_train_score?: True|False)`,
    (args) =>
      `crossValidate($estimator, $X, $y, { ${foldOptions(args)}, trainScores: $return_train_score })`,
    (args) => withSign("CrossValidation", args),
  ],
  [
    'CrossValidation.__getitem__(key: "test_score"|"train_score")',
    ({ self, key }) =>
      signed(
        self.kind,
        `np.array($self.${key.kind.literal === "test_score" ? "scores" : "trainScores"})`,
      ),
    "float vector",
  ],
  ["pandas.DataFrame(data: SearchResults)", resultsFrame, () => frame()],
  ["pandas.DataFrame(data: CrossValidation)", scoresFrame, () => frame()],
  [
    `sklearn.model_selection.GridSearchCV(estimator: Estimator, param_grid: record<any>, *, ${SCORING}, ${FOLDS}, return_train_score?: True|False, ~refit?: True)`,
    search,
    (args) => {
      const grid = Object.entries(args.param_grid.kind.fields!).map(([key, values]) => [
        key,
        values.is === "array" ? kind("number") : { ...values.of![0], literal: undefined },
      ]);
      const parameters: Kind = {
        is: "record",
        of: [kind("unknown")],
        fields: Object.fromEntries(grid),
      };
      const { fields } = withSign("", args);
      return { is: "GridSearchCV", of: [args.estimator.kind], fields: { ...fields, parameters } };
    },
  ],
  [
    "GridSearchCV.best_params_",
    "$self.bestParameters",
    ({ self }) => self.kind.fields?.parameters ?? "unknown",
  ],
  [
    "GridSearchCV.best_score_",
    ({ self }) => signed(self.kind, "$self.bestScore")?.replace(/(.*)\.neg\(\)/, "-$1"),
    "float",
  ],
  [
    "GridSearchCV.best_estimator_",
    "$self.bestModel",
    ({ self }) => fittedLike(self.kind.of![0], self.kind),
  ],
  [
    "GridSearchCV.score(X: any, y: any)",
    ({ self }) => signed(self.kind, "$self.score($X, $y)")?.replace(/(.*)\.neg\(\)/, "-$1") ?? null,
    "float",
  ],
  [
    "GridSearchCV.cv_results_",
    "$self.results",
    ({ self }) => ({ is: "SearchResults", fields: self.kind.fields }),
  ],
  [
    `SearchResults.__getitem__(key: ${Object.keys(RESULTS)
      .map((name) => `"${name}"`)
      .join("|")})`,
    resultColumn,
    "float vector",
  ],
  [
    'SearchResults.__getitem__(key: "params")',
    "$self.map((result) => result.parameters)",
    ({ self }) => ({ is: "list", of: [self.kind.fields?.parameters ?? kind("unknown")] }),
  ],
];
