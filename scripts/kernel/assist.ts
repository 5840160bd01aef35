// Tab and Shift+Tab. Jupyter counts a position in characters, and TypeScript in UTF-16 units.
import ts from "@tslab/typescript-for-tslab";
import type { CellTypes } from "./cell-types";
import { targetOf } from "./cell-types";
import { completionsAt, NEVER_CANCELLED, nodesAt, parseModule } from "./compiler";
import { libraryNames, optionsOf } from "./hints/library";

export type Completions = { start: number; end: number; candidates: string[] };
export type Description = Pick<ts.QuickInfo, "displayParts" | "documentation" | "tags">;

const toUnits = (source: string, cursor: number): number =>
  [...source].slice(0, cursor).join("").length;
const toCharacters = (source: string, position: number): number =>
  [...source.slice(0, position)].length;

/** Closes the string or the import that the cursor is in, since the compiler reads neither while open. */
function closedAt(source: string, position: number): string {
  const [before, after] = [source.slice(0, position), source.slice(position)];
  if (/\bimport\s*\{[^}]*$/.test(before) && !/^[\w\s,]*\}?\s*from\b/.test(after)) {
    const [names, rest] = /^([\w ,]*)(?:\}|(?=\n|$))?([^]*)/.exec(after)!.slice(1);
    return `${before}${names} } from "psetbook";${rest}`;
  }
  const token = nodesAt(parseModule("cell.ts", source), position - 1).at(-1)!;
  const isOpen = ts.isStringLiteralLike(token) && token.isUnterminated;
  return isOpen ? before + token.getText()[0] + after : source;
}

/** The options of every overload. TypeScript offers those of one, which is often the wrong one. */
function optionsAt(file: ts.SourceFile, position: number, checker: ts.TypeChecker): string[] {
  const beforeSpaces = file.text.slice(0, position).trimEnd().length;
  const [last, parent, grandparent] = nodesAt(file, beforeSpaces - 1).reverse();
  const object = parent && ts.isShorthandPropertyAssignment(parent) ? grandparent : last;
  if (!ts.isObjectLiteralExpression(object) || !ts.isCallOrNewExpression(object.parent)) return [];
  const given = object.properties
    .filter((each) => each !== parent)
    .map(({ name }) => name?.getText());
  return optionsOf(object.parent, object, checker).filter((name) => !given.includes(name));
}

function entriesAt(
  program: ts.Program,
  file: ts.SourceFile,
  position: number,
): { names: string[]; span?: ts.TextSpan } {
  const options = optionsAt(file, position, program.getTypeChecker());
  if (options.length > 0) return { names: options };
  const info = completionsAt(program, file, position);
  const entries = (info?.entries ?? []).toSorted((a, b) => a.sortText.localeCompare(b.sortText));
  // A name of the library can be completed before it is imported. Its error then gives the import.
  const seesGlobals = entries.some(({ name }) => name === "globalThis");
  const unimported = seesGlobals ? libraryNames() : [];
  return {
    names: [...entries.map(({ name }) => name), ...unimported],
    span: entries[0]?.replacementSpan ?? info?.optionalReplacementSpan,
  };
}

export function complete(types: CellTypes, source: string, cursor: number): Completions {
  const position = toUnits(source, cursor);
  const { names, span } = types.explore(closedAt(source, position), (program, file) =>
    entriesAt(program, file, position),
  );
  const word = /[\p{ID_Continue}$]*$/u.exec(
    source.slice(Math.max(0, position - 100), position),
  )![0];
  const { start, length } = span ?? { start: position - word.length, length: word.length };
  const typed = source.slice(start, position);
  const closeness = (name: string): number =>
    [
      name.startsWith(typed),
      name.toLowerCase().startsWith(typed.toLowerCase()),
      name.toLowerCase().includes(typed.toLowerCase()),
    ].indexOf(true);
  const candidates = names
    .filter((name) => closeness(name) >= 0)
    .sort((a, b) => closeness(a) - closeness(b));
  return {
    start: toCharacters(source, start),
    end: toCharacters(source, Math.max(position, start + length)),
    candidates: [...new Set(candidates)],
  };
}

/** The name at the cursor, or else the function in whose brackets the cursor is. */
function subjectAt(file: ts.SourceFile, position: number): ts.Node | undefined {
  let subject: ts.Node | undefined;
  // The parser ends an unfinished call at its last token, before any spaces.
  const beforeSpaces = file.text.slice(0, position).trimEnd().length;
  function visit(node: ts.Node): void {
    if (node.getStart() > position || node.end < beforeSpaces) return;
    if (ts.isIdentifier(node) && position <= node.end) subject = node;
    if (ts.isCallOrNewExpression(node) && node.arguments && node.arguments.pos <= position) {
      const isClosed = node.end > node.arguments.end && file.text[node.end - 1] === ")";
      const { expression } = node;
      if (position < node.end || !isClosed || !subject)
        subject = ts.isPropertyAccessExpression(expression) ? expression.name : expression;
    }
    ts.forEachChild(node, visit);
  }
  ts.forEachChild(file, visit);
  return subject;
}

/** Every signature of a function or a class, where TypeScript's own summary gives one or none. */
function describeCallable(node: ts.Node, checker: ts.TypeChecker): Description | undefined {
  const named = checker.getSymbolAtLocation(node);
  if (!named) return undefined;
  const symbol = targetOf(named, checker);
  const type = checker.getTypeOfSymbolAtLocation(symbol, node);
  const isClass = type.getCallSignatures().length === 0;
  const signatures = isClass ? type.getConstructSignatures() : type.getCallSignatures();
  if (signatures.length === 0) return undefined;
  const lines = signatures.map(
    (signature) =>
      (isClass ? "new " : "") +
      node.getText() +
      checker.signatureToString(
        signature,
        undefined,
        ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
      ),
  );
  const comments = [symbol, ...signatures].flatMap(
    (part) => ts.displayPartsToString(part.getDocumentationComment(checker)) || [],
  );
  const distinct = comments.filter((comment, k) =>
    comments.slice(0, k).every((earlier) => !earlier.includes(comment)),
  );
  return {
    displayParts: [{ kind: "text", text: lines.join("\n") }],
    documentation: distinct.map((text) => ({ kind: "text", text })),
    tags: symbol.getJsDocTags(checker),
  };
}

export function describe(
  types: CellTypes,
  source: string,
  cursor: number,
): Description | undefined {
  return types.explore(source, (program, file) => {
    const checker = program.getTypeChecker();
    const subject = subjectAt(file, toUnits(source, cursor));
    return (
      subject &&
      (describeCallable(subject, checker) ??
        ts.getQuickInfoAtPosition(file, checker, NEVER_CANCELLED, subject.getStart()))
    );
  });
}
