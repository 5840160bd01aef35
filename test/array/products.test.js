const assert = require("node:assert/strict");
const { test } = require("node:test");
const { np } = require("psetbook");

test("thin products, which BLAS may take in pieces, are exact on whole numbers in every layout", () => {
  np.random.seed(2);
  for (const [m, k, n] of [
    [7, 30_011, 11],
    [30_011, 7, 11],
    [61, 523, 97],
    [523, 61, 97],
    [150, 70, 150],
  ]) {
    const [A, B] = [np.random.randint(-9, 9, [m, k]), np.random.randint(-9, 9, [k, n])];
    const expected = A.at(":", ":", np.newaxis).mul(B).sum(1);
    for (const left of [A, A.T.copy().T])
      for (const right of [B, B.T.copy().T]) assert.ok(left.matmul(right).eq(expected).all());
    assert.ok(B.T.matmul(B).eq(B.T.copy().matmul(B)).all());
  }
});
