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

test("done needs an answer or a check, and one mistake is one failure", async () => {
  const answer = (source) => markdown(source, { metadata: { tags: ["solution"] } });
  const passing = 'check("given", true);';
  const parts = [
    ["unchecked", markdown("Prove it.")],
    ["unchecked", "const given = 1;"],
    ["unanswered", markdown("Prove it.\n\n**TODO: Your answer here**"), passing],
    ["unanswered", markdown("_Type your answer here, replacing this text._")],
    ["unanswered", answer("TODO finish the proof")],
    ["unanswered", answer("**Answer:** ...")],
    ["unanswered", answer("<!-- later -->")],
    ["unanswered", "// todo", passing],
    ["unanswered", code("/* later */", ["solution"])],
    ["unanswered", code("function f() {\n  // YOUR CODE HERE\n}", ["solution"])],
    ["done", markdown("TODO: write your answer here and explain it."), answer("It is convex.")],
    ["done", answer("Your answer here: 42")],
    ["done", answer("![](proof.png)")],
    ["done", code("// TODO: compute the mean\nconst m = 2;", ["solution"])],
    ["done", passing],
    ["not listed", code("const setting = 1;", ["provided"])],
    ["failing", 'const w = JSON.parse("{");'],
    ["unchecked", "const twice = 2 * w;"],
    ["unchecked", 'check("twice", twice > 0);'],
  ];
  const cells = parts.flatMap(([, ...own], k) => [markdown(`## (${k})`), ...own]);
  const imports = 'import { check } from "psetbook";\nimport "./knn";';
  const folder = folderWith({
    "q.ipynb": notebook(markdown("# 1. Q"), imports, ...cells),
    "knn.ts":
      'import { unanswered } from "psetbook";\nexport const f = () => unanswered("predict");',
  });
  const { output } = await psetbook(folder, "check", ".");
  const statuses = Array.from(output.matchAll(/^ {2}(\w+) +1\(\d+\)/gm), ([, word]) => word);
  assert.deepEqual(
    statuses,
    parts.map(([word]) => word).filter((word) => word !== "not listed"),
    output,
  );
  assert.match(output, /needs twice, and so waits for cell 39, which failed/);
  assert.match(output, /unanswered +knn.ts\n +to fill in: predict/);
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

test("a result is never computed from a value that an unanswered cell would have replaced", async () => {
  const parts = [
    ["unanswered", 'kept = 5;\nscaled = unanswered("scaled");\nlist.push(1);\nconst again = 2;'],
    ["done", 'check("what ran stays", kept === 5);'],
    ["unanswered", 'check("assigned", scaled === 2);'],
    ["unanswered", 'check("changed in place", list.length === 1);'],
    ["unanswered", 'check("declared again", readAgain() === 2);'],
    ["unanswered", "kept = scaled + 1;"],
    ["unanswered", 'check("passed on", kept === 3);'],
    ["done", 'const scaled = 7;\ncheck("a new value counts", scaled === 7);'],
  ];
  const start = `import { check, unanswered } from "psetbook";
    let [kept, scaled, again] = [1, 1, 1];
    const list: number[] = [];
    const readAgain = () => again;`;
  const cells = parts.flatMap(([, cell], k) => [markdown(`## (${k})`), cell]);
  const folder = folderWith({ "q.ipynb": notebook(markdown("# 1. Q"), start, ...cells) });
  const { output } = await psetbook(folder, "check", ".");
  const statuses = Array.from(output.matchAll(/^ {2}(\w+) +1\(\d+\)/gm), ([, word]) => word);
  assert.deepEqual(
    statuses,
    parts.map(([word]) => word),
    output,
  );
});
