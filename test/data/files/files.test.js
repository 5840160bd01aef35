const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { gzipSync } = require("node:zlib");
const psetbook = require("psetbook");
const { readContents } = require("../../../dist/lib/data/file");
const { npy } = require("../../support/array-files");
const { fileWith, folderWith, readJson } = require("../../support/files");

const { Matrix, NDArray, np, Random, range, writeImage } = psetbook;
const { readCsv, readHdf5, readIdx, readImage, readMat, readNpy, readNpz, readPickle } = psetbook;

const recorded = readJson(__dirname, "files.json");
const bytesOf = (name) => Buffer.from(recorded[name].base64, "base64");
const fileOf = (name) => fileWith(bytesOf(name), name);
const READERS = {
  ".pkl": readPickle,
  ".npy": readNpy,
  ".npz": readNpz,
  ".mat": readMat,
  ".h5": readHdf5,
};
const readerOf = (name) => READERS[path.extname(name)] ?? readImage;

function plain(x) {
  if (x instanceof NDArray)
    return { shape: x.shape, values: plain([...x.data]), mask: x.dtype === "bool" };
  if (Buffer.isBuffer(x)) return { bytes: x.toString("hex") };
  if (Array.isArray(x)) return x.map(plain);
  if (typeof x === "bigint") return `${x}n`;
  if (typeof x === "number" && !Number.isFinite(x)) return `${x}`;
  if (typeof x !== "object" || x === null) return x;
  return Object.fromEntries(Object.entries(x).map(([key, value]) => [key, plain(value)]));
}

test("each file gives what Python reads from it, plain or through gzip", async (t) => {
  for (const [name, { value }] of Object.entries(recorded)) {
    if (value === null) continue;
    await t.test(name, () => {
      assert.deepEqual(plain(readerOf(name)(fileOf(name))), value);
      assert.deepEqual(
        plain(readerOf(name)(fileWith(gzipSync(bytesOf(name)), `${name}.gz`))),
        value,
      );
    });
  }
});

const idx = Buffer.of(0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 3, 1, 2, 3, 4, 5, 255);

test("IDX is read, in bytes and in wider types", () => {
  const images = readIdx(fileWith(gzipSync(idx), "images-idx3-ubyte.gz"));
  assert.ok(images instanceof Matrix);
  assert.deepEqual(images.toArray(), [
    [1, 2, 3],
    [4, 5, 255],
  ]);
  const shorts = Buffer.of(0, 0, 11, 1, 0, 0, 0, 2, 1, 2, 255, 254);
  assert.deepEqual(readIdx(fileWith(shorts, "idx")).toArray(), [258, -2]);
});

