// Arithmetic. Numbers use JavaScript's operators, and arrays use methods.
import {
  asArrayKind,
  broadcast,
  commonDtype,
  dtypeOf,
  entryKind,
  productKind,
  rankOf,
  rankRange,
  withAxes,
} from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { type Dtype, isNumber, kind, type Kind } from "../../python-names/kinds";
import { isSequence, itemOf, join, listOf } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { call } from "./calls";
import { findMethods } from "./classes";
import { known, mayBeNumber, toArray, toNumber } from "./convert";
import { callSpecial, hasMember, pathValue } from "./members";
import type { Argument } from "./table-calls";
import { percentFormat } from "./text";
import { describe } from "./types";

/** Python's special method, our array's method, and the function in `np`. */
export const OPERATORS: Record<string, [special: string, method?: string, inNp?: string]> = {
  "+": ["add", "add", "add"],
  "-": ["sub", "sub", "subtract"],
  "*": ["mul", "mul", "multiply"],
  "/": ["truediv", "div", "divide"],
  "**": ["pow", "pow", "power"],
  "%": ["mod", "mod", "mod"],
  "//": ["floordiv"],
  "@": ["matmul"],
  "&": ["and", "and", "logicalAnd"],
  "|": ["or", "or", "logicalOr"],
  "^": ["xor", "ne", "notEqual"],
  "<<": ["lshift"],
  ">>": ["rshift"],
};

export function hasSpecial(kind: Kind, name: string): boolean {
  return kind.is === "instance" ? findMethods(kind, name).length > 0 : hasMember(kind, name);
}

function refuse(op: string, left: Value, right: Value): never {
  return decline(
    `${op} between ${describe(left.kind)} and ${describe(right.kind)} has no translation`,
  );
}

const MOST_PRODUCTS = 6;

/** Whether an integer is written as a product with no small factor, or as a high power. */
function isLargeProduct({ node }: Argument): boolean {
  if (node?.type !== "binary") return false;
  const sides = [node.left, node.right];
  const isSmall = sides.some((side) => side.type === "number" && side.value <= 1e4);
  if (node.op === "**") return !(node.right.type === "number" && node.right.value <= 2);
  return (
    (node.op === "*" && !isSmall) ||
    sides.some((side) => isLargeProduct({ node: side } as Argument))
  );
}

function ofNumbers(scope: Scope, op: string, left: Argument, right: Value): Value {
  const { program } = scope;
  const [a, b] = [left.kind, right.kind];
  const isInt = a.is === "int" && b.is === "int";
  const is = isInt ? "int" : a.is === "float" || b.is === "float" ? "float" : "number";
  const natural = a.natural && b.natural;
  const count = Math.max(a.products ?? 0, b.products ?? 0) + Number(op === "*");
  const products = is === "int" ? Math.min(count, MOST_PRODUCTS) || undefined : undefined;
  const infix = (result: Kind, symbol = op): Value => ({
    code: `(${left.code} ${symbol} ${right.code})`,
    kind: result,
  });
  if (
    isInt &&
    (op === "**" || op === "*") &&
    typeof a.literal === "number" &&
    typeof b.literal === "number"
  )
    if (Math.abs(op === "*" ? a.literal * b.literal : a.literal ** b.literal) > 2 ** 53)
      decline("an integer above 2⁵³ has no translation");
  switch (op) {
    case "+":
    case "*":
      return infix({ is, natural, products });
    case "-":
      return infix({ is, products });
    case "/":
      if (program.isPython2 && is !== "float") decline("in Python 2, / on integers rounds down");
      return infix({ is: "float", natural });
    case "**":
      return infix({ is: isInt && !b.natural ? "number" : is, natural: a.natural });
    case "%":
      if (is !== "float" && (isLargeProduct(left) || a.products === MOST_PRODUCTS))
        decline("this integer product may pass 2⁵³, where its last digits are lost");
      return natural
        ? infix({ is, natural })
        : {
            code: `${program.library("np.mod")}(${left.code}, ${right.code})`,
            kind: { is, natural: b.natural },
          };
    case "//":
      if (b.is === "int")
        return { code: `Math.floor(${left.code} / ${right.code})`, kind: { is, natural } };
      return {
        code: `${program.library("floorDivide")}(${left.code}, ${right.code})`,
        kind: { is, natural },
      };
    case "<<":
      return { code: `(${left.code} * 2 ** ${right.code})`, kind: { is: "int", natural } };
    case ">>":
      return {
        code: `Math.floor(${left.code} / 2 ** ${right.code})`,
        kind: { is: "int", natural },
      };
    default:
      // JavaScript keeps only 32 bits, which is enough for a small mask.
      return op === "&" && b.natural && Number(b.literal) < 2 ** 31
        ? infix({ is: "int", natural: true })
        : refuse(op, left, right);
  }
}

