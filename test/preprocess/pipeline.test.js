const assert = require("node:assert/strict");
const { test } = require("node:test");
const p = require("psetbook");
const { fileWith } = require("../support/files");
const { assertClose, warningsOf } = require("../support/numbers");

const random = new p.Random(1);
const people = p.range(60).map((i) => ({
  age: i % 7 === 0 ? null : Math.round(random.uniform(18, 80)),
  port: i % 11 === 0 ? null : ["Cork", "Hull", "Oslo"][random.integer(3)],
  joined: `2020-01-${10 + (i % 9)}`,
}));
const labels = people.map(({ age, port }) => (age > 50 || port === "Cork" ? "yes" : "no"));
const lines = people.map((row, i) => [...Object.values(row), labels[i]].join(","));
const file = fileWith(["age,port,joined,label", ...lines].join("\n"));
const forest = (options) =>
  p.pipeline(new p.TableEncoder(options), new p.RandomForest({ trees: 5 }));

test("a raw table gives loadDataset's features, from records and from either kind of frame", () => {
  const { X, features } = p.loadDataset(file, { label: "label" });
  const [danfo, polars] = [p.readCsv(file), require("nodejs-polars").readCSV(file)];
  const { scores } = p.crossValidate(forest(), people, labels);
  for (const [table, y] of [
    [people.map((row, i) => ({ ...row, label: labels[i] })), labels],
    [danfo, danfo.column("label")],
    [polars, polars.getColumn("label")],
    [danfo, danfo.loc({ columns: ["label"] })],
    [polars, polars.select("label")],
  ]) {
    const encoder = new p.TableEncoder({ ignore: ["label"] });
    assert.deepEqual(
      [encoder.fitTransform(table).toArray(), encoder.features],
      [X.toArray(), features],
    );
    assert.deepEqual(p.crossValidate(forest({ ignore: ["label"] }), table, y).scores, scores);
    const { XTrain, XTest, yTrain, yTest } = p.trainTestSplit(table, y);
    const [rows, others, known, wanted] = p.trainTestSplit(people, labels);
    assert.equal(
      forest({ ignore: ["label"] })
        .fit(XTrain, yTrain)
        .score(XTest, yTest),
      forest().fit(rows, known).score(others, wanted),
    );
  }
});

test("each fold learns its own medians and categories", () => {
  const rows = people.with(3, { ...people[3], port: "Rare" });
  const made = [];
  p.crossValidate(() => made[made.push(forest()) - 1], rows, labels);
  p.stratifiedFolds(labels).forEach(({ train }, fold) => {
    const ages = train.map((i) => rows[i].age).filter((age) => age !== null);
    assert.equal(made[fold].steps[0].fillValues.age, p.median(ages));
    assert.equal(made[fold].features.includes("port=Rare"), train.includes(3));
  });
});

test("steps of the user's own get y and plain rows, among any number of others", () => {
  const seen = [];
  const own = {
    fit: (rows, y) => seen.push(rows[0], y),
    transform: (rows) => rows.map(({ age, port }) => [age, port === "Cork" ? 1 : 0]),
  };
  const model = p.pipeline(
    new p.SimpleImputer({ strategy: "constant" }),
    own,
    new p.PolynomialFeatures(),
    new p.StandardScaler(),
    new p.LogisticRegression(),
  );
  model.fit(people, labels);
  assert.deepEqual(seen, [{ age: 0, port: "missing_value", joined: "2020-01-10" }, labels]);
  assert.deepEqual(
    [model.kind, model.classes, model.last.weights.length],
    ["classifier", ["no", "yes"], 6],
  );
  assert.ok(p.rocAuc(labels, model.predictProbabilities(people)) > 0.95);
  assert.throws(() => model.clone(), /no `clone`/);
  assert.throws(() => p.pipeline(new p.Ridge(), new p.Ridge()), /step 1 needs fit and transform/);
});

