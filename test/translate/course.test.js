// What the translator makes of a course's starter code, tests and helper modules, and of odd input.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { translate } = require("../../dist/scripts/translate");
const { run, translateCells } = require("./support");

const reasonsOf = ({ cells }) =>
  cells.flatMap(({ declined }) => declined.map(({ reason }) => reason));
const claimsOf = ({ outputs }) => outputs.map(({ metadata }) => metadata.psetbook.check.claim);

/** The translation with the student's code in place of each `unanswered`. */
function answered(translation, ...answers) {
  const fill = (code) => code.replace(/(return |void )?unanswered\(".*"\)/g, () => answers.shift());
  return {
    ...translation,
    cells: translation.cells.map((cell) => ({ ...cell, code: fill(cell.code) })),
  };
}

const STARTER = `import numpy as np
def descend(X, y, steps, rate=0.5):
    """Gradient descent.

    Args:
        X: numpy array of shape (N, D)
        y: numpy array of shape (N,)
        steps: the number of steps

    >>> descend(np.eye(2), np.array([2., 4.]), 1)
    (array([1., 2.]), [10.0])
    """
    w = np.zeros(X.shape[1])
    losses = []
    for step in range(steps):
        # YOUR CODE HERE
        raise NotImplementedError
        losses.append(loss)
    return w, losses`;

test("a function keeps its provided lines, and its doctest checks the student's part", async () => {
  const translation = await translateCells([STARTER]);
  const [{ code, unanswered, declined }] = translation.cells;
  assert.deepEqual([unanswered, declined], [1, []]);
  assert.match(code, /X: NDArray,\s+y: NDArray,\s+steps: number,\s+rate = 0.5/);
  assert.match(code, /let w = np.zeros\(X.shape\[1\]\);/);
  assert.match((await run(translation))[0].error.message, /descend is not written yet/);

  const step = (factor) =>
    `const r = X.matmul(w).sub(y); loss = r.dot(r) / 2; w = w.sub(r.mul(${factor}))`;
  const right = await run(answered(translation, step("rate")));
  assert.equal(right[0].error, undefined);
  assert.equal(claimsOf(right).length, 2);
  assert.equal((await run(answered(translation, step("1"))))[0].error.name, "CheckFailed");
});

test("each way to mark the student's place gives one stub, and a filled one gives none", async () => {
  const body = (...lines) => `def f(x):\n${lines.map((line) => `    ${line}\n`).join("")}`;
  const open = [
    body("pass"),
    body("..."),
    body("return ..."),
    body("# TODO: implement"),
    body("y = ...", "return y"),
    body("y = # YOUR CODE HERE", "return y"),
    body("y = 0", "# ==== YOUR CODE HERE ====", "", "# ==========", "return y"),
    body("### START CODE HERE ###", "y = None", "### END CODE HERE ###", "return y"),
    body("y = None", "# ***START OF YOUR CODE***", "pass", "# ***END OF YOUR CODE***", "return y"),
    body("# YOUR CODE HERE", "return 0"),
    body("# YOUR CODE HERE", "y = []  # modify this line", "return y"),
    body("## Solution Start", "", "## Solution End", "return y"),
  ];
  const filled = [
    body("y = None", "# ==== YOUR CODE HERE ====", "y = x - 1", "# ==========", "return y"),
    body("### START CODE HERE ###", "y = x[..., 0]", "### END CODE HERE ###", "return y"),
    body("# TODO: make this faster", "return x - 1"),
    body(
      "if x < 0:",
      "    raise NotImplementedError('negative')",
      "elif x > 9:",
      "    pass",
      "return x",
    ),
  ];
  const translation = await translateCells([...open, ...filled]);
  assert.deepEqual(reasonsOf(translation), []);
  assert.deepEqual(
    translation.cells.map(({ unanswered }) => unanswered),
    [...open.map(() => 1), ...filled.map(() => 0)],
  );
});

test("a class to complete has its fields and its constructor", async () => {
  const { cells } = await translateCells([
    `import numpy as np
class Nearest:
    def __init__(self, k=1):
        self.k = k
    def fit(self, X):
        self.X = X
    def predict(self, point):
        """point: array of shape (D,)"""
        # YOUR CODE HERE
        raise NotImplementedError()
Nearest().fit(np.eye(2))`,
  ]);
  for (const text of [
    "k: number;",
    "X: NDArray;",
    "this.k = k;",
    "predict(point: NDArray)",
    'unanswered("Nearest.predict")',
  ])
    assert.ok(cells[0].code.includes(text), `${text}\n${cells[0].code}`);
});

