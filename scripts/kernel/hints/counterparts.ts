// Python's names that no single call replaces, so the table has no entry to show for them.
import { squashed } from "./table";

const QUADRATIC_PROGRAM =
  'Give the problem as matrices to quadraticProgram({ P, q, G, h, A, b, lower, upper }), from "psetbook". It minimises ½xᵀPx + q·x subject to Gx ≤ h and Ax = b, and its result has the solution x.';

export const TEXT_IN_LISTS =
  'An array holds only numbers, so text stays in a plain list. Write Array(n).fill("a") to make one, np.where(mask, "a", "b") to choose between labels, or list.flatMap((x) => Array(k).fill(x)) to repeat them.';

/** Each pattern is tried on a module, a full path, or a name that is imported alone. */
const NAMES: [RegExp, string][] = [
  [/^(cvxpy|cvxopt|qpsolvers)\b|^(cp|solvers)\./, QUADRATIC_PROGRAM],
  [/^(Variable|Problem|Minimize|Maximize|sum_squares|quad_form)$/, QUADRATIC_PROGRAM],
  [
    /^((statsmodels\.api|sm)\.)?GLM\b|^sm\.families\b/,
    "Write new LogisticRegression({ lambda: 0 }) for the binomial family, new PoissonRegressor({ alpha: 0 }) for Poisson, or new LinearRegression() for Gaussian. Then call .fit(X, y).summary(), with no column of ones in X.",
  ],
  [
    /^smf\.|^statsmodels\.formula/,
    "There are no formulas. Write new LinearRegression().fit(data.select(names), data[target]).summary(), after getDummies for columns of text.",
  ],
  [
    /\bConfusionMatrixDisplay\b/,
    'Write showConfusionMatrix, after import { showConfusionMatrix } from "psetbook";',
  ],
  [
    /^plotly\b|^(px|go)\./,
    'Draw with matplotlib\'s calls, such as plt.imshow, plt.scatter and plt.subplots, after import { plt } from "psetbook";',
  ],
  [
    /^(PIL|Image|cv2|imageio|skimage)\b/,
    "An image is an array. Write readImage(path), writeImage(path, array) or plt.imshow(array), and see ndimage for rotating, zooming and blurring.",
  ],
  [
    /^joblib\b/,
    "A model cannot be saved to a file. Leave this out and fit it again: the same data and seed give the same model.",
  ],
  [
    /^torchvision\.datasets\b|^(Fashion)?MNIST$/,
    'Data sets are not downloaded. Put the files beside the notebook, and read them with readIdx("train-images-idx3-ubyte.gz") for MNIST and Fashion-MNIST, or readPickle(path) for CIFAR.',
  ],
  [
    /^(ISLP\.)?load_data$/,
    'If this is ISLP\'s, save the data set as a file and write readCsv("Smarket.csv").',
  ],
  [
    /^(ISLP\.)?confusion_table$/,
    'Write crosstab(predicted, actual), after import { crosstab } from "psetbook";',
  ],
  [
    /^(ISLP\.models\.)?(ModelSpec|MS|contrast)$/,
    "For ISLP's design matrix, write frame.getDummies({ columns, dropFirst: true }). For sum coding, keep every dummy, and subtract the last level's column from the others in place of dropping the first.",
  ],
];

export function adviceWithoutEntry(path: string): string | undefined {
  return NAMES.find(([pattern]) => pattern.test(path))?.[1];
}

const AS_INDEX =
  "If this is the result of a groupby, write groupby(keys, { asIndex: true }) to get pandas's series.";

/** What our function `callee` has in place of one of pandas's keywords. */
export function optionWithoutEntry(
  callee: string,
  name: string,
  options: string[],
): string | undefined {
  if (name === "axis" && options.includes("columns") && options.includes("index"))
    return `Write ${callee}({ columns: … }) for axis 1, or ${callee}({ index: … }) for axis 0.`;
  if (callee === "merge" && /^(left|right)_?index$/i.test(name))
    return "To pair the rows by their labels, write left.join(right).";
  if (callee === "resetIndex" && name === "name") return `Only a series takes it. ${AS_INDEX}`;
  return undefined;
}

export const UNSTACK = `Only a series has unstack. ${AS_INDEX}`;

/** The names that statsmodels and ISLP have for the columns of a table of coefficients. */
const COEFFICIENTS = new Map([
  ["params", "c.estimate"],
  ["coef", "c.estimate"],
  ["bse", "c.standardError"],
  ["tvalues", "c.statistic"],
  ["pvalues", "c.pValue"],
  ["confint", "[c.lower, c.upper]"],
]);

/** Python's member without its underscores, the member of ours that replaces it, and the code. */
const MEMBERS: [python: string, ours: string, code: (self: string) => string][] = [
  ["fittedvalues", "predict", (self) => `${self}.predict(X)`],
  ["resid", "predict", (self) => `np.subtract(y, ${self}.predict(X))`],
  ["predictlogproba", "predictProbabilities", (self) => `np.log(${self}.predictProbabilities(X))`],
  ["niter", "iterations", (self) => `${self}.iterations`],
  ["dualcoef", "dualWeights", (self) => `${self}.dualWeights`],
  ["drop", "push", (self) => `${self}.filter((name) => !unwanted.includes(name))`],
  [
    "cat",
    "valueCounts",
    (self) =>
      `new LabelEncoder().fitTransform(${self}) for codes in sorted order, or ${self}.map({ low: 0, high: 1 }) for an order of your own`,
  ],
  ["format", "padStart", () => '`${format(x, ".2f")}`, with format from "psetbook"'],
  ["slice", "at", (self) => `${self}.at("start:end")`],
  ["norm", "matmul", (self) => `np.linalg.norm(${self})`],
];

/** What to write for `self.name`, where `members` are the names that `self` has. */
export function codeWithoutEntry(
  self: string,
  name: string,
  members: string[],
): string | undefined {
  const field = COEFFICIENTS.get(squashed(name));
  if (field && members.includes("coefficients")) return `${self}.coefficients.map((c) => ${field})`;
  // A model's own `coef_` is its weights, which leave out the intercept.
  if (field && members.includes("summary") && squashed(name) !== "coef")
    return `${self}.summary().coefficients.map((c) => ${field})`;
  const row = MEMBERS.find(([python, ours]) => python === squashed(name) && members.includes(ours));
  return row?.[2](self);
}
