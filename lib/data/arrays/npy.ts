// NumPy's files. An .npy is a magic string, a version, a Python dict as text, and the raw values.
import { checkedSize } from "../../core/limits";
import type { NDArray } from "../../array/ndarray";
import { CUT_SHORT, inFile, readContents } from "../file";
import { unzip } from "../zip";
import {
  fromBytes,
  isElementType,
  isTextType,
  type Parsed,
  take,
  textItems,
  widthOf,
} from "./elements";
import { unpickled } from "./pickle";
import { Unsupported } from "./pickle-classes";
import { fromScipy } from "./sparse";
import {
  collectVariables,
  nested,
  type Value,
  type Variable,
  type Variables,
  withinLimits,
} from "./variables";

const OTHER_KINDS: Record<string, string> = {
  c: "complex",
  M: "dates",
  m: "time spans",
};

interface Header {
  shape: number[];
  type?: string;
  layout: { little: boolean; columnMajor: boolean };
  /** Where the values begin. */
  start: number;
}

function headerOf(bytes: Buffer): Header {
  if (bytes.toString("latin1", 0, 6) !== "\x93NUMPY") throw new Error("this is not an .npy file.");
  const lengthBytes = take(bytes, 6, 1)[0] === 1 ? 2 : 4;
  const headerLength = take(bytes, 8, lengthBytes).readUIntLE(0, lengthBytes);
  const header = take(bytes, 8 + lengthBytes, headerLength).toString();
  const [, order, type] = /'descr': *'([<>|=]?)([^']+)'/.exec(header) ?? [];
  const [, fortran] = /'fortran_order': *(True|False)/.exec(header) ?? [];
  const [, lengths] = /'shape': *\(([\d, L]*)\)/.exec(header) ?? [];
  if (!fortran || lengths === undefined) throw new Error(CUT_SHORT);
  const shape = (lengths.match(/\d+/g) ?? []).map(Number);
  checkedSize(shape, "an array");
  const layout = { little: order !== ">", columnMajor: fortran === "True" };
  return { shape, type, layout, start: 8 + lengthBytes + headerLength };
}

function parseNpy(bytes: Buffer): Value {
  const { shape, type, layout, start } = headerOf(bytes);
  const body = (width: number): Buffer =>
    take(bytes, start, checkedSize(shape, "an array") * width);
  if (!type) return { unread: "a record array" };
  if (isElementType(type)) return fromBytes(shape, body(widthOf(type)), type, layout);
  if (type === "O") return { ready: unpickled(bytes.subarray(start)) };
  if (!isTextType(type)) return { unread: OTHER_KINDS[type[0]] ?? `of the type ${type}` };
  const width = Number(type.slice(1)) * (type[0] === "U" ? 4 : 1);
  return nested<Value>(shape, textItems(shape, body(width), type, layout));
}

/**
 * The array in a NumPy `.npy` file. An array of text or of objects gives a list: state its type, as
 * in `readNpy<string[]>(file)`.
 */
export function readNpy<T = NDArray>(file: string): T {
  return inFile(file, () => {
    const value = parseNpy(readContents(file, "npy", undefined, refuseOversized));
    if (typeof value === "object" && "unread" in value) {
      throw new Error(`it is ${value.unread}, which psetbook does not read.`);
    }
    return collectVariables<{ value: T }>(file, [["value", value]]).value;
  });
}

/** Judges a gzipped file by its header, before the rest is unpacked. */
function refuseOversized(start: Buffer): void {
  if (start.toString("latin1", 0, 6) === "\x93NUMPY" && start.includes("\n", 10)) headerOf(start);
}

/** An entry that cannot be read does not block the others. */
function entryOf(contents: Buffer): Value {
  try {
    return withinLimits(() => parseNpy(contents));
  } catch (error) {
    if (error instanceof Unsupported) return { unread: "pickled Python objects" };
    throw error;
  }
}

function* npzVariables(bytes: Buffer): Generator<Variable> {
  const files = new Map(unzip(bytes, (entry) => entry.endsWith(".npy")));
  const format =
    files.has("format.npy") && files.has("shape.npy") && parseNpy(files.get("format.npy")!);
  if (typeof format === "string" && /^(csr|csc|coo|dia|bsr)$/.test(format)) {
    function part(name: string): Parsed {
      const value = parseNpy(files.get(`${name}.npy`) ?? Buffer.of());
      if (typeof value === "object" && "data" in value) return value;
      throw new Error(`the sparse matrix's ${name} is not an array of real numbers.`);
    }
    yield ["matrix", fromScipy(format, Array.from(part("shape").data), part)];
    return;
  }
  for (const [name, contents] of files) {
    yield [name.slice(0, -4), inFile(name, () => entryOf(contents))];
  }
}

/** The arrays in a NumPy `.npz` file, by name. One of SciPy's sparse matrices gives `{ matrix }`. */
export function readNpz<T = Variables>(file: string): T {
  return inFile(file, () => collectVariables(file, npzVariables(readContents(file, "npz"))));
}

/** The arrays in an `.npz` file, by name. */
export function load<T = Variables>(file: `${string}.npz` | `${string}.npz.gz`): T;
/** The array in an `.npy` file. */
export function load<T = NDArray>(file: string): T;
export function load(file: string): unknown {
  return /\.npz(\.gz)?$/i.test(file) ? readNpz(file) : readNpy(file);
}
