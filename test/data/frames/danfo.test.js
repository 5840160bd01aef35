const assert = require("node:assert/strict");
const Module = require("node:module");
const { test } = require("node:test");
const { concat, DataFrame, loadTitanic, Random, range, TitanicPreprocessor } = require("psetbook");

const requireBefore = Module.prototype.require;
const dfd = require("danfojs-node");

const [seriesMethods, frameMethods] = [dfd.Series, dfd.DataFrame].map(({ prototype }) =>
  Object.getPrototypeOf(prototype),
);
const ownMembers = () =>
  [dfd, seriesMethods, frameMethods, dfd.NDframe.prototype].map(Object.getOwnPropertyDescriptors);
const membersBefore = ownMembers();
const { training, test: testing } = loadTitanic();
const isKnown = (cell) => cell !== null && !Number.isNaN(cell);

/** The preprocessing without danfo. */
function plainTwin(learned, rows) {
  const known = (name) => learned.map((row) => row[name]).filter(isKnown);
  function median(name) {
    const sorted = known(name).sort((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  }
  function mode(name) {
    const count = (value) => known(name).filter((own) => own === value).length;
    return [...new Set(known(name))].sort().sort((a, b) => count(b) - count(a))[0];
  }
  const ports = [...new Set(known("embarked"))].sort();
  return rows.map((row) => [
    ...["pclass", "age", "sibsp", "parch", "fare"].map((name) =>
      isKnown(row[name]) ? row[name] : median(name),
    ),
    Number((row.sex ?? mode("sex")) === "female"),
    ...ports.map((port) => Number((row.embarked ?? mode("embarked")) === port)),
    Number(isKnown(row.age)),
    Number(isKnown(row.cabin)),
  ]);
}

test("the Titanic preprocessing calls danfo", (t) => {
  const spies = [
    t.mock.method(seriesMethods, "median"),
    t.mock.method(seriesMethods, "valueCounts"),
    t.mock.method(frameMethods, "fillNa"),
  ];
  new TitanicPreprocessor().fitTransform(training);
  assert.deepEqual(
    spies.map(({ mock }) => mock.callCount()),
    [5, 2, 1],
  );
});

test("danfo's preprocessing equals a plain twin's, whichever cells are missing", () => {
  const random = new Random(1);
  const all = training.toRecords();
  const holed = (row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, cell]) => [name, random.integer(4) ? cell : null]),
    );
  const draw = (count) => range(count).map(() => holed(all[random.integer(all.length)]));
  const cases = [
    [all, testing.toRecords()],
    ...range(30).map((k) => [[...draw(k), all[0]], draw(1 + (k % 5))]),
  ];
  for (const [learned, rows] of cases) {
    const X = new TitanicPreprocessor().fit(learned).transform(rows);
    assert.deepEqual(X.toArray(), plainTwin(learned, rows));
  }
});

test("frames go to danfo and back, and neither danfo nor require is changed", () => {
  const theirs = training.toDanfo();
  assert.ok(theirs instanceof dfd.DataFrame && !(training instanceof dfd.DataFrame));
  assert.ok(new DataFrame(theirs).equals(training));
  assert.deepEqual(concat([training, theirs]).shape, [2 * training.length, 9]);
  assert.equal(training.age.sub(theirs.column("age")).abs().sum(), 0);
  assert.deepEqual(ownMembers(), membersBefore);
  assert.equal(Module.prototype.require, requireBefore);
});

test("danfo's own functions refuse our frames, and name ours", () => {
  const advice = /Import concat and merge from "psetbook"/;
  assert.throws(() => dfd.concat({ dfList: [training, training], axis: 0 }), advice);
  assert.throws(
    () => dfd.merge({ left: training, right: training, on: ["age"], how: "left" }),
    advice,
  );
});
