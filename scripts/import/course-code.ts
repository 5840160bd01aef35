// From a notebook's code cells to their translation: what is dropped, moved and added on the way.
import path from "node:path";
import { isFolder } from "../notebook/paths";
import { type SourceCell, translate, type Translated, type Translation } from "../translate";
import { columnReader } from "./columns";
import { type Dropped, trimCells } from "./dropping";
import type { CourseFiles } from "./files";
import { isModuleFile, writtenBy } from "./magics";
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

/** Makes the modules that `%%writefile` cells write importable, and gives their names. */
function addWrittenModules(sources: string[], folder: string, modules: CourseModules): string[] {
  const written = sources
    .flatMap((source) => writtenBy(source) ?? [])
    .filter(({ name }) => isModuleFile(name));
  return written.map(({ name, text, appends }) => {
    const file = path.resolve(folder, name);
    modules.written.set(file, (appends ? (modules.written.get(file) ?? "") : "") + text);
    return path.normalize(name).slice(0, -3).replaceAll("/", ".");
  });
}

/**
 * Translates the notebooks of one folder together, since they share its helper files. Gives a
 * `CodeCell` for each cell of each notebook, and adds the data that they name to `files`.
 */
export async function translateCode(
  originals: Original[],
  files: CourseFiles,
): Promise<{ notebooks: CodeCell[][]; helpers: Helper[] }> {
  const [{ folder }] = originals;
  const modules = new CourseModules(folder);
  const sources = originals.map(({ cells }) =>
    cells.map((cell) => (cell.cell_type === "code" ? cell.source : "")),
  );
  // A module that a cell writes is translated even if no cell imports it.
  const imports = addWrittenModules(sources.flat(), folder, modules)
    .map((name) => `import ${name}`)
    .join("\n");

  function runsDoctests(name: string): boolean {
    const file = modules.fileOf(name);
    const tree = file && /^test|_tests?$/.test(name) && parsePython(modules.read(file));
    return !!tree && importedNames(tree).includes("doctest");
  }
  const trimmed = sources.map((own) => trimCells(own, runsDoctests));
  modules.roots.push(
    ...foldersAddedToPath(
      trimmed.flat().flatMap(({ dropped }) => dropped),
      folder,
    ),
  );
  const moduleFiles = modules.importedBy([...trimmed.flat().map(({ code }) => code), imports]);
  const moduleCode = new Map(
    moduleFiles.map((file) => {
      const [{ code }] = trimCells([modules.read(file)], runsDoctests);
      return [file, files.addNamedIn(folder, [code])[0]];
    }),
  );

  const inputs = originals.map((original, n) => {
    const moved = files.addNamedIn(
      folder,
      trimmed[n].map(({ code }) => code),
    );
    return trimmed[n].map(({ code, dropped }, k) => {
      const tests = dropped.map((one) =>
        one.kind === "Grader calls" ? testsRunBy(one.code, original) : undefined,
      );
      return {
        python: code,
        dropped: dropped.filter((_, j) => !tests[j]),
        main: moved[k] ? { source: moved[k] } : undefined,
        tests: tests.filter((test) => test !== undefined),
      };
    });
  });
  const all: SourceCell[] = [
    ...inputs.flatMap((cells) => [
      { source: "", startsNotebook: true },
      ...cells.flatMap(({ main, tests }) => (main ? [main, ...tests] : tests)),
    ]),
    { source: imports, startsNotebook: true },
  ];
  const translation = await translate({
    cells: all,
    columnsOf: columnReader((name) => files.copies.get(name)),
    findModule(name) {
      const file = modules.fileOf(name);
      return file && (moduleCode.get(file) ?? modules.read(file));
    },
  });

  const results = new Map(all.map((cell, k) => [cell, translation.cells[k]]));
  return {
    notebooks: inputs.map((cells) =>
      cells.map(({ python, dropped, main, tests }) => ({
        python,
        dropped,
        translation: main && results.get(main),
        tests: tests.map((test) => ({ python: test.source, translation: results.get(test)! })),
      })),
    ),
    helpers: translation.modules.map((module) => {
      const file = modules.fileOf(module.name);
      return { ...module, python: file ? modules.read(file) : "" };
    }),
  };
}
