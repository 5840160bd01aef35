// The types as a cell sees them. A declaration that its TypeScript cannot read would turn checking off.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { notebook, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson } = require("../support/files");

const USES = `import { Matrix, NDArray, np, Random, range, sum } from "psetbook";
  import * as tf from "@tensorflow/tfjs-node";
  const X = np.random.randn(4, 3), y = np.array([0, 1, 1, 0]);
  const numbers: number[] = [X.sum(), X.std({ ddof: 1 }), y.dot(y), X.get(0, 0), np.exp(1), np.linalg.norm(X), np.random.randint(3), np.random.choice(y), np.quantile(y, 0.5), sum(y)];
  const [first, , rank] = np.linalg.lstsq(X, y), [, vectors] = np.linalg.eigh(X.T.matmul(X)), rng = np.random.defaultRng(rank);
  const arrays: NDArray[] = [first, vectors, rng.integers(0, 3, 2), np.stack([y, y], { axis: 1 }), X.sum({ axis: 0 }), np.std(X, { axis: 1, ddof: 1 }), X.sum(0), np.exp(X), np.maximum(0, X), X.at(y.eq(1), "1:"), X.at(range(4), y), np.linalg.norm(X, { axis: 1 }), np.random.normal(0, 1, [2, 2]), Matrix.zeros(...X.shape)];
  const asMatrix: Matrix = X.T.matmul(X), rows: number[][] = X.toArray(), list: number[] = y.toArray();
  const edited = Matrix.identity(2).toArray();
  edited[0][0] = X.toArray().map((row) => row[0] + 1)[0];
  for (const row of X) row.sum();
  for (const label of y) numbers.push(label + 1);
  const order: number[] = new Random(1).shuffle(y);
  X.set([":", 0], 1);
  const unknown: any = y;
  let total = y.dot(y) / 2 + np.abs(unknown).mean() + np.exp(X.T.dot(y)).sum() + np.linalg.det(np.eye(2));
  total += np.maximum(unknown, 0).sum() + np.round(unknown).sum() + np.maximum(1, 2) + [1.2].map(np.round)[0];
  for (const row of X) total += np.abs(row).sum();
  const slopes = np.array(tf.grad((w: tf.Tensor) => w.square().sum())(y.toTensor(tf).add(1)));
  console.log(JSON.stringify(slopes));`;

const MISUSES = [
  "const a: number = X.sum(0);",
  "X.sum().add(1);",
  "const b: string = X.data;",
  "const c: string = X.toArray();",
  "X * 2;",
  'X.add("1");',
  "X.sum(0, { keepDims: true });",
  "np.zeros(2, 3);",
  "np.linalg.eigh(X).eigenvalues;",
  "np.zeros_like(X);",
  "np.random.rand(2).toFixed(1);",
  "X.toTensor(tf).toArray();",
];

test("a cell needs no casts, gets no warning from tfjs, and is refused when it misuses an array", async () => {
  // Each misuse is in a function that is never called, so only the type checker can object.
  const cells = MISUSES.map((code, i) => `function misuse${i}() { ${code} }`);
  const folder = folderWith({ "n.ipynb": notebook(USES, ...cells) });
  const run = "jupyter nbconvert --execute --allow-errors --inplace n.ipynb".split(" ");
  await succeeds(psetbook(folder, "exec", ...run));
  const [uses, ...misuses] = readJson(folder, "n.ipynb").cells;
  assert.deepEqual(
    uses.outputs.map((output) => [output.text ?? output.traceback].flat().join("")),
    ["[2,4,4,2]\n"],
  );
  const accepted = MISUSES.filter(
    (_, i) => !misuses[i].outputs.some(({ output_type }) => output_type === "error"),
  );
  assert.deepEqual(accepted, []);
});
