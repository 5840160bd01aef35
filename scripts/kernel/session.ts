// A notebook's state, and a cell's way through it: checked, compiled and run. As in Python, whatever
// ran stays, even if the cell then fails.
import path from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { compileCell } from "./cell-code";
import { importsToSalvage, LOAD_IMPORT, loadImport } from "./cell-imports";
import type { CellRunner } from "./cell-runner";
import { CellTypes, type CheckedCell, namesDeclaredIn } from "./cell-types";
import { Helpers } from "./helpers";
import { LocalCopies } from "./local-copies";
import { StaleCells } from "./stale-cells";
import { namesChangedFrom } from "./unfinished";
import { runUserCode, userFrames } from "./user-code";
import { cellLabel, UserFiles } from "./user-files";
import { type CellRun, SLOT_PREFIX, Variables } from "./variables";

const FIRST_CELL = 'import { sum } from "psetbook";\nconst total = [1].map((x) => sum([x]) + 1);';

export class Session {
  private readonly files = new UserFiles(process.cwd());
  private readonly variables = new Variables();
  private readonly copies = new LocalCopies();
  readonly types = new CellTypes(this.files, this.variables);
  private readonly helpers = new Helpers(this.files, (file, text) =>
    this.types.ofHelper(file, text),
  );
  private readonly staleCells = new StaleCells(this.types);
  /** The names that cells have declared as variables, rather than as functions or by imports. */
  private readonly variableNames = new Set<string>();

  constructor(private readonly runner: CellRunner) {}

  /** Does now, while Jupyter connects, the work that any first cell would wait for. */
  warmUp(): void {
    const cell = this.types.check(FIRST_CELL);
    compileCell(cell, this.copies);
    cell.discard();
    module.require("psetbook");
  }

  async run(source: string, count: number): Promise<void> {
    const run = { label: cellLabel(count) };
    try {
      await this.checkAndRun(source, run);
    } catch (error) {
      if ((error as Error)?.name === "CompileError") await this.runOnlyImports(source, run);
      if ((error as Error)?.name === "Unanswered" && process.env.PSETBOOK_HEADLESS)
        this.withholdOldValues(source, run, error as Error);
      throw error;
    }
  }

  /** In JupyterLab the old values stay, since the student will finish the cell and run it again. */
  private withholdOldValues(source: string, run: CellRun, { stack = "" }: Error): void {
    const stop = userFrames(stack).findLast(({ label }) => label === run.label);
    const unreached = namesDeclaredIn(source).filter(
      (name) => this.variables.failedCellOf(name) === run.label,
    );
    for (const name of [...unreached, ...namesChangedFrom(source, stop?.line ?? 1)]) {
      if (this.variableNames.has(name)) this.variables.withhold(name, run);
    }
  }

  /** Takes a `@module` cell as the helper of this file name. */
  defineModule(name: string, text: string, count: number): void {
    const [file, { cells }] = [path.join(this.files.folder, name), this.files];
    const before = cells.get(file);
    cells.set(file, { text, count });
    try {
      this.types.checkModule(file);
    } catch (error) {
      if (before) cells.set(file, before);
      else cells.delete(file);
      throw error;
    }
  }

  private async checkAndRun(source: string, run: CellRun): Promise<void> {
    let finish = (): void => {};
    try {
      await this.runner.run(() => {
        const cell = this.types.check(source);
        finish = cell.discard;
        const prepared = this.prepare(cell, source, run);
        finish = prepared.finish;
        return prepared.start;
      });
    } finally {
      finish();
    }
  }

  private prepare(
    cell: CheckedCell,
    source: string,
    run: CellRun,
  ): { start(): unknown; finish(): void } {
    const { variables, staleCells } = this;
    const code = compileCell(cell, this.copies);
    for (const [name, { flags }] of cell.declared) {
      if (flags & ts.SymbolFlags.Variable) this.variableNames.add(name);
    }
    const restoreUnreached = variables.declare(code.declared, staleCells.causedBy(cell, run));
    variables.warnOfOldValues(code.used);
    const given = this.helpers.namesFor(cell.file.fileName);
    const slots = code.used.map((name) => [SLOT_PREFIX + name, variables.slot(name, run)]);
    const names = {
      ...given,
      ...Object.fromEntries(slots),
      [LOAD_IMPORT]: (k: number) => loadImport(code.imports[k], given.require, variables),
    };
    return {
      start: () => runUserCode(code, { label: run.label, source, isAsync: true }, names),
      finish() {
        const unreached = restoreUnreached();
        variables.noteFailure(unreached, run);
        cell.keep(unreached);
        const reached = [...cell.declared.keys()].filter((name) => !unreached.has(name));
        staleCells.add(run, source, reached, code.usedInFunctions);
      },
    };
  }

  /** Python would have run a cell's imports before it met the mistake, and later cells need them. */
  private async runOnlyImports(source: string, run: CellRun): Promise<void> {
    const imports = importsToSalvage(source);
    // An import that fails again leaves an earlier one as good as it was.
    const isImportedAgain = (name: string): boolean =>
      this.variables.namesWithValues.includes(name) &&
      imports.some(({ whole }) => whole.split(/[^\w$]+/).includes(name));
    this.variables.noteFailure(
      namesDeclaredIn(source).filter((name) => !isImportedAgain(name)),
      run,
    );
    let isInterrupted = false;
    const succeeds = async (code: string): Promise<boolean> => {
      if (isInterrupted) return false;
      const error = await this.checkAndRun(code, run).catch((thrown: Error) => thrown);
      isInterrupted = error?.name === "Interrupted";
      return !error;
    };
    for (const { whole, parts } of imports)
      if (!(await succeeds(whole))) for (const part of parts) await succeeds(part);
  }
}
