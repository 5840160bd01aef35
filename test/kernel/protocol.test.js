// Output, history, Tab and Shift+Tab, as they cross Jupyter's protocol.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { until } = require("../support/command");
const { folderWith, ROOT } = require("../support/files");
const { startKernel } = require("./client");

const folder = folderWith();
let kernel;
before(async () => (kernel = await startKernel(folder)));
after(() => kernel.close());

test("silent and store_history are followed, and the history can be asked for", async () => {
  const count = async (...args) => (await kernel.run(...args)).reply.execution_count;
  assert.equal(await count("const a = 1;"), 1);
  const silent = await kernel.run('const b = 2; console.log("hidden"); b', { silent: true });
  assert.deepEqual([silent.messages, silent.reply.execution_count], [[], 1]);
  const unstored = await kernel.run("a + b", { store_history: false });
  assert.deepEqual([unstored.stdout, unstored.reply.execution_count], ["3\n", 1]);
  assert.deepEqual([await count("a * 2"), await count("b"), await count("a * 2")], [2, 3, 4]);

  const history = async (request) => (await kernel.ask("history_request", request)).reply.history;
  assert.deepEqual(await history({ hist_access_type: "tail", n: 2 }), [
    [1, 3, "b"],
    [1, 4, "a * 2"],
  ]);
  assert.deepEqual(
    await history({ hist_access_type: "range", session: 0, start: 1, stop: 2, output: true }),
    [[1, 1, ["const a = 1;", null]]],
  );
  assert.deepEqual(await history({ hist_access_type: "search", pattern: "a *", unique: true }), [
    [1, 4, "a * 2"],
  ]);
});

test("many lines go in few messages, whole and in order", async () => {
  const { stdout, messages } = await kernel.run("for (let i = 0; i < 20000; i++) console.log(i);");
  assert.deepEqual(stdout.trim().split("\n").map(Number), [...Array(20000).keys()]);
  assert.ok(messages.length < 1000, `${messages.length} messages`);
});

test("a flood of text or displays is cut in the middle, and says how much", async () => {
  const { stdout } = await kernel.run("for (let i = 0; i < 50000; i++) console.log(i);");
  const lines = stdout.trim().split("\n");
  assert.match(lines[20000], /Left out here: 29,980 lines/);
  assert.deepEqual([lines[19999], lines[20001], lines.at(-1)], ["19999", "49980", "49999"]);
  const long = await kernel.run('"x".repeat(1e7)');
  assert.ok(long.stdout.length < 1e6 && /Left out here: 9,496,001 characters/.test(long.stdout));
  const shown = await kernel.run(
    'for (let i = 0; i < 2100; i++) require("tslab").display.text("x");',
  );
  assert.match(shown.stdout, /Left out here: 100 displays/);
});

test("in a headless run nothing is cut, and an endless loop fails at the limit", async (t) => {
  const headless = await startKernel(folder, (argv) => ["env", "PSETBOOK_HEADLESS=1", ...argv]);
  t.after(headless.close);
  assert.equal((await headless.run('"x\\n".repeat(5e4)')).stdout.length, 1e5 + 1);
  const { error } = await headless.run(
    'const line = "x".repeat(1e5);\nfor (;;) console.log(line);',
  );
  assert.match(error.traceback.join("\n"), /^OutputLimit: .*100 MB.*\n.*line 2/);
  assert.equal((await headless.run("line.length")).stdout, "100000\n");
});

test("the kernel is busy until the last of the cells that were sent together", async () => {
  const held =
    'console.log("held"); while (!require("fs").existsSync("go")) await new Promise((wake) => setTimeout(wake, 5));';
  const cells = ["await new Promise((wake) => setTimeout(wake, 100));", held].map((code) =>
    kernel.run(code),
  );
  await until(() => cells[1].soFar().stdout);
  assert.equal(kernel.states.at(-1), "busy");
  await kernel.ask("kernel_info_request");
  await until(() => kernel.states.at(-1) === "busy");
  fs.writeFileSync(path.join(folder, "go"), "");
  await cells[1];
  assert.equal(kernel.states.at(-1), "idle");
});

test("prints and a display's last update arrive while a loop is still busy", async () => {
  const running =
    kernel.run(`const { host } = require(${JSON.stringify(`${ROOT}/dist/lib/core/host`)});
    const replace = host.show({ data: {} });
    for (let i = 0; i <= 500; i++) { console.log(i); replace({ data: { "text/plain": "at " + i } }); }
    while (!require("fs").existsSync("seen")) for (let i = 0; i < 1e7; i++);`);
  await until(() => {
    const { stdout, ofType, error } = running.soFar();
    assert.equal(error, undefined);
    return (
      stdout.endsWith("500\n") &&
      ofType("update_display_data").at(-1)?.data["text/plain"] === "at 500"
    );
  });
  fs.writeFileSync(path.join(folder, "seen"), "");
  assert.equal((await running).reply.status, "ok");
});

