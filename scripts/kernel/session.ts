// A notebook's state, and a cell's way through it: checked, compiled, run, and kept if it ended well.
import path from "node:path";
import { compileCell } from "./cell-code";
import { LOAD_IMPORT, loadImport } from "./cell-imports";
import type { CellRunner } from "./cell-runner";
import { CellTypes } from "./cell-types";
import { Helpers } from "./helpers";
import { LocalCopies } from "./local-copies";
import { runUserCode } from "./user-code";
import { cellLabel, UserFiles } from "./user-files";
import { SLOT_PREFIX, Variables } from "./variables";

const FIRST_CELL = 'import { sum } from "psetbook";\nconst total = [1].map((x) => sum([x]) + 1);';

export class Session {
  private readonly files = new UserFiles(process.cwd());
  private readonly variables = new Variables();
  private readonly copies = new LocalCopies();
  private readonly helpers = new Helpers(this.files, (file, text) =>
    this.types.ofHelper(file, text),
  );
  readonly types = new CellTypes(this.files);

  constructor(private readonly runner: CellRunner) {}

  /** Does now, while Jupyter connects, the work that any first cell would wait for. */
  warmUp(): void {
    const cell = this.types.check(FIRST_CELL);
    compileCell(cell, this.copies);
    cell.discard();
    module.require("psetbook");
  }

  /** A failed cell declares nothing, so names that it was to replace keep their old values. */
  async run(source: string, count: number): Promise<void> {
    const { types, variables } = this;
    const undo: (() => void)[] = [];
    let keep = (): void => {};
    try {
      await this.runner.run(() => {
        const cell = types.check(source);
        undo.push(cell.discard);
        keep = cell.keep;
        const code = compileCell(cell, this.copies);
        undo.push(variables.declare(code.declared));
        const given = this.helpers.namesFor(cell.file.fileName);
        const names = {
          ...given,
          ...Object.fromEntries(
            code.used.map((name) => [SLOT_PREFIX + name, variables.slot(name)]),
          ),
          [LOAD_IMPORT]: (k: number) => loadImport(code.imports[k], given.require, variables),
        };
        return () => runUserCode(code, { label: cellLabel(count), source, isAsync: true }, names);
      });
      keep();
    } catch (error) {
      for (const step of undo) step();
      throw error;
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
}
