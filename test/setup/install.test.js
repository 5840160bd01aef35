// psetbook as a package, outside its checkout.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pdfText, start, succeeds } = require("../support/command");
const { folderWith, ROOT } = require("../support/files");

const run = (cwd, program, ...args) => succeeds(start(program, args, { cwd }).finished);

async function pack() {
  const folder = folderWith();
  await run(ROOT, "npm", "pack", "--pack-destination", folder);
  return path.join(folder, fs.readdirSync(folder)[0]);
}

/** A repository of the working tree, so that what is not committed yet is tested too. */
async function repository() {
  const folder = folderWith();
  for (const name of fs
    .readdirSync(ROOT)
    .filter((entry) => !["node_modules", "dist", "out", ".git"].includes(entry))) {
    fs.cpSync(path.join(ROOT, name), path.join(folder, name), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
  await run(
    folder,
    "sh",
    "-c",
    "git init && git add . && git -c user.name=test -c user.email=test@example.invalid commit --no-gpg-sign -m all",
  );
  return `git+file://${folder}`;
}

for (const [way, source] of Object.entries({
  "npm pack's tarball": pack,
  "a git URL": repository,
})) {
  test(`installed from ${way}, it makes an assignment and builds it`, async () => {
    const folder = folderWith({ "package.json": "{}" });
    await run(folder, "npm", "install", await source());
    const bin = path.join(folder, "node_modules/.bin/psetbook");
    await run(folder, bin, "new", "hw1");
    await run(folder, bin, "build", "hw1");
    assert.match(
      pdfText(path.join(folder, "out/hw1/writeup.pdf")),
      /The least-squares line[^]*Appendix: code[^]*the formula agrees with the solver/,
    );
    assert.match(
      await run(folder, bin, "starter", "cs221-ps2", "practice"),
      /solution cells taken out/,
    );
  });
}