test("half an emoji becomes U+FFFD, and one split between writes stays whole", async () => {
  const { stdout, error } = await kernel.run(String.raw`const half = "Win 💰 now".slice(0, 5);
    console.log(half, "\\ud83d");
    for (const byte of Buffer.from("💰")) process.stdout.write(Uint8Array.of(byte));
    throw new Error(half);`);
  assert.deepEqual([stdout, error.evalue], ["Win \uFFFD \\ud83d\n💰", "Win \uFFFD"]);
});

test("a child's inherited output and a write's callback arrive, in order", async () => {
  const { stdout, stderr } = await kernel.run(`import { execSync, spawn } from "node:child_process";
    console.log("a");
    execSync("echo b; echo note >&2", { stdio: "inherit" });
    await new Promise((done) => process.stdout.write("c\\n", done));
    await new Promise((done) => spawn("echo", ["d"], { stdio: [0, 1, 2] }).on("exit", done));
    process.stdout.write("650a", "hex", () => require("fs").writeSync(1, "f\\n"));
    void 0`);
  assert.deepEqual([stdout, stderr], ["a\nb\nc\nd\ne\nf\n", "note\n"]);
});

test("tfjs works in a cell, with no warning of its own", async () => {
  const { stdout, stderr, error } = await kernel.run(`import * as tf from "@tensorflow/tfjs-node";
    const model = tf.sequential({ layers: [tf.layers.dense({ units: 1, inputShape: [1] })] });
    tf.initializers.orthogonal({}).apply([50, 50]);
    model.compile({ loss: "meanSquaredError", optimizer: "sgd" });
    await model.fit(tf.ones([4, 1]), tf.ones([4, 1]), { verbose: 0 });
    tf.grad((x) => x.square().sum())(tf.tensor([3])).dataSync()[0]`);
  assert.deepEqual([stdout, stderr, error], ["6\n", "", undefined]);
});

/** The cursor is at the │. */
async function ask(type, marked) {
  const cursor_pos = [...marked].indexOf("│");
  const code = marked.replace("│", "");
  return { code, ...(await kernel.ask(type, { code, cursor_pos })).reply };
}

test("Tab puts in the right text, in a string and after any character", async () => {
  await kernel.run(`import { scatterChart } from "psetbook";
    const 𝐰eights = [1];
    function split(by: "gini" | "entropy", options?: { maxDepth: number }) {}`);
  const cases = {
    'split("en│")': 'split("entropy")',
    'split("gini", { max│ })': 'split("gini", { maxDepth })',
    'split("en│': 'split("entropy',
    'split("gini"); split("en│)': 'split("gini"); split("entropy)',
    "scatterChart([], { titl│": "scatterChart([], { title",
    "import { LogisticR│": "import { LogisticRegression",
    "import { np, LogisticR│ }": "import { np, LogisticRegression }",
    "const model = new LogisticR│": "const model = new LogisticRegression",
    "𝐰│": "𝐰eights",
    '"💰💰" + 𝐰eights.len│ + 1': '"💰💰" + 𝐰eights.length + 1',
    "process.cw│": "process.cwd",
    'import { RandomFor│ } from "psetbook"': 'import { RandomForest } from "psetbook"',
  };
  for (const [marked, expected] of Object.entries(cases)) {
    const { code, matches, cursor_start, cursor_end } = await ask("complete_request", marked);
    const characters = [...code];
    characters.splice(cursor_start, cursor_end - cursor_start, matches[0]);
    assert.equal(characters.join(""), expected);
  }
});

test("Shift+Tab gives the signature and the description, on a name or in its brackets", async () => {
  await kernel.run(`import { np, ridge, RandomForest } from "psetbook";
    /** Doubles it. */
    const double = (x: number) => 2 * x;
    const X = np.zeros([2, 2]);`);
  const described = (name) => new RegExp(`^${name}(<.*>)?\\(.*\\): .*\\n\\n\\S`, "s");
  const cases = {
    "ridge(X, │)": described("ridge"),
    "ridge(X, │": described("ridge"),
    "ridge(X, [double(│)])": /^double\(x: number\): number\n\nDoubles it\.$/,
    '"💰💰"; np.ex│p(X)': described("exp"),
    "np.linalg.solve(│)": described("solve"),
    "X.sum(│)": described("sum"),
    "new RandomForest(│)": described("new RandomForest"),
    "𝐰eights│": /^const 𝐰eights: number\[\]$/,
  };
  for (const [marked, expected] of Object.entries(cases))
    assert.match((await ask("inspect_request", marked)).data["text/plain"] ?? "", expected, marked);
});
