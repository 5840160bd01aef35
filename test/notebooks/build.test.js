// The bundled assignments, run and built.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const AdmZip = require("adm-zip");
const { pdfText, psetbook, start, succeeds } = require("../support/command");
const {
  folderWith,
  needsOutsideData,
  outside,
  readJson,
  readText,
  ROOT,
} = require("../support/files");

const PARTS = {
  "cs189-hw12": {
    1: "a b",
    2: "a b c d e f",
    3: "a b c d e f g h i j k",
    4: "a b c d e f g h i j k",
    5: "a b c",
  },
  "cs221-ps2": {
    1: "a b c-i c-ii c-iii",
    2: "a b",
    3: "a b c d e",
    4: "a-i a-ii a-iii b-i b-ii c d",
  },
  tour: { 1: "a b", 2: "a b", 3: "a b", 4: "a b", 5: "a b", 6: "a b" },
};
const pdfOf = (folder, name) => pdfText(path.join(folder, "out", name, "writeup.pdf"), "-layout");

test("on the built-in data, each has every part and says what data it used", async () => {
  const folder = folderWith();
  const output = await succeeds(psetbook(folder, "build", "--data", "builtin"));
  assert.match(output, /Titanic: built-in data/);
  assert.match(output, /your signature/);
  assert.doesNotMatch(output, /Warning|chart:/);
  for (const [name, questions] of Object.entries(PARTS)) {
    const wanted = Object.entries(questions).flatMap(([number, parts]) =>
      parts.split(" ").map((part) => `${number}(${part})`),
    );
    assert.deepEqual(readText(folder, "out", name, "pages.txt").match(/^\d\(\S+\)/gm), wanted);
    assert.equal(/built-in data, not the course's/.test(pdfOf(folder, name)), name !== "tour");
  }
  const [, appendix] = /^Appendix.* pages (\d+)/m.exec(readText(folder, "out/cs221-ps2/pages.txt"));
  assert.ok(Number(appendix) <= 13, "CS221's answers take at most 12 pages");
  const answers = pdfText(path.join(folder, "out/cs221-ps2/writeup.pdf"), "-l", `${appendix - 1}`);
  assert.doesNotMatch(answers, /8\.1690/, "stand-in points are not compared with the handout");
  const [, afterCs189] = /^Appendix.* pages (\d+)/m.exec(
    readText(folder, "out/cs189-hw12/pages.txt"),
  );
  assert.ok(Number(afterCs189) <= 27, "CS189's answers take at most 26 pages");
  assert.deepEqual(fs.readdirSync(path.join(folder, "out/cs189-hw12/spam")), [
    "submission.BUILT-IN-DATA-DO-NOT-SUBMIT.txt",
  ]);
});

test(
  "on the course's data, they give the course's results, which code.zip reproduces",
  needsOutsideData,
  async () => {
    const [folder, unpacked] = [folderWith(), folderWith()];
    await succeeds(
      psetbook(folder, "build", "cs189-hw12", "cs221-ps2", "--data", outside("course-data")),
    );
    assert.match(
      pdfOf(folder, "cs221-ps2"),
      /8\.1686\s+1 .* 0\.7910\s+10 .* 0\.3867[^]*8\.1690, 0\.7910 and 0\.3867/,
    );
    const text = pdfOf(folder, "cs189-hw12");
    assert.equal(text.match(/(Titanic|Spam) +[a-z]+ [a-z]+( +\d\d\.\d%){5}/g).length, 8);
    const [, titanic, spam] = /cross-validate\s+at\s+(\S+)%\s+and\s+(\S+)%/.exec(text);
    assert.ok(Number(titanic) >= 78 && Number(spam) >= 82, `${titanic}% and ${spam}%`);

    new AdmZip(path.join(folder, "out/cs189-hw12/code.zip")).extractAllTo(unpacked);
    const [command] = /node psetbook.*/.exec(readText(unpacked, "README.md"));
    await succeeds(start("sh", ["-c", command], { cwd: unpacked }).finished);
    for (const [file, lines] of [
      ["titanic/submission.txt", 310],
      ["spam/submission.txt", 5857],
    ]) {
      assert.match(readText(folder, "out/cs189-hw12", file), new RegExp(`^([01]\\n){${lines}}$`));
      assert.equal(
        readText(unpacked, "out/cs189-hw12", file),
        readText(folder, "out/cs189-hw12", file),
      );
    }
  },
);

test("the committed notebooks are small, and hold their outputs on the built-in data", () => {
  for (const name of Object.keys(PARTS)) {
    for (const file of fs
      .readdirSync(path.join(ROOT, "notebooks", name))
      .filter((entry) => entry.endsWith(".ipynb"))) {
      const text = readText(ROOT, "notebooks", name, file);
      assert.ok(text.length < 1e6, `${file} has ${text.length} bytes`);
      assert.doesNotMatch(
        text,
        /"origin": "course"|"output_type": "error"|iopub\.|"\/(home|Users|tmp)\//,
        file,
      );
      const counts = readJson(ROOT, "notebooks", name, file)
        .cells.filter((cell) => cell.outputs)
        .map((cell) => cell.execution_count);
      assert.deepEqual(
        counts,
        counts.map((_, k) => k + 1),
        file,
      );
    }
  }
});
