// What the recorded answers cannot show: errors, limits, and agreement between our own routes.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { inspect } = require("node:util");
const p = require("psetbook");
const { assertClose, warningsOf } = require("../support/numbers");

const { np } = p;
const { X, y } = p.makeClassification({ samples: 120, features: 5, classSep: 0.5, seed: 1 });

test("a summary prints as a table, with the frame's names", () => {
  const frame = new p.DataFrame({ dose: [0.5, 1.5, 2.5, 3.5] });
  const summary = new p.LinearRegression().fit(frame, [0, 2, 1, 3]).summary();
  assert.equal(inspect(summary), `${summary}`);
  assert.match(`${summary}`, /^dose +0\.8000 +0\.4243 +1\.886 +0\.2000 +-1\.025 +2\.625$/m);
});

test("a summary is refused wherever its standard errors would be wrong", (t) => {
  warningsOf(t);
  const informative = p.makeClassification({ features: 3, redundant: 0, seed: 1 });
  const balanced = { lambda: 0, classWeight: "balanced" };
  for (const [model, message] of [
    [new p.LinearRegression().fit(X, y), /linearly dependent/],
    [
      new p.LinearRegression().fit(np.hstack([np.ones([120, 1]), X.at(":", ":1")]), y),
      /of x0 have/,
    ],
    [new p.LinearRegression().fit(X.at(":6"), y.at(":6")), /more rows than coefficients/],
    [new p.LinearRegression().fit(...[informative.X, informative.X]), /one target/],
    [new p.LogisticRegression().fit(...informative), /{ lambda: 0 }/],
    [new p.PoissonRegressor().fit(...informative), /{ lambda: 0 }/],
    [new p.LogisticRegression(balanced).fit(...informative), /class weights/],
    [new p.LogisticRegression({ lambda: 0 }).fit([[0], [1], [2]], [0, 1, 1]), /did not converge/],
  ]) {
    assert.throws(() => model.summary(), message);
  }
});

test("a weighted tree with equal weights is the plain tree", () => {
  const sampleWeight = np.full([120], 0.3);
  const rounded = np.round(X.mul(2));
  for (const [model, target] of [
    [new p.DecisionTree(), y],
    [new p.DecisionTree({ criterion: "entropy", minSamplesLeaf: 3, maxFeatures: 2 }), y],
    [new p.DecisionTreeRegressor({ minSamplesSplit: 9 }), X.sum(1)],
  ]) {
    const { feature, threshold } = model.fit(rounded, target).nodes;
    const weighted = model.fit(rounded, target, { sampleWeight }).nodes;
    assert.ok(feature.length > 20);
    assert.deepEqual([weighted.feature, weighted.threshold], [feature, threshold]);
  }
});

test("a forest draws its rows in proportion to their weights", () => {
  const same = np.zeros([120, 1]);
  const rare = p.range(120).map((i) => (i < 12 ? "rare" : "common"));
  const share = (options) =>
    new p.RandomForest(options).fit(same, rare).predictProbabilities([[0]])[0][1];
  assertClose(share({}), 0.1, 0.02);
  assertClose(share({ classWeight: "balanced" }), 0.5, 0.02);
  assert.throws(() => share({ classWeight: { Rare: 9 } }), /names the class Rare/);
});

test("a network that diverges is an error, and a large product leaves no tensor behind", (t) => {
  warningsOf(t);
  const wild = new p.MLPRegressor({ solver: "sgd", learningRate: 10 });
  assert.throws(() => wild.fit(X.mul(100), y), /training diverged/);
  const { tensors } = p.backend();
  const wide = new np.random.RandomState(0).rand(900, 800);
  const options = { hiddenLayers: 800, batchSize: 900, maxIterations: 1 };
  const model = new p.MLPRegressor(options).fit(wide, wide.at(":", 0));
  assertClose(model.predict(wide).slice(0, 3), model.predict(wide.at(":3")), 1e-4);
  assert.equal(p.backend().tensors, tensors);
});

