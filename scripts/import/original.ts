// What a course hands out: Python notebooks, in either format that is still in use, and scripts.
import fs from "node:fs";
import path from "node:path";
import { Failure, UsageError } from "../errors";
import { naturalOrder } from "../notebook/assignment";
import { type Cell, checkCells, readJson, sourceOf } from "../notebook/notebook";
import { isFile, isFolder } from "../notebook/paths";
import { checkCodeLength, CourseModules, readPython } from "./modules";
import { cellsOfScript, mainOf } from "./script";

export interface OriginalCell extends Cell {
  source: string;
  metadata: { tags?: string[]; nbgrader?: { solution?: boolean; grade?: boolean } };
}

export interface Original {
  name: string;
  folder: string;
  cells: OriginalCell[];
  /** The public tests in an otter notebook's metadata, by the name of their question. */
  tests?: Record<string, unknown>;
}

interface Stored {
  cells?: Cell[];
  worksheets?: { cells?: (Cell & { input?: string[]; level?: number })[] }[];
  metadata?: {
    kernelspec?: { language?: string };
    language_info?: { name?: string };
    otter?: { tests?: Record<string, unknown> };
  };
}

const ADVICE = "Name a course's .ipynb or .py file.";
const isScript = (file: string): boolean => /\.py$/i.test(file);

/** Format 3 has worksheets, cells that are headings, and code under `input`. */
function cellsOfFormat3(worksheets: NonNullable<Stored["worksheets"]>): Cell[] {
  return worksheets
    .flatMap((sheet) => sheet?.cells ?? [])
    .map((cell) => {
      if (cell?.cell_type !== "heading") return { ...cell, source: cell?.input ?? cell?.source };
      const title = sourceOf(cell).replaceAll("\n", " ");
      return { ...cell, cell_type: "markdown", source: `${"#".repeat(cell.level ?? 1)} ${title}` };
    });
}

function readNotebook(file: string): Original {
  const name = path.basename(file);
  const noNotebook = (cause: string): Error =>
    new Failure(`${name} is not a Jupyter notebook: ${cause}. ${ADVICE}`);
  let stored: Stored;
  try {
    stored = Object(readJson(file));
  } catch {
    throw noNotebook("it is not valid JSON, so it may be a web page or an incomplete download");
  }
  const { worksheets, metadata } = stored;
  const cells = Array.isArray(worksheets) ? cellsOfFormat3(worksheets) : stored.cells;
  if (!Array.isArray(cells) || cells.length === 0) throw noNotebook("it has no cells");
  checkCells(name, cells);
  const language = metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "python";
  if (!/python/i.test(language))
    throw new Failure(`${name} is written in ${language}, and --from takes Python notebooks.`);
  const code = cells.filter(({ cell_type }) => cell_type === "code").map(sourceOf);
  checkCodeLength(name, code.join("").length);
  return {
    name,
    folder: path.dirname(file),
    tests: metadata?.otter?.tests,
    cells: cells.map((cell) => ({
      ...cell,
      source: sourceOf(cell).replace(/\r\n?/g, "\n"),
      // otter's notebooks often carry nbgrader's marks from an earlier year.
      metadata: metadata?.otter ? {} : (cell.metadata ?? {}),
    })),
  };
}

function readScript(file: string): Original {
  const cells = cellsOfScript(readPython(file));
  return { name: path.basename(file), folder: path.dirname(file), cells };
}

/** A folder stands for its notebooks or, if it has none, for its scripts. */
function filesAt(place: string): string[] {
  if (isFile(place)) return [path.resolve(place)];
  if (!isFolder(place)) throw new UsageError(`there is no file "${place}". ${ADVICE}`);
  const files = fs
    .readdirSync(place)
    .filter((name) => !name.startsWith("."))
    .sort(naturalOrder)
    .map((name) => path.resolve(place, name));
  const notebooks = files.filter((file) => /\.ipynb$/i.test(file));
  const found = notebooks.length > 0 ? notebooks : files.filter(isScript);
  if (found.length === 0) throw new UsageError(`"${place}" has no Python file in it. ${ADVICE}`);
  return found;
}

/** A script that another file imports is a helper. Only its main block becomes a notebook. */
export function readOriginals(places: string[]): Original[] {
  const files = [...new Set(places.flatMap(filesAt))];
  const originals = files.map((file) => (isScript(file) ? readScript(file) : readNotebook(file)));
  const imports = originals.map(({ folder, cells }) => {
    const code = cells.filter(({ cell_type }) => cell_type === "code");
    return files.some(isScript) ? new CourseModules(folder).importedBy(code.map(sourceOf)) : [];
  });
  const kept = originals.flatMap((original, k): Original[] => {
    const isHelper = imports.some(
      (found, j) => found.includes(files[k]) && !imports[k].includes(files[j]),
    );
    if (!isHelper) return original.cells.length > 0 ? [original] : [];
    const main = mainOf(readPython(files[k]));
    if (!main) return [];
    const source = `from ${path.parse(files[k]).name} import *\n\n${main}`;
    return [{ ...original, cells: [{ cell_type: "code", metadata: {}, source }] }];
  });
  if (kept.length === 0) throw new Failure(`${originals[0].name} is empty. ${ADVICE}`);
  return kept;
}
