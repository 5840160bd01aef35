const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Random, range, readMat, readNpy, readNpz } = require("psetbook");
const { mat4, mat5, npy, zipOf } = require("../support/array-files");
const { fileWith, folderWith, needsOutsideData, outside, readJson } = require("../support/files");

const plain = ({ shape, data }) => ({
  shape,
  values: Array.from(data, (x) => (Number.isNaN(x) ? null : x)),
});
const matrix = { name: "m", shape: [2, 3], values: [1, 4, 2, 5, 3, 6] };
const sparse = { name: "s", shape: [3, 2], rows: [0, 2, 1], starts: [0, 2, 3], values: [7, 8, 9] };
const oneToSix = { shape: [2, 3], values: [1, 2, 3, 4, 5, 6] };

test("every outside MAT file gives its expected values", needsOutsideData, () => {
  for (const folder of ["formats/mat", "formats/mat/generated"]) {
    for (const [file, { variables }] of Object.entries(
      readJson(outside(folder, "expected.json")),
    )) {
      const found = readMat(outside(folder, file));
      for (const [name, { kind, shape, values, matlabClass }] of Object.entries(variables)) {
        if (kind === "numeric") assert.deepEqual(plain(found[name]), { shape, values }, file);
        else if (kind !== "complex" && matlabClass !== "object" && !/complex/.test(file)) {
          const type = Array.isArray(found[name]) ? "cell" : typeof found[name];
          assert.equal(
            { string: "char", object: "struct" }[type] ?? type,
            matlabClass ?? "char",
            file,
          );
        } else
          assert.throws(() => found[name], new RegExp(`"${name}" is .*${matlabClass ?? ""}`), file);
      }
    }
  }
});

test("every outside NumPy file gives its expected values", needsOutsideData, () => {
  for (const [file, { shape, values }] of Object.entries(
    readJson(outside("formats/npy/expected.json")),
  )) {
    assert.deepEqual(plain(readNpy(outside("formats/npy", file))), { shape, values }, file);
  }
  for (const file of ["plain.npz", "compressed.npz"]) {
    assert.deepEqual(plain(Object.values(readNpz(outside("formats/npy", file)))[0]), oneToSix);
  }
});

test("MAT 4 and 5 are read in both byte orders: dense, sparse and of rank 3", () => {
  const cube = { name: "c", shape: [2, 3, 4], values: range(24) };
  const rowMajor = range(24).map(
    (k) => Math.floor(k / 12) + 2 * (Math.floor(k / 4) % 3) + 6 * (k % 4),
  );
  for (const little of [true, false]) {
    assert.deepEqual(plain(readMat(fileWith(mat4(matrix, { little }))).m), oneToSix);
    for (const compressed of [true, false]) {
      const struct = { ...matrix, name: "info", arrayClass: 3 };
      const found = readMat(fileWith(mat5([struct, matrix, sparse, cube], { little, compressed })));
      assert.deepEqual(Object.keys(found), ["m", "s", "c"]);
      assert.deepEqual(
        [plain(found.m), plain(found.s).values, plain(found.c).values],
        [oneToSix, [7, 0, 0, 9, 8, 0], rowMajor],
      );
      assert.throws(() => found.info, /"info" is an object/);
    }
  }
});

test("MAT 7.3 is read: dense, logical, sparse and empty", async () => {
  const hdf5 = await import("h5wasm/node");
  await hdf5.ready;
  const raw = path.join(folderWith(), "raw.h5");
  const root = new hdf5.File(raw, "w");
  const add = (name, data, shape, matlabClass) => {
    const dataset = root.create_dataset({ name, data, shape });
    dataset.create_attribute("MATLAB_class", matlabClass);
    return dataset;
  };
  add("m", BigInt64Array.from(matrix.values, BigInt), [3, 2], "int64");
  add("flags", Uint8Array.of(1, 0), [2, 1], "logical");
  add("word", Uint16Array.of(104, 105), [2, 1], "char");
  add("none", BigUint64Array.of(0n, 3n), [2], "double").create_attribute("MATLAB_empty", 1);
  const group = root.create_group("s");
  group.create_attribute("MATLAB_class", "double");
  group.create_attribute("MATLAB_sparse", 3);
  for (const [name, values] of Object.entries({
    data: sparse.values,
    ir: sparse.rows,
    jc: sparse.starts,
  })) {
    group.create_dataset({ name, data: Float64Array.from(values) });
  }
  root.close();
  const bytes = Buffer.concat([
    Buffer.from(`${"MATLAB 7.3".padEnd(124)}\0\x02IM`.padEnd(512, "\0")),
    fs.readFileSync(raw),
  ]);
  const found = readMat(fileWith(bytes));
  assert.deepEqual(
    [plain(found.m), plain(found.flags), found.none.shape],
    [oneToSix, { shape: [1, 2], values: [1, 0] }, [0, 3]],
  );
  assert.deepEqual(plain(found.s), { shape: [3, 2], values: [7, 0, 0, 9, 8, 0] });
  assert.equal(found.word, "hi");
  assert.throws(
    () => readMat(fileWith(bytes.subarray(0, bytes.length - 900), "cut.mat")),
    /cut\.mat: .*cut short/,
  );
});

