const assert = require("node:assert/strict");
const { test } = require("node:test");
const { np } = require("psetbook");
const { assertClose } = require("./numbers");

test("assertClose accepts the same numbers in any container, and nothing else", () => {
  assertClose(np.eye(2), [Float64Array.of(1, 0), [0, 1 + 1e-12]]);
  const different = [
    [np.ones([2, 3]), np.ones([3, 2])],
    [np.zeros([0, 3]), np.zeros([0, 2])],
    [np.ones([2, 1]), [1, 1]],
    [[1], 1],
    [true, false],
    [{ a: 1 }, { a: 2 }],
    [undefined, undefined],
    [NaN, NaN],
    [1, 1 + 1e-8],
  ];
  for (const [actual, expected] of different) assert.throws(() => assertClose(actual, expected));
});
