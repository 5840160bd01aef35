const assert = require("node:assert/strict");
const { test } = require("node:test");
const pl = require("nodejs-polars");
const {
  check,
  checkClose,
  checkEqual,
  formatNumber,
  handIn,
  loadSparseImage,
  Matrix,
  md,
  np,
  tex,
  range,
  readCsv,
  showTable,
} = require("psetbook");
const { fileWith } = require("../support/files");
const { elementsIn, parseMarkdown, textOf } = require("../../dist/scripts/notebook/markdown");
const { capture } = require("../support/host");

const markdownOf = async (work) => (await capture(work)).outputs[0].data["text/markdown"];

test("numbers get four digits, and keep all their whole ones", () => {
  const shown = [0.123456, 6.5e-5, 2024, 10920, 73182.4, -0, 1e21, -Infinity].map((x) =>
    formatNumber(x),
  );
  assert.deepEqual(shown, ["0.1235", "6.5e-5", "2024", "10,920", "73,182", "0", "1e21", "-∞"]);
});

test("prose keeps its TeX, and writes numbers as maths inside it", async () => {
  assert.equal(
    await markdownOf(() => md`$\lambda = ${6.5e-5}$ costs \$${2 / 3}`),
    "$\\lambda = {6.5 \\times 10^{-5}}$ costs \\$0.6667",
  );
  for (const value of [NaN, undefined, {}]) assert.throws(() => md`${value}`, /cannot write/);
});

test("names stay text in prose and in tables", async () => {
  const names = [
    "$",
    "$x$",
    "# a",
    "[a](b)",
    "a.b",
    "a|b",
    '"',
    "<b>",
    "*a*",
    "_a_",
    "`a`",
    "&amp;",
    "\\(",
    "1. a",
    "- a",
  ];
  for (const name of names)
    assert.equal(textOf(parseMarkdown(await markdownOf(() => md`${name}`))).trim(), name);
  const table = parseMarkdown(await markdownOf(() => showTable(names.map((name) => ({ name })))));
  assert.deepEqual(
    elementsIn(table).flatMap((cell) => (cell.tagName === "td" ? textOf(cell) : [])),
    names,
  );
});

test("records, polars frames and danfo frames give the same table", async () => {
  const records = [
    { name: "a", score: 0.12345 },
    { name: "b", score: 0.5 },
  ];
  for (const rows of [
    records,
    pl.readRecords(records),
    readCsv(fileWith("name,score\na,0.12345\nb,0.5")),
  ]) {
    assert.equal(
      await markdownOf(() => showTable(rows, { percent: ["score"] })),
      "| name | score |\n| :-- | --: |\n| a | 12.3% |\n| b | 50.0% |\n".trim(),
    );
  }
  assert.match(
    await markdownOf(() => showTable(range(150).map((i) => ({ i })))),
    /first 100 of 150 rows/,
  );
});

test("a check fails with what was expected and what came", async () => {
  const { outputs } = await capture(() =>
    checkClose("rows", Matrix.from([[1, 2]]), [[1, 2 + 1e-12]]),
  );
  assert.equal(outputs[0].data["text/plain"], "✓ rows");
  assert.throws(() => checkClose("c", [1, 2], [1, 3]), {
    name: "CheckFailed",
    message: "✗ Not true: c: expected 3 ± 1e-9, actual 2 at index 1",
  });
  assert.throws(
    () => checkEqual("c", ["a", "b"], ["a", "c"]),
    /expected 'c', actual 'b' at index 1/,
  );
  for (const [actual, expected] of [
    [NaN, NaN],
    [null, 0],
    [undefined, 0],
    [[1], [1, 1]],
    [[[1, 2]], [[1], [2]]],
    ["1", 1],
    [
      [[1], [2, 3], [4]],
      [[1], [2, 3], [4, 5]],
    ],
  ]) {
    assert.throws(() => checkClose("c", actual, expected), { name: "CheckFailed" });
  }
  assert.throws(() => checkClose("c", [], []), /compares no numbers/);
  assert.throws(() => check("c", false), { name: "CheckFailed" });
  assert.throws(() => check("c", Promise.resolve(false)), /must be true or false/);
});

