const assert = require("node:assert/strict");
const { test } = require("node:test");
const { makeMoons, minimize, np, quadraticProgram, SVC } = require("psetbook");
const { assertClose, warningsOf } = require("../support/numbers");

test("a quadratic program gives the closed-form point, value and multipliers, in any units", () => {
  for (const unit of [1, 1e-10, 1e10]) {
    // The point nearest to (2, 2, 2) with x + y + z = 3 and x ≤ 0.
    const [P, q] = [np.eye(3).mul(unit), np.full([3, 1], -2 * unit)];
    const found = quadraticProgram({ P, q, G: [[1, 0, 0]], h: [0], A: [1, 1, 1], b: 3 });
    assertClose(found.x, [0, 1.5, 1.5]);
    assertClose(found.value / unit, -3.75);
    assertClose(found.inequalityMultipliers.div(unit), [1.5]);
    assertClose(found.equalityMultipliers.div(unit), [0.5]);
  }
  assertClose(quadraticProgram({ q: [1, -1], lower: 0, upper: [5, 3] }).x, [0, 3]);
});

test("the SVM's dual, with a singular kernel matrix, agrees with SVC", () => {
  const [n, C] = [120, 10];
  const moons = makeMoons({ samples: n, noise: 0.25, seed: 1 });
  const y = moons.y.mul(2).sub(1);
  const asRows = { G: np.vstack([np.eye(n).mul(-1), np.eye(n)]), h: np.repeat([0, C], n) };
  for (const [scale, box] of [
    [1, { lower: 0, upper: C }],
    [1, asRows],
    [5, asRows],
  ]) {
    const X = moons.X.mul(scale);
    const P = X.matmul(X.T).mul(np.outer(y, y));
    const found = quadraticProgram({ P, q: np.full([n], -1), A: y, b: 0, ...box });
    const svc = new SVC({ kernel: "linear", C, tolerance: 1e-9 }).fit(X, y);
    assertClose(X.T.matmul(found.x.mul(y)), svc.weights, 1e-6);
    assertClose(found.equalityMultipliers, [svc.intercept], 1e-6);
  }
});

test("a quadratic program with no solution, or in the wrong form, is an error", () => {
  const flat = np.diag([1, 0]);
  for (const [program, message] of [
    [{ P: flat, q: [1, 1] }, /no minimum was found/],
    [{ q: [1] }, /no minimum was found/],
    [{ P: [[1]], q: [1], lower: 2, G: [[1]], h: [1] }, /no x satisfies/],
    [{ P: np.diag([1, -1]), q: [0, 0] }, /eigenvalue -1.00, so the program is not convex/],
    [{ P: np.triu(np.ones([2, 2])), q: [0, 0] }, /symmetric 2 × 2/],
    [{ P: flat, q: [1, 1], G: flat }, /G and h go together/],
    [{ P: flat, q: [1, 1], G: flat, h: [1, 2, 3] }, /h needs 2 entries/],
    [{ P: flat, q: [1, 1], A: [[1], [1]], b: 0 }, /A needs a column for each/],
    [{ P: flat, q: [1, NaN] }, /q holds NaN/],
    [{ q: np.ones(5000) }, /past the limit/],
  ]) {
    assert.throws(() => quadraticProgram(program), message);
  }
});

test("minimize within bounds agrees with the quadratic program, and never leaves them", (t) => {
  const warnings = warningsOf(t);
  const random = new np.random.RandomState(0);
  for (let trial = 0; trial < 20; trial++) {
    const A = random.randn(12, 8).mul(random.uniform(0.2, 5, [1, 8]));
    const [P, q] = [A.T.matmul(A), random.randn(8).mul(10)];
    const [lower, upper] = [random.uniform(-1, 0, 8), random.uniform(0, 1, 8)];
    function cost(x) {
      assert.ok(x.ge(lower).all() && x.le(upper).all());
      return x.dot(P.matmul(x)) / 2 + q.dot(x);
    }
    const gradient = trial % 2 ? (x) => P.matmul(x).add(q) : undefined;
    const bounds = np.stack([lower, upper]).T.toArray();
    const { x } = minimize(cost, random.randn(8), { bounds, gradient });
    assertClose(x, quadraticProgram({ P, q, lower, upper }).x, 1e-5);
  }
  assert.equal(warnings(), "");
});

test("bounds may be open, shared or wrong, and a wrong gradient is still reported", (t) => {
  const warnings = warningsOf(t);
  const banana = (x) => 100 * (x.get(1) - x.get(0) ** 2) ** 2 + (1 - x.get(0)) ** 2;
  const bounds = [
    [null, 0.5],
    [0, null],
  ];
  assertClose(minimize(banana, [-1.2, 1], { bounds }).x, [0.5, 0.25], 1e-6);
  assertClose(minimize((x) => np.sqrt(x).sum(), [1, 2], { bounds: [0, 5] }).x, [0, 0]);
  assert.throws(() => minimize(banana, [0, 0], { bounds: [1, 0] }), /low ≤ high/);
  assert.throws(() => minimize(banana, [0, 0, 0], { bounds }), /3 entries, but there are 2 bounds/);
  assert.equal(warnings(), "");
  const gradient = (x) => x.mul(-2);
  assert.ok(!minimize((x) => x.dot(x), [1, 2], { bounds: [-5, 5], gradient }).converged);
  assert.match(warnings(), /gradient may be wrong/);
});
