const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { folderWith } = require("../support/files");
const { startKernel } = require("./client");

const HELPER = `interface Row { x: number }

export function firstOf(rows: Row[]): number {
  return rows[0].x;
}`;

let kernel;
before(async () => (kernel = await startKernel(folderWith({ "lib/rows.ts": HELPER }))));
after(() => kernel.close());

/** The traceback, with the failing cell called "this cell". */
async function traceback(code) {
  const { error, reply } = await kernel.run(code);
  return error.traceback.map((line) =>
    line.replace(`cell [${reply.execution_count}]`, "this cell").trim(),
  );
}

test("an error shows each of the user's frames, with its cell or file, line and text", async () => {
  await kernel.run(`import { firstOf } from "./lib/rows";
    type Rows = { x: number }[];

    const head = (rows: Rows) =>
      firstOf(rows);`);
  assert.deepEqual(await traceback("await 0;\n// a comment\n[[]].map((rows) => head(rows));"), [
    "TypeError: Cannot read properties of undefined (reading 'x')",
    "at lib/rows.ts, line 4, in firstOf: return rows[0].x;",
    "at cell [1], line 5, in head: firstOf(rows);",
    "at this cell, line 3: [[]].map((rows) => head(rows));",
  ]);
});

test("the line is found for the library, a thrown string, an await, a timer and a drawing", async () => {
  await kernel.run('import { chart, Matrix } from "psetbook";');
  const lines = [
    "Matrix.from([[1], [2, 3]]);",
    'throw "plain text";',
    'await require("fs/promises").readFile("absent");',
    'await (async () => { await 0; JSON.parse("{"); })();',
    "setTimeout(() => (null as any).x, 1);",
    'void chart({ data: { values: [{}] }, transform: [{ calculate: "datum.a.b", as: "c" }], mark: "point" });',
    'import absent = require("node:fs"); absent.readFileSync("absent");',
  ];
  for (const line of lines) {
    const [, ...frames] = await traceback(`const one: number = 1;\n\n${line}\nconst two = 2;`);
    assert.deepEqual(frames, [`at this cell, line 3: ${line}`]);
  }
});

test("a message quotes names as they were typed, and a recursion and a cause are brief", async () => {
  await kernel.run("const thing: any = {};");
  assert.equal((await traceback("thing()"))[0], "TypeError: thing is not a function");
  assert.equal((await traceback("thing.go()"))[0], "TypeError: thing.go is not a function");
  assert.ok((await traceback("function again() { again(); }\nagain()")).length <= 4);
  const [, , cause] = await traceback('throw new Error("outer", { cause: new Error("inner") })');
  assert.equal(cause, "Caused by Error: inner");
});

test("an operator on arrays is refused with what to write", async () => {
  await kernel.run('import { np, Matrix } from "psetbook";\nlet a = np.array([1, 2]), b = a;');
  const advice = {
    "a + b": "a.add(b)",
    "a * 2": "a.mul(2)",
    "a * b": "a.mul(b), or a.matmul(b)",
    "1 - a": "np.array(1).sub(a)",
    "a > 0": "a.gt(0)",
    "a <= b": "a.le(b)",
    "a === 1": "a.eq(1)",
    "a -= b.mul(2)": "a = a.sub(b.mul(2))",
    "if (a.gt(0)) b = a;": "a.gt(0).any()",
    "a.gt(0) || a.lt(0)": "a.gt(0).or(a.lt(0))",
    "-a": "a.mul(-1)",
    "a[0]": "a.get(0)",
    "a[0] = 3": "a.set([0], value)",
    "a[0, 1]": "a.get(0, 1)",
    "const rows = [0, 1]; a.set(rows, 0)":
      "a.set([rows], value) for those rows, or a.set([...rows], value)",
    "[0] * 3": "Array(3).fill([0]).flat()",
    "0 < a.size < 3": "0 < a.size && a.size < 3",
    "const half = a.size // 2;": "Math.floor(a / 2)",
    "const queue = [1]; while (queue) queue.pop();": "queue.length",
    "Matrix.zeros(2, 2) / 2": "Matrix.zeros(2, 2).div(2)",
  };
  for (const [code, call] of Object.entries(advice)) {
    const { ename, evalue } = (await kernel.run(code)).error;
    assert.ok(ename === "CompileError" && evalue.includes(call), `${code}: ${evalue}`);
    assert.equal(evalue.split("\n").length, 2, evalue);
  }
  assert.equal(
    (await kernel.run('[a && b ? a === b : !a, a["shape"][0], a.data[1] * 2].join()')).stdout,
    "true,2,4\n",
  );
});
