// What a cell leaves undone when it stops at `unanswered`. A headless run goes on to later cells, and
// they must not compute results from the values that the rest of this cell would have replaced.
import ts from "@tslab/typescript-for-tslab";

const CHANGING_METHOD =
  /^(set|addTo|subFrom|mulBy|divBy|fit\w*|push|pop|shift|unshift|splice|sort|reverse|delete)$/;

function rootOf(node: ts.Node): string[] {
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap(rootOf);
  const isMember = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  return isMember ? rootOf(node.expression) : [];
}

function changedBy(node: ts.Node): string[] {
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    const assigns = kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
    return assigns ? rootOf(node.left) : [];
  }
  if (!ts.isCallExpression(node)) return [];
  const { expression: callee, arguments: given } = node;
  // A placeholder names the variables that it stands for.
  if (callee.getText() === "unanswered" && given.length > 0 && ts.isStringLiteral(given[0]))
    return given[0].text.split(", ");
  if (!ts.isPropertyAccessExpression(callee)) return [];
  const isInPlace = given.some((argument) => /\binplace: true\b/.test(argument.getText()));
  return isInPlace || CHANGING_METHOD.test(callee.name.text) ? rootOf(callee) : [];
}

/** The names that the statements from this line on would assign to, or change in place. */
export function namesChangedFrom(source: string, line: number): string[] {
  const file = ts.createSourceFile("cell.ts", source, ts.ScriptTarget.Latest, true);
  const names: string[] = [];
  function visit(node: ts.Node): void {
    if (ts.isFunctionLike(node) || ts.isClassLike(node)) return;
    names.push(...changedBy(node));
    node.forEachChild(visit);
  }
  for (const statement of file.statements) {
    if (file.getLineAndCharacterOfPosition(statement.end).line + 1 >= line) visit(statement);
  }
  return names;
}
