// Lists, tuples, sets and dictionaries, written out or as comprehensions.
import type { Value } from "../../python-names/entry";
import { isNumber, type Kind } from "../../python-names/kinds";
import {
  alternativesOf,
  type DictionarySite,
  isSequence,
  itemOf,
  joinAll,
  listOf,
  NEVER,
} from "../infer/join";
import { decline } from "../infer/program";
import { Scope } from "../infer/scope";
import type { Clause, Expr, Of } from "../parse/tree";
import { leavesOf, nodesIn } from "../parse/walk";
import { pattern } from "./assignments";
import { condition } from "./conditions";
import { known, mayBeNumber, toIterable, toList, toNumber } from "./convert";
import { translate } from "./expressions";
import type { Argument } from "./table-calls";
import { describe, typeOf } from "./types";
import { noteStored } from "./writes";

/** A value that a Map or a Set compares as Python does. */
export function asKey(scope: Scope, value: Value): Value {
  const isPlain = (one: Kind): boolean =>
    isNumber(one) || ["str", "bool", "None", "never", "instance"].includes(one.is);
  if (alternativesOf(value.kind).every(isPlain)) return value;
  return mayBeNumber(value.kind)
    ? toNumber(scope, value)
    : decline(`${describe(value.kind)} as a key has no translation`);
}

/** A key of this dictionary. One that an object cannot hold makes it a Map from the next round on. */
export function keyFor(
  scope: Scope,
  { is, origins }: Kind,
  value: Value,
  isStored: boolean,
): Value {
  const isTuple =
    value.kind.is === "tuple" &&
    value.kind.of!.every(
      (item) => item.isGuess || asKey(scope, { code: "", kind: item }).code === "",
    );
  const key = isTuple && origins ? value : asKey(scope, value);
  const needsMap = isStored ? !isFieldName(key) : key.kind.is !== "str";
  for (const site of (origins ?? []) as DictionarySite[]) {
    site.isMap ||= needsMap;
    site.hasTuples ||= isTuple;
  }
  return is === "record" && needsMap
    ? decline(`${describe(key.kind)} as a key of this dictionary has no translation`)
    : key;
}

