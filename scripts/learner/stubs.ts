// A solution's code with its answers taken out and its types left in.
import ts from "typescript";
import { declaredBy, parse } from "../notebook/syntax";
import { withoutHints } from "./hints";

export const IMPORT = 'import { unanswered } from "psetbook";';

export const marker = (name: string): string => `unanswered(${JSON.stringify(name)})`;

const MODULE_MARK = /^\s*\/\*\*\s*@module\b[^]*?\*\//;

const hasModifier = (node: ts.Declaration, flag: ts.ModifierFlags): boolean =>
  !!(ts.getCombinedModifierFlags(node) & flag);

function withDocComment(node: ts.Node, text: string): string {
  const comments = (ts.getLeadingCommentRanges(node.getFullText(), 0) ?? []).map(({ pos, end }) =>
    node.getFullText().slice(pos, end),
  );
  return [...comments, text].join("\n");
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
  const isPromise = hasModifier(node, ts.ModifierFlags.Async) && !node.asteriskToken;
  if (!node.type && !returnsNothing) head += isPromise ? ": Promise<any>" : ": any";
  const callsSuper = ts.isConstructorDeclaration(node) && /\bsuper\(/.test(node.body.getText());
  const body = callsSuper
    ? `// @ts-ignore\n  super(${marker(name)});`
    : `${returnsNothing ? "" : "return "}${marker(name)};`;
  return `${head}${arrow ? " =>" : ""} {\n  ${body}\n}`;
}

function isFunction(node?: ts.Node): node is ts.ArrowFunction | ts.FunctionExpression {
  return !!node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
}

const typeOf = ({ type }: { type?: ts.Node }): string => (type ? `: ${type.getText()}` : "");

function stubClass(node: ts.ClassDeclaration): string {
  function stubMember(member: ts.ClassElement): string {
    const name = `${node.name?.text}.${member.name?.getText() ?? "constructor"}`;
    if (!ts.isPropertyDeclaration(member))
      return stubFunction(member as ts.FunctionLikeDeclaration, name);
    const { end } = member.questionToken ?? member.name;
    const head = member.getSourceFile().text.slice(member.getStart(), end);
    return isFunction(member.initializer)
      ? `${head}${typeOf(member)} = ${stubFunction(member.initializer, name)};`
      : `${head}${typeOf(member) || ": any"};`;
  }
  const members = node.members
    .filter((member) => ts.isPropertyDeclaration(member) || ts.isFunctionLike(member))
    .map((member) => withDocComment(member, stubMember(member)));
  const head = node.getSourceFile().text.slice(node.getStart(), node.members.pos);
  return `${head}\n${members.join("\n").replace(/^/gm, "  ")}\n}`;
}

function stubVariables(
  statement: ts.VariableStatement,
  needed: Set<string>,
  inModule: boolean,
): string[] {
  const { declarations, flags } = statement.declarationList;
  const isExported = inModule && hasModifier(declarations[0], ts.ModifierFlags.Export);
  const keyword = `${isExported ? "export " : ""}${flags & ts.NodeFlags.Const ? "const" : "let"}`;
  return declaredBy(statement).flatMap((name) => {
    const { type, initializer } =
      declarations.find((declaration) => declaration.name.getText() === name) ?? {};
    if (!needed.has(name) && !isExported) return [];
    return isFunction(initializer)
      ? `${keyword} ${name}${typeOf({ type })} = ${stubFunction(initializer, name)};`
      : `${keyword} ${name}${typeOf({ type }) || ": any"} = ${marker(name)};`;
  });
}

/**
 * The code as stubs. `needed` holds the names that the cells which stay mention. Code that leaves
 * no stub is a discussion or a drawing; `kept` then has only its imports and types.
 */
export function stubCode(code: string, needed: Set<string>): { kept: string; hasStub: boolean } {
  const [moduleMark = ""] = MODULE_MARK.exec(code) ?? [];
  const imports: string[] = [];
  let hasStub = false;
  const pieces = parse(withoutHints(code.slice(moduleMark.length))).statements.flatMap(
    (statement) => {
      if (ts.isImportDeclaration(statement)) {
        if (declaredBy(statement).some((name) => needed.has(name)))
          imports.push(statement.getText());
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
      else if (ts.isVariableStatement(statement))
        stubs = stubVariables(statement, needed, !!moduleMark);
      else {
        const names = new Set(declaredBy(statement).filter((name) => needed.has(name)));
        stubs = [...names].map((name) => `var ${name}: any = ${marker(name)};`);
      }
      hasStub ||= stubs.length > 0;
      return stubs.length > 0 ? [withDocComment(statement, stubs.join("\n"))] : [];
    },
  );
  if (hasStub) imports.push(IMPORT);
  const kept = [moduleMark.trim(), imports.join("\n"), ...pieces].filter(Boolean).join("\n\n");
  return { kept, hasStub };
}
