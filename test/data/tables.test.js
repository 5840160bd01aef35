const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { loadDataset, range, readCsv } = require("psetbook");
const { fileWith } = require("../support/files");
const { warningsOf } = require("../support/numbers");

function load(text, options) {
  const { X, y, features } = loadDataset(fileWith(text), { label: "y", ...options });
  return { X: X.toArray(), y, features };
}
const column = (cells, options, delimiter = ",") =>
  readCsv(
    fileWith(`a${delimiter}b\n${cells.map((cell) => `${cell}${delimiter}0`).join("\n")}`),
    options,
  ).column("a").values;

const CLEAN = 'y,size,kind\n0,1.5,cat\n1,1200.25,"dog, big"\n0,,cat\n1,-3,cat\n';
const TABBED = CLEAN.replace(/,(?! )/g, "\t");
const SAVED_AS = {
  "a BOM": `\ufeff${CLEAN}`,
  "UTF-16": Buffer.from(`\ufeff${TABBED}`, "utf16le"),
  CRLF: CLEAN.replaceAll("\n", "\r\n"),
  CR: CLEAN.replaceAll("\n", "\r"),
  "mixed line ends": CLEAN.replace("\n", "\r\n"),
  "spaces after commas": CLEAN.replace(/,(?! )/g, ", "),
  "blank rows": `\n${CLEAN.replaceAll("cat\n", "cat\n\n,,\n")}`,
  "a title": `Pets of 2024\n\n${CLEAN}`,
  "a padded title": `Pets,,\nExported today,,\n,,\n${CLEAN}`,
  "trailing commas": CLEAN.replaceAll("\n", ",,\n"),
  tabs: TABBED,
  "semicolons and decimal commas": TABBED.replaceAll("\t", ";")
    .replace("1200.", "1.200,")
    .replace("1.5", "1,5"),
  "Excel's sep line": `sep=;\n${TABBED.replaceAll("\t", ";")}`,
  "thousands and currency": CLEAN.replace("1200.25", '"$1,200.25"').replace("-3", "(3)"),
  "row numbers from pandas": CLEAN.trim()
    .split("\n")
    .map((line, i) => `${i ? i - 1 : ""},${line}`)
    .join("\n"),
  "a repeated header": CLEAN.replace("0,,", "y,size,kind\n0,,"),
  "wide letters and a full stop": CLEAN.replace("-3,cat", "-3,ｃａｔ."),
  "other spellings of a category": CLEAN.replace("-3,cat", "-3,CAT ").replace("y,", "Y,"),
  ...Object.fromEntries(
    ["NA", "?", "NaN", "#N/A"].map((gap) => [
      `${gap} for a gap`,
      CLEAN.replace("0,,", `0,${gap},`),
    ]),
  ),
};

test("the clean file is encoded, with the median in its gap", () => {
  assert.deepEqual(load(CLEAN), {
    X: [
      [1.5, 1, 0],
      [1200.25, 0, 1],
      [1.5, 1, 0],
      [-3, 1, 0],
    ],
    y: [0, 1, 0, 1],
    features: ["size", "kind=cat", "kind=dog, big"],
  });
});

for (const [name, text] of Object.entries(SAVED_AS)) {
  test(`a file with ${name} reads as the clean one`, () =>
    assert.deepEqual(load(text), load(CLEAN)));
}

test("a column's type comes from all of it, and its numbers stay float64", () => {
  assert.deepEqual(column([...range(600), 2.5, 0.1]).slice(-3), [599, 2.5, 0.1]);
  assert.deepEqual(column(["007", "A/5", "12", ""]), ["007", "A/5", "12", null]);
  assert.deepEqual(column(["12.5%", "1e3", "NA", "−2"]), [0.125, 1000, NaN, -2]);
});

test("a word among numbers is an error with its line, unless the column is declared text", (t) => {
  const cells = range(40).with(30, "twenty");
  assert.throws(
    () => column(cells),
    /t\.csv, line 32, column "a": "twenty" is not a number.*`categorical`/,
  );
  assert.equal(column(cells, { categorical: ["A"] })[0], "0");
  const warnings = warningsOf(t);
  assert.equal(load("y,a\n0,1\n1,2\n0,two\n1,4").features.length, 4);
  assert.match(warnings(), /"two" on line 4/);
});

test("what could be read in two ways is refused", () => {
  assert.throws(() => column(["1,234", "2,500"], {}, ";"), /line 2, column "a".*decimal/);
  assert.deepEqual(column(["1,234", "2,500"], { decimal: "," }, ";"), [1.234, 2.5]);
  assert.deepEqual(column(["1,234", "0,5"], {}, ";"), [1.234, 0.5]);
  assert.throws(() => column(["1.5", "2,5"], {}, ";"), /line 3.*decimal mark/);
  assert.throws(() => column(["01/02/2024", "03/04/2024"]), /line 2.*day or the month/);
});

test("dates in any spelling are the same dates", () => {
  for (const cells of [
    ["2024-02-01", "2024-01-31"],
    ["1/2/2024", "31/1/2024"],
    ["02/01/24", "01/31/24"],
    ["1 Feb 2024", '"January 31, 2024"'],
  ]) {
    assert.deepEqual(column(cells), ["2024-02-01", "2024-01-31"]);
  }
  assert.deepEqual(load("y,day\n0,1970-01-03\n1,2 Jan 1970").X, [[2], [1]]);
});

