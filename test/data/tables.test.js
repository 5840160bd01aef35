const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { loadDataset, range, readCsv } = require("psetbook");
const { fileWith, needsOutsideData, outside } = require("../support/files");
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
  "wide digits": CLEAN.replace("1.5", "１．５"),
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
  test(`a file with ${name} reads as the clean one`, (t) => {
    warningsOf(t);
    assert.deepEqual(load(text), load(CLEAN));
  });
}

test("a column's type comes from all of it, and its numbers stay float64", (t) => {
  warningsOf(t);
  assert.deepEqual(column([...range(600), 2.5, 0.1]).slice(-3), [599, 2.5, 0.1]);
  assert.deepEqual(column(["007", "A/5", "12", ""]), ["007", "A/5", "12", null]);
  assert.deepEqual(column(["1e3", "NA", "−2"]), [1000, NaN, -2]);
  assert.deepEqual(column(["12.5%", "0", "100 %"]), [0.125, 0, 1]);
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
  assert.deepEqual(column([1, "#DIV/0!", 2]), ["1", "#DIV/0!", "2"]);
  assert.match(warnings(), /"two" on line 4[^]*"#DIV\/0!" on line 3/);
});

test("what could be read in two ways is refused", () => {
  assert.throws(() => column(["1,234", "2,500"], {}, ";"), /line 2, column "a".*decimal/);
  assert.deepEqual(column(["1,234", "2,500"], { decimal: "," }, ";"), [1.234, 2.5]);
  assert.deepEqual(column(["1,234", "0,5"], {}, ";"), [1.234, 0.5]);
  assert.throws(() => column(["1.5", "2,5"], {}, ";"), /line 3.*decimal mark/);
  assert.throws(() => column(["01/02/2024", "03/04/2024"]), /line 2.*day or the month/);
  assert.deepEqual(column(["01/02/2024"], { dayFirst: true }), ["2024-02-01"]);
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
    ["y,a,b\n-,$,-\n0,1,\n1,3,4", /line 2: this looks like a second header/],
    ["```csv\ny,a\n0,1\n1,2\n0,3\n```", /line 6: there are 1 cells/],
    ["y,a,b\n-,,-\n0,p,1", /line 2: this looks like a second header/],
    ["y,a\n0,b\0", /line 2: a NUL/],
    ["0,5.1,3.5\n1,4.9,3.0", /line 1: this looks like data/],
    ["y,a,a\n0,1,2", /two columns are named "a"/],
    ["y,a\n0,1\n1,inf", /line 3, column "a": "inf" is not a finite number/],
    ["y,a\n", /no row of data/],
    ["PK\x03\x04", /t\.csv: it is cut short/],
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

test("another file gets the training columns, in their order", (t) => {
  const warnings = warningsOf(t);
  const { encode, features } = loadDataset(fileWith("y,n,k\n0,1,a\n1,3,bee"), { label: "y" });
  assert.deepEqual(features, ["n", "k=a", "k=bee"]);
  assert.deepEqual(encode(fileWith("K,extra,N\nBee,x,7\nc,x,\n")).toArray(), [
    [7, 0, 1],
    [2, 0, 0],
  ]);
  assert.match(warnings(), /"Bee" is read as "bee"/);
  assert.throws(() => encode(fileWith("n,k\n1,A")), /"A" and "a".*caseSensitive/);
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

test("a column named like a member of a frame does not break the frame", () => {
  const frame = readCsv(fileWith("index,values,shape,age\n5,1,round,30\n6,2,flat,40"));
  assert.deepEqual(
    [[frame.length, frame.columns.length], Object.values(frame.toRecords()[1]), frame.age.values],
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
  assert.deepEqual(column([5, "-999.0"], { missing: ["-999"] }), [5, NaN]);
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

test("a first row of words or of even steps is not lost as a header", () => {
  for (const text of [
    "low,small,yes\nlow,big,no\nhigh,small,no\nhigh,big,yes",
    "Ann,Lee,yes\nBob,Ray,no\nCy,Dee,yes",
    "2024-01-01,rain\n2024-01-02,sun",
  ]) {
    assert.throws(() => readCsv(fileWith(text)), /line 1: .*names recur as values.*header: 1/);
  }
  for (const text of ["1,2,3\n4,5,6", "1990,low\n1991,high", "Ann,1,2,3\nBob,4,5,6"])
    assert.throws(() => readCsv(fileWith(text)), /line 1: this looks like data/);
  const names = (text, options) => readCsv(fileWith(text), options).columns;
  assert.deepEqual(names("word,count\nword,3\nthe,9"), ["word", "count"]);
  assert.deepEqual(names("0,1,2\n0.5,1,3"), ["0", "1", "2"]);
  assert.deepEqual(names("a,b\na,c", { header: 1 }), ["a", "b"]);
});

test("lines of # above a table are comments, but a name or a value can begin with #", () => {
  const read = (text, options) => readCsv(fileWith(text), options);
  const comments = "# Two columns, no names\n#made by hand\n".repeat(150);
  for (const delimiter of [",", "\t", " "]) {
    const text = `${comments}1${delimiter}2.5\n3${delimiter}4\n`;
    assert.deepEqual(read(text, { header: false, delimiter }).values.flat(), [1, 2.5, 3, 4]);
  }
  assert.deepEqual(read("# one, two\nx,y\n1,2").columns, ["x", "y"]);
  for (const text of ["# some words\n1 2 3\n4 5 6", "# made today, by me\n1,2\n4,5"])
    assert.throws(() => read(text), /line 2: this looks like data/);
  assert.deepEqual(read("#,name\n1,Ann").columns, ["#", "name"]);
  assert.deepEqual(read("# of rooms,price\n1,2").columns, ["# of rooms", "price"]);
  assert.equal(read("#f00,red\n#0f0,green", { header: false }).shape[0], 2);
});

test("spellings of a word merge with a report, codes are asked about, and free text stays", (t) => {
  const warnings = warningsOf(t);
  for (const cells of [
    ["AA", "Aa", "aa"],
    ["A", "a"],
    ["M", "M."],
    ["AAA", "Aaa"],
    ["AaBb", "aabb"],
    ["AAbb", "Aabb", "aabb"],
    ["Baa1", "BAA1"],
  ]) {
    assert.throws(() => column(cells), /could be one category or two.*caseSensitive/);
    assert.deepEqual(column(cells, { caseSensitive: true }), cells);
  }
  assert.throws(() => load("y,x\nA,1\na,2"), /caseSensitive/);
  for (const cells of [
    ["Win money now", "WIN  MONEY NOW.", "See you at six"],
    [...range(200).map((i) => `user${i}`), "USER7"],
    ["Great!", "great!", "Bad one."],
    ["Na", "Cl", "Nan"],
  ]) {
    assert.deepEqual(column(cells), cells);
  }
  assert.equal(warnings(), "");
  assert.deepEqual(column(["No", "no", "no", "Yes"]), ["no", "no", "no", "Yes"]);
  for (const usual of ["iPhone", "Some college degree"])
    assert.deepEqual(column([usual.toLowerCase(), usual, usual, usual]), Array(4).fill(usual));
  assert.deepEqual(column(["m", "M", "M"], { caseSensitive: false }), ["M", "M", "M"]);
  assert.deepEqual(column(["EU", "NA"]), ["EU", null]);
  assert.match(warnings(), /"No" is read as "no"[^]*"m" is read as "M"[^]*"NA" is read as missing/);
});

test("a column without a name is left out only if it numbers the rows", (t) => {
  const warnings = warningsOf(t);
  const first = (cells) => load(`,y,a\n${cells.map((cell) => `${cell},0,5`).join("\n")}`).X[0];
  assert.deepEqual([first([0, 1, 2]), first([3, 1, 2]), warnings()], [[5], [5], ""]);
  for (const cells of [
    [1990, 2005, 2020],
    [1990, 1991, 1992],
    range(12).map((i) => 5 * i),
    [0.5, 1, 2],
  ])
    assert.deepEqual(first(cells), [cells[0], 5]);
  assert.match(warnings(), /"column1" looks like an id/);
});

test("a column in two units is refused", () => {
  for (const cells of [
    ["$5", "€5"],
    ["5", "£5", "6", "5 €"],
    ["15%", "20"],
    ["0.2", "15%"],
    ["$1", "1%"],
  ])
    assert.throws(() => column(cells), /line \d, column "a": .* is in another unit/);
  assert.deepEqual(column(["$5", "€5"], { categorical: ["a"] }), ["$5", "€5"]);
});

test("digits that a number would lose stay text, unless numbers are asked for", (t) => {
  const warnings = warningsOf(t);
  const exact = ["9007199254740992", "100000000000000000000", "6.02e23", "0", "0.5"];
  assert.deepEqual([column(exact), warnings()], [exact.map(Number), ""]);
  for (const cells of [
    ["10001", "02134"],
    ["1", "9007199254740993"],
    ["1", "1e999"],
    ["1", "-12345678901234567891"],
  ]) {
    assert.deepEqual(column(cells), cells);
    assert.ok(warnings().includes(`"${cells[1]}"`));
    assert.deepEqual(column(cells, { numeric: ["a"] }), cells.map(Number));
  }
  assert.deepEqual(column(["'007", "'012"]), ["'007", "'012"]);
  assert.deepEqual(column(["12", "09"]), [12, 9]);
  assert.match(warnings(), /without the leading zero of "09"/);
});

test("another encoding is read on request, and any valid UTF-8 as it is", () => {
  const file = fileWith(Buffer.from("city,n\nMontr\xe9al \x80,1", "latin1"));
  assert.throws(() => readCsv(file), /line 2: the text is not UTF-8.*encoding: "windows-1252"/);
  for (const encoding of ["windows-1252", "cp1252", "latin-1", "Latin_1"])
    assert.deepEqual(readCsv(file, { encoding }).values, [["Montréal €", 1]]);
  assert.throws(() => readCsv(file, { encoding: "klingon" }), /encoding/);
  assert.deepEqual(column(["caf\uFFFD"]), ["caf\uFFFD"]);
  assert.throws(() => readCsv(fileWith("\x80\x04", "data.pkl")), /readPickle/);
});

test("an id or a name as a feature gets a warning", (t) => {
  const warnings = warningsOf(t);
  const rows = range(30).map((i) => `${i % 2},${7 * i},${i + 1},P${i}x,${1990 + i},${i % 3}`);
  const text = `y,PassengerId,serial,who,year,grid\n${rows.join("\n")}`;
  load(text, { ignore: ["PassengerId"], numeric: ["serial"], categorical: ["who"] });
  assert.equal(warnings(), "");
  load(text);
  assert.deepEqual(warnings().match(/\w+(?=" looks like an id)/g), [
    "PassengerId",
    "serial",
    "who",
  ]);
});

test("a table without a label is a matrix", () => {
  const dataset = loadDataset(fileWith("a,b\n1,2\n3,4"));
  assert.deepEqual(
    [dataset.X.toArray().flat(), dataset.features, "y" in dataset],
    [[1, 2, 3, 4], ["a", "b"], false],
  );
});

test("spaces and tabs mix between columns, around quoted names", () => {
  const text = 'mpg\tcyl weight\tname\n18.0   8  3504.\t"ford  torino"\n ?  4 2295.\t"vw"\n';
  assert.deepEqual(readCsv(fileWith(text)).values, [
    [18, 8, 3504, "ford  torino"],
    [NaN, 4, 2295, "vw"],
  ]);
});

test("ISL's Auto.data is read as it is", needsOutsideData, () => {
  assert.deepEqual(readCsv(outside("datasets", "Auto.data")).shape, [397, 9]);
});

test("columns between spaces are read on request, and never merged", () => {
  const text = "  y    a\n  1  200\n  2  350\n";
  assert.throws(() => load(text), /delimiter: " "/);
  assert.deepEqual(readCsv(fileWith("the full name\nAnn B Lee")).values, [["Ann B Lee"]]);
  assert.deepEqual(load(text, { delimiter: " " }).X, [[200], [350]]);
});

test("encoding another file tells of empty rows and of unknown categories", (t) => {
  const warnings = warningsOf(t);
  loadDataset(fileWith("y,n,k\n0,1,True\n1,2,False"), { label: "y" }).encode(
    fileWith("n,k\n1,1\n,\n2,0"),
  );
  assert.match(warnings(), /empty rows left out: 1[^]*"k" is new since the training rows/);
});