test("a column of text joins the others", () => {
  const columns = new p.ColumnTransformer({
    transformers: [
      [new p.CountVectorizer(), "text"],
      ["passthrough", ["n"]],
    ],
  }).fit([
    { text: "buy now", n: 1, label: 0 },
    { text: "now now", n: 2, label: 1 },
  ]);
  assert.deepEqual(columns.features, ["buy", "now", "n"]);
  assert.deepEqual(columns.transform([{ n: 5, text: "Now or never" }]).toArray(), [[0, 1, 5]]);
});

test("an id or a name as a feature is warned of, once in a cross-validation", (t) => {
  const warnings = warningsOf(t);
  p.crossValidate(forest(), people, labels);
  assert.equal(warnings(), "");
  const rows = people.map((row, i) => ({ ...row, customerId: 977 * i, name: `Name ${i}` }));
  p.crossValidate(forest(), rows, labels);
  assert.deepEqual(warnings().match(/"\w+" differs/g), ['"customerId" differs', '"name" differs']);
  const numbered = people.map(({ age }, i) => ({ passenger: i + 1, age }));
  p.pipeline(new p.SimpleImputer(), new p.DecisionTree()).fit(numbered, labels);
  assert.match(warnings(), /"passenger" differs/);
});

test("the label left among the features is refused by any first step", () => {
  const rows = people.map(({ port }, i) => ({ port, answer: labels[i] }));
  assert.throws(() => p.crossValidate(forest(), rows, labels), /"answer" is y itself.*ignore/);
  const encoded = p.pipeline(new p.OneHotEncoder(), new p.DecisionTree());
  assert.throws(() => encoded.fit(rows, labels), /"answer" is y itself/);
});

test("what a step cannot take is named, with the way out", () => {
  const fit = (step, rows) => () => step.fit(rows, labels);
  assert.throws(fit(new p.DecisionTree(), people), /"port" holds text.*TableEncoder/);
  const ages = people.map(({ age }) => ({ age }));
  assert.throws(
    fit(new p.StandardScaler(), ages),
    /"age" has a missing value at row 0.*SimpleImputer/,
  );
  assert.throws(fit(new p.TableEncoder(), ages.with(5, { age: "?" })), /"age" holds numbers.*"\?"/);
  assert.throws(fit(new p.TableEncoder({ ignore: ["Age"] }), people), /no column "Age"/);
  assert.throws(() => new p.OneHotEncoder().fit([["a"]]).transform([["b"]]), /"b".*handleUnknown/);
  assert.throws(fit(new p.OneHotEncoder(), labels), /For one column/);
  const lenient = new p.OneHotEncoder({ handleUnknown: "ignore" }).fit([["a"], ["c"]]);
  assert.deepEqual(lenient.transform([["b"], ["c"], [null]]).toArray(), [
    [0, 0],
    [0, 1],
    [0, 0],
  ]);
});

test("scalers leave a constant column finite, and take any units", () => {
  for (const unit of [1, 1e160, 1e-170]) {
    const X = [
      [0.1, unit],
      [0.1, 3 * unit],
    ];
    assertClose(new p.StandardScaler().fitTransform(X), [
      [0, -1],
      [0, 1],
    ]);
    assertClose(new p.MinMaxScaler().fitTransform(X), [
      [0, 0],
      [0, 1],
    ]);
  }
  const scaler = new p.StandardScaler().fit([[1], [5]]);
  assertClose(scaler.inverseTransform([[2]]), [[7]]);
});

test("training rows go through a step's own fitTransform, however deep it lies", () => {
  const marked = (mark) => (X) => p.range(X.length).map(() => [mark]);
  const own = () => ({ fit() {}, transform: marked(0), fitTransform: marked(1) });
  const inColumns = (step) => new p.ColumnTransformer({ transformers: [[step, [0]]] });
  for (const step of [own(), p.pipeline(own()), inColumns(own()), inColumns(p.pipeline(own()))]) {
    const seen = [];
    const look = (X) => (seen.push(p.np.array(X).sum()), [0, 0]);
    p.pipeline(step, { fit: look, predict: look })
      .fit([[5], [6]], [0, 1])
      .predict([[5], [6]]);
    assert.deepEqual(seen, [2, 0]);
  }
});
