// Evaluates the lines of version-2/calls.txt. Run as a script under version 0.2, it records each
// line's result in that file, after an arrow.
const fs = require("node:fs");
const path = require("node:path");
const library = require("psetbook");
const { fileWith, folderWith, readText } = require("../support/files");

const FILE = path.join(__dirname, "version-2/calls.txt");
const ARROW = "  ⇒  ";
const AsyncFunction = (async () => {}).constructor;
const TABLE = `id,sex,age,n,day
a,f,30,1,2024-01-31
b,m,,2,2024-02-01
c,f,19,2,2024-03-09
d,m,41.5,1,2024-03-10
`;

/** A result as JSON. A long list of numbers is kept as its length and a weighted sum. */
function plain(value) {
  if (typeof value === "number")
    return Number.isFinite(value) ? Number(value.toPrecision(10)) : String(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof library.NDArray) return { [value.shape.join("×")]: plain(value.data) };
  if (Array.isArray(value.index) && Array.isArray(value.values)) {
    const isFrame = Array.isArray(value.values[0]);
    return plain([value.index, value.values, ...(isFrame ? [value.columns] : [])]);
  }
  if (!Array.isArray(value) && !ArrayBuffer.isView(value))
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, plain(entry)]));
  const list = Array.from(value);
  if (!(value instanceof Float64Array) || list.length <= 8 || !list.every(Number.isFinite))
    return list.map(plain);
  return plain({ length: list.length, sum: list.reduce((sum, x, k) => sum + x * (k + 1), 0) });
}

/** What a line can use besides the library. It is made anew for each, so a line may change it. */
function scope() {
  const { np } = library;
  const random = new np.random.RandomState(1);
  const X = random.randn(20, 3);
  const y = X.matmul([2, 0, -1]).add(random.randn(20));
  const labels = y.toArray().map((value) => (value > 0 ? "up" : "down"));
  const rows = random.randn(2, 3);
  const df = library.readCsv(fileWith(TABLE));
  const folder = folderWith();
  const pick = (from, names = "") =>
    Object.fromEntries((names.match(/\w+/g) ?? []).map((name) => [name, from[name]]));
  np.random.seed(7);
  return {
    ...{ library, X, y, labels, rows, df, pick, fileWith },
    v: np.array([3, -1, 4, 4]),
    A: np.array([1, -2, 3, 0, 5, 4]).reshape(2, 3),
    S: np.array([2, 1, 1, 3]).reshape(2, 2),
    three: y.toArray().map((value) => Math.sign(Math.trunc(value)) + 1),
    numbers: df.loc({ columns: ["age", "n"] }),
    danfo: () => require("danfojs-node"),
    file: (name) => path.join(folder, name),
    text: (name) => readText(folder, name),
    each: (owner, names, ...given) => names.split(" ").map((name) => owner[name](...given)),
    rounded: (digits, value) =>
      JSON.parse(JSON.stringify(plain(value)), (_, x) =>
        typeof x === "number" ? Number(x.toFixed(digits)) : x,
      ),
    regress: (model, names) => [
      model.fit(X, y).predict(rows),
      model.score(X, y),
      pick(model, names),
    ],
    sort: (model, names) => [
      model.fit(X, labels).predict(rows),
      model.predictProbabilities(rows),
      pick(model, names),
    ],
    transform: (step, names) => [step.fit(X).transform(rows), pick(step, names)],
  };
}

async function evaluate(call) {
  const names = { ...library, ...scope() };
  const run = new AsyncFunction(...Object.keys(names), `return ${call};`);
  return plain(await run(...Object.values(names)));
}

const isCall = (line) => /^[^#]/.test(line);
const readLines = () => readText(FILE).split("\n");

function recordedCalls() {
  return readLines()
    .filter(isCall)
    .map((line) => line.split(ARROW))
    .map(([call, result]) => ({ call, result: JSON.parse(result) }));
}

async function record() {
  const lines = [];
  for (const line of readLines()) {
    const [call] = line.split(ARROW);
    lines.push(isCall(line) ? call + ARROW + JSON.stringify(await evaluate(call)) : line);
  }
  fs.writeFileSync(FILE, lines.join("\n"));
}

if (require.main === module) record();
module.exports = { evaluate, recordedCalls };
