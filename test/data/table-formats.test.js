// Workbooks, Parquet, gzip and numeric text, and tables written out. tables/record.py made the fixtures.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { gzipSync } = require("node:zlib");

const polars = require("nodejs-polars");
const xlsx = require("xlsx");
const { loadDataset, np, Random, range, readCsv, writeCsv } = require("psetbook");
const { fileWith, folderWith, readJson, readText } = require("../support/files");
const { warningsOf } = require("../support/numbers");

const PARQUET = path.join(__dirname, "tables/types.parquet");
const NUMPY = readJson(__dirname, "tables/numpy.json");
const newFile = (name) => path.join(folderWith(), name);
const columnsOf = (frame) =>
  Object.fromEntries(frame.columns.map((name) => [name, frame.column(name).values]));

function workbook(sheets, date1904 = false) {
  const book = { ...xlsx.utils.book_new(), Workbook: { WBProps: { date1904 } } };
  for (const [name, rows] of Object.entries(sheets))
    xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet(rows), name);
  return xlsx.write(book, { type: "buffer", bookType: "xlsx", compression: true });
}
const readBook = (bytes, options) => columnsOf(readCsv(fileWith(bytes, "t.xlsx"), options));
const shown = (v, z) => ({ t: "n", v, z });

test("a workbook gives its values, not what their formats show, below any title", (t) => {
  warningsOf(t);
  const rows = [
    ["Sales, by day"],
    [],
    [null, "share", "day", "time", "sum", "zip", "ok"],
    [
      null,
      shown(1.234, "0%"),
      shown(45323, "m/d/yy"),
      shown(45323.5, "m/d/yy h:mm"),
      { t: "n", v: 3, f: "1+2" },
      shown(2134, "00000"),
      true,
    ],
    [
      null,
      shown(0.1 + 0.2, '0.0" days"'),
      shown(45324, "d-mmm"),
      shown(0.75, "h:mm"),
      { t: "e", v: 0x2a },
      10001,
      false,
    ],
  ];
  assert.deepEqual(readBook(workbook({ Sales: rows })), {
    share: [1.234, 0.1 + 0.2],
    day: ["2024-02-01", "2024-02-02"],
    time: ["2024-02-01 12:00:00", "18:00:00"],
    sum: [3, NaN],
    zip: ["02134", "10001"],
    ok: ["true", "false"],
  });
  assert.deepEqual(readBook(workbook({ Mac: [["day"], [shown(1, "m/d/yy")]] }, true)).day, [
    "1904-01-02",
  ]);
  const typed = workbook({
    A: [
      ["a", "b", "c"],
      ["1.200", "2,5", 1.234],
    ],
  });
  assert.deepEqual(readBook(typed), { a: [1200], b: [2.5], c: [1.234] });
  const uncalculated = workbook({
    A: [
      ["a", "b"],
      [1, { t: "n", f: "A2*2" }],
    ],
  });
  assert.throws(
    () => readBook(uncalculated),
    /t\.xlsx, cell B2: the formula =A2\*2 has no saved value/,
  );
});

test("a sheet is chosen by name or position, and otherwise the first is named", (t) => {
  const warnings = warningsOf(t);
  const bytes = workbook({
    Notes: [["Made in 2024"], ["by hand"]],
    Train: [
      ["a", "y"],
      [1, 0],
    ],
    Test: [["a"], [2]],
  });
  for (const sheet of ["test", 2]) assert.deepEqual(readBook(bytes, { sheet }), { a: [2] });
  assert.equal(warnings(), "");
  const file = fileWith(bytes, "t.xlsx");
  const { X, encode } = loadDataset(file, { label: "y" });
  assert.deepEqual([X.get(0, 0), encode(file, { sheet: "Test" }).get(0, 0)], [1, 2]);
  assert.match(warnings(), /"Train" is read.*`sheet`/);
  assert.throws(() => readBook(bytes, { sheet: 3 }), /no sheet 3. The sheets are "Notes", "Train"/);
  assert.throws(() => readCsv(fileWith("a\n1"), { sheet: 0 }), /no workbook/);
});

