const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { geomspace, linspace, Matrix, mean, median, Random, range, std, sum } = require("psetbook");
const { assertClose } = require("../support/numbers");

test("a seed fixes the numbers, and another seed gives others", () => {
  assert.deepEqual(new Random(5).normals(9), new Random(5).normals(9));
  assert.equal(
    new Set([0, 1, -1, 2 ** 32, 2 ** 40].map((seed) => new Random(seed).uniform())).size,
    5,
  );
  assert.throws(() => new Random(0.5), /seed must be a whole number/);
});

test("Gaussian numbers have the right moments and tails", () => {
  for (const values of [
    new Random(1).normals(200_000),
    new Random(1).gaussianMatrix(1500, 1000).data,
  ]) {
    assertClose(
      [mean(values), std(values), mean(values.map((x) => Number(Math.abs(x) > 1.96)))],
      [0, 1, 0.05],
      0.006,
    );
  }
});

test("a random matrix does not depend on the number of threads", () => {
  const script =
    'const p = require("psetbook"); p.sum(new p.Random(3).gaussianMatrix(1200, 1000).data)';
  const output = execFileSync(process.execPath, ["-p", script], {
    env: { ...process.env, TF_NUM_INTRAOP_THREADS: "1" },
  });
  assert.equal(Number.parseFloat(output), sum(new Random(3).gaussianMatrix(1200, 1000).data));
});

test("orthonormal matrices are orthonormal, and their signs are unbiased", () => {
  const random = new Random(2);
  for (const [n, d] of [
    [5, 5],
    [100, 100],
    [120, 100],
    [400, 30],
  ]) {
    const Q = random.orthonormalMatrix(n, d);
    assertClose(Q.transposeTimes(Q), Matrix.identity(d), 1e-12);
  }
  assertClose(
    mean(range(400).map(() => Math.sign(random.orthonormalMatrix(3, 2).get(0, 0)))),
    0,
    0.15,
  );
});

test("weighted draws follow the weights, and never take a weight of zero", () => {
  const drawn = new Random(4).weightedIndices([0, 1, 0, 6, 3, 0], 50_000);
  const shares = range(6).map((i) => mean(drawn.map((j) => Number(i === j))));
  assertClose(shares, [0, 0.1, 0, 0.6, 0.3, 0], 0.008);
  assert.equal(shares[0] + shares[2] + shares[5], 0);
  assert.throws(() => new Random().weightedIndices([1, -1], 1), /weight 1/);
});

test("every order of a shuffle is equally likely", () => {
  const random = new Random(6);
  const orders = range(30_000).map(() => random.shuffle("abc").join(""));
  const shares = [...new Set(orders)].map((order) =>
    mean(orders.map((other) => Number(other === order))),
  );
  assertClose(
    shares,
    range(6).map(() => 1 / 6),
    0.008,
  );
});

test("ranges and summaries", () => {
  assert.deepEqual([range(3), range(10, 40, 10), range(2, 0)], [[0, 1, 2], [10, 20, 30], []]);
  assert.deepEqual(
    [linspace(0, 1, 3), geomspace(100, 1, 3)],
    [
      [0, 0.5, 1],
      [100, 10, 1],
    ],
  );
  assert.deepEqual([median([10, 2, 9]), median([1, 4]), mean([0.1, 0.1, 0.1])], [9, 2.5, 0.1]);
});

test("what is no list of numbers does not add up to 0", () => {
  for (const summary of [sum, mean, median]) {
    assert.throws(() => summary(Matrix.identity(2)), /list of numbers is needed/);
    assert.throws(() => summary([1, null]), /Entry 1 is null/);
  }
});
