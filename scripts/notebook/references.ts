// The files that an assignment's code names: its helpers, and data in string literals.
import fs from "node:fs";
import path from "node:path";
import { type Notebook, sourceOf } from "./notebook";

export const CODE_FILE = /\.[cm]?[jt]sx?$/;

const LITERAL = /(?=(["'`])([^"'`\n\0]{1,200})\1)/g;
const MODULE_ENDINGS = ["", ".ts", ".tsx", ".js", ".json", "/index.ts", "/index.js"];
const SECRET =
  /^\.|^id_(rsa|ed25519|ecdsa|dsa)|^kaggle\.json$|\.(pem|key|p12|pfx|env)$|(^|[._-])(secrets?|credentials?|passwords?|token|api[._-]?keys?)([._-]|$)/i;

export function isInside(folder: string, file: string): boolean {
  return path.relative(folder, file).split(path.sep)[0] !== "..";
}

export function isFile(place: string): boolean {
  try {
    return fs.statSync(place).isFile();
  } catch {
    return false;
  }
}

/** Whether a file, seen from `folder`, is hidden or is named as keys and passwords are. */
export function looksSecret(folder: string, file: string): boolean {
  const parts = path.relative(folder, file).split(path.sep);
  return parts.some((part) => part !== ".." && SECRET.test(part));
}

/** The files inside `folder` that the notebooks' code names, and that those helpers name in turn. */
export function referencedFiles(folder: string, notebooks: Notebook[]): string[] {
  const found = new Set<string>();
  function scan(code: string, home: string): void {
    for (const [, , name] of code.matchAll(LITERAL)) {
      const modules = /^\.\.?\//.test(name)
        ? MODULE_ENDINGS.map((ending) => path.resolve(home, name.replace(/\.js$/, "") + ending))
        : [];
      for (const file of [path.resolve(folder, name), ...modules]) {
        if (
          found.has(file) ||
          !isInside(folder, file) ||
          !isFile(file) ||
          /\.ipynb$|\/node_modules\//.test(file.slice(folder.length))
        )
          continue;
        found.add(file);
        if (CODE_FILE.test(file)) scan(fs.readFileSync(file, "utf8"), path.dirname(file));
      }
    }
  }
  for (const cell of notebooks.flatMap(({ cells }) => cells)) {
    if (cell.cell_type === "code") scan(sourceOf(cell), folder);
  }
  return [...found].sort();
}
