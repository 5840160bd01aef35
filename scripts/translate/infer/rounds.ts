// Goes over the whole course until the kinds settle. The last round's lines are the translation.
import { placeDeclarations } from "../emit/declarations";
import { Block } from "../emit/output";
import { statements } from "../emit/statements";
import { leftAsItIs } from "../parse/index";
import type { Stmt } from "../parse/tree";
import { namesBoundIn, statementsIn } from "../parse/walk";
import { type Program, Stage } from "./program";
import { Scope } from "./scope";

const MAX_ROUNDS = 300;

const textOf = (cell: Stmt[]): string =>
  cell.map(({ type, text }) => (type === "comment" ? `#${text}` : text)).join("\n");

export interface Notebook {
  cells: Stmt[][];
  /** All the cells' statements. */
  body: Stmt[];
}

function walkNotebook(program: Program, { cells, body }: Notebook): Scope {
  const scope = new Scope(program, body);
  scope.locals = new Set(namesBoundIn(body));
  for (const cell of cells) {
    scope.blocks.push((scope.block = new Block()));
    scope.isReachable = true;
    scope.lastStatement = cell.findLast(({ type }) => type !== "comment");
    scope.assignedInCell = namesBoundIn(
      statementsIn(cell).filter(
        (one) => one.type !== "import" && (!("body" in one) || "name" in one),
      ),
    );
    scope.importedInCell.clear();
    statements(scope, cell);
  }
  return scope;
}

/** The scope of each notebook. The modules' scopes are left in `program.modules`. */
export function settle(program: Program, notebooks: Notebook[]): Scope[] {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = program.progress;
    program.modules = new Map();
    const scopes = notebooks.map((notebook) => walkNotebook(program, notebook));
    if (program.progress !== before) continue;
    if (program.stage < Stage.All) {
      program.stage++;
      continue;
    }
    for (const scope of [...scopes, ...program.modules.values()]) placeDeclarations(scope);
    if (program.progress === before) return scopes;
  }
  // Nothing that was found can be trusted, so every cell stays as Python.
  const reason = `the types of this code did not settle in ${MAX_ROUNDS} rounds`;
  const declined = notebooks.map(({ cells }) =>
    cells.map((cell) => (cell.length > 0 ? leftAsItIs(textOf(cell), reason) : [])),
  );
  for (const [k, cells] of declined.entries()) notebooks[k] = { cells, body: cells.flat() };
  return settle(program, notebooks);
}
