// Square brackets, to read and to write.
import {
  asArrayKind,
  between,
  entryKind,
  rankOf,
  rankRange,
  withAxes,
} from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { isNumber, kind, type Kind, literalKind } from "../../python-names/kinds";
import { isSequence, itemOf, join, listOf, NEVER } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Of } from "../parse/tree";
import { keyFor } from "./collections";
import { fit, known, toArray, toNumber } from "./convert";
import { translate } from "./expressions";
import { callSpecial, forEachKind } from "./members";
import { hasSpecial } from "./operators";
import type { Argument } from "./table-calls";
import { describe } from "./types";
import { noteWrite, viewsOf } from "./writes";

export function slice(scope: Scope, node: Of<"slice">): Value {
  const [start, stop, step] = [node.start, node.stop, node.step].map((bound) => {
    const value = bound && known(translate(scope, bound));
    if (!value || value.code === "null") return undefined;
    return fit(scope, value, kind("number|None"), true) ?? value;
  });
  const shown = (bound?: Value): string => {
    if (!bound) return "";
    return /^\(?-?\d+\)?$/.test(bound.code)
      ? bound.code.replace(/[()]/g, "")
      : `\${${bound.code}${bound.kind.optional || bound.kind.is === "None" ? ' ?? ""' : ""}}`;
  };
  const text = [start, stop, ...(step ? [step] : [])].map(shown).join(":");
  const isFixed = !text.includes("$");
  return {
    code: isFixed ? `"${text}"` : `\`${text}\``,
    kind: { is: "slice", literal: isFixed ? text : undefined },
    bounds: { start, stop, step },
  };
}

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