test("a pickle's code never runs, and what is not data is named", () => {
  const mark = path.join(folderWith(), "ran");
  const refused = [
    [`cos\nsystem\n(S'touch ${mark}'\ntR.`, /x\.pkl: it holds Python's os\.system/],
    [`cbuiltins\neval\n(S'1'\ntR.`, /builtins\.eval/],
    [bytesOf("fraction.pkl"), /fractions\.Fraction/],
    [bytesOf("pandas.pkl"), /a pandas pickle.*to_parquet/],
    [bytesOf("complex.pkl"), /type "c16"/],
    ["(dI1\nNsS'1'\nNs.", /two keys of a dict both read "1"/],
    ["I1\n.I2\n.", /more follows its first value/],
    ["g5\n.", /damaged/],
  ];
  for (const [contents, message] of refused) {
    assert.throws(() => readPickle(fileWith(contents, "x.pkl")), message);
  }
  assert.ok(!fs.existsSync(mark));
  const circle = readPickle(fileWith("(lp0\ng0\na.", "x.pkl"));
  assert.equal(circle[0], circle);
});

test("a file cut short is an error that names it", () => {
  const names = ["protocol0.pkl", "protocol5.pkl", "RGB.png", "turned1.jpg", "RGB.tiff", "csr.npz"];
  const cases = names.map((name) => [readerOf(name), bytesOf(name)]);
  const file = fileWith("", "cut.bin");
  for (const [read, bytes] of [...cases, [readIdx, idx], [readIdx, gzipSync(idx)]]) {
    // An image's last bytes may hold no pixel.
    const end = bytes.length - (read === readImage ? 24 : 0);
    for (const length of range(0, end, Math.ceil(end / 40))) {
      fs.writeFileSync(file, bytes.subarray(0, length));
      assert.throws(() => read(file), /^Error: cut\.bin: /, `${read.name}, ${length} bytes`);
    }
  }
});

test("a mutated pickle is read, or refused in our own words", () => {
  const [random, file] = [new Random(2), fileWith("", "fuzz.pkl")];
  let refused = 0;
  for (let trial = 0; trial < 600; trial++) {
    const bytes = bytesOf(`protocol${trial % 6}.pkl`);
    bytes[random.integer(bytes.length)] = random.integer(256);
    fs.writeFileSync(file, bytes);
    try {
      readPickle(file);
    } catch ({ message }) {
      assert.match(
        message,
        /^fuzz\.pkl: (it holds|it is cut short|more follows|two keys|.* past the limit)/,
      );
      refused++;
    }
  }
  assert.ok(refused > 200 && refused < 600);
});

test("a file of another kind is refused with the name of its reader", () => {
  const files = [
    "protocol0.pkl",
    "protocol4.pkl",
    "cube.npy",
    "csr.npz",
    "logical.mat",
    "L.tiff",
    "groups.h5",
  ];
  const cases = files.map((name) => [fileOf(name), readerOf(name)]);
  cases.push([fileWith(idx, "labels"), readIdx], [fileWith("a,b\n1,2\n"), readCsv]);
  for (const [file, right] of cases) {
    for (const read of new Set(cases.map(([, reader]) => reader))) {
      if (read !== right) assert.throws(() => read(file), new RegExp(`with ${right.name}`), file);
    }
  }
});

test("limits hold after unpacking, and one large variable blocks no other", () => {
  const zeros = fileWith(gzipSync(Buffer.alloc(3e6)), "zeros.gz");
  assert.throws(() => readContents(zeros, "npy", 2e6), /unpacked, it is past the limit of 2 MB/);
  // Only the start of these is sound, so they must be refused before the rest is unpacked.
  const claim = gzipSync(Buffer.concat([npy([1e5, 1e5], [1]), Buffer.alloc(5e6, "abc")]));
  assert.throws(
    () => readNpy(fileWith(claim.subarray(0, 5000), "a.npy.gz")),
    /100000 is past the limit/,
  );
  const long = Buffer.concat([gzipSync("(l"), Buffer.alloc(4e6, 255)]);
  assert.throws(() => readPickle(fileWith(long, "a.pkl.gz")), /unpacked, it is past the limit/);
  assert.throws(() => readHdf5(fileOf("groups.h5")).records, /"records" is a table of records/);
  assert.throws(() => readImage(fileOf("huge.png")), /huge\.png: .*30000 × 3 is past the limit/);
  assert.throws(() => readImage(fileOf("pages.tiff")), /holds 2 images/);
  for (const version of [4, 5, 7]) {
    const variables = readMat(fileOf(`oversized${version}.mat`));
    assert.throws(() => variables.huge, /"huge" is too large: .*past the limit/);
  }
});

test("an integer that float64 rounds is reported", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  readPickle(fileOf("protocol4.pkl"));
  assert.equal(warn.mock.callCount(), 0);
  readNpy(fileOf("rounded.npy"));
  assert.match(warn.mock.calls[0].arguments[0], /9007199254740993 to 9007199254740992/);
});

test("np.save writes NumPy's own bytes, and np.load reads what np.savez wrote", () => {
  const folder = folderWith();
  const arrays = {};
  for (const name of ["cube", "mask", "scalar"]) {
    arrays[name] = np.load(fileOf(`${name}.npy`));
    np.save(path.join(folder, name), arrays[name]);
    assert.deepEqual(fs.readFileSync(path.join(folder, `${name}.npy`)), bytesOf(`${name}.npy`));
  }
  for (const save of [np.savez, np.savezCompressed]) {
    save(path.join(folder, "all"), arrays);
    assert.deepEqual(plain(np.load(path.join(folder, "all.npz"))), plain(arrays));
    assert.throws(() => save(path.join(folder, "all"), arrays.cube), /give the arrays names/);
  }
});

test("a written image reads back the same, and one that would come out wrong is refused", () => {
  const at = (name) => path.join(folderWith(), name);
  for (const name of [
    "L.png",
    "LA.png",
    "RGB.png",
    "RGBA.png",
    "L.tiff",
    "RGB.tiff",
    "RGBA.tiff",
  ]) {
    const file = at(name);
    writeImage(file, readImage(fileOf(name)));
    assert.deepEqual(plain(readImage(file)), recorded[name].value, name);
  }
  const jpeg = at("flat.JPG");
  writeImage(jpeg, np.full([4, 6], 99.8));
  assert.deepEqual(plain(readImage(jpeg)), plain(np.full([4, 6, 1], 100)));
  assert.throws(() => writeImage(at("a.png"), [[0.2, 1]]), /mul\(255\)/);
  assert.throws(() => writeImage(at("a.png"), [[300]]), /np\.clip/);
  assert.throws(() => writeImage(at("a.png"), np.zeros([3, 8, 8])), /not 3 × 8 × 8/);
  assert.throws(() => writeImage(at("a.jpg"), np.zeros([2, 2, 4])), /no alpha/);
  assert.throws(() => writeImage(at("a.bmp"), [[1]]), /must end in \.png/);
});
