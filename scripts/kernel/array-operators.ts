// JavaScript cannot give `a + b` or `a[0]` a meaning on arrays. The compiler lets some of these pass
// and refuses others in its own terms, so each is found here, and answered with what to write.
import ts from "@tslab/typescript-for-tslab";
import { LIBRARY } from "./user-files";

const ARITHMETIC: Record<string, string> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "**": "pow",
};
const COMPARISONS: Record<string, string> = { ">": "gt", ">=": "ge", "<": "lt", "<=": "le" };
const EQUALITIES: Record<string, string> = { "==": "eq", "===": "eq", "!=": "ne", "!==": "ne" };
const METHODS = {
  ...ARITHMETIC,
  ...COMPARISONS,
  ...EQUALITIES,
  "&": "and",
  "&&": "and",
  "|": "or",
} as Record<string, string>;

function isArrayType(type?: ts.Type): boolean {
  if (!type) return false;
  if (type.flags & ts.TypeFlags.TypeParameter) return isArrayType(type.getConstraint());
  const declared = (type as ts.TypeReference).target ?? type;
  if (!declared.isClassOrInterface()) return false;
  const { name, declarations = [] } = declared.symbol;
  const isOurs = declarations.some((node) => node.getSourceFile().fileName.startsWith(LIBRARY));
  return (isOurs && name === "NDArray") || (declared.getBaseTypes() ?? []).some(isArrayType);
}

/** A short operand as it was typed, and a long one by a letter. */
function quote(operand: ts.Node, letter: string): string {
  const isSimple =
    ts.isIdentifier(operand) ||
    ts.isLiteralExpression(operand) ||
    ts.isPropertyAccessExpression(operand) ||
    ts.isCallExpression(operand);
  return isSimple && operand.getWidth() <= 30 ? operand.getText() : letter;
}

/** The part of a statement or an expression that is taken as true or false. */
function conditionOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node))
    return node.expression;
  if (ts.isConditionalExpression(node) || ts.isForStatement(node)) return node.condition;
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    return node.operand;
  const isLogical =
    ts.isBinaryExpression(node) && ["&&", "||"].includes(node.operatorToken.getText());
  return isLogical ? node.left : undefined;
}

export function arrayOperatorComplaints(
  file: ts.SourceFile,
  checker: ts.TypeChecker,
): { start: number; end: number; message: string }[] {
  const isArray = (node: ts.Node): boolean => isArrayType(checker.getTypeAtLocation(node));
  const isOfKind = (node: ts.Node, kind: ts.TypeFlags): boolean =>
    !!(checker.getTypeAtLocation(node).flags & kind);

  function adviseBinary({
    left,
    right,
    operatorToken,
    parent,
  }: ts.BinaryExpression): string | undefined {
    const operator = operatorToken.getText();
    const assigns = operator.slice(0, -1) in ARITHMETIC && operator.endsWith("=");
    const method = METHODS[assigns ? operator.slice(0, -1) : operator];
    if (!method || !(isArray(left) || isArray(right))) return undefined;
    // `a && b` is also a fair way to ask whether both are there.
    if (operator === "&&" && (!isArray(left) || !isArray(right) || conditionOf(parent)))
      return undefined;
    const either = (kind: ts.TypeFlags): boolean => isOfKind(left, kind) || isOfKind(right, kind);
    // Joining to text, and asking whether two names hold the same array, mean what they say.
    if (method === "add" && either(ts.TypeFlags.StringLike)) return undefined;
    if (operator in EQUALITIES && !either(ts.TypeFlags.NumberLike)) return undefined;
    const [a, b] = [quote(left, "a"), quote(right, "b")];
    const receiver = isArray(left) ? a : `np.array(${a})`;
    const product = method === "mul" && isArray(left) && isArray(right);
    const call = `${assigns ? `${a} = ` : ""}${receiver}.${method}(${b})`;
    const matmul = product ? `, or ${a}.matmul(${b}) for the matrix product` : "";
    return `The operator ${operator} does not work on arrays. Write ${call}${matmul}.`;
  }

  /** A name could be tested for being there at all, but what an array's method returns always is. */
  function isComputedArray(node: ts.Node): boolean {
    if (ts.isParenthesizedExpression(node)) return isComputedArray(node.expression);
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return false;
    return isArray(node.expression.expression) && isArray(node);
  }

  function advise(node: ts.Node): string | undefined {
    const tested = conditionOf(node);
    if (tested && isComputedArray(tested))
      return "An array is neither true nor false. Ask mask.any() or mask.all(), join masks with mask.and(other), mask.or(other) and mask.not(), or choose with np.where(mask, a, b).";
    if (ts.isBinaryExpression(node)) return adviseBinary(node);
    if (ts.isPrefixUnaryExpression(node)) {
      const a = quote(node.operand, "a");
      const call = {
        [ts.SyntaxKind.MinusToken]: `${a}.mul(-1)`,
        [ts.SyntaxKind.TildeToken]: `${a}.not()`,
      }[node.operator as number];
      if (!call || !isArray(node.operand)) return undefined;
      return `The operator ${ts.tokenToString(node.operator)} does not work on arrays. Write ${call}.`;
    }
    if (!ts.isElementAccessExpression(node) || !isArray(node.expression)) return undefined;
    const index = node.argumentExpression;
    const namesProperty = ts.isStringLiteralLike(index)
      ? checker.getTypeAtLocation(node.expression).getProperty(index.text)
      : isOfKind(index, ts.TypeFlags.ESSymbolLike);
    if (namesProperty) return undefined;
    const [a, i] = [quote(node.expression, "a"), quote(index, "i")];
    return `Square brackets do not work on arrays. Write ${a}.get(${i}) for a number, ${a}.at(${i}) for a part, or ${a}.set([${i}], value) to change it.`;
  }

  const complaints: { start: number; end: number; message: string }[] = [];
  function visit(node: ts.Node): void {
    const before = complaints.length;
    ts.forEachChild(node, visit);
    const message = complaints.length === before && advise(node);
    const place = conditionOf(node) ?? node;
    if (message) complaints.push({ start: place.getStart(), end: place.end, message });
  }
  if (!file.isDeclarationFile && !file.fileName.endsWith(".json")) visit(file);
  return complaints;
}
