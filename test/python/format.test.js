const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { format, LinearRegression, np, print, Random } = require("psetbook");

const IN_PYTHON = `
import json, sys
def one(value, spec):
    if not isinstance(value, str) and spec[-1:] in "eEfFgG%" and spec or "." in spec and not isinstance(value, str):
        value = float(value)
    return format(value, spec)
print(json.dumps([one(value, spec) for value, spec in json.load(sys.stdin)]))
`;

test("format writes what CPython writes, for random values and specifications", () => {
  const random = new Random(1);
  const pick = (...choices) => choices[random.integer(choices.length)];
  const cases = Array.from({ length: 4000 }, () => {
    const padding = pick("", "", "<", "^", "*>", "é^");
    const width = pick("", "", "3", "12");
    if (random.integer(10) === 0)
      return [pick("", "abc", "née 😀"), padding + width + pick("", ".2", "s")];
    const start =
      padding + pick("", "", "+", " ") + pick("", "", "", "#") + pick("", "", "0") + width;
    const whole = pick(0, 7, -42, 1234567, 2 ** 53 - 1);
    if (random.integer(4) === 0) return [whole, start + pick("", "d", ",d", "_", "x", "X", "_b")];
    const scale = 10 ** (random.integer(24) - 12);
    const value = pick(
      whole,
      0.5,
      2.5,
      -0.125,
      0.999995,
      99999.5,
      1e300,
      5e-324,
      random.normals(1)[0] * scale,
    );
    const precision = pick("", ".0", ".1", ".2", ".5", ".20");
    return [value, start + pick("", ",") + precision + pick("f", "e", "g", "E", "G", "%")];
  });
  cases.push(
    [1e-5, ""],
    [0.1 + 0.2, ""],
    [2, ".3"],
    [123.456, ".3"],
    [0.00001234, ".2"],
    [12.5, "8"],
  );
  const input = JSON.stringify(cases);
  const expected = JSON.parse(execFileSync("python", ["-c", IN_PYTHON], { input }));
  const wrong = cases.filter(([value, spec], i) => format(value, spec) !== expected[i]);
  assert.deepEqual(
    wrong.slice(0, 5).map((each) => [...each, format(...each), expected[cases.indexOf(each)]]),
    [],
  );
});

test("format takes arrays, and refuses what it cannot write", () => {
  assert.equal(format(np.array([0.5, 1 / 3]), ".2f"), "[0.50, 0.33]");
  assert.equal(format(np.array(0.5), ".0%"), "50%");
  assert.deepEqual([format(NaN, "5.1f"), format(-Infinity, "g")], ["  nan", "-inf"]);
  assert.throws(() => format(0.5, "d"), /needs a whole number/);
  assert.throws(() => format("a", ".2f"), /needs a number/);
  assert.throws(() => format(undefined, ".2f"), /needs a number/);
  assert.throws(() => format("{:.2f}", 1), /is not a format specification/);
});

test("print and template strings write an array inside the sentence", (t) => {
  const log = t.mock.method(console, "log", () => {});
  print("100%s", np.array([1, 1 / 3]), ["a", np.eye(2).gt(0).at(0)], new Map([[1, { b: 2 }]]));
  assert.deepEqual(log.mock.calls[0].arguments, [
    "%s",
    "100%s [1, 0.33333333] ['a', [true, false]] {1: {'b': 2}}",
  ]);
  assert.equal(`W = ${np.eye(2)}`, "W = [[1, 0],\n [0, 1]]");
  assert.equal(`${np.arange(2000)}`, "[0, 1, 2, …, 1997, 1998, 1999]");
});

test("print writes a model's summary as its table", (t) => {
  const log = t.mock.method(console, "log", () => {});
  print(new LinearRegression().fit([[0], [1], [2], [3]], [1, 2, 2, 4]).summary());
  assert.match(log.mock.calls[0].arguments[1], /^ +estimate.*\nintercept +0\.9000 /);
});
