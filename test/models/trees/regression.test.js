const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  DecisionTreeRegressor,
  mean,
  Random,
  RandomForestRegressor,
  range,
  sum,
} = require("psetbook");
const { assertClose, randomRows } = require("../../support/numbers");

function squaredError(values) {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

/** Tries every threshold of every feature, and gives the function that predicts a row. */
function plainTree(rows, maxDepth, fewest) {
  const y = rows.map((row) => row.y);
  const tie = 1e-11 * squaredError(y);
  let best;
  for (const j of maxDepth > 0 && new Set(y).size > 1 ? range(rows[0].x.length) : []) {
    const values = [...new Set(rows.map(({ x }) => x[j]))].sort((a, b) => a - b);
    for (const k of range(values.length - 1)) {
      const at = values[k] / 2 + values[k + 1] / 2;
      const sides = [true, false].map((isLeft) => rows.filter(({ x }) => x[j] <= at === isLeft));
      if (sides.some(({ length }) => length < fewest)) continue;
      const error = sum(sides.map((side) => squaredError(side.map((row) => row.y))));
      if (!best || error < best.error - tie) best = { j, at, sides, error };
    }
  }
  if (!best) return () => mean(y);
  const [left, right] = best.sides.map((side) => plainTree(side, maxDepth - 1, fewest));
  return (x) => (x[best.j] <= best.at ? left(x) : right(x));
}

test("a regression tree is the one that brute force grows, ties included", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 24; trial++) {
    const grain = [1, 10, 1e6][trial % 3];
    const round = (value) => Math.round(value * grain) / grain;
    const X = randomRows(random, 5 + random.integer(250), 3).map((row) => row.map(round));
    const y = X.map(([a, b]) => round(a * b + random.normal() ** 3));
    const options = { maxDepth: trial % 2 ? 4 : 50, minSamplesLeaf: [1, 1, 3, 12][trial % 4] };
    const plain = plainTree(
      X.map((x, i) => ({ x, y: y[i] })),
      options.maxDepth,
      options.minSamplesLeaf,
    );
    const others = [...X, ...randomRows(random, 200, 3)];
    assertClose(new DecisionTreeRegressor(options).fit(X, y).predict(others), others.map(plain));
  }
});

const random = new Random(2);
const X = randomRows(random, 1200, 4);
const y = X.map(([a, b]) => 3 * a + Math.sin(2 * b) + random.normal(0, 0.5));

test("the units and the origin of y change no split", () => {
  const grow = (change) => new DecisionTreeRegressor({ maxDepth: 5 }).fit(X, y.map(change));
  const plain = grow((value) => value);
  for (const change of [(v) => v * 1e160, (v) => v * 1e-170, (v) => v + 1e7]) {
    assert.deepEqual(grow(change).nodes.threshold, plain.nodes.threshold);
    assertClose(grow(change).featureImportances(), plain.featureImportances(), 1e-6);
  }
});

test("a forest beats one tree on new rows, as its out-of-bag score foretells, on any threads", () => {
  const [training, held] = [
    [X.slice(0, 800), y.slice(0, 800)],
    [X.slice(800), y.slice(800)],
  ];
  const [one, two] = [1, 2].map((threads) =>
    new RandomForestRegressor({ trees: 40, threads }).fit(...training),
  );
  assert.deepEqual(one.predict(X), two.predict(X));
  assert.ok(
    one.score(...held) > new DecisionTreeRegressor().fit(...training).score(...held) + 0.01,
  );
  assertClose(one.outOfBagScore(), one.score(...held), 0.015);
  assert.notDeepEqual(
    one
      .clone({ seed: 1 })
      .fit(...training)
      .predict(X),
    one.predict(X),
  );
});
