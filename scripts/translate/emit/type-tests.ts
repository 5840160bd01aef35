// `isinstance(x, T)` and `type(x) == T`, and what a branch then knows of x.
import type { Value } from "../../python-names/entry";
import { isNumber, kind, type Kind } from "../../python-names/kinds";
import { alternativesOf, joinAll } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { type Expr, plainText } from "../parse/tree";
import { known } from "./convert";
import { reference, translate } from "./expressions";
import { hasMember, shownPath } from "./members";

const CLASSES: Record<string, string> = {
  "numpy.ndarray": "NDArray",
  "pandas.DataFrame": "DataFrame",
  "pandas.Series": "Series",
};

/**
 * JavaScript cannot tell 1 from 1.0, or a list from a tuple. A test may ask which only if the
 * value can be just one of the two, or in an assertion, which then lets both pass.
 */
export function isInstance(scope: Scope, [subject, types]: Expr[]): Value {
  const { code, kind: given, hasEffects } = known(translate(scope, subject));
  const classes = (types.type === "tuple" ? types.items : [types]).map((node) =>
    reference(scope, node),
  );
  const names = classes.map(({ kind: { literal } }) => shownPath(String(literal)));
  const isDecided = (name: string, other: string, isAlike: (one: Kind) => boolean): boolean =>
    scope.line.statement?.type === "assert" ||
    names.includes(other) ||
    alternativesOf(given).every(
      (one) => one.is !== "unknown" && (!isAlike(one) || (one.frozen ? "tuple" : one.is) === name),
    );
  const isNumeric = (one: Kind): boolean => isNumber(one) || one.is === "numeric";
  const isListed = ({ is }: Kind): boolean => is === "list" || is === "tuple";
  const anyOf =
    isNumber(given) || given.is === "str" || given.is === "bool" ? `(${code} as any)` : code;

  const tests = classes.map((type, k) => {
    const name = names[k];
    if (type.kind.is === "class") return `${anyOf} instanceof ${type.code}`;
    if (Object.hasOwn(CLASSES, name) && given.maxRank !== 0)
      return `${anyOf} instanceof ${scope.program.library(CLASSES[name])}`;
    if (name === "str" || name === "bool")
      return `typeof ${code} === "${name === "str" ? "string" : "boolean"}"`;
    if (name === "dict" && given.is !== "unknown")
      return `(${anyOf} instanceof Map || ${code}?.constructor === Object)`;
    if (
      /^(numpy\.)?(int|float|number)/.test(name) &&
      isDecided(name, name === "int" ? "float" : "int", isNumeric)
    )
      return `typeof ${code} === "number"`;
    if (
      /^(list|tuple)$/.test(name) &&
      isDecided(name, name === "list" ? "tuple" : "list", isListed)
    )
      return `Array.isArray(${code})`;
    return decline(`a test for the type ${type.node!.text} has no translation`);
  });
  if (hasEffects && tests.length > 1) decline("this value would be computed twice");
  return { code: `(${[...new Set(tests)].join(" || ")})`, kind: kind("bool") };
}

/** A field is undefined until it is assigned. What the table lists for a kind is always there. */
export function hasAttribute(scope: Scope, [subject, attribute]: Expr[]): Value {
  const { code, kind: given, hasEffects } = known(translate(scope, subject));
  const name = plainText(attribute) ?? "";
  if (given.is === "instance" && /^[a-z]\w*$/i.test(name) && !(name in Object.prototype))
    return { code: `((${code} as any).${name} !== undefined)`, kind: kind("bool") };
  return hasMember(given, name) && !hasEffects && !given.optional
    ? { code: "true", kind: kind("bool") }
    : decline("hasattr has no translation with these arguments");
}

const TESTED: Record<string, string> = {
  ndarray: "array",
  str: "str",
  list: "list",
  DataFrame: "DataFrame",
  Series: "Series",
};

/** Narrows a variable's kind for the branch in which `test` came out as `holds`. */
export function narrow(scope: Scope, test: Expr, holds: boolean): void {
  if (test.type === "unary" && test.op === "not") return narrow(scope, test.operand, !holds);
  if (
    test.type === "compare" &&
    test.operands[0].type === "name" &&
    test.operands[1].text === "None"
  ) {
    const { id } = test.operands[0];
    const given = scope.binding(id)?.kind;
    if (given?.optional && holds === /not|!/.test(test.ops[0]))
      scope.mark(id, { kind: { ...given, optional: false } });
  }
  if (test.type !== "call" || test.callee.text !== "isinstance" || test.args[0]?.type !== "name")
    return;
  const [{ id }, type] = [test.args[0], test.args[1]];
  const given = scope.binding(id)?.kind;
  const wanted = (type.type === "tuple" ? type.items : [type]).map(({ text }) =>
    text.split(".").at(-1)!,
  );
  if (given?.is !== "either" || !wanted.every((name) => Object.hasOwn(TESTED, name))) return;
  const isVague = ({ is }: Kind): boolean => is === "numeric" || is === "tuple";
  const left = given.of!.filter(
    (one) => isVague(one) || wanted.some((name) => TESTED[name] === one.is) === holds,
  );
  if (left.length > 0)
    scope.mark(id, { kind: { ...joinAll(left), optional: given.optional && !holds } });
}
