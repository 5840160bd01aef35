// A Python habit gives Python's answer or an error, however its operands are hidden.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { Random } = require("psetbook");
const { folderWith } = require("../support/files");
const { startKernel } = require("./client");
const { HABITS, hiddenProgram, SET_UP, SOUND } = require("./habits");

const ROUNDS = Number(process.env.PSETBOOK_TEST_ROUNDS ?? 3);

let kernel;
before(async () => {
  kernel = await startKernel(
    folderWith({
      "t.csv": "zero,name\n0,x\n0,y\n0,z",
      "score.ts": `export let total = 0;
        export function score(predicted, y) { total += 1; return predicted == y; }`,
      "step.js": "exports.step = (w, g) => w - 0.1 * g;",
    }),
  );
  assert.equal((await kernel.run(SET_UP)).error, undefined);
});
after(() => kernel.close());

async function* outcomes(programs, seed) {
  const random = new Random(seed);
  for (const program of programs) {
    for (let round = 0; round < ROUNDS; round++) {
      const code = hiddenProgram(program, random);
      yield { code, python: program.python, ...(await kernel.run(code)) };
    }
  }
}

test("each habit gives Python's answer, or an error that says what to write", async () => {
  const [wrong, errors] = [[], { CompileError: 0, TypeError: 0 }];
  for await (const { code, python, stdout, error } of outcomes(HABITS, 1)) {
    if (error) errors[error.ename]++;
    const isRight = error
      ? /\b(write|compare|end with) /i.test(error.evalue)
      : stdout === `${python}\n`;
    if (!isRight) wrong.push(`${code}\n=> ${error?.evalue ?? stdout}`);
  }
  assert.equal(wrong.join("\n\n"), "");
  assert.ok(errors.CompileError > 0 && errors.TypeError > 100, JSON.stringify(errors));
});

test("sound programs still run", async () => {
  const wrong = [];
  for await (const { code, python, stdout, error } of outcomes(SOUND, 2))
    if (error || stdout !== `${python}\n`) wrong.push(`${code}\n=> ${error?.evalue ?? stdout}`);
  assert.equal(wrong.join("\n\n"), "");
});

test("a type that is wrong hides nothing, and helpers are guarded too", async () => {
  const tracebackOf = async (code) => (await kernel.run(code)).error.traceback.join("\n");
  assert.match(
    await tracebackOf("const isOne = (x: number) =>\n  x === 1;\n[...np.ones([2, 1])].map(isOne);"),
    /Write x.eq\(1\).*\n.*line 2, in isOne/,
  );
  assert.match(
    await tracebackOf('import { score } from "./score";\nscore([1, 2], [1, 2]);'),
    /Write np.equal\(predicted, y\).*\n.*at score.ts, line 2, in score/,
  );
  assert.match(await tracebackOf('require("./step").step([1], [1]);'), /at step.js, line 1/);
  const { stdout } = await kernel.run(
    'import { score, total } from "./score";\nscore(1, 1) && total',
  );
  assert.equal(stdout, "2\n");
});

test("guards keep the order of evaluation, `this`, and V8's messages", async () => {
  const { stdout, error } = await kernel.run(`const log: string[] = [];
    const noted = (name: string, value: any) => (log.push(name), value);
    const box: any = { get n() { return noted("get", 1); }, set n(x) { noted("set" + x, 0); } };
    noted("box", box)[noted("key", "n")] += noted("right", 2);
    box.n ||= noted("never", 0);
    let depth = 0, x: any = 1;
    class Tree { #own = noted("own", depth++); size: number = noted("a", depth) + (depth < 2 ? (new Tree() as any).size : 0);
      grow(by = noted("b", 1) * noted("c", 2)) { return (this.#own += by); } }
    const methods: any = [function () { return this.length; }];
    const tree = new Tree();
    console.log(x + (x = 5), tree.size, tree.grow(), methods[0](), log.join(" "));
    methods[0].absent();`);
  assert.equal(stdout, "6 3 2 1 box key get right set3 get own a own a b c\n");
  assert.equal(error.evalue, "methods[0].absent is not a function");
});

test("numeric loops whose types are known are compiled with no guard", async () => {
  const loops = `function work(A: number[][], x: Float64Array, rate: number): number {
      let total = 0;
      for (let i = 0; i < A.length; i++)
        for (let j = 0; j < x.length; j++) x[j] -= rate * Math.abs(A[i][j]);
      for (const value of x) if (value === rate || !value) total += value;
      return rate < 1 ? total : work(A, x, rate / 2);
    }
    String(work).includes("psetbookGuard")`;
  assert.equal((await kernel.run(loops)).stdout, "false\n");
  const untyped = loops.replace(/: (number\[\]\[\]|Float64Array|number)/g, "");
  assert.equal((await kernel.run(untyped)).stdout, "true\n");
});
