const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { checkLoads } = require("../../scripts/setup/binding");
const { packagesIn } = require("../../scripts/setup/conda");
const { performMissing } = require("../../scripts/setup/set-up");
const { restoreLockFile } = require("../../scripts/setup/steps");
const { LAUNCHER, psetbook, start, succeeds, until } = require("../support/command");
const { folderWith, readText, ROOT } = require("../support/files");

test("a second start does nothing", async () => {
  assert.equal(await succeeds(psetbook(ROOT, "exec", "node", "-e", "")), "");
});

test("set-up goes on from the step that was interrupted, and redoes one whose input changed", async (t) => {
  t.mock.method(console, "error", () => {});
  t.mock.method(process.stderr, "write", () => true);
  const folder = folderWith();
  const done = [];
  const step = (title, key, run = () => done.push(title)) => ({
    title,
    key,
    run,
    stamp: path.join(folder, title),
  });
  const lock = path.join(folder, "lock");
  await assert.rejects(
    performMissing([step("a", "1"), step("b", "1", () => assert.fail("cut off"))], lock),
    /cut off/,
  );
  await performMissing([step("a", "1"), step("b", "1")], lock);
  await performMissing([step("a", "2"), step("b", "1")], lock);
  assert.deepEqual(done, ["a", "b", "a"]);
});

test("the lock admits one process at a time, and outlives none", async () => {
  const folder = folderWith({ count: "0" });
  const locked = (work) =>
    start(
      process.execPath,
      [
        "-e",
        `const fs = require("fs"); require(${JSON.stringify(path.join(ROOT, "scripts/setup/lock"))}).withLock("lock", ${work})`,
      ],
      { cwd: folder },
    );
  const killed = locked('() => { console.log("held"); return new Promise(() => {}); }');
  await until(() => killed.outputSoFar());
  killed.child.kill("SIGKILL");
  await killed.finished;
  const increment = `async () => {
    const seen = Number(fs.readFileSync("count"));
    await new Promise((resolve) => setTimeout(resolve, 60));
    fs.writeFileSync("count", String(seen + 1));
  }`;
  await Promise.all(Array.from({ length: 6 }, () => succeeds(locked(increment).finished)));
  assert.equal(readText(folder, "count"), "6");
});

test("a missing conda is named with the way to install it, and help needs none", async () => {
  const env = { PATH: folderWith(), PSETBOOK_HOME: folderWith(), MAMBA_EXE: "", CONDA_EXE: "" };
  const launch = (word) => start(process.execPath, [LAUNCHER, word], { env }).finished;
  assert.match(await succeeds(launch("--help")), /psetbook starter ASSIGNMENT DIR/);
  assert.deepEqual(fs.readdirSync(env.PSETBOOK_HOME), []);
  const { status, output } = await launch("build");
  assert.equal(status, 1);
  assert.match(output, /micromamba, mamba or conda is needed[^]*brew install micromamba/);
});

test("a lock file whose link was unpacked as text is restored, and a real link is kept", () => {
  const real = "scripts/setup/npm-lock.json";
  const unpacked = folderWith({ [real]: "{}", "package-lock.json": real });
  restoreLockFile({ workspace: unpacked });
  assert.equal(readText(unpacked, "package-lock.json"), "{}");

  const clone = folderWith({ [real]: "{}" });
  fs.symlinkSync(real, path.join(clone, "package-lock.json"));
  restoreLockFile({ workspace: clone });
  assert.equal(fs.readlinkSync(path.join(clone, "package-lock.json")), real);
  assert.equal(readText(clone, real), "{}");
});

test("every conda package has an upper bound", () => {
  const packages = packagesIn(path.join(ROOT, "environment.yml"));
  assert.ok(packages.length > 5);
  for (const spec of packages) assert.match(spec, /<\d|\w=\d/);
});

test("a binding that does not load fails its step", async () => {
  const file = path.join(folderWith({ "binding.node": "no library" }), "binding.node");
  await assert.rejects(checkLoads(process.execPath, file), /does not load.*glibc 2.28/);
});
