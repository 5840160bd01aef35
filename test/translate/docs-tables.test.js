// The docs' side-by-side tables must agree with the table of Python's names.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { ENTRIES } = require("../../dist/scripts/python-names");
const { run, translateCells } = require("./support");

const DOCS = path.join(__dirname, "../../docs");
const MODULES = new Set(ENTRIES.flatMap(([python]) => /^sklearn\.\w+(?=\.)/.exec(python) ?? []));
const HEADER =
  /^\| (NumPy|SciPy|pandas|scikit-learn|matplotlib|Python) +\| (psetbook|Here|TypeScript) /;

const snippetsIn = (cell) =>
  [...cell.matchAll(/``(.+?)``(?!`)|`([^`]+)`/g)].map(([, long, short]) =>
    (long ?? short).trim().replaceAll("\\|", "|"),
  );

function rowsOf(page) {
  const tables = fs
    .readFileSync(path.join(DOCS, page), "utf8")
    .split("\n\n")
    .filter((block) => HEADER.test(block));
  return tables
    .flatMap((table) => table.trim().split("\n").slice(2))
    .map((line) => {
      const [, python, ours] = line.split(/(?<!\\)\|/);
      return {
        page,
        python: snippetsIn(python),
        ours: snippetsIn(ours),
        isSame: /the same/i.test(ours),
      };
    });
}

const CONTEXT = `import numpy as np, pandas as pd, matplotlib.pyplot as plt
${[...MODULES].map((name) => `from ${name} import *`).join("\n")}
df = pd.DataFrame({"a": [1.0], "b": ["x"], "age": [2.0], "x": [3.0]})
s, mask, X, y, x, a, c = df["a"], df["a"] > 0, np.eye(2), np.ones(2), np.ones(2), 1.0, 1.0
from matplotlib.colors import ListedColormap
from matplotlib.patches import Circle
b, xs, ys, xy, grid = 2.0, [1], [2], (0, 0), {"alpha": [1.0]}
def f(value):
    return 1
model, step = Ridge(), StandardScaler()
fig, ax = plt.subplots()`;

/** The functions, methods and classes that some TypeScript calls. */
const callsIn = (code) => code.match(/\w+(?=\()/g) ?? [];

test("a row makes at least one of the calls that the translator makes for its Python", async () => {
  const pages = fs.readdirSync(DOCS).filter((name) => name.endsWith(".md") && name !== "numpy.md");
  const snippets = pages
    .flatMap(rowsOf)
    .filter(({ isSame }) => !isSame)
    .flatMap((row) => row.python.map((snippet) => ({ ...row, snippet })));
  const expressions = snippets.filter(
    ({ snippet }) => snippet.includes("(") && !/^[^(]*=/.test(snippet),
  );
  const { cells } = await translateCells([CONTEXT, ...expressions.map(({ snippet }) => snippet)]);
  const compared = expressions
    .map((row, k) => ({ ...row, ...cells[k + 1] }))
    .filter(
      ({ declined, unanswered, code }) =>
        declined.length + unanswered === 0 && callsIn(code).length > 0,
    );
  assert.ok(compared.length > 20);
  const wrong = compared.filter(
    ({ code, ours }) =>
      !callsIn(code).some((name) => new RegExp(`\\b${name}\\b`).test(ours.join(" "))),
  );
  assert.deepEqual(
    wrong.map(({ page, snippet, code }) => `docs/${page}: ${snippet} is ${code}`),
    [],
  );
});

const VARIABLES = `import numpy as np, scipy.special
np.random.seed(0)
n, d, i, j, rate = 6, 3, 1, 2, 0.5
X, scores, P, dW = np.random.randn(n, d), np.random.randn(n, d), np.ones((n, d)), np.ones((n, d))
u, v, w, g, x, z = np.random.randn(6), np.random.randn(6), np.ones(d), np.ones(d), np.random.randn(6), np.ones(2)
y, predicted, rows, b = np.arange(n) % 3, np.arange(n) % 2, np.arange(n), np.ones((1, 1)) > 2
a, A, S = np.array([[0.256]]), np.eye(6), np.diag([1.0, 2.0])
def f(x):
    return x - 2`;

test("both sides of each row of the NumPy table give the same values", async () => {
  const pairs = rowsOf("numpy.md")
    .filter(({ python, isSame }) => !isSame && !python.join().includes("model."))
    .flatMap(({ python, ours }) => python.map((snippet, k) => [snippet, ours[k]]));
  // A statement is judged by what it leaves in the variables that it names.
  const shown = (python) =>
    /^[^(]*[^=<>]=[^=]/.test(python)
      ? python.match(/^[\w, ]+/)[0].replace(/\brng\b/, "rng.random()")
      : undefined;
  const translation = await translateCells([
    VARIABLES,
    ...pairs.map(([python]) =>
      shown(python) ? `${python}\nprint(${shown(python)})` : `print(${python})`,
    ),
  ]);
  assert.deepEqual(
    translation.cells.flatMap(({ declined }) => declined),
    [],
  );
  const cells = translation.cells.map((cell, k) => {
    const [python, ours] = pairs[k - 1] ?? [];
    return k === 0
      ? cell
      : { code: shown(python) ? `${ours};\nprint(${shown(python)});` : `print(${ours});` };
  });
  const [expected, actual] = [await run(translation), await run({ ...translation, cells })];
  assert.ok(pairs.length > 30);
  pairs.forEach(([python], k) => {
    assert.equal(expected[k + 1].error, undefined, python);
    assert.deepEqual(actual[k + 1], expected[k + 1], python);
  });
});
