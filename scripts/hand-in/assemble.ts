// From an assignment's executed notebooks to the files that are handed in.
import fs from "node:fs";
import path from "node:path";
import { Failure } from "../errors";
import type { Assignment, Details } from "../notebook/assignment";
import type { Run } from "../notebook/execute";
import { serialise } from "../notebook/notebook";
import { partName } from "../notebook/parts";
import { secretValues } from "../notebook/secrets";
import { type Export, exportPdf } from "../pdf/export";
import { makeCodeZip } from "./code-zip";
import { refuseKeys, sharedIn } from "./key-scan";

export interface HandIn {
  files: Map<string, string | Buffer>;
  /** What code.zip holds of the user's. */
  packed: string[];
  warnings: string[];
}

/** One line for each question and part. A question's pages run to the end of its last part. */
function pagesText(sections: Export["sections"]): string {
  let question = "";
  const lines = sections.map(({ level, title, first, last }, k) => {
    if (level === 1) question = title;
    for (let next = k + 1; level === 1 && sections[next]?.level === 2; next++)
      last = sections[next].last;
    const name = level === 1 || !question ? title : partName({ question, title });
    return `${name}: ${first === last ? `page ${first}` : `pages ${first}-${last}`}\n`;
  });
  return lines.join("");
}

function declaredFiles(runs: Run[]): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  for (const run of runs) {
    // Within one notebook the last declaration stands. Across notebooks there is no last.
    const own = new Map(
      run.facts
        .filter((fact) => fact.kind === "hand-in")
        .map(({ name, text, encoding }) => [name, Buffer.from(text, encoding)]),
    );
    for (const [name, content] of own) {
      if (files.has(name))
        throw new Failure(
          `${path.basename(run.file)} hands in "${name}", as another notebook does.`,
        );
      files.set(name, content);
    }
  }
  return files;
}

export async function assemble(
  assignment: Assignment,
  details: Details,
  runs: Run[],
  scratch: string,
  startedAt: number,
): Promise<HandIn> {
  const result = await exportPdf({
    notebooks: new Map(runs.map((run) => [path.basename(run.file), run.executed!.notebook])),
    folder: assignment.folder,
    details,
    name: assignment.name,
    scratch: fs.mkdtempSync(path.join(scratch, "pdf-")),
  });
  const code = makeCodeZip(assignment, runs, result.files, startedAt, details.notSecret);
  const declared = declaredFiles(runs);
  // The PDF is made from what the zip holds, so this covers it too.
  await refuseKeys(
    [
      ...[...code.notebooks].flatMap(([name, notebook]) => sharedIn(name, notebook)),
      ...[...code.files, ...declared].map(([place, content]) => ({ place, content })),
    ],
    secretValues(assignment.folder, code.read),
    details.notSecret,
  );
  const files = new Map<string, string | Buffer>([
    ["writeup.pdf", result.pdf],
    ["pages.txt", pagesText(result.sections)],
    ["code.zip", code.zip],
    ...declared,
    ...[...code.notebooks].map(([name, book]) => [`notebooks/${name}`, serialise(book)] as const),
  ]);
  return { files, packed: code.contents, warnings: [...result.warnings, ...code.warnings] };
}
