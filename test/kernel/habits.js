// Python habits and sound programs, and the ways to hide their operands from the compiler.

const SET_UP = `import { np, readCsv } from "psetbook";
import * as tf from "@tensorflow/tfjs-node";
import * as dfd from "danfojs-node";
import pl from "nodejs-polars";`;

/** For each kind of collection, code that makes it from a list. */
const VECTORS = {
  list: (values) => `[${values}]`,
  typed: (values) => `Float64Array.of(${values})`,
  array: (values) => `np.array([${values}])`,
  tensor: (values) => `tf.tensor([${values}])`,
  series: (values) => `readCsv("t.csv")["zero"].add([${values}])`,
  danfo: (values) => `new dfd.Series([${values}])`,
  polars: (values) => `pl.Series([${values}])`,
};
const FRAMES = [
  'readCsv("t.csv")',
  "new dfd.DataFrame({ a: [1, 2, 3] })",
  "pl.DataFrame({ a: [1, 2, 3] })",
];

const vectors = (values, kinds = Object.keys(VECTORS)) =>
  kinds.map((kind) => VECTORS[kind](values));
const [V, W] = [vectors([1, 2, 3]), vectors([3, 2, 1])];
const NOT_LISTS = vectors([1, 2, 3], ["array", "tensor", "series", "danfo", "polars"]);
const MASKS = [
  ...vectors([1, 2, 3], ["array", "series", "danfo", "polars"]).map((v) => `${v}.gt(9)`),
  "tf.tensor([1, 2, 3]).greater(9)",
  "np.isnan([1, 2, 3])",
  'pl.col("a").gt(9)',
];
const ENTRIES = ["np.array([0, 1]).at(0)", "tf.scalar(0)"];

/**
 * `code` sets `result` from A and B, which are each one of `a` and `b`. `python` is the only result
 * that may be printed in place of an error. Without it, Python raises an error too, or gives an array.
 */
const HABITS = [
  ...["==", "===", "!=", "!=="].flatMap((is) => [
    { code: `result = A ${is} B`, a: V, b: [...V, ...W, "2"] },
    { code: `result = 1 ${is} A`, a: [...V, ...ENTRIES, ...FRAMES] },
    { code: `result = A ${is} "x"`, a: ['["x", "y"]', 'readCsv("t.csv")["name"]'] },
  ]),
  ...["+", "-", "*", "/", "%", "**", "<", "<=", ">", ">=", "&", "|"].flatMap((operator) => [
    { code: `result = A ${operator} B`, a: [...V, ...FRAMES, "[0]"], b: [...W, "2"] },
    { code: `result = 0.1 ${operator} A`, a: V },
  ]),
  ...["+=", "-=", "*="].flatMap((operator) => [
    { code: `result = A; result ${operator} B`, a: V, b: [...W, "2"] },
    { code: `result = { w: [A] }; result.w[0] ${operator} 2`, a: V },
  ]),
  { code: 'result = A + "!"', a: ['readCsv("t.csv")["name"]', 'new dfd.Series(["x"])'] },
  ...["-A", "~A", "Math.exp(A)", "Math.max(0, A)"].map((e) => ({ code: `result = ${e}`, a: V })),
  ...[
    "if (A) result = 1",
    "result = A ? 1 : 0",
    "result = !A",
    "result = Boolean(A)",
    "result = 0; while (result < 5 && A) result++",
    "for (result = 0; A; ) break",
    "result = [0, 1].filter(() => A)",
    "const test = () => A; result = [0].some(test)",
    "result = A; result ||= 1",
  ].map((code) => ({ code, a: [...MASKS, ...ENTRIES] })),
  ...["&&", "||"].map((join) => ({ code: `result = A ${join} B`, a: MASKS, b: MASKS })),
  { code: "result = A[0]", a: NOT_LISTS, python: "1" },
  { code: "result = A[-1]", a: [...V, "np.zeros([2, 3]).shape", '"123"'], python: "3" },
  { code: "const k = 0; result = A[k - 1]", a: V, python: "3" },
  { code: "result = A[3 / 2]", a: vectors([1, 2, 3], ["list", "typed", "array", "tensor"]) },
  { code: "result = A[B]", a: vectors([1, 2, 3], ["list", "array", "danfo"]), b: MASKS },
  { code: "const x = A; x[-1] = 9; result = x", a: vectors([1, 2, 3], ["list", "typed", "array"]) },
  {
    code: "const x = A; x[0] = 9; result = x",
    a: vectors([1, 2, 3], ["array", "tensor", "danfo"]),
  },
  { code: "result = A.length", a: [...V, ...FRAMES, "new Set([1, 2, 3])"], python: "3" },
  { code: 'result = A.at("1:")', a: V.slice(0, 2) },
  { code: "result = A.at(1, 0)", a: ["[[1, 2], [3, 4]]"], python: "3" },
  { code: "result = A.at(B)", a: ['["x", "y", "z"]'], b: MASKS.slice(0, 2) },
  { code: "result = A.shape", a: V.slice(0, 2) },
  { code: "result = A.size", a: V, python: "3" },
  { code: "result = 0; for (const x in A) result += Number(x)", a: V, python: "6" },
  { code: "result = 3 in A", a: [...V, "new Set([3])"], python: "true" },
  { code: "result = A.sort().join()", a: ["[10, 9, 1]"], python: "1,9,10" },
  {
    code: "result = 0; for (const y of A) if (y === 1) result++",
    a: ["np.ones([2, 1])"],
    python: "2",
  },
  { code: "result = np.ones([2, 2]); result.set(A, 0)", a: ["[0, 1].map((i) => i)"] },
];

const GIVEN = [...V, ...FRAMES, "np.array([0])", "[]"];

