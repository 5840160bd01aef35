// Fits an argument to the kind that a parameter wants.
import { asArrayKind } from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { lineage } from "../../python-names/index";
import { isNumber, kind, type Kind } from "../../python-names/kinds";
import { isDictionary, isSequence, itemOf, joinAll, listOf } from "../infer/join";
import type { Scope } from "../infer/scope";
import { attempt, mayBeNumber, toArray, toIterable, toList, toNumber } from "./convert";
import { asCallback } from "./functions";

function fitItems(scope: Scope, list: Value, wanted: Kind, converts: boolean): Value | undefined {
  const given = itemOf(list.kind);
  if (given.is === "never") return list;
  if (list.items) {
    const items = list.items.map((item) => fit(scope, item, wanted, converts));
    if (!items.every((item) => item !== undefined)) return undefined;
    if (items.every((item, k) => item.code === list.items![k].code)) return list;
    return {
      ...list,
      items,
      code: `[${items.map(({ code }) => code).join(", ")}]`,
      kind: listOf(joinAll(items.map((item) => item.kind))),
    };
  }
  const item = fit(scope, { code: "item", kind: given }, wanted, converts);
  if (!item || item.code === "item") return item && list;
  return { ...list, code: `${list.code}.map((item) => ${item.code})`, kind: listOf(item.kind) };
}

function fitDictionary(
  scope: Scope,
  value: Value,
  wanted: Kind,
  converts: boolean,
): Value | undefined {
  const { code, kind: given, entries } = value;
  const item = itemOf(given);
  const key = given.is === "map" ? given.of![0] : kind("str");
  const fits = (one: Kind, to: Kind): boolean =>
    one.is === "never" || fit(scope, { code: "x", kind: one }, to, false)?.code === "x";
  const items = entries?.map(([, one]) => one.kind) ?? [item];
  if (
    !items.every((one) => fits(one, itemOf(wanted))) ||
    (wanted.is === "map" && !fits(key, wanted.of![0]))
  )
    return undefined;
  if (given.is === wanted.is) return value;
  if (!converts || !(key.is === "str" || isNumber(key))) return undefined;
  if (wanted.is === "map")
    return {
      ...value,
      code: `new Map(Object.entries(${code}))`,
      kind: { is: "map", of: [key, item] },
    };
  const written =
    entries?.every(([name]) => /^("|\d)/.test(name.code)) &&
    entries.map(([name, one]) => `${name.code}: ${one.code}`);
  return {
    ...value,
    code: written ? `({${written.join(", ")}})` : `Object.fromEntries(${code})`,
    kind: { is: "record", of: [item] },
  };
}

/** The value as `wanted`, or undefined. Unless `converts`, only a value that needs no change fits. */
export function fit(
  scope: Scope,
  value: Value,
  wanted: Kind,
  converts: boolean,
): Value | undefined {
  const given = value.kind;
  const when = (holds: boolean | undefined): Value | undefined => (holds ? value : undefined);
  if (wanted.is === "any") return when(given.is !== "path" && given.is !== "module");
  if (wanted.literal !== undefined)
    return when(given.literal === wanted.literal && !given.optional);
  if (given.is === "either") {
    const ways = given.of!.map((one) => fit(scope, { ...value, kind: one }, wanted, converts));
    if (ways.every((way) => way && way.code === ways[0]!.code))
      return { ...ways[0]!, kind: joinAll(ways.map((way) => way!.kind)) };
  }
  switch (wanted.is) {
    case "either":
      for (const mayConvert of converts ? [false, true] : [false])
        for (const one of wanted.of!) {
          const fitted = fit(scope, value, one, mayConvert);
          if (fitted) return fitted;
        }
      return undefined;
    case "int":
    case "float":
    case "number":
      if (wanted.natural) return when(given.is === "int" && given.natural);
      if (isNumber(given))
        return when(
          wanted.is !== "int" || given.is === "int" || (converts && given.is === "number"),
        );
      return converts && mayBeNumber(given) ? toNumber(scope, value) : undefined;
    case "bool":
      if (!converts || !(given.literal === 0 || given.literal === 1))
        return when(given.is === "bool");
      return {
        code: String(given.literal === 1),
        kind: { is: "bool", literal: given.literal === 1 },
      };
    case "numeric":
      if (given.is === "bool" && converts) return toNumber(scope, value);
      return when(isNumber(given) || given.is === "array" || given.is === "numeric");
    case "arraylike":
      if (given.is === "bool") return converts ? toNumber(scope, value) : undefined;
      return asArrayKind(given) ? value : converts ? toArray(scope, value) : undefined;
    case "array": {
      const array = given.is === "array" ? value : converts ? toArray(scope, value) : undefined;
      const matches = (["rank", "dtype"] as const).every(
        (name) => wanted[name] === undefined || wanted[name] === array?.kind[name],
      );
      return matches ? array : undefined;
    }
    case "iterable": {
      const list = attempt(() => toList(scope, value));
      return list && fitItems(scope, list, wanted.of?.[0] ?? kind("any"), converts);
    }
    case "items": {
      const items = attempt(() => toIterable(scope, value));
      const list = items && fit(scope, value, { ...wanted, is: "iterable" }, converts);
      return list?.code === `[...${items?.code}]` ? { ...list, code: items!.code } : list;
    }
    case "list": {
      const list = isSequence(given)
        ? value
        : converts && (given.rank === 1 || given.is === "iterator")
          ? toList(scope, value)
          : undefined;
      return list && fitItems(scope, list, wanted.of?.[0] ?? kind("any"), converts);
    }
    case "tuple": {
      if (given.is === "list" && !value.items)
        return converts ? fitItems(scope, value, itemOf(wanted), false) : undefined;
      const items = isSequence(given)
        ? (value.items ?? given.of!.map((item) => ({ code: "x", kind: item })))
        : [];
      if (!wanted.of || items.length !== wanted.of.length)
        return when(!wanted.of && given.is === "tuple");
      const fitted = items.map((item, k) =>
        fit(scope, item, wanted.of![k], converts && value.items !== undefined),
      );
      if (!fitted.every((item) => item !== undefined)) return undefined;
      return value.items
        ? { ...value, items: fitted, code: `[${fitted.map(({ code }) => code).join(", ")}]` }
        : value;
    }
    case "record":
    case "map":
      return isDictionary(given)
        ? wanted.of
          ? fitDictionary(scope, value, wanted, converts)
          : when(given.is === wanted.is)
        : undefined;
    case "function":
      return given.is === "function"
        ? asCallback(scope, value, wanted.of?.slice(0, -1) ?? [], wanted.of?.at(-1), converts)
        : undefined;
    default: {
      const agrees = (one: Kind, k: number): boolean =>
        fit(scope, { code: "x", kind: given.of?.[k] ?? kind("unknown") }, one, false) !== undefined;
      return when(lineage(given.is).includes(wanted.is) && (wanted.of ?? []).every(agrees));
    }
  }
}
