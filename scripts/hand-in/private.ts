// What code.zip keeps back: the helpers and hidden cells that exist only to load private files.
import ts from "typescript";
import { type Cell, isHidden, type Notebook, sourceOf } from "../notebook/notebook";
import { codeOf, filesNamedBy } from "../notebook/references";
import { declaredBy, identifiersIn, nodesIn, parse } from "../notebook/syntax";

function isNeededLater(cell: Cell, { cells }: Notebook): boolean {
  const declared = parse(sourceOf(cell)).statements.flatMap(declaredBy);
  return cells
    .slice(cells.indexOf(cell) + 1)
    .filter(({ cell_type }) => cell_type === "code")
    .map((later) => identifiersIn(parse(sourceOf(later))))
    .some((names) => declared.some((name) => names.has(name)));
}

/** Whether running a cell could change more than its own names, as seeding does. */
function mayHaveEffects(cell: Cell): boolean {
  return nodesIn(parse(sourceOf(cell))).some(
    (node) =>
      (ts.isImportDeclaration(node) && !node.importClause) ||
      (ts.isCallExpression(node) && !/^console\./.test(node.expression.getText())),
  );
}

/** The helpers that only hidden cells import, and that the results do not need. */
export function privateHelpers(folder: string, notebooks: Notebook[]): string[] {
  const helpersOf = (keep: (cell: Cell, notebook: Notebook) => boolean): string[] => {
    const cells = notebooks.flatMap((book) => book.cells.filter((cell) => keep(cell, book)));
    return codeOf(folder, cells).helpers;
  };
  if (!notebooks.some(({ cells }) => cells.some(isHidden))) return [];
  const open = helpersOf((cell) => !isHidden(cell));
  const needed = helpersOf(
    (cell, book) => isHidden(cell) && (mayHaveEffects(cell) || isNeededLater(cell, book)),
  );
  return helpersOf(isHidden).filter((file) => !open.includes(file) && !needed.includes(file));
}

/** The hidden cells that would only fail without a file in `leftOut`. */
export function privateCells(folder: string, notebook: Notebook, leftOut: string[]): Cell[] {
  return notebook.cells.filter(isHidden).filter((cell) => {
    const named = filesNamedBy(folder, codeOf(folder, [cell]));
    return named.some((file) => leftOut.includes(file)) && !isNeededLater(cell, notebook);
  });
}