test("a damaged table is an error with its place", () => {
  const cases = [
    [`${CLEAN}1,2\n`, /line 6: there are 2 cells, but the header names 3/],
    ['y,a\n0,"two\nlines"\n1,b,c', /line 4: there are 3 cells/],
    [`${CLEAN}1,2,"open\n`, /line 6: a quoted cell/],
    [Buffer.from(`${CLEAN}1,2,caf\xe9\n`, "latin1"), /line 6: the text is not UTF-8/],
    [`${CLEAN}Total,1198.75,\n`, /line 6: "Total" looks like a total/],
    ["y,a,b\n,mm,g\n0,1,2\n1,3,4", /line 2: this looks like a second header/],
    ["0,5.1,3.5\n1,4.9,3.0", /line 1: this looks like data/],
    ["y,a,a\n0,1,2", /two columns are named "a"/],
    ["y,a\n0,1\n1,inf", /line 3, column "a": "inf" is not a finite number/],
    ["y,a\n", /no row of data/],
    ["PK\x03\x04", /workbook/],
    ["a,b\n1,2", /no column "y". The columns are "a", "b"/],
    [
      `y,id\n${range(1001)
        .map((i) => `0,p${i}`)
        .join("\n")}`,
      /1001 categories.*`ignore`/,
    ],
  ];
  for (const [text, message] of cases) assert.throws(() => load(text), message);
  const large = fileWith("x");
  fs.truncateSync(large, 3e8);
  assert.throws(() => readCsv(large), /past the limit/);
});

test("another file gets the training columns, in their order", () => {
  const { encode, features } = loadDataset(fileWith("y,n,k\n0,1,a\n1,3,b"), { label: "y" });
  assert.deepEqual(features, ["n", "k=a", "k=b"]);
  assert.deepEqual(encode(fileWith("K,extra,N\nB,x,7\nc,x,\n")).toArray(), [
    [7, 0, 1],
    [2, 0, 0],
  ]);
  assert.throws(() => encode(fileWith("n\n1")), /no column "k"/);
});

test("options keep case, skip a column's faults, and do without a header", (t) => {
  assert.deepEqual(load("y,g\n0,Aa\n1,aa", { caseSensitive: true }).features, ["g=Aa", "g=aa"]);
  assert.deepEqual(load("y,a,d\n0,1,1/2/2024\n1,2,3/4/2024", { ignore: ["d"] }).features, ["a"]);
  assert.deepEqual(load("5.1,a\n4.9,b", { header: false, label: "column2" }).y, ["a", "b"]);
  const warnings = warningsOf(t);
  assert.deepEqual(load("y,a\n0,1\n,2\n1,3").X, [[1], [3]]);
  assert.match(warnings(), /no label: 1/);
});

test("a column named like a part of a danfo frame does not break the frame", () => {
  const frame = readCsv(fileWith("index,values,shape,age\n5,1,round,30\n6,2,flat,40"));
  assert.deepEqual(
    [frame.shape, frame.values[1], frame.age.values],
    [
      [2, 4],
      [6, 2, "flat", 40],
      [30, 40],
    ],
  );
  assert.deepEqual(frame.iloc({ rows: [1] }).column("values").values, [2]);
});

test("a dash among text is a category, and `missing` says what else is a gap", () => {
  assert.deepEqual(load("a,y\n1,+\n-,-\n3,+").y, ["+", "-", "+"]);
  assert.deepEqual(column(["NA", "EU", "-999"], { missing: ["-999"] }), ["NA", "EU", null]);
  assert.deepEqual(column([5, -999], { missing: ["-999"] }), [5, NaN]);
});

test("no row is taken for a header or a title in silence", () => {
  for (const text of [
    "1200,250000\n1500,310000",
    "0,3,22\n1,1,38",
    "39, State-gov, Bachelors, Male\n50, Private, Masters, Male",
    "id,,,,y\n1,a,b,c,0\n2,d,e,f,1",
  ]) {
    assert.throws(() => load(text), /looks like data/);
  }
  assert.throws(
    () => load("Survey results, autumn\ny,score\nA,1\nB,2"),
    /line 2: this looks like a second header/,
  );
  assert.deepEqual(load("y,2019,2020\n0,5,6").features, ["2019", "2020"]);
});

test("columns between spaces are read on request, and never merged", () => {
  const text = "  y    a\n  1  200\n  2  350\n";
  assert.throws(() => load(text), /delimiter: " "/);
  assert.deepEqual(load(text, { delimiter: " " }).X, [[200], [350]]);
});

test("encoding another file tells of empty rows and of unknown categories", (t) => {
  const warnings = warningsOf(t);
  loadDataset(fileWith("y,n,k\n0,1,True\n1,2,False"), { label: "y" }).encode(
    fileWith("n,k\n1,1\n,\n2,0"),
  );
  assert.match(warnings(), /empty rows left out: 1[^]*"k" is unknown to the training file/);
});
