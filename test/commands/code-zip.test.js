// One assignment that reads files in every way. Its code.zip must give the same results after
// everything else has been deleted.
const assert = require("node:assert/strict");
const { randomBytes } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const AdmZip = require("adm-zip");
const { PNG } = require("pngjs");
const { makeCodeZip } = require("../../dist/scripts/hand-in/code-zip");
const {
  code,
  markdown,
  notebook,
  pdfText,
  psetbook,
  startPsetbook,
  succeeds,
} = require("../support/command");
const { folderWith, readJson, readText } = require("../support/files");

const far = folderWith({
  "far.txt": "far",
  "far.csv": "x,y\n7,0\n8,1",
  "all/1.txt": "1",
  "all/2.txt": "2",
});
const home = folderWith({ "Downloads/home.txt": "home" });
const root = folderWith();
const table = (n) => `x,y\n${n},0\n${n + 1},1\n`;

/** Each way: the expression that reads, what it gives, and the files that it needs. */
const WAYS = {
  "a computed name": [
    'fs.readFileSync(["parts", "1.txt"].join("/"), "utf8")',
    "p",
    { "parts/1.txt": "p" },
  ],
  promises: ['await fs.promises.readFile("a" + 1, "utf8")', "1", { a1: "1" }],
  "a handle": [
    'await fs.promises.open("a" + 2).then((h) => h.readFile("utf8").finally(() => h.close()))',
    "2",
    { a2: "2" },
  ],
  "a descriptor": ['fs.readFileSync(fs.openSync("a" + 3, "r"), "utf8")', "3", { a3: "3" }],
  "a stream": ['(await (fs.createReadStream("a" + 4) as any).toArray()).join()', "4", { a4: "4" }],
  "a URL": ['fs.readFileSync(require("url").pathToFileURL("a" + 5), "utf8")', "5", { a5: "5" }],
  "a copy": [
    '(fs.copyFileSync("a" + 6, "copy"), fs.readFileSync("copy", "utf8"))',
    "6",
    { a6: "6" },
  ],
  "a program": ['require("child_process").execSync("cat a" + 7).toString()', "7", { a7: "7" }],
  "a program in another folder, and its pattern": [
    'require("child_process").execSync("cat one && cd in && cat *.txt", { cwd: "sh" }).toString()',
    "12",
    { "sh/one": "1", "sh/in/two.txt": "2" },
  ],
  "a file of variables": [
    '((process as any).loadEnvFile("vars"), process.env.EPOCHS)',
    "9",
    { vars: "EPOCHS=9" },
  ],
  "a thread": [
    `await new Promise((done) => new (require("worker_threads").Worker)('require("worker_threads").parentPort.postMessage(require("fs").readFileSync("a" + 8, "utf8"))', { eval: true }).on("message", done))`,
    "8",
    { a8: "8" },
  ],
  "its size": ['fs.statSync("sized.bin").size', 3, { "sized.bin": "abc" }],
  polars: ['pl.readCSV(`data/${"p"}.csv`).getColumn("x").sum()', 3, { "data/p.csv": table(1) }],
  "a pattern": [
    'pl.scanCSV("many/*.csv").collectSync().height',
    4,
    { "many/1.csv": table(1), "many/2.csv": table(3) },
  ],
  danfo: [
    '(await require("danfojs-node").readCSV(`data/${"d"}.csv`)).shape[0]',
    2,
    { "data/d.csv": table(1) },
  ],
  "another native reader": [
    '(await require("sharp")("dot" + ".png").metadata()).width',
    3,
    { "dot.png": PNG.sync.write(new PNG({ width: 3, height: 1 })) },
  ],
  "the library": [
    'loadDataset("../shared/s.csv", { label: "y" }).y.length',
    2,
    { "../shared/s.csv": table(1) },
  ],
  "path.resolve": [
    'fs.readFileSync(require("path").resolve("..", "up.txt"), "utf8")',
    "up",
    { "../up.txt": "up" },
  ],
  "an absolute path inside": [
    `fs.readFileSync("${root}/hw/in.txt", "utf8")`,
    "in",
    { "in.txt": "in" },
  ],
  "an absolute path": [`fs.readFileSync("${far}/far.txt", "utf8")`, "far"],
  "an absolute path in polars": [`pl.readCSV("${far}/far.csv").height`, 2],
  "an absolute path in the library": [`loadDataset("${far}/far.csv", { label: "y" }).y.length`, 2],
  "an absolute folder": [
    `fs.readdirSync("${far}/all").map((n) => fs.readFileSync("${far}/all/" + n)).join()`,
    "1,2",
  ],
  "the home folder": [
    'fs.readFileSync(require("os").homedir() + "/Downloads/home.txt", "utf8")',
    "home",
  ],
  "read, then rewritten": [
    '[fs.readFileSync("count", "utf8"), fs.writeFileSync("count", "changed")][0]',
    "first",
    { count: "first" },
  ],
  "a linked folder": [
    'fs.readFileSync("real/r.txt", "utf8") + fs.readFileSync("link/r.txt", "utf8")',
    "rr",
    { "real/r.txt": "r" },
  ],
  "an earlier notebook's file": ['fs.readFileSync("results/model.json", "utf8")', "fresh"],
  helpers: [
    "offset",
    10,
    {
      "lib/helper.ts":
        'import type { N } from "./types"; export const offset: N = require("./n.json");',
      "lib/types.ts": "export type N = number;",
      "lib/n.json": "10",
    },
  ],
  "a helper outside": [
    '(await import("../common/np")).one',
    1,
    { "../common/np.ts": "export const one = 1;" },
  ],
  "a hidden cell's helper": ["seed", 189, { "settings.ts": "export const seed = 189;" }],
  "a helper by its absolute path": [
    `(await import("${root}/common/far")).two`,
    2,
    {
      "../common/far.ts": `export { two } from "${root}/common/two";`,
      "../common/two.ts": "export const two = 2;",
    },
  ],
  "names and sizes alone": [
    'fs.readdirSync("pics", { recursive: true }).sort().map((n) => `${n}`.endsWith("g") && fs.statSync(`pics/${n}`).size)',
    [false, 7, 7],
  ],
  "a folder by path.resolve": ['fs.readdirSync(require("path").resolve("data")).length', 3],
  "data that is named like a token": [
    'fs.readFileSync("token_counts.csv", "utf8")',
    "5",
    { "token_counts.csv": "5" },
  ],
  "an npm package": [
    'require("twice")(2)',
    4,
    {
      "node_modules/twice/package.json": '{ "dependencies": { "plus": "1" } }',
      "node_modules/twice/index.js": 'module.exports = (x) => require("plus")(x, x);',
      "node_modules/plus/index.js": "module.exports = (a, b) => a + b;",
    },
  ],
};
const NEEDED = Object.assign({}, ...Object.values(WAYS).map(([, , files]) => files));
const NOT_NEEDED = {
  "results/model.json": "stale",
  "notes.txt": "PRIVATE",
  "named.txt": "PRIVATE",
  "old.ts": "// PRIVATE",
  "pics/cats/1.png": "PRIVATE",
  "pics/cats/2.png": "PRIVATE",
  "data/unread.csv": "PRIVATE",
  "node_modules/unused/index.js": "PRIVATE",
  "keys.ts": 'export const key = "PRIVATE";',
  "mine.ts": 'export const word = "PRIVATE";',
  "service-account.json": '"PRIVATE"',
  "secrets.json": '{ "api_key": "PRIVATE-123456" }',
  "../package.json": '{ "name": "PRIVATE" }',
};

