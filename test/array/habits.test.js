// Habits from Python give Python's answer or an error, and never another answer.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { np, numericalGradient } = require("psetbook");

const matrix = () => np.arange(6).reshape(2, 3);
const v = np.array([1, 2, 3]);
const WRITES = ["set", "addTo", "subFrom", "mulBy", "divBy"];

test("a write to what NumPy makes as a view is an error, and changes nothing", () => {
  const views = [
    (X) => X.at(0),
    (X) => X.at(":", "1:"),
    (X) => X.at("...", np.newaxis),
    (X) => X.T,
    (X) => X.transpose(),
    (X) => X.at(1).reshape(3, 1),
    (X) => [...X][1],
    (X) => np.flip(X),
    (X) => np.rot90(X),
    (X) => np.split(X, 2)[0],
    (X) => np.asarray(X.T),
  ];
  for (const view of views) {
    const X = matrix();
    for (const write of WRITES) assert.throws(() => view(X)[write](0, 9), /copy\(\)/, String(view));
    assert.throws(() => np.random.shuffle(view(X)), /copy\(\)/);
    view(X).copy().set(0, 9);
    assert.ok(np.arrayEqual(X, matrix()));
  }
});

test("a write to a reshaped array works, and the next use of its source is an error", () => {
  for (const view of [(X) => X.ravel(), (X) => np.reshape(X, [3, 2]).ravel(), np.ravel]) {
    const X = matrix();
    const flat = view(X);
    flat.addTo(1, 9);
    assert.equal(flat.get(1), 10);
    assert.throws(() => X.sum(), /was reshaped/);
    assert.equal(X.sum(), 15);
  }
});

test("what NumPy makes as a copy can be changed, and its source stays usable", () => {
  const copies = [
    (X) => X.at([0]),
    (X) => X.at(X.gt(1)),
    (X) => X.flatten(),
    (X) => np.tile(X, 1),
    (X) => np.roll(X, 1),
    (X) => np.transpose(X.toArray()),
    (X) => np.stack([X]),
    (X) => np.columnStack([X.at(0), X.at(1)]),
    (X) => np.diff(X),
    (X) => np.unique(X),
    (X) => np.meshgrid(X.at(0), X.at(1))[1],
    (X) => np.linalg.svd(X).Vh,
    (X) => X.dot(np.ones([2, 3, 2])),
  ];
  for (const copy of copies) {
    const X = matrix();
    copy(X).addTo(0, 9);
    assert.ok(np.arrayEqual(X, matrix()), String(copy));
  }
});

test("flatten is a copy, even of entries that were handed out", () => {
  const W = matrix();
  const [data, before] = [W.data, W.flatten()];
  data[0] = 99;
  assert.deepEqual([before.get(0), W.get(0, 0)], [0, 99]);
});

test("an update in place reads its value before it writes", () => {
  const S = np.arange(4).reshape(2, 2);
  S.addTo("...", S.T);
  S.subFrom(":", S.at(0));
  assert.deepEqual(S.toArray().flat(), [0, 0, 3, 3]);
  assert.throws(() => S.addTo(S), /whole array/);
  assert.throws(() => v.copy().addTo("...", matrix()), /does not fit/);
});

test("a long column, a reversed one and a block are updated like short ones", () => {
  for (const where of [[":", 1], ["::-1", 2], ["5:", "1:"], ["..."]]) {
    const X = np.random.randn(300, 3);
    const [expected, value] = [X.copy(), np.random.randn(...X.at(...where).shape)];
    expected.set(
      where,
      X.at(...where)
        .add(value)
        .sub(value.mul(3)),
    );
    X.addTo(where, value);
    X.subFrom(where, value.mul(3));
    assert.ok(np.arrayEqual(X, expected), String(where));
  }
});

test("a mask holds only truth values, and its list is still a mask", () => {
  const mask = v.gt(2);
  assert.throws(() => mask.set(0, -3), /astype\("float"\)/);
  assert.throws(() => mask.addTo(0, 1), /astype\("float"\)/);
  assert.deepEqual(v.at(mask.toArray()).toArray(), [3]);
  assert.deepEqual(v.at([false, false, true]).toArray(), [3]);
  assert.deepEqual(v.at([0, 0, 1]).toArray(), [1, 1, 2]);
  const changed = v.copy();
  changed.set(mask.toArray(), 0);
  mask.set(0, true);
  mask.set(2, 0);
  assert.deepEqual([changed.toArray(), mask.toArray()].flat(), [1, 2, 0, 1, 0, 0]);
});

test("an extra argument is an error", () => {
  const calls = [
    () => np.hstack(v, v),
    () => np.exp(v, v),
    () => np.maximum(v, v, v),
    () => np.linalg.inv(np.eye(2), 1),
    () => matrix().set(0, 1, 99),
    () => matrix().flatten("F"),
    () => matrix().ravel("F"),
    () => v.add(1, 2),
    () => np.random.permutation(3, 4),
    () => np.random.defaultRng(1).shuffle([1], [2]),
  ];
  for (const call of calls) assert.throws(call, /takes .* but was given/, String(call));
});

test("np's functions can be passed to map", () => {
  assert.deepEqual([1.2, 2.34].map(np.round), [1, 2]);
  assert.deepEqual([-1, NaN].map(np.abs), [1, NaN]);
  assert.deepEqual(np.array([1.2, 2.34]).map(np.round).toArray(), [1, 2]);
});

test("a lone boolean is an error where an array is expected, and fine as a value", () => {
  const same = v === v.copy();
  const calls = [
    () => np.mean(same),
    () => np.where(same, 1, 0),
    () => np.logicalAnd(v, same),
    () => np.linalg.norm(same),
    () => v.mul(same),
    () => v.copy().set(same, 0),
  ];
  for (const call of calls) assert.throws(call, /np\.equal\(a, b\)/, String(call));
  assert.equal(np.where(v.gt(1), true, false).eq(true).and(np.full(3, true)).sum(), 2);
});

test("numericalGradient refuses a function that ignores its argument", () => {
  assert.throws(() => numericalGradient(() => v.dot(v), v), /\(x\) => /);
  assert.throws(() => numericalGradient((x) => v.dot(v) + x.length, v), /\(x\) => /);
  assert.equal(numericalGradient((x) => x.mul(0).sum(), v).any(), false);
});
