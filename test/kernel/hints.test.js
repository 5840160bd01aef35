// First tries as a Python user types them. Each error must hold the code that fixes it.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { folderWith, ROOT } = require("../support/files");
const { startKernel } = require("./client");

const SET_UP = `import { np, plt, readCsv, Ridge, LogisticRegression, StandardScaler, trainTestSplit } from "psetbook";
const X = np.arange(12).reshape(6, 2), U = np.eye(2), v = np.array([1, 2, 3]), y = [0, 1, 0, 1, 0, 1];
const xs = [3, 1, 2], n = 3, df = readCsv("t.csv"), untyped: any = X, learningRate = 0.1;
const model = new Ridge().fit(X, y), classifier = new LogisticRegression().fit(X, y);`;

let kernel;
before(async () => {
  kernel = await startKernel(
    folderWith({
      "t.csv": "a,b,name\n1,2,x\n3,4,y",
      "distance.ts": "export const distance = Math.abs;",
    }),
  );
  assert.equal((await kernel.run(SET_UP)).error, undefined);
});
after(() => kernel.close());

async function assertFixes(tries) {
  const missed = [];
  for (const [code, fix] of Object.entries(tries)) {
    const { evalue = "no error" } = (await kernel.run(code)).error ?? {};
    const messages = evalue.split("\n").filter((line) => !line.startsWith(" "));
    const isClean = !evalue.includes(ROOT) && !/overload/i.test(evalue) && messages.length <= 3;
    if (!isClean || !messages.join().includes(fix)) missed.push(`${code} => ${evalue}`);
  }
  assert.deepEqual(missed, []);
}

test("Python's syntax", () =>
  assertFixes({
    "import numpy as np": 'import { np } from "psetbook"',
    'import np from "psetbook"': 'import { np } from "psetbook"',
    'import np from "numpy"': 'import { np } from "psetbook"',
    "from sklearn.model_selection import cross_val_score": "import { crossValScore }",
    "%matplotlib inline": "Delete this line",
    "# a comment": "//",
    "X.T @ X": "X.T.matmul(X)",
    "v[1:]": 'v.at("1:")',
    "X[:n, 0]": "X.at(`:${n}`, 0)",
    "U[0, 0]": "U.get(0, 0)",
    "df.iloc[0]": "df.iloc(0)",
    'df[df["a"] > 1]': "df.query(mask)",
    "np.zeros((2, 3))": "[2, 3]",
    "first, second = xs": "const [first, second] =",
    "w = np.zeros(3)": "const w =",
    "for i in range(10):\n  print(i)": "for (let i = 0; i < 10; i++)",
    "def f(x):\n  return x": "function f(x)",
    "[x * x for x in xs if x > 1]": "xs.filter((x) => x > 1).map((x) => x * x)",
    "xs.map(lambda x: x + 1)": "(x) =>",
    "if (n > 1 and n < 5) {}": "&&",
    'console.log(f"n = {n}")': "backticks",
    '"%.2f" % n': 'format(x, ".2f")',
  }));

test("Python's names", () =>
  assertFixes({
    "len(xs)": "x.length",
    'print("hi")': 'import { print } from "psetbook"',
    "console.log(True, None)": "Write true",
    "abs(-3)": "Math.abs(x)",
    "math.sqrt(2)": "Math.sqrt(x)",
    "new LinearRegression()": 'import { LinearRegression } from "psetbook"',
    "mean_squared_error(y, y)": "import { meanSquaredError }",
    learning_rate: "learningRate",
    "np.zeros_like(v)": "np.zerosLike",
    "v.tolist()": "v.toArray()",
    "xs.append(4)": "xs.push(item)",
    "classifier.predict(X).mean()": "np.array(classifier.predict(X)).mean()",
    "new StandardScaler().fit_transform(X)": ".fitTransform",
    'df.sort_values("a")': "df.sortValues",
    "plt.tight_layout()": "plt.tightLayout",
    "model.coef_": "model.weights",
    "classifier.predict_proba(X)": "classifier.predictProbabilities(X)",
    "new RandomForestClassifier()": "import { RandomForest }",
    'pd.read_csv("t.csv")': "readCsv(",
    "v.astype(int)": '"int"',
    "const ages = { a: 1 }; ages.items()": "Object.entries(ages)",
    'import { confusionMatrix } from "psetbook"; confusionMatrix(y, y)[0][1]': ".counts",
    "Ridge()": "new Ridge(",
  }));