test("an array in prose is a matrix, inside maths or outside", async () => {
  const [A, matrix] = [
    np.array([
      [1, 2.5],
      [-3, 4e-5],
    ]),
    "\\begin{bmatrix} 1 & 2.5 \\\\ -3 & 4 \\times 10^{-5} \\end{bmatrix}",
  ];
  assert.equal(await markdownOf(() => md`A is ${A}.`), `A is $${matrix}$.`);
  assert.equal(await markdownOf(() => md`$$A = ${A.toArray()}$$`), `$$A = {${matrix}}$$`);
  assert.equal(
    await markdownOf(() => md`\begin{align}${A}\end{align}`),
    `\\begin{align}{${matrix}}\\end{align}`,
  );
  assert.equal(await markdownOf(() => md`${A}${A}`), `$${matrix}$ $${matrix}$`);
  assert.equal(
    await markdownOf(() => md`${np.arange(2)} and ${[0, 1]}`),
    "$\\begin{bmatrix} 0 & 1 \\end{bmatrix}$ and 0, 1",
  );
  assert.match(
    await markdownOf(() => md`${np.eye(500)}`),
    /^.{0,400}\\ddots.{0,400}_\{500 \\times 500\}\$$/,
  );
  assert.throws(() => md`${np.zeros([2, 2, 2])}`, /two axes/);
});

test("a string in maths is set letter for letter", async () => {
  const { Typesetter } = require("../../dist/lib/display/mathjax");
  function lettersOf(node) {
    return node.kind === "text" ? node.getText() : node.childNodes.map(lettersOf).join("");
  }
  for (const name of ["gini", "a_b^c", "50% & {more}", "$5 #1", "~`'@", "x\n\ny", "<b>|"]) {
    for (const write of [
      () => md`$p${name}q$`,
      () => md`$\text{p${name}q}$`,
      () => md`$$\textbf{{p}{${name}}q}$$`,
      () => md`$\mbox{p$${name}$q}$`,
    ]) {
      const typesetter = new Typesetter();
      const [{ tex: formula }] = typesetter.find(await markdownOf(write));
      assert.equal(
        lettersOf(typesetter.parse(formula, false)()).replace(/\s/g, ""),
        `p${name}q`.replace(/\s/g, ""),
        formula,
      );
    }
  }
  assert.equal(await markdownOf(() => md`\`${"a_b*"}\` costs $${5}`), "`a_b*` costs $5");
});

test("a column has one number format, and a header has maths only on request", async () => {
  const cellsOf = async (values, options) =>
    (await markdownOf(() => showTable(np.array(values), options)))
      .split("\n")
      .slice(2)
      .map((line) => line.slice(2, -2));
  assert.deepEqual(await cellsOf([1, 0.99999, 0.5]), ["1.0", "1.0", "0.5"]);
  assert.deepEqual(await cellsOf([1, 12.3456, NaN]), ["1.00", "12.35", "NaN"]);
  assert.deepEqual(await cellsOf([1, 25000]), ["1", "25,000"]);
  assert.deepEqual(await cellsOf([100, 0.01234]), ["100.0000", "0.0123"]);
  assert.deepEqual(await cellsOf([1, -4.02069e-17]), ["1.000e0", "−4.021e−17"]);
  assert.deepEqual(await cellsOf([1, 0.5], { decimals: 2 }), ["1.00", "0.50"]);
  const table = await markdownOf(() =>
    showTable({ a: [1], $b$: np.ones([1]) }, { headers: { a: tex`\lambda` } }),
  );
  assert.deepEqual(table.match(/\$.*?\$/g), ["$\\lambda$"]);
  assert.throws(() => tex`$\nosuch$`, /Cannot set/);
  assert.throws(() => showTable({ a: [1], b: [1, 2] }), /"a" has 1 values, but "b" has 2/);
});

