// The course's assertions and doctests, as psetbook's checks.
import { asArrayKind } from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { isNumber, type Kind } from "../../python-names/kinds";
import { isSequence } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { parseExpression } from "../parse/index";
import type { Expr, Of } from "../parse/tree";
import { condition, isTrue } from "./conditions";
import { mayBeNumber, toArray } from "./convert";
import { translate } from "./expressions";
import { nthItem } from "./indexing";
import { quoted } from "./render";
import type { Argument } from "./table-calls";

export function claimOf(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return quoted(line.length > 80 ? `${[...line].slice(0, 79).join("")}…` : line);
}

function messageOf(scope: Scope, node: Expr | undefined): string | undefined {
  const value = node && translate(scope, node);
  return (
    value &&
    (value.kind.is === "str" ? value.code : `${scope.program.library("str")}(${value.code})`)
  );
}

const isExact = (kind: Kind): boolean =>
  kind.is === "int" ||
  kind.is === "str" ||
  ((kind.is === "tuple" || kind.frozen === true) && kind.of!.every(isExact));

/** `check` takes a mask as well as a boolean. */
function verdict(scope: Scope, test: Expr): string {
  const value = test.type === "call" ? translate(scope, test) : undefined;
  if (!value) return condition(scope, test);
  return value.kind.dtype === "bool" && /^np\.is\w+\(/.test(value.code)
    ? value.code
    : isTrue(scope, value);
}

export function assertion(scope: Scope, { test, message }: Of<"assert">): string {
  const { program, func, loops } = scope;
  const hint = messageOf(scope, message);
  // An assertion inside a loop or an ordinary function guards it, and would show too many ticks.
  const isTest = !func || /test|check/i.test((func.node as Of<"def">).name);
  if (!isTest || loops.length > 0)
    return `if (${condition(scope, { type: "unary", op: "not", operand: test, text: test.text })}) throw new Error(${hint ?? claimOf(`Not true: ${test.text}`)});`;
  const sides =
    test.type === "compare" && test.ops.join() === "==" && !test.text.startsWith("type(")
      ? test.operands.map((side) => translate(scope, side))
      : [];
  const isEquality = sides.length === 2 && sides.every(({ kind }) => isExact(kind));
  const given = [
    claimOf(test.text),
    ...(isEquality ? sides.map(({ code }) => code) : [verdict(scope, test)]),
    ...(hint ? [hint] : []),
  ];
  return `${program.library(isEquality ? "checkEqual" : "check")}(${given.join(", ")});`;
}

export function raising(scope: Scope, { value }: Of<"raise">): string {
  const type = value?.type === "call" ? value.callee : value;
  if (!value || !/^\w*(Error|Exception)$/.test(type!.text))
    decline("this raise statement has no translation");
  return `throw new Error(${messageOf(scope, value.type === "call" ? value.args[0] : undefined) ?? quoted(type!.text)});`;
}

/** What Python printed, as the expression of plain lists that it stands for. */
function printedValue(text: string): Expr {
  const plain = text
    .replace(/,\s*dtype=\w+|\bnp\.(?:float|int)\d+|\barray(?=\()/g, "")
    .replace(/\bnp\.(True|False)_/g, "$1");
  const withCommas = plain.replace(/(?<=[\d.\]e])\s+(?=[-\d[TF])/g, ", ");
  const value = text.includes("...")
    ? undefined
    : parseExpression(/["']/.test(plain) ? plain : withCommas);
  return value && !/[a-z]{2}/i.test(plain.replace(/True|False|None|"[^"]*"|'[^']*'/g, ""))
    ? value
    : decline("this doctest's output cannot be checked");
}

function comparisons(scope: Scope, claim: string, actual: Argument, expected: Value): string[] {
  const { program } = scope;
  const { kind, code, items } = expected;
  if (kind.is === "tuple" && items && !isExact(kind)) {
    const named = { code: "result", kind: actual.kind };
    const nth = (k: number): Value =>
      isSequence(actual.kind)
        ? nthItem(scope, named, k)
        : { code: `result[${k}]`, kind: actual.kind };
    if (/\bresult\b/.test(actual.code)) decline("this doctest's output cannot be checked");
    return [
      "{",
      `const result = ${actual.code};`,
      ...items.flatMap((item, k) => comparisons(scope, `item ${k} of ${claim}`, nth(k), item)),
      "}",
    ];
  }
  if (kind.literal === true && actual.kind.is !== "never")
    return [
      `${program.library("check")}(${claimOf(claim)}, ${actual.kind.isGuess ? actual.code : isTrue(scope, actual)});`,
    ];
  if (!asArrayKind(kind) || asArrayKind(kind)!.dtype === "bool")
    return [`${program.library("checkEqual")}(${claimOf(claim)}, ${actual.code}, ${code});`];
  // NumPy prints eight decimals of an array, and all the digits of a number.
  const isLarge = /e\+|\d{4}\.|(?<![.\d])\d{5}/.test(code);
  const tolerance = isLarge
    ? "{ tolerance: 1e-8, relative: 1e-8 }"
    : isNumber(kind)
      ? ""
      : "{ tolerance: 1e-8 }";
  const given =
    isSequence(actual.kind) || mayBeNumber(actual.kind)
      ? actual
      : (toArray(scope, actual) ?? actual);
  return [
    `${program.library("checkClose")}(${claimOf(claim)}, ${given.code}, ${code}, ${tolerance});`,
  ];
}

export function example(scope: Scope, { value, expected, about }: Of<"example">): string {
  const isPrinted =
    value.type === "call" && value.callee.text === "print" && value.args.length === 1;
  const node = isPrinted ? value.args[0] : value;
  const actual = translate(scope, node);
  const wanted =
    isPrinted && actual.kind.is === "str"
      ? { code: quoted(expected), kind: actual.kind }
      : translate(scope, printedValue(expected));
  return comparisons(
    scope,
    about && !node.text.includes(about) ? `${about}: ${node.text}` : node.text,
    actual,
    wanted,
  ).join("\n");
}
