// What followed the docs of version 0.1 keeps working, and its seeds keep their numbers.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const library = require("psetbook");
const { parseCall } = require("../../scripts/usage");
const { pdfText, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson, readText, ROOT } = require("../support/files");
const { capture } = require("../support/host");
const { assertKept } = require("./assert-kept");
const { CALLS } = require("./calls");
const RESULTS = require("./results.json");

process.env.PSETBOOK_DATA = "builtin";

test("every name is still exported", () => {
  assert.deepEqual(
    RESULTS.names.filter((name) => typeof library[name] !== "function"),
    [],
  );
});

for (const [name, call] of Object.entries(CALLS)) {
  test(`${name}: the same results`, async () => {
    assertKept((await capture(call)).value, RESULTS[name], name);
  });
}

test("every command and option is still accepted", () => {
  for (const call of [
    "build a b --out o --data d --timeout 5",
    "run a b --save --data builtin --timeout 5",
    "lab a --data d --no-browser --port=9000",
    "new a",
    "starter a b",
    "check a --data d --timeout 5",
    "data add a",
    "exec node a.js",
  ]) {
    assert.equal(parseCall(call.split(" ")).command, call.split(" ")[0]);
  }
});

test("the examples still build, under every key of assignment.json", async () => {
  const folder = folderWith({
    "hw/passengers.csv": readText(ROOT, "data/titanic-training.csv"),
    "hw/more-passengers.csv": readText(ROOT, "data/titanic-test.csv"),
  });
  fs.cpSync(path.join(__dirname, "version-1"), path.join(folder, "hw"), { recursive: true });
  await succeeds(psetbook(folder, "build", "hw"));
  const text = pdfText(path.join(folder, "out/hw/writeup.pdf"));
  const details = Object.values(readJson(folder, "hw/assignment.json")).flat().filter(Boolean);
  for (const detail of details) assert.ok(text.includes(detail), detail);
  assert.match(text, /const forest = new RandomForest/);
  assert.equal(readText(folder, "out/hw/titanic/submission.txt").trim().split("\n").length, 223);
});
