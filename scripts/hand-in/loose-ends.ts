// What a build that has passed still leaves to its user.
import path from "node:path";
import { stubsIn } from "../learner/stubs";
import { verdictsOf } from "../learner/verdicts";
import { type Details, DETAILS_FILE } from "../notebook/assignment";
import type { Run } from "../notebook/execute";
import { partName, partsOf } from "../notebook/parts";

/** The places that only the user can fill, one line for each part. */
export function stillToFill({ author = "" }: Details, runs: Run[]): string[] {
  const gaps = runs.flatMap(({ file, executed }) =>
    partsOf(executed!.notebook, path.basename(file)).flatMap((part) => {
      const wanted = [...new Set([...part.gaps, ...stubsIn(part.cells)])].join(", ");
      return wanted ? `${path.basename(file)}, ${partName(part)}: ${wanted}` : [];
    }),
  );
  return [author].flat().join("").trim() ? gaps : [`${DETAILS_FILE}: author`, ...gaps];
}

export function uncheckedParts(runs: Run[]): string[] {
  return runs.flatMap((run) =>
    verdictsOf(run).flatMap(({ name, status, details }) => {
      const reason = details.find((detail) => detail.startsWith("not checked"));
      return reason && status === "unchecked"
        ? `${path.basename(run.file)}, ${name} was ${reason}.`
        : [];
    }),
  );
}
