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
  kernel = await startKernel(folderWith({ "t.csv": "a,b,name\n1,2,x\n3,4,y" }));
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

test("mistakes that only show when the cell runs", () =>
  assertFixes({
    "new Ridge({ alpha: 1 } as any)": "lambda: alpha / 2",
    "untyped.tolist()": "untyped.toArray()",
    "(xs as any).sum()": "np.array(xs).sum(",
    'df["name"].value_counts()': "valueCounts",
    "trainTestSplit(X, y, { test_size: 0.2 } as any)": "{ testSize: … }",
  }));
