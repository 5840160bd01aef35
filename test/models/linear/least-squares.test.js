const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  dot,
  hardThreshold,
  leastSquares,
  linspace,
  polynomialFeatures,
  loadDataset,
  Matrix,
  meanSquaredError,
  Random,
  range,
  ridge,
  scale,
  standardizeColumns,
  subtract,
  sum,
  topK,
} = require("psetbook");
const { needsOutsideData, outside } = require("../../support/files");
const { assertClose, randomRows } = require("../../support/numbers");

test("the gradient vanishes at the solution, for tall and for wide X", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 40; trial++) {
    const X = Matrix.from(randomRows(random, 2 + random.integer(20), 1 + random.integer(12)));
    const [y, lambda, intercept] = [random.normals(X.rows), trial % 3, trial % 2 === 0];
    const fit = ridge(X, y, { lambda, intercept });
    const residual = subtract(y, fit.predict(X));
    assertClose(X.transposeTimes(residual), scale(fit.weights, 2 * lambda));
    assertClose(intercept ? sum(residual) : fit.intercept, 0);
  }
});

test("two equal columns, or d > n, give the minimum-norm solution", () => {
  assertClose(
    leastSquares(
      [
        [1, 1],
        [2, 2],
        [4, 4],
      ],
      [3, 5, 9],
    ).weights,
    [1, 1],
  );
  // w = x·y/‖x‖² is the shortest w with x·w = y, whatever the columns' scales.
  assertClose(leastSquares([[1, 20, -3]], [410], { intercept: false }).weights, [1, 20, -3]);
});

test("a column of ones, or of 0.1, gets the weight 0 beside an intercept", () => {
  const X = range(7).map((i) => [1, i, 0.1]);
  const y = range(7).map((i) => 2 * i + 5);
  const fit = leastSquares(X, y);
  assertClose([...fit.weights, fit.intercept], [0, 2, 0, 5]);
  const { weights } = ridge(X, y, { lambda: 1e-30 });
  assert.deepEqual([weights[0], weights[2]], [0, 0]);
});

test("features in very different units are all recovered", () => {
  const X = randomRows(new Random(2), 50, 3).map(([a, b, c]) => [1.7e9 + 1e6 * a, 1e-12 * b, c]);
  const truth = [1e-6, 2e12, 3];
  const { weights } = leastSquares(
    X,
    X.map((row) => dot(row, truth)),
  );
  assertClose(
    weights.map((w, j) => w / truth[j]),
    [1, 1, 1],
    1e-8,
  );
});

test("the prostate data gives the published fit", needsOutsideData, () => {
  const { X, y, features } = loadDataset(outside("datasets/prostate.csv"), {
    label: "lpsa",
    ignore: ["id"],
  });
  const Z = standardizeColumns(X.selectColumns(range(8)));
  const [train, test] = [1, 0].map((flag) =>
    range(97).filter((i) => X.get(i, features.indexOf("train=T")) === flag),
  );
  const fit = leastSquares(
    Z.selectRows(train),
    train.map((i) => y[i]),
  );
  const error = meanSquaredError(
    test.map((i) => y[i]),
    fit.predict(Z.selectRows(test)),
  );
  assertClose(
    [fit.intercept, fit.weights[0], fit.weights[1], error],
    [2.4649, 0.6795, 0.2631, 0.5213],
    6e-5,
  );
});

test("thresholds go by magnitude, and keep an entry that equals λ", () => {
  assert.deepEqual(topK([1, -3, 2, -2], 2), [0, -3, 2, 0]);
  assert.deepEqual(hardThreshold([1, -3, 2, -2], 2), [0, -3, 2, -2]);
  assert.throws(() => topK([1, NaN], 1), /entry 1 is NaN/);
});

test("columns that are dependent but for rounding count as dependent, whatever their means", () => {
  const celsius = [36.6, 37.1, 36.8, 38.2, 37.5, 39.1];
  const y = [1, 2, 2, 4, 3, 5];
  const [slope] = leastSquares(
    celsius.map((c) => [c]),
    y,
  ).weights;
  const { weights } = leastSquares(
    celsius.map((c) => [c, 1.8 * c + 32, c / 7 + (1 - c / 7)]),
    y,
  );
  assertClose(weights, scale([1, 1.8, 0], slope / (1 + 1.8 ** 2)));

  const random = new Random(3);
  const [wide, target] = [randomRows(random, 5, 10), random.normals(5)];
  assertClose(
    leastSquares(
      wide.map((row) => row.map((x) => x + 100)),
      target,
    ).weights,
    leastSquares(wide, target).weights,
  );
});

test("ridge keeps features on small scales", () => {
  const x = linspace(0, 1000, 50);
  const [X, y] = [polynomialFeatures(x, 9), x.map((value) => Math.sin(value / 100))];
  assert.ok(meanSquaredError(y, ridge(X, y, { lambda: 1e-6 }).predict(X)) < 1e-5);
});
