// What a piece of TypeScript declares, imports and mentions. Comments count for nothing.
import ts from "typescript";

export function parse(code: string): ts.SourceFile {
  return ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
}

export function nodesIn(root: ts.Node): ts.Node[] {
  const nodes = [root];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}

function bound(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) =>
    ts.isBindingElement(element) ? bound(element.name) : [],
  );
}

/** A `var` reaches out of its block or loop. */
function varsIn(node: ts.Node): string[] {
  if (ts.isFunctionLike(node) || ts.isClassLike(node)) return [];
  if (ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped))
    return node.declarations.flatMap(({ name }) => bound(name));
  return node.getChildren().flatMap(varsIn);
}

export function declaredBy(statement: ts.Statement): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => bound(name));
  if (ts.isImportDeclaration(statement)) return [...identifiersIn(statement)];
  const { name } = statement as ts.DeclarationStatement;
  return name ? [name.text] : varsIn(statement);
}

function isKey(node: ts.Node): boolean {
  const { parent } = node;
  return (
    !!parent &&
    (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent)) &&
    parent.name === node
  );
}

/** The names in some code, without those that only name a property. */
export function identifiersIn(root: ts.Node): Set<string> {
  const names = nodesIn(root).filter(ts.isIdentifier);
  return new Set(names.filter((name) => !isKey(name)).map(({ text }) => text));
}

/** Every string, and each fixed piece of a template. */
export function textsIn(root: ts.Node): string[] {
  return nodesIn(root)
    .filter((node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node))
    .map(({ text }) => text);
}

function moduleNamedBy(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isLiteralTypeNode(node) && ts.isImportTypeNode(node.parent)) return node.literal;
  if (!ts.isCallExpression(node)) return undefined;
  return /^(import|(module\.)?require)$/.test(node.expression.getText())
    ? node.arguments[0]
    : undefined;
}

/** The code, with the name of each module that it imports passed through `rename`. */
export function withModulesRenamed(code: string, rename: (name: string) => string): string {
  return nodesIn(parse(code))
    .flatMap((node) => moduleNamedBy(node) ?? [])
    .filter(ts.isStringLiteralLike)
    .filter(({ text }) => rename(text) !== text)
    .sort((a, b) => b.pos - a.pos)
    .reduce(
      (text, name) =>
        text.slice(0, name.getStart()) + JSON.stringify(rename(name.text)) + text.slice(name.end),
      code,
    );
}

/** The modules that some code imports or requires. One whose name is computed is `undefined`. */
export function modulesIn(root: ts.Node): (string | undefined)[] {
  return nodesIn(root)
    .flatMap((node) => moduleNamedBy(node) ?? [])
    .map((name) => (ts.isStringLiteralLike(name) ? name.text : undefined));
}
