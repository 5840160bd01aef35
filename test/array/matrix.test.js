const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  backend,
  dot,
  Matrix,
  mean,
  norm,
  normalizeColumns,
  np,
  Random,
  range,
  standardizeColumns,
  std,
} = require("psetbook");
const { assertClose, randomRows } = require("../support/numbers");

const plainProduct = (A, B) =>
  A.map((row) =>
    B[0].map((_, j) =>
      dot(
        row,
        B.map((other) => other[j]),
      ),
    ),
  );

test("large products run in TensorFlow's native library, and leave no tensor behind", (t) => {
  const { name, version } = backend();
  assert.equal(name, "tensorflow");
  assert.match(version, /^2\.19\./);
  const tf = require("@tensorflow/tfjs-node");
  assert.equal(tf.getBackend(), "tensorflow");
  const { binding } = tf.backend();
  const before = binding.getNumOfTensors();
  // Tensor ids count up, so the gap between two of our own shows that the product made some.
  const nextId = () => binding.createTensor([1], binding.TF_INT32, Int32Array.of(0));
  const [A, B] = [np.random.randn(810, 820), np.random.randn(830, 820)];
  const first = nextId();
  const products = [A.matmul(B.T), A.T.copy().T.matmul(B.T.copy())];
  const second = nextId();
  t.after(() => [first, second].forEach((id) => binding.deleteTensor(id)));
  assert.ok(second - first > 3);
  assert.equal(backend().tensors, before + 2);
  for (const product of products) assertClose(product.at("::100"), A.at("::100").matmul(B.T));
});

test("arithmetic is float64", () => {
  assert.equal(
    Matrix.from([[1, 1e-15]])
      .times(Matrix.from([[1], [1]]))
      .get(0, 0),
    1 + 1e-15,
  );
});

test("products agree with plain loops, for small and for large matrices", () => {
  const random = new Random(1);
  for (const [n, d] of [
    [1, 1],
    [7, 3],
    [3, 9],
    [420, 400],
  ]) {
    const [A, B, v] = [randomRows(random, n, d), randomRows(random, d, 2), random.normals(n)];
    const X = Matrix.from(A);
    assertClose(X.times(Matrix.from(B)), plainProduct(A, B));
    assertClose(
      X.times(B.map(([first]) => first)),
      plainProduct(A, B).map(([first]) => first),
    );
    assertClose(X.transposeTimes(v), plainProduct([v], A)[0]);
    assertClose(X.transpose().transposeTimes(Matrix.from(B)), plainProduct(A, B));
  }
});

test("QR and SVD multiply back to the matrix", () => {
  for (const X of [new Random(2).gaussianMatrix(30, 8), new Random(2).gaussianMatrix(8, 30)]) {
    const { Q, R } = X.qr();
    const { U, values, V } = X.svd();
    assertClose(Q.times(R), X, 1e-12);
    assertClose(U.map((x, _, j) => x * values[j]).times(V.transpose()), X, 1e-12);
  }
});

test("Matrix.from copies, and refuses what is no matrix of numbers", () => {
  const data = Float64Array.of(1, 2, 3, 4, 5, 6);
  const X = Matrix.from({ shape: [2, 3], data });
  data[0] = 9;
  assert.deepEqual(X.toArray(), [
    [1, 2, 3],
    [4, 5, 6],
  ]);
  assert.deepEqual(X.selectRows([1]).selectColumns([2, 0]).toArray(), [[6, 4]]);
  assert.throws(() => Matrix.from([[1, 2], [3]]), /Row 1 has 1 entries, but row 0 has 2/);
  assert.throws(() => Matrix.from([[1, null]]), /Row 0, column 1 is null/);
  assert.throws(() => Matrix.from([1, 2]), /not a list of numbers/);
  assert.throws(() => Matrix.from({ shape: [2, 2], data }), /do not fill/);
  assert.throws(() => X.get(0, 3), /no column 3/);
  assert.throws(() => X.times([1, 2]), /Cannot multiply 2 × 3 by 2 \(a vector\)/);
  assert.throws(() => Matrix.zeros(1e6, 1e6), /past the limit/);
});

test("columns are centred and scaled, and a constant one becomes zeros", () => {
  const X = range(9).map((i) => [i * i, 0.1]);
  const [unit, standard] = [normalizeColumns(X), standardizeColumns(X)];
  assertClose([mean(unit.column(0)), norm(unit.column(0)), std(standard.column(0))], [0, 1, 1]);
  assert.equal(norm(unit.column(1)), 0);
});

test("dropped matrices are freed even inside one synchronous loop", () => {
  const before = process.memoryUsage().rss;
  for (let round = 0; round < 30; round++) {
    const X = Matrix.zeros(4000, 4000);
    X.data.fill(1);
    assert.equal(X.times(X.row(0))[0], 4000);
  }
  assert.ok(process.memoryUsage().rss - before < 10 * 128e6, "30 matrices of 128 MB piled up");
});
