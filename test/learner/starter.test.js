const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { starterNotebook } = require("../../dist/scripts/learner/starter-notebook");
const { code, markdown, notebook, psetbook, succeeds } = require("../support/command");
const { folderWith, readText } = require("../support/files");

const solution = (source) => code(source, ["solution"]);
const written = (source, extra) => markdown(source, { metadata: { tags: ["solution"] }, ...extra });

test("a starter of any assignment keeps no answer, and check goes on past each gap", async () => {
  const cells = [
    markdown("# 1. Q\n\nThe rows are in `data.csv`."),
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
    markdown("## (w) Asynchronous, and members"),
    solution(`async function load() { return "SECRET"; }
      class Net { size?: number; step = (x: number) => "SECRET";
        /** Fits it. */
        async fit() { return "SECRET"; } }`),
    "await load(); new Net().step(1);",
    markdown("## (x) A var in a loop"),
    solution('for (const x of [1]) { var last = "SECRET"; }'),
    "last;",
    markdown("## (y) A module"),
    solution('/** @module mine */\nexport const half = (x: number) => "SECRET";'),
    'import { half } from "./mine";\nhalf(1);',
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
  await succeeds(psetbook(root, "starter", "hw", "mine", "--timeout", "8"));
  const names = fs.readdirSync(path.join(root, "mine"));
  assert.deepEqual(names, ["assignment.json", "data.csv", "q.ipynb"]);
  for (const name of names) assert.doesNotMatch(readText(root, "mine", name), /SECRET/);
  assert.match(readText(root, "mine/q.ipynb"), /Doubles x[^]*Fits it/);

  const { status, output } = await psetbook(root, "check", "mine", "--timeout", "8");
  const statuses = [...output.matchAll(/^ {2}(\w+) +1\(\w\)/gm)].map(([, word]) => word);
  assert.deepEqual(
    statuses,
    [...Array(8).fill("unanswered"), "done", "failing", "failing", "done"],
    output,
  );
  assert.match(output, /wrong: expected 3 ± 1e-9, actual 2/);
  assert.equal(status, 1);
});

test("a starter takes only the files that the run reads or a remaining cell names", async () => {
  const unwanted = [
    "1.ipynb.bak",
    "sol.py",
    "hw1_sols.txt",
    "ata.txt",
    "data/unread.csv",
    "model.json",
    "hint.txt",
  ];
  const root = folderWith({
    "hw/1.ipynb": notebook(
      markdown("# 1. Q\n\n![](figure%201.svg) and data.txt."),
      code('const hint = require("fs").readFileSync("hint.txt"); // SECRET', ["remove-cell"]),
      code('import fs from "fs";\nconst scratch = "SECRET";', ["remove-cell"]),
      markdown("SECRET", { metadata: { tags: ["remove-cell"] } }),
      'import { one } from "./given"; // Not "sol.py".\nfor (const n of [1]) fs.readFileSync(`data/${n}.csv`);',
      solution(`import { two } from "./solved";
        fs.readFileSync("hw1_sols.txt"), fs.readFileSync("train.csv"), fs.readFileSync("../far.csv");
        fs.writeFileSync("model.json", "SECRET");`),
      'fs.readFileSync("model.json");',
    ),
    ...Object.fromEntries(unwanted.map((name) => [`hw/${name}`, "// SECRET"])),
    ...Object.fromEntries(
      ["figure 1.svg", "data.txt", "data/1.csv", "train.csv", "../far.csv"].map((name) => [
        `hw/${name}`,
        "1",
      ]),
    ),
    "hw/given.ts": "export const one = 1;",
    "hw/solved.ts": "export const two = 2;",
  });
  const output = await succeeds(psetbook(root, "starter", "hw", "mine"));
  assert.doesNotMatch(output, /failed/);
  assert.deepEqual(fs.readdirSync(path.join(root, "mine"), { recursive: true }).sort(), [
    "1.ipynb",
    "assignment.json",
    "data",
    "data.txt",
    "data/1.csv",
    "figure 1.svg",
    "given.ts",
    "train.csv",
  ]);
  assert.doesNotMatch(readText(root, "mine/1.ipynb"), /SECRET|hint/);
  assert.match(readText(root, "mine/1.ipynb"), /import fs from/);
  assert.match(output, /outside its folder: \.\.\/far.csv/);
});

test("a starter has no result that a given cell saves, and no hidden file", async () => {
  const root = folderWith({
    "hw/1.ipynb": notebook(
      markdown("# 1. Q\n\n<!-- Mine is in worked.py -->"),
      solution('function guess(): string { return "SECRET"; }'),
      `import fs from "fs"; import { handIn } from "psetbook";
      fs.writeFileSync("guesses.txt", guess()), fs.appendFileSync("log.txt", guess());
      fs.writeFileSync("state.txt", fs.readFileSync("state.txt") + guess());
      handIn("kaggle.txt", guess()), fs.readFileSync(".env");`,
    ),
    ...Object.fromEntries(
      ["guesses.txt", "log.txt", "kaggle.txt", "worked.py", ".env"].map((name) => [
        `hw/${name}`,
        "SECRET",
      ]),
    ),
    "hw/state.txt": "start",
  });
  const output = await succeeds(psetbook(root, "starter", "hw", "mine"));
  const names = fs.readdirSync(path.join(root, "mine"));
  assert.deepEqual(names, ["1.ipynb", "assignment.json", "state.txt"]);
  for (const name of names) assert.doesNotMatch(readText(root, "mine", name), /SECRET/);
  assert.match(output, /\.env is not copied/);
});

const starterOf = (...cells) =>
  starterNotebook(JSON.parse(notebook(...cells))).cells.map((cell) => ({
    type: cell.cell_type,
    text: [cell.source].flat().join(""),
  }));

test("of a heading in a solution cell, only the label stays", () => {
  const headings = {
    "## Therefore $w = 3$": undefined,
    "# The answer is 42": undefined,
    "## 0.75 is the accuracy": undefined,
    "## 12.5 percent": undefined,
    "## (B) is right": undefined,
    "## Partly true": undefined,
    "## No. It diverges": undefined,
    "## (a) It is convex": "## (a)",
    "## 2(c-ii) Yes": "## 2(c-ii)",
    "# 3. Boosting wins": "# 3.",
    "## 1.2 Ridge": "## 1.2",
    "# Question 4b: $w = 0$": "# Question 4b",
  };
  for (const [heading, kept] of Object.entries(headings)) {
    const [{ text }] = starterOf(written(`${heading}\n\nBecause.`));
    assert.equal(text, [kept, "**[Fill in: your answer]**"].filter(Boolean).join("\n\n"), heading);
  }
});

test("no comment or type gives an answer away, and what states the task stays", () => {
  const answers = `
    /** Takes a step. */
    function step(w: number, // SECRET
      /** SECRET */ rate = 0.1 /* SECRET */, norm: "l1" | "l2" = "l2") /* SECRET */ : number { return w; }
    const arrow = (/* SECRET */ x: number) /** SECRET */ => x;
    const choice: "SECRET" = "SECRET", pair: readonly [777, { k: -777 }] = [777, { k: -777 }];
    const picked: "A" | "B" = "B";
    type Answer = "SECRET" | undefined;
    async function best(): Promise<777> { return 777; }
    interface Fit { /** The slope. */ w: number; // SECRET
      // SECRET
    }
    class Model /* SECRET */ { readonly depth: 777 = 777; fit(/* SECRET */) {} }`;
  const [{ text }] = starterOf(solution(answers), "[arrow, choice, pair, picked];");
  assert.doesNotMatch(text, /SECRET|777/);
  for (const kept of [
    "Takes a step.",
    '"l1" | "l2"',
    'picked: "A" | "B" = unanswered',
    "The slope.",
  ])
    assert.ok(text.includes(kept), kept);
});

test("code of one's own is asked for in a code cell, and a discussion in Markdown", () => {
  const cells = starterOf(
    solution("lineChart([1]);"),
    code("md`1`;", ["solution", "remove-input"]),
  );
  assert.deepEqual(cells, [
    { type: "code", text: "// [Fill in: your own code]" },
    { type: "markdown", text: "**[Fill in: your discussion]**" },
  ]);
});

test("a near miss of a tag is an error that names each cell", async () => {
  const slips = ["Solution", "solutions", "soluton", " solution", "soln", "answer", "remove_cell"];
  const cells = [...slips, "evolution", "remove-input", "solver"].map((tag) => code("1", [tag]));
  const root = folderWith({ "hw/q.ipynb": notebook(...cells) });
  const { status, output } = await psetbook(root, "starter", "hw", "mine");
  assert.equal(status, 1);
  assert.deepEqual(
    Array.from(output.matchAll(/q.ipynb, cell \d+: the tag "(.*?)"/g), ([, tag]) => tag),
    slips,
  );
  assert.deepEqual(fs.readdirSync(root), ["hw"]);
});
