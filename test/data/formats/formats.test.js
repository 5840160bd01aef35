const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { DataFrame, loadDataset, range, readCsv, TableEncoder, writeCsv } = require("psetbook");
const { fileWith, readText } = require("../../support/files");

const recorded = (name) => path.join(__dirname, name);
const read = (name) => readCsv(recorded(name));
const whole = (frame) => [frame.columns, ...frame.values];

test("each of pandas's layouts of JSON gives the same table, under any name", () => {
  const expected = [
    ["name", "code", "age", "kg"],
    ["Rex, Jr.", "007", 3, 7.25],
    ['it\'s "Tom"', "1", 11, NaN],
    [null, "2", 5, 0.001],
  ];
  const names = fs.readdirSync(__dirname).filter((name) => /\.jsonl?$/.test(name));
  assert.equal(names.length, 7);
  for (const name of names) {
    assert.deepEqual(whole(read(name)), expected, name);
    assert.deepEqual(whole(readCsv(fileWith(readText(recorded(name)), "t.txt"))), expected, name);
  }
});

test("JSON keeps its types, its labels and every digit", () => {
  const frame = readCsv(
    fileWith('[{"id": 9007199254740993, "ok": true, "at": "2024-01-31T08:00:00Z", "tags": [1]}]'),
  );
  assert.deepEqual(frame.values, [["9007199254740993", true, "2024-01-31 08:00:00", [1]]]);
  assert.deepEqual(readCsv(fileWith('{"v": {"a": 1, "b": 2}}'))["v"].toDict(), { a: 1, b: 2 });
  const shuffled = readCsv(fileWith('{"v": {"2": 20, "0": 5, "1": 10}}'));
  assert.deepEqual(shuffled["v"].items(), [
    [2, 20],
    [0, 5],
    [1, 10],
  ]);
  assert.deepEqual(
    readCsv(fileWith('[{"n": "1.5", "day": "31/1/2024", "zone": "NA"}, {"zone": "EU"}]')).values,
    [
      [1.5, "2024-01-31", "NA"],
      [NaN, null, "EU"],
    ],
  );
  assert.deepEqual(readCsv(fileWith("[kg],price\n1,2")).columns, ["[kg]", "price"]);
  assert.throws(() => readCsv(fileWith('{"a": 1}\n{"a": \n')), /line 2: this is not valid JSON/);
  assert.throws(() => readCsv(fileWith('{"a": [1], "b": [1, 2]}')), /JSON is not one table/);
});

test("libsvm gives scikit-learn's matrix, and a narrower test file gets zeros", () => {
  const expected = [
    [0, 1.5, 0, -2],
    [0, 0, 0, 0],
    [3, 0, 0, 1e-7],
  ];
  const { X, y, encode } = loadDataset(recorded("one.svm"), { label: "label" });
  assert.deepEqual([X.toArray(), y], [expected, [1, -1, 1]]);
  assert.deepEqual(encode(fileWith("+1 2:5\n")).toArray(), [[0, 5, 0, 0]]);
  assert.deepEqual(read("zero.svm").drop({ columns: ["label", "qid"] }).values, expected);
  assert.throws(() => readCsv(fileWith("1 1:2 3:x\n")), /line 1: "3:x" is not index:value/);
  assert.throws(() => readCsv(fileWith("1 4000000000:2\n")), /past the limit/);
});

test("ARFF is read, dense or sparse, with its nominal values in their order", () => {
  const dense = read("dense.arff");
  assert.deepEqual(whole(dense), [
    ["pet name", "size", "kg"],
    ["Rex, 100% dog", "very big", 7.25],
    ["it's Tom", null, NaN],
    [null, "small", 0],
  ]);
  assert.deepEqual(dense.column("size").lt("huge").values, [true, false, true]);
  assert.deepEqual(read("sparse.arff").values, [
    ["Rex", "huge", 0],
    ["Tom", "small", 2.5],
  ]);
  assert.throws(
    () => readCsv(fileWith("@relation r\n@attribute a real\n@data\n1,2")),
    /line 4.*ARFF/,
  );
});

