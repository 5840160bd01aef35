import path from "node:path";
import { prepareReports, report, type Result } from "../ci/results";
import { helperVerdicts, type Status, type Verdict, verdictsOf } from "../learner/verdicts";
import { findNotebooks } from "../notebook/assignment";
import { allFinished, type Run, runNotebooks } from "../notebook/execute";
import { indent, say, shown } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";

const COLUMN = 14;
const STATUSES: Status[] = ["done", "failing", "unanswered", "unchecked"];

/** The verdicts on one folder's notebooks and on their helpers, by the path of each file. */
function verdictsIn(folder: string, runs: Run[]): [file: string, verdicts: Verdict[]][] {
  const notebooks = runs.flatMap(({ executed }) => executed?.notebook ?? []);
  const entries = runs.map((run): [string, Verdict[]] => [run.file, verdictsOf(run)]);
  for (const verdict of helperVerdicts(folder, notebooks))
    entries.push([path.join(folder, verdict.name), [verdict]]);
  return entries;
}

export async function check(call: Call): Promise<number> {
  const { timeout, strict } = call.options;
  const notebooks = findNotebooks(call.operands);
  prepareReports(call.options);
  const runs = await withScratch((scratch) =>
    allFinished(runNotebooks(notebooks, { scratch, timeout, keepGoing: true })),
  );
  const folders = Map.groupBy(runs, ({ file }) => path.dirname(file));
  const results: Result[] = [];
  for (const [file, verdicts] of [...folders].flatMap((entry) => verdictsIn(...entry))) {
    say(folders.size > 1 ? shown(file) : path.basename(file));
    for (const { name, status, details } of verdicts) {
      say(`  ${status}`.padEnd(COLUMN) + name);
      for (const detail of details) say(indent(detail, COLUMN + 2));
      const fails = strict ? status !== "done" : status === "failing";
      results.push({ file: shown(file), name, status, fails, details });
    }
  }
  const totals = STATUSES.map(
    (status) => `${results.filter((result) => result.status === status).length} ${status}`,
  );
  say(`\n${totals.filter((total) => total !== "0 unchecked").join(", ")}`);
  return report(call, STATUSES, results);
}
