// A checked cell, compiled into the body of an async function.
import ts from "@tslab/typescript-for-tslab";
import { cellImports, type Import } from "./cell-imports";
import { type CheckedCell, targetOf } from "./cell-types";
import { withCheckpoints } from "./checkpoints";
import { bind } from "./compiler";
import { withGuards } from "./guards/insert";
import { intoSlots } from "./into-slots";
import type { LocalCopies } from "./local-copies";
import type { Compiled } from "./user-code";

export interface CellCode extends Compiled {
  declared: { name: string; isVar: boolean }[];
  /** The names whose slots the code expects as parameters. */
  used: string[];
  imports: Import[];
}

export function compileCell(
  { file, program, isShared }: CheckedCell,
  copies: LocalCopies,
): CellCode {
  const checker = program.getTypeChecker();
  function sharedSymbolOf(name: ts.Identifier): ts.Symbol | undefined {
    const { parent } = name;
    if (ts.isPropertyAccessExpression(parent) && parent.name === name) return undefined;
    const symbol =
      ts.isShorthandPropertyAssignment(parent) && parent.name === name
        ? checker.getShorthandAssignmentValueSymbol(parent)
        : checker.getSymbolAtLocation(name);
    return symbol && isShared(symbol) ? symbol : undefined;
  }
  const isVariable = (name: ts.Identifier): boolean =>
    !!((sharedSymbolOf(name)?.flags ?? 0) & ts.SymbolFlags.Variable);

  const declared = [...bind(file).values()].filter(isShared).map(({ name, flags }) => ({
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
  return { ...output, declared, used: [...used], imports };
}
