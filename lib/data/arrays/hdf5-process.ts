// Reads an HDF5 file from stdin, and writes its variables to stdout.
// MAT 7.3 is HDF5 with the dimensions reversed, and with MATLAB's classes in attributes.
import { buffer } from "node:stream/consumers";
import { serialize } from "node:v8";
import type { Dataset, File, Group, Reference } from "h5wasm";
import { checkedSize, checkListLength, MAX_PARTS } from "../../core/limits";
import { fromBigIntegers, fromColumnMajor } from "./elements";
import { cellArray, charArray, structArray } from "./matlab-values";
import { fromCompressedColumns } from "./sparse";
import { MAX_NESTING, nested, type Value, withinLimits } from "./variables";

type Node = Dataset | Group;

const NUMERIC_CLASS = /^(double|single|logical|u?int\d+)$/;
const [INTEGER, FLOAT, TEXT, REFERENCE, ENUMERATION] = [0, 1, 3, 7, 8];

const isMatlab = process.argv[2] === "matlab";
let root: File;
/** Links can repeat a value or form a circle, so the totals are counted. */
let [entries, nodes] = [0, 0];

const isReal = (dataset: Dataset): boolean => [INTEGER, FLOAT].includes(dataset.metadata.type);

function numbersOf(dataset: Dataset | null): Float64Array {
  if (!dataset) return new Float64Array(0);
  entries = checkedSize(
    [entries + checkedSize(dataset.shape ?? [], "an array")],
    "the arrays' total",
  );
  const values = dataset.value as ArrayLike<number> | number | bigint | null;
  if (typeof values !== "object") return Float64Array.of(Number(values));
  const isBig = values instanceof BigInt64Array || values instanceof BigUint64Array;
  return isBig ? fromBigIntegers(values) : new Float64Array(values ?? []);
}

function membersOf(group: Group, depth: number): Map<string, Value> {
  // In MATLAB's files, names such as #refs# hold the insides of cells and objects.
  const names = group.keys().filter((name) => !(isMatlab && name.startsWith("#")));
  return new Map(names.map((name) => [name, valueOf(group.get(name), depth + 1)]));
}

function plainValue(node: Node, depth: number): Value {
  if ("get" in node) return membersOf(node, depth);
  const { shape, metadata } = node;
  if (!shape) return { unread: "empty, without a shape" };
  if (metadata.type === TEXT) {
    checkListLength(checkedSize(shape, "text"), "text");
    return nested<Value>(shape, [node.value as string | string[]].flat());
  }
  if (!isReal(node) && metadata.type !== ENUMERATION)
    return { unread: "a table of records, or complex" };
  // h5py stores booleans as an enumeration.
  const mask =
    Object.keys(metadata.enum_type?.members ?? {})
      .sort()
      .join() === "FALSE,TRUE";
  return { shape, data: numbersOf(node), mask };
}

function cellsOf(dataset: Dataset, depth: number): Value[] {
  checkListLength(checkedSize(dataset.shape ?? [], "a cell array"), "a cell array", MAX_PARTS);
  const references = [dataset.value as Reference | Reference[]].flat();
  return references.map((reference) => valueOf(root.dereference(reference), depth + 1));
}

/** The fields of several structs are lists of references without a class, with one for each struct. */
function matlabStructs(group: Group, depth: number): Value {
  const fields = group.keys().map((name) => [name, group.get(name) as Dataset] as const);
  const first = fields[0]?.[1];
  if (first?.metadata?.type !== REFERENCE || first.attrs.MATLAB_class)
    return membersOf(group, depth);
  const columns = fields.map(([, field]) => cellsOf(field, depth));
  const structs = columns[0].map(
    (_, i) => new Map(fields.map(([name], j) => [name, columns[j][i]])),
  );
  return structArray(first.shape!.toReversed(), structs);
}

function matlabSparse(group: Group, rows: number): Value {
  const [data, places, starts] = ["data", "ir", "jc"].map(
    (name) => group.get(name) as Dataset | null,
  );
  if (data && !isReal(data)) return { unread: "complex" };
  const columnStarts = numbersOf(starts);
  const shape = [rows, columnStarts.length - 1];
  entries = checkedSize([entries + checkedSize(shape, "an array")], "the arrays' total");
  return fromCompressedColumns(shape, numbersOf(places), columnStarts, numbersOf(data));
}

function matlabValue(node: Node, depth: number): Value {
  const attribute = (name: string): unknown => node.attrs[name]?.value;
  const kind = String(attribute("MATLAB_class") ?? "double").replace("canonical empty", "double");
  const withMask = (value: Value): Value => Object.assign(value, { mask: kind === "logical" });
  if (!NUMERIC_CLASS.test(kind) && !["char", "cell", "struct"].includes(kind)) {
    return { unread: `of the class ${kind}` };
  }
  if ("get" in node) {
    const rows = attribute("MATLAB_sparse");
    return rows === undefined
      ? matlabStructs(node, depth)
      : withMask(matlabSparse(node, Number(rows)));
  }
  // An empty array stores its shape in place of its values.
  if (Number(attribute("MATLAB_empty"))) {
    if (!NUMERIC_CLASS.test(kind)) return kind === "char" ? "" : [];
    return withMask(fromColumnMajor(Array.from(numbersOf(node)), []));
  }
  const shape = (node.shape ?? []).toReversed();
  if (kind === "cell") return cellArray(shape, cellsOf(node, depth));
  if (!isReal(node)) return { unread: "complex" };
  return kind === "char"
    ? charArray(shape, numbersOf(node))
    : withMask(fromColumnMajor(shape, numbersOf(node)));
}

function valueOf(node: unknown, depth: number): Value {
  if (!["Dataset", "Group"].includes(Object(node).type)) return { unread: "a link" };
  if (depth > MAX_NESTING || ++nodes > MAX_PARTS) throw new Error("The links form a circle.");
  return withinLimits(() => (isMatlab ? matlabValue : plainValue)(node as Node, depth));
}

async function read(): Promise<Map<string, Value>> {
  const hdf5 = await import("h5wasm");
  const library = await hdf5.ready;
  library.activate_throwing_error_handler();
  // This build of the library has its files in memory.
  library.FS.writeFile("input", await buffer(process.stdin));
  root = new hdf5.File("input", "r");
  return membersOf(root, 0);
}

const warnings: string[] = [];
console.warn = (warning: string) => warnings.push(warning);

void read().then((variables) => process.stdout.write(serialize({ variables, warnings })));
