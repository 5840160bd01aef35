// Besides the bodies of its functions, a solution gives answers away in comments and in types.
import ts from "typescript";
import { nodesIn, parse } from "../notebook/syntax";

interface Edit {
  pos: number;
  end: number;
  text: string;
}

function tokensOf(node: ts.Node): ts.Node[] {
  const children = node.getChildren().filter((child) => !ts.isJSDoc(child));
  return children.length === 0 ? [node] : children.flatMap(tokensOf);
}

/** The doc comment of a declaration says what is wanted. Any other comment may say how. */
function commentEdits(tree: ts.SourceFile): Edit[] {
  const { text } = tree;
  const documented = new Set(
    nodesIn(tree)
      .filter((node) => node.parent === tree || ts.isClassElement(node) || ts.isTypeElement(node))
      .map(({ pos }) => pos),
  );
  return [...new Set(tokensOf(tree).map(({ pos }) => pos))].flatMap((start) =>
    [ts.getTrailingCommentRanges(text, start), ts.getLeadingCommentRanges(text, start)]
      .flatMap((ranges) => ranges ?? [])
      .filter(({ pos }) => !(documented.has(start) && text.startsWith("/**", pos)))
      .map(({ pos, end }) => ({ pos, end, text: "" })),
  );
}

/** Whether a type names one value, as `"B"` or `[1, 0]` does. `"A" | "B"` offers a choice. */
function statesValue(type: ts.Node): boolean {
  if (ts.isLiteralTypeNode(type)) return type.literal.kind !== ts.SyntaxKind.NullKeyword;
  if (ts.isIndexedAccessTypeNode(type)) return false;
  const isChoice =
    ts.isUnionTypeNode(type) &&
    type.types.filter((member) => !/^(null|undefined)$/.test(member.getText())).length > 1;
  return !isChoice && !!ts.forEachChild(type, statesValue);
}

/** The type of a variable, a field or a result. An alias of an object's type is a definition. */
function declaredType(node: ts.Node): ts.TypeNode | undefined {
  if (ts.isTypeAliasDeclaration(node))
    return ts.isTypeLiteralNode(node.type) ? undefined : node.type;
  const holdsValue =
    ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isFunctionLike(node);
  return holdsValue ? node.type : undefined;
}

function typeEdits(tree: ts.SourceFile): Edit[] {
  return nodesIn(tree)
    .flatMap((node) => declaredType(node) ?? [])
    .filter(statesValue)
    .map((type) => {
      const text = /^Promise\b/.test(type.getText()) ? "Promise<any>" : "any";
      return { pos: type.getStart(), end: type.end, text };
    });
}

export function withoutHints(code: string): string {
  const tree = parse(code);
  const edits = [...commentEdits(tree), ...typeEdits(tree)].sort((a, b) => a.pos - b.pos);
  let result = "";
  let reached = 0;
  for (const { pos, end, text } of edits) {
    // An edit may lie inside the one before it.
    if (pos < reached) continue;
    result += code.slice(reached, pos) + text;
    reached = end;
  }
  return (result + code.slice(reached)).replace(/[ \t]+$/gm, "");
}
