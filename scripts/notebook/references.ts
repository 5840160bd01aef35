// The code behind some cells: their own, and that of the helpers which they import, at any remove.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { type Cell, isHidden, type Notebook, sourceOf } from "./notebook";
import { CODE_FILE, isFile } from "./paths";
import { isCredentialFile } from "./secrets";
import { modulesIn, nodesIn, parse } from "./syntax";

const MODULE_ENDINGS = ["", ".ts", ".tsx", ".js", ".json", ".d.ts", "/index.ts", "/index.js"];

export interface Code {
  trees: ts.SourceFile[];
  /** The user's imported files, code or JSON, by absolute path. */
  helpers: string[];
  /** Every other import, with the folder that it is looked up from. A computed one has no name. */
  modules: { name?: string; from: string }[];
}

function findHelper(from: string, name: string): string | undefined {
  const stems = [name, name.replace(/\.js$/, "")];
  return stems
    .flatMap((stem) => MODULE_ENDINGS.map((ending) => path.resolve(from, stem + ending)))
    .find(isFile);
}

export function codeOf(folder: string, cells: Cell[]): Code {
  const code: Code = { trees: [], helpers: [], modules: [] };
  function add(source: string, from: string): void {
    const tree = parse(source);
    code.trees.push(tree);
    for (const name of modulesIn(tree)) {
      const file = name && /^(\.\.?)?(\/|$)/.test(name) ? findHelper(from, name) : undefined;
      if (!file || path.relative(folder, file).includes("node_modules/")) {
        code.modules.push({ name, from });
      } else if (!code.helpers.includes(file)) {
        code.helpers.push(file);
        if (CODE_FILE.test(file)) add(fs.readFileSync(file, "utf8"), path.dirname(file));
      }
    }
  }
  for (const cell of cells) if (cell.cell_type === "code") add(sourceOf(cell), folder);
  return code;
}

/** Such a name is one among the results, whatever file beside the notebook has it too. */
function isHandInName(node: ts.Node): boolean {
  const { parent: call } = node;
  return (
    ts.isCallExpression(call) &&
    call.arguments[0] === node &&
    /\bhandIn$/.test(call.expression.getText())
  );
}

/** The files that the code imports, or names in a whole string. */
export function filesNamedBy(folder: string, { trees, helpers }: Code): string[] {
  const named = trees
    .flatMap(nodesIn)
    .filter(ts.isStringLiteralLike)
    .filter((node) => !isHandInName(node))
    .map(({ text }) => path.resolve(folder, text));
  return [...new Set([...helpers, ...named.filter(isFile)])];
}

/** The helpers that a reader may see: none that is hidden, or that only a hidden cell imports. */
export function printableHelpers(folder: string, notebooks: Pick<Notebook, "cells">[]): string[] {
  const shown = notebooks.flatMap(({ cells }) => cells).filter((cell) => !isHidden(cell));
  return codeOf(folder, shown)
    .helpers.filter((file) => CODE_FILE.test(file) && !isCredentialFile(folder, file))
    .sort();
}
