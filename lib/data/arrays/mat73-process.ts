// Reads a MAT 7.3 file from stdin, and writes its variables to stdout.
// MAT 7.3 is HDF5 with the dimensions reversed, and with MATLAB's classes in attributes.
import { buffer } from "node:stream/consumers";
import { serialize } from "node:v8";
import type { Dataset, Group } from "h5wasm";
import { checkedSize } from "../../core/limits";
import { fromBigIntegers, fromColumnMajor, type Parsed } from "./elements";
import { fromCompressedColumns } from "./sparse";
import { type Variable, withinLimits } from "./variables";

const NUMERIC_CLASS = /^(double|single|logical|u?int\d+)$/;
const [INTEGER, FLOAT] = [0, 1];

function isReal(dataset: Dataset): boolean {
  return [INTEGER, FLOAT].includes(dataset.metadata.type);
}

function valuesOf(dataset: Dataset | null): ArrayLike<number> {
  if (!dataset) return [];
  checkedSize(dataset.shape ?? [], "an array");
  const values = dataset.value as ArrayLike<number | bigint> | number | bigint;
  if (typeof values !== "object") return [Number(values)];
  const isBig = values instanceof BigInt64Array || values instanceof BigUint64Array;
  return isBig ? fromBigIntegers(values) : (values as ArrayLike<number>);
}

function convert(node: Dataset | Group): Parsed | string {
  const attribute = (name: string): unknown => node.attrs[name]?.value;
  const matlabClass = String(attribute("MATLAB_class") ?? "double");
  if (!NUMERIC_CLASS.test(matlabClass)) return `of the class ${matlabClass}`;
  if ("get" in node) {
    if (attribute("MATLAB_sparse") === undefined) return "a struct";
    const [data, rows, starts] = ["data", "ir", "jc"].map(
      (name) => node.get(name) as Dataset | null,
    );
    if (data && !isReal(data)) return "complex";
    const columnStarts = valuesOf(starts);
    const shape = [Number(attribute("MATLAB_sparse")), columnStarts.length - 1];
    return fromCompressedColumns(shape, valuesOf(rows), columnStarts, valuesOf(data));
  }
  if (!isReal(node)) return "complex";
  // An empty array stores its shape in place of its values.
  if (Number(attribute("MATLAB_empty"))) return fromColumnMajor(Array.from(valuesOf(node)), []);
  return fromColumnMajor([...(node.shape ?? [])].reverse(), valuesOf(node));
}

async function read(): Promise<Variable[]> {
  const hdf5 = await import("h5wasm");
  const library = await hdf5.ready;
  library.activate_throwing_error_handler();
  // This build of the library has its files in memory.
  library.FS.writeFile("input", await buffer(process.stdin));
  const root = new hdf5.File("input", "r");
  let entries = 0;
  // Names such as #refs# hold the insides of cells and objects.
  const names = root.keys().filter((name) => !name.startsWith("#"));
  return names.map((name) => {
    const node = root.get(name);
    if (!(node instanceof hdf5.Dataset || node instanceof hdf5.Group)) return [name, "a link"];
    const value = withinLimits(() => {
      const found = convert(node);
      if (typeof found === "string") return found;
      entries = checkedSize([entries + found.data.length], "the arrays' total");
      return { ...found, mask: node.attrs.MATLAB_class?.value === "logical" };
    });
    return [name, value];
  });
}

const warnings: string[] = [];
console.warn = (warning: string) => warnings.push(warning);

void read().then((variables) => process.stdout.write(serialize({ variables, warnings })));
