// psetbook as a package, outside its checkout.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const AdmZip = require("adm-zip");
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

async function install(source) {
  const folder = folderWith({ "package.json": "{}" });
  await run(folder, "npm", "install", source);
  const bin = path.join(folder, "node_modules/.bin/psetbook");
  return { folder, psetbook: (...args) => run(folder, bin, ...args) };
}

test("installed from a tarball, it builds every bundled assignment", async () => {
  const { folder, psetbook } = await install(await pack());
  assert.doesNotMatch(await psetbook("build"), /Warning/);
  assert.deepEqual(fs.readdirSync(path.join(folder, "out")), ["cs189-hw12", "cs221-ps2", "tour"]);
  const zip = new AdmZip(path.join(folder, "out/tour/code.zip"));
  assert.ok(zip.getEntry("work/tour/sunset.png"), "the zip has the data that the tour reads");
});

test("installed from a git URL, it makes an assignment and a starter, and builds", async () => {
  const { folder, psetbook } = await install(await repository());
  await psetbook("new", "hw1");
  await psetbook("build", "hw1");
  assert.match(
    pdfText(path.join(folder, "out/hw1/writeup.pdf")),
    /The least-squares line[^]*Appendix: code[^]*the formula agrees with the solver/,
  );
  assert.match(await psetbook("starter", "cs221-ps2", "practice"), /solution cells taken out/);
});
