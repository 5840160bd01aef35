// The course's own Python files that a notebook imports. Some hold functions to write.
import fs from "node:fs";
import path from "node:path";
import { isFile } from "../notebook/paths";
import { type Definition, definitionsIn, parsePython, type PythonNode } from "./python";

export interface Imported {
  file: string;
  /** What the import brings in: one definition, or a whole module. */
  node: PythonNode;
  definition?: Definition;
}

const textOf = (nodes: PythonNode[]): string =>
  nodes
    .filter(({ type }) => type !== "Comment")
    .map(({ text }) => text)
    .join(" ");

/** `a.b as c, (d)` gives a.b and d. */
function listed(nodes: PythonNode[]): string[] {
  return textOf(nodes)
    .split(",")
    .map((item) => item.replace(/ as .*|[ ()]/g, ""))
    .filter(Boolean);
}

function findModule(name: string, root: string, importer: string): string | undefined {
  const [dots] = /^\.*/.exec(name)!;
  const start = dots ? path.join(importer, "../".repeat(dots.length - 1)) : root;
  const stem = path.join(start, ...name.slice(dots.length).split("."));
  return [`${stem}.py`, `${stem}/__init__.py`].find(isFile);
}

/** What an import statement takes from files under `root`, through any that only pass it on. */
export function importedBy(statement: PythonNode, root: string): Imported[] {
  const visited = new Set<string>();
  function follow({ type, children }: PythonNode, importer: string, only?: string[]): Imported[] {
    if (type !== "ImportStatement") return [];
    const at = children.findIndex((child) => child.type === "import");
    const names = listed(children.slice(at + 1));
    const modules = at > 0 ? listed(children.slice(1, at)) : only ? [] : names;
    const wanted = only?.filter((name) => names.includes(name) || names.includes("*")) ?? names;
    return modules.flatMap((name) => {
      const file = findModule(name, root, importer);
      if (!file || wanted.length === 0 || visited.has(`${file} ${wanted}`)) return [];
      visited.add(`${file} ${wanted}`);
      const tree = parsePython(fs.readFileSync(file, "utf8").replace(/\r\n?/g, "\n"));
      if (at === 0) return [{ file, node: tree }];
      const own = definitionsIn(tree).filter(
        ({ name }) => wanted.includes(name) || wanted.includes("*"),
      );
      const others = wanted.filter((name) => !own.some((definition) => definition.name === name));
      return [
        ...own.map((definition) => ({ file, node: definition.node, definition })),
        ...tree.children.flatMap((inner) => follow(inner, path.dirname(file), others)),
      ];
    });
  }
  return follow(statement, root);
}
