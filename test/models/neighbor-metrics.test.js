const assert = require("node:assert/strict");
const { test } = require("node:test");
const { NearestNeighbors, np } = require("psetbook");

const KINDS = {
  Gaussian: (A) => A,
  "whole numbers, with ties": (A) => np.round(A),
  "mostly zeros": (A) => np.maximum(A.sub(1), 0),
  "far from the origin": (A) => A.add(1e9),
  "columns of very different sizes": (A) => A.mul(np.power(10, np.arange(A.cols).mul(8).sub(40))),
  "long tails": (A) => np.exp(A.mul(30)),
};

for (const [kind, change] of Object.entries(KINDS)) {
  test(`many queries at once find the neighbours that one at a time does: ${kind}`, () => {
    np.random.seed(3);
    const X = change(np.random.randn(700, 11));
    const queries = np.vstack([
      change(np.random.randn(40, 11)),
      X.at(":3"),
      np.full([1, 11], 1e100),
    ]);
    for (const p of [1, 1.5, 3]) {
      const model = new NearestNeighbors({ p }).fit(X);
      const alone = queries.toArray().map((query) => model.nearest([query]).indices[0]);
      assert.deepEqual(model.nearest(queries).indices, alone);
    }
  });
}

test("Manhattan and Chebyshev neighbours are the first of the sorted distances", () => {
  np.random.seed(4);
  const [X, queries] = [np.random.randint(0, 9, [60, 10]), np.random.randint(0, 9, [1100, 10])];
  const sizes = np.abs(queries.at(":", np.newaxis).sub(X));
  for (const [metric, distances] of Object.entries({
    manhattan: sizes.sum(2),
    chebyshev: sizes.max(2),
  })) {
    const { indices } = new NearestNeighbors({ metric }).fit(X).nearest(queries);
    assert.deepEqual(indices, np.argsort(distances).at(":", ":5").toArray());
  }
});
