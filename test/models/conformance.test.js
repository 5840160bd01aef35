// What every exported model and transformer must do. A new one is found by itself.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { inspect } = require("node:util");
const p = require("psetbook");
const { Estimator } = require("../../dist/lib/models/estimator");
const { assertClose, warningsOf } = require("../support/numbers");

const random = new p.Random(1);
const frozen = (rows) => Object.freeze(rows.map(Object.freeze));
const codes = frozen(p.range(60).map((i) => i % 3));
const numbers = frozen(
  codes.map((code) => p.range(3).map((j) => random.uniform(0, 1.5) + (j === code ? 6 : 1))),
);
const quantities = frozen(numbers.map(([a, b]) => 10 * a - 5 * b + random.normal()));
const words = frozen(codes.map((code, i) => ({ a: "xyz"[code], b: "uv"[i % 2] })));

/** Those that take something other than numbers, or need options to suit these rows. */
const SPECIAL = {
  ID3: { X: words },
  OneHotEncoder: { X: words },
  OrdinalEncoder: { X: words },
  CountVectorizer: { X: frozen(words.map(({ a, b }) => `${a}${a} and ${b}${b}`)) },
  ColumnTransformer: { options: { transformers: [[new p.StandardScaler(), [0, 1, 2]]] } },
  TfidfVectorizer: { X: frozen(words.map(({ a, b }) => `${a}${a} and ${b}${b}`)) },
  PoissonRegressor: { y: frozen(numbers.map(([a]) => Math.round(Math.exp(a / 2)))) },
  MLPClassifier: { options: { hiddenLayers: [8], learningRate: 0.05, tolerance: 0.01 } },
  MLPRegressor: { options: { hiddenLayers: [8], learningRate: 0.05, tolerance: 0.5 } },
  TitanicPreprocessor: {
    X: frozen(
      numbers.map(([age, fare, parch], i) => {
        const sex = i % 2 ? "male" : "female";
        return { age, fare, parch, sex, pclass: 1, sibsp: 0, embarked: "S", cabin: null };
      }),
    ),
  },
};

const models = Object.entries(p).filter(([, value]) => value?.prototype instanceof Estimator);

test("every exported class that can be fitted is under the contract", () => {
  // One of these wraps another model, and the other is fitted on y alone.
  const others = ["GridSearchCV", "LabelEncoder"];
  const fittable = Object.keys(p).filter(
    (name) => p[name]?.prototype?.fit && !others.includes(name),
  );
  assert.deepEqual(
    models.map(([name]) => name),
    fittable,
  );
  assert.ok(fittable.includes("RandomForest") && fittable.includes("StandardScaler"));
});

