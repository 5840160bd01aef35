// The places in a program where a Python habit could silently go wrong.
import ts from "@tslab/typescript-for-tslab";
import { isAssignmentTarget } from "../compiler";

export type Rule =
  | "arithmetic"
  | "equality"
  | "condition"
  | "read"
  | "write"
  | "length"
  | "in"
  | "forIn"
  | "number"
  | "predicate"
  | "sort"
  | "set"
  | "at";

/** What a message needs to know of a place. It outlives the syntax tree. */
export interface Site {
  rule: Rule;
  /** The operator, or the name of the function or property. */
  operator: string;
  /** The operands as they were typed. */
  a: string;
  b: string;
  /** Whether the code around it shows that JavaScript's meaning is the intended one. */
  isIntended: boolean;
}

export interface Use extends Site {
  operands: ts.Expression[];
}

const ARITHMETIC = /^([-+*/%&|^<>]|\*\*|<<|>>>?)=?$/;
const EQUALITY = /^[=!]==?$/;
const LOGICAL = /^(&&|\|\|)=?$/;
const TAKES_CONDITION = /^(Boolean|assert|assert\.ok|console\.assert)$/;
const TAKES_NUMBERS = /^(Math\.\w+|Number|isNaN|isFinite|Number\.isNaN)$/;
const TAKES_PREDICATE = /^(filter|some|every|find(Last)?(Index)?)$/;
const TAKES_PLACE = /^(set|addTo|subFrom|mulBy|divBy)$/;

const MAX_QUOTED_LENGTH = 30;

const isWrapper = (node: ts.Node): node is ts.ParenthesizedExpression =>
  ts.isParenthesizedExpression(node) ||
  ts.isNonNullExpression(node) ||
  ts.isAssertionExpression(node) ||
  ts.isSatisfiesExpression(node);

/** An expression without its brackets and casts. */
export const bare = (node: ts.Expression): ts.Expression =>
  isWrapper(node) ? bare(node.expression) : node;

const withWrappers = (node: ts.Node): ts.Node =>
  isWrapper(node.parent) ? withWrappers(node.parent) : node;

export const operatorOf = (node: ts.BinaryExpression): string =>
  ts.tokenToString(node.operatorToken.kind)!;

export const isNothing = (node: ts.Expression): boolean =>
  node.kind === ts.SyntaxKind.NullKeyword ||
  ts.isVoidExpression(node) ||
  (ts.isIdentifier(node) && node.text === "undefined");

/** A short operand as it was typed, and a long one by a letter. */
function quote(operand: ts.Expression | undefined, letter: string): string {
  if (!operand) return letter;
  const node = bare(operand);
  if (node.getWidth() > MAX_QUOTED_LENGTH) return letter;
  const isCompound = ts.isBinaryExpression(node) || ts.isConditionalExpression(node);
  return isCompound && letter === "a" ? `(${node.getText()})` : node.getText();
}

function use(rule: Rule, operator: string, operands: ts.Expression[], isIntended = false): Use {
  const [a, b] = [quote(operands[0], "a"), quote(operands[1], "b")];
  return { rule, operator, a, b, isIntended, operands };
}

/** The part of a statement or an expression that is taken as true or false. */
export function conditionOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node))
    return node.expression;
  if (ts.isConditionalExpression(node) || ts.isForStatement(node)) return node.condition;
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    return node.operand;
  return ts.isBinaryExpression(node) && LOGICAL.test(operatorOf(node)) ? node.left : undefined;
}

/** The earlier terms of `a && b` have guards of their own, so only the last can be at fault. */
function lastTerm(condition: ts.Expression): ts.Expression {
  const node = bare(condition);
  return ts.isBinaryExpression(node) && LOGICAL.test(operatorOf(node))
    ? lastTerm(node.right)
    : node;
}

/** Whether the code asks if this value is undefined, as in `x === undefined` or `typeof x`. */
function isInspected(node: ts.Node): boolean {
  const { parent } = withWrappers(node);
  if (!ts.isBinaryExpression(parent)) return ts.isTypeOfExpression(parent);
  return EQUALITY.test(operatorOf(parent)) && [parent.left, parent.right].some(isNothing);
}

/** Whether the code is ready for this value to be undefined, as in `x ?? 0` or `x?.y`. */
function mayBeAbsent(node: ts.Node): boolean {
  const whole = withWrappers(node);
  const { parent } = whole;
  if (isInspected(node) || conditionOf(parent) === whole) return true;
  if (ts.isOptionalChain(parent)) return parent.expression === whole;
  if (!ts.isBinaryExpression(parent)) return false;
  const operator = operatorOf(parent);
  if (operator === "??" && parent.left === whole) return true;
  return ["&&", "||", "??"].includes(operator) && mayBeAbsent(parent);
}

