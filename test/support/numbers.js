const assert = require("node:assert/strict");

const flat = (value) =>
  typeof value === "number" ? [value] : Array.from(value.data ?? value).flatMap(flat);

function assertClose(actual, expected, tolerance = 1e-9) {
  const [a, b] = [flat(actual), flat(expected)];
  assert.equal(a.length, b.length);
  a.forEach((x, i) =>
    assert.ok(Math.abs(x - b[i]) <= tolerance, `entry ${i}: ${x} is not ${b[i]}`),
  );
}

const randomRows = (random, rows, cols) => Array.from({ length: rows }, () => random.normals(cols));

/** Silences console.warn for one test, and gives the way to read what it was told. */
function warningsOf(t) {
  const warn = t.mock.method(console, "warn", () => {});
  return () => warn.mock.calls.map((call) => call.arguments.join(" ")).join("\n");
}

module.exports = { assertClose, randomRows, warningsOf };
