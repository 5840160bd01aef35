// Square brackets, to read and to write.
import { asArrayKind } from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { isNumber, kind, literalKind } from "../../python-names/kinds";
import { isSequence, itemOf, join, listOf, NEVER } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Of } from "../parse/tree";
import { keyFor } from "./collections";
import { known, toArray, toIterable, toNumber } from "./convert";
import { translate } from "./expressions";
import { fit } from "./fit";
import { callSpecial, forEachKind } from "./members";
import { hasSpecial } from "./operators";
import { arrayPlace, readArray } from "./selection";
import type { Argument } from "./table-calls";
import { describe } from "./types";
import { noteWrite } from "./writes";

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

function writeSlice(
  scope: Scope,
  holder: Argument,
  { start, stop, step }: NonNullable<Value["bounds"]>,
  value: Value,
): string {
  if (
    step ||
    start?.hasEffects ||
    (stop && !(stop.kind.natural && (start?.kind.natural ?? !start)))
  )
    decline("assigning to this slice of a list has no translation");
  const items = toIterable(scope, value);
  noteWrite(scope, holder, listOf(join(itemOf(holder.kind), itemOf(items.kind))));
  const count = !stop ? "Infinity" : start ? `${stop.code} - ${start.code}` : stop.code;
  return `${holder.code}.splice(${start?.code ?? 0}, ${count}, ...${items.code})`;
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
    if (index.bounds) return writeSlice(scope, holder, index.bounds, value);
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
