// A course's Python notebook, in either of the formats that are still handed out.
import path from "node:path";
import { Failure, UsageError } from "../errors";
import { type Cell, checkCells, readJson, sourceOf } from "../notebook/notebook";
import { isFile } from "../notebook/paths";

export interface OriginalCell extends Cell {
  source: string;
  metadata: { tags?: string[]; nbgrader?: { solution?: boolean; grade?: boolean } };
}

export interface Original {
  name: string;
  folder: string;
  cells: OriginalCell[];
}

interface Stored {
  cells?: Cell[];
  worksheets?: { cells?: (Cell & { input?: string[]; level?: number })[] }[];
  metadata?: {
    kernelspec?: { language?: string };
    language_info?: { name?: string };
    otter?: unknown;
  };
}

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

export function readOriginal(file: string): Original {
  if (!isFile(file))
    throw new UsageError(`there is no file "${file}". Name a course's .ipynb file.`);
  const name = path.basename(file);
  const noNotebook = (cause: string): Error =>
    new Failure(`${name} is not a Jupyter notebook: ${cause}. Name a course's .ipynb file.`);
  let stored: Stored;
  try {
    stored = Object(readJson(file));
  } catch {
    throw noNotebook("it is not whole JSON, as a script, a web page or a cut-off download is not");
  }
  const { worksheets, metadata } = stored;
  const cells = Array.isArray(worksheets) ? cellsOfFormat3(worksheets) : stored.cells;
  if (!Array.isArray(cells) || cells.length === 0) throw noNotebook("it has no cells");
  checkCells(name, cells);
  const language = metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "python";
  if (!/python/i.test(language))
    throw new Failure(`${name} is written in ${language}, and --from takes Python notebooks.`);
  return {
    name,
    folder: path.dirname(path.resolve(file)),
    cells: cells.map((cell) => ({
      ...cell,
      source: sourceOf(cell).replace(/\r\n?/g, "\n"),
      // otter's notebooks often carry nbgrader's marks from an earlier year.
      metadata: metadata?.otter ? {} : (cell.metadata ?? {}),
    })),
  };
}
