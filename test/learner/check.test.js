const assert = require("node:assert/strict");
const { test } = require("node:test");
const { code, markdown, notebook, psetbook } = require("../support/command");
const { folderWith } = require("../support/files");

test("a part is done only if its checks ran, and no cell can hang the command", async () => {
  const parts = [
    ["done", code('function verify(x: number) { check("one", x === 1); }', ["solution"])],
    ["done", "verify(1);"],
    ["unchecked", code('check("skipped", false);', ["skip-execution"])],
    ["failing", code('check("excused", false);', ["raises-exception"])],
    ["done", code('throw new Error("as meant");', ["raises-exception", "solution"])],
    ["unchecked", code('JSON.parse("{"); check("after", false);', ["raises-exception"])],
    ["unchecked", 'for (const x of []) check("never", false);'],
    ["unchecked", 'function neverCalled() { check("never", false); }'],
    ["unanswered", markdown("[Fill in: proof]")],
    ["unchecked", "const given = 1;"],
    ["failing", "async function f() { await 0; for (;;) {} }; await f();"],
  ];
  const cells = parts.flatMap(([, cell], k) => [markdown(`## (${k})`), cell]);
  const folder = folderWith({
    "q.ipynb": notebook(markdown("# 1. Q"), 'import { check } from "psetbook";', ...cells),
  });
  const { status, output } = await psetbook(folder, "check", ".", "--timeout", "8");
  const statuses = Array.from(output.matchAll(/^ {2}(\w+) +1\(\d+\)/gm), ([, word]) => word);
  assert.deepEqual(
    statuses,
    parts.map(([word]) => word),
    output,
  );
  assert.match(output, /cell 24: The cell was stopped at the limit of 8 s/);
  assert.equal(status, 1);
});
