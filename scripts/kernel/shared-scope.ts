// Cells share their top-level names through an `exports` object. tslab's rewriting to that end
// goes wrong in three cases, which this transformer puts right before it:
//
//   { x }                where x is from an earlier cell, is left unresolved;
//   const { a: b } = o   where o is from an earlier cell, gets `exports.a` as its key;
//   a function           keeps its own cell's copy of a name that a later cell assigns or redefines.
import ts from "@tslab/typescript-for-tslab";

const { factory } = ts;

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) =>
    ts.isBindingElement(element) ? boundNames(element.name) : [],
  );
}

/** An exported variable lives on `exports` alone, where `export { x }` would make a copy. */
function exportInPlace(statements: readonly ts.Statement[]): ts.Statement[] {
  // An enum becomes a `var` too, and stays as it is.
  const isVariable = (node: ts.Node): node is ts.VariableStatement =>
    ts.isVariableStatement(node) && ts.isVariableStatement(ts.getOriginalNode(node));
  const names = statements
    .filter(isVariable)
    .flatMap(({ declarationList }) =>
      declarationList.declarations.flatMap(({ name }) => boundNames(name)),
    );
  return statements.map((statement) => {
    if (isVariable(statement)) {
      const { declarations, flags } = statement.declarationList;
      const assigned = declarations.map(({ name, initializer = factory.createVoidZero() }) =>
        factory.createVariableDeclaration(name, undefined, undefined, initializer),
      );
      const exported = [factory.createModifier(ts.SyntaxKind.ExportKeyword)];
      return factory.createVariableStatement(
        exported,
        factory.createVariableDeclarationList(assigned, flags),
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

function shared({ text }: ts.Identifier): ts.Expression {
  return factory.createPropertyAccessExpression(factory.createIdentifier("exports"), text);
}

export function sharedScope(
  checker: ts.TypeChecker,
  isFromEarlierCell: (declaration: ts.Node) => boolean,
): ts.TransformerFactory<ts.SourceFile> {
  /** Whether `use` names one of its own cell's top-level functions. */
  function isSiblingFunction(use: ts.Identifier, symbol?: ts.Symbol): boolean {
    const declaration = symbol?.valueDeclaration;
    if (
      !declaration ||
      !ts.isFunctionDeclaration(declaration) ||
      declaration.parent !== use.getSourceFile()
    )
      return false;
    return !ts.isFunctionDeclaration(use.parent);
  }

  return (context) => {
    function visit(original: ts.Node): ts.Node {
      if (ts.isIdentifier(original)) {
        return original.parent && isSiblingFunction(original, checker.getSymbolAtLocation(original))
          ? shared(original)
          : original;
      }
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
      if (!symbol?.declarations?.some(isFromEarlierCell) && !isSiblingFunction(node.name, symbol))
        return node;
      const fallback = node.objectAssignmentInitializer;
      return factory.createPropertyAssignment(
        node.name.text,
        fallback ? factory.createAssignment(shared(node.name), fallback) : shared(node.name),
      );
    }
    return (file) => {
      const statements = exportInPlace(ts.visitEachChild(file, visit, context).statements);
      // A function is shared from where it stands, so it moves up to where it can first be called.
      const hoisted = statements.filter(ts.isFunctionDeclaration);
      const rest = statements.filter((statement) => !ts.isFunctionDeclaration(statement));
      // tslab shows the value of an expression that ends the cell, and only of that.
      const endsInFunction = statements
        .filter((statement) => !ts.isExportDeclaration(statement))
        .slice(-1)
        .some(ts.isFunctionDeclaration);
      return factory.updateSourceFile(file, [
        ...hoisted,
        ...rest,
        ...(endsInFunction ? [factory.createEmptyStatement()] : []),
      ]);
    };
  };
}
