// code.zip: what it takes to reproduce a build on another machine, and nothing else.
import fs from "node:fs";
import path from "node:path";
import AdmZip from "adm-zip";
import { listFiles } from "../../lib/data/walk";
import type { Assignment } from "../notebook/assignment";
import type { Run } from "../notebook/execute";
import {
  type Cell,
  hasTag,
  isHidden,
  type Notebook,
  serialise,
  sourceOf,
} from "../notebook/notebook";
import { CODE_FILE, isFile } from "../notebook/paths";
import { codeOf } from "../notebook/references";
import { isCredentialFile } from "../notebook/secrets";
import { STAND_INS_FILE, type StandIns } from "../notebook/stand-ins";
import { withModulesRenamed } from "../notebook/syntax";
import { trafficOf } from "../notebook/traffic";
import { fileList, quoted, shown } from "../report";
import { ROOT, runtimeFiles } from "../setup/sources";
import { REDIRECTS_FILE, redirectsText } from "../watch/redirects";
import { type Layout, layoutOf } from "./layout";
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
  /** The executed notebooks as it holds them, by name. */
  notebooks: Map<string, Notebook>;
  /** The user's other files in it, by their names as seen from the notebooks. */
  files: Map<string, Buffer>;
  /** The paths of the files that the run read, including those that were left out. */
  read: string[];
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
function filesToLeaveOut(
  folder: string,
  runs: Run[],
  { files }: Needs,
  notSecret: string[],
): Map<string, string> {
  const hidden = privateHelpers(
    folder,
    runs.map((run) => run.executed!.notebook),
  );
  function reason(file: string, contents: string): string | undefined {
    if (isCredentialFile(folder, file) && !notSecret.includes(path.relative(folder, file)))
      return "it is a hidden file or a credential file";
    if (hidden.includes(file)) return "only a remove-cell cell imports it";
    const { size } = fs.statSync(contents);
    return size > MAX_FILE_BYTES
      ? `it is past the limit of ${megabytes(MAX_FILE_BYTES)}`
      : undefined;
  }
  const reasons = [...files].map(([file, contents]) => [file, reason(file, contents)]);
  return new Map(reasons.filter(([, why]) => why) as [string, string][]);
}

/** Helpers keep their places relative to each other, so an absolute import becomes a relative one. */
function portable(code: string, file: string): string {
  return withModulesRenamed(code, (name) =>
    path.isAbsolute(name) ? `./${path.relative(path.dirname(file), name)}` : name,
  );
}

/** An executed notebook, with its private cells emptied. */
function notebookToShare(run: Run, leftOut: string[], warnings: string[]): Notebook {
  const { file, notebook } = run.executed!;
  const emptied = privateCells(path.dirname(run.file), notebook, leftOut);
  const cells = notebook.cells.map((cell, k): Cell => {
    const place = `${path.basename(file)}, cell ${k + 1}`;
    if (emptied.includes(cell)) {
      warnings.push(
        `code.zip leaves out ${place}: it is tagged remove-cell, and loads a file that is left out.`,
      );
      return { ...cell, source: [], ...(cell.outputs && { outputs: [] }) };
    }
    if (cell.cell_type !== "code") return cell;
    const source = portable(sourceOf(cell), run.file).split(/(?<=\n)/);
    // A hidden cell may have printed a secret, which no pattern would know.
    return { ...cell, source, outputs: isHidden(cell) ? [] : cell.outputs };
  });
  return { ...notebook, cells };
}

function standInsOf(folder: string, needs: Needs, { entryOf }: Layout): StandIns {
  const packed = new Set([...needs.files.keys(), ...needs.folders]);
  const entries = needs.glimpsed
    .filter((place) => !packed.has(place) && fs.existsSync(place))
    .filter((place) => !isFile(place) || !isCredentialFile(folder, place))
    .map((place) => [
      path.relative(entryOf(folder), entryOf(place)),
      isFile(place) ? fs.statSync(place).size : null,
    ]);
  return Object.fromEntries(entries.sort());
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
  notSecret: string[] = [],
): CodeZip {
  const cells = runs.flatMap((run) => run.executed!.notebook.cells);
  const code = codeOf(
    folder,
    cells.filter((cell) => !hasTag(cell, "skip-execution")),
  );
  const traffic = trafficOf(runs, startedAt);
  const needs = needsOf(folder, code, traffic, images);
  const warnings = [...traffic.warnings];
  if (code.modules.some(({ name = "" }) => /^(node:)?child_process$/.test(name)))
    warnings.push(
      "the code starts other programs. Of the files that they read, code.zip has those that a " +
        "command or its script names. Read any other in a cell, with fs.readFileSync.",
    );
  const leftOut = filesToLeaveOut(folder, runs, needs, notSecret);
  for (const [file, reason] of leftOut) {
    warnings.push(`code.zip leaves out ${shown(file)}: ${reason}.`);
    needs.files.delete(file);
  }

  const layout = layoutOf(folder, needs);
  const { entryOf, moves } = layout;
  const courseFiles = runs
    .flatMap((run) => run.facts)
    .filter((fact) => fact.kind === "course-file");
  const entries = new Map<string, Buffer>();
  const add = (entry: string, file: string): void => void entries.set(entry, fs.readFileSync(file));
  for (const [file, contents] of needs.files) add(entryOf(file), contents);
  for (const file of code.helpers.filter((one) => CODE_FILE.test(one) && needs.files.has(one))) {
    const text = entries.get(entryOf(file))!.toString();
    entries.set(entryOf(file), Buffer.from(portable(text, file)));
  }
  for (const file of courseFiles) add(`${COURSE_DATA}/${file.name}`, file.path);
  const seen = (entry: string): string =>
    entry.startsWith("work/") ? path.relative(entryOf(folder), entry) : entry;
  const files = new Map([...entries].map(([entry, content]) => [seen(entry), content]));
  const notebooks = new Map<string, Notebook>();
  for (const run of runs) {
    const notebook = notebookToShare(run, [...leftOut.keys()], warnings);
    entries.set(entryOf(run.file), Buffer.from(serialise(notebook)));
    notebooks.set(path.basename(run.file), notebook);
  }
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
  const standIns = standInsOf(folder, needs, layout);
  if (Object.keys(standIns).length > 0)
    entries.set(`${entryOf(folder)}/${STAND_INS_FILE}`, Buffer.from(JSON.stringify(standIns)));
  const data = courseFiles.length > 0 ? COURSE_DATA : "builtin";
  entries.set("README.md", Buffer.from(readme(name, entryOf(folder), data)));
  for (const file of runtimeFiles()) add(`psetbook/${file}`, path.join(ROOT, file));

  const archive = new AdmZip();
  for (const [entry, content] of entries) archive.addFile(entry, content).header.time = ENTRY_TIME;
  const zip = archive.toBuffer();
  warnings.push(...sizeWarnings(zip, entries));
  return { zip, contents, notebooks, files, read: [...traffic.inputs.keys()], warnings };
}
