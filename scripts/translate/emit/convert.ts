// Converts a value to a number, an array or something to loop over.
import { asArrayKind, entryKind, rankOf, withAxes } from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { membersFor } from "../../python-names/index";
import { isNumber, kind, type Kind } from "../../python-names/kinds";
import { alternativesOf, isSequence, itemOf, joinAll, listOf } from "../infer/join";
import { Decline, decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { callSpecial } from "./members";
import { describe } from "./types";
import { viewsOf } from "./writes";

/** Declines unless something is known of the value. */
export function known(value: Value): Value {
  if (value.kind.is !== "never") return value;
  const name = /^[\w.]+$/.test(value.code) ? value.code : "a value";
  throw new Decline(`the type of ${name} is not known`, true);
}

const isScalar = (one: Kind): boolean => isNumber(one) || one.is === "bool";

/** Whether the value is a Python number, if Python accepts it as one at all. */
export function mayBeNumber(given: Kind): boolean {
  return alternativesOf(given).every(
    (one) => isScalar(one) || one.is === "numeric" || one.maybeScalar,
  );
}

export function toNumber(scope: Scope, value: Value): Value {
  const { code, kind: given } = known(value);
  if (isNumber(given)) return value;
  const converted = (to: string, as: Kind): Value => ({
    code: to,
    kind: as,
    hasEffects: value.hasEffects,
  });
  if (alternativesOf(given).every(isScalar))
    return converted(`Number(${code})`, kind(given.is === "bool" ? "natural" : "number"));
  if (given.is === "array") return converted(`${code}.item()`, entryKind(given));
  if (!mayBeNumber(given)) decline(`${describe(given)} is used as a number`);
  return converted(`${scope.program.library("float")}(${code})`, entryKind(given));
}

export function toArray(scope: Scope, value: Value): Value | undefined {
  const { code, kind: given, hasEffects } = value;
  if (given.is === "array") return value;
  const array = asArrayKind(given);
  if (!array)
    return membersFor(given.is, "__array__").length > 0
      ? attempt(() => callSpecial(scope, value, "__array__", []))
      : undefined;
  const argument = given.is === "bool" ? `Number(${code})` : code;
  return {
    code: `${scope.program.library(isSequence(given) ? "np.array" : "np.asarray")}(${argument})`,
    kind: array,
    hasEffects,
  };
}

export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Decline)) throw error;
  }
}

/** Something that `for … of` accepts. Its kind is a list if the code gives one, or else an iterator. */
export function toIterable(scope: Scope, value: Value): Value {
  const { code, kind: given, hasEffects } = known(value);
  const of = (item: Kind, from = code): Value => ({
    code: from,
    kind: { is: "iterator", of: [item] },
    hasEffects,
  });
  switch (given.is) {
    case "list":
    case "tuple":
      return { ...value, kind: listOf(itemOf(given)) };
    case "iterator":
      return of(itemOf(given));
    case "set":
      // Python goes through a set of small integers, such as labels, in ascending order.
      if (!isNumber(itemOf(given))) return of(itemOf(given));
      return {
        code: `${scope.program.library("sorted")}(${code})`,
        kind: listOf(itemOf(given)),
        hasEffects,
      };
    case "str":
      return of(kind("str"));
    case "map":
      return of(given.of![0], `${code}.keys()`);
    case "record":
      return { code: `Object.keys(${code})`, kind: kind("list<str>"), hasEffects };
    case "array": {
      const row = withAxes(given, -1, given.dtype, 1);
      if (rankOf(row) === 0) return of(entryKind(given));
      const viewOf = viewsOf(scope, value);
      return of(row.maybeScalar ? { is: "numeric", dtype: given.dtype } : { ...row, viewOf });
    }
    case "numeric":
      return given.isGuess ? of(given) : toIterable(scope, toArray(scope, value)!);
    case "either": {
      const ways = given.of!.map((one) => toIterable(scope, { ...value, kind: one }));
      if (ways.every((way) => way.code === code))
        return of(joinAll(ways.map((way) => itemOf(way.kind))));
    }
  }
  if (membersFor(given.is, "__iter__").length === 0)
    decline(`a loop over ${describe(given)} has no translation`);
  return toIterable(scope, callSpecial(scope, value, "__iter__", []));
}

export function toList(scope: Scope, value: Value): Value {
  const items = toIterable(scope, value);
  return items.kind.is === "list"
    ? items
    : {
        code: `[...${items.code}]`,
        kind: listOf(itemOf(items.kind)),
        hasEffects: items.hasEffects,
      };
}
