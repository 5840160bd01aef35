// code.zip: what it takes to reproduce a build on another machine, and nothing else.
import fs from "node:fs";
import path from "node:path";
import AdmZip from "adm-zip";
import { listFiles } from "../../lib/data/walk";
import type { Assignment } from "../notebook/assignment";
import type { Run } from "../notebook/execute";
import { hasTag, serialise, sourceOf } from "../notebook/notebook";
import { isFile } from "../notebook/paths";
import { codeOf } from "../notebook/references";
import { holdsSecret, looksSecret } from "../notebook/secrets";
import { trafficOf } from "../notebook/traffic";
import { fileList, quoted, shown } from "../report";
import { ROOT, runtimeFiles } from "../setup/sources";
import { REDIRECTS_FILE, redirectsText } from "../watch/redirects";
import { layoutOf } from "./layout";
import { type Needs, needsOf } from "./needs";
import { privateCells, privateHelpers } from "./private";

const COURSE_DATA = "course-data";
/** A fixed date, so that equal contents give an equal zip. */
const ENTRY_TIME = new Date(2000, 0, 1);
const GRADESCOPE_BYTES = 100e6;
/** The zip is made in memory. */
const MAX_FILE_BYTES = 1e9;

export interface CodeZip {
  zip: Buffer;
  /** The user's files in it, for the user to look over. */
  contents: string[];
  warnings: string[];
}

function readme(name: string, folder: string, data: string): string {
  return `# Reproducing the results

You need Linux or macOS, Node 20 or later, and micromamba, mamba or conda. In this folder, run:

    node psetbook/scripts/psetbook.js build ${quoted(folder)} --data ${data}

The first run installs what it needs from conda-forge and npm into your cache folder. The PDF and
the other results are then in:

    ${quoted(`out/${name}/`)}
`;
}

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

/** Each needed file that must not be packed, with the reason. */
function filesToLeaveOut(folder: string, runs: Run[], { files }: Needs): Map<string, string> {
  const hidden = privateHelpers(
    folder,
    runs.map((run) => run.executed!.notebook),
  );
  function reason(file: string, contents: string): string | undefined {
    if (looksSecret(folder, file, contents)) return "it is hidden, or looks like a key or password";
    if (hidden.includes(file)) return "only a remove-cell cell imports it";
    const { size } = fs.statSync(contents);
    return size > MAX_FILE_BYTES
      ? `it is past the limit of ${megabytes(MAX_FILE_BYTES)}`
      : undefined;
  }
  const reasons = [...files].map(([file, contents]) => [file, reason(file, contents)]);
  return new Map(reasons.filter(([, why]) => why) as [string, string][]);
}

/** An executed notebook, with its private cells emptied. */
function notebookText(run: Run, leftOut: string[], warnings: string[]): Buffer {
  const { file, notebook } = run.executed!;
  const emptied = privateCells(path.dirname(run.file), notebook, leftOut);
  const cells = notebook.cells.map((cell, k) => {
    const place = `${path.basename(file)}, cell ${k + 1}`;
    if (emptied.includes(cell)) {
      warnings.push(`code.zip leaves out ${place}: it is hidden, and holds or loads a secret.`);
      return { ...cell, source: [], ...(cell.outputs && { outputs: [] }) };
    }
    if (cell.cell_type === "code" && holdsSecret(sourceOf(cell)))
      warnings.push(`${place} seems to show a key or password. Tag it remove-cell.`);
    return cell;
  });
  return emptied.length > 0
    ? Buffer.from(serialise({ ...notebook, cells }))
    : fs.readFileSync(file);
}

function sizeWarnings(zip: Buffer, entries: Map<string, Buffer>): string[] {
  if (zip.length <= GRADESCOPE_BYTES) return [];
  const largest = [...entries]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, 5)
    .filter(([, { length }], k) => k === 0 || length > GRADESCOPE_BYTES / 100)
    .map(([entry, { length }]) => `${entry} (${megabytes(length)})`);
  return [
    `code.zip has ${megabytes(zip.length)}, and Gradescope takes ${megabytes(GRADESCOPE_BYTES)}. ` +
      `Its largest files: ${largest.join(", ")}.`,
  ];
}

/** `images` are the files that the PDF shows, and `startedAt` is when the notebooks began to run. */
export function makeCodeZip(
  { name, folder }: Assignment,
  runs: Run[],
  images: string[],
  startedAt: number,
): CodeZip {
  const cells = runs.flatMap((run) => run.executed!.notebook.cells);
  const code = codeOf(
    folder,
    cells.filter((cell) => !hasTag(cell, "skip-execution")),
  );
  const traffic = trafficOf(runs, startedAt);
  const needs = needsOf(folder, code, traffic, images);
  const warnings = [...traffic.warnings];
  const leftOut = filesToLeaveOut(folder, runs, needs);
  for (const [file, reason] of leftOut) {
    warnings.push(`code.zip leaves out ${shown(file)}: ${reason}.`);
    needs.files.delete(file);
  }

  const { entryOf, moves } = layoutOf(folder, needs);
  const courseFiles = runs
    .flatMap((run) => run.facts)
    .filter((fact) => fact.kind === "course-file");
  const entries = new Map<string, Buffer>();
  const add = (entry: string, file: string): void => void entries.set(entry, fs.readFileSync(file));
  for (const [file, contents] of needs.files) add(entryOf(file), contents);
  for (const run of runs)
    entries.set(entryOf(run.file), notebookText(run, [...leftOut.keys()], warnings));
  for (const file of courseFiles) add(`${COURSE_DATA}/${file.name}`, file.path);
  const seen = (entry: string): string =>
    entry.startsWith("work/") ? path.relative(entryOf(folder), entry) : entry;
  const contents = [
    ...fileList([...entries.keys()].map(seen)),
    ...fileList([...needs.packages.keys()].map((place) => `${seen(entryOf(place))}/`)),
  ];

  for (const [place, real] of needs.packages) {
    for (const file of listFiles(real).filter(isFile))
      add(path.join(entryOf(place), path.relative(real, file)), file);
  }
  for (const place of needs.folders.map((place) => `${entryOf(place)}/`)) {
    if (![...entries.keys()].some((entry) => entry.startsWith(place)))
      entries.set(place, Buffer.alloc(0));
  }
  if (moves.size > 0)
    entries.set(`${entryOf(folder)}/${REDIRECTS_FILE}`, Buffer.from(redirectsText(folder, moves)));
  const data = courseFiles.length > 0 ? COURSE_DATA : "builtin";
  entries.set("README.md", Buffer.from(readme(name, entryOf(folder), data)));
  for (const file of runtimeFiles()) add(`psetbook/${file}`, path.join(ROOT, file));

  const archive = new AdmZip();
  for (const [entry, content] of entries) archive.addFile(entry, content).header.time = ENTRY_TIME;
  const zip = archive.toBuffer();
  return { zip, contents, warnings: [...warnings, ...sizeWarnings(zip, entries)] };
}
