import fs from "node:fs";
import path from "node:path";
import { Failure, UsageError } from "../errors";
import { assemble } from "../hand-in/assemble";
import { stillToFill, uncheckedParts, unfinishedCells } from "../hand-in/loose-ends";
import { checkTarget, hasResults, publish } from "../hand-in/publish";
import {
  type Assignment,
  assignmentsIn,
  BUNDLED,
  type Details,
  DETAILS_FILE,
  findAssignments,
  readDetails,
} from "../notebook/assignment";
import { allFinished, type Run, runNotebooks } from "../notebook/execute";
import { isFolder } from "../notebook/paths";
import { count, indent, say, showProgress, shown } from "../report";
import { stopping, withScratch } from "../stopping";
import type { Call } from "../usage";

function chooseAssignments(operands: string[]): Assignment[] {
  if (operands.length > 0) {
    const named = operands.flatMap(findAssignments);
    return [...new Map(named.map((assignment) => [assignment.folder, assignment])).values()];
  }
  if (fs.existsSync(DETAILS_FILE)) return findAssignments(".");
  const own = isFolder("notebooks") ? assignmentsIn(path.resolve("notebooks")) : [];
  return own.length > 0 ? own : assignmentsIn(BUNDLED);
}

/** Builds one assignment, and gives the lines that tell the user what was written. */
async function buildOne(
  assignment: Assignment,
  details: Details,
  target: string,
  running: Promise<Run>[],
  { scratch, startedAt }: { scratch: string; startedAt: number },
): Promise<string[]> {
  const runs = await allFinished(running);
  const failed = runs.filter((run) => run.failure).map((run) => path.basename(run.file));
  if (failed.length > 0)
    throw new Failure(
      `${failed.length} of ${count(runs.length, "notebook")} failed: ${failed.join(", ")}.`,
    );

  showProgress(assignment.name, "PDF");
  const { files, packed, warnings } = await assemble(
    assignment,
    details,
    runs,
    scratch,
    startedAt,
  ).finally(() => showProgress(assignment.name));
  await publish(target, files);
  const gaps = stillToFill(assignment.folder, details, runs);
  return [
    ...[...files.keys()]
      .filter((name) => !name.startsWith("notebooks/"))
      .map((name) => shown(path.join(target, name))),
    `code.zip holds psetbook's source, and: ${packed.join(", ")}`,
    ...[...warnings, ...uncheckedParts(runs), ...unfinishedCells(runs)].map(
      (warning) => `Warning: ${warning}`,
    ),
    ...(gaps.length > 0 ? ["Still yours to fill in:", ...gaps.map((gap) => `  - ${gap}`)] : []),
  ];
}

export async function build({ operands, options }: Call): Promise<number> {
  const assignments = chooseAssignments(operands);
  const targets = assignments.map(({ name }) => path.resolve(options.out ?? "out", name));
  const twice = targets.find((target, k) => targets.indexOf(target) !== k);
  if (twice)
    throw new UsageError(
      `two assignments would both be written to "${shown(twice)}". Build them apart.`,
    );
  targets.forEach(checkTarget);
  const details = assignments.map(readDetails);
  assignments.forEach(({ name, notebooks }) =>
    say(`Building ${name}: ${count(notebooks.length, "notebook")}`),
  );

  const outcomes = await withScratch((scratch) => {
    const startedAt = Date.now();
    const notebooks = assignments.flatMap((assignment) => assignment.notebooks);
    const running = runNotebooks(notebooks, {
      scratch,
      timeout: options.timeout,
      watchFiles: true,
      allowUnanswered: true,
    });
    return Promise.allSettled(
      assignments.map((assignment, k) => {
        const own = running.splice(0, assignment.notebooks.length);
        return buildOne(assignment, details[k], targets[k], own, { scratch, startedAt });
      }),
    );
  });
  outcomes.forEach((outcome, k) => {
    const { name } = assignments[k];
    if (outcome.status === "fulfilled")
      return say(`\nBuilt ${name}:\n${indent(outcome.value.join("\n"), 2)}`);
    const state = hasResults(targets[k])
      ? `The files in ${shown(targets[k])} are old: they are from an earlier build.`
      : "Nothing was written.";
    console.error(`\n${name} was not built: ${outcome.reason.message}\n${state}`);
  });
  stopping.throwIfAborted();
  return Number(outcomes.some(({ status }) => status === "rejected"));
}
