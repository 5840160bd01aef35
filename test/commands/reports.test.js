// The reports for CI. Python's XML parser and marked stand in for the programs that read them.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { marked } = require("marked");
const { junitXml } = require("../../dist/scripts/ci/junit");
const { elementsIn, parseHtml, textOf } = require("../../dist/scripts/notebook/markdown");
const { LAUNCHER, markdown, notebook } = require("../support/command");
const { folderWith, fileWith, readText } = require("../support/files");

const READ_JUNIT = `import json, sys, xml.etree.ElementTree as ET
root = ET.parse(sys.argv[1]).getroot()
cases = [[c.get("classname"), c.get("name"), [[e.tag, e.text] for e in c]] for c in root.iter("testcase")]
print(json.dumps({"totals": root.attrib, "cases": cases}))`;
const readJunit = (file) => JSON.parse(execFileSync("python", ["-c", READ_JUNIT, file]));

function psetbook(cwd, ...args) {
  const env = { ...process.env, GITHUB_STEP_SUMMARY: path.join(cwd, "summary.md") };
  return spawnSync(process.execPath, [LAUNCHER, ...args], { cwd, env, encoding: "utf8" });
}

const AWKWARD = `a < b & "c" 'd' ]]> | <b>*e*</b> [f](g) é 𝕏 😀`;

test("check gives the same parts as JSON, as JUnit and as a step summary", () => {
  const folder = folderWith({
    "h&w/q.ipynb": notebook(
      markdown(`# 1. Q\n\n## (a) \`${AWKWARD}\``),
      'require("psetbook").check("fine", true);',
      markdown("## (b) Open\n\n[Fill in: proof]\n"),
      markdown("## (c) Unchecked"),
    ),
    "summary.md": "An earlier step.",
  });
  const lenient = psetbook(folder, "check", "h&w", "--json", "--junit", "reports/junit.xml");
  assert.equal(lenient.status, 0);
  const { ok, totals, results } = JSON.parse(lenient.stdout);
  assert.deepEqual([ok, totals], [true, { done: 1, failing: 0, unanswered: 1, unchecked: 1 }]);
  const names = [`1(a) ${AWKWARD}`, "1(b) Open", "1(c) Unchecked"];
  assert.deepEqual(
    results.map(({ name }) => name),
    names,
  );
  const outcomes = () =>
    readJunit(path.join(folder, "reports/junit.xml")).cases.map(([file, name, [[tag]]]) => [
      file,
      name,
      tag,
    ]);
  const expected = (...tags) => names.map((name, k) => ["h&w/q.ipynb", name, tags[k]]);
  assert.deepEqual(outcomes(), expected("system-out", "skipped", "skipped"));

  const page = elementsIn(parseHtml(marked.parse(readText(folder, "summary.md"))));
  const texts = (tag) => page.filter(({ tagName }) => tagName === tag).map((one) => textOf(one));
  assert.deepEqual(texts("p"), ["An earlier step."]);
  assert.deepEqual(
    texts("td").filter((_, k) => k % 4 === 2),
    names,
  );

  assert.equal(
    psetbook(folder, "check", "h&w", "--strict", "--junit", "reports/junit.xml").status,
    1,
  );
  assert.deepEqual(outcomes(), expected("system-out", "failure", "failure"));
});

test("run reports each notebook, and --junit overwrites nothing but a report", () => {
  const folder = folderWith({
    "a.ipynb": notebook('console.log("noise");'),
    "b.ipynb": notebook("1;", 'throw new Error("<boom>");'),
  });
  const { status, stdout } = psetbook(folder, "run", ".", "--json", "--junit", "r.xml");
  assert.equal(status, 1);
  assert.deepEqual(JSON.parse(stdout).totals, { passed: 1, failing: 1 });
  const { totals, cases } = readJunit(path.join(folder, "r.xml"));
  assert.deepEqual([totals.tests, totals.failures], ["2", "1"]);
  assert.match(cases[1][2].join(), /^failure,cell 2: Error: <boom>/);

  const before = readText(folder, "a.ipynb");
  assert.equal(psetbook(folder, "run", "--junit", "a.ipynb", "b.ipynb").status, 2);
  assert.equal(readText(folder, "a.ipynb"), before);
});

test("JUnit stays well formed for every character, and keeps those that XML allows", () => {
  const all = String.fromCharCode(...Array(256).keys()) + "\ud800 \ufffe\uffff\u2028😀";
  const results = [{ file: all, name: all, status: "failing", fails: true, details: [all] }];
  const { cases } = readJunit(fileWith(junitXml({ command: "check", results }), "r.xml"));
  const isAllowed = (mark) =>
    !/[\ud800\ufffe\uffff]/u.test(mark) && (mark >= " " || "\t\n\r".includes(mark));
  const kept = [...all].map((mark) => (isAllowed(mark) ? mark : "\ufffd")).join("");
  assert.deepEqual(cases, [[kept, kept, [["failure", kept]]]]);
});
