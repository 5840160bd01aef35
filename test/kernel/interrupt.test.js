const assert = require("node:assert/strict");
const fs = require("node:fs");
const { after, before, test } = require("node:test");
const { isAlive, until } = require("../support/command");
const { folderWith } = require("../support/files");
const { startKernel } = require("./client");

const folder = folderWith({
  "spin.ts":
    "export async function spin(step: () => void) { for (;;) { await new Promise(setImmediate); step(); } }",
  "node_modules/slow/index.js": `exports.first = 1;
    globalThis.loads = (globalThis.loads ?? 0) + 1;
    console.log("going");
    for (const end = Date.now() + 1500; Date.now() < end; );
    exports.last = 2;`,
});

let kernel;
before(async () => {
  kernel = await startKernel(folder);
  await kernel.run(`import { setTimeout as sleep, setInterval as ticks } from "node:timers/promises";
    import { spin } from "./spin";
    let steps = 0;
    const step = () => void (steps++ === 0 && console.log("going"));`);
});
after(() => kernel.close());

async function interrupted(code) {
  const running = kernel.run(code);
  await until(() => running.soFar().stdout.includes("going") || running.soFar().reply);
  kernel.interrupt();
  const { error } = await running;
  assert.equal(error?.ename, "Interrupted", error?.evalue);
  return error;
}

const LOOPS = {
  "a busy loop": "for (;;) step();",
  "a loop that prints": "for (;;) { step(); console.log(steps); console.error(steps); }",
  "a loop of awaits": "for (let i = 0; ; i++) await Promise.resolve(step());",
  "a busy loop after an await": "async function f() { await 0; for (;;) step(); }\nawait f();",
  "a busy loop after a timer":
    "async function f() { await sleep(1); for (;;) step(); }\nawait f();",
  "a loop that sleeps, and catches": "for (;;) try { await sleep(1); step(); } catch {}",
  "a for await": "for await (const _ of ticks(1, 0, { ref: false })) step();",
  "a helper's loop": "await spin(step);",
  "a busy timer": "await new Promise(() => setTimeout(() => { for (;;) step(); }));",
  "an interval": "await new Promise(() => setInterval(step, 1));",
  "a chain of promises": "const next = () => Promise.resolve(step()).then(next);\nawait next();",
  "a child process": 'step(); require("child_process").spawnSync("sleep", ["600"]); for (;;);',
};

for (const [name, loop] of Object.entries(LOOPS)) {
  test(`an interrupt ends ${name} for good, and keeps the variables`, async () => {
    await interrupted(`steps = 0;\n${loop}`);
    const { stdout } = await kernel.run(
      "const seen = steps; await sleep(30); seen > 0 && steps === seen",
    );
    assert.equal(stdout, "true\n");
  });
}

test("an interrupt says where the cell was, and does nothing to an idle kernel", async () => {
  const { traceback } = await interrupted('console.log("going");\nwhile (steps > -1) {}');
  assert.match(traceback.at(-1), /line 2: while/);
  for (let k = 0; k < 3; k++) kernel.interrupt();
  await new Promise((resolve) => setTimeout(resolve, 1500));
  assert.equal((await kernel.run("1 + 1")).stdout, "2\n");
});

test("an interrupt that ends a cell by its child process spares the next cell", async () => {
  const running = kernel.run('require("child_process").execSync("touch started; sleep 600");');
  const next = kernel.run("await sleep(500); 2");
  await until(() => fs.existsSync(`${folder}/started`));
  kernel.interrupt();
  assert.equal((await running).reply.status, "error");
  assert.equal((await next).stdout, "2\n");
});

test("the next cell is spared even if the child dies long before the kernel hears", async () => {
  const command = '"echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600"';
  for (const wait of [
    `require("child_process").execSync(${command});`,
    `await require("util").promisify(require("child_process").exec)(${command});`,
  ]) {
    const [running, next] = [kernel.run(wait), kernel.run("await sleep(500); 2")];
    await until(() => fs.existsSync(`${folder}/pid`));
    process.kill(Number(fs.readFileSync(`${folder}/pid`, "utf8")), "SIGINT");
    fs.rmSync(`${folder}/pid`);
    await new Promise((resolve) => setTimeout(resolve, 200));
    kernel.child.kill("SIGINT");
    assert.equal((await running).error.ename, "Interrupted");
    assert.equal((await next).stdout, "2\n");
  }
});

test("a package that is loading is left whole", async () => {
  await interrupted('require("slow"); for (;;);');
  const { stdout } = await kernel.run('[require("slow").last, globalThis["loads"]].join()');
  assert.equal(stdout, "2,1\n");
});

test("tfjs's training stops, and gradients work afterwards", async () => {
  await kernel.run(`import * as tf from "@tensorflow/tfjs-node";
    const x = tf.ones([300, 300]), slope = tf.grad((w) => w.matMul(w).sum());`);
  const fit = `const model = tf.sequential({ layers: [tf.layers.dense({ units: 300, inputShape: [300] })] });
    model.compile({ loss: "meanSquaredError", optimizer: "sgd" });
    await model.fit(x, x, { epochs: 1e9, verbose: 0, callbacks: { onBatchEnd: step } });`;
  for (const loop of [fit, "for (;;) { tf.tidy(() => void slope(x)); step(); }"]) {
    await interrupted(`steps = 0;\n${loop}`);
    const { stdout, error } = await kernel.run(`const seen = steps; await sleep(300);
      [steps - seen, slope(x).dataSync()[0]].join()`);
    assert.equal(stdout, "0,600\n", error?.evalue);
  }
});

test("a busy kernel ends, with its children, when what started it is killed", async (t) => {
  const orphan = await startKernel(folder, (argv) => [
    process.execPath,
    "-e",
    `require("child_process").spawn(process.argv[1], process.argv.slice(2), { detached: true })`,
    ...argv,
  ]);
  t.after(orphan.close);
  const running = orphan.run(`const { pid } = require("child_process").spawn("sleep", ["600"]);
    console.log(JSON.stringify([process.pid, pid]));
    for (;;);`);
  running.catch(() => {});
  const pids = JSON.parse(await until(() => running.soFar().stdout));
  assert.ok(pids.every(isAlive));
  orphan.child.kill("SIGKILL");
  await until(() => !pids.some(isAlive));
});
