const assert = require("node:assert/strict");

/** An object may have gained keys, and a number may differ by rounding. */
function assertKept(actual, expected, place) {
  const message = `${place} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`;
  if (typeof expected === "number") {
    assert.equal(typeof actual, "number", message);
    return assert.ok(Math.abs(actual - expected) <= 1e-8 * (1 + Math.abs(expected)), message);
  }
  if (typeof expected !== "object" || expected === null)
    return assert.equal(actual, expected, message);
  if (Array.isArray(expected))
    assert.ok(Array.isArray(actual) && actual.length === expected.length, message);
  for (const key of Object.keys(expected))
    assertKept(actual?.[key], expected[key], `${place}.${key}`);
}

module.exports = { assertKept };
