// NumPy's files. An .npy is a magic string, a version, a Python dict as text, and the raw values.
import { checkedSize } from "../../core/limits";
import type { NDArray } from "../../array/ndarray";
import { CUT_SHORT, inFile, readContents } from "../file";
import { unzip } from "../zip";
import { fromBytes, isElementType, type Parsed, take, widthOf } from "./elements";
import { fromScipy } from "./sparse";
import {
  collectVariables,
  toArray,
  type Variable,
  type Variables,
  withinLimits,
} from "./variables";

const OTHER_KINDS: Record<string, string> = {
  c: "complex",
  U: "text",
  S: "text",
  O: "pickled Python objects",
  M: "dates",
  m: "time spans",
};

function parseNpy(bytes: Buffer): Parsed | string {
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
  return fromBytes(shape, body, type, { little: order !== ">", columnMajor: fortran === "True" });
}

function realNumbers(bytes: Buffer): Parsed {
  const array = parseNpy(bytes);
  if (typeof array === "string") throw new Error(`it is ${array}, not an array of real numbers.`);
  return array;
}

/** The array in a NumPy `.npy` file. */
export function readNpy(file: string): NDArray {
  return inFile(file, () => toArray(realNumbers(readContents(file, "npy"))));
}

function* npzVariables(bytes: Buffer): Generator<Variable> {
  const files = new Map(unzip(bytes, (entry) => entry.endsWith(".npy")));
  // SciPy names a sparse format in an array of text, whose letters end the file.
  const format = files.get("format.npy")?.toString("latin1").replaceAll("\0", "").slice(-4);
  if (format && /^\n(csr|csc|coo|dia|bsr)$/.test(format) && files.has("shape.npy")) {
    const part = (name: string): Parsed => realNumbers(files.get(`${name}.npy`) ?? Buffer.of());
    yield ["matrix", fromScipy(format.slice(1), Array.from(part("shape").data), part)];
    return;
  }
  for (const [name, contents] of files) {
    yield [name.slice(0, -4), inFile(name, () => withinLimits(() => parseNpy(contents)))];
  }
}

/** The arrays in a NumPy `.npz` file, by name. One of SciPy's sparse matrices gives `{ matrix }`. */
export function readNpz(file: string): Variables {
  return inFile(file, () => collectVariables(file, npzVariables(readContents(file, "npz"))));
}

/** The arrays in an `.npz` file, by name. */
export function load(file: `${string}.npz` | `${string}.npz.gz`): Variables;
/** The array in an `.npy` file. */
export function load(file: string): NDArray;
export function load(file: string): NDArray | Variables {
  return /\.npz(\.gz)?$/i.test(file) ? readNpz(file) : readNpy(file);
}
