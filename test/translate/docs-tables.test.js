// The docs' side-by-side tables must agree with the table of Python's names.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { ENTRIES } = require("../../dist/scripts/python-names");
const { run, translateCells } = require("./support");

const DOCS = path.join(__dirname, "../../docs");
const HEADER = /^\| (NumPy|SciPy|pandas|scikit-learn|matplotlib|Python) +\| (psetbook|Here|TypeScript) /;

const snippetsIn = (cell) => [...cell.matchAll(/``(.+?)``(?!`)|`([^`]+)`/g)].map(([, long, short]) => (long ?? short).trim().replaceAll("\\|", "|"));

function rowsOf(page) {
  const tables = fs.readFileSync(path.join(DOCS, page), "utf8").split("\n\n").filter((block) => HEADER.test(block));
  return tables.flatMap((table) => table.trim().split("\n").slice(2)).map((line) => {
    const [, python, ours] = line.split(/(?<!\\)\|/);
    return { page, python: snippetsIn(python), ours: snippetsIn(ours), isSame: /the same/i.test(ours) };
  });
}

const lastName = (python) => /(\w+)(\(|$)/.exec(python)[1];
const wordsOf = (text) => text.match(/(?<![$\w])[a-z]\w*/gi) ?? [];
const plain = (word) => word.toLowerCase().replaceAll("_", "");

test("a row's calls are the ones that the table gives for its Python", () => {
  const rows = fs.readdirSync(DOCS).filter((name) => name.endsWith(".md")).flatMap(rowsOf);
  const byName = Map.groupBy(ENTRIES, ([python]) => lastName(python));
  let compared = 0;
  const wrong = rows.flatMap(({ page, python, ours, isSame }) => {
    const written = new Set(wordsOf(ours.join(" ")).map(plain));
    const called = isSame ? [] : python.flatMap((snippet) => snippet.match(/\w+(?=\()/g) ?? []);
    return called.filter((name) => byName.has(name) && !/^(len|range|float|list)$/.test(name)).flatMap((name) => {
      const offered = byName.get(name).flatMap(([, template]) => wordsOf(String(template)));
      const telling = [name, ...offered].map(plain).filter((word) => !/^(np|new|plt|self|args)$/.test(word));
      compared++;
      return telling.some((word) => written.has(word)) ? [] : `docs/${page}: ${name} in ${python.join(", ")}`;
    });
  });
  assert.ok(compared > 50);
  assert.deepEqual(wrong, []);
});

const VARIABLES = `import numpy as np, scipy.special
np.random.seed(0)
n, d, i, j, rate = 6, 3, 1, 2, 0.5
X, scores, P, dW = np.random.randn(n, d), np.random.randn(n, d), np.ones((n, d)), np.ones((n, d))
u, v, w, g, x, z = np.random.randn(6), np.random.randn(6), np.ones(d), np.ones(d), np.random.randn(6), np.ones(2)
y, predicted, rows, b = np.arange(n) % 3, np.arange(n) % 2, np.arange(n), np.ones((1, 1)) > 2
a, A, S = np.array([[0.256]]), np.eye(6), np.diag([1.0, 2.0])
def f(x):
    return x * 2`;

test("both sides of each row of the NumPy table give the same values", async () => {
  const pairs = rowsOf("numpy.md")
    .filter(({ python, isSame }) => !isSame && !python.join().includes("model."))
    .flatMap(({ python, ours }) => python.map((snippet, k) => [snippet, ours[k]]));
  // A statement is judged by what it leaves in the variables that it names.
  const shown = (python) => (/^[^(]*[^=<>]=[^=]/.test(python) ? python.match(/^[\w, ]+/)[0].replace(/\brng\b/, "rng.random()") : undefined);
  const translation = await translateCells(pairs.flatMap(([python]) => [VARIABLES, shown(python) ? `${python}\nprint(${shown(python)})` : `print(${python})`]));
  assert.deepEqual(translation.cells.flatMap(({ declined }) => declined), []);
  const cells = translation.cells.map((cell, k) => {
    const [python, ours] = pairs[k >> 1];
    return k % 2 === 0 ? cell : { code: shown(python) ? `${ours};\nprint(${shown(python)});` : `print(${ours});` };
  });
  const [expected, actual] = [await run(translation), await run({ ...translation, cells })];
  assert.ok(pairs.length > 30);
  pairs.forEach(([python], k) => {
    assert.equal(expected[2 * k + 1].error, undefined, python);
    assert.deepEqual(actual[2 * k + 1], expected[2 * k + 1], python);
  });
});
