// Comparisons, and Python's idea of what is true.
import { asArrayKind, broadcast } from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { isNumber, kind, type Kind } from "../../python-names/kinds";
import { alternativesOf, isDictionary, isSequence, itemOf, join } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { type Expr, type Of, plainText } from "../parse/tree";
import { asKey, keyFor } from "./collections";
import { known, mayBeNumber, toArray, toList, toNumber } from "./convert";
import { translate } from "./expressions";
import { callSpecial } from "./members";
import { againstColumn, hasSpecial } from "./operators";
import type { Argument } from "./table-calls";
import { isInstance } from "./type-tests";
import { describe } from "./types";

const METHODS: Record<string, string> = {
  "<": "lt",
  "<=": "le",
  ">": "gt",
  ">=": "ge",
  "==": "eq",
  "!=": "ne",
};
const MIRRORED: Record<string, string> = {
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
  "==": "==",
  "!=": "!=",
};
const truth = (code: string): Value => ({ code, kind: kind("bool") });

export function negated(code: string): string {
  const simple = /^\(([\w.]+) (===|!==|==|!=|>) ([\w.]+|"\w*")\)$/.exec(code);
  const opposite =
    simple &&
    {
      "===": "!==",
      "!==": "===",
      "==": "!=",
      "!=": "==",
      ">": /\.(length|size)$/.test(simple[1]) && simple[3] === "0" ? "===" : "",
    }[simple[2]];
  return opposite ? `(${simple[1]} ${opposite} ${simple[3]})` : `(!${code})`;
}

/** TypeScript refuses to compare a constant with another value unless its type is written wider. */
function noteCompared(scope: Scope, { node, kind: { literal } }: Argument): void {
  const owner = node?.type === "name" && literal !== undefined ? scope.ownerOf(node.id) : undefined;
  if (owner) scope.program.facts.flag(owner.body, `compared ${node!.text}`);
}

