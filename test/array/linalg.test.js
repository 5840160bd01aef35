// Each factorisation multiplies back, on both sides of the size at which TensorFlow takes over.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { backend, np } = require("psetbook");
const { assertClose } = require("../support/numbers");

const { linalg } = np;
const random = new np.random.RandomState(3);
const SIZES = [1, 2, 3, 7, 40, 170];

test("solve, inv, det and cholesky", () => {
  for (const n of SIZES) {
    const [A, b] = [random.randn(n, n), random.randn(n)];
    assertClose(A.matmul(linalg.solve(A, b)), b, 1e-8);
    assertClose(linalg.inv(A).matmul(A), np.eye(n), 1e-8);
    const { sign, logabsdet } = linalg.slogdet(A);
    assertClose(logabsdet, np.log(linalg.svdvals(A)).sum(), 1e-8);
    assertClose(linalg.det(A) / Math.exp(logabsdet), sign);
    assert.equal(linalg.slogdet(np.roll(A, 1, 0)).sign, n % 2 === 0 ? -sign : sign);
    const S = A.matmul(A.T).add(np.eye(n));
    const L = linalg.cholesky(S);
    assertClose(np.tril(L).matmul(L.T), S);
  }
  assert.equal(backend().tensors, 0);
});

test("eigh, eig, svd, qr, pinv and lstsq", () => {
  for (const n of SIZES.slice(0, -1)) {
    const [A, b] = [random.randn(n + 3, n), random.randn(n + 3)];
    const S = A.T.matmul(A);
    const P = random.randn(n, n).add(np.eye(n).mul(n));
    for (const [M, find] of [
      [S, linalg.eigh],
      [S, linalg.eig],
      [P.matmul(S).matmul(linalg.inv(P)), linalg.eig],
    ]) {
      const { values, vectors } = find(M);
      assertClose(M.matmul(vectors), vectors.mul(values), 1e-8);
      assertClose(linalg.norm(vectors, { axis: 0 }), np.ones(n));
    }
    const { U, S: values, Vh } = linalg.svd(A, { fullMatrices: false });
    assertClose(U.mul(values).matmul(Vh), A);
    for (const unit of [1, 1e200, 1e-200]) {
      const { Q, R } = linalg.qr(A.mul(unit));
      assertClose(Q.matmul(np.triu(R)).div(unit), A);
    }
    const normal = linalg.solve(S, A.T.matmul(b));
    assertClose(linalg.lstsq(A, b).x, normal, 1e-8);
    assertClose(linalg.pinv(A).matmul(b), normal, 1e-8);
  }
});

test("a matrix that is singular to working precision is refused", () => {
  const refused = (A) => {
    assert.throws(() => linalg.inv(A), /singular/);
    assert.throws(() => linalg.solve(A, np.ones(A.length)), /singular/);
  };
  refused(np.arange(1, 10).reshape(3, 3).div(10));
  for (const n of [...SIZES, ...np.tile([2, 3, 4, 6, 12], 60)]) {
    const X = random
      .randn(n === 170 ? 200 : 500, n - 1)
      .add(random.randn(n - 1))
      .mul(np.power(10, random.randn(n - 1)));
    const dependent = np.columnStack([X, X.matmul(random.randn(n - 1))]);
    refused(dependent.at(`:${n}`));
    const gram = dependent.T.matmul(dependent);
    refused(gram);
    assert.throws(() => linalg.cholesky(gram), /not positive definite/);
  }
});

test("the normal equations of a polynomial are solved as long as a digit is left", () => {
  const x = np.linspace(0.1, 6.2, 40);
  const fit = (degree) => {
    const powers = np.vander(x, degree + 1);
    return powers.matmul(linalg.solve(powers.T.matmul(powers), powers.T.matmul(np.sin(x))));
  };
  assertClose(fit(10), np.sin(x), 1e-3);
  assert.throws(() => fit(13), /singular/);
});

test("a matrix that is only badly scaled or ill-conditioned is solved", () => {
  const hilbert = np.divide(
    1,
    np.arange(1, 11).add(
      np
        .arange(10)
        .reshape(10, 1)
        .mul(np.ones([1, 10])),
    ),
  );
  assertClose(linalg.solve(hilbert, hilbert.sum(1)), np.ones(10), 1e-2);
  assertClose(linalg.cholesky(hilbert).get(1, 0), 0.5);
  const X = random.randn(50, 4).mul([1e-12, 1, 1e9, 1e30]);
  const w = np.array([1e12, 1, 1e-9, 1e-30]);
  assertClose(linalg.solve(X.T.matmul(X), X.T.matmul(X.matmul(w))).div(w), np.ones(4));
});
