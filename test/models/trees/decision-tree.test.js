const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DecisionTree, entropy, gini, impurityDecrease, Random, range } = require("psetbook");
const { assertClose } = require("../../support/numbers");
const { nested, plainTree } = require("./plain-tree");

test("whole trees equal the brute-force twin's, on every kind of column", () => {
  const random = new Random(1);
  const kinds = [
    () => random.normal(),
    () => random.integer(4) - 2,
    () => (random.uniform() < 0.15 ? 1 + random.integer(5) : 0),
    () => Math.round(random.normal(0, 10)) / 4,
    () => (random.uniform() < 0.5 ? 0 : -0),
  ];
  for (let trial = 0; trial < 250; trial++) {
    const columns = range(1 + random.integer(4)).map(() => kinds[random.integer(kinds.length)]);
    const X = range(1 + random.integer(trial % 10 ? 60 : 250)).map(() =>
      columns.map((draw) => draw()),
    );
    const classes = 2 + random.integer(4);
    const y = X.map(([first]) =>
      random.uniform() < 0.5 ? Number(first > 0) : random.integer(classes),
    );
    const options = {
      criterion: trial % 2 ? "gini" : "entropy",
      minSamplesLeaf: [1, 1, 4][trial % 3],
      maxDepth: trial % 7 ? undefined : 2,
    };
    const [ours, twin] = [
      nested(new DecisionTree(options).fit(X, y).nodes),
      plainTree(X, y, options),
    ];
    assert.equal(JSON.stringify(ours), JSON.stringify(twin), `trial ${trial}`);
  }
});

test("the criteria have their textbook values, with empty classes and children", () => {
  assertClose([entropy([5, 5]), entropy([4, 0]), entropy([]), gini([1, 1, 1, 1])], [1, 0, 0, 0.75]);
  assertClose(
    impurityDecrease("entropy", [
      [2, 3],
      [4, 0],
      [3, 2],
    ]),
    0.24675,
    1e-5,
  );
  assertClose(
    impurityDecrease("gini", [
      [2, 3],
      [0, 0],
    ]),
    0,
  );
});

test("a full tree learns XOR", () => {
  const X = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  assert.deepEqual(new DecisionTree().fit(X, [0, 1, 1, 0]).predict(X), [0, 1, 1, 0]);
});

test("equal rows, one class and one row each give one leaf", () => {
  for (const [X, y] of [
    [
      [[1], [1], [1]],
      [0, 1, 0],
    ],
    [
      [[1], [2]],
      ["a", "a"],
    ],
    [[[1]], [7]],
  ]) {
    const tree = new DecisionTree().fit(X, y);
    assert.deepEqual([tree.leafCount, tree.predict([[5]])], [1, [y[0]]]);
  }
});

test("values that are very close, or very far apart, are split rightly", () => {
  const { EPSILON, MAX_VALUE, MIN_VALUE } = Number;
  const pairs = [
    [0, 1e-7],
    [1 + EPSILON, 1 + 2 * EPSILON],
    [-1 - EPSILON, -1],
    [0, MIN_VALUE],
    [-MAX_VALUE, MAX_VALUE],
    [MAX_VALUE / 1.5, MAX_VALUE],
  ];
  for (const [low, high] of pairs) {
    assert.deepEqual(
      new DecisionTree().fit([[high], [low]], [1, 0]).predict([[low], [high]]),
      [0, 1],
    );
  }
});

test("a tree 10,000 levels deep fits and predicts", () => {
  const X = range(10_002).map((i) => [i]);
  const y = X.map(([i]) => i % 2);
  const tree = new DecisionTree().fit(X, y);
  assert.ok(tree.depth >= 10_000);
  assert.deepEqual(tree.predict(X), y);
  assert.deepEqual(tree.featureImportances(), [1]);
});

test("labels come back as given, with probabilities in ascending order of class", () => {
  const tree = new DecisionTree().fit([[0], [0], [0], [0], [1]], [10, 9, 10, 10, -2.5]);
  assert.deepEqual(tree.classes, [-2.5, 9, 10]);
  assert.deepEqual(tree.predictProbabilities([[0], [1]]), [
    [0, 0.25, 0.75],
    [1, 0, 0],
  ]);
  assert.deepEqual(tree.predict([]), []);
});

test("a large set, whose subtrees get a compact copy, grows the tree that its columns alone do", () => {
  const random = new Random(5);
  const X = Array.from({ length: 3000 }, () => random.normals(3));
  const y = X.map(([a, b]) => Math.round(a * b + random.normal() / 2));
  const padded = X.map((row) => [...row, ...new Array(97).fill(0)]);
  const [plain, copied] = [X, padded].map((rows) => new DecisionTree().fit(rows, y).nodes);
  assert.deepEqual(copied, plain);
});
