// Adds the guards to compiled code. `a * b[i]` becomes, in effect,
//
//     (x = b[i], x === undefined && guard(1, b, i),
//      (typeof a === "object" || typeof x === "object") && guard(2, a, x), a * x)
//
// The tests are written in place, not called, so V8 drops them wherever it knows that it has numbers.
import ts from "@tslab/typescript-for-tslab";
import { type GUARD_NAMES, registerSite } from "./checks";
import { isCountedUp, Needs, type TypeOf } from "./needs";
import { temporaryFor } from "./temporaries";
import { conditionOf, type Use, useOf } from "./uses";

const { factory: make } = ts;
type Expression = ts.Expression;

const typeIs = (value: Expression, type: string): Expression =>
  make.createStrictEquality(make.createTypeOfExpression(value), make.createStringLiteral(type));
const isUndefined = (value: Expression): Expression =>
  make.createStrictEquality(value, make.createVoidZero());
const isAccess = (node: ts.Node): node is ts.AccessExpression =>
  ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
const unwrapped = (node: Expression): Expression => {
  const inner = ts.skipPartiallyEmittedExpressions(node);
  return ts.isParenthesizedExpression(inner) ? unwrapped(inner.expression) : inner;
};

/** Reading it again gives the same value, and has no effect. */
const isSimple = (node: Expression): boolean =>
  ts.isIdentifier(node) ||
  ts.isNumericLiteral(node) ||
  ts.isStringLiteral(node) ||
  node.kind === ts.SyntaxKind.ThisKeyword ||
  node.kind === ts.SyntaxKind.SuperKeyword;

const field = (value: Expression, name: string): Expression =>
  make.createPropertyAccessChain(value, make.createToken(ts.SyntaxKind.QuestionDotToken), name);

/** Spares the nodes of a tree, and other plain objects, the call. The last two fields are polars'. */
function mayBeMask(value: Expression): Expression {
  const fields = ["ndim", "shape", "_s", "_expr"].map((name) => field(value, name));
  return make.createLogicalAnd(typeIs(value, "object"), fields.reduce(make.createLogicalOr));
}

/** The test that a write goes to a position in a list, which needs no further look. */
function isListPosition([target, key]: Expression[], use: Use, needs: Needs): Expression {
  const whole = make.createUnsignedRightShift(key, make.createNumericLiteral(0));
  const ofKey = [typeIs(key, "number"), make.createStrictEquality(whole, key)];
  return [
    ...(isCountedUp(use.operands[1]) ? [] : ofKey),
    ...(needs.isList ? [] : [typeIs(field(target, "length"), "number")]),
  ].reduce(make.createLogicalAnd);
}

/** The steps that come before one guarded expression. */
class Guard {
  private readonly steps: Expression[] = [];
  private readonly id: Expression;

  constructor(
    private readonly use: Use,
    private readonly place: ts.Node,
    private readonly context: ts.TransformationContext,
    readonly needs: Needs,
  ) {
    this.id = make.createNumericLiteral(registerSite(use));
  }

  hold(value: Expression, written: ts.Node = this.place): Expression {
    const name = make.createIdentifier(temporaryFor(written.getText()));
    this.context.hoistVariableDeclaration(name);
    this.steps.push(make.createAssignment(name, value));
    return name;
  }

  /** Evaluates the operands once each, in order. */
  operands(...values: Expression[]): Expression[] {
    return values.map((value, k) =>
      values.slice(k).every(isSimple) ? value : this.hold(value, this.use.operands[k]),
    );
  }

  /** The left side of `+=` or `||=`, in a form that can be read and then assigned. */
  target(node: Expression): Expression {
    const target = unwrapped(node);
    if (!isAccess(target)) return target;
    const { expression } = target;
    const owner = isSimple(expression) && !ts.isIdentifier(expression) ? expression : undefined;
    const held = owner ?? this.hold(expression);
    return ts.isPropertyAccessExpression(target)
      ? make.createPropertyAccessExpression(held, target.name)
      : make.createElementAccessExpression(held, this.hold(target.argumentExpression));
  }

  call(name: keyof typeof GUARD_NAMES, values: Expression[]): Expression {
    const callee = ts.setSourceMapRange(make.createIdentifier(name), this.place);
    return make.createCallExpression(callee, undefined, [this.id, ...values]);
  }

  check(values: Expression[], when?: Expression): void {
    const call = this.call("__psetbookGuard", values);
    this.steps.push(when ? make.createLogicalAnd(when, call) : call);
  }

  /** The test that one of the operands is an object. */
  anyObject(values: Expression[], first = 0): Expression {
    return values
      .filter((_, k) => !this.needs.isSafe(first + k))
      .map((value) => typeIs(value, "object"))
      .reduce(make.createLogicalOr);
  }

  /** The value of the operand at `k`, checked by itself. */
  checked(value: Expression, k = 0): Expression {
    const { rule, operands } = this.use;
    if (rule !== "forIn" && this.needs.isSafe(k)) return value;
    const held = isSimple(value) ? value : this.hold(value, operands[k]);
    const test = rule === "condition" ? mayBeMask(held) : typeIs(held, "object");
    this.check([held], rule === "forIn" ? undefined : test);
    return this.then(held);
  }

  then(result: Expression): Expression {
    const all = [...this.steps.splice(0), result];
    return make.createParenthesizedExpression(all.reduce(make.createComma));
  }
}

