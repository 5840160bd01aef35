// Writers of MAT and .npy files, from the formats' descriptions, for tests of the readers.
const { deflateSync } = require("node:zlib");

const WRITERS = {
  i4: ["setInt32", 4],
  u4: ["setUint32", 4],
  u2: ["setUint16", 2],
  f8: ["setFloat64", 8],
  u1: ["setUint8", 1],
};

function pack(type, values, little = true) {
  const [method, width] = WRITERS[type];
  const view = new DataView(new ArrayBuffer(values.length * width));
  values.forEach((value, i) => view[method](i * width, value, little));
  return Buffer.from(view.buffer);
}

/** Variables are { name, shape, values } in column-major order, with `rows` and `starts` if sparse. */
function mat5(variables, { little = true, compressed = false } = {}) {
  const element = (type, body, padded = true) =>
    Buffer.concat([
      pack("u4", [type, body.length], little),
      body,
      Buffer.alloc(padded ? -body.length & 7 : 0),
    ]);
  const integers = (values) => element(5, pack("i4", values, little));
  const matrices = variables.map(
    ({ name, shape, values, rows, starts, arrayClass = rows ? 5 : 6 }) => {
      const parts = [
        element(6, pack("u4", [arrayClass, values.length], little)),
        integers(shape),
        element(1, Buffer.from(name)),
      ];
      if (rows) parts.push(integers(rows), integers(starts));
      const matrix = element(14, Buffer.concat([...parts, element(9, pack("f8", values, little))]));
      return compressed ? element(15, deflateSync(matrix), false) : matrix;
    },
  );
  return Buffer.concat([
    Buffer.from("MATLAB 5.0".padEnd(124)),
    pack("u2", [0x0100, 0x4d49], little),
    ...matrices,
  ]);
}

function mat4({ name, shape, values }, { little = true } = {}) {
  const header = pack("i4", [little ? 0 : 1000, ...shape, 0, name.length + 1], little);
  return Buffer.concat([header, Buffer.from(`${name}\0`), pack("f8", values, little)]);
}

function npy(
  shape,
  values,
  { fortran = false, little = true, descr = `${little ? "<" : ">"}f8` } = {},
) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': (${shape},), }\n`;
  return Buffer.concat([
    Buffer.from("\x93NUMPY\x01\x00", "latin1"),
    pack("u2", [header.length]),
    Buffer.from(header),
    pack("f8", values, little),
  ]);
}

/** A zip of these files. A name is patched in afterwards, so that it can be one no writer allows. */
function zipOf(files) {
  const zip = new (require("adm-zip"))();
  for (const [name, content] of Object.entries(files))
    zip.addFile(name.replace("../", "zz/"), Buffer.from(content));
  return Buffer.from(zip.toBuffer().toString("latin1").replaceAll("zz/", "../"), "latin1");
}

module.exports = { mat4, mat5, npy, zipOf };
