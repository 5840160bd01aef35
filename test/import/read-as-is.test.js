// The expected values are those of pandas's read_csv.
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { readCsvAsIs } = require("../../dist/lib");
const { folderWith } = require("../support/files");

const read = (text, options) =>
  readCsvAsIs(path.join(folderWith({ "t.csv": text }), "t.csv"), options);

test("nothing is cleaned, and the names are pandas's", () => {
  const frame = read('\ufeff,a,a,b\r\n0,Male,?,"1,5"\r\n\r\n1,male,3,$2\r\n');
  assert.deepEqual(frame.columns, ["Unnamed: 0", "a", "a.1", "b"]);
  assert.deepEqual(frame.values, [
    [0, "Male", "?", "1,5"],
    [1, "male", "3", "$2"],
  ]);
});

test("the options follow pandas", () => {
  const cases = [
    [
      '1  2 "x y"\n 3\t4 z\n',
      { delimiter: "\\s+", header: null },
      [
        [1, 2, "x y"],
        [3, 4, "z"],
      ],
    ],
    [
      "a, b\n1, ?\n2, 5\n",
      { skipInitialSpace: true, missing: "?" },
      [
        [1, NaN],
        [2, 5],
      ],
    ],
    [
      '# note\na,b\n1,"#"\n2,x# more\n',
      { comment: "#" },
      [
        [1, "#"],
        [2, "x"],
      ],
    ],
    [
      "title\na,b\n-999.0,True\n1,False\n",
      { header: 1, missing: "-999" },
      [
        [NaN, true],
        [1, false],
      ],
    ],
    ["a,b,c\n1,2,3\n", { usecols: ["c", "a"] }, [[1, 3]]],
  ];
  for (const [text, options, rows] of cases)
    assert.deepEqual(read(text, options).values, rows, text);
  assert.deepEqual(read("a\nx,1\ny,2\n").index, ["x", "y"]);
});

test("a file that cannot be read exactly is an error", () => {
  assert.throws(() => read("a,b\n1,2\n3,4,5\n"), /row 2 has 3 cells/);
  assert.throws(() => read("id\n9007199254740993\n"), /would round/);
  assert.throws(() => read("a\n1\n", { indexCol: "b" }), /no column "b"/);
});
