import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { prepareReports, report, type Result } from "../ci/results";
import { findNotebooks } from "../notebook/assignment";
import { allFinished, notesOn, type Run, runNotebooks } from "../notebook/execute";
import { say, shown } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";

/**
 * Why a run failed, if it did. Given the notebook's text from `before` the run, this also saves the
 * outputs into it, unless it has been edited since.
 */
function finish({ file, executed, failure }: Run, before?: Buffer): string | undefined {
  if (failure)
    return failure.cell == null ? failure.cause : `cell ${failure.cell + 1}: ${failure.cause}`;
  if (!before) return undefined;
  if (!fs.readFileSync(file).equals(before)) {
    const cause = `${shown(file)} was edited while it ran, so its outputs were not saved.`;
    say(`✗ ${cause}`);
    return cause;
  }
  writeFileAtomic.sync(file, fs.readFileSync(executed!.file));
  return undefined;
}

function resultOf({ file, executed }: Run, cause?: string): Result {
  const names = { file: shown(file), name: path.basename(file) };
  if (cause !== undefined) return { ...names, status: "failing", fails: true, details: [cause] };
  return { ...names, status: "passed", fails: false, details: notesOn(executed!.notebook) };
}

export async function run(call: Call): Promise<number> {
  const { save, timeout } = call.options;
  const files = findNotebooks(call.operands);
  prepareReports(call.options);
  const before = save ? files.map((file) => fs.readFileSync(file)) : [];
  const results = await withScratch((scratch) =>
    allFinished(
      runNotebooks(files, { scratch, timeout }).map(async (running, k) => {
        const ran = await running;
        return resultOf(ran, finish(ran, before[k]));
      }),
    ),
  );
  const failed = results.filter(({ fails }) => fails);
  say(`\nNotebooks: ${files.length - failed.length} passed, ${failed.length} failed`);
  for (const { file } of failed) say(`  ✗ ${file}`);
  return report(call, ["passed", "failing"], results);
}
