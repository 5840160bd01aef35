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
    ["failing", code('/** @module shapes */\nexport const n: number = "a";')],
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
  assert.match(output, /cell 26: The cell was stopped at the limit of 8 s/);
  assert.equal(status, 1);
});

test("an error is blamed on the cell that threw it, with each of the user's lines", async () => {
  const folder = folderWith({
    "hw/q.ipynb": notebook(
      markdown("# 1. Q\n\n## (a) Write"),
      code('import { fail } from "../common/aid";\nfunction mine() {\n  return fail();\n}', [
        "solution",
      ]),
      markdown("## (b) Use"),
      "const one = 1;\nmine();",
    ),
    "common/aid.ts": 'export function fail(): number {\n  throw new RangeError("boom");\n}',
  });
  const frames =
    /RangeError: boom\n +at \.\.\/common\/aid.ts, line 2.*\n +at cell 2, line 3.*return fail\(\);\n +at cell 4, line 2: mine\(\);/;
  const checked = (await psetbook(folder, "check", "hw")).output;
  assert.match(checked, /failing +1\(a\) Write\n +cell 2: RangeError[^]*failing +1\(b\)/);
  assert.match(checked, frames);
  assert.match((await psetbook(folder, "run", "hw")).output, frames);
});