test("Parquet's types are kept, in every compression", (t) => {
  const warnings = warningsOf(t);
  assert.deepEqual(columnsOf(readCsv(PARQUET, { ignore: ["list"] })), {
    n: [1, NaN, 3],
    x: [0.1, NaN, 1e300],
    price: [1.1, 2.25, NaN],
    code: ["1", "NA", null],
    kind: ["cat", "dog", "cat"],
    ok: ["true", "false", null],
    day: ["2024-01-31", null, "1970-01-02"],
    midnight: ["2024-02-01", "2024-02-02", "2024-02-03"],
    time: ["2024-01-31 08:30:00", null, null],
    big: ["9007199254740993", "1", "2"],
  });
  assert.match(warnings(), /"big" is kept as text/);
  assert.throws(() => readCsv(PARQUET), /"list" is of the type List.*`ignore`/);
});

test("a damaged or cut file is an error that names it", () => {
  const files = {
    "t.xlsx": workbook({ A: range(200).map((i) => [`a${i}`, i]) }),
    "t.parquet": fs.readFileSync(PARQUET),
    "t.csv.gz": gzipSync(`a\n${range(500).join("\n")}`),
  };
  for (const [name, bytes] of Object.entries(files)) {
    const zeroed = Buffer.from(bytes).fill(0, 20, bytes.length >> 1);
    for (const damaged of [bytes.subarray(0, bytes.length / 2), bytes.subarray(0, -9), zeroed])
      assert.throws(() => loadDataset(fileWith(damaged, name)), new RegExp(`${name}: .*damaged`));
  }
});

test("a changed value in a Parquet file with checksums is an error", () => {
  const bytes = fs.readFileSync(path.join(__dirname, "tables/checksums.parquet"));
  const values = range(40).map((i) => i / 7);
  assert.deepEqual(readCsv(fileWith(bytes, "t.parquet")).column("x").values, values);
  for (const value of [values[3], values[30]]) {
    const damaged = Buffer.from(bytes);
    damaged[bytes.indexOf(Buffer.from(Float64Array.of(value).buffer)) + 6] ^= 1;
    assert.throws(() => readCsv(fileWith(damaged, "t.parquet")), /t\.parquet: .*damaged/);
  }
});

test("a Parquet page whose header is lost is an error, not an endless loop", () => {
  const bytes = fs.readFileSync(path.join(__dirname, "tables/checksums.parquet")).fill(0, 6, 7);
  assert.throws(() => readCsv(fileWith(bytes, "t.parquet")), /t\.parquet: .*damaged/);
});

test("the limits hold after unpacking", () => {
  const zip = workbook({ A: [["a"], [1]] });
  // The last part's entry in the zip's directory states its unpacked size.
  zip.writeUInt32LE(3e8, zip.lastIndexOf("PK\x01\x02") + 24);
  assert.throws(
    () => readCsv(fileWith(zip, "t.xlsx")),
    /t\.xlsx: unpacked, it is past the limit of 250 MB/,
  );
  const zeros = polars.DataFrame([polars.Series("a", [true]).extendConstant(true, 10e6)]);
  assert.throws(
    () => readCsv(fileWith(zeros.writeParquet(), "t.parquet")),
    /limit of 10,000,000 rows/,
  );
});

