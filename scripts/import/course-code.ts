// From a notebook's code cells to their translation: what is dropped, moved and added on the way.
import path from "node:path";
import { isFolder } from "../notebook/paths";
import { type SourceCell, translate, type Translated, type Translation } from "../translate";
import { type Dropped, trimCells } from "./dropping";
import type { CourseFiles } from "./files";
import { writtenBy } from "./magics";
import { CourseModules } from "./modules";
import { namedPaths } from "./named-paths";
import type { Original } from "./original";
import { testsRunBy } from "./otter";
import { importedNames, parsePython } from "./python";

export interface CodeCell {
  /** The Python that was translated, which is empty if all of it was dropped. */
  python: string;
  dropped: Dropped[];
  translation?: Translated;
  /** The grader's public tests that the cell ran. */
  tests: { python: string; translation: Translated }[];
}

export type Helper = Translation["modules"][number] & { python: string };

/** The folders that a statement such as `sys.path.append("code")` names. */
function foldersAddedToPath(dropped: Dropped[], folder: string): string[] {
  const trees = dropped
    .filter(({ code }) => code.startsWith("sys.path"))
    .map(({ code }) => parsePython(code));
  return namedPaths(trees)
    .filter(({ pattern }) => !path.isAbsolute(pattern))
    .map(({ pattern }) => path.join(folder, pattern))
    .filter(isFolder);
}

/** Gives one `CodeCell` for each of the notebook's cells. Adds the data that they name to `files`. */
export async function translateCode(
  original: Original,
  files: CourseFiles,
): Promise<{ cells: CodeCell[]; helpers: Helper[] }> {
  const { folder } = original;
  const sources = original.cells.map((cell) => (cell.cell_type === "code" ? cell.source : ""));
  const modules = new CourseModules(folder);
  const writtenModules = [];
  for (const { name, text, appends } of sources.flatMap((source) => writtenBy(source) ?? [])) {
    const file = path.resolve(folder, name);
    if (!/^\w+(\/\w+)*\.py$/.test(path.normalize(name))) continue;
    modules.written.set(file, (appends ? (modules.written.get(file) ?? "") : "") + text);
    writtenModules.push(path.normalize(name).slice(0, -3).replaceAll("/", "."));
  }

  function runsDoctests(name: string): boolean {
    const file = modules.fileOf(name);
    const tree = file && /^test|_tests?$/.test(name) && parsePython(modules.read(file));
    return !!tree && importedNames(tree).includes("doctest");
  }
  const trimmed = trimCells(sources, runsDoctests);
  modules.roots.push(
    ...foldersAddedToPath(
      trimmed.flatMap(({ dropped }) => dropped),
      folder,
    ),
  );
  // A module that a cell writes is translated even if no cell imports it.
  const imports = writtenModules.map((name) => `import ${name}`).join("\n");
  const own = [...trimmed.map(({ code }) => code), imports];
  const moduleFiles = modules.importedBy(own);
  const moduleCode = moduleFiles.map(
    (file) => trimCells([modules.read(file)], runsDoctests)[0].code,
  );
  const moved = files.addNamedIn(folder, [...own, ...moduleCode]);

  const inputs = trimmed.map(({ dropped }, k) => ({
    main: moved[k] ? { source: moved[k] } : undefined,
    tests: dropped.flatMap(
      ({ kind, code }) => (kind === "Grader calls" && testsRunBy(code, original)) || [],
    ),
  }));
  const all: SourceCell[] = inputs.flatMap(({ main, tests }) => [
    ...(main ? [main] : []),
    ...tests,
  ]);
  const translation = await translate({
    cells: imports ? [...all, { source: imports }] : all,
    findModule(name) {
      const file = modules.fileOf(name);
      if (!file) return undefined;
      return moduleFiles.includes(file)
        ? moved[own.length + moduleFiles.indexOf(file)]
        : modules.read(file);
    },
  });

  const results = new Map(all.map((cell, k) => [cell, translation.cells[k]]));
  return {
    cells: inputs.map(({ main, tests }, k) => ({
      python: trimmed[k].code,
      dropped: trimmed[k].dropped.filter(({ code }) => !testsRunBy(code, original)),
      translation: main && results.get(main),
      tests: tests.map((test) => ({ python: test.source, translation: results.get(test)! })),
    })),
    helpers: translation.modules.map((module) => {
      const file = modules.fileOf(module.name);
      return { ...module, python: file ? modules.read(file) : "" };
    }),
  };
}
