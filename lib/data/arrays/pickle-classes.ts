// What stands in for the Python classes that a pickle may name. They only hold data.
import { checkedSize } from "../../core/limits";
import { CUT_SHORT } from "../file";
import { fromBytes, isElementType, isTextType, type Parsed, textItems } from "./elements";
import { fromScipy } from "./sparse";

/** A file that is sound, but holds something that is not read. */
export class Unsupported extends Error {}

/** Python 2 has bytes as strings. */
function toBuffer(bytes: unknown): Buffer {
  if (typeof bytes === "string") return Buffer.from(bytes, "latin1");
  if (Buffer.isBuffer(bytes)) return bytes;
  throw new Error(CUT_SHORT);
}

class Dtype {
  little = true;

  constructor(readonly code: string) {}

  __setstate__([, order]: unknown[]): void {
    this.little = order !== ">";
  }
}

/** An array of text or of objects: its entries in row-major order. */
export interface Listed {
  shape: number[];
  items: unknown[];
}

/** An array or a NumPy scalar. It is decoded only when the whole file has been parsed. */
export class PickledArray {
  constructor(
    public shape: number[] = [],
    private dtype = new Dtype(""),
    private stored: unknown = null,
    private columnMajor = false,
    readonly isScalar = false,
    readonly axes?: number[],
  ) {}

  __setstate__(state: unknown[]): void {
    [this.shape, this.dtype, this.columnMajor, this.stored] = state.slice(-4) as never[];
  }

  get size(): number {
    return checkedSize(this.shape, "an array");
  }

  contents(): Parsed | Listed {
    const { shape, dtype, stored, columnMajor, size } = this;
    const { code, little } = dtype;
    if (isElementType(code))
      return fromBytes(shape, toBuffer(stored), code, { little, columnMajor });
    if (code[0] === "O" && Array.isArray(stored) && stored.length === size)
      return { shape, items: stored };
    if (!isTextType(code)) {
      throw new Unsupported(
        `it holds an array of NumPy's type "${code}", which is not real numbers or text.`,
      );
    }
    return { shape, items: textItems(shape, toBuffer(stored), code, { little, columnMajor }) };
  }
}

class PickledSparse extends PickledArray {
  private fields = new Map<string, unknown>();

  constructor(private readonly format: string) {
    super();
  }

  override __setstate__(state: unknown): void {
    this.fields = state as Map<string, unknown>;
    this.shape = (this.fields.get("_shape") ?? this.fields.get("shape")) as number[];
    const [row, col] = (this.fields.get("coords") ?? []) as unknown[];
    if (row) this.fields.set("row", row).set("col", col);
  }

  override contents(): Parsed {
    const part = (name: string): Parsed =>
      (this.fields.get(name) as PickledArray).contents() as Parsed;
    return fromScipy(this.format, this.shape, part);
  }
}

type Maker = (...args: never[]) => unknown;

const dict = (pairs: unknown): Map<unknown, unknown> =>
  new Map(Array.isArray(pairs) || pairs instanceof Map ? pairs : []);
const list = (items: unknown[] = []): unknown[] => [...items];

const MAKERS: [RegExp, Maker][] = [
  [
    /^numpy\.(ndarray|(matrixlib\.defmatrix\.)?matrix|_?core\.multiarray\._reconstruct)$/,
    () => new PickledArray(),
  ],
  [/^numpy\.dtype$/, (code: string) => new Dtype(code)],
  [
    /^numpy\._?core\.multiarray\.scalar$/,
    (dtype: Dtype, bytes: unknown) => new PickledArray([], dtype, bytes, false, true),
  ],
  [/^numpy\._?core\.numeric\._frombuffer$/, fromBuffer],
  [/^_codecs\.encode$/, toBuffer],
  [/^builtins\.(bytes|bytearray)$/, (bytes: unknown = "") => toBuffer(bytes)],
  [/^builtins\.(set|frozenset|list)$/, list],
  [/^(builtins\.dict|collections\.(OrderedDict|defaultdict|Counter))$/, dict],
  [/^sklearn\.(utils(\._bunch)?|datasets\.base)\.Bunch$/, dict],
  [/^copy_?reg\._reconstructor$/, (make: Maker, _base: unknown, items: never) => make(items)],
  // These are named as a defaultdict's factory or as a base class, and never called.
  [
    /^builtins\.(int|long|float|str|object)$/,
    () => {
      throw new Error(CUT_SHORT);
    },
  ],
];

/** Protocol 5. With the order "K", the array is the stored one with its axes in that order. */
function fromBuffer(
  bytes: Buffer,
  dtype: Dtype,
  shape: number[],
  order: string,
  axes?: number[],
): PickledArray {
  return new PickledArray(
    shape,
    dtype,
    bytes,
    order === "F",
    false,
    order === "K" ? axes : undefined,
  );
}

/** The stand-in for a name. Nothing else can be called, so no code in a pickle ever runs. */
export function resolve(module: string, name: string): Maker {
  const full = `${module === "__builtin__" ? "builtins" : module}.${name}`;
  const [, format] =
    /^scipy\.sparse\.\w+\.(csr|csc|coo|dia|bsr)_(?:matrix|array)$/.exec(full) ?? [];
  const make = format
    ? () => new PickledSparse(format)
    : MAKERS.find(([names]) => names.test(full))?.[1];
  if (full.startsWith("pandas.")) {
    throw new Unsupported(
      "it is a pandas pickle, which only pandas can read. In Python, save the table with to_parquet or to_csv, and then use readCsv.",
    );
  }
  if (!make) {
    throw new Unsupported(
      `it holds Python's ${full}, and only arrays, lists, dicts, text and numbers are read. In Python, save the data as one of these, or as CSV.`,
    );
  }
  // The parser calls some with `new`, which an arrow function does not allow.
  return function (...args) {
    return make(...args);
  };
}
