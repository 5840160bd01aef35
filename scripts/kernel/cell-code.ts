// A checked cell, compiled into the body of an async function.
import ts from "@tslab/typescript-for-tslab";
import { cellImports, type Import } from "./cell-imports";
import { type CheckedCell, targetOf } from "./cell-types";
import { withCheckpoints } from "./checkpoints";
import type { Names } from "./compiler";
import { withGuards } from "./guards/insert";
import { intoSlots } from "./into-slots";
import { isAtTopLevel, type LocalCopies } from "./local-copies";
import type { Compiled } from "./user-code";
import type { Declaration } from "./variables";

export interface CellCode extends Compiled {
  declared: Declaration[];
  /** The names whose slots the code expects as parameters. */
  used: string[];
  /** Those that its functions and classes use, and so may use after the cell has ended. */
  usedInFunctions: Names;
  imports: Import[];
}

export function compileCell(
  { file, program, isShared, declared: symbols }: CheckedCell,
  copies: LocalCopies,
): CellCode {
  const checker = program.getTypeChecker();
  const usedInFunctions: Names = new Map();
  function sharedSymbolOf(name: ts.Identifier): ts.Symbol | undefined {
    const { parent } = name;
    if (ts.isPropertyAccessExpression(parent) && parent.name === name) return undefined;
    const symbol =
      ts.isShorthandPropertyAssignment(parent) && parent.name === name
        ? checker.getShorthandAssignmentValueSymbol(parent)
        : checker.getSymbolAtLocation(name);
    if (!symbol || !isShared(symbol)) return undefined;
    if (!isAtTopLevel(name) && !symbol.declarations?.includes(parent as ts.Declaration))
      usedInFunctions.set(name.text, symbol);
    return symbol;
  }
  const isVariable = (name: ts.Identifier): boolean =>
    !!((sharedSymbolOf(name)?.flags ?? 0) & ts.SymbolFlags.Variable);

  const declared = [...symbols.values()].map(({ name, flags }) => ({
    name,
    isVar: !!(flags & ts.SymbolFlags.FunctionScopedVariable),
  }));
  const { imports, statements } = cellImports(file, (name) => {
    const symbol = sharedSymbolOf(name);
    return symbol && targetOf(symbol, checker);
  });
  const used = new Set<string>();
  const toSlots = intoSlots({
    sharedSymbolOf,
    copied: copies.namesFor(file, isVariable),
    unassigned: new Set(declared.flatMap(({ name, isVar }) => (isVar ? [] : name))),
    importStatements: statements,
    used,
  });
  const output = { code: "", map: "" };
  const write = (name: string, text: string): void =>
    void (output[name.endsWith(".map") ? "map" : "code"] = text);
  program.emit(file, write, undefined, false, {
    before: [toSlots, withCheckpoints],
    after: [withGuards((node) => checker.getTypeAtLocation(node))],
  });
  return { ...output, declared, used: [...used], usedInFunctions, imports };
}
