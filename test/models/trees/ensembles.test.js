const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const {
  accuracy,
  argmax,
  BaggedTrees,
  BoostedRandomForest,
  crossValidate,
  DecisionTree,
  loadDataset,
  mean,
  Random,
  RandomForest,
  range,
  sum,
} = require("psetbook");
const { needsOutsideData, outside } = require("../../support/files");
const { assertClose, randomRows } = require("../../support/numbers");

function problem(rows, classes = 2) {
  const random = new Random(1);
  const X = randomRows(random, rows, 5);
  return {
    X,
    y: X.map(([a, b]) =>
      Math.min(classes - 1, Math.floor(Math.abs(a + b + random.normal(0, 0.5)))),
    ),
  };
}

test("bagging and its out-of-bag accuracy equal a plain twin's on the same samples", () => {
  const { X: exact, y } = problem(80, 3);
  const X = exact.map((row) => row.map((x) => Math.max(0, Math.round(x))));
  const seeds = new Random(7);
  const twins = range(15).map(() => {
    const random = new Random(seeds.integer(2 ** 52));
    const sample = X.map(() => random.integer(X.length));
    return {
      sample,
      shares: new DecisionTree()
        .fit(
          sample.map((i) => X[i]),
          sample.map((i) => y[i]),
        )
        .predictProbabilities(X),
    };
  });
  const average = (some, i) =>
    range(3).map((k) => sum(some.map(({ shares }) => shares[i][k])) / some.length);
  const model = new BaggedTrees({ trees: 15, seed: 7 }).fit(X, y);
  assertClose(
    model.predictProbabilities(X),
    X.map((_, i) => average(twins, i)),
  );
  const verdicts = X.flatMap((_, i) => {
    const unseen = twins.filter(({ sample }) => !sample.includes(i));
    return unseen.length > 0 ? Number(argmax(average(unseen, i)) === y[i]) : [];
  });
  assertClose(model.outOfBagAccuracy(), mean(verdicts));
});

test("the trees are the same for any number of threads, and differ by seed", () => {
  const { X, y } = problem(3000);
  const trees = (options) => new RandomForest({ trees: 120, ...options }).fit(X, y).state.trees;
  const alone = trees({ threads: 1 });
  for (const threads of [2, 5, 2]) assert.deepEqual(trees({ threads }), alone);
  assert.notDeepEqual(trees({ seed: 1 })[0], alone[0]);
});

test("the pool does not keep a process alive", () => {
  const script = `const p = require("psetbook"), X = p.range(2000).map((i) => [Math.sin(i), i % 7]);
    new p.RandomForest({ threads: 3 }).fit(X, X.map((_, i) => i % 2)).classes.length`;
  assert.match(
    execFileSync(process.execPath, ["-p", script], { timeout: 60_000, encoding: "utf8" }),
    /2/,
  );
});

test("a forest draws its features anew at each node", () => {
  const { X, y } = problem(300);
  const forest = new RandomForest({ trees: 500, maxFeatures: 1 }).fit(X, y);
  const roots = range(5).map((j) =>
    sum(
      forest
        .rootSplits()
        .filter(({ feature }) => feature === j)
        .map(({ count }) => count),
    ),
  );
  assertClose(roots, [100, 100, 100, 100, 100], 30);
  assert.equal(new Set(forest.state.trees[0].feature.filter((j) => j >= 0)).size, 5);
  const importances = new RandomForest().fit(X, y).featureImportances();
  assertClose(sum(importances), 1);
  assert.ok(Math.min(...importances.slice(0, 2)) > Math.max(...importances.slice(2)));
});

test("every ensemble fits two rows, for seeds 0 to 99", () => {
  for (const Model of [BaggedTrees, RandomForest, BoostedRandomForest]) {
    for (const seed of range(100)) {
      const model = new Model({ seed, trees: 60 }).fit([[0], [1]], ["a", "b"]);
      assert.deepEqual(model.predict([[0], [1]]), ["a", "b"], `${Model.name}, seed ${seed}`);
    }
    assert.deepEqual(new Model().fit([[0]], [4]).predictProbabilities([[1]]), [[1]]);
  }
});

for (const classes of [2, 3]) {
  test(`boosting follows the formulas with ${classes} classes, negative votes included`, () => {
    const { X, y } = problem(60, classes);
    const model = new BoostedRandomForest({ trees: 150, maxDepth: 1 }).fit(X, y);
    let weights = y.map(() => 1 / y.length);
    const scores = y.map(() => range(classes).map(() => 0));
    model.rounds().forEach((round, t) => {
      const { feature, threshold, counts } = model.state.trees[t];
      const predicted = X.map((row) => {
        const leaf = feature[0] < 0 ? 0 : row[feature[0]] <= threshold[0] ? 1 : 2;
        return argmax(counts.subarray(leaf * classes, (leaf + 1) * classes));
      });
      const error = sum(weights.filter((_, i) => predicted[i] !== y[i]));
      const vote = 0.5 * Math.log((1 - error) / error) + 0.5 * Math.log(classes - 1);
      predicted.forEach((label, i) => (scores[i][label] += vote));
      assertClose(
        [round.error, round.vote, round.trainingAccuracy],
        [error, vote, accuracy(y, scores.map(argmax))],
      );
      const scaled = weights.map((w, i) => w * Math.exp(predicted[i] === y[i] ? -vote : vote));
      weights = scaled.map((w) => w / sum(scaled));
    });
    assert.ok(classes > 2 || model.rounds().some(({ vote }) => vote < 0));
    assert.deepEqual(model.predict(X), scores.map(argmax));
    assertClose(
      model.rowDiagnostics().map(({ weight }) => weight),
      weights,
    );
    assert.deepEqual(
      model.rowDiagnostics().map(({ margin }) => margin > 0),
      scores.map((row, i) => argmax(row) === y[i]),
    );
  });
}

test("boosting stays finite with a perfect tree and over 2,000 rounds", () => {
  const sides = range(40).map((i) => i % 2);
  const perfect = new BoostedRandomForest().fit(
    sides.map((x) => [x]),
    sides,
  );
  assert.match(perfect.stopReason, /Tree 1 makes no mistake/);
  const { X, y } = problem(100);
  const long = new BoostedRandomForest({ trees: 2000, maxDepth: 3 }).fit(
    [...X, X[0]],
    [...y, 1 - y[0]],
  );
  assert.equal(long.rounds().length, 2000);
  for (const model of [perfect, long]) {
    assert.ok(
      [...model.rounds(), ...model.rowDiagnostics()].flatMap(Object.values).every(Number.isFinite),
    );
  }
});

test("the forest cross-validates within a point of scikit-learn's", needsOutsideData, () => {
  // scikit-learn 1.9.1's RandomForestClassifier(200), over five seeds, on these matrices and folds.
  const peers = [
    ["spambase.csv", { label: "spam", ignore: ["test"] }, 0.9543],
    ["penguins.csv", { label: "species" }, 0.9884],
  ];
  for (const [file, options, expected] of peers) {
    const { X, y } = loadDataset(outside("datasets", file), options);
    assertClose(crossValidate(() => new RandomForest({ trees: 200 }), X, y).mean, expected, 0.01);
  }
});
