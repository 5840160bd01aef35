// What followed the docs of version 0.2 keeps working, and what that version stored still opens.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const library = require("psetbook");
const { notebook, pdfText, psetbook, succeeds } = require("../support/command");
const { exported } = require("../support/export");
const { folderWith, readJson, readText, ROOT } = require("../support/files");
const { capture } = require("../support/host");
const { assertKept } = require("./assert-kept");
const { evaluate, recordedCalls } = require("./recorded");

const VERSION = path.join(__dirname, "version-2");

test("calls: every name is still exported", () => {
  const names = readText(VERSION, "names.txt").trim().split(/\s+/);
  const find = (name) => name.split(".").reduce((owner, key) => owner?.[key], library);
  assert.deepEqual(
    names.filter((name) => find(name) === undefined),
    [],
  );
});

for (const { call, result } of recordedCalls()) {
  test(`calls: ${call}`, async () => {
    assertKept((await capture(() => evaluate(call))).value, result, "the result");
  });
}

test("examples: those of the docs still compile and run", async () => {
  const cells = readText(VERSION, "examples.txt").split(/^(?=\/\/ %%)/m);
  const folder = folderWith({
    "examples.ipynb": notebook(...cells),
    "passengers.csv": readText(ROOT, "data/titanic-training.csv"),
    "more-passengers.csv": readText(ROOT, "data/titanic-test.csv"),
  });
  await succeeds(psetbook(folder, "check", "examples.ipynb"));
});

test("stored: a notebook's saved outputs still make a PDF", async () => {
  const { text } = await exported(readJson(VERSION, "stored/work/hw/1.ipynb").cells);
  assert.match(text, /Themeanis2\..*Figure1.*Aline.*themeanis2/s);
});

test("stored: a code.zip still builds, over the results of an earlier build", async () => {
  const folder = folderWith({
    "out/hw/.psetbook-files": "writeup.pdf\nold.txt",
    "out/hw/old.txt": "",
    "out/hw/mine.txt": "",
  });
  fs.cpSync(path.join(VERSION, "stored"), folder, { recursive: true });
  await succeeds(psetbook(folder, "build", "work/hw"));
  assert.equal(readText(folder, "out/hw/answer.txt"), "2\n1\n");
  assert.match(pdfText(path.join(folder, "out/hw/writeup.pdf")), /An author[^]*Appendix: code/);
  const kept = ["old.txt", "mine.txt"].filter((name) => fs.existsSync(`${folder}/out/hw/${name}`));
  assert.deepEqual(kept, ["mine.txt"]);
});
