// polars splits a large table. Its plain twin is the same table split by the parser of small ones.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const polars = require("nodejs-polars");
const { loadDataset, Random, range } = require("psetbook");
const { cellsOf } = require("../../dist/lib/table/column");

const { TableFile } = require("../../dist/lib/data/tables/table-file");
const { fileWith } = require("../support/files");

const ROWS = 400;
/** A long cell makes a table of few rows large. */
const BALLAST = "x".repeat(800);

const KINDS = {
  whole: (random) => random.integer(300),
  fraction: (random) => random.normal(),
  gaps: (random) => ["", "NA", 1.5, -2][random.integer(4)],
  word: (random) => ["cat", "dog", "émeu", ""][random.integer(4)],
  quoted: (random) => ['"a, b"', '"two\nlines"', '"say ""hi"""'][random.integer(3)],
  date: (random) => `2024-01-${10 + random.integer(20)}`,
};
const ODD_CELLS = [
  ..."007 02 9007199254740993 3000000000 1e999 inf nan NA ? - -999 2.5 1.234 $5 5% 0x1F 1_0".split(
    " ",
  ),
  ...["twenty", "CAT", " 4", "4 ", " ", '""', '"7"', '"1,5"', '5" pipe', '"open', "2 Feb 2024"],
];
const ODD_ROWS = [
  (row) => row.slice(0, -1),
  (row) => [...row, 1],
  (row) => [...row, ""],
  (row) => row.map(() => ""),
  (row) => row.map(() => " "),
  (row) => row.map((_, j) => `c${j}`),
  (row) => row.with(0, "Total"),
  () => [],
];

/** The columns, or the error, and the warnings. */
function outcome(t, text, options) {
  const warnings = [];
  const warn = t.mock.method(console, "warn", (message) => warnings.push(message));
  try {
    const table = new TableFile(fileWith(text), { ignore: ["c1"], ...options });
    return [
      table.names.map((name) => [name, table.column(name).type, cellsOf(table.column(name))]),
      table.source.emptyRows,
      warnings,
    ];
  } catch (error) {
    return [error.place, error.message];
  } finally {
    warn.mock.restore();
  }
}

test("a large table gives the values and the messages of a small one", (t) => {
  const random = new Random(11);
  const pick = (list) => list[random.integer(list.length)];
  const parse = t.mock.method(polars, "readCSV");
  const trials = 90;
  for (const trial of range(trials)) {
    const kinds = range(2 + random.integer(3)).map(() => pick(Object.values(KINDS)));
    const rows = range(ROWS).map(() => kinds.map((kind) => kind(random)).with(1, "BALLAST"));
    const at = pick([3, 300, ROWS - 1]);
    if (trial % 3 > 0) rows[at][pick([0, kinds.length - 1])] = pick(ODD_CELLS);
    else rows[at] = pick(ODD_ROWS)(rows[at]);
    if (trial % 4 === 0) rows.splice(pick([2, 250, ROWS - 1]), 0, []);
    if (trial % 5 === 0) rows.push(kinds.map(() => ""));
    const [delimiter, end] = [pick([",", ",", ", ", ";", "\t"]), pick(["\n", "\r\n"])];
    const lines = [kinds.map((_, j) => `c${j}`), ...rows].map((row) => row.join(delimiter));
    const mark = delimiter === ";" ? pick(".,") : ".";
    const table = lines.join(end).replace(/\.(?!234\b)/g, mark);
    const text = pick(["", "A title\n\n"]) + table + pick(["", end, end + end]);
    const options = pick([{}, {}, { missing: ["-999"] }, { categorical: ["c0"] }]);

    const calls = parse.mock.callCount();
    const small = outcome(t, text, options);
    assert.equal(parse.mock.callCount(), calls);
    const large = outcome(t, text.replaceAll("BALLAST", BALLAST), options);
    assert.deepEqual(large, small, `trial ${trial}: ${JSON.stringify(lines[at + 1])} in row ${at}`);
  }
  assert.ok(parse.mock.callCount() > trials / 2);
});

test("a matrix of many blocks has every entry in its place", () => {
  const rows = range(60_000).map((i) => [
    i % 2,
    i % 11 ? i % 7 : "",
    ["ant", "bee"][i % 3] ?? "",
    i / 4,
  ]);
  const { X, y } = loadDataset(fileWith(`y,n,k,x\n${rows.join("\n")}`), { label: "y" });
  const expected = rows.flatMap(([, n, k, x]) => [
    n === "" ? 3 : n,
    +(k === "ant"),
    +(k === "bee"),
    x,
  ]);
  assert.deepEqual(X.data, Float64Array.from(expected));
  assert.deepEqual(
    y,
    rows.map(([label]) => label),
  );
});
