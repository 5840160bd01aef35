const assert = require("node:assert/strict");
const { test } = require("node:test");
const { backend, MLPClassifier, np } = require("psetbook");
const binding = require("../../dist/lib/array/tensorflow");

test("a network trains on TensorFlow, repeats for a seed, and leaks no tensor", (t) => {
  const multiply = t.mock.method(binding, "multiply");
  const X = new np.random.RandomState(1).randn(600, 64);
  const y = X.at(":", 0).add(X.at(":", 1)).gt(0);
  const { tensors } = backend();
  for (const solver of ["adam", "lbfgs"]) {
    multiply.mock.resetCalls();
    const fit = () => new MLPClassifier({ solver, learningRate: 0.02, seed: 3 }).fit(X, y);
    const [first, second] = [fit(), fit()];
    assert.ok(multiply.mock.callCount() > 10);
    assert.deepEqual(first.lossCurve, second.lossCurve);
    assert.ok(first.score(X, y) > 0.99);
  }
  assert.equal(backend().tensors, tensors);
});