test(".npy is read in either order, alone and in an .npz", () => {
  const files = {
    "c.npy": npy([2, 3], oneToSix.values),
    "f.npy": npy([2, 3], matrix.values, { fortran: true, little: false }),
  };
  const found = readNpz(
    fileWith(zipOf({ ...files, "names.npy": npy([1], [0], { descr: "<M8[s]" }) })),
  );
  assert.deepEqual(
    [plain(found.c), plain(found.f), plain(readNpy(fileWith(files["f.npy"])))],
    [oneToSix, oneToSix, oneToSix],
  );
  assert.throws(() => found.names, /"names" is dates/);
});

test("a file cut short at any byte is an error that names it", () => {
  const array = npy([2, 3], oneToSix.values);
  const cases = [
    [readMat, mat4(matrix)],
    [readMat, mat5([matrix])],
    [readMat, mat5([sparse], { compressed: true })],
    [readNpy, array],
    [readNpz, zipOf({ "a.npy": array })],
  ];
  const file = fileWith("", "cut.bin");
  for (const [read, bytes] of cases) {
    for (const length of range(bytes.length)) {
      fs.writeFileSync(file, bytes.subarray(0, length));
      assert.throws(() => read(file), /^Error: cut\.bin: /, `${read.name}, ${length} bytes`);
    }
  }
});

test("huge claims, damaged zips and entries that point outside are refused", () => {
  const huge = { ...sparse, shape: [2 ** 31 - 1, 2] };
  assert.throws(() => readNpy(fileWith(npy([1e6, 1e6], [1]))), /past the limit/);
  assert.throws(
    () => readMat(fileWith(mat5([{ ...matrix, shape: [1e6, 1e6] }]))),
    /past the limit/,
  );
  assert.throws(() => readMat(fileWith(mat5([huge]))), /past the limit/);
  assert.throws(() => readNpz(fileWith(zipOf({ "../x.npy": npy([1], [1]) }))), /points outside/);
  const damaged = zipOf({ "a.npy": npy([50], new Random().normals(50)) });
  damaged[300] ^= 1;
  assert.throws(() => readNpz(fileWith(damaged)), /damaged/);
  const large = fileWith("x", "large.mat");
  fs.truncateSync(large, 3e9);
  assert.throws(() => readMat(large), /large\.mat: 3000 MB is past the limit/);
});

test("mutated MAT files are read or refused in our own words, within bounded memory", () => {
  const random = new Random(1);
  const originals = [true, false].flatMap((little) => [
    mat4(matrix, { little }),
    mat5([matrix, sparse], { little }),
    mat5([sparse], { little, compressed: true }),
  ]);
  const file = fileWith("", "fuzz.mat");
  const outcomes = { read: 0, refused: 0 };
  for (let trial = 0; trial < 6000; trial++) {
    const bytes = Buffer.from(originals[trial % originals.length]);
    const first = bytes.length > 128 ? 128 : 0;
    for (let flips = 1 + random.integer(3); flips > 0; flips--) {
      bytes[first + random.integer(bytes.length - first)] = [0, 1, 127, 255, random.integer(256)][
        random.integer(5)
      ];
    }
    fs.writeFileSync(file, bytes);
    let found = {};
    try {
      found = readMat(file);
      outcomes.read++;
    } catch (error) {
      assert.match(
        error.message,
        /^fuzz\.mat: .*(cut short|past the limit|cannot have the shape|not a binary MAT)/,
        `trial ${trial}`,
      );
      outcomes.refused++;
    }
    for (const { shape, data } of Object.values(found).filter((value) => value.shape))
      assert.equal(
        data.length,
        shape.reduce((a, b) => a * b),
      );
  }
  assert.ok(outcomes.read > 500 && outcomes.refused > 500);
  assert.ok(process.resourceUsage().maxRSS < 1e6, "under 1 GB at the peak");
});
