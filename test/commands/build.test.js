const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const AdmZip = require("adm-zip");
const { PNG } = require("pngjs");
const { publish } = require("../../dist/scripts/hand-in/publish");
const { markdown, notebook, pdfText, psetbook, succeeds } = require("../support/command");
const { folderWith, readText } = require("../support/files");

const snapshot = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name))]),
  );

test("a build in an oddly named folder hands in what is needed, and nothing else", async (t) => {
  const hw = "My Homework/é";
  const code = `import fs from "fs";
    import { DecisionTree, handIn, loadDataset } from "psetbook";
    import { offset } from "./lib/helper";
    const { X, y } = loadDataset("../shared data.csv", { label: "y" });
    const extra = Number(fs.readFileSync(["parts", "1.txt"].join("/"), "utf8"));
    fs.readFileSync(".env"), fs.readFileSync("api_key.txt"), fs.writeFileSync("cache.json", "{}");
    handIn("task/answer.txt", new DecisionTree().fit(X, y).predict(X).map((k) => k + offset + extra));`;
  const root = folderWith({
    [`${hw}/hw 2.ipynb`]: notebook(
      markdown("# 1. First\n\n## (a) One\n\n![](proof%201.png)\n\n[Fill in: signature]"),
      code,
    ),
    [`${hw}/hw 10.ipynb`]: notebook(
      markdown(`# 2. Second\n\n## (a) Long\n\n${"line\n\n".repeat(60)}## (b) Short\n\nend`),
    ),
    [`${hw}/proof 1.png`]: PNG.sync.write(new PNG({ width: 20, height: 20 })),
    [`${hw}/lib/helper.ts`]: 'export { offset } from "./deeper";',
    [`${hw}/lib/deeper.ts`]: "export const offset = 10;",
    ...Object.fromEntries(
      [
        "parts/1.txt",
        ".env",
        "api_key.txt",
        "diary.txt",
        "unused.ts",
        ".ipynb_checkpoints/old.ipynb",
      ].map((name) => [`${hw}/${name}`, "100"]),
    ),
    "My Homework/shared data.csv": "y,x\n0,1\n1,2",
    "random.py": "raise SystemExit(3)",
  });
  const output = await succeeds(psetbook(root, "build", hw));
  const out = path.join(root, "out/é");

  await t.test("the files, the pages and what is still to fill in", () => {
    assert.equal(readText(out, "task/answer.txt"), "110\n111\n");
    assert.deepEqual(fs.readdirSync(path.join(out, "notebooks")), ["hw 10.ipynb", "hw 2.ipynb"]);
    assert.match(
      readText(out, "pages.txt"),
      /^1\. First: page 2\n1\(a\) One: page 2\n2\. Second: pages 3-4\n2\(a\) Long: pages 3-4\n2\(b\) Short: page 4\nAppendix: code: page 5\n$/,
    );
    assert.match(pdfText(path.join(out, "writeup.pdf"), "-f", "4", "-l", "4"), /\(b\) Short/);
    assert.match(output, /assignment.json: author\n.*hw 2.ipynb, 1\(a\) One: signature/);
  });

  await t.test("the appendix has the helpers that were used", () => {
    const text = pdfText(path.join(out, "writeup.pdf"));
    assert.match(text, /lib\/deeper\.ts/);
    assert.doesNotMatch(text, /lib\/models|unused\.ts/);
  });

  await t.test("code.zip has no secret, cache or unrelated file", () => {
    const names = new AdmZip(path.join(out, "code.zip"))
      .getEntries()
      .map(({ entryName }) => entryName);
    const own = [
      "hw 10.ipynb",
      "hw 2.ipynb",
      "lib/deeper.ts",
      "lib/helper.ts",
      "parts/1.txt",
      "proof 1.png",
    ].map((name) => `work/é/${name}`);
    assert.deepEqual(names.filter((name) => !name.startsWith("psetbook/")).sort(), [
      "README.md",
      "work/shared data.csv",
      ...own,
    ]);
    assert.ok(
      names.includes("psetbook/scripts/psetbook.js") &&
        !names.some((name) => /node_modules|dist\/|__pycache__/.test(name)),
    );
    assert.match(output, /leaves out .*\.env/);
  });

  await t.test(
    "two builds at once give the same bytes again, and keep the user's own file",
    async () => {
      fs.writeFileSync(path.join(out, "my notes.txt"), "mine");
      const before = snapshot(out);
      await Promise.all([
        succeeds(psetbook(root, "build", hw)),
        succeeds(psetbook(path.join(root, hw), "build", ".", "--out", "../../out")),
      ]);
      for (const [name, bytes] of Object.entries(before))
        assert.ok(bytes.equals(fs.readFileSync(path.join(out, name))), name);
      assert.deepEqual(fs.readdirSync(path.join(root, "out")), ["é"]);
    },
  );

  await t.test(
    "a failed build leaves the older files whole, and says that they are old",
    async () => {
      const before = snapshot(out);
      fs.rmSync(path.join(root, hw, "proof 1.png"));
      const { status, output } = await psetbook(root, "build", hw);
      assert.equal(status, 1);
      assert.match(output, /hw 2.ipynb, cell 1: the image "proof 1.png" is missing.*\n.*are old/);
      assert.deepEqual(snapshot(out), before);
    },
  );
});

test("results are replaced whole or not at all, and stale ones go", async () => {
  const target = path.join(folderWith(), "hw");
  await publish(
    target,
    new Map([
      ["a.txt", "1"],
      ["sub/b.txt", "1"],
    ]),
  );
  await assert.rejects(
    publish(
      target,
      new Map([
        ["a.txt", "2"],
        ["a.txt/impossible", "2"],
      ]),
    ),
  );
  assert.equal(readText(target, "a.txt"), "1");
  await publish(target, new Map([["a.txt", "3"]]));
  assert.deepEqual(fs.readdirSync(target), [".psetbook-files", "a.txt"]);
});

test("a folder that cannot be written is refused before anything runs", async () => {
  const root = folderWith({ "hw/a.ipynb": notebook("while (true) {}"), "file.txt": "" });
  for (const out of ["file.txt/out", ...(process.platform === "linux" ? ["/proc/out"] : [])]) {
    const { status, output } = await psetbook(root, "build", "hw", "--out", out);
    assert.equal(status, 1);
    assert.match(output, /^psetbook: nothing can be written in .* Choose another --out/);
  }
});

test("an unanswered part does not stop the build, but a mistake after it does", async () => {
  const cells = [
    markdown("# 1. Q"),
    'import { check, unanswered } from "psetbook";\nconst fit = (): number => unanswered("fit");',
    "const w = fit();",
    'check("w is one", w === 1);',
    'console.log("answered" + 42);',
  ];
  const root = folderWith({
    "open/1.ipynb": notebook(...cells),
    "wrong/1.ipynb": notebook(...cells, "misspelt + 1;"),
  });
  const { status, output } = await psetbook(root, "build", "open", "wrong");
  assert.equal(status, 1);
  assert.match(output, /Built open:[^]*1.ipynb, cells 3, 4 stopped at code that is not written/);
  assert.match(output, /wrong\/1.ipynb, cell 6[^]*wrong was not built/);
  const text = pdfText(path.join(root, "out/open/writeup.pdf"));
  assert.match(text, /Not run to its end: fit is not written yet[^]*Not run: [^]*answered42/);
  assert.doesNotMatch(text, /Error/);
});
