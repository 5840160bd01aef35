// A function of an earlier cell follows a name that is declared again, but it was checked against the
// old declaration. If it no longer compiles with the new one, its cell is stale.
import ts from "@tslab/typescript-for-tslab";
import type { CellTypes, CheckedCell } from "./cell-types";
import { type Names, nodesAt } from "./compiler";
import { isAtTopLevel } from "./local-copies";
import type { CellRun } from "./variables";

/** A cell whose functions may still be called. */
interface Reader {
  source: string;
  /** Its names that no later cell has declared again. */
  owned: Set<string>;
  /** The names that its functions use, as they were when it was checked. */
  saw: Names;
}

/** Cheap to compare. A class's type prints only its name, so its text stands for it. */
function outline(symbol: ts.Symbol, checker: ts.TypeChecker): string {
  if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Enum))
    return symbol.declarations![0].getText();
  const type = checker.getBaseTypeOfLiteralType(checker.getTypeOfSymbol(symbol));
  return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
}

/** The top-level statement's text, if the position lies in a function or a class within it. */
function deferredCodeAt({ file, start = 0 }: ts.Diagnostic): string | undefined {
  const path = nodesAt(file!, start);
  return isAtTopLevel(path.at(-1)!) ? undefined : path[1].getText();
}

export class StaleCells {
  private readonly readers = new Map<CellRun, Reader>();

  constructor(private readonly types: CellTypes) {}

  /** For each name that `cell` declares, the earlier cells that cannot use it, and why. */
  causedBy(cell: CheckedCell, { label }: CellRun): Map<string, Map<CellRun, string>> {
    const checker = cell.program.getTypeChecker();
    const found = new Map<string, Map<CellRun, string>>();
    for (const [run, { source, owned, saw }] of this.readers) {
      if ([...owned].every((name) => cell.declared.has(name))) continue;
      const changed = [...cell.declared].filter(
        ([name, symbol]) =>
          saw.has(name) && outline(saw.get(name)!, checker) !== outline(symbol, checker),
      );
      if (changed.length === 0) continue;
      const old = changed.map(([name]) => [name, saw.get(name)!] as const);
      for (const error of this.newErrors(source, new Map(old), new Map(changed))) {
        const words = deferredCodeAt(error)?.split(/[^\p{ID_Continue}$]+/u) ?? [];
        const { line } = error.file!.getLineAndCharacterOfPosition(error.start!);
        const [cause] = ts.flattenDiagnosticMessageText(error.messageText, "\n").split("\n");
        for (const [name] of changed.filter(([each]) => words.includes(each))) {
          const reason = `${label} changed ${name}, and line ${line + 1} of ${run.label} no longer fits it: ${cause} Update ${run.label} and run it again.`;
          found.set(name, (found.get(name) ?? new Map()).set(run, reason));
        }
      }
    }
    return found;
  }

  /** Takes note of a cell that has run, and of the names that it gave values. */
  add(run: CellRun, source: string, declared: string[], saw: Names): void {
    for (const [earlier, { owned }] of this.readers) {
      for (const name of declared) owned.delete(name);
      if (owned.size === 0) this.readers.delete(earlier);
    }
    if (saw.size > 0) this.readers.set(run, { source, owned: new Set(declared), saw });
  }

  private newErrors(source: string, before: Names, after: Names): ts.Diagnostic[] {
    const errors = this.types.recheck(source, after).filter(deferredCodeAt);
    if (errors.length === 0) return errors;
    const known = this.types.recheck(source, before);
    return errors.filter(({ start }) => !known.some((other) => other.start === start));
  }
}
