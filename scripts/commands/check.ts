import path from "node:path";
import { verdictsOf } from "../learner/verdicts";
import { findAssignment } from "../notebook/assignment";
import { allFinished, runNotebooks } from "../notebook/execute";
import { isFile } from "../notebook/paths";
import { indent, say } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";

const COLUMN = 14;

export async function check({ operands: [given], options: { timeout } }: Call): Promise<number> {
  const notebooks = isFile(given) ? [path.resolve(given)] : findAssignment(given).notebooks;
  const runs = await withScratch((scratch) =>
    allFinished(runNotebooks(notebooks, { scratch, timeout, keepGoing: true })),
  );
  const isUnfinished = runs.some((run) =>
    verdictsOf(run).some(({ status }) => status === "unanswered"),
  );
  const verdicts = runs.flatMap((run) => {
    const own = verdictsOf(run, isUnfinished);
    say(path.basename(run.file));
    for (const { name, status, details } of own) {
      say(
        [
          `  ${status}`.padEnd(COLUMN) + name,
          ...details.map((detail) => indent(detail, COLUMN + 2)),
        ].join("\n"),
      );
    }
    return own;
  });
  const totals = ["done", "failing", "unanswered", "unchecked"]
    .map((status) => `${verdicts.filter((verdict) => verdict.status === status).length} ${status}`)
    .filter((total) => total !== "0 unchecked");
  say(`\n${totals.join(", ")}`);
  return Number(verdicts.some(({ status }) => status === "failing"));
}