/** Whether an object keeps this key in order and apart from its own members, as a Map would. */
function isFieldName({ code, kind }: Value): boolean {
  if (kind.is !== "str") return false;
  const start =
    typeof kind.literal === "string" ? kind.literal : /^\(*["`]([^"`$\\]*)/.exec(code)?.[1];
  return start !== undefined && /^[^\d_]/.test(start) && !(start in Object.prototype);
}

/** TypeScript would take a tuple of several types for a list of their union. */
function typed(scope: Scope, code: string, kind: Kind): string {
  const type = typeOf(scope.program, kind);
  const isMixed = (one: Kind): boolean =>
    one.is === "either" ||
    (one.is === "tuple" &&
      new Set(one.of!.map((item) => item.is)).size > 1 &&
      !one.of!.every(isNumber)) ||
    (isSequence(one) && one.of!.some(isMixed));
  return isMixed(itemOf(kind)) ? `(${code} as ${type})` : code;
}

export function sequence(scope: Scope, node: Of<"list" | "tuple" | "set">): Value {
  const items = node.items
    .map((item): Argument => {
      if (item.type !== "starred") return translate(scope, item);
      const { code, kind } = toIterable(scope, translate(scope, item.operand));
      return { code: `...${code}`, kind: itemOf(kind), isSpread: true };
    })
    .map((item) => (node.type === "set" ? asKey(scope, item) : item) as Argument);
  const code = `[${items.map((item) => item.code).join(", ")}]`;
  const kinds = items.map(({ kind }) => kind);
  if (node.type === "set")
    return { code: `new Set(${code})`, kind: { is: "set", of: [joinAll(kinds)] } };
  if (items.some(({ isSpread }) => isSpread))
    return { code, kind: listOf(joinAll(kinds), node.type === "tuple") };
  if (node.type === "tuple") return { code, kind: { is: "tuple", of: kinds }, items };
  const kind = { ...listOf(joinAll(kinds)), isRow: items.length === 1 };
  return { code: itemOf(kind).is === "either" ? code : typed(scope, code, kind), kind, items };
}

export function dictionary(scope: Scope, node: Of<"dict">): Value {
  const { dictionaries } = scope.program;
  if (!dictionaries.has(node)) dictionaries.set(node, { isMap: false });
  const site = dictionaries.get(node)!;
  const entries = node.keys.map((key, k): [Value, Value] => [
    keyFor(scope, { is: "map", origins: [site] }, known(translate(scope, key)), true),
    translate(scope, node.values[k]),
  ]);
  for (const value of node.values) noteStored(scope, value);
  const [key, value] = [0, 1].map((k) => joinAll(entries.map((entry) => entry[k].kind)));
  if (site.isMap) {
    const kind: Kind = { is: "map", of: [key, value], origins: [site] };
    const type =
      [key, value].some(({ is }) => is === "either" || is === "tuple") && entries.length > 0
        ? typeOf(scope.program, kind)
        : "Map";
    const start = site.hasTuples ? type.replace("Map", scope.program.library("TupleMap")) : type;
    const pairs = entries.map(([name, one]) => `[${name.code}, ${one.code}]`);
    return {
      code: `new ${start}(${pairs.length > 0 ? `[${pairs.join(", ")}]` : ""})`,
      kind,
      entries,
    };
  }
  const isFixed = entries.every(([name]) => name.kind.literal !== undefined);
  const fields = isFixed
    ? Object.fromEntries(entries.map(([name, one]) => [name.kind.literal, one.kind]))
    : undefined;
  const written = entries.map(([name, one]) => {
    if (
      name.code === `"${one.code}"` &&
      one.code !== "null" &&
      /^(?!true$|false$|this$)[a-z]\w*$/i.test(one.code)
    )
      return one.code;
    return `${name.code.startsWith('"') ? name.code : `[${name.code}]`}: ${one.code}`;
  });
  return {
    code: `({${written.join(", ")}})`,
    kind: { is: "record", of: [value], fields, origins: [site] },
    entries,
  };
}

/** A scope whose code runs at once, and whose only variables are these. */
export function immediateScope(outer: Scope, names: string[]): Scope {
  const scope = new Scope(outer.program, [], outer);
  scope.isImmediate = true;
  scope.locals = new Set(names);
  return scope;
}

function mapped(
  outer: Scope,
  [clause, ...others]: Clause[],
  itemIn: (scope: Scope) => Value,
): Value {
  const { program } = outer;
  const source = toList(outer, translate(outer, clause.source));
  const leaves = leavesOf(clause.target);
  const scope = immediateScope(
    outer,
    leaves.map((leaf) =>
      leaf.type === "name" ? leaf.id : decline("this comprehension's target has no translation"),
    ),
  );
  const parameter = pattern(scope, clause.target, itemOf(source.kind));
  const before = program.effects;
  const filters = clause.conditions.map(
    (test) => `.filter((${parameter}) => ${condition(scope, test)})`,
  );
  const between = program.effects;
  const item = others.length > 0 ? mapped(scope, others, itemIn) : itemIn(scope);
  if (between > before && program.effects > between)
    decline("the translation would change the order of these calls");
  const kept = source.code + filters.join("");
  if (others.length > 0)
    return { code: `${kept}.flatMap((${parameter}) => ${item.code})`, kind: item.kind };
  const kind = listOf({ ...item.kind, literal: undefined });
  if (item.code === parameter)
    return {
      code:
        filters.length > 0 || (kept.endsWith("]") && kept.startsWith("[..."))
          ? kept
          : `[...${kept}]`,
      kind,
    };
  const type = item.kind.is === "tuple" ? typeOf(program, item.kind) : "";
  return {
    code: `${kept}.map((${parameter})${type.startsWith("[") ? `: ${type}` : ""} => ${item.code})`,
    kind,
  };
}

export function comprehension(outer: Scope, { into, item, clauses }: Of<"comprehension">): Value {
  if (
    item.type === "lambda" ||
    (item.type === "tuple" && nodesIn(item).some(({ type }) => type === "lambda"))
  )
    decline("in Python these functions share the loop's variable");
  const list = mapped(outer, clauses, (scope) => {
    if (into === "set") return asKey(scope, translate(scope, item));
    if (into !== "dict") return translate(scope, item);
    const [key, value] = (item as Expr & { items: Expr[] }).items.map((part) =>
      translate(scope, part),
    );
    const { code, kind } = asKey(scope, key);
    return { code: `[${code}, ${value.code}]`, kind: { is: "pair", of: [kind, value.kind] } };
  });
  const { of = [NEVER, NEVER] } = itemOf(list.kind);
  if (into === "dict") return { code: `new Map(${list.code})`, kind: { is: "map", of } };
  return into === "set"
    ? { code: `new Set(${list.code})`, kind: { is: "set", of: list.kind.of } }
    : list;
}
