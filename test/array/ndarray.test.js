const assert = require("node:assert/strict");
const { test } = require("node:test");
const { inspect } = require("node:util");
const library = require("psetbook");
const { start, succeeds } = require("../support/command");

const { Matrix, NDArray, np, Random } = library;
const A = np.arange(6).reshape(2, 3);
const v = np.array([1, 2, 3]);

function assertRefused(cases) {
  for (const [mistake, message] of cases) assert.throws(mistake, message, String(mistake));
}

test("mistakes that NumPy or JavaScript let through are refused, with what to write", () => {
  assertRefused([
    [() => v.reshape(3, 1).sub(v), /3 × 1.*would give 3 × 3.*ravel\(\)/],
    [() => np.where(v.gt(1), v.reshape(3, 1), 0), /would give 3 × 3/],
    [() => A.add([1, 2]), /2 × 3 and 2 \(a vector\).*reshape\(-1, 1\)/],
    [() => A + A, /a\.add\(b\)/],
    [() => -v, /a\.neg\(\)/],
    [() => v > 1, /Operators/],
    [() => Math.exp(v), /Operators/],
    [() => v[0], /a\.get\(i, j\)/],
    [() => v[v.gt(1)], /Brackets/],
    [() => (v[0] = 1), /a\.set/],
    [() => np.array([[1, 2], [3]]), /Row 1 has 1 entries, but row 0 has 2/],
    [() => np.array([[[1]], [2]]), /Ragged/],
    [() => np.array([1, [2]]), /Ragged/],
    [() => np.array([v, A]), /Ragged/],
    [() => np.array([1, "2"]), /Entry 1 is "2"/],
    [() => np.array([1, null]), /Entry 1 is null/],
    [() => np.array([1], [2]), /one list/],
    [() => v.add(undefined), /undefined is not an array/],
    [() => A.get(2, 0), /no row 2.*2 × 3/],
    [() => np.stack([v, v], { axes: 1 }), /axes/],
    [() => np.random.defaultRng(-1), /seed/],
    [() => np.random.choice(["a"], [2, 2]), /one number/],
    [() => A.get(0), /one index for each axis/],
    [() => A.at(0, -4), /no column -4/],
    [() => v.at([0, 1.5]), /whole number/],
    [() => v.at([true, false]), /mask of shape 2/],
    [() => v.at(v === 1), /a\.eq\(b\)/],
    [() => A.at("1:, 0"), /one argument for each axis/],
    [() => v.set([0, 1], 5), /a\.set\(\[\[i, j\]\]/],
    [() => A.set(0, [1, 2]), /do not broadcast/],
    [() => A.selectRows([-1]), /no row -1/],
    [() => A.reshape(4, -1), /2 × 3 into 4 × -1/],
    [() => A.reshape(-1, -1), /Cannot reshape/],
    [() => A.matmul(A), /2 × 3 by 2 × 3/],
    [() => A.dot(A), /2 × 3 by 2 × 3/],
    [() => A.sum(2), /no axis 2/],
    [() => A.max(A), /np.maximum/],
    [() => A.sum({ axes: 0 }), /axes/],
    [() => A.sum(0, { keepDims: true }), /no option "keepDims"/],
    [() => np.max(v, v), /np\.maximum/],
    [() => np.zeros(2, 3), /\[2, 3\]/],
    [() => np.zeros(2.5), /cannot have the shape/],
    [() => np.zeros([1e5, 1]).add(np.zeros([1, 1e5])), /past the limit/],
    [() => np.hstack([A, [1, 2]]), /columnStack/],
    [() => np.concatenate(v, v), /list of one or more arrays|no axis/],
    [
      () =>
        np.linalg.cholesky([
          [1, 2],
          [2, 1],
        ]),
      /not positive definite/,
    ],
    [
      () =>
        np.linalg.eigh([
          [1, 2],
          [3, 4],
        ]),
      /not symmetric/,
    ],
    [
      () =>
        np.linalg.eig([
          [0, -1],
          [1, 0],
        ]),
      /complex/,
    ],
    [() => np.linalg.svd([[NaN]]), /NaN at row 0, column 0/],
    [() => np.linalg.inv(A), /square/],
    [() => np.linalg.svd(np.ones([60000, 2])), /fullMatrices: false/],
    [() => np.random.randint(0), /no whole number/],
    [() => np.random.normal(0, 1, 2, 3), /one list/],
    [() => np.random.normal({ mean: 1, size: 2 }), /no option "mean"/],
    [() => np.random.choice(3, { p: [1, 1, 1] }), /add up to 1/],
    [() => np.random.choice(3, 4, { replace: false }), /4 of 3/],
    [() => new NDArray([1, 2]), /np\.array/],
  ]);
  assert.deepEqual([A.length, v.length], [2, 3]);
});

test("the list helpers take arrays, survive extreme sizes, and refuse bad arguments", () => {
  const { add, argmax, linspace, maxBy, mean, median, norm, range, scale, std, sum } = library;
  assert.deepEqual(
    [sum(v), mean(v), median(v), std(v), argmax(v), add(v, v)],
    [6, 2, 2, 1, 2, [2, 4, 6]],
  );
  for (const unit of [1e200, 1e-200]) {
    assert.ok(Math.abs(norm([3 * unit, 4 * unit]) / unit - 5) < 1e-14);
    assert.ok(Math.abs(std(v.mul(unit)) / unit - 1) < 1e-14);
  }
  const random = new Random(1);
  assertRefused([
    [() => sum(A), /2 × 3.*ravel/],
    [() => median([]), /empty/],
    [() => std([1]), /only one/],
    [() => scale(v, [2]), /factor/],
    [() => maxBy([1], () => "a"), /score of item 0/],
    [() => linspace(0, NaN, 3), /each end/],
    [() => range(1e12), /past the limit/],
    [() => random.integer(0), /1 or more/],
    [() => random.integer(2.5), /whole number/],
    [() => random.integer(1, 6), /only a count/],
    [() => random.uniform(5), /lower first/],
    [() => random.normal(0, -1), /standard deviation/],
    [() => random.shuffle(5), /range\(n\)/],
    [() => random.weightedIndices(["1"], 1), /not a number/],
  ]);
});

test("np.random's functions work apart from it", () => {
  const { rand, seed } = np.random;
  seed(5);
  assert.equal(rand(), new np.random.RandomState(5).rand());
});

test("every array of two axes is a Matrix", () => {
  assert.deepEqual(
    [A instanceof Matrix, v instanceof Matrix, Matrix.identity(2) instanceof NDArray],
    [true, false, true],
  );
});

test("frames and columns become arrays, with NaN for what is missing", () => {
  const [{ DataFrame }, pl] = [require("danfojs-node"), require("nodejs-polars")];
  const columns = { a: [1, 2], b: [0.5, null] };
  const [danfo, polars] = [new DataFrame(columns), pl.DataFrame(columns)];
  for (const frame of [danfo, polars])
    assert.deepEqual(np.array(frame).toArray(), [
      [1, 0.5],
      [2, NaN],
    ]);
  for (const column of [danfo.column("b"), polars.getColumn("b")])
    assert.deepEqual(np.array(column).toArray(), [0.5, NaN]);
  assert.throws(() => np.array(new DataFrame({ name: ["Ada"] })), /"Ada", not a number/);
});

test("an array prints as aligned columns, and a large one as its corners", () => {
  const Q = np.array([
    [1, -4.020691e-17],
    [-12.5, 1],
  ]);
  assert.equal(inspect(Q), "Matrix 2 × 2\n    1    -4.02069e-17\n  -12.5   1");
  assert.equal(inspect(v.gt(1)), "Mask 3\n  false  true  true");
  assert.equal(inspect(np.arange(1000)), "NDArray 1000\n  0  1  2  …  997  998  999");
  assert.equal(inspect(np.zeros([0, 2])), "Matrix 0 × 2");
  assert.equal(inspect(np.ones([2, 1, 1])), "NDArray 2 × 1 × 1\nat(0)\n  1\nat(1)\n  1");
  assert.equal(inspect(np.zeros([500, 500])).split("\n").length, 8);
  assert.equal(JSON.stringify({ A }), '{"A":[[0,1,2],[3,4,5]]}');
});

const script = (code, before = "") =>
  succeeds(
    start("sh", [
      "-c",
      `${before} exec "$0" -e "$1"`,
      process.execPath,
      `const { Matrix, np } = require("psetbook"); ${code}`,
    ]).finished,
  );

test("a training loop's memory stays flat, though it keeps a small array from each step", async () => {
  const output = await script(`
    const X = np.random.randn(200, 100), history = [];
    let W = np.zeros([100, 30]);
    function train(steps) {
      for (let step = 0; step < steps; step++) {
        W = W.sub(X.T.matmul(np.tanh(X.matmul(W)).sub(0.5)).mul(1e-4));
        history.push(W.at(0));
      }
      return process.memoryUsage().rss;
    }
    const early = train(1000);
    console.log(train(3000) - early);`);
  // The later steps make 1 GB of arrays.
  assert.ok(Number(output) < 100e6, output);
});

test("a loop's temporaries are freed early, and V8's flags stay as they were", async () => {
  const output = await script(`
    const v8 = require("node:v8"), tag = v8.cachedDataVersionTag(), a = np.ones(1e5);
    let most = 0;
    for (let step = 0; step < 500; step++) {
      a.add(step);
      most = Math.max(most, process.memoryUsage().arrayBuffers);
    }
    console.log(JSON.stringify([most, v8.cachedDataVersionTag() === tag, typeof gc]));`);
  const [most, ...untouched] = JSON.parse(output);
  // Left to itself, V8 lets over 150 MB pile up.
  assert.ok(most < 80e6, output);
  assert.deepEqual(untouched, [true, "undefined"]);
});

test(
  "large matrices work within a limit on address space",
  { skip: process.platform !== "linux" },
  async () => {
    const code =
      "const all = [512, 2000, 4000].map((n) => Matrix.zeros(n, n / 2)); console.log(all[0].T.matmul(all[0].add(1)).sum())";
    assert.equal(await script(code, "ulimit -v 8000000;"), "0\n");
  },
);

test("tfjs prints no warning of its own in a script", async () => {
  const code =
    'const tf = require("@tensorflow/tfjs-node"); console.log(np.array(tf.topk(np.eye(2).toTensor(tf).mul(2)).values).sum())';
  assert.equal(await script(code, "unset TF_CPP_MIN_LOG_LEVEL;"), "4\n");
});
