// Under `codeAppendix`, which cells go to the appendix: imports, checks, plotting and hidden inputs.
import ts from "typescript";
import * as display from "../../lib/display";
import { type Cell, hasTag, sourceOf } from "../notebook/notebook";
import { declaredBy, modulesIn, nodesIn, parse } from "../notebook/syntax";

/** These show nothing themselves, so an implementation may well call them. */
const QUIET = ["formatNumber", "percent", "unanswered"];

function isImplementation(statement: ts.Statement): boolean {
  if (ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement)) return true;
  return (
    ts.isVariableStatement(statement) &&
    statement.declarationList.declarations.some(
      ({ initializer: value }) =>
        value &&
        (ts.isArrowFunction(value) || ts.isFunctionExpression(value)) &&
        ts.isBlock(value.body),
    )
  );
}

/** An `md` with no value in it, all of which the body shows already. */
function isPlainProse(statement: ts.Statement): boolean {
  if (!ts.isExpressionStatement(statement) || !ts.isTaggedTemplateExpression(statement.expression))
    return false;
  const { tag, template } = statement.expression;
  return tag.getText() === "md" && ts.isNoSubstitutionTemplateLiteral(template);
}

function calledBy(statement: ts.Statement): string[] {
  return nodesIn(statement).flatMap((node) => {
    const callee = ts.isCallExpression(node)
      ? node.expression
      : ts.isTaggedTemplateExpression(node)
        ? node.tag
        : undefined;
    if (!callee) return [];
    return ts.isPropertyAccessExpression(callee)
      ? [callee.name.text]
      : ts.isIdentifier(callee)
        ? [callee.text]
        : [];
  });
}

/**
 * The cells that import, check or show something, and write no function that does other work. The
 * user's own functions count as showing if they call one that does.
 */
export function supportingCells(cells: Cell[]): Set<Cell> {
  const showing = new Set(Object.keys(display).filter((name) => !QUIET.includes(name)));
  const shows = (statement: ts.Statement): boolean =>
    calledBy(statement).some((name) => showing.has(name));
  function isSupporting(cell: Cell): boolean {
    const tree = parse(sourceOf(cell));
    const functions = tree.statements.filter(isImplementation);
    for (const statement of functions)
      if (shows(statement)) declaredBy(statement).forEach((name) => showing.add(name));
    if (hasTag(cell, "remove-input")) return !tree.statements.every(isPlainProse);
    if (hasTag(cell, "appendix")) return true;
    if (hasTag(cell, "keep-input") || !functions.every(shows)) return false;
    const draws = cell.outputs?.some(({ data = {} }) =>
      Object.keys(data).some((mime) => mime.startsWith("image/")),
    );
    return draws || modulesIn(tree).length > 0 || tree.statements.some(shows);
  }
  return new Set(cells.filter((cell) => cell.cell_type === "code" && isSupporting(cell)));
}
