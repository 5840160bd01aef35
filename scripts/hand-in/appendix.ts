// The code that belongs in a PDF's appendix: the user's helpers, and the library's algorithms that
// the notebooks use. Run by the exporter as `node appendix.js FOLDER < notebook`; it prints JSON.
import fs from "node:fs";
import path from "node:path";
import { type Notebook, sourceOf } from "../notebook/notebook";
import { printableHelpers } from "../notebook/references";
import { ROOT } from "../setup/sources";

/** Matrices, readers, charts and threads are plumbing, and no grader's concern. */
const ALGORITHMS = /^lib\/(models\/(linear|trees)|evaluate|preprocess|courses)\/[^/]+$/;
const LINK = /^(?:import|export) (type )?\{([^}]*)\} from "(\.[^"]*)";/gm;

/** The files that a library file takes values from, each with the names that it takes. */
function linksOf(file: string): { file: string; names: string[] }[] {
  const links = [...fs.readFileSync(path.join(ROOT, file), "utf8").matchAll(LINK)];
  return links
    .filter(([, typeOnly]) => !typeOnly)
    .map(([, , names, target]) => ({
      file: `${path.posix.join(path.posix.dirname(file), target)}.ts`,
      names: names.split(",").map((name) => name.trim()),
    }));
}

/** The library's names that this code imports, or takes from the library as a whole. */
function namesUsed(code: string): Set<string> {
  const lists = [...code.matchAll(/\{([^{}]*)\}\s*(?:from\s*|=\s*require\()["']psetbook["']/g)].map(
    ([, list]) => list,
  );
  for (const [, alias] of code.matchAll(/(\w+)\s*(?:from\s*|=\s*require\()["']psetbook["']/g)) {
    lists.push(
      ...(code.match(
        new RegExp(`(?<=\\b${alias}\\.)\\w+|\\{[^{}]*\\}(?=\\s*=\\s*${alias}\\b)`, "g"),
      ) ?? []),
    );
  }
  return new Set(lists.join(" ").match(/\w+/g));
}

function algorithmFiles(code: string): string[] {
  const used = namesUsed(code);
  const exported = ["courses", "models/linear", "models/trees", "evaluate", "preprocess"].flatMap(
    (folder) => linksOf(`lib/${folder}/index.ts`),
  );
  const files = new Set<string>();
  function include({ file }: { file: string }): void {
    if (!ALGORITHMS.test(file) || files.has(file)) return;
    files.add(file);
    linksOf(file).forEach(include);
  }
  exported.filter(({ names }) => names.some((name) => used.has(name))).forEach(include);
  return [...files];
}

const folder = path.resolve(process.argv[2]);
const notebook: Notebook = JSON.parse(fs.readFileSync(0, "utf8"));
const listing = (root: string, name: string): { name: string; code: string } => ({
  name,
  code: fs.readFileSync(path.join(root, name), "utf8"),
});
const helpers = printableHelpers(folder, [notebook]).map((file) =>
  listing(folder, path.relative(folder, file)),
);
const cells = notebook.cells.filter((cell) => cell.cell_type === "code").map(sourceOf);
const library = algorithmFiles([...cells, ...helpers.map(({ code }) => code)].join("\n")).map(
  (file) => listing(ROOT, file),
);
console.log(JSON.stringify({ helpers, library }));
