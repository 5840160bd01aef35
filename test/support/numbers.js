const assert = require("node:assert/strict");
const { inspect } = require("node:util");

/** An array, a typed array or nested lists as nested lists. Anything else stays as it is. */
function asLists(value) {
  if (typeof value?.toArray === "function") return value.toArray();
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value, asLists) : value;
}

function assertEntriesClose(actual, expected, tolerance, place) {
  if (Array.isArray(actual) && Array.isArray(expected)) {
    const [found, wanted] = [actual.length, expected.length];
    assert.ok(found === wanted, `${place} has the length ${found}, not ${wanted}`);
    actual.forEach((item, i) => assertEntriesClose(item, expected[i], tolerance, `${place}[${i}]`));
    return;
  }
  const areNumbers = typeof actual === "number" && typeof expected === "number";
  if (areNumbers && (actual === expected || Math.abs(actual - expected) <= tolerance)) return;
  assert.fail(`${place} is ${inspect(actual)}, not ${inspect(expected)}`);
}

/** Both sides must hold only numbers, in the same shape. NaN is close to nothing. */
function assertClose(actual, expected, tolerance = 1e-9) {
  if (actual?.shape && expected?.shape) assert.deepEqual(actual.shape, expected.shape);
  assertEntriesClose(asLists(actual), asLists(expected), tolerance, "the result");
}

const randomRows = (random, rows, cols) => Array.from({ length: rows }, () => random.normals(cols));

/** Silences console.warn for one test, and gives the way to read what it was told. */
function warningsOf(t) {
  const warn = t.mock.method(console, "warn", () => {});
  return () => warn.mock.calls.map((call) => call.arguments.join(" ")).join("\n");
}

module.exports = { assertClose, randomRows, warningsOf };
