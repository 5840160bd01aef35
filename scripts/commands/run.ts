import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UsageError } from "../errors";
import { findAssignments } from "../notebook/assignment";
import { allFinished, type Run, runNotebooks } from "../notebook/execute";
import { isFile } from "../notebook/paths";
import { say, shown } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";

function notebooksAt(given: string): string[] {
  if (!isFile(given)) return findAssignments(given).flatMap(({ notebooks }) => notebooks);
  if (/\.ipynb$/i.test(given)) return [path.resolve(given)];
  throw new UsageError(`"${given}" is not a notebook.`);
}

/** Writes a run's outputs into its notebook, unless that is no longer what it was `before`. */
function saveOutputs({ file, executed }: Run, before: Buffer): boolean {
  if (!fs.readFileSync(file).equals(before)) {
    say(`✗ ${shown(file)} was edited while it ran, so its outputs were not saved.`);
    return false;
  }
  writeFileAtomic.sync(file, fs.readFileSync(executed!.file));
  return true;
}

export async function run({ operands, options: { save, timeout } }: Call): Promise<number> {
  const files = [...new Set(operands.flatMap(notebooksAt))];
  const before = save ? files.map((file) => fs.readFileSync(file)) : [];
  const passed = await withScratch((scratch) =>
    allFinished(
      runNotebooks(files, { scratch, timeout }).map(async (running, k) => {
        const ran = await running;
        return !ran.failure && (!save || saveOutputs(ran, before[k]));
      }),
    ),
  );
  const failed = files.filter((_, k) => !passed[k]);
  say(`\nNotebooks: ${files.length - failed.length} passed, ${failed.length} failed`);
  for (const file of failed) say(`  ✗ ${shown(file)}`);
  return Number(failed.length > 0);
}
