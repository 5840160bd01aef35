// The library's algorithms that some notebooks use. A file says that it is one with `@algorithm`,
// or with `@algorithm for NAME` if only that name runs it, though shared code mentions it.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import * as display from "../../lib/display";
import { isFile } from "../notebook/paths";
import { declaredBy, identifiersIn, modulesIn, nodesIn, parse } from "../notebook/syntax";
import { ROOT } from "../setup/sources";

const MARK = /^\/\/ @algorithm(?: for (\w+))?\n/m;

/** The parameters and examples at the end of a doc comment are for Shift+Tab. */
const DOC_TAGS = /(?:^ *\*\n)?^ *\* @[^]*?\n(?= *\*\/)/gm;

const trees = new Map<string, ts.SourceFile>();
function treeOf(file: string): ts.SourceFile {
  if (!trees.has(file)) trees.set(file, parse(fs.readFileSync(file, "utf8")));
  return trees.get(file)!;
}

function targetOf(
  file: string,
  link: ts.ImportDeclaration | ts.ExportDeclaration,
): string | undefined {
  const name = (link.moduleSpecifier as ts.StringLiteral | undefined)?.text;
  if (!name?.startsWith(".")) return undefined;
  const stem = path.resolve(path.dirname(file), name);
  return [`${stem}.ts`, `${stem}/index.ts`].find(isFile);
}

/** The statements of a file that these names need, through each other. */
function statementsFor(tree: ts.SourceFile, names: string[]): ts.Statement[] {
  const wanted = new Set(names);
  const found = new Set<ts.Statement>();
  for (const name of wanted) {
    for (const statement of tree.statements) {
      if (ts.isImportDeclaration(statement) || !declaredBy(statement).includes(name)) continue;
      found.add(statement);
      for (const used of identifiersIn(statement)) wanted.add(used);
    }
  }
  return [...found];
}

/** Follows a name that a file exports to all the code behind it. */
function follow(
  file: string,
  name: string,
  seen: Set<string>,
  used: Map<string, Set<ts.Statement>>,
): void {
  if (seen.has(`${file}:${name}`)) return;
  seen.add(`${file}:${name}`);
  const tree = treeOf(file);
  const statements = statementsFor(tree, [name]);
  if (statements.length > 0) used.set(file, new Set([...(used.get(file) ?? []), ...statements]));
  const mentioned = new Set([
    name,
    ...statements.flatMap((statement) => [...identifiersIn(statement)]),
  ]);
  for (const link of tree.statements) {
    if (!ts.isImportDeclaration(link) && !ts.isExportDeclaration(link)) continue;
    const target = targetOf(file, link);
    if (!target) continue;
    if (ts.isExportDeclaration(link) && !link.exportClause) follow(target, name, seen, used);
    for (const node of nodesIn(link)) {
      const isName = ts.isImportSpecifier(node) || ts.isExportSpecifier(node);
      if (isName && !ts.isTypeOnlyImportOrExportDeclaration(node) && mentioned.has(node.name.text))
        follow(target, (node.propertyName ?? node.name).text, seen, used);
    }
  }
}

/** The statements' text with their comments, less each call that only checks the input. */
function listing(tree: ts.SourceFile, statements: Set<ts.Statement>): string {
  const isCheck = (node: ts.Node): boolean =>
    (ts.isThrowStatement(node) &&
      /^new (Range|Type)Error/.test(node.expression.getText()) &&
      !ts.isIfStatement(node.parent.parent)) ||
    (ts.isExpressionStatement(node) && /^(check|warn)\w*\(/.test(node.getText())) ||
    (ts.isIfStatement(node) &&
      !node.elseStatement &&
      /^\{?\s*throw new (Range|Type)Error/.test(node.thenStatement.getText()));
  const header = tree.text.slice(0, tree.statements[0].getStart()).match(/^\/\/.*\n/gm) ?? [];
  const texts = tree.statements
    .filter((statement) => statements.has(statement))
    .filter((statement) => !declaredBy(statement).some((name) => /^(check|warn)/.test(name)))
    .map((statement) => {
      const checks = nodesIn(statement).filter((node) => isCheck(node) && ts.isBlock(node.parent));
      const text = checks.reduce(
        (left, check) => left.replace(check.getFullText(), ""),
        statement.getFullText(),
      );
      const plain = text.replace(DOC_TAGS, "");
      return header.reduce((left, line) => left.replace(line, ""), plain).trim();
    });
  return [header.join("").replace(MARK, "").trim(), ...texts].filter(Boolean).join("\n\n");
}

/** `code` is the notebooks' and their helpers'. */
export function algorithmsUsedBy(code: ts.SourceFile[]): { name: string; code: string }[] {
  const used = new Map<string, Set<ts.Statement>>();
  const seen = new Set<string>();
  // A function that shows a model knows every kind of model, and runs none.
  for (const name of [...libraryNamesIn(code)].filter((one) => !(one in display)))
    follow(path.join(ROOT, "lib/index.ts"), name, seen, used);
  const reached = [...used.values()].flatMap((statements) => [...statements].flatMap(declaredBy));
  const isRun = (file: string): boolean => {
    const [mark, user] = MARK.exec(treeOf(file).text) ?? [];
    return !!mark && (!user || reached.includes(user));
  };
  return [...used]
    .filter(([file]) => isRun(file))
    .map(([file, statements]) => ({
      name: path.relative(ROOT, file),
      code: listing(treeOf(file), statements),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The names that code imports from the library, or takes from the library as a whole. */
function libraryNamesIn(code: ts.SourceFile[]): Set<string> {
  const nodes = code.flatMap(nodesIn);
  const links = nodes.filter(
    (node) => ts.isImportDeclaration(node) || ts.isVariableDeclaration(node),
  );
  const own = links.filter((link) => modulesIn(link).includes("psetbook"));
  const names = new Set(own.flatMap((link) => [...identifiersIn(link)]));
  const isLibrary = (node?: ts.Node): boolean =>
    !!node && ts.isIdentifier(node) && names.has(node.text);
  const taken = nodes.flatMap((node) => {
    if (ts.isPropertyAccessExpression(node) && isLibrary(node.expression)) return [node.name.text];
    return ts.isVariableDeclaration(node) && isLibrary(node.initializer)
      ? [...identifiersIn(node.name)]
      : [];
  });
  return new Set([...names, ...taken]);
}
