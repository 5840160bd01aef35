const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  accuracy,
  asModel,
  leastSquares,
  meanSquaredError,
  confusionMatrix,
  crossValidate,
  DecisionTree,
  gridSearch,
  Matrix,
  pipeline,
  Random,
  range,
  stratifiedFolds,
} = require("psetbook");
const { capture } = require("../support/host");

test("folds partition the rows, and keep each class's share to within one row", () => {
  const random = new Random(1);
  for (let seed = 0; seed < 50; seed++) {
    const y = range(10 + random.integer(90)).map(() => Math.floor(4 * random.uniform() ** 3));
    const folds = stratifiedFolds(y, { folds: 2 + (seed % 6), seed });
    assert.deepEqual(
      folds.flatMap(({ test }) => test).sort((a, b) => a - b),
      range(y.length),
    );
    for (const { train, test } of folds)
      assert.deepEqual(
        train,
        range(y.length).filter((i) => !test.includes(i)),
      );
    for (const label of [...new Set(y), undefined]) {
      const sizes = folds.map(
        ({ test }) => test.filter((i) => label === undefined || y[i] === label).length,
      );
      assert.ok(Math.max(...sizes) - Math.min(...sizes) <= 1);
    }
  }
});

test("folds are shuffled by their seed", () => {
  const y = range(40).map((i) => Number(i > 19));
  assert.deepEqual(stratifiedFolds(y), stratifiedFolds(y));
  assert.notDeepEqual(stratifiedFolds(y), stratifiedFolds(y, { seed: 1 }));
  assert.throws(() => stratifiedFolds([0, 1], { folds: 3 }), /2 rows cannot fill 3 folds/);
});

test("cross-validation never shows a model, or its preprocessor, the rows that judge it", () => {
  const X = range(30).map((i) => [i]);
  const seen = [];
  const spy = { fit: (rows) => seen.push(rows.flat()), transform: (rows) => rows };
  const y = X.map(([i]) => (i < 29 ? "common" : "alone"));
  const { predictions, mean } = crossValidate(() => pipeline(spy, new DecisionTree()), X, y, {
    folds: 3,
  });
  assert.deepEqual(
    seen,
    stratifiedFolds(y, { folds: 3 }).map(({ train }) => train),
  );
  // A class with fewer rows than folds works, and cannot be predicted when it is held out.
  assert.equal(predictions[29], "common");
  assert.ok(Math.abs(mean - accuracy(y, predictions)) < 1e-12);
  assert.throws(() => crossValidate({ fit() {}, predict() {} }, X, y), /pass a function/);
  assert.throws(
    () => crossValidate(() => new DecisionTree(), X.with(17, [NaN]), y),
    /row 17, column 0/,
  );
});

test("a grid search finds the depth that XOR needs, and clears its progress bar", async () => {
  const X = Matrix.from(range(80).map((i) => [i % 2, (i >> 1) % 2]));
  const y = X.toArray().map(([a, b]) => a ^ b);
  const grid = { maxDepth: [1, 2, 3], criterion: ["gini", "entropy"] };
  const { value, statuses } = await capture(() =>
    gridSearch((p) => new DecisionTree(p), grid, X, y),
  );
  assert.deepEqual(
    [value.results.length, value.best.parameters, value.best.mean],
    [6, { maxDepth: 2, criterion: "gini" }, 1],
  );
  assert.match(statuses[0].data["text/plain"], /0\/6/);
  assert.deepEqual(statuses.at(-1).data, {});
});

test("the confusion matrix has the actual classes as rows", () => {
  assert.deepEqual(confusionMatrix([..."aaab"], [..."abbc"]).counts, [
    [1, 2, 0],
    [0, 0, 1],
    [0, 0, 0],
  ]);
  assert.throws(() => accuracy([1], ["1"]), /cannot compare/);
  assert.throws(() => accuracy([0, 1], [0.1, 0.9]), /0.1 is no label/);
  assert.throws(() => accuracy([1], [1, 0]), /lengths 1 and 2/);
});

test("a fitting function cross-validates, and regression takes a score", () => {
  const X = range(2000).map((i) => [i]);
  const line = () => asModel((rows, y) => leastSquares(rows, y));
  const { mean } = crossValidate(
    line,
    X,
    X.map(([i]) => i / 3 + (i % 2 ? 1 : -1)),
    { score: meanSquaredError },
  );
  assert.ok(Math.abs(mean - 1) < 0.01);
});
