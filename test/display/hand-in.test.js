const assert = require("node:assert/strict");
const { test } = require("node:test");
const pl = require("nodejs-polars");
const { handIn, Matrix, NDArray } = require("psetbook");
const { capture } = require("../support/host");

async function fileOf(name, content) {
  const [{ text, encoding }] = (await capture(() => handIn(name, content))).facts;
  return encoding ? [...Buffer.from(text, encoding)] : text;
}

test("bytes stay bytes, vectors give lines, and tables give CSV", async () => {
  const cases = [
    ["x.png", new Uint8Array([137, 80, 0]), [137, 80, 0]],
    ["x.bin", new Uint8Array([1, 2, 3]).subarray(1), [2, 3]],
    ["x.bin", new Uint8Array([9]).buffer, [9]],
    ["x.txt", Buffer.from("hi"), [104, 105]],
    ["x.txt", new Uint8Array([0, 1]), "0\n1\n"],
    ["x.txt", [], ""],
    ["x.txt", NDArray.wrap([2], Float64Array.of(0.5, 2)), "0.5\n2\n"],
    [
      "x.csv",
      Matrix.from([
        [1, 2],
        [3, 4],
      ]).T,
      "1,3\n2,4\n",
    ],
    [
      "x.tsv",
      [
        [1, "a"],
        [2, "b"],
      ],
      "1\ta\n2\tb\n",
    ],
    [
      "x.csv",
      [
        { Id: 1, Name: 'a, "b"' },
        { Id: 2, Name: null },
      ],
      'Id,Name\n1,"a, ""b"""\n2,\n',
    ],
    ["x.csv", pl.DataFrame({ Id: [1, 2], Category: ["a", "b"] }), "Id,Category\n1,a\n2,b\n"],
  ];
  for (const [name, content, expected] of cases)
    assert.deepEqual(await fileOf(name, content), expected);
});

test("what would give a wrong file is refused", () => {
  const cases = [
    ["x.png", [137, 80], /needs bytes/],
    ["x.json", [{ a: 1 }], /JSON.stringify/],
    ["x.txt", new Uint8Array([65, 66]), /text or labels/],
    ["x.txt", 3, /the content must be/],
    ["x.txt", undefined, /the content must be/],
    ["x.csv", [{ Id: 1, p: NaN }], /row 0, column p must be a finite number/],
    ["x.csv", [{ Id: 1, p: 1 }, { Id: 2 }], /row 1, column p/],
    ["x.csv", [[1, 2], [3]], /rows 0 and 1 have 2 and 1/],
    ["x.csv", NDArray.wrap([1, 1, 1], Float64Array.of(1)), /row 0, column 0/],
  ];
  for (const [name, content, message] of cases) assert.throws(() => handIn(name, content), message);
});
