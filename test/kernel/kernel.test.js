// The kernel under a plain `jupyter nbconvert`, in a folder far from the package.
const assert = require("node:assert/strict");
const { before, test } = require("node:test");
const { notebook, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson, readText } = require("../support/files");

const CELLS = {
  declare: `import { lineChart, loadDataset, Matrix, progress, readCsv } from "psetbook";
    import pl from "nodejs-polars";
    import { double } from "./helper";
    let count = 1;
    const settings = { depth: 3 };
    function current() { return count; }
    const frame = readCsv("t.csv").head(1), table = pl.DataFrame({ a: [1] });`,
  scope: `count = 5;
    const { depth: renamed } = settings;
    console.log(JSON.stringify([{ count, renamed }, current(), double(2), frame.shape, table.height]));`,
  awaits: `let caught = "";
    try { await Promise.reject(new Error("no")); } catch (error) { caught = error.message; }
    \`\${(await Promise.resolve(2)) * (await 3)} \${caught} \${await (async () => await 1)()}\``,
  first: `const early = viaLater(), [rate, { p: q }] = [0.1, { p: 1 }];
    function viaLater() { return later() + later.length; }
    function later() { return 1; }
    const step = () => rate * later();
    let unset;
    enum Colour { Red, Green }
    export class Box { static made = new Box(); list = { later }; }
    for await (const n of [Promise.resolve(7)]) console.log(n, early, q, unset, Colour.Green);`,
  redefined: `const rate = 0.5;
    function later() { return 10; }
    console.log(step(), new Box().list.later(), Colour[0], [3, 1].toSorted()[0]);`,
  tooEarly: "const read = () => limit;\nconst value = read() + 1;\nconst limit = 5;",
  burst: "for (let i = 0; i < 5000; i++) console.log(i);",
  stderr: 'console.error("only a note");',
  throws:
    'const settings = { depth: 9 };\nfunction inner() { throw new RangeError("boom"); }\ninner();',
  survives: "settings.depth",
  mistyped: "const X: Matrix = Matrix.from([[1]]);\nconst wrong: string = X.data;",
  rejects: 'Promise.reject(new Error("nobody awaits"));\nconst after = 1;',
  timer: 'setTimeout(() => { throw new Error("in a timer"); }, 300);\nconst late = 1;',
  tslab: 'require("tslab").display.html("<b>own</b>");',
  chart: `console.log("before");
    lineChart([{ x: 1, y: 2 }, { x: 2, y: 1 }], { x: "x", y: "y" });
    console.log("after");`,
};

let cells, folder;
const outputs = (name) => cells[Object.keys(CELLS).indexOf(name)].outputs;
const printed = (name) =>
  outputs(name)
    .flatMap(({ text }) => text ?? [])
    .join("");
const errorOf = (name) => outputs(name).find(({ output_type }) => output_type === "error");

before(async () => {
  folder = folderWith({
    "k.ipynb": notebook(...Object.values(CELLS)),
    "t.csv": "a,b\n1,2\n3,4",
    "helper.ts":
      'import { sum } from "psetbook";\nexport const double = (x: number): number => sum([x, x]);',
  });
  await succeeds(
    psetbook(
      folder,
      "exec",
      "jupyter",
      "nbconvert",
      "--execute",
      "--allow-errors",
      "--inplace",
      "k.ipynb",
    ),
  );
  ({ cells } = readJson(folder, "k.ipynb"));
});

test("cells are numbered, and share one set of variables, frames and helpers", () => {
  assert.deepEqual(
    cells.map((cell) => cell.execution_count),
    cells.map((_, k) => k + 1),
  );
  assert.deepEqual(outputs("declare"), []);
  assert.deepEqual(JSON.parse(printed("scope")), [{ count: 5, renamed: 3 }, 5, 4, [1, 2], 1]);
});

test("a function sees what a later cell redefines, and nothing before it has a value", () => {
  assert.deepEqual(
    [printed("first"), printed("redefined")],
    ["7 1 1 undefined 1\n", "5 10 Red 1\n"],
    JSON.stringify([outputs("first"), outputs("redefined")]),
  );
  assert.match(errorOf("tooEarly").evalue, /limit is used before it has a value/);
});

test("top-level await works, and the last value is shown", () => {
  assert.equal(printed("awaits"), "6 no 1\n");
});

test("5,000 lines all arrive, and console.error is no failure", () => {
  assert.deepEqual(printed("burst").trim().split("\n").map(Number), [...Array(5000).keys()]);
  assert.deepEqual([printed("stderr"), errorOf("stderr")], ["only a note\n", undefined]);
});

test("each kind of failure is an error output of its own cell, with no frames of ours", () => {
  assert.deepEqual(errorOf("throws").traceback, [
    "RangeError: boom",
    '    at cell [9], line 2, in inner: function inner() { throw new RangeError("boom"); }',
    "    at cell [9], line 3: inner();",
  ]);
  assert.match(
    errorOf("mistyped").evalue,
    /line 2: Type 'Float64Array' is not assignable to type 'string'/,
  );
  assert.equal(errorOf("rejects").evalue, "nobody awaits");
  assert.equal(errorOf("timer").evalue, "in a timer");
});

test("a failed cell keeps what it declared before it failed", () => {
  assert.equal(printed("survives"), "9\n");
});

test("tslab's own display still works", () => {
  assert.deepEqual(outputs("tslab")[0].data, { "text/html": ["<b>own</b>"] });
});

test("a chart without await, in the last cell, is in its place, and in stock nbconvert's HTML", async () => {
  const [first, figure, last] = outputs("chart");
  assert.deepEqual([first.text, last.text], [["before\n"], ["after\n"]]);
  assert.ok(figure.data["image/svg+xml"]);
  await succeeds(psetbook(folder, "exec", "jupyter", "nbconvert", "--to", "html", "k.ipynb"));
  assert.match(readText(folder, "k.html"), /<img[^>]+data:image\/svg\+xml;base64/);
});
