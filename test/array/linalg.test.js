// Each factorisation multiplies back. record-linalg.py records NumPy's answers.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { NDArray, np } = require("psetbook");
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

/** Matrices on which a factorisation is most likely to go wrong, in a random basis or as they are. */
function* hardMatrices(m, n) {
  const rank = Math.ceil(Math.min(m, n) / 3);
  yield np.ones([m, n]);
  yield np.zeros([m, n]);
  yield random.randn(m, rank).matmul(random.randn(rank, n));
  yield random.randint(0, 2, [m, n]);
  yield np.triu(np.ones([m, n]));
  yield random.randn(m, n).mul(np.logspace(-8, 8, n));
  yield random.randn(m, n).mul(1e150);
  yield random.randn(m, n).mul(1e-150);
}

function assertSmall(residual, A, what) {
  const error = np.abs(residual).max();
  assert.ok(error <= 1e-12 * np.abs(A).max(), `${what} is ${error} off, for ${A.shape}:\n${A}`);
}

const assertOrthonormal = (Q, what) => assertSmall(Q.T.matmul(Q).sub(np.eye(Q.cols)), Q, what);

test("every factorisation has a small residual and orthonormal factors, on hard matrices too", () => {
  const shapes = [
    [1, 1],
    [2, 2],
    [1, 5],
    [7, 3],
    [3, 7],
    [16, 16],
    [78, 78],
    [90, 31],
    [31, 90],
  ];
  for (const [m, n] of shapes) {
    for (const A of hardMatrices(m, n)) {
      const k = Math.min(m, n);
      for (const full of [true, false]) {
        const { U, S, Vh } = linalg.svd(A, { fullMatrices: full });
        assertSmall(
          U.at(":", `:${k}`)
            .mul([S])
            .matmul(Vh.at(`:${k}`))
            .sub(A),
          A,
          "USVh",
        );
        assertSmall(linalg.svdvals(A).sub(S), A, "svdvals");
        const { Q, R } = linalg.qr(A, { mode: full ? "complete" : "reduced" });
        assertSmall(Q.matmul(np.triu(R)).sub(A), A, "QR");
        for (const factor of [U, Vh.T, Q]) assertOrthonormal(factor, "A factor");
        assert.deepEqual([U.cols, Vh.rows, Q.cols], full ? [m, n, m] : [k, k, k]);
      }
      const b = A.matmul(random.randn(n));
      assertSmall(A.matmul(linalg.lstsq(A, b).x).sub(b).div(100), A, "lstsq");
      if (m !== n) continue;
      const S = A.add(A.T);
      for (const { values, vectors } of [linalg.eigh(S), linalg.eig(S)]) {
        assertSmall(S.matmul(vectors).sub(vectors.mul([values])), S, "SV − VΛ");
        assertOrthonormal(vectors, "V");
      }
      const [a, U, b2, V] = linalg.eig(A, { complex: true });
      const real = A.matmul(U)
        .sub(U.mul([a]))
        .add(V.mul([b2]));
      const imaginary = A.matmul(V)
        .sub(V.mul([a]))
        .sub(U.mul([b2]));
      assertSmall(np.stack([real, imaginary]).div(1e4), A, "AV − VΛ");
      assertClose(U.pow(2).add(V.pow(2)).sum(0), np.ones(n));
    }
  }
});

test("eig gives real eigenvectors for a defective matrix, and for repeated eigenvalues", () => {
  const jordan = (n) =>
    np
      .eye(n)
      .mul(2)
      .add(np.diag(np.ones(n - 1), 1));
  const matrices = [
    np.array([
      [3, 2],
      [-2, -1],
    ]),
    np.array([
      [2, 0, -2],
      [1, 0, 1],
      [-2, 0, 2],
    ]),
  ];
  for (let trial = 0; trial < 30; trial++) {
    for (const J of [jordan(2), jordan(3), np.diag([1, 1, 1, 3])]) {
      const P = random.randn(J.rows, J.rows).add(np.eye(J.rows).mul(5));
      matrices.push(P.matmul(J).matmul(linalg.inv(P)));
    }
  }
  for (const A of matrices) {
    const { values, vectors } = linalg.eig(A);
    assertClose(A.matmul(vectors), vectors.mul(values), 1e-8);
    assertClose(linalg.norm(vectors, { axis: 0 }), np.ones(A.rows));
  }
  assertClose(np.abs(linalg.eig(matrices[0]).vectors), np.full([2, 2], Math.SQRT1_2), 1e-7);
  assertClose(linalg.eigvals(matrices[1]), [4, 0, 0], 1e-7);
  assert.throws(
    () =>
      linalg.eig([
        [0, 1e6],
        [-1e-6, 0],
      ]),
    /complex: true/,
  );
});

test("factors agree with NumPy's, in sign and order too, for matrices and for stacks", () => {
  const lines = fs.readFileSync(`${__dirname}/linalg-answers.jsonl`, "utf8").trim().split("\n");
  for (const [name, given, options, answers] of lines.map((line) => JSON.parse(line))) {
    const result = linalg[name](...given, ...(Object.keys(options).length > 0 ? [options] : []));
    const parts = typeof result === "number" || result instanceof NDArray ? [result] : [...result];
    const shapes = (list) => list.map((part) => np.array(part).shape);
    assert.deepEqual(shapes(parts), shapes(answers), name);
    parts.forEach((part, k) =>
      assert.ok(np.allclose(part, answers[k], { rtol: 1e-9, atol: 1e-11 }), `${name}: ${part}`),
    );
  }
});

test("an error in a stack names the matrix", () => {
  assert.throws(() => linalg.inv([np.eye(2), np.ones([2, 2])]), /inv, matrix 1: .* singular/);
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
