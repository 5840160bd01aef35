const assert = require("node:assert/strict");
const { test } = require("node:test");
const p = require("psetbook");
const { assertClose, randomRows, warningsOf } = require("../support/numbers");

const squared = (a, b) => a.reduce((total, x, j) => total + (x - b[j]) ** 2, 0);

test("the nearest rows are those of a full sort, with ties, repeats and a far origin", () => {
  const random = new p.Random(1);
  for (const [n, d, k] of [
    [1, 1, 1],
    [400, 1, 30],
    [500, 3, 7],
    [60, 2, 60],
    [300, 25, 5],
    [40, 70, 40],
    [1500, 500, 3],
  ]) {
    for (const change of [(x) => x, Math.round, (x) => x + 1e9, () => 3]) {
      const [X, rows] = [n, 12].map((count) =>
        randomRows(random, count, d).map((row) => row.map(change)),
      );
      const { indices, distances } = new p.KNeighborsRegressor({ neighbors: k })
        .fit(X, p.range(n))
        .nearest(rows);
      rows.forEach((row, i) => {
        const all = X.map((other) => squared(row, other));
        const nearest = p
          .range(n)
          .sort((a, b) => all[a] - all[b])
          .slice(0, k);
        assert.deepEqual(indices[i], nearest);
        assertClose(
          distances[i],
          nearest.map((j) => Math.sqrt(all[j])),
        );
      });
    }
  }
});

test("a row that equals a training row takes its target under distance weights", () => {
  const model = new p.KNeighborsRegressor({ neighbors: 3, weights: "distance" });
  assert.deepEqual(model.fit([[0], [1], [1]], [9, 2, 4]).predict([[1], [0]]), [3, 9]);
});

test("an SVM meets its optimality conditions", () => {
  const random = new p.Random(2);
  for (const [n, d, options] of [
    [900, 2, { C: 30 }],
    [500, 4, { kernel: "linear", C: 3 }],
    [200, 50, { kernel: "poly", C: 1 }],
    [50, 1, { C: 1e-3 }],
  ]) {
    const X = randomRows(random, n, d).map((row) => row.map((x) => Math.round(4 * x) / 4));
    const y = X.map((row) => (row[0] + random.normal() > 0 ? 1 : -1));
    const svm = new p.SVC(options).fit(X, y);
    const alphas = y.map(() => 0);
    svm.support.forEach((row, k) => (alphas[row] = y[row] * svm.dualWeights[k]));
    assertClose(p.dot(alphas, y), 0);
    svm.decisionFunction(X).forEach((decision, i) => {
      assert.ok(alphas[i] >= 0 && alphas[i] <= options.C);
      if (alphas[i] > 0) assert.ok(y[i] * decision < 1.001);
      if (alphas[i] < options.C) assert.ok(y[i] * decision > 0.999);
    });
  }
});

test("k-means takes the steps of plain Lloyd", () => {
  const random = new p.Random(3);
  for (const [n, d, k] of [
    [300, 2, 6],
    [200, 40, 9],
    [600, 100, 20],
    [20, 1, 1],
  ]) {
    const X = randomRows(random, n, d);
    let [centers, labels] = [X.slice(0, k), []];
    for (let step = 0; step < 30; step++) {
      labels = X.map((row) => p.minBy(p.range(k), (c) => squared(row, centers[c])));
      centers = centers.map((_, c) =>
        p.range(d).map((j) => p.mean(X.filter((_, i) => labels[i] === c).map((row) => row[j]))),
      );
    }
    const model = new p.KMeans({ init: X.slice(0, k), tolerance: 0 }).fit(X);
    assert.deepEqual(model.labels, labels);
    assertClose(model.centers, centers);
    assertClose(model.inertia, p.sum(X.map((row, i) => squared(row, centers[labels[i]]))));
  }
});

test("k-means gives each row its nearest centre where float32 cannot tell", () => {
  const random = new p.Random(4);
  for (const [d, unit, offset, far] of [
    [1, 1, 0, 1],
    [2, 1e-100, 0, 1e9],
    [30, 1e100, 1e106, 1],
    [3, 1, 0, 1e25],
  ]) {
    // Points of a grid, moved a little, are almost equally far from several centres.
    const point = () =>
      p.range(d).map(() => offset + unit * (random.integer(4) + 1e-9 * random.normal()));
    const X = p.range(400).map(point);
    X[9] = X[9].map((x) => x * far);
    const model = new p.KMeans({ init: X.slice(0, 5), tolerance: 0 }).fit(X);
    const centers = model.centers.toArray();
    assert.deepEqual(
      model.labels,
      X.map((row) => p.minBy(p.range(5), (c) => squared(row, centers[c]))),
    );
  }
});

test("the neighbours of rows that are mostly zeros are those of a full sort, ties included", () => {
  const random = new p.Random(5);
  for (const entry of [() => 1, () => 1e-90 * random.normal(), () => 10 ** (8 * random.normal())]) {
    const row = () => p.range(200).map(() => (random.uniform() < 0.02 ? entry() : 0));
    const [X, queries] = [
      p.range(300).map(row),
      [...p.range(40).map(row), p.range(200).map(entry)],
    ];
    const { indices } = new p.NearestNeighbors({ neighbors: 7 }).fit(X).nearest(queries);
    const sorted = queries.map((query) =>
      p.np
        .argsort(X.map((x) => squared(query, x)))
        .at(":7")
        .toArray(),
    );
    assert.deepEqual(indices, sorted);
    const others = X.map((row, i) =>
      p.np.argsort(X.map((x, j) => (i === j ? Infinity : squared(row, x)))).get(0),
    );
    assert.deepEqual(
      new p.NearestNeighbors({ neighbors: 1 }).fit(X).nearest().indices.flat(),
      others,
    );
  }
});

