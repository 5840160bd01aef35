// A compiled cell as a generator, with `yield` for each top-level `await`. Node can interrupt only
// code that it was asked to run, not code that a promise resumes, so the runner does the resuming.
import vm from "node:vm";
import ts from "@tslab/typescript-for-tslab";

export type Scope = Record<string, unknown>;

export interface CellCode {
  start(scope: Scope, require: unknown): Generator;
  /** The top-level names that it declares. */
  names: string[];
}

/** Stack frames of the user's cells carry this file name. */
export const CELL_FILE = "notebook-cell";

function awaitsToYields(code: string): string {
  if (!code.includes("await")) return code;
  const [head, tail] = ["async function cell() {", "\n}"];
  const file = ts.createSourceFile("cell.js", head + code + tail, ts.ScriptTarget.Latest);
  const pieces: string[] = [];
  let copied = head.length;
  let hasAwaitLoop = false;
  function replace(start: number, end: number, text: string): void {
    pieces.push(file.text.slice(copied, start), text);
    copied = end;
  }
  function visit(node: ts.Node): void {
    if (ts.isFunctionLike(node)) return;
    hasAwaitLoop ||= ts.isForOfStatement(node) && !!node.awaitModifier;
    if (!ts.isAwaitExpression(node)) return ts.forEachChild(node, visit);
    replace(node.getStart(file), node.expression.getStart(file), "(yield ");
    visit(node.expression);
    replace(node.end, node.end, ")");
  }
  ts.forEachChild(file.statements[0], visit);
  // A generator has no `for await`, so such a cell runs as one async function.
  return hasAwaitLoop
    ? `yield (${file.text})();`
    : pieces.join("") + file.text.slice(copied, -tail.length);
}

/** `commonJs` is the cell as tslab compiles it. */
export function compileCell(commonJs: string): CellCode {
  // An import is exported through a getter that could not be redefined by a later cell.
  const getter =
    /^Object\.defineProperty\(exports, "([^"]+)", \{ enumerable: true, get: function \(\) \{ return (.+); \} \}\);$/gm;
  // The cell opens by clearing its names, in lines like these. The runner does that instead.
  const [opening = ""] =
    /(?<="__esModule", \{ value: true \}\);\n)((exports\.\S+ = )+void 0;\n)+/.exec(commonJs) ?? [];
  const body = awaitsToYields(commonJs.replace(opening, "").replace(getter, "exports.$1 = $2;"));
  return {
    // Strict, so that a write to a frozen or read-only property fails instead of doing nothing.
    start: vm.runInThisContext(`(function* (exports, require) { "use strict"; ${body}\n})`, {
      filename: CELL_FILE,
    }),
    names: Array.from(opening.matchAll(/exports\.(\S+)/g), (match) => match[1]),
  };
}

/** Makes a name unreadable until it is assigned, as a `const` is above its declaration. */
export function clearName(scope: Scope, name: string): void {
  Object.defineProperty(scope, name, {
    configurable: true,
    get() {
      throw new ReferenceError(`${name} is used before it has a value`);
    },
    set: (value) => void Object.defineProperty(scope, name, { value, writable: true }),
  });
}