test("code.zip holds what the run read and nothing else, and builds anywhere", async (t) => {
  const files = {
    ...NEEDED,
    ...NOT_NEEDED,
    "1.ipynb": notebook(
      markdown("# 1. Write"),
      `await new Promise((done) => setTimeout(done, 1500));
      require("fs").writeFileSync("results/model.json", "fresh");`,
    ),
    "2.ipynb": notebook(
      markdown("# 2. Read"),
      code('import { key } from "./keys";\nimport { word } from "./mine";', ["remove-cell"]),
      code('import { seed } from "./settings";', ["remove-cell"]),
      code('console.log(require("fs").readFileSync("secrets.json", "utf8").slice(14, 21));', [
        "remove-cell",
      ]),
      `import fs from "fs";
      import pl from "nodejs-polars";
      import { handIn, loadDataset } from "psetbook";
      import { offset } from "./lib/helper";
      // See "notes.txt", and import { x } from "./old".
      console.log("named.txt");
      for (const name of ["service-account.json", "secrets.json"]) if (fs.existsSync(name)) fs.readFileSync(name);
      const found = [];`,
      ...Object.values(WAYS).map(([expression]) => `void found.push(${expression});`),
      'handIn("found.json", JSON.stringify(found)); handIn("bytes.bin", Buffer.from([0, 255]));',
    ),
  };
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, "hw", name)), { recursive: true });
    fs.writeFileSync(path.join(root, "hw", name), content);
  }
  fs.symlinkSync("real", path.join(root, "hw/link"));
  fs.symlinkSync("hw", path.join(root, "linked"));
  const build = (cwd, HOME, ...args) =>
    succeeds(startPsetbook(cwd, ["build", ...args], { HOME }).finished);
  const output = await build(root, home, "linked");
  const out = path.join(root, "out/linked");
  const expected = Object.values(WAYS).map(([, value]) => value);
  assert.deepEqual(readJson(out, "found.json"), expected);
  assert.deepEqual([...fs.readFileSync(path.join(out, "bytes.bin"))], [0, 255]);

  const zip = new AdmZip(path.join(out, "code.zip"));
  const entries = zip.getEntries().filter(({ entryName }) => !entryName.startsWith("psetbook/"));
  await t.test("what it holds", () => {
    const inWork = [
      ...Object.keys(NEEDED),
      "1.ipynb",
      "2.ipynb",
      ".psetbook-paths.json",
      ".psetbook-listed.json",
      "results/",
      "pics/",
      "pics/cats/",
    ];
    assert.deepEqual(
      entries.map(({ entryName }) => entryName.replace(/^other-data\/\d+\//, "")).sort(),
      [
        ...inWork.map((name) => path.join("work/hw", name)),
        ...["README.md", "far.txt", "far.csv", "1.txt", "2.txt", "home.txt"],
      ].sort(),
    );
    for (const entry of entries)
      assert.doesNotMatch(`${entry.getData()}`, /PRIVATE/, entry.entryName);
    assert.doesNotMatch(pdfText(path.join(out, "writeup.pdf")), /PRIVATE/);
    assert.doesNotMatch(readText(out, "notebooks/2.ipynb"), /PRIVATE/);
    assert.match(
      output,
      /code.zip holds .*\.\.\/shared\/s.csv.*data\/p.csv.*node_modules\/twice\//,
    );
    for (const name of ["keys.ts", "mine.ts", "service-account.json", "secrets.json"])
      assert.match(output, new RegExp(`leaves out hw/${name}`));
  });

  await t.test("it builds, by the command in its README", async () => {
    const unzipped = folderWith();
    zip.extractAllTo(unzipped);
    for (const folder of [root, far, home]) fs.rmSync(folder, { recursive: true });
    const [, words] = /psetbook\.js build (.*)/.exec(readText(unzipped, "README.md"));
    await build(unzipped, folderWith(), ...words.split(" "));
    assert.deepEqual(readJson(unzipped, "out/hw/found.json"), expected);
    assert.deepEqual(fs.readdirSync(path.join(unzipped, "work/hw/pics/cats")), []);
  });
});

