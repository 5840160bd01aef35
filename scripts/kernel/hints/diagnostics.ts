// The compiler's errors, reworded for someone who knows Python's names.
import ts from "@tslab/typescript-for-tslab";
import { nodesAt } from "../compiler";
import type { Finding } from "../guards/complaints";
import { brief } from "./calls";
import { libraryNames } from "./library";
import { adviceForExport, adviceForModule, adviceForName, importOf, notInLibrary } from "./names";
import {
  adviceForArguments,
  adviceForCalledModule,
  adviceForUnknownMember,
  membersAfter,
} from "./values";

/** The compiler's codes. */
const UNKNOWN_NAME = [2304, 2552, 2580, 2584, 2591, 2592, 2593, 2693, 18004];
const UNKNOWN_MEMBER = [2339, 2551];
const UNKNOWN_EXPORT = [2305, 2724, 2614];
const NOT_CALLABLE = [2349, 6234];
/** Too many, too few, or of a type that is refused. */
const WRONG_ARGUMENTS = [2554, 2555, 2575, 2345, 2559, 2769];
const NO_OVERLOAD = 2769;
const UNKNOWN_MODULE = 2307;
const UNUSED_BEFORE_COMMA = 2695;
const NEEDS_NEW = 2348;
const IS_CONSTANT = 2588;

const MAX_QUOTED_LENGTH = 60;

/** One line of the compiler's own words, with no list of overloads, long type or path. */
export function plainText({ code, messageText }: ts.Diagnostic): string {
  let chain = typeof messageText === "string" ? { messageText, next: undefined } : messageText;
  // Each overload has its own reason, and the last one's is the most general.
  if (code === NO_OVERLOAD) chain = chain.next?.at(-1)?.next?.[0] ?? chain;
  let cause = chain;
  while (cause.next) cause = cause.next[0];
  return [...new Set([chain.messageText, cause.messageText])]
    .join(" ")
    .replace(/typeof import\("[^"]*?([^"/]+)"\)/g, "$1")
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(/"\/[^"]*\/dist\/lib\/[^"]*"/g, '"psetbook"')
    .replace(/'([^']+)'/g, (all, type) =>
      type.length > MAX_QUOTED_LENGTH ? `'${type.slice(0, MAX_QUOTED_LENGTH)}…'` : all,
    );
}

function adviceForUnknownName(name: ts.Identifier, earlierNames: string[]): string | undefined {
  const { parent } = name;
  const isAssigned = (node: ts.Node): node is ts.BinaryExpression =>
    ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (isAssigned(parent) && parent.left === name)
    return `Declare a new variable: const ${name.text} = …, or let ${name.text} = … if it will change.`;
  if (
    /^(int|float|bool|str)$/.test(name.text) &&
    !(ts.isCallExpression(parent) && parent.expression === name)
  )
    return `A type is given as text. Write "${name.text}".`;
  return adviceForName([name.text, ...membersAfter(name)], earlierNames);
}

function adviceForComma(node: ts.Node): string {
  let whole = ts.findAncestor(
    node,
    (outer) =>
      ts.isBinaryExpression(outer) && outer.operatorToken.kind === ts.SyntaxKind.CommaToken,
  )!;
  while (ts.isBinaryExpression(whole.parent)) whole = whole.parent;
  const [, targets] = /^([\w, ]+?) *=[^=]/.exec(whole.getText()) ?? [];
  return `There are no tuples. Write ${targets ? `const [${targets}] = …` : `[${brief(whole, "a, b")}]`}.`;
}

function importedFrom(node: ts.Node): string | undefined {
  return (ts.findAncestor(node, ts.isImportDeclaration)?.moduleSpecifier as ts.StringLiteral)?.text;
}

/** `import np from "psetbook"` compiles, and gives the whole library under the wrong name. */
export function importFindings(file: ts.SourceFile): Finding[] {
  return file.statements.filter(ts.isImportDeclaration).flatMap(({ importClause }) => {
    const name = importClause?.name;
    if (!name || importedFrom(name) !== "psetbook" || !libraryNames().includes(name.text))
      return [];
    const message = `The name goes in braces. Write ${importOf([name.text])}`;
    return { start: name.getStart(), end: name.end, message };
  });
}

/** The error in one line, with what to write if that is known. */
export function explain(
  diagnostic: ts.Diagnostic,
  checker: ts.TypeChecker,
  earlierNames: string[],
): string {
  const { code, file, start = 0, length = 0 } = diagnostic;
  const text = plainText(diagnostic);
  const node = nodesAt(file!, start).at(-1)!;
  const { parent } = node;
  if (UNKNOWN_NAME.includes(code) && ts.isIdentifier(node)) {
    const advice = adviceForUnknownName(node, earlierNames);
    if (advice) return `Cannot find name '${node.text}'. ${advice}`;
    const isCalled = ts.isCallOrNewExpression(parent) && parent.expression === node;
    if (!isCalled || text.includes("Did you mean")) return text;
    return `${text} No cell that has run declares it, and psetbook has no direct counterpart. ${notInLibrary(node.text)}`;
  }
  if (UNKNOWN_MEMBER.includes(code) && ts.isPropertyAccessExpression(parent)) {
    const advice = adviceForUnknownMember(parent, checker);
    return advice
      ? `${brief(parent.expression, "This value")} has no ${node.getText()}. ${advice}`
      : text;
  }
  if (UNKNOWN_EXPORT.includes(code) && importedFrom(node) === "psetbook") {
    return `psetbook has no ${node.getText()}. ${adviceForExport(node.getText()) ?? notInLibrary(node.getText())}`;
  }
  if (code === UNKNOWN_MODULE && ts.isStringLiteral(node)) {
    const advice = adviceForModule(node.text);
    if (advice) return `Python's ${node.text} cannot be imported. ${advice}`;
  }
  if (code === UNUSED_BEFORE_COMMA) return adviceForComma(node);
  if (code === NEEDS_NEW) return `${node.getText()} is a class. Write new ${node.getText()}(…).`;
  if (code === IS_CONSTANT) return `${text} Declare it with let.`;
  if (NOT_CALLABLE.includes(code) && ts.isPropertyAccessExpression(parent)) {
    const value = brief(parent, node.getText());
    const [index] = ts.isCallExpression(parent.parent) ? parent.parent.arguments : [];
    const isIndexed = index && checker.getTypeAtLocation(parent).getNumberIndexType();
    return `${value} is a value, not a function. ${isIndexed ? `Write ${value}[${brief(index, "i")}].` : "Leave out the brackets."}`;
  }
  if (NOT_CALLABLE.includes(code)) return adviceForCalledModule(node, checker) ?? text;
  const advice =
    WRONG_ARGUMENTS.includes(code) && adviceForArguments(node, start + length, checker);
  if (advice) return `${text.replace(/, but overloads do exist.*/, ".")} ${advice}`;
  return text;
}
