// Cells share their top-level names through an `exports` object. tslab's rewriting to that end
// goes wrong in three cases, which this transformer puts right before it:
//
//   { x }                  where x is from an earlier cell, is left unresolved;
//   const { a: b } = o     where o is from an earlier cell, gets `exports.a` as its key;
//   let x                  gets two copies, so a function misses a later cell's assignment.
import ts from "@tslab/typescript-for-tslab";

const { factory } = ts;

function isMutable(statement: ts.Statement): statement is ts.VariableStatement {
  return (
    ts.isVariableStatement(statement) && !(statement.declarationList.flags & ts.NodeFlags.Const)
  );
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) =>
    ts.isBindingElement(element) ? boundNames(element.name) : [],
  );
}

/** An exported declaration lives on `exports` alone, where `export { x }` would make a copy. */
function exportInPlace(statements: readonly ts.Statement[]): ts.Statement[] {
  const declarations = statements
    .filter(isMutable)
    .flatMap(({ declarationList }) => [...declarationList.declarations]);
  const names = declarations.flatMap(({ name }) => boundNames(name));
  return statements.map((statement) => {
    if (isMutable(statement)) {
      return factory.createVariableStatement(
        [factory.createModifier(ts.SyntaxKind.ExportKeyword)],
        statement.declarationList,
      );
    }
    if (!ts.isExportDeclaration(statement) || statement.moduleSpecifier) return statement;
    const { elements } = statement.exportClause as ts.NamedExports;
    const kept = factory.createNamedExports(
      elements.filter(({ name }) => !names.includes(name.text)),
    );
    return factory.createExportDeclaration(undefined, false, kept);
  });
}

export function sharedScope(
  checker: ts.TypeChecker,
  isFromEarlierCell: (declaration: ts.Node) => boolean,
): ts.TransformerFactory<ts.SourceFile> {
  return (context) => {
    function visit(original: ts.Node): ts.Node {
      const node = ts.visitEachChild(original, visit, context);
      if (ts.isBindingElement(node) && node.propertyName && ts.isIdentifier(node.propertyName)) {
        const key = factory.createStringLiteral(node.propertyName.text);
        return factory.updateBindingElement(
          node,
          node.dotDotDotToken,
          key,
          node.name,
          node.initializer,
        );
      }
      if (!ts.isShorthandPropertyAssignment(node)) return node;
      const symbol = checker.getShorthandAssignmentValueSymbol(ts.getOriginalNode(node));
      if (!symbol?.declarations?.some(isFromEarlierCell)) return node;
      const value = factory.createPropertyAccessExpression(
        factory.createIdentifier("exports"),
        node.name.text,
      );
      const fallback = node.objectAssignmentInitializer;
      return factory.createPropertyAssignment(
        node.name.text,
        fallback ? factory.createAssignment(value, fallback) : value,
      );
    }
    return (file) => {
      const visited = ts.visitEachChild(file, visit, context);
      return factory.updateSourceFile(visited, exportInPlace(visited.statements));
    };
  };
}
