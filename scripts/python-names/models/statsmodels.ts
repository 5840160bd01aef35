// statsmodels's linear and logistic regression. Our model is fitted as soon as it has its data.
import type { Arguments, Entry } from "../entry";
import { columnsOf, frame } from "../frames/kinds";
import { isNumber, kind, type Kind } from "../kinds";

/** statsmodels's results are series if it was given a frame, and otherwise arrays. */
const resultsFor = (is: string, X: Kind): Kind => ({
  is,
  fields: { hasNames: kind(X.is === "DataFrame" ? "True" : "False") },
});

function model(python: string, ours: string, is: string): Entry {
  return [
    `statsmodels.api.${python}(endog: Series|vector, exog: DataFrame|matrix)`,
    `${ours}.fit($exog, $endog)`,
    ({ exog }) => ({ is: "Unfitted", of: [resultsFor(is, exog.kind)] }),
  ];
}

/** The columns of a formula such as "y ~ a + b", if all are known to hold numbers. */
function termsOf({ formula, data }: Arguments): string[] | undefined {
  const text = String(formula.kind.literal);
  if (!/^\s*\w+\s*~\s*\w+(\s*\+\s*\w+)*\s*$/.test(text)) return undefined;
  const names = text.match(/\w+/g)!;
  const holdsNumbers = (name: string): boolean =>
    Object.hasOwn(columnsOf(data.kind), name) && isNumber(columnsOf(data.kind)[name]);
  return names.every(holdsNumbers) ? names : undefined;
}

function formulaModel(python: string, ours: string, is: string): Entry {
  function template(args: Arguments): string | undefined {
    const [y, ...features] = termsOf(args) ?? [];
    return y && `${ours}.fit($data.select(${JSON.stringify(features)}), $data.column("${y}"))`;
  }
  return [
    `statsmodels.formula.api.${python}(formula: str, data: DataFrame)`,
    template,
    () => ({ is: "Unfitted", of: [resultsFor(is, frame())] }),
  ];
}

function coefficients(python: string, ours: string): Entry {
  const hasNames = ({ self }: Arguments): unknown => self.kind.fields?.hasNames.literal;
  function template(args: Arguments): string | undefined {
    if (hasNames(args) === undefined) return undefined;
    if (!hasNames(args)) return `np.array($self.summary().coefficients.map((c) => c.${ours}))`;
    return `new DataFrame($self.summary().coefficients).setIndex("term").column("${ours}")`;
  }
  return [
    `Results.${python}`,
    template,
    (args) => (hasNames(args) ? "Series<float>" : "float vector"),
  ];
}

const measure = (python: string, ours: string): Entry => [
  python,
  `$self.summary().${ours}`,
  "float",
];

export const STATSMODELS: Entry[] = [
  ["statsmodels.api.add_constant(data: DataFrame|Series)", "withConstant($data)", () => frame()],
  ["statsmodels.api.add_constant(data: array)", "withConstant($data)", "float matrix"],
  model("OLS", "new LinearRegression({ intercept: false })", "LinearResults"),
  model("Logit", "new LogisticRegression({ lambda: 0, intercept: false })", "LogitResults"),
  ["statsmodels.api.families.Binomial()", "null", "BinomialFamily"],
  [
    "statsmodels.api.GLM(endog: Series|vector, exog: DataFrame|matrix, ~family: BinomialFamily)",
    "new LogisticRegression({ lambda: 0, intercept: false }).fit($exog, $endog)",
    ({ exog }) => ({ is: "Unfitted", of: [resultsFor("LogitResults", exog.kind)] }),
  ],
  formulaModel("ols", "new LinearRegression()", "LinearResults"),
  formulaModel("logit", "new LogisticRegression({ lambda: 0 })", "LogitResults"),
  ["Unfitted.fit(*, ~disp?: any)", "$self", ({ self }) => self.kind.of![0]],
  ["Results.summary()", "$self.summary()", "Summary"],
  coefficients("params", "estimate"),
  coefficients("bse", "standardError"),
  coefficients("tvalues", "statistic"),
  coefficients("pvalues", "pValue"),
  measure("Results.aic", "aic"),
  // For a GLM, statsmodels has another definition of the BIC.
  measure("LinearResults.bic", "bic"),
  measure("Results.llf", "logLikelihood"),
  measure("LinearResults.rsquared", "rSquared"),
  measure("LinearResults.rsquared_adj", "adjustedRSquared"),
  measure("LinearResults.ssr", "deviance"),
  measure("LinearResults.fvalue", "fStatistic"),
  [
    "LinearResults.predict(exog: DataFrame)",
    "new Series($self.predict($exog), { index: $exog.index })",
    "Series<float>",
  ],
  ["LinearResults.predict(exog: matrix)", "np.array($self.predict($exog))", "float vector"],
  [
    "LogitResults.predict(exog: DataFrame)",
    "new Series($self.predictProbabilities($exog).map((p) => p[1]), { index: $exog.index })",
    "Series<float>",
  ],
  [
    "LogitResults.predict(exog: matrix)",
    "np.array($self.predictProbabilities($exog).map((p) => p[1]))",
    "float vector",
  ],
];