test("an unusual delimiter is found, in a small and in a large file", () => {
  for (const count of [1, 30_000]) {
    const frame = readCsv(fileWith('1::F::10\n2::"Cats", The|Musical::56\n'.repeat(count)));
    assert.deepEqual(frame.tail(2).values, [
      [1, "F", 10],
      [2, '"Cats", The|Musical', 56],
    ]);
    assert.equal(frame.length, 2 * count);
  }
  for (const text of ["a::b\n1::2", "a~b\n1~2", "a:b\n1:2"])
    assert.deepEqual(whole(readCsv(fileWith(text))), [
      ["a", "b"],
      [1, 2],
    ]);
  assert.deepEqual(readCsv(fileWith("name,n\nstd::map,2")).values, [["std::map", 2]]);
});

test("Parquet keeps pandas's index and the order of its categories", () => {
  for (const [name, index] of [
    ["snappy", [7, 19, 40]],
    ["zstd", [7, 19, 40]],
    ["gzip", [1, 2]],
  ]) {
    const frame = read(`${name}.parquet`);
    assert.deepEqual([frame.columns, frame.sortValues("grade").index], [["grade", "x"], index]);
    assert.equal(frame["grade"].min(), "low");
    assert.deepEqual(loadDataset(recorded(`${name}.parquet`), { label: "grade" }).features, ["x"]);
  }
  assert.deepEqual(read("zstd.parquet").resetIndex().columns, ["id", "grade", "x"]);
});

test("a workbook's times keep their fractions of a second", () => {
  assert.deepEqual(read("times.xlsx").values, [["00:01:23.250", "2024-01-31 08:26:01.500"]]);
});

test("a format that is not read is named", () => {
  const formats = {
    "half.parquet": /"half" is float16/,
    "pets.rds": /R data/,
    "pets.RData": /R data/,
    "pets.feather": /Feather/,
    "pets.dta": /Stata/,
    "pets.pkl": /pickle/,
    "pets.csv.bz2": /bzip2/,
    "pets.xml": /XML/,
  };
  for (const [name, message] of Object.entries(formats)) {
    assert.throws(() => read(name), message);
    const renamed = fileWith(fs.readFileSync(recorded(name)));
    assert.throws(() => loadDataset(renamed), name === "pets.dta" ? /binary file/ : message);
  }
  assert.throws(() => readCsv(fileWith("<!DOCTYPE html>\n<p>a,b")), /web page/);
});

test("text that a spreadsheet would run stays text, and reads back", () => {
  const formulas = ["=1+1", "=A1", "+SUM(A1)", "-2+3", "@SUM(1)", "'=1+1"];
  const labels = ["-", "+1", "@name", "+/-", "=", "-LRB-", "<=50K", "-1e+5"];
  const file = fileWith("");
  writeCsv(file, { "=name": [...formulas, ...labels] });
  const guarded = ["=name", ...formulas].map((text) => `'${text}`);
  assert.deepEqual(readText(file).trim().split("\n"), [...guarded, ...labels]);
  assert.deepEqual(readCsv(file)["=name"].values, [...formulas, ...labels]);
});

test("readCsv takes pandas's names, indexCol, usecols and nrows", () => {
  const frame = readCsv(fileWith("x,1,2\ny,3,4\nz,5,6"), {
    names: ["k", "a", "b"],
    indexCol: "k",
    usecols: [0, 2],
    nrows: 2,
  });
  assert.deepEqual([frame.columns, frame["b"].toDict()], [["b"], { x: 2, y: 4 }]);
  assert.deepEqual(readCsv(fileWith(",a\n1,5\n0,6"), { indexCol: 0 }).index, [1, 0]);
});

test("loadDataset and TableEncoder treat another spelling of a category alike, and say so", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const training = "sex,class\nmale,1\nfemale,2\nmale,2";
  const expected = [[0, 1, 1, 0]];
  const { encode } = loadDataset(fileWith(training), { categorical: ["class"] });
  assert.deepEqual(encode(fileWith("sex,class\nMale,1.0")).toArray(), expected);
  const encoder = new TableEncoder({ categorical: ["class"] }).fit(readCsv(fileWith(training)));
  assert.deepEqual(
    encoder.transform(new DataFrame({ sex: ["Male"], class: ["1"] })).toArray(),
    expected,
  );
  for (const k of range(2))
    assert.match(warn.mock.calls[k].arguments[0], /"Male" is read as "male"/);
});
