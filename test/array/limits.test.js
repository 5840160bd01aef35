const assert = require("node:assert/strict");
const { test } = require("node:test");
const { np, range, stats } = require("psetbook");

test("a count that no program could use is refused before any work", () => {
  const v = np.array([1, 2, 3]);
  assert.throws(() => np.arraySplit(v, 1e9), /past the limit/);
  assert.throws(() => range(2e8), /past the limit/);
  assert.deepEqual(np.diff(v, 1e9).shape, [0]);
  for (const call of [
    () => np.repeat(v, 1e9),
    () => np.tile(v, 1e9),
    () => np.pad(v, 1e9),
    () => np.pad(v, 1e9, { mode: "wrap" }),
    () => np.histogram(v, 1e9),
    () => np.bincount([1e9]),
    () => np.vander(v, 1e9),
    () => np.indices([1e5, 1e5]),
    () => np.einsum("i,j", np.ones(1e5), np.ones(1e5)),
    () => np.random.permutation(1e9),
    () => stats.norm.rvs({ size: 1e9 }),
  ]) {
    assert.throws(call, /past the limit/, String(call));
  }
});

test("streams without a seed differ from each other", () => {
  const firsts = range(50).flatMap(() => [
    np.random.defaultRng().random(),
    new np.random.RandomState().rand(),
  ]);
  assert.equal(new Set(firsts).size, 100);
});

test("mistakes in an equation, a parameter or a label are named", () => {
  const A = np.ones([2, 3]);
  assert.throws(() => np.einsum("ij,jk->ik", A, A), /the axis "j" has the lengths 3 and 2/);
  assert.throws(() => np.einsum("ijk->i", A), /does not fit the shape 2 × 3/);
  assert.throws(() => np.einsum("ij->k", A), /labels of the inputs/);
  assert.throws(() => stats.t.cdf(1), /df must be/);
  assert.throws(() => stats.norm.pdf(1, { sigma: 2 }), /no option "sigma"/);
  assert.throws(() => stats.norm.ppf(95), /between 0 and 1/);
  assert.throws(() => np.equal(["1", "0"], [1, 0]), /one side holds text/);
  assert.throws(() => np.zeros(2, 3), /takes one list/);
});