export function isTrue(scope: Scope, value: Argument): string {
  const { code, kind: given } = known(value);
  const present = (test: string): string => {
    if (!given.optional) return `(${test})`;
    return value.hasEffects
      ? decline("this condition would be evaluated twice")
      : `(${code} != null && ${test})`;
  };
  if (given.is === "bool") return code;
  if (/^("|\d|\(-\d)/.test(code) && given.literal !== undefined)
    return String(Boolean(given.literal));
  noteCompared(scope, value);
  if (given.is === "None") return `(${code} != null)`;
  if (given.is === "str") return present(`${code} !== ""`);
  if (isSequence(given)) return present(`${code}.length > 0`);
  if (given.is === "record") return present(`Object.keys(${code}).length > 0`);
  if (given.is === "array" && given.dtype === "bool" && !given.optional)
    return `Boolean(${code}.item())`;
  if (given.is === "numeric" && given.dtype === "bool")
    return `Boolean(${toNumber(scope, value).code})`;
  if (given.is === "array" || mayBeNumber(given))
    return present(`${toNumber(scope, value).code} !== 0`);
  if (hasSpecial(given, "__bool__")) return present(callSpecial(scope, value, "__bool__", []).code);
  if (hasSpecial(given, "__len__"))
    return present(`${callSpecial(scope, value, "__len__", []).code} > 0`);
  if (["unknown", "either", "iterator"].includes(given.is))
    decline(`${describe(given)} as a condition has no translation`);
  return `(${code} != null)`;
}

/** An expression as a boolean. */
export function condition(scope: Scope, node: Expr): string {
  if (node.type === "unary" && node.op === "not") {
    const { operand } = node;
    const isEquality = operand.type === "compare" && /^[=!]=$/.test(operand.ops.join());
    return isEquality
      ? condition(scope, { ...operand, ops: [operand.ops[0] === "==" ? "!=" : "=="] })
      : negated(condition(scope, operand));
  }
  if (node.type === "logical")
    return `(${condition(scope, node.left)} ${node.op === "and" ? "&&" : "||"} ${condition(scope, node.right)})`;
  return isTrue(
    scope,
    node.type === "compare" ? comparison(scope, node, true) : translate(scope, node),
  );
}

export function logical(scope: Scope, node: Of<"logical">): Value {
  const [left, right] = [translate(scope, node.left), translate(scope, node.right)];
  const isBoolean = ({ kind: { is, dtype, maybeScalar } }: Value): boolean =>
    is === "bool" || (dtype === "bool" && maybeScalar === true);
  if (isBoolean(left) && isBoolean(right)) return truth(condition(scope, node));
  // JavaScript agrees with Python on which integers and strings are true.
  if (["int", "str", "None"].includes(left.kind.is) && left.node?.type === "name")
    return {
      code: `(${left.code} ${node.op === "and" ? "&&" : "||"} ${right.code})`,
      kind: {
        ...join(left.kind, right.kind),
        optional:
          right.kind.optional ||
          right.kind.is === "None" ||
          (node.op === "and" && join(left.kind, right.kind).optional),
      },
    };
  if (left.hasEffects) decline(`the left side of this "${node.op}" would be evaluated twice`);
  const [then, otherwise] = node.op === "and" ? [right, left] : [left, right];
  return {
    code: `(${isTrue(scope, left)} ? ${then.code} : ${otherwise.code})`,
    kind: join(left.kind, right.kind),
  };
}

function contains(scope: Scope, item: Argument, holder: Argument): string {
  const { code, kind: given } = known(holder);
  known(item);
  if (hasSpecial(given, "__contains__"))
    return callSpecial(scope, holder, "__contains__", [item]).code;
  if (given.is === "str" && item.kind.is === "str") return `${code}.includes(${item.code})`;
  if (given.is === "record")
    return `Object.hasOwn(${code}, ${keyFor(scope, given, item, false).code})`;
  if (given.is === "array" && mayBeNumber(item.kind)) return `${code}.eq(${item.code}).any()`;
  if (given.is === "map" || given.is === "set")
    return `${code}.has(${keyFor(scope, given, item, false).code})`;
  const list = toList(scope, holder);
  const held = itemOf(list.kind);
  if (asKey(scope, { code: "", kind: held }).code !== "")
    decline(`"in" on a list of ${describe(held)} has no translation`);
  return `${list.code}.includes(${asKey(scope, item).code})`;
}

const isText = (one: Kind): boolean => one.is === "str";
const isPlain = (one: Kind): boolean =>
  alternativesOf(one).every((each) => isNumber(each) || isText(each) || each.is === "None");
const isTuple = ({ is, frozen }: Kind): boolean => is === "tuple" || frozen === true;

function compared(
  scope: Scope,
  op: string,
  left: Argument,
  right: Argument,
  isCondition: boolean,
): Value {
  const { program } = scope;
  const isNegative = op === "!=" || op.includes("not");
  const signed = (code: string): Value => truth(isNegative ? `(!${code})` : code);
  if (op.endsWith("in")) return signed(contains(scope, left, right));
  const isEquality = op === "==" || op === "!=" || op.startsWith("is");
  if (isEquality && right.code === "null")
    return truth(`(${left.code} ${isNegative ? "!=" : "=="} null)`);
  const [a, b] = [known(left).kind, known(right).kind];
  if (isEquality && a.is === "bool" && !a.optional && /^(true|false)$/.test(right.code))
    return (right.code === "true") === isNegative ? truth(negated(left.code)) : truth(left.code);
  if (isEquality) for (const side of [left, right]) noteCompared(scope, side);
  const infix = (x: Value, y: Value): Value =>
    truth(`(${x.code} ${isEquality ? (isNegative ? "!==" : "===") : op} ${y.code})`);
  if (op.startsWith("is"))
    return isPlain(a) && isPlain(b) && b.is !== "str"
      ? decline('"is" between numbers has no translation')
      : infix(left, right);
  if (hasSpecial(a, `__${METHODS[op]}__`))
    return callSpecial(scope, left, `__${METHODS[op]}__`, [right]);
  if (hasSpecial(b, `__${METHODS[MIRRORED[op]]}__`))
    return callSpecial(scope, right, `__${METHODS[MIRRORED[op]]}__`, [left]);
  if ((isNumber(a) && isNumber(b)) || (a.is === b.is && (isText(a) || a.is === "bool")))
    return infix(left, right);
  const isName = (one: Kind, other: Kind): boolean =>
    one.is === "str" && (other.is === "unknown" || other.is === "either");
  if (isEquality && ((isPlain(a) && isPlain(b)) || isName(a, b) || isName(b, a)))
    return infix(left, right);
  const isScalar = (one: Kind): boolean => isNumber(one) || one.is === "bool" || one.maxRank === 0;
  if (
    mayBeNumber(a) &&
    mayBeNumber(b) &&
    (isCondition || (isScalar(a) && isScalar(b))) &&
    !a.optional &&
    !b.optional
  )
    return infix(toNumber(scope, left), toNumber(scope, right));

  const isArray = ({ is }: Kind): boolean => is === "array" || is === "numeric";
  if (asArrayKind(a) && asArrayKind(b) && (isArray(a) || isArray(b)) && right.code !== "[]") {
    [left, right] = [againstColumn(scope, left, right), againstColumn(scope, right, left)];
    const swaps = a.is !== "array" && b.is === "array" && !(left.hasEffects && right.hasEffects);
    const [self, other] = swaps ? [right, left] : [toArray(scope, left)!, right];
    const argument = other.kind.is === "bool" ? toNumber(scope, other) : other;
    return {
      code: `${self.code}.${METHODS[swaps ? MIRRORED[op] : op]}(${argument.code})`,
      kind: broadcast([self.kind, other.kind], "bool"),
    };
  }
  const isComparable = (one: Kind): boolean =>
    isPlain(one) ||
    ["bool", "never"].includes(one.is) ||
    ((isSequence(one) || isDictionary(one) || one.is === "set" || one.is === "either") &&
      one.of!.every(isComparable));
  const isAlike = isSequence(a)
    ? isSequence(b) && isTuple(a) === isTuple(b)
    : isDictionary(a)
      ? isDictionary(b)
      : a.is === b.is;
  if (isEquality && isAlike && isComparable(a) && isComparable(b))
    return signed(`${program.library("equals")}(${left.code}, ${right.code})`);
  return decline(`${op} between ${describe(a)} and ${describe(b)} has no translation`);
}

/** In a condition, an array must have one entry, so it is compared as a number. */
export function comparison(
  scope: Scope,
  { ops, operands }: Of<"compare">,
  isCondition: boolean,
): Value {
  const [first] = operands;
  if (
    first.type === "call" &&
    first.callee.text === "type" &&
    /^([=!]=|is|is not)$/.test(ops.join())
  ) {
    const { code } = isInstance(scope, [first.args[0], operands[1]]);
    return truth(/!|not/.test(ops[0]) ? `(!${code})` : code);
  }
  if (ops.join() === "in" && /^(locals|globals|dir)\(\)$/.test(operands[1].text) && !scope.func) {
    const id = plainText(first) ?? "";
    if (scope.binding(id))
      return truth(`(${translate(scope, { type: "name", id, text: id }).code} !== undefined)`);
  }
  const values = operands.map((operand) => translate(scope, operand));
  // Whether a remainder is zero does not depend on its sign.
  if (
    /^[=!]=$/.test(ops.join()) &&
    values[1].code === "0" &&
    first.type === "binary" &&
    first.op === "%" &&
    !first.text.includes("=") &&
    values[0].kind.is === "int" &&
    !values[0].hasEffects
  )
    values[0] = {
      ...values[0],
      code: `(${translate(scope, first.left).code} % ${translate(scope, first.right).code})`,
    };
  if (ops.length === 1) return compared(scope, ops[0], values[0], values[1], isCondition);
  if (values.slice(1, -1).some(({ hasEffects }) => hasEffects))
    decline("the middle of this comparison would be evaluated twice");
  const tests = ops.map((op, k) =>
    isTrue(scope, compared(scope, op, values[k], values[k + 1], true)),
  );
  return truth(`(${tests.join(" && ")})`);
}
