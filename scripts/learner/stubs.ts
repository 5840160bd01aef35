// A solution's code with its answers taken out and its types left in.
import ts from "typescript";
import { type Cell, isSolution, sourceOf } from "../notebook/notebook";
import { declaredBy, nodesIn, parse } from "../notebook/syntax";

export const IMPORT = 'import { unanswered } from "psetbook";';

export const marker = (name: string): string => `unanswered(${JSON.stringify(name)})`;

/** The names of the stubs that are still in some cells' answers. */
export function stubsIn(cells: Cell[]): string[] {
  return cells
    .filter((cell) => isSolution(cell) && cell.cell_type === "code")
    .flatMap((cell) => nodesIn(parse(sourceOf(cell))).sort((a, b) => a.pos - b.pos))
    .filter(ts.isCallExpression)
    .filter((call) => call.expression.getText() === "unanswered")
    .map(({ arguments: [name] }) =>
      name && ts.isStringLiteralLike(name) ? name.text : "a function",
    );
}

/** A doc comment says what is wanted. Any other comment may say how. */
function withDocComment(node: ts.Node, text: string): string {
  const comments = (ts.getLeadingCommentRanges(node.getFullText(), 0) ?? []).map(({ pos, end }) =>
    node.getFullText().slice(pos, end),
  );
  return [...comments.filter((comment) => comment.startsWith("/**")), text].join("\n");
}

/** A function's own text up to its body, and then a body that throws the marker. */
function stubFunction(node: ts.FunctionLikeDeclaration, name: string): string {
  if (!node.body) return node.getText();
  const arrow = ts.isArrowFunction(node) ? node.equalsGreaterThanToken : undefined;
  let head = node
    .getSourceFile()
    .text.slice(node.getStart(), (arrow ?? node.body).getStart())
    .trimEnd();
  if (!head.includes("(")) head = head.replace(/\S+$/, "($&)");
  const returnsNothing = ts.isConstructorDeclaration(node) || ts.isSetAccessor(node);
  // Without a type the result would be `never`, and the cells that use it would not compile.
  if (!node.type && !returnsNothing) head += ": any";
  const callsSuper = ts.isConstructorDeclaration(node) && /\bsuper\(/.test(node.body.getText());
  const body = callsSuper
    ? `// @ts-ignore\n  super(${marker(name)});`
    : `${returnsNothing ? "" : "return "}${marker(name)};`;
  return `${head}${arrow ? " =>" : ""} {\n  ${body}\n}`;
}

function stubClass(node: ts.ClassDeclaration): string {
  const members = node.members.map((member) => {
    const name = `${node.name?.text}.${member.name?.getText() ?? "constructor"}`;
    if (!ts.isPropertyDeclaration(member))
      return ts.isFunctionLike(member)
        ? stubFunction(member as ts.FunctionLikeDeclaration, name)
        : "";
    const head = member.getSourceFile().text.slice(member.getStart(), member.name.end);
    return `${head}: ${member.type?.getText() ?? "any"};`;
  });
  const head = node.getSourceFile().text.slice(node.getStart(), node.members.pos);
  return `${head}\n${members.join("\n").replace(/^/gm, "  ")}\n}`;
}

function stubVariables(statement: ts.VariableStatement, needed: Set<string>): string[] {
  const keyword = statement.declarationList.flags & ts.NodeFlags.Const ? "const" : "let";
  const { declarations } = statement.declarationList;
  return declaredBy(statement).flatMap((name) => {
    const { type, initializer } =
      declarations.find((declaration) => declaration.name.getText() === name) ?? {};
    if (!needed.has(name)) return [];
    if (initializer && (ts.isArrowFunction(initializer) || ts.isFunctionExpression(initializer))) {
      return [
        `${keyword} ${name}${type ? `: ${type.getText()}` : ""} = ${stubFunction(initializer, name)};`,
      ];
    }
    return [`${keyword} ${name}: ${type?.getText() ?? "any"} = ${marker(name)};`];
  });
}

/**
 * The code as stubs. `needed` holds the names that the cells which stay mention. Code that leaves
 * no stub is a discussion or a drawing; `kept` then has only its imports and types.
 */
export function stubCode(code: string, needed: Set<string>): { kept: string; hasStub: boolean } {
  const imports: string[] = [];
  let hasStub = false;
  const pieces = parse(code).statements.flatMap((statement) => {
    if (ts.isImportDeclaration(statement)) {
      if (declaredBy(statement).some((name) => needed.has(name))) imports.push(statement.getText());
      return [];
    }
    if (
      ts.isInterfaceDeclaration(statement) ||
      ts.isTypeAliasDeclaration(statement) ||
      ts.isEnumDeclaration(statement)
    ) {
      return [withDocComment(statement, statement.getText())];
    }
    let stubs: string[] = [];
    if (ts.isFunctionDeclaration(statement))
      stubs = [stubFunction(statement, statement.name?.text ?? "function")];
    else if (ts.isClassDeclaration(statement)) stubs = [stubClass(statement)];
    else if (ts.isVariableStatement(statement)) stubs = stubVariables(statement, needed);
    hasStub ||= stubs.length > 0;
    return stubs.length > 0 ? [withDocComment(statement, stubs.join("\n"))] : [];
  });
  if (hasStub) imports.push(IMPORT);
  return { kept: [imports.join("\n"), ...pieces].filter(Boolean).join("\n\n"), hasStub };
}