/** Each must print `python`. */
const SOUND = [
  {
    code: "result = [A === undefined, A == null, A !== null].join()",
    a: [...GIVEN, ...MASKS],
    python: "false,false,true",
  },
  { code: "if (A) result = 1", a: GIVEN.slice(0, -1), python: "1" },
  { code: "result = A ? 1 : !A", a: ["undefined", "null", "0"], python: "true" },
  { code: "const x = A; result = (x ?? B) === x", a: [...GIVEN, ...MASKS], b: V, python: "true" },
  {
    code: "const x = A; result = Object.is(x || B, x)",
    a: GIVEN.slice(0, -1),
    b: V,
    python: "true",
  },
  { code: "result = (A || B).length", a: ["undefined"], b: ["[1, 2]", "np.ones(2)"], python: "2" },
  { code: "result = A && B.length", a: V, b: ["[1, 2]"], python: "2" },
  { code: 'result = "v = " + A', a: ["[1, 2]", '"1,2"'], python: "v = 1,2" },
  {
    code: 'result = "w"; result += A; result = result === `w${A}`',
    a: ["np.ones(2)"],
    python: "true",
  },
  { code: 'result = A === "auto"', a: ["[1, 2]", "np.ones(2)"], isUntyped: true, python: "false" },
  {
    code: "result = A === B",
    a: ["{ shape: [1] }", "new Date(0)"],
    b: ["{ dtype: 1 }"],
    isUntyped: true,
    python: "false",
  },
  { code: "result = A === B ? 1 : 0", a: FRAMES, b: FRAMES, isUntyped: true, python: "0" },
  { code: "const x = A; result = x[x.length - 1]", a: ["[]", '""'], python: "undefined" },
  { code: "result = A < B", a: ["new Date(0)"], b: ["new Date(1)"], python: "true" },
  { code: "result = -A * B + A % 2 + Math.max(A, B)", a: ["3"], b: ["4"], python: "-7" },
  { code: "result = A.at(-1)", a: [...V.slice(0, 2), '"123"'], python: "3" },
  { code: 'result = A.at(":", 1).sum()', a: ["np.eye(2)"], python: "1" },
  { code: "result = A.shape ? 1 : 0", a: ["[1]"], isUntyped: true, python: "0" },
  { code: "result = A * 2n", a: ["3n"], isUntyped: true, python: "6n" },
  {
    code: "const i = 0; result = (A[i - 1] ?? 5) + (A[9] || 1) + A[i]",
    a: V.slice(0, 2),
    python: "7",
  },
  {
    code: "result = [A[0], A[1], A?.[2]?.x].map(String).join()",
    a: ["[null] as any[]"],
    python: "null,undefined,undefined",
  },
  {
    code: "result = 0; const x = A; for (const i in x) result += x[i]",
    a: ["[1, 2]", "{ a: 3 }"],
    python: "3",
  },
  { code: 'result = "shape" in A', a: ["np.ones(2)", "{ shape: 1 }"], python: "true" },
  { code: "result = [A, undefined].filter((x) => x).length", a: GIVEN.slice(0, -1), python: "1" },
  { code: "result = A.sort().join()", a: ["[3, 1, 2]", '["2", "1", "3"]', V[1]], python: "1,2,3" },
  {
    code: "const x = A; x[x.length] = 4; x[0]++; x[1] **= 2; result = x.join()",
    a: [V[0]],
    python: "2,4,3,4",
  },
  {
    code: "result = np.ones([2, 2]); result.set([...A], 0); result = result.sum()",
    a: ["[0, 1]"],
    python: "3",
  },
];

/** Each gives a declaration, and an expression that has the value again. */
const HIDING_PLACES = [
  (value, name) => [`const ${name} = ${value};`, name],
  (value, name) => [`const ${name} = { field: ${value} };`, `${name}.field`],
  (value, name) => [`const ${name} = [${value}];`, `${name}[0]`],
  (value, name) => [
    `const ${name}_ = ${value}; function ${name}() { return ${name}_; }`,
    `${name}()`,
  ],
  (value, name) => [`class ${name} { static kept = ${value}; }`, `${name}.kept`],
  (value, name) => [`const ${name} = await Promise.resolve([${value}]);`, `${name}.at(0)`],
];

/** Each runs statements that use A and B. Parameters without a type are `any`. */
const BODIES = [
  (code, a, b) => code.replace(/\bA\b/g, a).replace(/\bB\b/g, b),
  (code, a, b) => `((A, B) => { ${code}; }).call(null, ${a}, ${b})`,
  (code, a, b) => `function run(A, B) { ${code}; }\nrun(${a}, ${b})`,
  (code, a, b) => `for (const [A, B] of [[${a}, ${b}]] as any) { ${code}; }`,
  (code, a, b) => `new (class { constructor(A, B) { ${code}; } })(${a}, ${b})`,
];

/** A cell that prints the result, with the operands behind one or two hiding places. */
function hiddenProgram({ code, a, b = ["0"], isUntyped }, random) {
  const pick = (list) => list[random.integer(list.length)];
  const lines = ["let result: any;"];
  const operands = [a, b].map((choices, k) => {
    let value = pick(choices);
    for (let depth = random.integer(2); depth >= 0; depth--) {
      const [declaration, expression] = pick(HIDING_PLACES)(value, `hidden${k}${depth}`);
      lines.push(declaration);
      value = expression;
    }
    return isUntyped || random.integer(2) === 0 ? `(${value} as any)` : value;
  });
  return [...lines, `${pick(BODIES)(code, ...operands)};`, "console.log(result);"].join("\n");
}

module.exports = { HABITS, SET_UP, SOUND, hiddenProgram };
