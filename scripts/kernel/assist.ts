// Tab and Shift+Tab. Jupyter counts a position in characters, and TypeScript in UTF-16 units.
import ts from "@tslab/typescript-for-tslab";
import type { CellTypes } from "./cell-types";
import { targetOf } from "./cell-types";
import { completionsAt, NEVER_CANCELLED } from "./compiler";

export type Completions = { start: number; end: number; candidates: string[] };
export type Description = Pick<ts.QuickInfo, "displayParts" | "documentation" | "tags">;

const toUnits = (source: string, cursor: number): number =>
  [...source].slice(0, cursor).join("").length;
const toCharacters = (source: string, position: number): number =>
  [...source.slice(0, position)].length;

export function complete(types: CellTypes, source: string, cursor: number): Completions {
  const position = toUnits(source, cursor);
  const info = types.explore(source, (program, file) => completionsAt(program, file, position));
  const entries = info?.entries ?? [];
  const { start, length } = entries[0]?.replacementSpan ??
    info?.optionalReplacementSpan ?? { start: position, length: 0 };
  const typed = source.slice(start, position);
  const closeness = (name: string): number =>
    [
      name.startsWith(typed),
      name.toLowerCase().startsWith(typed.toLowerCase()),
      name.toLowerCase().includes(typed.toLowerCase()),
    ].indexOf(true);
  const candidates = entries
    .filter(({ name }) => closeness(name) >= 0)
    .sort((a, b) => closeness(a.name) - closeness(b.name) || a.sortText.localeCompare(b.sortText))
    .map(({ name }) => name);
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
