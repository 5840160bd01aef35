const assert = require("node:assert/strict");
const { test } = require("node:test");
const p = require("psetbook");
const { Design } = require("../../../dist/lib/models/linear/design");
const { quickSolution } = require("../../../dist/lib/models/linear/normal-equations");
const { sureSolution } = require("../../../dist/lib/models/linear/orthogonal");
const { assertClose, randomRows, warningsOf } = require("../../support/numbers");

test("the normal equations give the orthogonal factorisations' answer, or none", () => {
  const random = new p.Random(1);
  let answered = 0;
  for (let trial = 0; trial < 300; trial++) {
    const [rows, closeness] = [3 + random.integer(30), 10 ** -random.integer(8)];
    const extras = [
      () => [],
      ([a, b]) => [a + closeness * b * b],
      ([a]) => [Number(a > 0), Number(a <= 0), 0],
      ([a, b]) => [a - 2 * b, 500 + b * a, 1],
    ][trial % 4];
    const X = p.Matrix.from(
      randomRows(random, rows, 2 + random.integer(8)).map((row) => [...row, ...extras(row)]),
    );
    const [intercept, lambda, y] = [trial % 5 > 0, trial % 3 ? 0 : 0.01, random.normals(rows)];
    const b = Float64Array.from(y, (value) => value - (intercept ? p.mean(y) : 0));
    const quick = quickSolution(new Design(X, intercept), b, lambda);
    if (!quick) continue;
    answered++;
    const sure = sureSolution(new Design(X, intercept), b, lambda);
    assertClose(quick, sure, 1e-9 * p.norm(sure));
  }
  assert.ok(answered > 200 && answered < 300, `${answered}`);
});

test("X and y may be in units whose squares overflow or vanish", () => {
  const X = [
    [1, 4],
    [2, -1],
    [3, 0],
    [5, 5],
  ];
  const y = X.map(([a, b]) => 2 * a - b + 3);
  for (const [ofX, ofY] of [
    [1e160, 1],
    [1e-170, 1],
    [1, 1e160],
    [1e200, 1e200],
    [1e-170, 1e-170],
  ]) {
    const [rows, target] = [X.map((row) => p.scale(row, ofX)), p.scale(y, ofY)];
    const lambda = Math.min(1e-9 * ofX * ofY, 1e300);
    for (const fit of [p.leastSquares(rows, target), p.lasso(rows, target, { lambda })]) {
      assertClose([...p.scale(fit.weights, ofX / ofY), fit.intercept / ofY], [2, -1, 3], 1e-6);
    }
  }
  const mixed = X.map(([a, b]) => [a * 1e160, b]);
  assertClose(p.leastSquares(mixed, y).predict(mixed), y);
  assertClose(p.ridge([[1e160], [2e160]], [1, 2], { lambda: 1 }).weights[0] * 1e160, 1);
  const [x, labels] = [
    [1, 2, 3, 4],
    [0, 1, 0, 1],
  ];
  const [slope] = p.logisticRegression(
    x.map((v) => [v]),
    labels,
  ).weights;
  assertClose(
    p.logisticRegression(
      x.map((v) => [v * 1e160]),
      labels,
    ).weights[0] * 1e160,
    slope,
  );
});

test("LogisticRegression finds Newton's minimum whatever the features' units and number", () => {
  const random = new p.Random(2);
  for (const [rows, cols, unit] of [
    [200, 5, 1],
    [200, 5, 1e5],
    [30, 60, 1],
    [300, 160, 10],
  ]) {
    const X = randomRows(random, rows, cols).map(([a, b, ...rest]) => [
      a,
      unit * (b + 20),
      a,
      ...rest,
    ]);
    const y = X.map(([a]) => a + random.normal() > 0);
    const model = new p.LogisticRegression().fit(X, y);
    const exact = p.logisticRegression(X, y, { lambda: 0.5 });
    assert.ok(model.converged);
    assertClose(model.predictProbabilities(X), exact.predictProbabilities(X), 1e-4);
  }
});

test("separable classes without a penalty, or too few steps, are reported", (t) => {
  const warnings = warningsOf(t);
  const X = p.range(9).map((i) => [i]);
  for (const y of [[..."aaaabbbbb"], [..."aaabbbccc"], [..."aaabcbcbc"]]) {
    assert.equal(new p.LogisticRegression({ lambda: 0 }).fit(X, y).converged, false);
  }
  assert.equal(warnings().match(/set lambda above 0/g).length, 3);
  assert.equal(
    new p.LogisticRegression({ maxIterations: 1 }).fit(X, [..."aaabbbccc"]).converged,
    false,
  );
  assert.match(warnings(), /after 1 steps/);
});

test("a tiny penalty on separable classes still has its minimum found", () => {
  const X = randomRows(new p.Random(3), 100, 3).map(([a, ...rest]) => [a + Math.sign(a), ...rest]);
  const y = X.map(([a]) => a > 0);
  const { weights } = p.logisticRegression(X, y, { lambda: 1e-5 });
  assertClose(new p.LogisticRegression({ lambda: 1e-5 }).fit(X, y).weights, weights, 1e-3);
});
