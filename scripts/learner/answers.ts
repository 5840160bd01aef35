// What is still missing from a part or a helper file, whether or not any check has noticed.
import fs from "node:fs";
import ts from "typescript";
import { parseMarkdown, textOf } from "../notebook/markdown";
import { type Cell, GAP, isSolution, sourceOf } from "../notebook/notebook";
import { type Part } from "../notebook/parts";
import { nodesIn, parse } from "../notebook/syntax";

/** A line that stands in for an answer, such as "TODO" or "Type your answer here, in two lines". */
const PLACEHOLDER_LINE =
  /^\W*(?:answer\W+)?(?:(?:todo|tbd)\W*|(?:todo\W+)?(?:(?:type|write|put|enter|insert) )?your (?:\w+ ){1,2}(?:goes )?here(?:[,(].*| \(.*|[^\w:]*))$/i;
/** In a question this is an instruction, but in an answer it is work that was put off. */
const TODO_LINE = /^\W*(?:answer\W+)?(?:todo|tbd|fixme)\b/i;
const TODO_COMMENT = /\b(?:todo|fixme|your (?:code|answer|solution))\b/i;
/** What is left when an answer's text has been deleted. */
const NO_WORDS = /^[\s._…:-]*(?:(?:your )?(?:answer|solution)[\s._…:-]*)?$/i;

/** The lines of a Markdown cell that are neither headings nor code. */
function proseLines(cell: Cell): string[] {
  const root = parseMarkdown(sourceOf(cell));
  return textOf(root, ({ tagName }) => /^(h\d|pre)$/.test(tagName)).split("\n");
}

function isEmpty(cell: Cell): boolean {
  const source = sourceOf(cell);
  if (cell.cell_type === "code")
    return parse(source).statements.every(
      (statement) => ts.isImportDeclaration(statement) || ts.isEmptyStatement(statement),
    );
  const hasPictureOrCode = /!\[|<img\b|```|^ {4}\S/im.test(source);
  return !hasPictureOrCode && NO_WORDS.test(proseLines(cell).join(" "));
}

function stubsIn(code: string): string[] {
  return nodesIn(parse(code))
    .sort((a, b) => a.pos - b.pos)
    .filter(ts.isCallExpression)
    .filter((call) => call.expression.getText() === "unanswered")
    .map(({ arguments: [name] }) =>
      name && ts.isStringLiteralLike(name) ? name.text : "a function",
    );
}

/** Whether a cell or a block holds a comment such as `// todo`, and no code. */
function hasOnlyTodo(code: string): boolean {
  return nodesIn(parse(code)).some(
    (node) =>
      (ts.isSourceFile(node) || ts.isBlock(node)) &&
      node.statements.length === 0 &&
      TODO_COMMENT.test(node.getFullText().replace(GAP, "")),
  );
}

function missingFromCell(cell: Cell): string[] {
  const source = sourceOf(cell);
  if (cell.cell_type === "code")
    return [
      ...(isSolution(cell) ? stubsIn(source) : []),
      ...(hasOnlyTodo(source) ? ["the code in place of a TODO comment"] : []),
    ];
  return proseLines(cell)
    .filter((line) => PLACEHOLDER_LINE.test(line) || (isSolution(cell) && TODO_LINE.test(line)))
    .map((line) => `the answer in place of "${line.trim().slice(0, 60)}"`);
}

/** The names of a part's stubs, and what its placeholders ask for. */
export function missingFrom({ cells, gaps }: Part): string[] {
  const missing = new Set([...gaps, ...cells.flatMap(missingFromCell)]);
  const hasEmptyAnswer = cells.filter(isSolution).some(isEmpty);
  return missing.size === 0 && hasEmptyAnswer ? ["an answer whose cell is empty"] : [...missing];
}

export function missingFromHelper(file: string): string[] {
  const code = fs.readFileSync(file, "utf8");
  const comments = code.match(/^\s*\/\/.*/gm)?.join("\n") ?? "";
  return [...new Set([...stubsIn(code), ...[...comments.matchAll(GAP)].map(([, what]) => what)])];
}