function resultDtype(op: string, left: Value, right: Value): Dtype | undefined {
  const dtypes = [dtypeOf(left.kind), dtypeOf(right.kind)];
  if ("&|^".includes(op))
    return dtypes.every((dtype) => dtype === "bool" || !dtype)
      ? "bool"
      : decline(`${op} on integers has no translation`);
  if (op === "/") return "float";
  const isByte = ({ kind: one }: Value, k: number): boolean =>
    dtypes[k] === "uint8" || (isNumber(one) && one.is !== "float");
  if (dtypes.includes("uint8") && [left, right].every(isByte) && op !== "//" && op !== "%")
    decline("arithmetic on uint8 wraps around in NumPy");
  if (dtypes.every((dtype) => dtype === "bool") && op !== "*")
    decline(`${op} between two masks is a logical operation in NumPy`);
  return commonDtype(dtypes);
}

export function matrixProduct(scope: Scope, left: Value, right: Value): Value {
  const result = productKind(left.kind, right.kind);
  if (result.dtype === "bool" || result.dtype === "uint8")
    decline(`a product of ${result.dtype} arrays has no translation`);
  const { code } = toArray(scope, left)!;
  if (rankOf(left.kind) === 1 && rankOf(right.kind) === 1)
    return { code: `${code}.dot(${right.code})`, kind: entryKind(result) };
  return { code: `${code}.matmul(${right.code})`, kind: result };
}

/** psetbook takes a column with a vector for a mistake, unless the vector is made a row. */
export function againstColumn(scope: Scope, value: Value, other: Value): Value {
  const { isColumn, rank } = asArrayKind(other.kind) ?? {};
  const [least, most] = rankRange(value.kind);
  if (!isColumn || rank !== 2 || least > 1 || most === 0) return value;
  const code =
    value.kind.rank === 1
      ? `${value.code}.reshape(1, -1)`
      : `${scope.program.library("np.atleast2d")}(${value.code})`;
  return { ...value, code, kind: withAxes(value.kind, 0, dtypeOf(value.kind), 2) };
}

function ofArrays(scope: Scope, op: string, left: Value, right: Value): Value {
  const { program } = scope;
  const mayBeMatrix = ({ kind: one }: Value): boolean => one.isGuess === true;
  if (program.hasMatrixClass && (op === "**" || op === "*") && [left, right].some(mayBeMatrix))
    decline(`${op} on an np.matrix is a matrix product`);
  if (op === "@") return matrixProduct(scope, left, right);
  [left, right] = [againstColumn(scope, left, right), againstColumn(scope, right, left)];
  const [, method, inNp] = OPERATORS[op];
  const dtype = resultDtype(op, left, right);
  const result = broadcast([left.kind, right.kind], dtype);
  if (op === "//")
    return { code: `${program.library("floorDivide")}(${left.code}, ${right.code})`, kind: result };
  if (!method) refuse(op, left, right);
  if (left.kind.is === "array")
    return { code: `${left.code}.${method}(${right.code})`, kind: result };
  const commutes = (op === "+" || op === "*") && !(left.hasEffects && right.hasEffects);
  if (right.kind.is === "array" && commutes)
    return { code: `${right.code}.${method}(${left.code})`, kind: result };
  const code = `${program.library(`np.${inNp}`)}(${left.code}, ${right.code})`;
  return {
    code,
    kind: dtype === "bool" && result.is === "numeric" ? asArrayKind(result)! : result,
  };
}

function repeated(scope: Scope, items: Value, count: Value): Value {
  const { code, kind: times } = toNumber(scope, count);
  const length = times.natural ? code : `Math.max(${code}, 0)`;
  if (items.kind.is === "str")
    return { code: `${items.code}.repeat(${length})`, kind: kind("str") };
  const list = listOf({ ...itemOf(items.kind) }, items.kind.is === "tuple");
  if (items.items?.length === 1)
    return { code: `Array(${length}).fill(${items.items[0].code})`, kind: list };
  return { code: `Array(${length}).fill(${items.code}).flat()`, kind: list };
}

