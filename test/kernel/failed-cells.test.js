// What is left after a cell fails, and after a name is declared again.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { until } = require("../support/command");
const { startKernel } = require("./client");

let kernel;
before(async () => (kernel = await startKernel()));
after(() => kernel.close());

async function printed(code) {
  const { stdout, stderr, error } = await kernel.run(code);
  assert.deepEqual([error?.evalue, stderr], [undefined, ""], code);
  return stdout.trim();
}

/** Gives the error, and the cell's name as messages give it. */
async function failure(code) {
  const { error, reply } = await kernel.run(code);
  assert.ok(error, code);
  return { ...error, label: `cell [${reply.execution_count}]` };
}

test("an interrupted cell's variables hold what it computed", async () => {
  await printed('const w = "old", losses = "old";');
  const running = kernel.run(`let w = 0;
    const losses: number[] = [];
    for (;;) if (++w <= 3) losses.push(w); else if (w === 4) console.log("going");`);
  await until(() => running.soFar().stdout);
  kernel.interrupt();
  assert.equal((await running).error.ename, "Interrupted");
  assert.equal(await printed("[w > 3, losses.map((x) => x.toFixed())].join()"), "true,1,2,3");
});

test("what ran before an error stays, and an old value comes with a warning", async () => {
  await printed("const grad = () => 1, late = 5; class Late { n = 1; }");
  const { label } = await failure(`const grad = () => 2;
    if (grad() === 2) throw new Error("check");
    const late = "new", fresh = 1;
    class Late { m = 2; }
    function readsFresh() { return fresh; }`);
  assert.equal(await printed("grad()"), "2");
  const { stdout, stderr } = await kernel.run("late.toFixed(1) + new Late().n");
  assert.equal(stdout, "5.01\n");
  assert.ok(stderr.includes(`late still has its earlier value, because ${label} failed`), stderr);
  for (const code of ["fresh + 1", "readsFresh()"])
    assert.ok((await failure(code)).evalue.includes(`It is declared in ${label}, which failed.`));
  assert.equal(await printed("const fresh = 7;\nreadsFresh() + late"), "12");
});

test("the imports of a cell that does not compile hold, even beside a wrong one", async () => {
  const { label, evalue } = await failure(`import { np, noSuchThing } from "psetbook";
    import * as path from "node:path";
    import { absent } from "./absent";
    const X: string = np.ones(2);`);
  assert.match(evalue, /noSuchThing/);
  assert.equal(await printed("np.ones(2).sum() + path.sep"), "2/");
  const { evalue: later } = await failure("X.length");
  assert.ok(later.startsWith(`line 1: Cannot find name 'X'. It is declared in ${label}`), later);
});

test("a function that no longer fits a new declaration names its cell", async () => {
  const train = "function train() {\n  return loss(3) + size.length;\n}";
  const { reply } = await kernel.run(`const loss = (w) => w * w, size = [1];\n${train}`);
  const stale = `line 3 of cell [${reply.execution_count}] no longer fits`;
  for (const changed of [
    "function loss(w: number, lambda: number) { return w * lambda; }",
    "const loss = (w: number) => ({ value: w });",
    "const loss = () => 1;",
  ]) {
    const { ename, evalue } = await failure(`${changed}\ntrain()`);
    assert.ok(ename === "StaleCell" && evalue.includes(stale), evalue);
    assert.equal((await failure("train()")).ename, "StaleCell");
  }
  assert.equal(await printed('const loss = (w, by = 2) => w * by, size = "ab";\ntrain()'), "8");
  await printed("class Box { private n = 1; }\nconst make = (): Box => new Box();");
  await printed("class Box { private n = 2; m = 3; }\nmake();void 0");
  assert.equal((await failure("class Box { constructor(n) {} }\nmake()")).ename, "StaleCell");
});
