// What code.zip keeps back: files with keys, and the hidden cells that exist to load them.
import fs from "node:fs";
import ts from "typescript";
import { type Cell, isHidden, type Notebook, sourceOf } from "../notebook/notebook";
import { codeOf, filesNamedBy } from "../notebook/references";
import { holdsSecret } from "../notebook/secrets";
import { declaredBy, identifiersIn, nodesIn, parse } from "../notebook/syntax";

/** In a file that its user hides, a far fainter sign of a key is enough. */
const MAY_BE_KEY =
  /(key|secret|token|passw(or)?d|credential)\w*["']?\s*(:\s*string\s*)?[:=]\s*["'`]/i;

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

/** The helpers that only hidden cells import, and that the results do not need or may hold a key. */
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
  return helpersOf(isHidden)
    .filter((file) => !open.includes(file))
    .filter((file) => !needed.includes(file) || MAY_BE_KEY.test(fs.readFileSync(file, "utf8")));
}

/** The hidden cells that hold a key, or that would only fail for want of a file in `leftOut`. */
export function privateCells(folder: string, notebook: Notebook, leftOut: string[]): Cell[] {
  return notebook.cells.filter(isHidden).filter((cell) => {
    if (holdsSecret(sourceOf(cell))) return true;
    const named = filesNamedBy(folder, codeOf(folder, [cell]));
    return named.some((file) => leftOut.includes(file)) && !isNeededLater(cell, notebook);
  });
}