test("keywords and options", () =>
  assertFixes({
    "np.sum(X, axis=0)": "Pass 0 by position",
    "let keepdims: any; X.mean(1, keepdims=true)": "{ keepdims: true }",
    "plt.figure(figsize=(8, 4))": "{ figsize: [8, 4] }",
    "trainTestSplit(X, y, { test_size: 0.2 })": "{ testSize: … }",
    "new Ridge({ alpha: 1 })": "lambda: alpha / 2",
    "new LogisticRegression(C=10)": "lambda: 1 / (2 * C)",
    "trainTestSplit(X, y, random_state=0)": "seed:",
    'plt.imshow(X, { colormap: "gray" })': "cmap",
    "new Ridge(0.5)": "{ lambda, intercept }",
    'np.sum(X, "rows")': "sum(a, axis, options)",
  }));

test("an option is never left out where that would fit another model", () =>
  assertFixes({
    "new LogisticRegression({ penalty: null })":
      'For null or "none", write new LogisticRegression({ lambda: 0 })',
    'new LogisticRegression({ penalty: "l1" })': 'For "l2", leave it out.',
    'new LogisticRegression({ solver: "liblinear" })': "No other value is supported.",
    "new LogisticRegression({ max_iter: 5 })": "leave it out",
    'df.sortValues({ by: "a", ascending: false })': "x.sortValues(by, { ascending: ascending })",
  }));

test("Python's names in camel case, and libraries that no single call replaces", () =>
  assertFixes({
    "classifier.predictProba(X)": "classifier.predictProbabilities(X)",
    "model.coef": "model.weights",
    'import { getDummies } from "psetbook"': ".getDummies(",
    "sm.GLM(y, X)": "new PoissonRegressor({ alpha: 0 })",
    "classifier.pvalues": "classifier.summary().coefficients.map((c) => c.pValue)",
    "classifier.conf_int()": "(c) => [c.lower, c.upper]",
    "classifier.aic": "classifier.summary().aic",
    "classifier.n_iter_": "classifier.iterations",
    "classifier.predict_log_proba(X)": "np.log(classifier.predictProbabilities(X))",
    "classifier.predict(X.at(0))": "row.reshape(1, -1)",
    "model.decision_function(X)": "no direct counterpart. It has ",
    "model.resid": "np.subtract(y, model.predict(X))",
    'smf.ols("a ~ b", df)': "data.select(names)",
    'import { ConfusionMatrixDisplay } from "psetbook"': "showConfusionMatrix",
    "untyped.norm()": "np.linalg.norm(untyped)",
    "model.fittedvalues": "model.predict(X)",
    'import * as cp from "cvxpy"': "quadraticProgram(",
    "from cvxopt import solvers": "quadraticProgram(",
    "Variable(2)": "quadraticProgram(",
    "px.imshow(X)": "plt.imshow",
    "torchvision.datasets.FashionMNIST()": "readIdx(",
    'joblib.dump(model, "model.joblib")': "fit it again",
    "enumerate(v)": "[...items].entries()",
  }));

test("a value of another type than in Python", () =>
  assertFixes({
    'classifier.predictProbabilities(X).at(":", 1)': "np.array(x).at(",
    '(classifier.predictProbabilities(X) as any).at(":", 1)': "is a plain list",
    "model.predict(X).sub(y)": "np.array(model.predict(X)).sub",
    'df.groupby(["a", "b"]).size().unstack()': "asIndex: true",
    'df.groupby("a").size().resetIndex({ name: "count" })': "asIndex: true",
    "df.merge(df, { leftIndex: true })": "left.join(right)",
    "df.a": 'df["a"]',
    'df.columns.drop(["a"])': "df.columns.filter(",
    "v.slice(0, 2)": 'v.at("start:end")',
    "plt.subplots(2, 2)[1].flat.entries()": "flat().entries",
    'np.full(3, "Down")': 'Array(n).fill("a")',
    'np.array(Array(3).fill("Down"))': 'Array(n).fill("a")',
    'const labels = ["a", "a", "a"]; labels[v.gt(1)] = "b"': "np.where(v.gt(1), value, labels)",
    'import { confusionMatrix } from "psetbook"; np.trace(confusionMatrix(y, y))': ".counts",
    "classifier.summary()['coef']": ".coefficients",
    'import { pipeline } from "psetbook"; pipeline(classifier).summary()': ".last.summary",
    'df["name"].valueCounts().plot()': "plotFrame(",
    "np.eye(String(n))": "The call is eye(",
    'import * as distance from "./distance"; distance(1)': "distance.distance(",
  }));