for (const [name, Model] of models) {
  const { X = numbers, options = {} } = SPECIAL[name] ?? {};
  const make = (more) => new Model({ ...options, ...more });
  const { kind, reads } = make();
  const y = SPECIAL[name]?.y ?? (kind === "regressor" ? quantities : codes);
  const isSupervised = kind === "classifier" || kind === "regressor";
  const output = (model, rows = X) =>
    kind === "transformer" ? model.transform(rows).toArray() : model.predict(rows);
  const expected = () => output(make().fit(X, y));
  const rowsLike = (change) => numbers.map((row, i) => change([...row], i));

  test(`${name} refuses bad input, and says where it is`, () => {
    assert.ok(["classifier", "regressor", "transformer", "clusterer"].includes(kind));
    assert.throws(() => make({ max_depth: 3 }), /no option "max_depth"/);
    assert.throws(() => output(make()), /call fit first/);
    assert.throws(() => make().fit(X, y, { lambda: 1 }), /no third argument|no option "lambda"/);
    assert.throws(() => make().fit([], []), /empty/);
    if (isSupervised) {
      assert.throws(() => make().fit(X, y.slice(1)), /X has 60 rows, but y has 59/);
      assert.throws(() => make().fit(X, y.with(7, NaN)), /y is NaN at row 7/);
    }
    if (kind === "classifier") {
      assert.throws(() => make().fit(X.slice(0, 3), [0.5, 1.7, 2.9]), /continuous/);
    }
    if (X !== numbers) return;
    const spoilt = (value) => rowsLike((row, i) => (i === 7 ? row.with(1, value) : row));
    assert.throws(() => make().fit(spoilt(Infinity), y), /Infinity at row 7/);
    assert.throws(() => make().fit(X.with(7, [1]), y), /Row 7 has 1 entr/i);
    assert.throws(() => output(make().fit(X, y), [[1, 2]]), /2 columns, but the model has 3/);
    if (reads !== "numbers") return;
    assert.throws(() => make().fit(spoilt(NaN), y), /NaN at row 7, column 1/);
    assert.throws(() => make().fit(spoilt("5"), y), /"5"/);
    assert.throws(() => output(make().fit(X, y), spoilt(NaN)), /NaN at row 7, column 1/);
  });

  test(`${name} gives the same again, as does its unfitted copy, and prints a summary`, (t) => {
    const warnings = warningsOf(t);
    const model = make().fit(X, y);
    const copy = model.clone();
    assert.deepEqual(
      [copy.constructor, copy.isFitted, copy.options],
      [Model, false, model.options],
    );
    assert.match(inspect(copy), new RegExp(`^${name}\\(.*not fitted$`));
    assert.match(inspect(model), new RegExp(`^${name}\\(.*, fitted\n`));
    copy.fit(X.slice(20), y.slice(20));
    assert.deepEqual(output(model), expected());
    assert.deepEqual(output(copy.fit(X, y)), expected());
    assert.ok(expected().flat().every(Number.isFinite));
    assert.equal(warnings(), "");
  });

  if (X === numbers) {
    test(`${name} takes arrays and records, and neither changes nor keeps them`, () => {
      const [array, target] = [p.np.array(X), p.np.array(y)];
      const model = make().fit(array, target);
      assert.deepEqual([array.toArray(), target.toArray()], [X, y]);
      array.data.fill(0);
      target.data.fill(0);
      assert.deepEqual(output(model, p.np.array(X)), expected());
      const fitted = make().fit(
        rowsLike(([a, b, c]) => ({ a, b, c })),
        y,
      );
      assert.deepEqual(
        output(
          fitted,
          rowsLike(([a, b, c]) => ({ c, other: 0, a, b })),
        ),
        expected(),
      );
      assert.throws(() => output(fitted, [{ a: 1, b: 2 }]), /no column "c"/);
    });
  }

  if (name !== "CountVectorizer" && name !== "TfidfVectorizer" && !/Dummy|Titanic/.test(name)) {
    test(`${name} refuses a frame that still holds the label`, () => {
      const label = codes.map((code) => code % 2);
      const frame = new p.DataFrame({ a: codes, b: codes.map((_, i) => i % 4), label });
      for (const given of [frame.column("label"), p.np.array(label), label]) {
        assert.throws(() => make().fit(frame, given), /"label" is y itself/);
      }
      const few = frame.head(9);
      assert.throws(() => make().fit(few, few.column("label")), /"label" is y itself/);
      if (kind !== "classifier") return;
      assert.throws(() => make().fit(frame, label.map(Boolean)), /"label" is y itself/);
      assert.throws(() => p.crossValidate(make(), frame, label), /"label" is y itself/);
    });
  }

  if (isSupervised && X === numbers) {
    test(`${name} uses sample weights as copies of rows, or refuses them`, () => {
      const sampleWeight = y.map((_, i) => [2, 0, 1, 3, 1][i % 5]);
      const fit = (weights) => make().fit(X, y, { sampleWeight: weights });
      if (!make().takesWeights) return assert.throws(() => fit(sampleWeight), /no sample weights/);
      assert.throws(() => fit(sampleWeight.with(7, -1)), /sampleWeight is -1 at row 7/);
      assert.throws(() => fit([1, 2]), /60 rows, but sampleWeight has 2/);
      assert.throws(() => fit(y.map(() => 0)), /every row has the weight 0/);
      assert.throws(() => make().fit(X, y, sampleWeight), /{ sampleWeight }/);

      // Rows of weight 0 get other rows' targets, which must then have no effect.
      const spoilt = y.map((value, i) => (sampleWeight[i] === 0 ? y[i + 1] : value));
      const weighted = make().fit(X, spoilt, { sampleWeight });
      assertClose(output(weighted), output(fit(sampleWeight)), 1e-3);
      if (/Forest|Bagged/.test(name)) return;
      const copied = (list) => list.flatMap((entry, i) => Array(sampleWeight[i]).fill(entry));
      assertClose(output(weighted), output(make().fit(copied(X), copied(y))), 1e-2);
    });
  }

  if (kind === "classifier") {
    test(`${name} gives labels back as they were given`, () => {
      for (const labels of [
        ["b", "a", "c"],
        [10, -3, 2],
        [true, false, true],
      ]) {
        const given = codes.map((code) => labels[code]);
        const model = make().fit(X, given);
        assert.deepEqual(
          model.classes,
          [...new Set(labels)].sort((a, b) => (a < b ? -1 : 1)),
        );
        assert.ok(model.predict(X).every((label) => labels.includes(label)));
        assert.equal(model.score(X, given), p.accuracy(given, model.predict(X)));
        if (!name.startsWith("Dummy")) assert.ok(model.score(X, given) > 0.9);
        model.predictProbabilities?.(X).forEach((row, i) => {
          assertClose(p.sum(row), 1);
          assert.equal(model.classes[p.argmax(row)], model.predict([X[i]])[0]);
        });
      }
    });
  }

  test(`${name} works in a pipeline and in a grid search`, () => {
    const unchanged = { fit() {}, transform: (rows) => rows };
    const piped = p.pipeline(unchanged, make());
    assert.equal(piped.kind, kind);
    assert.deepEqual(output(piped.fit(X, y)), expected());
    for (const method of ["predict", "predictProbabilities", "decisionFunction", "transform"]) {
      assert.equal(typeof piped[method], typeof make()[method]);
    }
    const whole = () =>
      kind === "transformer" ? p.pipeline(make(), new p.DecisionTree()) : make();
    const settings = {
      folds: 3,
      score: kind === "clusterer" ? (_, found) => new Set(found).size : undefined,
    };
    if (settings.score) settings.score = p.asMetric(settings.score, { greaterIsBetter: true });
    const { best } = p.gridSearch(whole, { unused: [1, 2] }, X, y, settings);
    assert.deepEqual(best.scores, p.crossValidate(whole(), X, y, settings).scores);
    if (!name.startsWith("Dummy")) assert.ok(best.mean > 0.8, `${best.mean}`);
  });
}