test("assertions and a grader's doctests are checks, with the course's message", async () => {
  const cells = [
    { source: "import numpy as np\nv = np.arange(3)\nassert v.shape == (3,)\nassert v.sum() > 2" },
    { source: ">>> v = 2\n>>> v + 1\n3\n>>> np.isclose(v, 2)\nTrue", isDoctest: true },
    { source: "assert len(v) == 2, f'Expected 2, got {len(v)}'" },
  ];
  const results = await run(await translate({ cells }));
  assert.deepEqual(claimsOf(results), [
    "v.shape == (3,)",
    "v.sum() > 2",
    "v + 1",
    "np.isclose(v, 2)",
  ]);
  assert.match(results[2].error.message, /Expected 2, got 3/);
});

test("helper modules become files, typed by the notebook's calls", async () => {
  const modules = {
    utils:
      "import numpy as np\nfrom lib.stats import centre\nSCALE = 2\ndef scaled(v):\n    return centre(v) * SCALE\nif __name__ == '__main__':\n    print('no')",
    "lib.stats": "from .base import mean_of\ndef centre(v):\n    return v - mean_of(v)",
    "lib.base": "def mean_of(v):\n    return v.mean()",
  };
  const source =
    "from utils import *\nimport utils as u\nv = np.array([1, 3])\nprint(scaled(v), centre(v), u.SCALE)";
  const translation = await translateCells([source], modules);
  assert.deepEqual(translation.modules.map(({ file }) => file).sort(), [
    "lib/base.ts",
    "lib/stats.ts",
    "utils.ts",
  ]);
  assert.match(translation.modules[0].code, /export function scaled\(v: NDArray\): NDArray/);
  assert.equal((await run(translation))[0].text, "[-2, 2] [-1, 1] 2\n");
});

test("a declined statement stops its cell only if a result may depend on it", async () => {
  const translation = await translateCells([
    "import seaborn as sns\nimport mystery\nsns.heatmap([[1]])\n%timeit 1\nprint(1)",
    "xs = [1]\nmystery.change(xs)\nprint(xs)",
    "for k in range(2):\n    print(k)\n    a, b = mystery.pair()\n    print(a)",
  ]);
  assert.match(
    translation.cells[0].code,
    /\/\/ \[Fill in: seaborn.heatmap has no translation\]\n\/\/ sns.heatmap\(\[\[1\]\]\)/,
  );
  const results = await run(translation);
  assert.deepEqual(
    results.map(({ text, error }) => [text, error?.name]),
    [
      ["1\n", undefined],
      ["", "Unanswered"],
      ["0\n", "Unanswered"],
    ],
  );
});

test("a value that might be a list or a string is not taken for a number", async () => {
  const translation = await translateCells([
    "def joined(a, b):\n    return a + b",
    "def twice(a):\n    return a * 2\nprint(twice([1]), twice(1))",
  ]);
  assert.ok(translation.cells.every(({ declined }) => declined.length > 0));
});

test("the notebook's text stays text", async () => {
  const escape = "globalThis.escaped = 1";
  const translation = await translateCells([
    `# a\u2028${escape}\n# @ts-nocheck\nprint("\u2028\`\${${escape}}\`", f"$" f"{{{1}}}\\\\", f"\${{${escape}}}{2}")`,
    `def f():\n    """ */ ${escape}; /* """\n    return 1\nassert f() == 1, '"); ${escape}; ("'`,
    `unknown("\u2029${escape}")\n"""*/\u2028${escape}"""\nprint(2)`,
    `not python (\u2028${escape}\r${escape}`,
  ]);
  const results = await run(translation);
  assert.equal(globalThis.escaped, undefined);
  assert.equal(results[0].text, `\u2028\`\${${escape}}\` \${1}\\ \${${escape}}2\n`);
  assert.doesNotMatch(translation.cells[0].code, /@ts-/);
});

test("code that does not parse, or is too long or too deep, is left as it is", async () => {
  const broken = "x = 1\nif x\n    y = 2";
  const translation = await translateCells([
    broken,
    "x = 1\n  y = 2",
    `x = ${"(".repeat(20_000)}1${")".repeat(20_000)}`,
    `x = ${"1 + ".repeat(500)}1`,
    `if 0: pass\n${"elif 0: pass\n".repeat(5000)}`,
    "x = 1\n".repeat(20_000),
    "print(3)",
  ]);
  const patterns = [
    /line 2 could not be read/,
    /line 2/,
    /nested|could not be read/,
    /nested/,
    /nested/,
    /100,000 characters/,
  ];
  assert.equal(reasonsOf(translation).length, patterns.length);
  reasonsOf(translation).forEach((reason, k) => assert.match(reason, patterns[k]));
  assert.equal(translation.cells[0].declined[0].python, broken);
  assert.equal((await run(translation)).at(-1).text, "3\n");
});

test("types pass along a chain of a hundred cells", async () => {
  const cells = Array.from(
    { length: 100 },
    (_, k) => `def f${k}(v):\n    return v + 1\nv = f${k}(v)`,
  );
  const translation = await translateCells([
    "import numpy as np\nv = np.zeros(1)",
    ...cells,
    "print(v)",
  ]);
  assert.equal((await run(translation)).at(-1).text, "[100]\n");
});

