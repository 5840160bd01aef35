// The .ipynb format, as far as the commands need it.
import fs from "node:fs";
import path from "node:path";
import type { DataSource } from "../../lib/core/host";
import { Failure } from "../errors";

export interface CellOutput {
  output_type: string;
  name?: string;
  text?: string | string[];
  ename?: string;
  evalue?: string;
  traceback?: string[];
  data?: Record<string, unknown>;
  metadata?: {
    [mime: string]: unknown;
    psetbook?: {
      source?: DataSource;
      check?: unknown;
      status?: boolean;
      caption?: string;
      repeatsCaption?: boolean;
    };
  };
}

export interface Cell {
  cell_type: string;
  id?: string;
  source: string | string[];
  metadata: { tags?: string[] };
  outputs?: CellOutput[];
  execution_count?: number | null;
  attachments?: Record<string, unknown>;
}

export interface Notebook {
  cells: Cell[];
  metadata: { kernelspec?: { name?: string; language?: string } };
  nbformat: number;
  nbformat_minor: number;
}

/** A place that is left for the user, as in `[Fill in: signature]`. */
export const GAP = /\[Fill in:? *([^\]]*)\]/gi;

export function sourceOf(cell: Cell): string {
  return [cell.source].flat().join("");
}

export function hasTag(cell: Cell, tag: string): boolean {
  return cell.metadata?.tags?.includes(tag) ?? false;
}

export function isSolution(cell: Cell): boolean {
  return hasTag(cell, "solution");
}

/** A cell that runs, but is for nobody else to read. */
export function isHidden(cell: Cell): boolean {
  return hasTag(cell, "remove-cell");
}

export function outputsOf(notebook: Notebook): CellOutput[] {
  return notebook.cells.flatMap((cell) => cell.outputs ?? []);
}

export function readJson(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(fs.readFileSync(file)));
  } catch (error) {
    throw new Failure(`${path.basename(file)} cannot be read: ${(error as Error).message}`);
  }
}

function faultOf(cell: Cell): string | undefined {
  const isText = (value: unknown): boolean => typeof value === "string";
  if (!isText(cell?.cell_type)) return 'has no "cell_type"';
  if (![cell.source].flat().every(isText)) return 'has no "source"';
  const tags = cell.metadata?.tags ?? [];
  return Array.isArray(tags) && tags.every(isText)
    ? undefined
    : "has tags that are not a list of words";
}

/** Throws unless each cell has what the format requires. */
export function checkCells(name: string, cells: Cell[]): void {
  cells.forEach((cell, k) => {
    const fault = faultOf(cell);
    if (fault) throw new Failure(`${name}, cell ${k + 1} ${fault}. Fix it in a text editor.`);
  });
}

export function readNotebook(file: string): Notebook {
  const notebook = readJson(file) as Notebook;
  const name = path.basename(file);
  if (!Array.isArray(notebook?.cells))
    throw new Failure(`${name} is not a Jupyter notebook of format 4.`);
  checkCells(name, notebook.cells);
  const language = notebook.metadata?.kernelspec?.language ?? "typescript";
  if (/^(type|java)script$/i.test(language)) return notebook;
  throw new Failure(
    `${name} is a ${language} notebook. Choose the TypeScript kernel for it, or move it.`,
  );
}

export function withoutOutputs(notebook: Notebook): Notebook {
  const cells = notebook.cells.map((cell) => {
    const metadata = { ...cell.metadata, execution: undefined };
    const emptied = cell.cell_type === "code" && { outputs: [], execution_count: null };
    return { ...cell, metadata, ...emptied };
  });
  return { ...notebook, cells, metadata: notebook.metadata ?? {} };
}

/** The text of a notebook file, laid out as Jupyter saves it. */
export function serialise(notebook: Notebook): string {
  const wellFormed = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  return `${JSON.stringify(notebook, wellFormed, 1)}\n`;
}
