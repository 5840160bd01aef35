// The part of an array that indices select.
import {
  asArrayKind,
  between,
  entryKind,
  rankOf,
  rankRange,
  withAxes,
} from "../../python-names/array-kinds";
import { isNumber, kind, type Kind } from "../../python-names/kinds";
import { isSequence, itemOf } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { known } from "./convert";
import { fit } from "./fit";
import type { Argument } from "./table-calls";
import { describe } from "./types";
import { noteWrite, viewsOf } from "./writes";

/** The indices as `at` takes them, and the part that they select. */
function selection(
  scope: Scope,
  array: Kind,
  indices: Argument[],
): { codes: string[]; part: Kind; isBasic: boolean } {
  const [only] = indices;
  if (indices.length === 1 && (only.kind.is === "tuple" || only.kind.frozen)) {
    const item = itemOf(only.kind);
    if (!asArrayKind(item)) decline("this tuple as an index has no translation");
    if (isNumber(item) && only.kind.is === "tuple")
      return {
        codes: [`...${only.code}`],
        part: withAxes(array, -only.kind.of!.length, array.dtype, only.kind.of!.length),
        isBasic: true,
      };
    const isPairs =
      array.rank !== undefined &&
      array.rank <= 2 &&
      item.rank === 1 &&
      array.rank === (only.kind.is === "tuple" ? only.kind.of!.length : 1);
    return {
      codes: [`...${only.code}`],
      part: isPairs
        ? between(1, 1, array.dtype)
        : between(isNumber(item) ? 0 : 1, Infinity, array.dtype),
      isBasic: isNumber(item),
    };
  }
  let [taken, kept, leastFancy, mostFancy] = [0, 0, 0, 0];
  let isBasic = true;
  const codes = indices.map((index) => {
    const { code, kind: given } = known(index);
    if (given.is === "None") return (kept++, scope.program.library("np.newaxis"));
    if (given.is === "ellipsis") return code;
    taken++;
    if (given.is === "slice") {
      if (
        Object.values(index.bounds ?? {}).some(
          (bound) => bound && !isNumber(bound.kind) && bound.kind.is !== "None",
        )
      )
        decline("a slice of an array needs integers");
      return (kept++, code);
    }
    const positions = given.is === "bool" ? undefined : fit(scope, index, kind("arraylike"), true);
    if (!positions) decline(`${describe(given)} as an array's index has no translation`);
    if (isNumber(given)) return code;
    const [least, most] = rankRange(positions.kind);
    const { dtype } = asArrayKind(positions.kind)!;
    isBasic &&= least === 0;
    if (dtype === "bool" && least === most) taken += least - 1;
    // A mask of unknown rank may take more axes than one, and always gives one.
    const isVague =
      dtype !== "int" &&
      dtype !== "uint8" &&
      most > 1 &&
      !(dtype === "bool" && least === most) &&
      indices.length < rankRange(array)[1];
    if (isVague) mostFancy = Infinity;
    const gives =
      dtype === "bool" || (dtype !== "int" && most > 1 && !isVague)
        ? [Math.min(least, 1), 1]
        : [least, most];
    leastFancy = Math.max(leastFancy, isVague ? Math.min(least, 1) : gives[0]);
    mostFancy = Math.max(mostFancy, gives[1]);
    return positions.code;
  });
  // More indices than axes show that the rank was only that of a stand-in.
  const ranks = taken > rankRange(array)[1] ? [taken, Infinity] : rankRange(array);
  const [least, most] = ranks.map((rank) => Math.max(rank - taken, 0) + kept);
  const part =
    mostFancy === Infinity
      ? between(kept + leastFancy, Infinity, array.dtype)
      : between(least + leastFancy, most + mostFancy, array.dtype);
  const [isRow, isColumn] = [0, 1].map((axis) =>
    indices.length === 2
      ? indices[axis].kind.is === "None" ||
        indices[axis].items?.length === 1 ||
        /^"(0?:1|-1:)"$/.test(codes[axis])
      : axis === 0 && only.kind.is === "None",
  );
  return { codes, part: { ...part, isRow, isColumn }, isBasic };
}

export function readArray(scope: Scope, array: Argument, indices: Argument[]): Argument {
  // A tuple of integers of unknown length is taken for a whole index. If it is not, `get` throws.
  if (
    indices.length === 1 &&
    indices[0].kind.frozen &&
    isNumber(itemOf(indices[0].kind)) &&
    array.kind.dtype !== "bool"
  )
    return { code: `${array.code}.get(...${indices[0].code})`, kind: entryKind(array.kind) };
  const { codes, part, isBasic } = selection(scope, array.kind, indices);
  // `X[i][j]` need not copy the row.
  const [whole, before] = array.rowOf ?? [array.code, []];
  const arePlain = indices.every((index) => isNumber(index.kind));
  if (rankOf(part) === 0 && arePlain) {
    const code = `${whole}.get(${[...before, ...codes].join(", ")})`;
    return array.kind.dtype === "bool"
      ? { code: `(${code} === 1)`, kind: kind("bool") }
      : { code, kind: entryKind(array.kind) };
  }
  return {
    code: `${array.code}.at(${codes.join(", ")})`,
    rowOf: arePlain ? [whole, [...before, ...codes]] : undefined,
    kind:
      isBasic && rankOf(part) !== 0
        ? {
            ...part,
            viewOf: viewsOf(scope, array),
            selects: array.kind.viewOf?.length ? undefined : codes,
          }
        : part,
  };
}

/** The first argument of `set` and of `addTo` and its kin. Declines a write that NumPy would round. */
export function arrayPlace(
  scope: Scope,
  array: Argument,
  indices: Argument[],
  stored: Kind,
): string {
  const { codes } = selection(scope, array.kind, indices);
  const { dtype } = array.kind;
  const given = asArrayKind(stored) ?? decline(`${describe(stored)} cannot be stored in an array`);
  if (
    dtype === "uint8" &&
    given.dtype !== "uint8" &&
    !(Number.isInteger(stored.literal) && stored.natural)
  )
    decline("a uint8 array wraps what is stored in it");
  if (dtype === "bool" && given.dtype !== "bool" && stored.literal !== 0 && stored.literal !== 1)
    decline("a mask turns what is stored in it into true or false");
  if (
    array.kind.mayBeInt &&
    !["int", "bool"].includes(given.dtype ?? "") &&
    scope.line.statement?.type === "assign" &&
    !stored.mayBeInt
  )
    decline("this array may hold integers, and NumPy would then truncate what is stored in it");
  noteWrite(scope, array);
  const isBare =
    codes.length === 1 && !isSequence(indices[0].kind) && indices[0].kind.is !== "either";
  return isBare ? codes[0] : `[${codes.join(", ")}]`;
}
