const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { code, markdown, notebook, psetbook, succeeds } = require("../support/command");
const { folderWith, readText } = require("../support/files");

const solution = (source) => code(source, ["solution"]);
const written = (source, extra) => markdown(source, { metadata: { tags: ["solution"] }, ...extra });

test("a starter of any assignment keeps no answer, and check goes on past each gap", async () => {
  const cells = [
    markdown("# 1. Q"),
    'import { check, checkClose, md } from "psetbook";',
    written("## (a) Written\n\nSECRET ![](proof.png)", {
      attachments: { "a.png": { "image/png": "SECRET" } },
    }),
    markdown("## (b) Functions"),
    solution(`// SECRET
      /** Doubles x. */
      function double(x: number) { return 2 * x; /* SECRET */ }
      const triple = (x: number): number => 3 * x + "SECRET".length - 6;
      class Model { hint = "SECRET"; constructor(public k: number) {} run(): number { return this.k; } }`),
    "const four = double(2).toFixed(0), six = triple(2), model = new Model(1);",
    markdown("## (c) Depends on (b)"),
    'check("four", four === "4");',
    markdown("## (d) A value"),
    solution('const scratch = "SECRET";\nconst answer: number = scratch.length;'),
    'checkClose("answer", answer, 6);',
    markdown("## (e) Discussion"),
    {
      ...solution("const note = 1;\nmd`SECRET ${note}`;"),
      outputs: [{ output_type: "stream", name: "stdout", text: "SECRET" }],
    },
    markdown("## (f) Given"),
    'checkClose("given", 1, 1);',
    markdown("## (g) Wrong"),
    'checkClose("wrong", 2, 3);',
    markdown("## (h) Endless"),
    "while (true) {}",
    markdown("## (i) Last"),
    'checkClose("last", 1, 1);',
  ];
  const root = folderWith({
    "hw/q.ipynb": notebook(...cells),
    "hw/data.csv": "a\n1",
    "hw/proof.png": "SECRET",
    "hw/writeup.pdf": "SECRET",
    "hw/assignment.json": '{ "title": "T", "author": "SECRET" }',
  });
  await succeeds(psetbook(root, "starter", "hw", "mine"));
  const names = fs.readdirSync(path.join(root, "mine"));
  assert.deepEqual(names, ["assignment.json", "data.csv", "q.ipynb"]);
  for (const name of names) assert.doesNotMatch(readText(root, "mine", name), /SECRET/);
  assert.match(readText(root, "mine/q.ipynb"), /Doubles x/);

  const { status, output } = await psetbook(root, "check", "mine", "--timeout", "8");
  const statuses = [...output.matchAll(/^ {2}(\w+) +1\(\w\)/gm)].map(([, word]) => word);
  assert.deepEqual(
    statuses,
    [...Array(5).fill("unanswered"), "done", "failing", "failing", "done"],
    output,
  );
  assert.match(output, /wrong: expected 3 ± 1e-9, actual 2/);
  assert.equal(status, 1);
});