test("folds that leak, miss rows or are given twice are errors", () => {
  const run = (options) => p.crossValPredict(new p.GaussianNB(), X, y, options);
  assert.throws(() => run({ folds: [[p.range(100), p.range(99, 120)]] }), /row 99 is both/);
  assert.throws(() => run({ folds: [[p.range(100), [120]]] }), /from 0 to 119/);
  assert.throws(() => run({ folds: new p.ShuffleSplit() }), /each row once/);
  assert.throws(() => run({ folds: new p.KFold(), seed: 1 }), /go to the splitter/);
  assert.throws(() => new p.KFold({ seed: 1 }), /without { shuffle: true }/);
  assert.throws(() => new p.LeaveOneOut().split(np.zeros(20_000)), /past the limit/);
  assert.deepEqual(run({ folds: new p.KFold().split(X) }), run({ folds: new p.KFold() }));
});

test("one fixed validation set serves for a search and for a curve", () => {
  const folds = new p.PredefinedSplit({ testFold: p.range(120).map((i) => (i < 80 ? -1 : 0)) });
  const expected = new p.SVC().fit(X.at(":80"), y.at(":80")).score(X.at("80:"), y.at("80:"));
  assert.equal(
    new p.GridSearchCV(new p.SVC(), { C: [1] }, { folds }).fit(X, y).bestScore,
    expected,
  );
  assert.equal(p.validationCurve(new p.SVC(), { C: [1] }, X, y, { folds })[0].validation, expected);
});

test("the order of `classes` is followed or refused, and never ignored", () => {
  const actual = ["low", "mid", "high"];
  const sure = np.eye(3).at([1, 2, 0]);
  assert.equal(p.logLoss(actual, sure, { classes: ["high", "low", "mid"] }), 0);
  for (const metric of [p.logLoss, p.rocAuc]) {
    assert.throws(() => metric(actual, sure, { classes: actual }), /ascending order/);
  }
  assert.equal(p.rocAuc([0, 1], [0.1, 0.9], { classes: [1, 0] }), 1);
  assert.throws(() => p.confusionMatrix(actual, actual, { classes: ["low", "mid"] }), /list each/);
});

test("pipelines that share a step keep their own fits", () => {
  const [scaler, model] = [new p.StandardScaler(), new p.LogisticRegression()];
  const inner = p.pipeline(scaler);
  const [first, second] = [p.pipeline(inner, model), p.pipeline(inner, model)];
  const before = first.fit(X, y).predictProbabilities(X);
  const { weights } = model;
  assert.equal(first.last, model);
  second.fit(X.add(5).at(":60"), y.at(":60"));
  assert.deepEqual(first.predictProbabilities(X), before);
  scaler.fit(X.mul(9));
  assert.deepEqual([first.predictProbabilities(X), first.last.weights], [before, weights]);

  const own = { fit() {}, transform: (rows) => rows };
  const [third, fourth] = [1, 2].map(() => p.pipeline(own, new p.GaussianNB()).fit(X, y));
  assert.throws(() => third.predict(X), /another pipeline has fitted step 1/);
  assert.deepEqual(third.fit(X, y).predict(X), fourth.fit(X, y).predict(X));
});

test("a pipeline passes weights to its last step, and y with several columns to every step", () => {
  const Y = X.at(":", ":2").pow(2);
  const sampleWeight = y.add(1);
  const scaled = new p.StandardScaler().fitTransform(X);
  const expected = new p.Ridge().fit(scaled, Y, { sampleWeight }).predict(scaled);
  const piped = p.pipeline(new p.StandardScaler(), new p.Ridge());
  assertClose(piped.fit(X, Y, { sampleWeight }).predict(X), expected);
  const frame = new p.DataFrame(Y, { columns: ["a", "b"] });
  assertClose(piped.fit(X, frame, { sampleWeight }).predict(X), expected);
  assert.throws(() => new p.RandomForestRegressor().fit(X, Y), /one column/);
});
