// Compares psetbook with the answers of scikit-learn and statsmodels that record.py wrote down.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const library = require("psetbook");
const { readText } = require("../../support/files");
const { warningsOf } = require("../../support/numbers");

const [, ...lines] = readText(__dirname, "answers.jsonl").trim().split("\n").map(JSON.parse);

/** The shapes must be equal. A number's tolerance is relative where the answer is above 1. */
function assertAgrees(value, answer, tolerance, place) {
  if (Array.isArray(answer)) {
    const list = value.toArray?.() ?? value;
    assert.equal(list.length, answer.length, `the length of ${place}`);
    answer.forEach((entry, i) => assertAgrees(list[i], entry, tolerance, `${place}[${i}]`));
  } else if (typeof answer === "number") {
    const isClose = Math.abs(value - answer) <= tolerance * Math.max(1, Math.abs(answer));
    assert.ok(typeof value === "number" && isClose, `${place} is ${value}, not ${answer}`);
  } else assert.equal(value, answer, place);
}

/** Runs a case's code. A member of its answer, such as "predict(rows)", is read from its value. */
function check({ code, answer, tolerance }, data) {
  const scope = { ...library, ...data };
  const run = (text, value) =>
    new Function("value", ...Object.keys(scope), `return ${text};`)(value, ...Object.values(scope));
  const value = run(code);
  if (typeof answer !== "object" || Array.isArray(answer)) {
    return assertAgrees(value, answer, tolerance, code);
  }
  for (const [member, expected] of Object.entries(answer)) {
    assertAgrees(run(`value.${member}`, value), expected, tolerance, `${code}.${member}`);
  }
}

const groups = [];
for (const line of lines) {
  if (line.group) groups.push({ ...line, cases: [] });
  else groups.at(-1).cases.push(line);
}

for (const { group, data, cases } of groups) {
  for (const one of cases) {
    test(`${group} ${one.code}`, (t) => {
      const warnings = warningsOf(t);
      check(one, data);
      if (one.answer.converged !== false) assert.equal(warnings(), "");
    });
  }
}
