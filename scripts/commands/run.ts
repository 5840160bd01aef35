import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UsageError } from "../errors";
import { findAssignments } from "../notebook/assignment";
import { allFinished, runNotebook, type RunSettings } from "../notebook/execute";
import { isFile } from "../notebook/paths";
import { say, shown } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";

function notebooksAt(given: string): string[] {
  if (!isFile(given)) return findAssignments(given).flatMap(({ notebooks }) => notebooks);
  if (/\.ipynb$/i.test(given)) return [path.resolve(given)];
  throw new UsageError(`"${given}" is not a notebook.`);
}

/** Says whether the notebook ran, and was saved if that was asked for. */
async function runOne(file: string, save: boolean, settings: RunSettings): Promise<boolean> {
  const before = fs.readFileSync(file);
  const { executed, failure } = await runNotebook(file, settings);
  if (failure || !save) return !failure;
  if (!fs.readFileSync(file).equals(before)) {
    say(`✗ ${shown(file)} was edited while it ran, so its outputs were not saved.`);
    return false;
  }
  writeFileAtomic.sync(file, fs.readFileSync(executed!.file));
  return true;
}

export async function run({ operands, options: { save = false, timeout } }: Call): Promise<number> {
  const files = [...new Set(operands.flatMap(notebooksAt))];
  const passed = await withScratch((scratch) =>
    allFinished(files.map((file) => runOne(file, save, { scratch, timeout }))),
  );
  const failed = files.filter((_, k) => !passed[k]);
  say(`\nNotebooks: ${files.length - failed.length} passed, ${failed.length} failed`);
  for (const file of failed) say(`  ✗ ${shown(file)}`);
  return Number(failed.length > 0);
}
