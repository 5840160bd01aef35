const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  gradientDescent,
  lasso,
  logisticRegression,
  Matrix,
  norm,
  polynomialFeatures,
  Random,
  readMat,
  ridge,
  scale,
  stableRateLimit,
  sum,
} = require("psetbook");
const { needsOutsideData, outside } = require("../../support/files");
const { assertClose, randomRows, warningsOf } = require("../../support/numbers");

const random = new Random(1);
const [X, y] = [randomRows(random, 20, 5), random.normals(20)];

test("gradient descent reaches the closed form, and its cost never rises", () => {
  for (const lambda of [0, 3]) {
    const { weights, history, iterations } = gradientDescent(X, y, { lambda });
    assertClose(weights, ridge(X, y, { lambda: lambda / 2, intercept: false }).weights, 1e-8);
    assert.equal(history.cost.length, iterations + 1);
    assert.ok(history.cost.every((cost, k) => k === 0 || cost <= history.cost[k - 1] + 1e-12));
  }
});

test("with L1 it reaches the LASSO, exact zeros included", (t) => {
  const expected = lasso(X, y, { lambda: 3, intercept: false, tolerance: 1e-14 }).weights;
  const { weights } = gradientDescent(X, y, { penalty: "l1", lambda: 6 });
  assert.ok(expected.includes(0) && norm(expected) > 0);
  assertClose(weights, expected, 1e-8);
  assert.equal(weights[expected.indexOf(0)], 0);

  const warnings = warningsOf(t);
  const hopping = gradientDescent(X, y, {
    penalty: "l1",
    lambda: 6,
    subgradient: true,
    rate: 1e-3,
    maxIterations: 5000,
  });
  assertClose(hopping.weights, expected, 0.01);
  assert.equal(hopping.converged, false);
  assert.match(warnings(), /did not converge/);
});

test("a rate that diverges is an error with the stable limit", () => {
  // XᵀX has the eigenvalues 9 and 1, so with λ = 1 the limit is 2/10.
  const diagonal = [
    [3, 0],
    [0, 1],
  ];
  assertClose(stableRateLimit(diagonal, 1), 0.2);
  assert.throws(
    () => gradientDescent(diagonal, [1, 1], { rate: 0.21, lambda: 1 }),
    /limit of 0\.200/,
  );
  assert.ok(gradientDescent(diagonal, [1, 1], { rate: 0.19, lambda: 1 }).converged);
  assert.throws(() => gradientDescent(X, y, { penalty: "l1" }), /lambda/);
});

test("the handout's stopping rule gives the handout's norms", needsOutsideData, () => {
  const points = readMat(outside("course-data/points1.mat"));
  const fits = [0, 1, 10].map((lambda) =>
    gradientDescent(polynomialFeatures(points.x.data, 5), points.y.data, {
      lambda,
      rate: 0.1,
      stop: "norm-change",
    }),
  );
  assertClose(
    fits.map(({ weights }) => norm(weights)),
    [8.1686, 0.791, 0.3867],
    5e-5,
  );
  assert.deepEqual(
    fits.map(({ iterations }) => iterations),
    [73182, 92, 404],
  );
});

test("logistic regression on one 0/1 feature gives the two log-odds", () => {
  const fit = logisticRegression([[0], [0], [0], [0], [1], [1], [1]], [..."aaababb"]);
  assertClose([fit.intercept, fit.intercept + fit.weights[0]], [Math.log(1 / 3), Math.log(2)]);
  assert.deepEqual(fit.predict([[0], [1]]), ["a", "b"]);
});

test("its penalised gradient vanishes, also with dependent features", () => {
  const wide = Matrix.from(X.map(([a, b]) => [a, b, a + b]));
  const labels = y.map((value) => Number(value > 0));
  for (const lambda of [0, 2]) {
    const fit = logisticRegression(wide, labels, { lambda });
    const residual = fit.predictProbabilities(wide).map(([, p], i) => labels[i] - p);
    assertClose(
      [...wide.transposeTimes(residual), sum(residual)],
      [...scale(fit.weights, 2 * lambda), 0],
    );
  }
});

test("separable classes are classified, and reported as having no best weights", (t) => {
  const warnings = warningsOf(t);
  const fit = logisticRegression([[1], [2], [3], [4]], [0, 0, 1, 1]);
  assert.deepEqual([fit.converged, fit.predict([[2], [3]])], [false, [0, 1]]);
  assert.match(warnings(), /separates/);
});

test("a feature in huge units does not pass for convergence", (t) => {
  warningsOf(t);
  const days = y.map((_, i) => [1, 1.7e9 + 86_400 * i]);
  assert.equal(
    gradientDescent(
      days,
      y.map((_, i) => 3 + i / 2),
      { maxIterations: 100 },
    ).converged,
    false,
  );
});
