// What a build that has passed still leaves to its user.
import path from "node:path";
import { missingFrom, missingFromHelper } from "../learner/answers";
import { verdictsOf } from "../learner/verdicts";
import { type Details, DETAILS_FILE } from "../notebook/assignment";
import { errorOf, isExpected } from "../notebook/errors";
import type { Run } from "../notebook/execute";
import { partName, partsOf } from "../notebook/parts";
import { printableHelpers } from "../notebook/references";

/** The places that only the user can fill, one line for each part or helper file. */
export function stillToFill(folder: string, { author = "" }: Details, runs: Run[]): string[] {
  const missing: [place: string, what: string[]][] = [];
  if (![author].flat().join("").trim()) missing.push([DETAILS_FILE, ["author"]]);
  for (const { file, executed } of runs) {
    const name = path.basename(file);
    for (const part of partsOf(executed!.notebook, name))
      missing.push([`${name}, ${partName(part)}`, missingFrom(part)]);
  }
  const notebooks = runs.map((run) => run.executed!.notebook);
  for (const file of printableHelpers(folder, notebooks))
    missing.push([path.relative(folder, file), missingFromHelper(file)]);
  return missing
    .filter(([, what]) => what.length > 0)
    .map(([place, what]) => `${place}: ${what.join(", ")}`);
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

/** In a build that has passed, a cell can only have stopped at a stub. */
export function unfinishedCells(runs: Run[]): string[] {
  return runs.flatMap(({ file, executed }) => {
    const numbers = executed!.notebook.cells.flatMap((cell, k) => {
      const error = errorOf(cell);
      return error && !isExpected(cell, error) ? k + 1 : [];
    });
    if (numbers.length === 0) return [];
    const cells = `${numbers.length === 1 ? "cell" : "cells"} ${numbers.join(", ")}`;
    return (
      `${path.basename(file)}, ${cells} stopped at code that is not written yet, ` +
      "so later results may be incomplete."
    );
  });
}