function readArray(scope: Scope, array: Argument, indices: Argument[]): Value {
  // A tuple of integers of unknown length is taken for a whole index. If it is not, `get` throws.
  if (
    indices.length === 1 &&
    indices[0].kind.frozen &&
    isNumber(itemOf(indices[0].kind)) &&
    array.kind.dtype !== "bool"
  )
    return { code: `${array.code}.get(...${indices[0].code})`, kind: entryKind(array.kind) };
  const { codes, part, isBasic } = selection(scope, array.kind, indices);
  if (rankOf(part) === 0 && indices.every((index) => isNumber(index.kind))) {
    const code = `${array.code}.get(${codes.join(", ")})`;
    return array.kind.dtype === "bool"
      ? { code: `(${code} === 1)`, kind: kind("bool") }
      : { code, kind: entryKind(array.kind) };
  }
  return {
    code: `${array.code}.at(${codes.join(", ")})`,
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

function readSlice(
  scope: Scope,
  { code, kind: given }: Value,
  { start, stop, step }: NonNullable<Value["bounds"]>,
): Value {
  const isText = given.is === "str";
  const [from, to] = [start, stop].map(
    (bound) =>
      bound &&
      (bound.kind.optional || bound.kind.is === "None"
        ? `${bound.code} ?? undefined`
        : toNumber(scope, bound).code),
  );
  const part =
    from || to || !step ? `${code}.slice(${to ? `${from ?? 0}, ${to}` : (from ?? "")})` : code;
  const isFixed =
    given.is === "tuple" &&
    !step &&
    [start, stop].every((bound) => !bound || bound.kind.literal !== undefined);
  const result = isText
    ? kind("str")
    : isFixed
      ? {
          is: "tuple",
          of: given.of!.slice(start?.kind.literal as number, stop?.kind.literal as number),
        }
      : listOf(itemOf(given), given.is === "tuple" || given.frozen);
  if (!step) return { code: part, kind: result };
  const [items, end] = isText ? [`[...${part}]`, '.join("")'] : [part, ""];
  if (step.code === "(-1)" && !start && !stop)
    return { code: `${items}.toReversed()${end}`, kind: result };
  if (!step.kind.natural || !/^\d+$/.test(step.code))
    decline("this step in a slice of a list has no translation");
  return { code: `${items}.filter((_, k) => k % ${step.code} === 0)${end}`, kind: result };
}

function fieldCode({ code }: Value, key: Value): string {
  return /^"[a-z_]\w*"$/i.test(key.code)
    ? `${code}.${key.code.slice(1, -1)}`
    : `${code}[${key.code}]`;
}

/** `d[a, b]` has one index, which is a tuple. */
function onlyIndex(indices: Argument[]): Argument {
  if (indices.length === 1) return known(indices[0]);
  return {
    code: `[${indices.map(({ code }) => code).join(", ")}]`,
    kind: { is: "tuple", of: indices.map((index) => known(index).kind) },
  };
}

export function readItem(scope: Scope, holder: Argument, indices: Argument[]): Value {
  const { code, kind: given } = known(holder);
  if (hasSpecial(given, "__getitem__")) return callSpecial(scope, holder, "__getitem__", indices);
  if (given.is === "either")
    return forEachKind(scope, holder, (one) => readItem(scope, one, indices));
  if (given.isGuess && indices[0].kind.is === "str")
    return { code: fieldCode(holder, indices[0]), kind: given };
  if (given.is === "array" || given.is === "numeric")
    return readArray(scope, { ...toArray(scope, holder)!, node: holder.node }, indices);
  if (!isSequence(given) && !["str", "record", "map"].includes(given.is))
    decline(`an index into ${describe(given)} has no translation`);
  const index = onlyIndex(indices);
  if (given.is === "map")
    return { code: `${code}.get(${keyFor(scope, given, index, false).code})`, kind: itemOf(given) };
  if (given.is === "record") {
    keyFor(scope, given, index, false);
    const name = String(index.kind.literal);
    return {
      code: fieldCode(holder, index),
      kind: given.fields && Object.hasOwn(given.fields, name) ? given.fields[name] : itemOf(given),
    };
  }
  if (index.bounds) return readSlice(scope, holder, index.bounds);
  const place = toNumber(scope, index);
  const fixed =
    given.is === "tuple" && typeof place.kind.literal === "number"
      ? given.of!.at(place.kind.literal)
      : undefined;
  const item = given.is === "str" ? kind("str") : (fixed ?? itemOf(given));
  return {
    code: place.kind.natural ? `${code}[${place.code}]` : `${code}.at(${place.code})`,
    kind: item,
  };
}

export function nthItem(scope: Scope, holder: Argument, k: number): Value {
  return readItem(scope, holder, [{ code: String(k), kind: literalKind(k) }]);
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
  noteWrite(scope, array);
  const isBare =
    codes.length === 1 && !isSequence(indices[0].kind) && indices[0].kind.is !== "either";
  return isBare ? codes[0] : `[${codes.join(", ")}]`;
}

/** A statement that stores `value`. */
export function writeItem(
  scope: Scope,
  holder: Argument,
  indices: Argument[],
  value: Argument,
): string {
  const { code, kind: given } = known(holder);
  if (hasSpecial(given, "__setitem__"))
    return callSpecial(scope, holder, "__setitem__", [...indices, value]).code;
  if (value.hasEffects && [holder, ...indices].some(({ hasEffects }) => hasEffects))
    decline("the translation would change the order of these calls");
  if (given.is === "array" || given.is === "numeric") {
    const stored =
      known(value).kind.is === "bool"
        ? value
        : (fit(scope, value, kind("arraylike"), true) ?? value);
    const array = { ...holder, kind: asArrayKind(given)! };
    const place = arrayPlace(scope, array, indices, stored.kind);
    const isCut =
      given.dtype === "int" &&
      !["int", "bool", "uint8"].includes(asArrayKind(stored.kind)!.dtype ?? "");
    const cut = isNumber(stored.kind)
      ? `Math.trunc(${stored.code})`
      : isCut && `${toArray(scope, stored)!.code}.astype("int")`;
    return `${given.is === "array" ? code : toArray(scope, holder)!.code}.set(${place}, ${isCut ? cut : stored.code})`;
  }
  if (!["list", "record", "map"].includes(given.is))
    decline(`storing an item in ${describe(given)} has no translation`);
  const index = onlyIndex(indices);
  const item = join(itemOf(given), value.kind);
  if (given.is === "list") {
    if (index.bounds) decline("assigning to a slice of a list has no translation");
    const place = toNumber(scope, index);
    noteWrite(scope, holder, { ...given, of: [item] });
    const isLast = /^\(-\d+\)$/.test(place.code);
    const at = place.kind.natural
      ? place.code
      : isLast
        ? `${code}.length - ${place.code.slice(2, -1)}`
        : `${scope.program.library("np.mod")}(${place.code}, ${code}.length)`;
    return `${code}[${at}] = ${value.code}`;
  }
  const key = keyFor(scope, given, index, true);
  if (given.is === "map") {
    noteWrite(scope, holder, { ...given, of: [join(given.of![0], key.kind), item] });
    return `${code}.set(${key.code}, ${value.code})`;
  }
  const name = key.kind.literal;
  const fields =
    given.fields && typeof name === "string"
      ? {
          ...given.fields,
          [name]: join(Object.hasOwn(given.fields, name) ? given.fields[name] : NEVER, value.kind),
        }
      : undefined;
  noteWrite(scope, holder, { ...given, of: [item], fields });
  return `${fieldCode(holder, key)} = ${value.code}`;
}
