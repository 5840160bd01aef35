const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { npy, zipOf } = require("../support/array-files");
const { start, succeeds } = require("../support/command");
const { folderWith, ROOT } = require("../support/files");

const files = folderWith({
  "good.zip": zipOf({
    "hw/data/Helper.npy": npy([1, 1], [1]),
    "__MACOSX/helper.npy": "junk",
    "hw/notes.txt": "",
  }),
  "other/helper.npy": npy([1, 1], [4]),
  "outside.zip": zipOf({ "../helper.npy": npy([1, 1], [2]) }),
  "bad/helper.npy": npy([1, 1], [3]),
  "bad/spam_data.mat": "not a MAT file",
});

/** A user whose cache and data folders are the test's own. Nothing here needs an environment. */
function newUser(present = {}) {
  const root = folderWith(present);
  const env = {
    XDG_CACHE_HOME: path.join(root, "cache"),
    XDG_DATA_HOME: path.join(root, "share"),
    // The launcher names its home to every program, also when it is the usual one.
    PSETBOOK_HOME: path.join(root, "cache/psetbook"),
    PSETBOOK_DATA: "",
  };
  const node = (...args) => start(process.execPath, args, { cwd: files, env }).finished;
  const evaluate = (file, call) =>
    node("-p", `require(${JSON.stringify(path.join(ROOT, file))})${call}`);
  return {
    env,
    store: path.join(root, "share/psetbook/data"),
    add: (given) => node(path.join(ROOT, "dist/scripts/main.js"), "data", "add", given),
    // Set-up itself, which comes no further than the move for want of conda.
    launch: () =>
      start(process.execPath, [path.join(ROOT, "scripts/psetbook.js"), "exec", "true"], {
        env: { ...env, PATH: "", MAMBA_EXE: "", CONDA_EXE: "" },
      }).finished,
    image: () => succeeds(evaluate("dist/lib", ".loadSparseImage().source.origin")),
  };
}

test("data add stores files out of the cache, says what it replaces, and stores none of a bad lot", async () => {
  const { add, store, env, image } = newUser();
  assert.match(await succeeds(add("good.zip")), /Sparse image: stored helper.npy/);
  assert.match((await add("outside.zip")).output, /points outside/);
  assert.match((await add("bad")).output, /spam_data.mat: this is not/);
  assert.match(await succeeds(add("good.zip")), /helper.npy was already stored/);
  assert.match(await succeeds(add("other")), /replaced the stored helper.npy/);
  assert.deepEqual(fs.readdirSync(store), ["helper.npy"]);
  assert.ok(!fs.existsSync(env.XDG_CACHE_HOME));
  assert.match(await image(), /course\n$/);
  env.PSETBOOK_HOME = folderWith();
  assert.match(await image(), /built-in\n$/, "a home of one's own is a clean start");
});

test("files that version 0.1 stored in the cache are moved whole, and none is lost", async () => {
  const { launch, store, env, image } = newUser({
    "cache/psetbook/data/helper.npy": npy([1, 1], [7]),
    "cache/psetbook/data/points1.mat": "newer",
    "share/psetbook/data/points1.mat": "older",
  });
  assert.match((await launch()).output, /have moved to/);
  assert.doesNotMatch((await launch()).output, /have moved to/);
  fs.rmSync(env.XDG_CACHE_HOME, { recursive: true });
  const stored = fs.readdirSync(store).map((name) => fs.readFileSync(path.join(store, name)));
  assert.deepEqual(stored, [npy([1, 1], [7]), Buffer.from("newer"), Buffer.from("older")]);
  assert.match(await image(), /course\n$/);
});
