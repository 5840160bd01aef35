// Calls: of the library, of the course's functions and classes, and of a few special built-ins.
import type { Value } from "../../python-names/entry";
import { isPath } from "../../python-names/index";
import { kind, type Kind } from "../../python-names/kinds";
import { itemOf } from "../infer/join";
import { decline, type Func } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Expr, Of } from "../parse/tree";
import { namesIn } from "../parse/walk";
import { callSuper, construct } from "./classes";
import { isTrue } from "./conditions";
import { known, toIterable } from "./convert";
import { reference, translate } from "./expressions";
import { callFunctions, lambda, libraryFunction } from "./functions";
import { readItem } from "./indexing";
import {
  callSpecial,
  constantAt,
  functionsAt,
  member,
  methodAt,
  shownPath,
  textValue,
} from "./members";
import { hasSpecial } from "./operators";
import { type Argument, callEntries } from "./table-calls";
import { methodFormat, printCall } from "./text";
import { describe } from "./types";

const SPECIAL_METHODS: Record<string, string> = {
  "builtins.len": "__len__",
  "builtins.abs": "__abs__",
  "builtins.round": "__round__",
};

function spread(scope: Scope, node: Expr): Argument[] {
  const value = translate(scope, node);
  if (value.items) return value.items;
  if (value.kind.is === "tuple" && !value.hasEffects)
    return value.kind.of!.map((_, k) =>
      readItem(scope, value, [{ code: String(k), kind: { is: "int", literal: k, natural: true } }]),
    );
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

/** JavaScript cannot tell 1 from 1.0, or a list from a tuple, so only an assertion may ask which. */
function isInstance(scope: Scope, [subject, types]: Expr[]): Value {
  const { code, hasEffects } = translate(scope, subject);
  const tests = new Set<string>();
  const classes = (types.type === "tuple" ? types.items : [types]).map((node) =>
    reference(scope, node),
  );
  const names = classes.map(({ kind: { literal } }) => shownPath(String(literal)));
  const isLenient = scope.line.statement?.type === "assert";
  const isDecided = (a: string, b: string): boolean =>
    isLenient || (names.includes(a) && names.includes(b));
  classes.forEach((type, k) => {
    const name = names[k];
    if (type.kind.is === "class") tests.add(`${code} instanceof ${type.code}`);
    else if (name === "str" || name === "bool")
      tests.add(`typeof ${code} === "${name === "str" ? "string" : "boolean"}"`);
    else if (/^numpy\.ndarray$|^pandas\.(DataFrame|Series)$/.test(name))
      tests.add(
        `${code} instanceof ${scope.program.library(name.split(".")[1].replace("ndarray", "NDArray"))}`,
      );
    else if (/^(numpy\.)?(int|float|number)/.test(name) && isDecided("int", "float"))
      tests.add(`typeof ${code} === "number"`);
    else if (/^(list|tuple)$/.test(name) && isDecided("list", "tuple"))
      tests.add(`Array.isArray(${code})`);
    else decline(`isinstance with ${type.node!.text} has no translation`);
  });
  if (hasEffects && tests.size > 1) decline("this value would be computed twice");
  return { code: `(${[...tests].join(" || ")})`, kind: kind("bool") };
}

const isOwn = ({ is }: Kind): boolean => ["function", "class", "instance", "module"].includes(is);

const OPTIMISERS = /^scipy\.optimize\.(minimize|fmin)/;
const withoutExtras = new WeakMap<Expr, Of<"call">>();

/** SciPy's `minimize(f, x0, args=(X, y))` means `minimize(lambda x: f(x, X, y), x0)`. */
function passingExtras(node: Of<"call">, path: string): Of<"call"> {
  const at = path.endsWith("minimize") ? 2 : 3;
  const extras = node.args[at] ?? node.keywords.find(({ name }) => name === "args")?.value;
  if (!extras || node.args.length > at + 1 || (extras.type !== "tuple" && extras.type !== "name")) return node;
  if (!withoutExtras.has(node)) {
    let id = "x";
    while (namesIn(node).includes(id)) id += "_";
    const others: Expr[] = extras.type === "tuple" ? extras.items : [{ type: "starred", operand: extras, text: extras.text }];
    const passing = (callee: Expr): Expr => {
      const result: Expr = { type: "call", callee, args: [{ type: "name", id, text: id }, ...others], keywords: [], text: callee.text };
      return callee.type === "constant" ? callee : { type: "lambda", params: [{ name: id }], result, text: callee.text };
    };
    const args = node.args.slice(0, at).map((argument, k) => (k === 1 ? argument : passing(argument)));
    const keywords = node.keywords.filter(({ name }) => name !== "args").map(({ name, value }) => ({ name, value: /^(f|fun|fprime|jac)$/.test(name ?? "") ? passing(value) : value }));
    withoutExtras.set(node, { ...node, args, keywords });
  }
  return withoutExtras.get(node)!;
}

function callPath(scope: Scope, callee: Value, node: Of<"call">): Value {
  const path = String(callee.kind.literal);
  if (path === "builtins.isinstance" && node.args.length === 2) return isInstance(scope, node.args);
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
