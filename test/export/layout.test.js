// Pages: the title, running heads, what stays together, and the appendix.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { range } = require("psetbook");
const { code: listing } = require("../../dist/scripts/pdf/listings");
const { code, markdown, notebook, pdfText, psetbook } = require("../support/command");
const { exported } = require("../support/export");
const { folderWith } = require("../support/files");

const passed = (claim) => ({
  output_type: "display_data",
  data: { "text/plain": `✓ ${claim}` },
  metadata: { psetbook: { check: { claim } } },
});
const printing = (text) => ({ output_type: "stream", name: "stdout", text });

const KEY = ["ghp", "a1B2c3D4e".repeat(4)].join("_");

const CELLS = [
  markdown("# 1. First"),
  code('import { check, lasso, lineChart } from "psetbook";\nimport { aid } from "./aid";'),
  code('import { key } from "./private"; // and "./comment"', ["remove-cell"]),
  markdown("## (a) One"),
  code("function implemented(x: number) {\n  return formatNumber(x);\n}"),
  {
    ...code('check("p", firstCheck);'),
    outputs: [passed("p"), printing("stays here"), passed("q")],
  },
  code("function drawAll() {\n  lineChart(rows);\n}"),
  code("drawAll(again);"),
  code("const computed = 1;"),
  code("const bulky = 1;", ["appendix"]),
  code("lineChart(askedFor);", ["keep-input"]),
  markdown("# 2. Second\n\n## (a) Two"),
  { ...code('check("r", lastCheck);'), outputs: [passed("r")] },
];
const FILES = {
  "aid.ts": "export const aid = 1;",
  "private.ts": "PRIVATE",
  "comment.ts": "PRIVATE",
};

test("without the setting, all code is in its place, and the appendix has only helpers", async () => {
  const { pages, file } = await exported(CELLS, { files: FILES });
  assert.match(
    pages[1],
    /import [^]*implemented[^]*firstCheck[^]*✓ ?p\s+stays here\s+✓ ?q[^]*drawAll[^]*bulky/,
  );
  assert.match(pages[3], /Appendix: code[^]*export const aid/);
  assert.doesNotMatch(pdfText(file), /PRIVATE|lib\/|Code: page/);
  assert.match(pdfText(file, "-f", "3", "-l", "3", "-layout"), /^\s*hw +2\. Second/);
});

test("codeAppendix moves imports, checks and plotting, with page numbers both ways", async () => {
  const { pages } = await exported(CELLS, { files: FILES, details: { codeAppendix: true } });
  assert.match(
    pages[1],
    /Code: page 4[^]*implemented[^]*stays here[^]*computed[^]*askedFor[^]*✓ ?2 checks passed +Code: page 4/,
  );
  assert.doesNotMatch(pages[1], /import |firstCheck|drawAll|bulky/);
  assert.match(pages[2], /✓ ?r +Code: page 4/);
  assert.match(pages[3], /1\(a\) One[ .]+4/);
  assert.match(
    pages[3],
    /1\(a\) One +Answer: page 2[^]*firstCheck[^]*function drawAll[^]*again[^]*bulky[^]*2\(a\) Two +Answer: page 3[^]*lastCheck/,
  );
});

test("libraryAppendix prints the algorithms that are used, and no plumbing", async () => {
  const cells = [
    code('import * as lib from "psetbook";\nconst { RandomForest } = lib;\nlib.boostThree;'),
  ];
  const { file } = await exported(cells, { details: { libraryAppendix: true } });
  const text = pdfText(file);
  assert.match(text, /function boostThree/);
  assert.match(text, /class RandomForest/);
  assert.doesNotMatch(
    text,
    /lasso|Worker|Atomics|checkOptions\(|@algorithm|class Boosted|class RegressionSearch|throw /,
  );
});

test("maths in a heading is readable as plain text", async () => {
  const { sections } = await exported([markdown("# $L_2$, $X^{-1}$, $w^*$ and $x_{best}$")]);
  assert.equal(sections[0].title, "L₂, X⁻¹, w* and x_best");
});

test("a page may end inside a long function, but not inside a short one", () => {
  const lines = (count) => `function f() {\n${"  step();\n".repeat(count - 2)}}\n`;
  assert.match(listing(lines(10) + lines(12) + lines(30)), /\(10,12,3,1,/);
});

test("no page ends on a heading, a lead-in or the start of a function", async () => {
  const body = range(14)
    .map((k) => `  step(${k});`)
    .join("\n");
  // Each notebook starts a page, and pushes the same things one line further down it.
  const notebooks = range(36, 52).map((lines) => [
    `${lines}.ipynb`,
    [
      markdown(range(lines).join("<br>")),
      markdown("## Heading\n\nLeadin"),
      markdown("$$\\sum_i x_i$$"),
      code(
        `/** Comment. */\nfunction opening(\n  a: number,\n) {\n${body}\n}\nfunction second() {\n${body}\n}`,
      ),
    ],
  ]);
  const { pages } = await exported(Object.fromEntries(notebooks));
  const endings = pages.slice(1, -1).map((page) => page.trim().split("\n").at(-1).trim());
  assert.ok(new Set(endings).size > 6, "the pages end in many places");
  for (const ending of endings)
    assert.doesNotMatch(ending, /Heading|Leadin|Comment|function|a: number|\{$/);
});

test("nbconvert refuses to print a key", async () => {
  const folder = folderWith({ "n.ipynb": notebook(code(`const key = "${KEY}";`)) });
  const call = "exec jupyter nbconvert --to psetbook n.ipynb".split(" ");
  const { status, output } = await psetbook(folder, ...call);
  assert.equal(status, 1);
  assert.match(output, /n.ipynb, cell 1: a key/);
});

test("nbconvert uses the same exporter, and reports its warnings and errors", async () => {
  const folder = folderWith({
    "good.ipynb": notebook(markdown("$x^2$ Array<number>"), code(`"${KEY}";`, ["remove-cell"])),
    "bad.ipynb": notebook(markdown("$\\nosuch$")),
    "assignment.json": JSON.stringify({
      title: "#Set $1",
      author: "Zoë",
      collaborators: ["A", "B"],
    }),
  });
  const { status, output } = await psetbook(
    folder,
    ..."exec jupyter nbconvert --to psetbook good.ipynb bad.ipynb".split(" "),
  );
  assert.equal(status, 1);
  assert.match(output, /good.ipynb, cell 1: <number>[^]*bad.ipynb, cell 1: cannot typeset/);
  assert.ok(!pdfText(`${folder}/good.pdf`).includes(KEY));
  assert.match(pdfText(`${folder}/good.pdf`), /#Set \$1\s+Zoë\s+Collaborators: A, B[^]*x\^2/);
});