test("too few distinct rows leave clusters empty, with a warning and no NaN", (t) => {
  const warnings = warningsOf(t);
  const X = [
    [1, 1],
    [1, 1],
    [2, 5],
    [2, 5],
  ];
  const means = new p.KMeans({ clusters: 3 }).fit(X);
  assert.equal(means.inertia, 0);
  assert.ok(means.centers.data.every(Number.isFinite));
  const mixture = new p.GaussianMixture({ components: 3 }).fit(X);
  assertClose(
    mixture.weights.sort((a, b) => a - b),
    [0, 0.5, 0.5],
  );
  assert.ok(mixture.predictProbabilities(X).flat().every(Number.isFinite));
  assert.match(warnings(), /KMeans leaves 1 of its clusters empty[^]*leaves a component empty/);
});

test("EM never lowers the likelihood, and each fit says when it stops short", (t) => {
  const warnings = warningsOf(t);
  const X = randomRows(new p.Random(4), 200, 3);
  const limit = { tolerance: 1e-12, maxIterations: 3 };
  const mixture = new p.GaussianMixture({ components: 4, ...limit, maxIterations: 20 }).fit(X);
  assert.deepEqual(
    mixture.history,
    mixture.history.sort((a, b) => a - b),
  );
  const others = [new p.KMeans(limit), new p.SVC(limit)].map((model) =>
    model.fit(
      X,
      X.map(([x]) => x > 0),
    ),
  );
  for (const model of [mixture, ...others]) {
    assert.equal(model.converged, false);
    assert.match(warnings(), new RegExp(`${model.constructor.name} did not converge`));
  }
});

test("a singular class is named, and features in any units are not singular", () => {
  const X = randomRows(new p.Random(5), 40, 2);
  const y = X.map((_, i) => (i % 2 ? "odd" : "even"));
  const fit = (rows) =>
    new p.QuadraticDiscriminantAnalysis().fit(rows, y).predictProbabilities(rows);
  for (const third of [([a, b]) => a - 3 * b, () => 0.1])
    assert.throws(() => fit(X.map((row) => [...row, third(row)])), /class "even" is singular/);
  assertClose(fit(X.map(([a, b]) => [1e9 * a, 1e-9 * b])), fit(X));
});

test("Fisher's projection has unit variance within the classes, and loses nothing of LDA", () => {
  const X = randomRows(new p.Random(6), 90, 5).map((row, i) => row.with(i % 3, row[i % 3] + 2));
  const y = X.map((_, i) => i % 3);
  const lda = new p.LinearDiscriminantAnalysis().fit(X, y);
  const Z = lda.transform(X);
  const again = lda.clone().fit(Z, y);
  assertClose(again.covariance, p.Matrix.identity(2));
  assertClose(again.predictProbabilities(Z), lda.predictProbabilities(X));
});

test("PCA gives the singular vectors, at any shape and with repeated variances", () => {
  const random = new p.Random(7);
  for (const [n, d, components] of [
    [50, 4, 4],
    [12, 30, 12],
    [500, 420, 6],
    [420, 500, 6],
    [1020, 1005, 4],
  ]) {
    const most = Math.min(n - 1, d);
    const sizes = p.range(most).map((k) => (k < 3 ? 2 : 1 / k));
    const basis = p.np
      .hstack([p.np.ones([n, 1]), random.gaussianMatrix(n, most)])
      .qr()
      .Q.at(":", "1:");
    const X = basis.mul([sizes]).matmul(random.orthonormalMatrix(d, most).T).add(7);
    const pca = new p.PCA({ components }).fit(X);
    const variances = p.range(components).map((k) => (sizes[k] ?? 0) ** 2 / (n - 1));
    assertClose(pca.explainedVariance, variances);
    assertClose(pca.components.matmul(pca.components.T), p.Matrix.identity(components));
    assertClose(pca.transform(X).var(0, { ddof: 1 }), variances);
    const lost = pca.inverseTransform(pca.transform(X)).sub(X).pow(2).sum();
    assertClose(lost, p.sum(sizes.slice(components).map((s) => s * s)));
  }
});

test("entries whose squares overflow or vanish are refused", () => {
  const X = p.Matrix.from(randomRows(new p.Random(8), 20, 2));
  const y = p.range(20).map((i) => i % 2);
  for (const name of [
    "KNeighborsClassifier",
    "SVC",
    "GaussianNB",
    "KMeans",
    "GaussianMixture",
    "PCA",
  ])
    for (const size of [1e200, 1e-200])
      assert.throws(() => new p[name]().fit(X.mul(size), y), /Scale X/);
});

test("LDA's decision function gives the log-odds of its probabilities", () => {
  for (const centers of [2, 3]) {
    const { X, y } = p.makeBlobs({ samples: 30, centers, clusterStd: 6, seed: 0 });
    const lda = new p.LinearDiscriminantAnalysis().fit(X, y);
    const scores = lda.decisionFunction(X);
    lda.predictProbabilities(X).forEach(([first, second], i) => {
      const odds = centers === 2 ? scores[i] : scores[i][1] - scores[i][0];
      assert.ok(Math.abs(odds - Math.log(second / first)) < 1e-9);
    });
  }
});
