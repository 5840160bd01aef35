// Reads the MAT 7.3 file named on the command line, and writes its variables to stdout.
// MAT 7.3 is HDF5 with the dimensions reversed, and with MATLAB's classes in attributes.
import { serialize } from "node:v8";
import type { Dataset, Group } from "h5wasm/node";
import { checkedSize } from "../../core/limits";
import type { NdArray } from "../../array/matrix";
import { CUT_SHORT, fromColumnMajor, fromCompressedColumns } from "./elements";
import type { Variable } from "./variables";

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
  return typeof values[0] === "bigint"
    ? Float64Array.from(values, Number)
    : (values as ArrayLike<number>);
}

function convert(node: Dataset | Group): NdArray | string {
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

async function read(file: string): Promise<Variable[]> {
  const hdf5 = await import("h5wasm/node");
  (await hdf5.ready).activate_throwing_error_handler();
  const root = new hdf5.File(file, "r");
  let entries = 0;
  // Names such as #refs# hold the insides of cells and objects.
  const names = root.keys().filter((name) => !name.startsWith("#"));
  return names.map((name) => {
    const node = root.get(name);
    const value =
      node instanceof hdf5.Dataset || node instanceof hdf5.Group ? convert(node) : "a link";
    if (typeof value !== "string")
      checkedSize([(entries += value.data.length)], "the arrays' total");
    return [name, value];
  });
}

void read(process.argv[2])
  .catch((error) => (error instanceof RangeError ? error.message : CUT_SHORT))
  .then((result) => process.stdout.write(serialize(result)));
