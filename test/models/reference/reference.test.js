const assert = require("node:assert/strict");
const { test } = require("node:test");
const library = require("psetbook");
const { assertClose, warningsOf } = require("../../support/numbers");
const { data, cases } = require("./answers.json");

for (const { name, options, data: table, tolerance, answers } of cases) {
  test(`${name}(${JSON.stringify(options)}) on "${table}" agrees with scikit-learn`, (t) => {
    const warnings = warningsOf(t);
    const { X, y, rows } = data[table];
    const model = new library[name](options).fit(X, y);
    for (const [member, expected] of Object.entries(answers)) {
      const actual = typeof model[member] === "function" ? model[member](rows) : model[member];
      assertClose(actual, expected, tolerance);
    }
    assert.equal(warnings(), "");
  });
}