export function binary(scope: Scope, op: string, left: Argument, right: Argument): Value {
  const [a, b] = [
    known(left).kind,
    op === "%" && left.kind.is === "str" ? right.kind : known(right).kind,
  ];
  const [special] = OPERATORS[op];
  if (hasSpecial(a, `__${special}__`)) return callSpecial(scope, left, `__${special}__`, [right]);
  if (a.is === "str" && op === "%") return percentFormat(scope, left, right);
  if (hasSpecial(b, `__r${special}__`)) return callSpecial(scope, right, `__r${special}__`, [left]);
  const isText = ({ is }: Kind): boolean => is === "str";
  if (op === "+" && isText(a) && isText(b) && (a.is === "str" || b.is === "str")) {
    const literal =
      a.literal !== undefined && b.literal !== undefined ? `${a.literal}${b.literal}` : undefined;
    return {
      code: `(${left.code} + ${right.code})`,
      kind: { is: "str", literal: literal && literal.length < 1000 ? literal : undefined },
    };
  }
  // Only a pathlib.Path, which is a string here, can be divided by a string.
  if (op === "/" && isText(a) && isText(b))
    return call(scope, pathValue("os.path.join"), [left, right]);
  if (op === "+" && isSequence(a) && isSequence(b)) {
    const spread = ({ code, items }: Value): string[] =>
      items?.map((item) => item.code) ?? [`...${code}`];
    const joined =
      a.is === "tuple" && b.is === "tuple" && a.of!.length < 20
        ? { is: "tuple", of: [...a.of!, ...b.of!] }
        : listOf(join(itemOf(a), itemOf(b)), a.is === "tuple" || a.frozen);
    return { code: `[${[...spread(left), ...spread(right)].join(", ")}]`, kind: joined };
  }
  const [items, count] = isSequence(a) || a.is === "str" ? [left, right] : [right, left];
  if (
    op === "*" &&
    (isSequence(items.kind) || items.kind.is === "str") &&
    isNumber(count.kind) &&
    count.kind.is !== "float"
  )
    return repeated(scope, items, count);
  if (a.is === "bool" && b.is === "bool" && "&|^".includes(op) && !right.hasEffects)
    return {
      code: `(${left.code} ${op === "^" ? "!==" : op + op} ${right.code})`,
      kind: kind("bool"),
    };

  const [x, y] = [left, right].map((side) =>
    side.kind.is === "bool" && !"&|^".includes(op) ? toNumber(scope, side) : side,
  );
  if (isNumber(x.kind) && isNumber(y.kind)) return ofNumbers(scope, op, x, y);
  if (!asArrayKind(a) || !asArrayKind(b)) refuse(op, left, right);
  // On a list, + and * mean something else unless the other side is surely an array.
  const mayBeList = (one: Kind): boolean => !mayBeNumber(one) && one.is !== "array";
  const isAmbiguous = (one: Kind, other: Kind): boolean =>
    mayBeList(one) &&
    (op === "+"
      ? mayBeList(other)
      : op === "*" && mayBeNumber(other) && dtypeOf(other) !== "float");
  if (isAmbiguous(a, b) || isAmbiguous(b, a)) refuse(op, left, right);
  return ofArrays(scope, op, x, y);
}

export function unary(scope: Scope, op: string, operand: Argument): Value {
  const { code, kind: given } = known(operand);
  const special = { "-": "__neg__", "+": "__pos__", "~": "__invert__" }[op]!;
  if (hasSpecial(given, special)) return callSpecial(scope, operand, special, []);
  const isArray = given.is === "array" || given.is === "numeric";
  if (op === "+" && (isArray || isNumber(given))) return operand;
  if (op === "-" && isNumber(given))
    return {
      code: `(-${code})`,
      kind: {
        is: given.is,
        literal: typeof given.literal === "number" ? -given.literal : undefined,
      },
    };
  if (op === "-" && isArray && given.dtype !== "uint8")
    return {
      code:
        given.is === "array" ? `${code}.neg()` : `${scope.program.library("np.negative")}(${code})`,
      kind: broadcast([given], given.dtype),
    };
  if (op === "~" && given.is === "array" && (given.dtype ?? "bool") === "bool")
    return { code: `${code}.not()`, kind: broadcast([given], "bool") };
  return decline(`${op} on ${describe(given)} has no translation`);
}
