// A Python script as the cells of a notebook.
import type { OriginalCell } from "./original";
import { bodyOf, dedented, parsePython, type PythonNode, stringValue } from "./python";

const CELL_MARK = /^# ?(?:%%|In\[[ \d]*\]:)(.*)\n?/m;
const MAIN = /^if\s*\(?\s*__name__\s*==\s*["']__main__["']/;

const cell = (cell_type: string, source: string): OriginalCell => ({
  cell_type,
  metadata: {},
  source: source.replace(/^\s*\n/, "").trimEnd(),
});

const isMain = ({ type, text, children }: PythonNode): boolean =>
  type === "IfStatement" &&
  MAIN.test(text) &&
  children.at(-1) === children.find((child) => child.type === "Body");

/** The code under `if __name__ == "__main__":`, which runs only when the file is not imported. */
export function mainOf(source: string): string | undefined {
  const main = parsePython(source).children.find(isMain);
  return main && bodyOf(main);
}

/** A script that marks its own cells, as those of Jupytext, Spyder and VS Code do. */
function markedCells(source: string): OriginalCell[] {
  const pieces = ["", ...source.split(new RegExp(CELL_MARK, "gm"))];
  const cells = [];
  for (let k = 0; k < pieces.length; k += 2) {
    const [title, text] = [pieces[k], pieces[k + 1]];
    if (/\[(markdown|md)\]/.test(title)) cells.push(cell("markdown", text.replace(/^# ?/gm, "")));
    else cells.push(cell("code", text));
  }
  return cells;
}

/** Each function and class gets a cell of its own, with the comments above it. */
function splitAtDefinitions(source: string): OriginalCell[] {
  const cells: OriginalCell[] = [];
  let [start, end] = [0, 0];
  const statements = parsePython(source).children.filter(({ type }) => type !== "Comment");
  for (const [k, statement] of statements.entries()) {
    const [literal] = statement.children;
    const isDocstring = k === 0 && statement.children.length === 1 && literal.type === "String";
    const lineEnd = source.indexOf("\n", statement.to - 1);
    const stop = lineEnd < 0 ? source.length : lineEnd + 1;
    if (isDocstring || isMain(statement) || /Definition$|^Decorated/.test(statement.type)) {
      cells.push(cell("code", source.slice(start, end)));
      if (isDocstring) cells.push(cell("raw", dedented(stringValue(literal))));
      else if (isMain(statement)) cells.push(cell("code", bodyOf(statement)));
      else cells.push(cell("code", source.slice(end, stop)));
      start = stop;
    }
    end = stop;
  }
  return [...cells, cell("code", source.slice(start))];
}

export function cellsOfScript(source: string): OriginalCell[] {
  const code = source.replace(/^#!.*\n/, "").replace(/^#.*coding[:=].*\n/, "");
  const cells = CELL_MARK.test(code) ? markedCells(code) : splitAtDefinitions(code);
  return cells.filter((one) => one.source);
}
