// Which uses need a guard. Even a test that always passes slows a tight loop, because V8 then no
// longer moves its own checks out of it. So numeric code whose types are known gets none.
//
// A type can be wrong, since an array reaches a `number` through `any` or a cast. It is therefore
// believed only where a guard would cost something.
import ts from "@tslab/typescript-for-tslab";
import { isInstalled } from "../user-files";
import { kindOfType } from "./kinds";
import { bare, isNothing, operatorOf, type Use } from "./uses";

/** The type of an expression, if its file was checked. */
export type TypeOf = (node: ts.Node) => ts.Type | undefined;

const { BigIntLike, BooleanLike, ESSymbolLike, Null, NumberLike, StringLike, VoidLike } =
  ts.TypeFlags;
const PRIMITIVE =
  BigIntLike | BooleanLike | ESSymbolLike | Null | NumberLike | StringLike | VoidLike;

/** Whether the way an expression is written shows that its value is no object. */
function isWrittenPrimitive(expression: ts.Expression): boolean {
  const node = bare(expression);
  if (ts.isBinaryExpression(node)) {
    const operator = operatorOf(node);
    if (/^(=|,|&&=?)$/.test(operator)) return isWrittenPrimitive(node.right);
    return !/^(\|\||\?\?)=?$/.test(operator) || [node.left, node.right].every(isWrittenPrimitive);
  }
  return (
    (ts.isPropertyAccessExpression(node) && node.name.text === "length") ||
    isNothing(node) ||
    ts.isLiteralExpression(node) ||
    ts.isTemplateExpression(node) ||
    ts.isPrefixUnaryExpression(node) ||
    ts.isPostfixUnaryExpression(node) ||
    ts.isTypeOfExpression(node) ||
    node.kind === ts.SyntaxKind.TrueKeyword ||
    node.kind === ts.SyntaxKind.FalseKeyword
  );
}

/** A primitive, a `Record`, or an object whose type the user wrote. */
function isNoCollection(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.every(isNoCollection);
  if (type.flags & PRIMITIVE) return true;
  if (!(type.flags & ts.TypeFlags.Object) || kindOfType(type)) return false;
  const declaration = type.symbol?.declarations?.[0];
  const isOwn = !!declaration && !isInstalled(declaration.getSourceFile().fileName);
  return isOwn || type.aliasSymbol?.name === "Record";
}

function isListOrText(type: ts.Type): boolean {
  return !!(type.flags & StringLike) || kindOfType(type) === "list";
}

/** A loop, or a function that calls itself. */
function isTightLoop(node: ts.Node): boolean {
  if (ts.isIterationStatement(node, false)) return true;
  if (!ts.isFunctionDeclaration(node) && !ts.isArrowFunction(node)) return false;
  const name = ts.getNameOfDeclaration(node)?.getText();
  return (
    !!name &&
    !!node.body
      ?.getText()
      .split(/[^\w$(]|(?<=\()/)
      .includes(`${name}(`)
  );
}

/** Whether an index such as `i` or `i * n + j` comes from a loop that counts up from 0 or more. */
export function isCountedUp(index: ts.Expression): boolean {
  if (ts.isNumericLiteral(index)) return /^\d+$/.test(index.text);
  const text = index.getText();
  if (!/^[\w\s.+*()]+$/.test(text) || /\w\(|\d\.\d/.test(text)) return false;
  const words = text.split(/\W+/);
  return !!ts.findAncestor(index, (loop) => {
    if (!ts.isForStatement(loop) || !loop.initializer || !loop.incrementor) return false;
    const counter = /^(?:let|var) (\w+)[^-/]*$/.exec(loop.initializer.getText())?.[1];
    return !!counter && words.includes(counter) && !/[-/.]/.test(loop.incrementor.getText());
  });
}

/** `rows[i]` in `rows[i][j]` needs no guard of its own, because JavaScript refuses the second step. */
function isReadAtOnce(node: ts.Node): boolean {
  const { parent } = node;
  const isAccess = ts.isElementAccessExpression(parent) || ts.isPropertyAccessExpression(parent);
  return isAccess && parent.expression === node && !parent.questionDotToken;
}

export class Needs {
  private readonly believesTypes: boolean;

  constructor(
    private readonly use: Use,
    private readonly node: ts.Node,
    private readonly typeOf: TypeOf,
  ) {
    const repeats = (outer: ts.Node): boolean =>
      ts.isFunctionLike(outer) || ts.isIterationStatement(outer, false);
    // Arrays and series refuse arithmetic by themselves, but nothing else stops `==` or `if (mask)`.
    const isTest = use.rule === "equality" || use.rule === "condition";
    this.believesTypes = !!ts.findAncestor(node, isTest ? isTightLoop : repeats);
  }

  private has(k: number, test: (type: ts.Type) => boolean): boolean {
    const type = this.believesTypes && this.typeOf(bare(this.use.operands[k]));
    return !!type && test(type);
  }

  /** Whether the operand at `k` is certain to be no collection. */
  isSafe(k: number): boolean {
    return isWrittenPrimitive(this.use.operands[k]) || this.has(k, isNoCollection);
  }

  get isList(): boolean {
    return this.has(0, isListOrText);
  }

  get needsGuard(): boolean {
    const { rule, operands } = this.use;
    switch (rule) {
      case "condition":
        return !this.isSafe(0);
      case "set":
      case "in":
        return !this.isSafe(1);
      case "predicate": {
        const test = bare(operands[1]);
        return !ts.isArrowFunction(test) || ts.isBlock(test.body) || !isWrittenPrimitive(test.body);
      }
      case "length":
        return !this.isSafe(0) && !(this.isList && this.use.operator === "length");
      case "read":
      case "write":
        if (isReadAtOnce(this.node) && !ts.isLiteralExpression(operands[1]) && this.believesTypes)
          return false;
        return this.isList
          ? !isCountedUp(operands[1])
          : !(this.has(0, isNoCollection) && this.isSafe(1));
      case "at":
      case "forIn":
      case "sort":
        return true;
      default:
        return operands.some((_, k) => !this.isSafe(k));
    }
  }
}
