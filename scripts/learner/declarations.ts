// What a cell's code declares and what it mentions.
import ts from "typescript";

export function parse(code: string): ts.SourceFile {
  return ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
}

function bound(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) =>
    ts.isBindingElement(element) ? bound(element.name) : [],
  );
}

export function declaredBy(statement: ts.Statement): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => bound(name));
  if (ts.isImportDeclaration(statement)) return [...identifiersIn(statement)];
  const { name } = statement as ts.DeclarationStatement;
  return name ? [name.text] : [];
}

/** The names in some code, without those that only name a property. */
export function identifiersIn(root: ts.Node): Set<string> {
  const names = new Set<string>();
  function visit(node: ts.Node): void {
    const isKey =
      node.parent &&
      (ts.isPropertyAccessExpression(node.parent) || ts.isPropertyAssignment(node.parent)) &&
      node.parent.name === node;
    if (ts.isIdentifier(node) && !isKey) names.add(node.text);
    ts.forEachChild(node, visit);
  }
  visit(root);
  return names;
}
