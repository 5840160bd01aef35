// Against scikit-learn's answers, which record.py wrote down.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const p = require("psetbook");
const { assertClose } = require("../../support/numbers");
const answers = require("./answers.json");

const { X, later, y, two, three, texts } = answers.data;

function assertLinear(model, rows, target, expected, tolerance) {
  model.fit(rows, target);
  assertClose(model.weights, expected.weights, tolerance);
  assertClose(model.intercept, expected.intercept, 50 * tolerance);
  assertClose(model.score(rows, target), expected.score, tolerance);
}

test("the linear regressors, with their defaults", () => {
  assertLinear(new p.LinearRegression(), X, y, answers.LinearRegression, 1e-11);
  assertLinear(new p.LinearRegression(), X.slice(0, 3), y.slice(0, 3), answers.wide, 1e-11);
  assertLinear(new p.Ridge(), X, y, answers.Ridge, 1e-11);
  assertLinear(new p.Lasso(), X, y, answers.Lasso, 1e-4);
  assert.deepEqual(
    answers.Lasso.weights.map((weight) => weight === 0),
    [false, false, true, false],
  );
});

test("logistic regression of two classes and of three", () => {
  for (const [name, labels, options] of [
    ["two", two],
    ["three", three],
    ["unpenalised", two, { lambda: 0 }],
    ["no intercept", three, { lambda: 5, intercept: false }],
  ]) {
    const model = new p.LogisticRegression(options);
    assertLinear(model, X, labels, answers.logistic[name], 1e-4);
    assertClose(model.predictProbabilities(later), answers.logistic[name].probabilities, 1e-4);
    assert.ok(model.converged);
  }
});

test("regression trees", () => {
  [{ maxDepth: 2 }, { minSamplesLeaf: 5 }].forEach((options, k) => {
    const tree = new p.DecisionTreeRegressor(options).fit(X, y);
    assertClose(tree.predict(later), answers.trees[k].predicted);
    assertClose(tree.featureImportances(), answers.trees[k].importances);
  });
});

test("the transformers of numbers and of texts, and their columns' names", () => {
  const narrow = X.map((row) => row.slice(0, 3));
  const gaps = [
    [1, NaN],
    [2, 5],
    [null, 7],
    [9, 5],
    [2, 1],
  ];
  const interactions = { degree: 3, interactionOnly: true, includeBias: false };
  const bigrams = { ngramRange: [1, 2], binary: true, stopWords: ["the"] };
  for (const [expected, step, rows, others] of [
    [answers.StandardScaler, new p.StandardScaler(), X, later],
    [answers.MinMaxScaler, new p.MinMaxScaler({ range: [-1, 3] }), X, later],
    [
      answers.PolynomialFeatures,
      new p.PolynomialFeatures({ degree: 3 }),
      narrow,
      narrow.slice(0, 2),
    ],
    [answers.interactions, new p.PolynomialFeatures(interactions), X, X.slice(0, 2)],
    [answers.CountVectorizer, new p.CountVectorizer(), texts, [...texts, "new cat"]],
    [answers.bigrams, new p.CountVectorizer(bigrams), texts, texts],
    ...[undefined, "median", "mostFrequent", "constant"].map((strategy, k) => [
      answers.SimpleImputer[k],
      new p.SimpleImputer({ strategy }),
      gaps,
      gaps,
    ]),
  ]) {
    assertClose(step.fit(rows).transform(others), expected.values);
    assert.deepEqual(step.features, expected.features);
  }
});

test("the transformers of tables", () => {
  const { table } = answers;
  const encoder = new p.OneHotEncoder();
  const encoded = encoder.fitTransform(table.map(({ port, sex }) => ({ port, sex })));
  assert.deepEqual(encoded.toArray(), answers.OneHotEncoder.values);
  const columns = new p.ColumnTransformer({
    transformers: [
      [p.pipeline(new p.SimpleImputer(), new p.StandardScaler()), ["age"]],
      [new p.OrdinalEncoder({ categories: [["small", "medium", "large"]] }), ["size"]],
      [new p.OneHotEncoder({ drop: "ifBinary" }), ["sex"]],
      [p.pipeline(new p.SimpleImputer({ strategy: "mostFrequent" }), encoder), ["port"]],
    ],
    remainder: "passthrough",
  });
  assertClose(columns.fitTransform(table), answers.ColumnTransformer.values);
  assert.deepEqual(
    columns.features.map((name) => name.replace("=", "_")),
    answers.ColumnTransformer.features.map((name) => name.split("__")[1]),
  );
});

test("the metrics, of lists and of arrays", () => {
  for (const form of [(list) => list, p.np.array]) {
    const { guess3 } = answers.guesses;
    const [p2, p3, guess2, guess] = ["p2", "p3", "guess2", "guess"].map((name) =>
      form(answers.guesses[name]),
    );
    for (const name of ["precision", "recall", "f1Score"]) {
      assertClose(p[name](form(two), guess2), answers[name].binary);
      for (const average of ["macro", "weighted", "micro"]) {
        assertClose(p[name](three, guess3, { average }), answers[name][average]);
      }
    }
    const curve = p.rocCurve(form(two), p2);
    assertClose(
      ["falsePositiveRate", "truePositiveRate"].map((rate) => curve.map((point) => point[rate])),
      answers.rocCurve,
    );
    for (const name of ["rocAuc", "logLoss"]) {
      assertClose([p[name](form(two), p2), p[name](three, p3)], answers[name]);
    }
    for (const name of [
      "r2Score",
      "meanSquaredError",
      "rootMeanSquaredError",
      "meanAbsoluteError",
    ]) {
      assertClose(p[name](form(y), guess), answers[name]);
    }
  }
});

test("a seed splits the rows as the same random_state does", () => {
  const splits = [
    {},
    { testSize: 0.6, seed: 123 },
    { testSize: 0.33, seed: 7, stratify: true },
    { testSize: 7, shuffle: false },
  ].map((options) => p.trainTestSplit(p.range(60), three, options).slice(0, 2));
  assert.deepEqual(splits, answers.splits);
  const split = (...given) => p.trainTestSplit(p.range(60), ...given).slice(0, 2);
  assert.deepEqual(split({ stratify: three }), split(three, { stratify: true }));
  assert.deepEqual(split(p.range(60), { stratify: three }), split(three, { stratify: true }));
  assert.throws(() => split({ stratify: [0, 1] }), /60 rows, but stratify has 2/);
});

test("a baseline takes a raw table, with text and gaps", () => {
  const rows = p
    .range(10)
    .map((i) => ({ job: i % 2 ? "sales" : null, age: i ? 20 + (i % 3) : NaN }));
  const y = p.range(10).map((i) => Number(i < 8));
  assert.equal(p.crossValidate(new p.DummyClassifier(), rows, y, { folds: 2 }).mean, 0.8);
  assert.deepEqual(new p.DummyRegressor().fit(rows, y).predict(rows.slice(0, 2)), [0.8, 0.8]);
});