test("a name without a counterpart gets the nearest names and the page to read", () =>
  assertFixes({
    "plt.violinplot(v)": "no direct counterpart. See psetbook's docs/plt.md",
    'import { MLPClassifier } from "psetbook"; new MLPClassifier().coefs_': "It has weights, ",
    "new MLPClassifier().n_layers_": "docs/neural-networks.md",
    "new GradientBoostingRegressor()": "RandomForestRegressor",
    'df["a"].valueCount()': "nearest names are valueCounts",
    "np.setPrintoptions({ precision: 3 })": "leave it out",
  }));

test("the table is read by whole paths, by an option's values, and across calls", () =>
  assertFixes({
    "np.matlib.repmat(v, 2, 1)": "np.tile(a, [m, n])",
    "X.clip(0, 1)": "np.clip(X, min, max)",
    "X.mean({ axis: 0, keepDims: true })": "{ keepdims: … }",
    "pd.getDummies(df)": ".getDummies(",
    '"{:.2f}".format(n)': 'format(x, ".2f")',
    "Image.fromarray(X)": "plt.imshow(array)",
    "X.shape(0)": "X.shape[0]",
    "const [, axes] = plt.subplots(2, 2); axes[0, 1]": "axes[0][1]",
    'df.query("a > 1")': "Pass a mask",
    "np.r_[v, v]": "np.concatenate",
    "classifier.coef_": "classifier.weights",
    'import { meanSquaredError } from "psetbook"; meanSquaredError(y, y, { squared: false })':
      "For false, write rootMeanSquaredError(",
    'new LogisticRegression({ solver: "liblinear" })': "1 / (2 * C), penalizeIntercept",
    'import { GridSearchCV } from "psetbook"; new GridSearchCV(model, {}, { cv: 3 })':
      "{ folds: … }",
    'new Pipeline([["model", model]])': "pipeline(firstStep, secondStep)",
    "np.ones(2, { dtype: np.float32 })": 'Write "float"',
    "np.concatenate(v, v)": "np.concatenate([v, v])",
    'df.drop("a", { axis: 1 })': "drop({ columns: … })",
    'df.groupby("name").agg({ top: ["a", "max"] })': "aggNamed(",
    'df.groupby("name").agg(top=("a", "max"))': "aggNamed(",
    'df.groupby("name").a': '["a"]',
    'df["name"].cat.codes': "LabelEncoder",
    "const [low, high] = 1, 2": "const [low, high] = [1, 2]",
  }));

test("Python's ways of reading a result stop the cell where they would give another value", () =>
  assertFixes({
    'import { rocCurve } from "psetbook"; const [fpr, tpr] = rocCurve(y, y)': "points.map(",
    'df.apply((row) => row["a"], { axis: 1 })': 'row[frame.columns.indexOf("a")]',
    "df.apply((row) => row.a, { axis: 1 })": 'row[frame.columns.indexOf("a")]',
    "untyped.sum[0]": "untyped.sum(0)",
  }));

test("mistakes that only show when the cell runs", () =>
  assertFixes({
    "new Ridge({ alpha: 1 } as any)": "lambda: alpha / 2",
    'df["name"].str.contains("x")': 'Write df["name"].str.',
    "untyped.tolist()": "untyped.toArray()",
    "(xs as any).sum()": "np.array(xs).sum(",
    'df["name"].value_counts()': "valueCounts",
    "trainTestSplit(X, y, { test_size: 0.2 } as any)": "{ testSize: … }",
  }));
