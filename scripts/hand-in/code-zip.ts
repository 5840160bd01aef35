// code.zip: what it takes to reproduce a build on another machine, and nothing else.
import fs from "node:fs";
import path from "node:path";
import AdmZip from "adm-zip";
import { BUILT_IN_FOLDER } from "../../lib/courses/sets/lookup";
import { type Assignment, DETAILS_FILE } from "../notebook/assignment";
import type { Run } from "../notebook/execute";
import { CODE_FILE, isFile, isInside } from "../notebook/paths";
import { codeOf, filesNamedBy } from "../notebook/references";
import { looksSecret } from "../notebook/secrets";
import { quoted, shown } from "../report";
import { ROOT, runtimeFiles } from "../setup/sources";

const COURSE_DATA = "course-data";
/** A fixed date, so that equal contents give an equal zip. */
const ENTRY_TIME = new Date(2000, 0, 1);

function readme(name: string, folder: string, data: string): string {
  return `# Reproducing the results

You need Linux or macOS, Node 20 or later, and micromamba, mamba or conda. In this folder, run:

    node psetbook/scripts/psetbook.js build ${quoted(folder)} --data ${data}

The first run installs what it needs from conda-forge and npm into your cache folder. The PDF and
the other results are then in:

    ${quoted(`out/${name}/`)}
`;
}

/** `images` are the files that the PDF shows, and `startedAt` is when the notebooks began to run. */
export function makeCodeZip(
  { name, folder }: Assignment,
  runs: Run[],
  images: string[],
  startedAt: number,
): { zip: Buffer; warnings: string[] } {
  const facts = runs.flatMap((run) => run.facts);
  const courseFiles = facts.filter((fact) => fact.kind === "course-file");
  const reads = facts
    .filter((fact) => fact.kind === "read")
    .filter((read) => !isInside(BUILT_IN_FOLDER, read.path))
    .filter((read) => !courseFiles.some((file) => file.path === read.path));
  const named = filesNamedBy(
    folder,
    codeOf(
      folder,
      runs.flatMap((run) => run.executed!.notebook.cells),
    ),
  );
  const wasWrittenByRun = (file: string): boolean => {
    const { mtimeMs } = fs.statSync(file);
    return mtimeMs >= startedAt && mtimeMs <= Date.now() && !CODE_FILE.test(file);
  };
  const inputs = [...named, ...reads.map((read) => read.path)].filter(
    (file) => isFile(file) && !wasWrittenByRun(file),
  );
  const wanted = [...new Set([path.join(folder, DETAILS_FILE), ...images, ...inputs])].filter(
    isFile,
  );

  const warnings: string[] = [];
  const files = wanted.filter((file) => {
    const isSecret =
      looksSecret(folder, file) ||
      looksSecret(path.dirname(fs.realpathSync(file)), fs.realpathSync(file));
    if (isSecret)
      warnings.push(`code.zip leaves out ${shown(file)}: by its name it is hidden or secret.`);
    return !isSecret;
  });
  const byAbsolutePath = files.filter((file) =>
    reads.some((read) => read.path === file && read.absolute),
  );
  for (const file of byAbsolutePath) {
    warnings.push(
      `${shown(file)} is read by an absolute path, which fails on another machine. Make the path relative.`,
    );
  }

  // A relative path such as ../data/x.csv must still lead to its file, so the layout is kept from
  // the nearest folder that holds them all.
  const strays = byAbsolutePath.filter((file) => !isInside(folder, file));
  let base = path.dirname(folder);
  while (!files.every((file) => strays.includes(file) || isInside(base, file)))
    base = path.dirname(base);
  const place = (file: string): string =>
    strays.includes(file)
      ? `other-data/${strays.indexOf(file) + 1}/${path.basename(file)}`
      : `work/${path.relative(base, file)}`;

  const zip = new AdmZip();
  function add(entry: string, content: Buffer): void {
    zip.addFile(entry, content).header.time = ENTRY_TIME;
  }
  add(
    "README.md",
    Buffer.from(readme(name, place(folder), courseFiles.length > 0 ? COURSE_DATA : "builtin")),
  );
  const sources = new Map([
    ...files.map((file) => [place(file), file] as const),
    ...runs.map((run) => [place(run.file), run.executed!.file] as const),
    ...courseFiles.map((file) => [`${COURSE_DATA}/${file.name}`, file.path] as const),
    ...runtimeFiles().map((file) => [`psetbook/${file}`, path.join(ROOT, file)] as const),
  ]);
  for (const [entry, file] of sources) add(entry, fs.readFileSync(file));
  return { zip: zip.toBuffer(), warnings };
}
