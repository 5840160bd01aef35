const assert = require("node:assert/strict");
const { test } = require("node:test");
const { np } = require("psetbook");

const KINDS = {
  Gaussian: (x) => x,
  "many ties": (x) => Math.round(3 * x),
  "a long tail": (x) => Math.exp(40 * x),
  "tight clusters": (x, i) => (i % 7) + 1e-12 * x,
  "extreme sizes": (x) => Math.sign(x) * 10 ** (150 * x),
  "NaN and infinities": (x, i) => [x, NaN, x, Infinity, -Infinity, 0, -0][i % 7],
};

function plainOrder(values) {
  const compare = (x, y) => Number.isNaN(x) - Number.isNaN(y) || (x < y ? -1 : +(x > y));
  return [...values.keys()].sort((i, j) => compare(values[i], values[j]));
}

for (const [kind, change] of Object.entries(KINDS)) {
  test(`sorting and selecting agree with the engine's stable sort: ${kind}`, () => {
    np.random.seed(1);
    for (const length of [1, 24, 25, 37, 300, 5000, 50_000]) {
      const a = np.random.randn(length).map(change);
      const values = a.toArray();
      const order = plainOrder(values);
      const sorted = order.map((i) => values[i]);
      assert.deepEqual(np.argsort(a).toArray(), order);
      assert.deepEqual(np.sort(np.stack([a, a], 1), 0).column(1), sorted);
      for (const k of [0, length >> 1, length - 1]) {
        const places = np.argpartition(a, k).toArray();
        assert.equal(places[k], order[k]);
        assert.deepEqual(new Set(places.slice(0, k)), new Set(order.slice(0, k)));
      }
    }
  });
}
