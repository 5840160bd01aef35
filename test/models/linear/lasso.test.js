const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  add,
  dot,
  geomspace,
  lasso,
  lassoPath,
  leastSquares,
  linspace,
  Matrix,
  maxAbs,
  norm,
  normalizeColumns,
  polynomialFeatures,
  Random,
  range,
  readNpy,
  subtract,
  sum,
} = require("psetbook");
const { needsOutsideData, outside } = require("../../support/files");
const { assertClose, randomRows, warningsOf } = require("../../support/numbers");

const shrink = (c, lambda) => Math.sign(c) * Math.max(Math.abs(c) - lambda, 0);
const objective = (X, y, w, lambda) =>
  norm(subtract(y, X.times(w))) ** 2 / 2 + lambda * sum(w.map(Math.abs));

/** The plain twin: coordinate descent on every column, with no working set and no stopping rule. */
function plainLasso(X, y, lambda) {
  const columns = X.transpose().toArray();
  const w = columns.map(() => 0);
  const residual = [...y];
  for (let sweep = 0; sweep < 3000; sweep++) {
    columns.forEach((column, j) => {
      const next =
        shrink(dot(column, residual) + dot(column, column) * w[j], lambda) / dot(column, column);
      if (next !== w[j]) column.forEach((x, i) => (residual[i] -= (next - w[j]) * x));
      w[j] = next;
    });
  }
  return w;
}

function assertOptimal(X, y, fit) {
  assert.ok(fit.converged);
  X.transposeTimes(subtract(y, fit.predict(X))).forEach((g, j) => {
    const excess =
      fit.weights[j] === 0
        ? Math.abs(g) - fit.lambda
        : Math.abs(g - fit.lambda * Math.sign(fit.weights[j]));
    assert.ok(excess <= 1.01e-3 * fit.lambda, `λ = ${fit.lambda}, column ${j}: ${excess}`);
  });
}

test("orthogonal designs give the closed form to 1e-10", () => {
  const random = new Random(1);
  for (const [n, d] of [
    [20, 5],
    [400, 300],
  ]) {
    const X = random.orthonormalMatrix(n, d).map((x) => x * Math.sqrt(n));
    const y = random.normals(n, 3);
    for (const { lambda, weights } of lassoPath(X, y, {
      lambdas: [1e-4, 40, 7, 7.001],
      intercept: false,
    })) {
      assert.ok(maxAbs(weights) > 0 || lambda === 40);
      assertClose(
        weights,
        X.transposeTimes(y).map((c) => shrink(c, lambda) / n),
        1e-10,
      );
    }
  }
});

test("it agrees with the plain twin, and its gap bounds its distance from the minimum", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 20; trial++) {
    // Past 64 columns, the working set starts small and grows.
    const fewest = trial < 15 ? 2 : 65;
    const X = Matrix.from(randomRows(random, 15 + random.integer(20), fewest + random.integer(40)));
    const y = random.normals(X.rows);
    const lambda = maxAbs(X.transposeTimes(y)) * random.uniform(0.05, 0.9);
    const [fit, twin] = [lasso(X, y, { lambda, intercept: false }), plainLasso(X, y, lambda)];
    assert.ok(maxAbs(twin) > 0);
    assert.ok(fit.gap <= 1e-6 * dot(y, y));
    assert.ok(
      objective(X, y, fit.weights, lambda) - objective(X, y, twin, lambda) <= fit.gap + 1e-12,
    );
    assertClose(lasso(X, y, { lambda, intercept: false, tolerance: 1e-13 }).weights, twin, 1e-8);
  }
});

test("wide, correlated, repeated and badly scaled columns all reach the optimality conditions", () => {
  const random = new Random(3);
  const designs = [
    random.gaussianMatrix(40, 900),
    Matrix.from(randomRows(random, 60, 300).map((row) => row.map((x) => 5 + row[0] + 0.05 * x))),
    Matrix.from(randomRows(random, 30, 4).map((row) => [...row, ...row, row[0] + row[1]])),
    Matrix.from(randomRows(random, 80, 6).map((row) => row.map((x, j) => x * 10 ** (j - 3)))),
    polynomialFeatures(linspace(0, 1, 30), 12),
  ];
  for (const X of designs) {
    const y = add(X.column(1), random.normals(X.rows));
    for (const fit of lassoPath(X, y, { lambdas: geomspace(1e-4, 10, 8) }))
      assertOptimal(X, y, fit);
    assertOptimal(X, y, lasso(X, y, { lambda: 1e-5 }));
  }
});

test("λ = 0 is least squares, y = 0 gives zeros, and a constant column gets no weight", () => {
  const random = new Random(4);
  const [X, y] = [randomRows(random, 12, 3).map((row) => [...row, 1, 0.1]), random.normals(12)];
  assertClose(lasso(X, y, { lambda: 0 }).weights, leastSquares(X, y).weights);
  const zero = lasso(
    X,
    range(12).map(() => 0),
    { lambda: 1 },
  );
  assert.deepEqual([zero.weights, zero.converged, zero.gap], [[0, 0, 0, 0, 0], true, 0]);
  assert.deepEqual(lasso(X, y, { lambda: 1e-3 }).weights.slice(3), [0, 0]);
});

test("an iteration cap that is reached is reported", (t) => {
  const warnings = warningsOf(t);
  const random = new Random(5);
  const fit = lasso(randomRows(random, 50, 200), random.normals(50), {
    lambda: 1e-3,
    maxIterations: 2,
  });
  assert.deepEqual([fit.converged, fit.iterations], [false, 2]);
  assert.match(warnings(), /lasso did not converge/);
});

test("the course's image is recovered at λ = 6.5e-5", needsOutsideData, () => {
  const { data: image } = readNpy(outside("course-data/helper.npy"));
  const X = normalizeColumns(new Random(6).gaussianMatrix(6500, image.length));
  const { weights, converged } = lasso(X, X.times(image), { lambda: 6.5e-5 });
  assert.ok(converged);
  assert.ok(norm(subtract(weights, image)) / norm(image) < 1e-4);
});
