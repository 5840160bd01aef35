// Cells mean what the same code means as one script.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const vm = require("node:vm");
const ts = require("typescript");
const { folderWith, readText, ROOT } = require("../support/files");
const { startKernel } = require("./client");
const { generateProgram, splitIntoCells } = require("./programs");

const root = folderWith({
  "common/np.ts": "export const twice = (x: number): number => 2 * x;",
  "hw/a.ts": `import { b } from "./b";
    import settings from "./settings.json";
    export const total = () => b + settings.n;`,
  "hw/b.ts": "export const b = 1;",
  "hw/settings.json": '{ "n": 10 }',
  "hw/counter.ts": "export let count = 0;\nexport function raise() { count++; }",
  "hw/shapes.d.ts": "export interface Point { x: number }",
  "hw/plain.js": "module.exports = { five: 5 };",
  "hw/tools/index.ts": "export default class Tool { size = 3; }",
});
const write = (name, text) => fs.writeFileSync(path.join(root, "hw", name), text);

let kernel;
before(async () => (kernel = await startKernel(path.join(root, "hw"))));
after(() => kernel.close());

async function printed(...cells) {
  let text = "";
  for (const cell of cells) {
    const { stdout, error } = await kernel.run(cell);
    assert.equal(error?.traceback.join("\n"), undefined, cell);
    text += stdout;
  }
  return text.trim();
}
const refusal = async (cell) => (await kernel.run(cell)).error?.evalue;

test("generated programs give the values of one script, however they are split", async (t) => {
  // A kernel of its own, since the programs take names such as Map.
  const { run, close } = await startKernel();
  t.after(close);
  for (let seed = 1; seed <= 20; seed++) {
    const statements = generateProgram(seed, 25);
    const script = `(async function () { "use strict";\n${statements.join("\n")}\n})()`;
    let expected;
    await vm.runInNewContext(ts.transpile(script, { target: ts.ScriptTarget.ES2022 }), {
      console: { log: (text) => (expected = `${text}\n`) },
    });
    assert.ok(expected.length > 20);
    let last;
    for (const cell of splitIntoCells(statements, seed)) {
      last = await run(cell);
      assert.equal(last.error?.traceback.join("\n"), undefined, `seed ${seed}:\n${cell}`);
    }
    assert.equal(last.stdout, expected, `seed ${seed}`);
  }
});

test("an earlier function follows a class, an enum or an import that is declared again", async () => {
  const model = (n) => `class Model { private n = ${n}; get size() { return this.n; } }`;
  const cells = [
    `${model(1)}\nenum Kind { A = 1 }\nimport { sum as fold } from "psetbook";
    const sizes = (given: Model) => [given.size, new Model().size, Kind.A, fold([2, 4])].join();`,
    `${model(2)}\nenum Kind { A = 5 }\nimport { mean as fold } from "psetbook";\nsizes(new Model())`,
  ];
  assert.equal(await printed(...cells), "2,2,5,3");
  assert.equal(await refusal(`${model(3)}\nthrow new Error("no");`), "no");
  assert.equal(await printed("sizes(new Model())"), "3,3,5,3");
});

test("a const enum is followed too, and no name is the kernel's own", async () => {
  const cells = [
    "const enum Side { Left = 1 }\nconst $$left = 5, left = () => Side.Left;",
    "const enum Side { Left = 2 }\nleft() + $$left",
  ];
  assert.equal(await printed(...cells), "7");
});

test("a name keeps the type that it was given, and a type and a value can share a name", async () => {
  const cells = [
    "const first = 1; type Pair = [number, number];",
    "const second = first + 1; const Pair = (x: number): Pair => [x, x];",
    'const first = "s" + second; class Model {}',
    "const pair: Pair = Pair(second); first.toUpperCase() + second.toFixed(1) + pair",
  ];
  assert.equal(await printed(...cells), "S22.02,2");
  assert.match(await refusal("second = 3"), /it is a constant/);
  assert.match(await refusal("const text: string = second"), /'number' is not assignable/);
});

test("a long chain of cells is still checked after the checker is renewed", async () => {
  await printed("const link = 0;");
  await Promise.all(
    Array.from({ length: 600 }, (_, k) => kernel.run(`const link${k + 1} = link${k || ""} + 1;`)),
  );
  assert.equal(await printed("class Model {}\nlink600"), "600");
  assert.match(await refusal("link600.length"), /does not exist on type 'number'/);
});

test("a global that a cell declares reaches later cells", async () => {
  const declare = "declare global { var seen: number }\nglobalThis.seen = 4;\nvoid 0";
  assert.equal(await printed(declare, "seen + 1"), "5");
});

test("importing again takes up an edit to any file behind the import, and no other", async () => {
  const again = 'import { total } from "./a";\nimport { count, raise } from "./counter";\ntotal()';
  assert.equal(await printed(again, "raise(); raise(); count"), "11\n2");
  write("b.ts", "export const b = 2;");
  assert.equal(await printed(again), "12");
  write("settings.json", '{ "n": 20 }');
  assert.equal(await printed(again, "count"), "22\n2");
  write("b.ts", 'export const b: number = "two";');
  assert.match(await refusal(again), /^b\.ts, line 1: Type 'string'.*\n +export const b/);
  assert.equal(await printed("total()"), "22");
});

test("helpers are found above the folder, in any form, and once they exist", async () => {
  const cell = `import { twice } from "../common/np.js";
    import type { Point } from "./shapes";
    import plain, { five } from "./plain";
    import Tool from "./tools";
    import * as fs from "node:fs";
    const point: Point = { x: (await import("./counter")).count * 0 + require("./plain").five };
    [twice(point.x), plain.five + five, new Tool().size, fs.existsSync("a.ts")].join()`;
  assert.equal(await printed(cell), "10,10,3,true");
  assert.match(await refusal('import { late } from "./late";'), /Cannot find module/);
  write("late.ts", "export const late = 7;");
  assert.equal(await printed('import { late } from "./late";\nlate'), "7");
});

test("a @module cell is a helper, and fails on a type error", async () => {
  const define = (value) => `/** @module made */\nexport const made: number = ${value};`;
  const use = 'import { made } from "./made";\nmade';
  assert.equal(await printed(define(1), use, define(2), use), "1\n2");
  assert.match(await refusal(define('"x"')), /line 2: Type 'string' is not assignable/);
  assert.equal(await printed(use), "2");
});

test("the library's types add to no other scope, as their late loading assumes", () => {
  const library = path.join(ROOT, "dist/lib");
  const adding = fs
    .readdirSync(library, { recursive: true })
    .filter((name) => name.endsWith(".d.ts"))
    .filter((name) => /^declare (global|module)/m.test(readText(library, name)));
  assert.deepEqual(adding, []);
});

test("types that load late are checked like any other", async (t) => {
  const { run, close } = await startKernel();
  t.after(close);
  const frame = await run('import { readCsv } from "psetbook";\nreadCsv("t.csv").shape.toFixed()');
  assert.match(frame.error.evalue, /'toFixed' does not exist/);
  assert.equal((await run("console.table([]); process.pid > 0")).error, undefined);
  assert.match((await run("process.pid.length")).error.evalue, /does not exist on type 'number'/);
});