test("loadtxt reads and refuses what NumPy does, in a small, a packed and a large file", () => {
  for (const { text, options: python, shape, data } of NUMPY.loads) {
    const { max_rows: maxRows, ...options } = python;
    const load = (content) => np.loadtxt(fileWith(content), { ...options, maxRows });
    const large = text.replace(/\n?$/, "\n").repeat(Math.ceil(6e5 / text.length));
    if (!shape) {
      for (const content of [text, large])
        assert.throws(() => load(content), /t\.csv, line \d: /, text);
      continue;
    }
    for (const array of [load(text), load(gzipSync(text))])
      assert.deepEqual([array.shape, [...array.data]], [shape, data.map(Number)], text);
    if (options.skiprows || options.unpack || maxRows) continue;
    const entries = load(large).data;
    assert.equal(entries.length, data.length * Math.ceil(6e5 / text.length));
    assert.ok(
      entries.every((x, i) => Object.is(x, Number(data[i % data.length]))),
      text,
    );
  }
  assert.throws(() => np.loadtxt(fileWith("1,2")), /"," separates.*`delimiter`/);
  assert.throws(() => np.loadtxt(fileWith("\nx y\n1 2")), /line 2.*skiprows: 2/);
  assert.throws(() => np.loadtxt(PARQUET), /readCsv/);
  const [x, y] = np.loadtxt(fileWith("1 2\n3 4\n5 6"), { unpack: true });
  assert.deepEqual(
    [x.toArray(), y.toArray()],
    [
      [1, 3, 5],
      [2, 4, 6],
    ],
  );
});

test("savetxt writes what NumPy does", () => {
  for (const { array, options, text } of NUMPY.saves) {
    const file = newFile("a.txt");
    np.savetxt(file, array, options);
    assert.equal(readText(file), text);
  }
});

test("any float64 that is written reads back exactly", () => {
  const random = new Random(3);
  const odd = [0, -0, NaN, Infinity, -Infinity, 5e-324, Number.MAX_VALUE, 2 ** 53, 2 ** 62, 1e21];
  for (const rows of [20, 20_000]) {
    const entries = range(2 * rows).map(
      (i) => odd[i] ?? random.normal() * 10 ** (random.integer(50) - 25),
    );
    const array = np.array(entries).reshape(rows, 2);
    const [text, csv] = [newFile("a.txt.gz"), newFile("a.csv")];
    np.savetxt(text, array, { header: "two columns" });
    assert.deepEqual(np.loadtxt(text).data, array.data);
    writeCsv(csv, array, { columns: ["a", "b"] });
    assert.deepEqual(readCsv(csv).values.flat(), entries);
  }
});

test("records and frames read back as they were written", () => {
  const records = [
    { text: 'say "hi",\nthen go', n: 1.234, day: "2024-01-31" },
    { text: null, n: NaN, day: null },
    { text: "#1; é|ü", n: -2, day: "2024-02-01" },
  ];
  const expected = records.map(Object.values);
  const dated = records.map(({ text, n, day }) => ({ text, n, day: day && new Date(day) }));
  const first = newFile("first.csv");
  writeCsv(first, dated);
  for (const table of [records, readCsv(first), polars.readRecords(records)]) {
    for (const name of ["t.csv", "t.tsv", "t.csv.gz"]) {
      const file = newFile(name);
      writeCsv(file, table);
      assert.deepEqual(readCsv(file).values, expected);
    }
  }
  writeCsv(first, [{ a: "x;y" }, {}, { a: "z;w" }]);
  assert.deepEqual(columnsOf(readCsv(first)), { a: ["x;y", null, "z;w"] });
});

test("a table that cannot be written leaves the earlier file alone", () => {
  const file = fileWith("kept");
  assert.throws(() => writeCsv(file, [{ a: [1] }]), /t\.csv: a cell holds/);
  assert.throws(() => writeCsv(file, [[1, 2]], { columns: ["a"] }), /1 names .* 2 columns/);
  assert.throws(() => np.savetxt(file, np.zeros([2, 2, 2])), /one or two axes/);
  assert.throws(() => writeCsv([{ a: 1 }], file), /comes first/);
  assert.throws(() => writeCsv(newFile("t.xlsx"), [{ a: 1 }]), /Use \.csv/);
  assert.equal(readText(file), "kept");
});
