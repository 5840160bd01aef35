// Calls: of the library, of the course's functions and classes, and of a few special built-ins.
import type { Value } from "../../python-names/entry";
import { isPath } from "../../python-names/index";
import { kind, type Kind } from "../../python-names/kinds";
import { itemOf } from "../infer/join";
import { decline, type Func } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Expr, Of } from "../parse/tree";
import { OPTIMISERS, partial, passingExtras } from "./bound-arguments";
import { callSuper, construct } from "./classes";
import { isTrue } from "./conditions";
import { attempt, known, toIterable } from "./convert";
import { reference, translate } from "./expressions";
import { callFunctions, lambda, libraryFunction } from "./functions";
import { nthItem, readItem } from "./indexing";
import {
  callSpecial,
  constantAt,
  functionsAt,
  isMethod,
  member,
  methodAt,
  shownPath,
  textValue,
} from "./members";
import { hasSpecial } from "./operators";
import { type Argument, callEntries } from "./table-calls";
import { methodFormat, ownText, printCall } from "./text";
import { hasAttribute, isInstance } from "./type-tests";
import { describe } from "./types";
import { firstCall } from "./widgets";

const SPECIAL_METHODS: Record<string, string> = {
  "builtins.len": "__len__",
  "builtins.abs": "__abs__",
  "builtins.round": "__round__",
};

function spread(scope: Scope, node: Expr): Argument[] {
  const value = translate(scope, node);
  if (value.items) return value.items;
  if (value.kind.is === "tuple" && !value.hasEffects)
    return value.kind.of!.map((_, k) => nthItem(scope, value, k));
  const items = toIterable(scope, value);
  return [
    {
      code: `...${items.code}`,
      kind: itemOf(items.kind),
      isSpread: true,
      node,
      hasEffects: value.hasEffects,
    },
  ];
}

function spreadKeywords(scope: Scope, node: Expr): Argument[] {
  const value = known(translate(scope, node));
  const { is, fields } = value.kind;
  if (is !== "record" || !fields || value.hasEffects)
    decline("** has no translation unless the keys are fixed");
  return Object.keys(fields).map((keyword) => ({
    ...readItem(scope, value, [textValue(keyword)]),
    keyword,
  }));
}

/** The library calls a function that it is given at once, so that function sees the variables as they are. */
function argumentsOf(scope: Scope, { args, keywords }: Of<"call">, isLibrary: boolean): Argument[] {
  function one(node: Expr): Argument {
    if (isLibrary && node.type === "lambda") return { ...lambda(scope, node, true), node };
    // A method of the library's that is passed on, as in `key=counts.get`, is called with one argument.
    const owner =
      node.type === "attribute" && /^[\w.]+$/.test(node.text)
        ? attempt(() => reference(scope, node.object))
        : undefined;
    if (owner && !owner.hasEffects && isMethod(owner.kind, (node as Of<"attribute">).name))
      return libraryFunction(scope, node, isLibrary);
    const value =
      isLibrary && (node.type === "name" || node.type === "attribute")
        ? reference(scope, node)
        : translate(scope, node);
    if (value.kind.is !== "path") return value;
    const path = value.kind.literal as string;
    const asFunction =
      functionsAt(path).length > 0 ? (): Value => libraryFunction(scope, node, true) : undefined;
    return asFunction && !constantAt(scope, path)
      ? { ...asFunction(), node }
      : { ...translate(scope, node), asFunction };
  }
  return [
    ...args.flatMap((node) => (node.type === "starred" ? spread(scope, node.operand) : one(node))),
    ...keywords.flatMap(({ name, value }) =>
      name ? { ...one(value), keyword: name } : spreadKeywords(scope, value),
    ),
  ];
}

export function call(scope: Scope, callee: Argument, given: Argument[]): Value {
  const { is, literal, origins } = known(callee).kind;
  if (is === "function") return callFunctions(scope, callee.code, origins as Func[], given);
  if (is === "class") return construct(scope, callee, given);
  if (is !== "path")
    return hasSpecial(callee.kind, "__call__")
      ? callSpecial(scope, callee, "__call__", given)
      : decline(`a call of ${describe(callee.kind)} has no translation`);
  const path = literal as string;
  if (path === "builtins.print") return printCall(scope, given);
  if (path === "builtins.str") given = given.map((value) => ownText(scope, value));
  const special = SPECIAL_METHODS[path];

  if (special && given.length > 0 && hasSpecial(known(given[0]).kind, special))
    return callSpecial(scope, given[0], special, given.slice(1));

  if (path === "builtins.bool" && given.length === 1)
    return { code: isTrue(scope, given[0]), kind: kind("bool") };
  if (functionsAt(path).length > 0)
    return callEntries(scope, shownPath(path), functionsAt(path), undefined, given);
  const [constant, method] = [constantAt(scope, path), methodAt(scope, path)];
  if (constant) return call(scope, constant, given);
  return method
    ? member(scope, ...method, given)
    : decline(`${shownPath(path)} has no translation`);
}

const isOwn = ({ is }: Kind): boolean => ["function", "class", "instance", "module"].includes(is);

function callPath(scope: Scope, callee: Value, node: Of<"call">): Value {
  const path = String(callee.kind.literal);
  if (path === "builtins.isinstance" && node.args.length === 2) return isInstance(scope, node.args);
  if (path === "builtins.hasattr") return hasAttribute(scope, node.args);
  if (path === "functools.partial") return partial(scope, node);
  if (path === "ipywidgets.interact") return translateCall(scope, firstCall(node));
  if (path === "importlib.reload") return { code: "", kind: kind("None") };
  const written = OPTIMISERS.test(path) ? passingExtras(node, path) : node;
  return call(scope, checked(scope, callee), argumentsOf(scope, written, !isOwn(callee.kind)));
}

export function translateCall(scope: Scope, node: Of<"call">): Value {
  const { callee } = node;
  if (callee.type !== "attribute") return callPath(scope, reference(scope, callee), node);
  if (callee.object.type === "call" && callee.object.callee.text === "super")
    return callSuper(scope, callee.name, argumentsOf(scope, node, false));
  const self = known(reference(scope, callee.object)) as Argument;
  if (
    self.kind.is === "path" &&
    (isPath(`${self.kind.literal}.${callee.name}`) ||
      !constantAt(scope, self.kind.literal as string))
  )
    return callPath(scope, member(scope, self, callee.name), node);
  // Storing a function, as `append` does, is not calling it.
  const given = argumentsOf(scope, node, !isOwn(self.kind) && callee.name !== "append");
  return self.kind.is === "str" && callee.name === "format"
    ? methodFormat(scope, self, given)
    : member(scope, self, callee.name, given);
}

/** An unknown function is a better reason than anything about its arguments. */
function checked(scope: Scope, callee: Value): Value {
  const path = callee.kind.literal as string;
  const isMissing =
    callee.kind.is === "path" &&
    path !== "builtins.print" &&
    functionsAt(path).length === 0 &&
    !constantAt(scope, path) &&
    !methodAt(scope, path);
  return isMissing ? decline(`${shownPath(path)} has no translation`) : callee;
}