test("notebooks that write no file run side by side, and a stale read is pointed out", async () => {
  const { mayWriteFiles } = require("../../dist/scripts/notebook/writers");
  const cases = {
    'import { readFileSync } from "node:fs"; import pl from "nodejs-polars"; // write': false,
    'import { sum } from "psetbook"; import "./pure";': false,
    'import "./saves";': true,
    'require("fs").promises.rename("a", "b")': true,
    'frame.writeCSV("a.csv")': true,
    'await model.save("file://m")': true,
    'import { execSync } from "child_process";': true,
    "require(name)": true,
    'module.require("fs").renameSync("a", "b")': true,
    'const load = require; load("child_process").execSync("make")': true,
  };
  for (const [source, writes] of Object.entries(cases)) {
    const folder = folderWith({
      "a.ipynb": notebook(source),
      "pure.ts": "export const one = 1;",
      "saves.ts": 'import { appendFileSync } from "fs";',
    });
    assert.equal(mayWriteFiles(path.join(folder, "a.ipynb")), writes, source);
  }

  const folder = folderWith({
    "hw/1.ipynb": notebook(
      'require("psetbook").handIn("seen.txt", require("fs").readFileSync("x", "utf8"))',
    ),
    "hw/2.ipynb": notebook('require("fs").writeFileSync("x", "new")'),
    "hw/x": "old",
  });
  assert.match(
    await succeeds(psetbook(folder, "build", "hw")),
    /1.ipynb read hw\/x as it was before/,
  );
  assert.equal(readText(folder, "out/hw/seen.txt"), "old");
  assert.equal(new AdmZip(path.join(folder, "out/hw/code.zip")).readAsText("work/hw/x"), "old");
});

test("a zip that is too large for Gradescope is reported with its largest files", () => {
  const folder = folderWith({ "big.bin": randomBytes(101e6), "a.ipynb": notebook() });
  const file = path.join(folder, "a.ipynb");
  const facts = [{ kind: "read", path: path.join(folder, "big.bin") }];
  const runs = [{ file, executed: { file, notebook: { cells: [] } }, facts }];
  const { warnings } = makeCodeZip({ name: "hw", folder }, runs, [], Date.now());
  assert.match(warnings.join(), /Gradescope takes 100 MB.*big.bin \(101 MB\)/);
});
