// Runs each @example of the library's doc comments, which are what Shift+Tab shows.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { describe, test } = require("node:test");
const library = require("psetbook");
const ts = require("typescript");
const { folderWith, readText, ROOT } = require("./support/files");

const AsyncFunction = (async () => {}).constructor;

function examplesIn(source) {
  const comments = source.match(/\/\*\*[^]*?\*\//g) ?? [];
  return comments.flatMap((comment) => {
    const text = comment.slice(3, -2).replace(/^ *\* ?/gm, "");
    return Array.from(text.matchAll(/@example\s([^]*?)(?=^@|$(?![^]))/gm), ([, code]) =>
      code.trim(),
    );
  });
}

/** The value that a comment states, with each number as the text that shows its digits. */
function statedIn(comment) {
  const keepDigits = (_, value, context) =>
    typeof value === "number" ? { digits: context.source } : value;
  try {
    return JSON.parse(comment, keepDigits);
  } catch {
    return undefined;
  }
}

function assertShown(found, stated) {
  const actual = found?.toArray?.() ?? found;
  if (Array.isArray(stated)) {
    assert.equal(actual.length, stated.length);
    stated.forEach((item, i) => assertShown(actual[i], item));
  } else if (stated?.digits) {
    const [, decimals = "", power = 0] = /(?:\.(\d+))?(?:e(.*))?$/i.exec(stated.digits);
    const tolerance = decimals || power ? 0.5 * 10 ** (power - decimals.length) : 1e-6;
    assert.equal(typeof actual, "number");
    assert.ok(Math.abs(actual - stated.digits) <= tolerance, `${actual} is not ${stated.digits}`);
  } else {
    // A mask's entries are 0 and 1.
    assert.equal(
      actual,
      typeof actual === "number" && typeof stated === "boolean" ? Number(stated) : stated,
    );
  }
}

/** The example, in which each expression with a stated value is compared with that value. */
function withComparisons(code, stated) {
  const file = ts.createSourceFile("example.js", code, ts.ScriptTarget.Latest);
  const lines = file.statements.map((statement) => {
    const value = statedIn(/^ *\/\/ (.*)/.exec(code.slice(statement.end))?.[1]);
    if (value === undefined) return statement.getText(file);
    const checked = statement.expression ?? statement.declarationList.declarations[0].name;
    const before = statement.expression ? "" : statement.getText(file);
    return `${before}; assertShown(${checked.getText(file)}, stated[${stated.push(value) - 1}])`;
  });
  return lines.join(";\n");
}

async function run(code) {
  const stated = [];
  const scope = { ...library, require, assertShown, stated };
  const body = `{ ${withComparisons(code, stated)} }`;
  await new AsyncFunction(...Object.keys(scope), body)(...Object.values(scope));
}

test("an example with a wrong result fails", async () => {
  await run("np.arange(2).div(3) // [0, 0.333]");
  for (const code of [
    "1 / 3 // 0.34",
    "np.ones(2) // [1]",
    'const a = "x"; // "y"',
    "1 > 2 // true",
    "0.6 // 1",
  ]) {
    await assert.rejects(run(code), assert.AssertionError);
  }
});

describe("the examples in doc comments run, and give the results that they state", () => {
  const files = fs.globSync("lib/**/*.ts", { cwd: ROOT }).sort();
  const withExamples = files.filter((file) => readText(ROOT, file).includes("@example"));
  assert.ok(withExamples.length >= 10);
  for (const file of withExamples) {
    test(file, async (t) => {
      t.mock.method(console, "log", () => {});
      process.chdir(
        folderWith({ "passengers.csv": readText(path.join(ROOT, "data/titanic-training.csv")) }),
      );
      for (const code of examplesIn(readText(ROOT, file))) {
        await run(code).catch((error) => assert.fail(`${code}\n${error.message}`));
      }
    });
  }
});