function guardBinary(node: ts.BinaryExpression, use: Use, guard: Guard): Expression {
  const { kind } = node.operatorToken;
  const assigns =
    kind >= ts.SyntaxKind.FirstCompoundAssignment && kind <= ts.SyntaxKind.LastCompoundAssignment;
  const operator = assigns ? OPERATORS.get(use.operator.slice(0, -1))! : kind;
  const left = assigns ? guard.target(node.left) : node.left;
  const store = (value: Expression): Expression =>
    assigns ? make.createAssignment(left, value) : value;
  if (use.rule === "condition")
    return guard.then(
      make.createBinaryExpression(guard.checked(left), operator, store(node.right)),
    );
  const [a, b] = guard.operands(left, node.right);
  const plain = make.createBinaryExpression(a, operator, b);
  if (operator === ts.SyntaxKind.PlusToken) {
    const [test, sum] = [guard.anyObject([a, b]), guard.call("__psetbookSum", [a, b])];
    return guard.then(
      store(make.createConditionalExpression(test, undefined, sum, undefined, plain)),
    );
  }
  guard.check([a, b], guard.anyObject([a, b]));
  return guard.then(store(plain));
}

const OPERATORS = new Map<string, ts.BinaryOperator>();
for (let kind = ts.SyntaxKind.FirstBinaryOperator; kind < ts.SyntaxKind.FirstAssignment; kind++)
  OPERATORS.set(ts.tokenToString(kind)!, kind as ts.BinaryOperator);

function guardAccess(node: ts.AccessExpression, use: Use, guard: Guard): Expression {
  const isIndex = ts.isElementAccessExpression(node);
  const values = guard.operands(node.expression, ...(isIndex ? [node.argumentExpression] : []));
  const [target, key] = values;
  if (use.rule === "write") {
    guard.check(values, make.createLogicalNot(isListPosition(values, use, guard.needs)));
    return make.createElementAccessExpression(guard.then(target), key);
  }
  const question = node.questionDotToken;
  const read = isIndex
    ? make.createElementAccessChain(target, question, key)
    : make.createPropertyAccessChain(target, question, node.name);
  const value = guard.hold(ts.setSourceMapRange(read, node));
  guard.check(values, isUndefined(value));
  return guard.then(value);
}

function guardCall(node: ts.CallExpression, use: Use, guard: Guard): Expression {
  const withArguments = (args: Expression[], callee: Expression = node.expression): Expression =>
    make.updateCallExpression(node, callee, undefined, [
      ...args,
      ...node.arguments.slice(args.length),
    ]);
  if (use.rule === "number" || use.rule === "condition")
    return withArguments(use.operands.map((_, k) => guard.checked(node.arguments[k], k)));
  const method = node.expression as ts.PropertyAccessExpression;
  const values = guard.operands(method.expression, ...node.arguments.slice(0, 1));
  const [receiver, ...args] = values;
  if (use.rule === "predicate") args[0] = guard.call("__psetbookPredicate", values);
  else if (use.rule === "at" && use.isIntended)
    guard.check(values, make.createLogicalNot(typeIs(args[0], "number")));
  else guard.check(values, use.rule === "set" ? guard.anyObject(args, 1) : undefined);
  const callee = make.updatePropertyAccessExpression(method, guard.then(receiver), method.name);
  return withArguments(args, callee);
}

/** Runs on JavaScript, after TypeScript's own transformers. */
export function withGuards(typeOf: TypeOf): ts.TransformerFactory<ts.SourceFile> {
  return (context) => (file) => addGuards(file, typeOf, context);
}

function addGuards(
  file: ts.SourceFile,
  typeOf: TypeOf,
  context: ts.TransformationContext,
): ts.SourceFile {
  /** A field's or a parameter's initial value is in no function's body, so it gets one. */
  function inOwnFunction(value: Expression): Expression {
    context.startLexicalEnvironment();
    const visited = visit(value) as Expression;
    const declarations = context.endLexicalEnvironment();
    if (!declarations) return visited;
    return make.createImmediatelyInvokedArrowFunction([
      ...declarations,
      make.createReturnStatement(visited),
    ]);
  }

  function visit(unvisited: ts.Node): ts.Node {
    const { initializer } =
      ts.isPropertyDeclaration(unvisited) || ts.isParameter(unvisited)
        ? unvisited
        : { initializer: undefined };
    const node = ts.visitEachChild(
      unvisited,
      (child) => (child === initializer ? inOwnFunction(initializer) : visit(child)),
      context,
    );
    const written = ts.getParseTreeNode(unvisited);
    const use = written?.kind === node.kind ? useOf(written) : undefined;
    const needs = use && new Needs(use, written!, typeOf);
    if (!use || !needs?.needsGuard) return node;
    const guard = new Guard(use, conditionOf(written!) ?? written!, context, needs);
    if (ts.isBinaryExpression(node)) return guardBinary(node, use, guard);
    if (isAccess(node)) return guardAccess(node, use, guard);
    if (ts.isCallExpression(node)) return guardCall(node, use, guard);
    const operand =
      conditionOf(node) ??
      (ts.isPrefixUnaryExpression(node) ? node.operand : (node as ts.ForInStatement).expression);
    return ts.visitEachChild(node, (c) => (c === operand ? guard.checked(operand) : c), context);
  }
  return visit(file) as ts.SourceFile;
}
