const assert = require("node:assert/strict");
const { test } = require("node:test");
const p = require("psetbook");
const { capture } = require("../support/host");
const { assertClose, warningsOf } = require("../support/numbers");

const { minimize, np } = p;
const rosenbrock = (x) =>
  x.at("1:").sub(x.at(":-1").pow(2)).pow(2).mul(100).add(x.at(":-1").sub(1).pow(2)).sum();

test("it finds Rosenbrock's minimum with no gradient, and keeps the shape of x0", (t) => {
  const warnings = warningsOf(t);
  for (const start of [
    [-1.2, 1],
    [
      [0, 0, 0],
      [2, 2, 2],
    ],
  ]) {
    const { x, value, converged, history } = minimize((at) => rosenbrock(at.ravel()), start);
    assert.deepEqual(x.shape, np.array(start).shape);
    assertClose(x, np.onesLike(x), 1e-6);
    assert.ok(converged && value < 1e-12);
    assert.deepEqual(history.slice(-1), [value]);
  }
  assert.equal(warnings(), "");
});

test("it solves random quadratics as a linear solver does, whatever the size of f", () => {
  const random = new p.Random(1);
  for (const size of [1e-14, 1, 1e14]) {
    for (const d of [1, 5, 40]) {
      const A = random.gaussianMatrix(2 * d, d);
      const b = random.normals(2 * d);
      const f = (x) => size * A.matmul(x).sub(b).pow(2).sum();
      const gradient = (x) => A.T.matmul(A.matmul(x).sub(b)).mul(2 * size);
      const both = (x) => ({ value: f(x), gradient: gradient(x) });
      for (const call of [
        [f, {}],
        [f, { gradient }],
        [both, {}],
        [(x) => [f(x), gradient(x)], {}],
      ]) {
        const { x, converged } = minimize(call[0], np.zeros(d), call[1]);
        assert.ok(converged);
        assertClose(x, np.linalg.lstsq(A, b).x, 1e-6);
      }
    }
  }
});

test("it steps back from where a loss is NaN, on unscaled features", () => {
  const random = new p.Random(2);
  const X = random.gaussianMatrix(100, 2).mul(20).add(65);
  const y = np.array(X.toArray().map(([a, b]) => Number(a + b + random.normal(0, 12) > 130)));
  const A = np.hstack([np.ones([100, 1]), X]);
  function loss(w) {
    const h = np.exp(A.matmul(w).neg()).add(1).pow(-1);
    return -y
      .mul(np.log(h))
      .add(
        y
          .neg()
          .add(1)
          .mul(np.log(h.neg().add(1))),
      )
      .mean();
  }
  const { weights, intercept } = p.logisticRegression(X, y.toArray());
  const { x, converged } = minimize(loss, [0, 0, 0]);
  assert.ok(converged);
  assertClose(x, [intercept, ...weights], 1e-3);
  assertClose(minimize((v) => 1e7 * v.item() - Math.log(v.item()), [1e-6]).x.mul(1e7), [1], 1e-5);
});

test("a wrong gradient, no minimum or too few steps is reported", (t) => {
  const warnings = warningsOf(t);
  const bowl = (x) => x.pow(2).sum();
  for (const [f, options, reason] of [
    [bowl, { gradient: (x) => x.mul(-2) }, /gradient may be wrong/],
    [bowl, { gradient: (x) => x.mul(2).add(1) }, /gradient may be wrong/],
    [(x) => x.sum(), {}, /falls without end/],
    [rosenbrock, { maxIterations: 2 }, /maxIterations/],
  ]) {
    assert.equal(minimize(f, [3, -1], options).converged, false);
    assert.match(warnings().split("\n").at(-1), reason);
  }
  assert.throws(() => minimize((x) => x, [1, 2]), /one number/);
  assert.throws(() => minimize(() => NaN, [1]), /f is NaN at x0/);
  assert.throws(() => minimize(bowl, [1, 2], { gradient: (x) => x.reshape(2, 1) }), /shape/);
});

test("a gradient check passes the true gradient, and fails a slip of 1% in one entry", async () => {
  const [f, x] = [
    (W) => np.sin(W).sum() * 1e6,
    [
      [1, 2],
      [3, 4],
    ],
  ];
  const right = (W) => np.cos(W).mul(1e6);
  const wrong = (W) =>
    right(W).mul([
      [1, 1],
      [1.01, 1],
    ]);
  assertClose(p.numericalGradient(f, x), right(np.array(x)), 1e-3);
  assert.ok(p.gradientError(f, right, x) < 1e-9 && p.gradientError(f, wrong, x) > 1e-3);
  const { outputs } = await capture(() => p.checkGradient("it is right", f, right, x));
  assert.equal(outputs.length, 1);
  assert.throws(() => p.checkGradient("it is right", f, wrong, x), { name: "CheckFailed" });
});