test("checks take arrays and masks, and relative errors", async () => {
  const A = np.arange(6).reshape(2, 3);
  const { outputs } = await capture(() => {
    check("mask", A.ge(0));
    checkEqual("lists", A, [
      [0, 1, 2],
      [3, 4, 5],
    ]);
    checkEqual("truths", A.at(0).gt(0), [false, true, true]);
    checkClose("large", 1e12 + 1, 1e12, { relative: 1e-9 });
  });
  assert.deepEqual(outputs[0].metadata.psetbook.check, { claim: "mask" });
  assert.throws(() => check("c", A.lt(4)), /at index \[1, 1\]/);
  assert.throws(() => check("c", A), /must be true or false/);
  assert.throws(() => checkEqual("c", A, A.mul(2)), /expected 2, actual 1 at index \[0, 1\]/);
  assert.throws(
    () => checkClose("c", A, A.T),
    /expected the shape \[3, 2\], actual the shape \[2, 3\]/,
  );
  assert.throws(() => checkClose("c", 1e-12, 2e-12, { relative: 0.1 }), /relative error 0.5/);
  assert.throws(() => checkClose("c", Infinity, 1, { relative: 0.1 }), { name: "CheckFailed" });
});

test("a series is a small table, and a tensor is its values", async (t) => {
  const { showValue } = require("../../dist/lib/display/value");
  const frame = readCsv(fileWith("size,n\n7,1\n9,2\n7,3"));
  assert.equal(
    await markdownOf(() => showValue(frame.n)),
    "|  | n |\n| --: | --: |\n| 0 | 1 |\n| 1 | 2 |\n| 2 | 3 |",
  );
  assert.match(
    await markdownOf(() => showValue(frame.column("size").valueCounts())),
    /\| 7 \| 2 \|/,
  );
  assert.match(await markdownOf(() => showValue(pl.Series("v", range(70)))), /first 10 of 70/);
  const log = t.mock.method(console, "log", () => {});
  showValue(require("@tensorflow/tfjs").tensor([[1.5, -2]]));
  assert.match(log.mock.calls[0].arguments[0], /^Tensor \(float32\)[^]*1\.5 +-2/);
});

test("a file made from built-in data never has a submission's name", async () => {
  process.env.PSETBOOK_DATA = "builtin";
  const { facts } = await capture(() => {
    handIn("a/submission.txt", [0, 1]);
    loadSparseImage();
    handIn("b/submission.txt", "x");
    handIn("c/submission.txt", "x", { source: { origin: "course" } });
  });
  assert.deepEqual(
    facts.map(({ name }) => name),
    ["a/submission.txt", "b/submission.BUILT-IN-DATA-DO-NOT-SUBMIT.txt", "c/submission.txt"],
  );
  assert.equal(facts[0].text, "0\n1\n");
  for (const name of ["../x", "/x", "a/../../x", "writeup.pdf", "notebooks/x", ""])
    assert.throws(() => handIn(name, "x"), /the name must be/);
  assert.throws(() => handIn("x", [1, NaN]), /the content must be/);
});

test("a negative number in running text has a true minus sign", async () => {
  const { outputs } = await capture(() => md`${[-1.5, -2e-7]}, ${"-3%"}, ${"a-b"}, $x = ${-2}$`);
  assert.equal(outputs[0].data["text/markdown"], "−1.5, −2e−7, −3%, a-b, $x = {-2}$");
});

test("a check's hint is shown only when the check fails", async () => {
  const { outputs } = await capture(() => check("it holds", true, "Look again."));
  assert.equal(outputs[0].data["text/plain"], "✓ it holds");
  assert.throws(() => check("it holds", false, "Look again."), /actual false\nLook again\./);
  assert.throws(() => checkEqual("it is 2", 1, 2, "Count again."), /actual 1\nCount again\./);
});

test("a table's caption is Markdown, where its title is plain text", async () => {
  const { outputs } = await capture(() => showTable([1], { caption: "At $n$. \\label{a}" }));
  assert.ok(outputs[0].data["text/markdown"].startsWith("**At $n$. \\label{a}**\n"));
  assert.throws(() => showTable([1], { title: "a", caption: "b" }), /not both/);
});
