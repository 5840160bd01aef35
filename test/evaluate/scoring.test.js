// How the model's kind and the metric's traits steer cross-validation.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const p = require("psetbook");
const { assertClose, warningsOf } = require("../support/numbers");

const random = new p.Random(2);
const X = random.gaussianMatrix(80, 3);
const y = p.add(X.times([3, -2, 0]), random.normals(80));
const labels = y.map((value) => Number(value + random.normal(0, 2) > 0));

test("a search knows which way each metric is better, a plain function's too", () => {
  const rmse = (actual, predicted) => Math.sqrt(p.meanSquaredError(actual, predicted));
  const gain = (actual, predicted) => -rmse(actual, predicted);
  for (const score of [undefined, p.meanSquaredError, p.meanAbsoluteError, rmse, gain]) {
    for (const model of [
      (options) => new p.Ridge(options),
      new p.Ridge(),
      (options) => p.asModel((rows, values) => p.ridge(rows, values, options)),
    ].slice(0, score ? 3 : 2)) {
      const { best } = p.gridSearch(model, { lambda: p.np.array([1e4, 0.1, 100]) }, X, y, {
        score,
      });
      assert.equal(best.parameters.lambda, 0.1);
    }
  }
  const grid = { lambda: [1e4, 0.5] };
  const { best } = p.gridSearch(new p.LogisticRegression(), grid, X, labels, { score: p.logLoss });
  assert.equal(best.parameters.lambda, 0.5);
});

test("folds of a classifier are stratified under any score", () => {
  const rare = p.range(50).map((i) => Number(i < 5));
  const rows = rare.map((label) => [label]);
  const plain = () => ({ fit() {}, predict: (given) => given.flat() });
  for (const model of [new p.DecisionTree(), plain]) {
    for (const score of [p.f1Score, (actual, predicted) => p.recall(actual, predicted)]) {
      assert.deepEqual(p.crossValidate(model, rows, rare, { score }).scores, [1, 1, 1, 1, 1]);
    }
  }
});

test("scores and training scores are those of fitting each fold by hand", () => {
  const brier = (actual, rows) =>
    p.meanSquaredError(
      actual,
      rows.map((row) => row[1]),
    );
  const own = p.asMetric(brier, { greaterIsBetter: false, needs: "probabilities" });
  for (const score of [p.rocAuc, p.logLoss, own]) {
    const make = () => p.pipeline(new p.StandardScaler(), new p.LogisticRegression());
    const result = p.crossValidate(make, X, p.np.array(labels), { score, trainScores: true });
    p.stratifiedFolds(labels).forEach(({ train, test }, fold) => {
      const labelsOf = (rows) => rows.map((i) => labels[i]);
      const model = make().fit(X.selectRows(train), labelsOf(train));
      assertClose(
        [result.trainScores[fold], result.scores[fold]],
        [train, test].map((rows) =>
          score(labelsOf(rows), model.predictProbabilities(X.selectRows(rows))),
        ),
      );
    });
  }
});

test("a class that a fold never saw has the probability 0 there", () => {
  const classes = [..."abbbbbcccc"];
  const rows = classes.map((label) => [label === "c" ? 1 : label === "b" ? 0 : -1]);
  const { scores } = p.crossValidate(new p.DecisionTree(), rows, classes, { score: p.logLoss });
  assertClose(scores, [(52 * Math.LN2) / 2, 0, 0, 0, 0]);
});

test("the curves agree with cross-validation, and show overfitting", () => {
  const tree = new p.DecisionTreeRegressor();
  const depths = p.validationCurve(tree, { maxDepth: [1, 30] }, X, y);
  const sizes = p.learningCurve(tree, X, y, { sizes: [0.125, 1] });
  const { mean } = p.crossValidate(tree, X, y);
  assert.deepEqual([depths[1].maxDepth, depths[1].training, depths[1].validation], [30, 1, mean]);
  assert.deepEqual([sizes[0].size, sizes[1].size, sizes[1].validation], [8, 64, mean]);
  assert.ok(depths[0].training < 1 && sizes[0].validation < mean);
  assert.throws(() => p.learningCurve(tree, X, y, { sizes: [65] }), /up to 64/);
  const [fewest] = p.learningCurve(new p.LogisticRegression(), X, labels, { sizes: [2] });
  assert.equal(fewest.size, 2);
});

test("a metric refuses what it cannot mean", (t) => {
  for (const metric of [p.accuracy, p.confusionMatrix, p.f1Score]) {
    assert.throws(() => metric(["no.", "yes."], ["no", "yes"]), /share no label/);
    assert.throws(() => metric(["no", "Yes"], ["no", "yes"]), /two spellings/);
    assert.throws(() => metric([1, 2], [3, 4]), /share no label/);
  }
  assert.deepEqual([p.accuracy([1], [0]), p.accuracy(["a", "b"], ["b", "a"])], [0, 0]);
  assert.throws(() => p.recall(["fraud", "ok"], ["ok", "ok"]), /positive/);
  assert.equal(p.recall(["fraud", "ok"], ["fraud", "fraud"], { positive: "fraud" }), 1);
  assert.throws(() => p.f1Score([0, 1, 2], [0, 1, 1]), /average/);
  assert.throws(() => p.rocAuc([1, 1], [0.2, 0.9]), /inside and outside/);
  assert.throws(() => p.logLoss([0, 1], [-2, 3]), /between 0 and 1/);
  assert.throws(() => p.meanSquaredError([1, 2], [1, NaN]), /predicted is NaN at row 1/);
  assert.throws(
    () => p.crossValidate(new p.Ridge(), X, y, { score: p.accuracy }),
    /for classifiers/,
  );
  const warnings = warningsOf(t);
  assert.equal(p.precision([0, 1], [0, 0]), 0);
  assert.match(warnings(), /never predicted/);
  p.accuracy(
    labels,
    labels.map((label) => 2 * label - 1),
  );
  assert.match(warnings(), /numbered differently/);
});
