const assert = require("node:assert/strict");
const { test } = require("node:test");
const { boostThree, classify, ID3, Random, range } = require("psetbook");
const { assertClose } = require("../../support/numbers");

test("ID3 splits many ways on the largest gain, and falls back on the majority", () => {
  const examples = ["red", "red", "green", "green", "blue", "blue"].map((colour, i) => ({
    big: i % 2 === 0,
    colour,
  }));
  const model = new ID3().fit(examples, [1, 1, 0, 0, 1, 0]);
  assertClose(model.root.gains.colour, 2 / 3);
  assert.deepEqual(Object.keys(model.root.branches), ["red", "green", "blue"]);
  assert.equal(model.root.branches.blue.attribute, "big");
  assert.deepEqual(
    model.predict([
      { colour: "blue", big: true },
      { colour: "constructor", big: true },
    ]),
    [1, 0],
  );
  assert.throws(() => model.predict([{ color: "red" }]), /row 0 has no value for "colour"/);
  assert.throws(() => classify({ attribute: "a", branches: {} }, [{ a: 1 }]), /no answer/);
});

test("ID3 fits any consistent labelling", () => {
  const random = new Random(1);
  const examples = range(24).map((k) => ({
    a: k % 2,
    b: `v${Math.floor(k / 2) % 3}`,
    c: Math.floor(k / 6),
  }));
  for (let trial = 0; trial < 50; trial++) {
    const y = examples.map(() => random.integer(3));
    assert.deepEqual(new ID3().fit(examples, y).predict(examples), y);
  }
});

test("three hypotheses of accuracy 0.7 make 0.784", () => {
  // Three decimal digits, of which each hypothesis reads one.
  const points = range(1000);
  const result = boostThree(
    points.map(() => 1 / 1000),
    (_, stage) => points.map((x) => Math.floor(x / 10 ** (stage - 1)) % 10 < 7),
  );
  assertClose([...result.regions, result.accuracy], [0.49, 0.21, 0.21, 0.09, 0.784]);
  assertClose([result.distributions[1][0], result.distributions[1][9]], [5 / 7000, 5 / 3000]);
  assert.equal(boostThree([0.5, 0.5], () => [true, true]).accuracy, 1);
  assert.throws(() => boostThree([1, 1], () => [true, true]), /adds up to 2/);
});