/** A method keeps its `this` only if it is called where it is read. */
function isCalledOrDeleted(node: ts.Node): boolean {
  const whole = withWrappers(node);
  const { parent } = whole;
  if (ts.isCallExpression(parent)) return parent.expression === whole;
  if (ts.isTaggedTemplateExpression(parent)) return parent.tag === whole;
  return ts.isDeleteExpression(parent);
}

function binaryUse(node: ts.BinaryExpression): Use | undefined {
  const operator = operatorOf(node);
  const operands = [node.left, node.right];
  if (ARITHMETIC.test(operator)) return use("arithmetic", operator, operands);
  if (LOGICAL.test(operator)) return use("condition", operator, operands);
  if (EQUALITY.test(operator) && !operands.some(isNothing))
    return use(
      "equality",
      operator,
      operands,
      operator.length === 3 && conditionOf(node.parent) === node,
    );
  if (operator === "in" && !ts.isPrivateIdentifier(node.left)) return use("in", "in", operands);
  return undefined;
}

function accessUse(node: ts.AccessExpression): Use | undefined {
  const { expression } = node;
  if (expression.kind === ts.SyntaxKind.SuperKeyword || isCalledOrDeleted(node)) return undefined;
  // A link in the middle of `a?.b[0].c` cannot be evaluated by itself.
  if (ts.isOptionalChain(node) && (!node.questionDotToken || ts.isOptionalChain(node.parent)))
    return undefined;
  if (ts.isElementAccessExpression(node)) {
    const operands = [expression, node.argumentExpression];
    if (isAssignmentTarget(node)) return use("write", "[]", operands);
    // `list[list.length - 1]` is the usual way to ask for a last entry that may not be there.
    const countsFromEnd = /\.length\b/.test(node.argumentExpression.getText());
    return use("read", "[]", operands, countsFromEnd || mayBeAbsent(node));
  }
  const { text } = node.name;
  // `if (x.shape)` is a fair way to ask whether x is an array.
  const isSize = text === "length" || text === "size" || (text === "shape" && !mayBeAbsent(node));
  return isSize && !isAssignmentTarget(node) && !isInspected(node)
    ? use("length", text, [expression])
    : undefined;
}

function callUse(node: ts.CallExpression): Use | undefined {
  const { expression: callee, arguments: args } = node;
  if (ts.isOptionalChain(node) || args.some(ts.isSpreadElement)) return undefined;
  const name = callee.getWidth() <= MAX_QUOTED_LENGTH ? callee.getText() : "";
  if (TAKES_NUMBERS.test(name)) return use("number", name, [...args]);
  if (TAKES_CONDITION.test(name) && args.length > 0) return use("condition", name, [args[0]]);
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  const [receiver, method] = [callee.expression, callee.name.text];
  if (receiver.kind === ts.SyntaxKind.SuperKeyword) return undefined;
  if (args.length === 0)
    return /^(sort|toSorted)$/.test(method) ? use("sort", method, [receiver]) : undefined;
  if (TAKES_PREDICATE.test(method)) return use("predicate", method, [receiver, args[0]]);
  // A list's own `at` ignores a second index, and reads a slice such as "1:" as 0.
  if (method === "at") return use("at", method, [receiver, args[0]], args.length === 1);
  const isVariablePlace = TAKES_PLACE.test(method) && !ts.isArrayLiteralExpression(bare(args[0]));
  return isVariablePlace ? use("set", method, [receiver, args[0]]) : undefined;
}

/** Whether the loop looks something up by its variable, and so expects positions. */
function indexesByKey({ initializer, expression, statement }: ts.ForInStatement): boolean {
  const key = ts.isVariableDeclarationList(initializer)
    ? initializer.declarations[0].name
    : initializer;
  const isLookUp = (node: ts.Node): boolean =>
    (ts.isElementAccessExpression(node) &&
      node.expression.getText() === expression.getText() &&
      node.argumentExpression.getText().split(/\W+/).includes(key.getText())) ||
    !!ts.forEachChild(node, isLookUp);
  return isLookUp(statement);
}

/** `node` is of the tree that was parsed, and not of one that has been transformed. */
export function useOf(node: ts.Node): Use | undefined {
  if (ts.isBinaryExpression(node)) return binaryUse(node);
  if (ts.isElementAccessExpression(node) || ts.isPropertyAccessExpression(node))
    return accessUse(node);
  if (ts.isCallExpression(node)) return callUse(node);
  if (ts.isForInStatement(node)) return use("forIn", "in", [node.expression], indexesByKey(node));
  if (ts.isSwitchStatement(node)) return use("number", "switch", [node.expression]);
  const sign = ts.isPrefixUnaryExpression(node) ? ts.tokenToString(node.operator)! : "";
  const tested = conditionOf(node);
  if (tested) return { ...use("condition", sign, [tested]), a: quote(lastTerm(tested), "a") };
  if (!/^[-+~]$/.test(sign)) return undefined;
  return use("number", sign, [(node as ts.PrefixUnaryExpression).operand]);
}
