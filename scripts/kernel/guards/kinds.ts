// The collections that JavaScript's operators mishandle, recognised by value and by static type.
// Packages are recognised by their fields, so that none has to be loaded.
import ts from "@tslab/typescript-for-tslab";
import { NDArray } from "../../../lib/array/ndarray";
import { LIBRARY } from "../user-files";

export type Kind =
  | "list"
  | "array"
  | "tensor"
  | "series"
  | "frame"
  | "danfo series"
  | "danfo frame"
  | "polars series"
  | "polars frame"
  | "polars expression";

type Fields = Record<string | symbol, unknown>;

const OUR_TABLE = Symbol.for("psetbook.table");

/** Most objects are of none of these classes, and the answer is the same for a whole class. */
const kindsOfClasses = new WeakMap<object, Kind | null>();

function kindOfInstance(value: Fields): Kind | null {
  if (value instanceof NDArray) return "array";
  if (OUR_TABLE in value) return value.ndim === 1 ? "series" : "frame";
  if ("$isSeries" in value) return value.$isSeries ? "danfo series" : "danfo frame";
  return "dataId" in value && "dataSync" in value ? "tensor" : null;
}

/** polars makes its objects without a class. */
function kindOfPlainObject(value: Fields): Kind | undefined {
  if (value[Symbol.toStringTag] === undefined) return undefined;
  if (value._s) return "polars series";
  if (value._df) return "polars frame";
  return value._expr ? "polars expression" : undefined;
}

export function kindOf(value: unknown): Kind | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "list";
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null)
    return kindOfPlainObject(value as Fields);
  let kind = kindsOfClasses.get(prototype);
  if (kind === undefined) kindsOfClasses.set(prototype, (kind = kindOfInstance(value as Fields)));
  return kind ?? undefined;
}

/** Whether a collection holds true and false. A polars expression stands for such values. */
export function isMask(value: unknown, kind: Kind): boolean {
  if (kind === "list") return false;
  if (kind === "polars expression") return true;
  const fields = value as Fields;
  const types = kind.endsWith("frame") ? Object.values(fields.dtypes as object) : [fields.dtype];
  return types.length > 0 && types.every((type) => /bool/i.test(String(type)));
}

const TYPED_ARRAYS = Object.fromEntries(
  ["Float64", "Float32", "Int32", "Int16", "Int8", "Uint32", "Uint16", "Uint8"].map((name) => [
    `${name}Array`,
    "list" as const,
  ]),
);

/** For each place where types are declared, the kinds of its classes. */
const DECLARED: [place: string, kinds: Map<string, Kind>][] = [
  [LIBRARY, kinds({ NDArray: "array", Series: "series", DataFrame: "frame" })],
  ["/danfojs-node/", kinds({ Series: "danfo series", DataFrame: "danfo frame" })],
  [
    "/nodejs-polars/",
    kinds({ Series: "polars series", DataFrame: "polars frame", Expr: "polars expression" }),
  ],
  ["/@tensorflow/", kinds({ Tensor: "tensor" })],
  ["/typescript-for-tslab/", kinds({ Array: "list", ReadonlyArray: "list", ...TYPED_ARRAYS })],
];

function kinds(byName: Record<string, Kind>): Map<string, Kind> {
  return new Map(Object.entries(byName));
}

export function kindOfType(type?: ts.Type): Kind | undefined {
  if (!type) return undefined;
  if (type.flags & ts.TypeFlags.TypeParameter) return kindOfType(type.getConstraint());
  const declared = (type as ts.TypeReference).target ?? type;
  if (
    declared.flags & ts.TypeFlags.Object &&
    (declared as ts.ObjectType).objectFlags & ts.ObjectFlags.Tuple
  )
    return "list";
  if (!declared.isClassOrInterface()) return undefined;
  // A default export's symbol is called "default".
  const declaration = declared.symbol.declarations?.[0];
  const name = ts.getNameOfDeclaration(declaration) as ts.Identifier | undefined;
  const file = declaration?.getSourceFile().fileName ?? "";
  const own = DECLARED.find(([place]) => file.includes(place))?.[1].get(name?.text ?? "");
  return own ?? (declared.getBaseTypes() ?? []).map(kindOfType).find(Boolean);
}

export const MAX_FIELDS = 8;

/** An object that only holds fields, such as a confusion matrix, as against a model or a frame. */
export const isPlainObject = ({ symbol }: ts.Type): boolean =>
  !!(symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeLiteral));

/** The first fields of one of the library's objects, unless it takes any key. */
export function fieldsOf(type: ts.Type): string | undefined {
  const { symbol } = type;
  const isOurs = symbol?.declarations?.[0]?.getSourceFile().fileName.startsWith(LIBRARY);
  if (!isOurs || type.getNumberIndexType() || type.getStringIndexType()) return undefined;
  const names = type.getProperties().map(({ name }) => `.${name}`);
  return names
    .filter((name) => !name.includes("@"))
    .slice(0, MAX_FIELDS)
    .join(", ");
}
