// NumPy's files. An .npy is a magic string, a version, a Python dict as text, and the raw values.
import { checkedSize } from "../../core/limits";
import type { NdArray } from "../../array/matrix";
import { inFile, readBytes } from "../file";
import { unzip } from "../zip";
import { CUT_SHORT, decode, fromColumnMajor, isElementType, take, widthOf } from "./elements";
import { collectVariables, type Variable, type Variables } from "./variables";

const OTHER_KINDS: Record<string, string> = {
  c: "complex",
  U: "text",
  S: "text",
  O: "pickled Python objects",
  M: "dates",
  m: "time spans",
};

function parseNpy(bytes: Buffer): NdArray | string {
  if (bytes.toString("latin1", 0, 6) !== "\x93NUMPY") throw new Error("this is not an .npy file.");
  const lengthBytes = take(bytes, 6, 1)[0] === 1 ? 2 : 4;
  const headerLength = take(bytes, 8, lengthBytes).readUIntLE(0, lengthBytes);
  const header = take(bytes, 8 + lengthBytes, headerLength).toString();
  const [, order, type] = /'descr': *'([<>|=]?)([^']+)'/.exec(header) ?? [];
  const [, fortran] = /'fortran_order': *(True|False)/.exec(header) ?? [];
  const [, lengths] = /'shape': *\(([\d, L]*)\)/.exec(header) ?? [];
  if (!fortran || lengths === undefined) throw new Error(CUT_SHORT);
  if (!type) return "a record array";
  if (!isElementType(type)) return OTHER_KINDS[type[0]] ?? `of the type ${type}`;

  const shape = (lengths.match(/\d+/g) ?? []).map(Number);
  const body = take(
    bytes,
    8 + lengthBytes + headerLength,
    checkedSize(shape, "an array") * widthOf(type),
  );
  const data = decode(body, type, order !== ">");
  return fortran === "True" ? fromColumnMajor(shape, data) : { shape, data };
}

/** The array in a NumPy `.npy` file, row-major whatever its order was. */
export function readNpy(file: string): NdArray {
  return inFile(file, () => {
    const array = parseNpy(readBytes(file));
    if (typeof array === "string") throw new Error(`it is ${array}, not an array of real numbers.`);
    return array;
  });
}

/** The arrays in a NumPy `.npz` file, by name. */
export function readNpz(file: string): Variables {
  function* variables(): Generator<Variable> {
    for (const [name, bytes] of unzip(readBytes(file), (entry) => entry.endsWith(".npy"))) {
      yield [name.slice(0, -4), inFile(name, () => parseNpy(bytes))];
    }
  }
  return inFile(file, () => collectVariables(file, variables()));
}
