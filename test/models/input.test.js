// What every fitting function does with bad input.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const library = require("psetbook");

const fitters = {
  ...Object.fromEntries(["leastSquares", "gradientDescent"].map((name) => [name, library[name]])),
  ...Object.fromEntries(
    ["ridge", "lasso", "logisticRegression"].map((name) => [
      name,
      (X, y, options) => library[name](X, y, { lambda: 1, ...options }),
    ]),
  ),
  lassoPath: (X, y, options) => library.lassoPath(X, y, { lambdas: [1], ...options })[0],
};
const frozen = (rows) => Object.freeze(rows.map(Object.freeze));
const [X, y] = [
  frozen([
    [1, 2],
    [3, 5],
    [4, 1],
  ]),
  frozen([0, 1, 1]),
];

for (const [name, fit] of Object.entries(fitters)) {
  test(`${name} names the place of bad input`, () => {
    assert.throws(
      () =>
        fit(
          [
            [1, 2],
            [3, NaN],
            [4, 1],
          ],
          y,
        ),
      /NaN at row 1, column 1/,
    );
    assert.throws(
      () =>
        fit(
          [
            [1, 2],
            [3, 5],
            [-Infinity, 1],
          ],
          [0, 0, 0],
        ),
      /Infinity at row 2, column 0/,
    );
    assert.throws(() => fit(X, [0, NaN, 1]), /y is NaN at row 1/);
    assert.throws(() => fit(X, [0, 1, null]), /y is null at row 2/);
    assert.throws(() => fit([[1, 2], [3], [4, 1]], y), /Row 1 has 1 entries/);
    assert.throws(
      () =>
        fit(
          [
            [1, 2],
            [3, "5"],
            [4, 1],
          ],
          y,
        ),
      /Row 1, column 1 is "5"/,
    );
    assert.throws(() => fit(X, [0, 1]), /X has 3 rows, but y has 2/);
    assert.throws(() => fit([], []), /empty/);
    assert.throws(() => fit(X, y, { max_depth: 3 }), /no option "max_depth"/);
    assert.throws(() => fit(X, y).predict([[1, 2, 3]]), /3 columns, but the model has 2/);
    assert.throws(() => fit(X, y).predict([[1, NaN]]), /NaN at row 0, column 1/);
  });

  test(`${name} leaves a Matrix and a typed y as they were`, () => {
    const [matrix, typed] = [library.Matrix.from(X), Float64Array.from(y)];
    assert.deepEqual(fit(matrix, typed).predict(matrix), fit(X, y).predict(X));
    assert.deepEqual([matrix.toArray(), [...typed]], [X, y]);
  });
}

test("a bad value of an option is named", () => {
  assert.throws(
    () => library.lasso(X, y, { lambda: -1 }),
    /lambda must be a finite number, 0 or more, not -1/,
  );
  assert.throws(() => library.ridge(X, y, {}), /lambda must be/);
  assert.throws(() => library.ridge(X, y, 3), /options go in an object/);
  assert.throws(() => new library.DecisionTree({ criterion: "Gini" }), /"gini" or "entropy"/);
  assert.throws(() => new library.RandomForest({ maxFeatures: 0.5 }), /maxFeatures/);
  assert.throws(() => new library.DecisionTree().predict(X), /call fit first/);
  assert.throws(() => new library.DecisionTree().fit(X, [0, "1", 1]), /"1" at row 1/);
});

test("a formula gives the right value or none", () => {
  const { entropy, gini, impurityDecrease, np, softThreshold } = library;
  assert.throws(
    () =>
      impurityDecrease("Gini", [
        [1, 2],
        [3, 0],
      ]),
    /"gini" or "entropy"/,
  );
  assert.throws(() => impurityDecrease("gini", [[1, 2], [3]]), /Row 1 has 1 entr/);
  assert.throws(
    () =>
      impurityDecrease("gini", [
        [1, 2],
        [3, -1],
      ]),
    /0 or more/,
  );
  for (const counts of [
    [-1, 3],
    [NaN, 3],
    ["a", "b"],
  ]) {
    for (const impurity of [entropy, gini]) assert.throws(() => impurity(counts), /0 or more/);
  }
  assert.equal(entropy(np.array([5, 5])), 1);
  assert.deepEqual([softThreshold([1, -3], 1), softThreshold(np.array([2]), 1)], [[0, -2], [1]]);
  assert.throws(() => softThreshold(3, -1), /lambda must be/);
  assert.throws(() => softThreshold("3", 1), /a finite number/);
});

test("fitting a tree on a file loads no heavy package", () => {
  const script = `const p = require("psetbook");
    const { X, y } = p.loadDataset("data/spam-test.csv", { label: "label" });
    new p.DecisionTree().fit(X, y);
    JSON.stringify(Object.keys(require.cache).filter((file) => /tensorflow|danfo|polars|vega/.test(file) && file.includes("node_modules")))`;
  const output = require("node:child_process").execFileSync(process.execPath, ["-p", script], {
    cwd: require("../support/files").ROOT,
  });
  assert.deepEqual(JSON.parse(output), []);
});
