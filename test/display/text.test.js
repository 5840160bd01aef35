const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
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
  range,
  readCsv,
  showTable,
} = require("psetbook");
const { fileWith } = require("../support/files");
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
  const rendered = (markdown) =>
    execFileSync("pandoc", ["-f", "gfm", "-t", "plain", "--wrap=none"], {
      input: markdown,
      encoding: "utf8",
    }).trim();
  for (const name of names) assert.equal(rendered(await markdownOf(() => md`${name}`)), name);
  const table = rendered(await markdownOf(() => showTable(names.map((name) => ({ name, n: 1 })))));
  assert.deepEqual(
    table
      .split("\n")
      .slice(2)
      .map((line) => line.trim().replace(/ +1$/, "")),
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
