// The files that go with a starter: those that its cells name, and the data that the run reads.
import path from "node:path";
import { listFiles } from "../../lib/data/walk";
import { MACRO_FILE } from "../../lib/display/mathjax";
import { type Assignment, DETAILS_FILE } from "../notebook/assignment";
import { errorOf } from "../notebook/errors";
import { allFinished, runNotebooks, type RunSettings } from "../notebook/execute";
import { type Cell, isHidden, isSolution, type Notebook, sourceOf } from "../notebook/notebook";
import { CODE_FILE, isFile, isInside, realPath } from "../notebook/paths";
import { codeOf, filesNamedBy } from "../notebook/references";
import { textsIn } from "../notebook/syntax";
import { type Traffic, trafficOf } from "../notebook/traffic";
import { mayWriteFiles } from "../notebook/writers";
import { say, shown } from "../report";

const ANSWER_NAME = /solution|answer|(^|[^a-z])(sols?|solns?|key)([^a-z]|$)/i;

/** As a whole name: "data.csv" does not name "a.csv". */
function isNamedIn(prose: string, name: string): boolean {
  const spellings = [name, encodeURI(name)].map((text) => text.replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(`(?<![\\w./-])(\\./)?(${spellings.join("|")})(?!\\.?[\\w/-])`).test(prose);
}

/** Whether the cells could lead to a file, by a whole path or by one that they put together. */
function couldReach(folder: string, cells: Cell[]): (file: string) => boolean {
  const { trees } = codeOf(folder, cells);
  const lists = trees.some(({ text }) => /\b(readdir|opendir|glob)/.test(text));
  const pieces = trees
    .flatMap(textsIn)
    .flatMap((text) => text.split(/[/*]/))
    .filter((piece) => piece.length > 1);
  return (file) => lists || pieces.some((piece) => path.relative(folder, file).includes(piece));
}

async function watchRun({ notebooks }: Assignment, settings: RunSettings): Promise<Traffic> {
  say("Running the assignment, to see which files it reads.");
  const startedAt = Date.now();
  const runs = await allFinished(
    runNotebooks(notebooks, { ...settings, keepGoing: true, watchFiles: true }),
  );
  for (const { file, failure, executed } of runs) {
    if (failure || executed!.notebook.cells.some(errorOf))
      say(`Warning: a cell of ${shown(file)} failed, so a file that it needs may be missing.`);
  }
  return trafficOf(runs, startedAt);
}

/**
 * Gives absolute paths, some of which may lie outside the assignment's folder, each with the place of
 * its contents as they were before any run.
 */
export async function companionFiles(
  assignment: Assignment,
  originals: Notebook[],
  starters: Notebook[],
  settings: RunSettings,
): Promise<Map<string, string>> {
  const { folder } = assignment;
  const cells = originals.flatMap((notebook) => notebook.cells);
  const remaining = starters.flatMap((notebook) => notebook.cells);
  const isCandidate = (file: string): boolean =>
    isFile(file) && !/\.ipynb$/i.test(file) && file !== path.join(folder, DETAILS_FILE);
  const files = listFiles(folder).filter(isCandidate);
  const prose = remaining
    .filter((cell) => cell.cell_type !== "code")
    .map(sourceOf)
    .join("\n")
    .replace(/<!--[^]*?-->/g, "");
  const named = new Set([
    path.join(folder, MACRO_FILE),
    ...filesNamedBy(folder, codeOf(folder, remaining)),
    ...files.filter((file) => isNamedIn(prose, path.relative(folder, file))),
  ]);

  // Only a run can tell an answer's data from its results, or follow a path that is computed.
  const byAnswers = couldReach(
    folder,
    cells.filter((cell) => isSolution(cell) || isHidden(cell)),
  );
  const byOthers = couldReach(folder, remaining);
  const writes = assignment.notebooks.some(mayWriteFiles);
  const isInDoubt = (file: string): boolean =>
    (writes && named.has(file)) ||
    (!CODE_FILE.test(file) && (byAnswers(file) || (byOthers(file) && !named.has(file))));
  const traffic = files.some(isInDoubt) ? await watchRun(assignment, settings) : undefined;
  const read = traffic?.inputs.keys() ?? [];
  const namedByAnswers = filesNamedBy(folder, codeOf(folder, cells.filter(isSolution)));
  const { helpers } = codeOf(folder, cells);
  const hidden = filesNamedBy(folder, codeOf(folder, cells.filter(isHidden)));
  const data = [...read, ...namedByAnswers.filter((file) => !isInside(folder, file))].filter(
    (file) =>
      (files.includes(file) || namedByAnswers.includes(file)) &&
      !CODE_FILE.test(file) &&
      !/\/package\.json$/.test(file) &&
      !ANSWER_NAME.test(path.relative(folder, file)) &&
      (namedByAnswers.includes(file) || !(hidden.includes(file) || helpers.includes(file))),
  );
  // A log that the run adds to holds earlier runs' results.
  const results = new Set([
    ...(traffic?.products ?? []),
    ...(traffic?.uses ?? [])
      .filter((use) => use.kind === "append" && !traffic!.inputs.has(use.path))
      .map((use) => realPath(use.path)),
  ]);
  const wanted = [...new Set([...named, ...data])]
    .filter((file) => isCandidate(file) && !results.has(realPath(file)))
    .sort();
  return new Map(wanted.map((file) => [file, traffic?.inputs.get(file) ?? file]));
}