test("a value that may be an np.matrix is not taken for an array", async () => {
  const source =
    "import numpy as np\ndef cost(X, w):\n    return np.sum(X * w.T)\nX = np.matrix([[1, 2]])\nprint(X * X.T, cost(X, X))";
  const [{ code }] = (await translateCells([source])).cells;
  assert.doesNotMatch(code, /\.mul\(|multiply/);
});

test(
  "deep nesting within the limit is translated without a long wait",
  { timeout: 60_000 },
  async () => {
    const nested = (wrap) => Array.from({ length: 24 }).reduce(wrap, "1");
    const translation = await translateCells([
      "import numpy as np",
      `print(${nested((inner) => `int(${inner} % 2 == 0)`)})`,
      `print(${nested((inner) => `abs(np.ones(${inner}).size)`)})`,
    ]);
    assert.deepEqual(
      (await run(translation)).map(({ text }) => text),
      ["", "1\n", "1\n"],
    );
  },
);

test("a stub's result has the type that its docstring gives under Returns", async () => {
  const stub = (result) =>
    `def f(w):\n    """return the value.\n\n    Returns:\n        ${result}\n    """\n    pass`;
  const results = ["a matrix of shape=(D, D)", "a non-negative loss", "the loss of each row"];
  const { cells } = await translateCells(results.map(stub));
  const types = cells.map(({ code }) => /\): (\w+) (\{|=>)/.exec(code)[1]);
  assert.deepEqual(types, ["NDArray", "number", "any"]);
});

test("a doctest that becomes a check leaves the doc comment, unless prose follows it", async () => {
  const halve = (ending) =>
    `def halve(x):\n    """Halves x.\n\n    Examples:\n    >>> halve(3)\n    1.5\n${ending}    """\n    return x / 2`;
  const { cells } = await translateCells([halve(""), halve("\n    It does not round.\n")]);
  assert.match(cells[0].code, /\/\*\* Halves x\. \*\//);
  assert.match(cells[0].checks, /halve\(3\)/);
  assert.match(cells[1].code, />>> halve\(3\)[^]*It does not round/);
});

test("a parameter's type admits its default of None, and an axes needs no assertion", async () => {
  const translation = await translateCells([
    `import matplotlib.pyplot as plt
def f(n=None):
    return 0 if n is None else n + 1
fig, axes = plt.subplots(1, 2)
axes[f(0)].set_title("a")`,
  ]);
  assert.deepEqual(reasonsOf(translation), []);
  assert.match(translation.cells[0].code, /n: number \| null = null/);
  assert.doesNotMatch(translation.cells[0].code, /\)!/);
});

test("predictions go straight into a metric, for labels of each type", async () => {
  for (const labels of ["[0, 0, 1, 1]", "[False, False, True, True]"]) {
    const translation = await translateCells([
      `import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import accuracy_score, f1_score
X, y = np.array([[0.], [1.], [5.], [6.]]), np.array(${labels})
model = KNeighborsClassifier(1).fit(X, y)
print(accuracy_score(y, model.predict(X + 2.5)), f1_score(y, model.predict(X + 2.5)))`,
    ]);
    assert.match(translation.cells[0].code, /accuracy\(y, model\.predict\(/);
    assert.equal((await run(translation))[0].text.trim(), "0.75 0.8");
  }
});

test("a list passed to the student's function is an array where the docstring says so", async () => {
  const course = (line) => `def cost(w):
    """Args:
        w: array of shape (2,)
    """
    ${line}
    # YOUR CODE HERE
    raise NotImplementedError
print(cost([1, 2]))`;
  const translation = await translateCells([course("")]);
  assert.match(translation.cells[0].code, /cost\(w: NDArray\)/);
  assert.equal((await run(answered(translation, "return w.sum()")))[0].text.trim(), "3");
  const { cells } = await translateCells([course("print(w + w)")]);
  assert.match(cells[0].code, /cost\(\[1, 2\]\)/);
});

test("a parameter that gets the student's value is an array if its uses show one", async () => {
  const { cells } = await translateCells([
    "import numpy as np\ndef fitted(w):\n    return np.eye(2).dot(w)",
    "best = ...\nprint(fitted(best))",
  ]);
  assert.match(cells[0].code, /fitted\(w: NDArray\)/);
});

test("a list that the docstring says holds scalars is a list of numbers", async () => {
  const documented = STARTER.replace(
    "    >>>",
    "    Returns:\n        losses: a list with a scalar for each step\n\n    >>>",
  );
  const { cells } = await translateCells([documented]);
  assert.match(cells[0].code, /losses: number\[\][^]*loss: number;/);
});
