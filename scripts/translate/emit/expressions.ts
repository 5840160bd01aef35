// Translates an expression, and finds its kind.
import type { Value } from "../../python-names/entry";
import { isPath } from "../../python-names/index";
import { isNumber, kind } from "../../python-names/kinds";
import { join, NONE } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Expr, Of } from "../parse/tree";
import { translateCall } from "./calls";
import { comprehension, dictionary, sequence } from "./collections";
import { comparison, condition, logical } from "./conditions";
import { lambda, libraryFunction } from "./functions";
import { leftToStudent } from "./gaps";
import { grid } from "./grid";
import { readItem, slice } from "./indexing";
import { constantAt, functionsAt, member, methodAt, pathValue, shownPath } from "./members";
import { binary, unary } from "./operators";
import type { Argument } from "./table-calls";
import { formattedText } from "./text";

const BUILTINS = new Set(
  `bin bytes callable compile complex delattr dir display eval exec getattr globals hasattr hash help hex
  id input isinstance issubclass iter locals next object open print property repr setattr slice super type vars`.split(
    /\s+/,
  ),
);

function variable(scope: Scope, { id }: Of<"name">): Value {
  for (let inner: Scope | undefined = scope; inner && !inner.locals.has(id); inner = inner.parent)
    if (inner.method?.self === id)
      return { code: "this", kind: { is: "instance", origins: [inner.method.owner] } };
  const found = scope.read(id);
  if (found) return { code: scope.program.nameFor(id), kind: found };
  const paths = [...scope.top.starred.toReversed(), "builtins"].map((module) =>
    pathValue(`${module}.${id}`),
  );
  const path = paths.find(
    ({ kind: { literal } }) => isPath(literal as string) || methodAt(scope, literal as string),
  );
  if (path) return path;
  if (BUILTINS.has(id) || /(Error|Exception|Warning)$/.test(id)) return paths.at(-1)!;
  if (leftToStudent(scope, id)) return variable(scope, { type: "name", id, text: id });
  return decline(
    scope.top.starred.length > 0
      ? `${id} is not defined, or has no translation`
      : `${id} is not defined`,
  );
}

function numberValue({ text, value, isInt }: Of<"number">): Value {
  const code = text
    .replace(/[()\s]/g, "")
    .replace(/^0[0_]*(?=\d)/, "")
    .replace(/\.(?!\d)/, "");
  return {
    code:
      /^[\w.+-]+$/.test(code) && Number(code.replaceAll("_", "")) === value ? code : String(value),
    kind: { is: isInt ? "int" : "float", literal: value, natural: true },
  };
}

function valueOf(scope: Scope, node: Expr): Value {
  switch (node.type) {
    case "name":
      return variable(scope, node);
    case "number":
      return numberValue(node);
    case "string":
      return formattedText(scope, node.parts);
    case "constant":
      return {
        code: String(node.value),
        kind: node.value === null ? NONE : { is: "bool", literal: node.value },
      };
    case "ellipsis":
      return { code: '"..."', kind: { is: "ellipsis" } };
    case "list":
    case "tuple":
    case "set":
      return sequence(scope, node);
    case "dict":
      return dictionary(scope, node);
    case "comprehension":
      return comprehension(scope, node);
    case "unary":
      if (node.op === "not") return { code: condition(scope, node), kind: kind("bool") };
      return unary(scope, node.op, translate(scope, node.operand));
    case "binary":
      return binary(scope, node.op, translate(scope, node.left), translate(scope, node.right));
    case "logical":
      return logical(scope, node);
    case "compare":
      return comparison(scope, node, false);
    case "conditional": {
      const test = condition(scope, node.test);
      const [then, otherwise] = [translate(scope, node.then), translate(scope, node.otherwise)];
      const both = join(then.kind, otherwise.kind);
      const isMixed = both.is === "numeric" && isNumber(then.kind) !== isNumber(otherwise.kind);
      const code = `(${test} ? ${then.code} : ${otherwise.code})`;
      return { code: isMixed || both.is === "either" ? `(${code} as any)` : code, kind: both };
    }
    case "lambda":
      return lambda(scope, node, false);
    case "call":
      return translateCall(scope, node);
    case "attribute":
      return member(scope, reference(scope, node.object), node.name);
    case "subscript":
      if (/(^|\.)mgrid$/.test(node.object.text)) return grid(scope, node.indices);
      return readItem(
        scope,
        translate(scope, node.object),
        node.indices.map((index) => translate(scope, index)),
      );
    case "slice":
      return slice(scope, node);
    case "starred":
      return decline("* has no translation here");
    case "unsupported":
      return decline(node.reason);
  }
}

/** Like `translate`, but a name in the library is left as a path, to be called or looked into. */
export function reference(scope: Scope, node: Expr): Argument {
  const before = scope.program.effects;
  const value = valueOf(scope, node);
  return { ...value, node, hasEffects: scope.program.effects > before };
}

export function translate(scope: Scope, node: Expr): Argument {
  const value = reference(scope, node);
  if (value.kind.is !== "path") return value;
  const path = value.kind.literal as string;
  const constant = constantAt(scope, path);
  if (constant) return { ...constant, node };
  if (functionsAt(path).length === 0) decline(`${shownPath(path)} has no translation`);
  return libraryFunction(scope, node, false);
}
