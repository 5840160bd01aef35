const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const {
  code,
  isAlive,
  markdown,
  notebook,
  psetbook,
  startPsetbook,
  succeeds,
  until,
} = require("../support/command");
const { folderWith, readJson, readText } = require("../support/files");

const ENDLESS = `const sleeper = require("child_process").spawn("sleep", ["600"]);
  require("fs").writeFileSync("pids", JSON.stringify([process.pid, process.ppid, sleeper.pid]));
  while (true) {}`;

async function assertNothingLeft(folder) {
  const pids = readJson(folder, "pids");
  assert.equal(pids.length, 3);
  await until(() => !pids.some(isAlive));
}

test("every notebook runs, and each failure names notebook, cell and cause", async () => {
  const failing = {
    throws: ['throw new Error("plain")', "Error: plain"],
    types: ['const n: number = "a"', "CompileError: line 1: Type 'string'"],
    rejects: ['void Promise.reject("unseen")', "Error: unseen"],
    timer: ['void setTimeout(() => { throw new Error("late"); }, 500)', "Error: late"],
    exits: ["process.exit(0)", "The kernel died"],
  };
  const folder = folderWith({
    "1.ipynb": notebook('console.error("a note")'),
    ...Object.fromEntries(
      Object.entries(failing).map(([name, [code]]) => [
        `2-${name}.ipynb`,
        notebook(markdown("# T"), code),
      ]),
    ),
    "3-sourceless.ipynb": notebook("1", { cell_type: "code", metadata: {} }),
    "4-excused.ipynb": notebook(
      code('require("psetbook").check("so", false)', ["raises-exception"]),
    ),
    "5-allowed.ipynb": notebook(
      code("throw 1", ["raises-exception"]),
      code("throw 2", ["skip-execution"]),
      'console.log("Win 💰 now".slice(0, 5))',
    ),
    "3-broken.ipynb": "<<<<<<< HEAD",
    "10.ipynb": notebook("1 + 1"),
  });
  const original = readText(folder, "2-throws.ipynb");
  const { status, output } = await psetbook(folder, "run", ".", "--save");
  assert.equal(status, 1);
  for (const [name, [, cause]] of Object.entries(failing))
    assert.match(output, new RegExp(`2-${name}.ipynb, cell 2 .*\\n +${cause}`));
  assert.match(output, /3-broken.ipynb cannot be read/);
  assert.match(output, /✓ 1\.ipynb.*\n +a note/);
  assert.match(output, /3-sourceless.ipynb, cell 2 has no "source"/);
  assert.match(output, /✗ 4-excused.ipynb, cell 1 /);
  assert.match(output, /✓ 5-allowed.*\n.*Cell 1 threw.*\n.*cell 2 .* not checked/);
  assert.deepEqual(readJson(folder, "5-allowed.ipynb").cells[2].outputs[0].text, ["Win \uFFFD\n"]);
  assert.match(output, /3 passed, 8 failed/);
  assert.doesNotMatch(output, /Traceback|node_modules|\bat \S+ \(/);
  assert.deepEqual(readJson(folder, "10.ipynb").cells[0].outputs[0].text, ["2\n"]);
  assert.equal(readText(folder, "2-throws.ipynb"), original);
});

test("a notebook is written only with --save, and not if it was edited meanwhile", async () => {
  const folder = folderWith({
    "a.ipynb": notebook("1"),
    "b.ipynb": notebook('require("fs").appendFileSync("b.ipynb", " ")'),
  });
  await succeeds(psetbook(folder, "run", "a.ipynb"));
  assert.equal(readText(folder, "a.ipynb"), notebook("1"));
  const { status, output } = await psetbook(folder, "run", "b.ipynb", "--save");
  assert.deepEqual([status, readText(folder, "b.ipynb").endsWith("} ")], [1, true]);
  assert.match(output, /edited while it ran/);
});

test("a cell that never ends is stopped at the limit, with no process left", async () => {
  const folder = folderWith({ "a.ipynb": notebook(ENDLESS) });
  const { status, output } = await psetbook(folder, "run", "a.ipynb", "--timeout", "8");
  assert.equal(status, 1);
  assert.match(output, /a.ipynb, cell 1 .*\n.*limit of 8 s/);
  await assertNothingLeft(folder);
});

test("Ctrl-C leaves no process, no temporary file and no results", async () => {
  const [folder, TMPDIR] = [folderWith({ "hw/a.ipynb": notebook(ENDLESS) }), folderWith()];
  const { child, finished } = startPsetbook(folder, ["build", "hw"], { TMPDIR });
  await until(() => fs.statSync(path.join(folder, "hw/pids"), { throwIfNoEntry: false })?.size);
  child.kill("SIGINT");
  assert.equal((await finished).status, 130);
  await assertNothingLeft(path.join(folder, "hw"));
  assert.deepEqual([fs.readdirSync(TMPDIR), fs.readdirSync(folder)], [[], ["hw"]]);
});

test("when the launcher is killed, all that it started ends", async () => {
  const [folder, TMPDIR] = [folderWith({ "a.ipynb": notebook(ENDLESS) }), folderWith()];
  const { child, finished } = startPsetbook(folder, ["run", "a.ipynb"], { TMPDIR });
  await until(() => fs.statSync(path.join(folder, "pids"), { throwIfNoEntry: false })?.size);
  child.kill("SIGKILL");
  await finished;
  await assertNothingLeft(folder);
  assert.deepEqual(fs.readdirSync(TMPDIR), []);
});

test("a wrong call exits with 2, and says what is wrong", async () => {
  const folder = folderWith({ "hw/a.ipynb": notebook("1"), "empty/x.txt": "" });
  const calls = [
    [[], /name a command/],
    [["bild"], /no command "bild"/],
    [["build", "--date", "x"], /--date/],
    [["run"], /an argument is missing/],
    [["run", "hw", "--timeout", "soon"], /--timeout takes seconds/],
    [["build", "nowhere"], /nothing at "nowhere"/],
    [["build", "empty"], /holds no notebook/],
    [["build", "hw", "--data", "empty"], /none of the course's files/],
    [["build", "hw", "--out", "."], /"hw" is not from an earlier build/],
    [["new", "hw"], /is there already/],
    [["starter", "cs221-ps2", "hw"], /is there already/],
    [["exec", "no-such-program"], /cannot run/],
  ];
  for (const [args, message] of calls) {
    const { status, output } = await psetbook(folder, ...args);
    assert.equal(status, 2, output);
    assert.match(output, message);
  }
  assert.deepEqual(fs.readdirSync(path.join(folder, "hw")), ["a.ipynb"]);
});

test("exec runs in the current folder with the library, and passes on the status", async () => {
  const folder = folderWith({
    "a.mjs": 'import { sum } from "psetbook"; process.exit(sum([3, 4]));',
  });
  assert.equal((await psetbook(folder, "exec", "node", "a.mjs")).status, 7);
});
