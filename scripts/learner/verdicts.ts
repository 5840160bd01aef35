// What a run says about each part of a notebook.
import path from "node:path";
import type { Run } from "../notebook/execute";
import { type Cell, isSolution, sourceOf } from "../notebook/notebook";
import { HEADING, type Part, partName, partsOf } from "../notebook/parts";
import { count } from "../report";
import { declaredBy, parse } from "../notebook/syntax";

export const STATUSES = ["done", "failing", "unanswered"] as const;
export type Status = (typeof STATUSES)[number];

export interface Verdict {
  name: string;
  status: Status;
  details: string[];
}

interface Problem {
  status: Status;
  detail: string;
}

/** A cell that fails loses what it declares, so a later one may fail only for want of that. */
function problemsByCell({ executed, failure }: Run): Map<Cell, Problem> {
  const problems = new Map<Cell, Problem>();
  const lost = new Map<string, Status>();
  executed!.notebook.cells.forEach((cell, k) => {
    if (cell.cell_type !== "code") return;
    const { ename, evalue = "" } =
      cell.outputs?.find(({ output_type }) => output_type === "error") ?? {};
    const complaints =
      ename === "CompileError" ? evalue.split("\n").filter((line) => !line.startsWith(" ")) : [];
    const missing = complaints.map(
      (line) => /(?:Cannot find name|shorthand property) '([^']+)'/.exec(line)?.[1] ?? "",
    );
    let problem: Problem | undefined;
    if (failure && k >= (failure.cell ?? 0)) {
      problem = {
        status: "failing",
        detail: k === failure.cell ? `cell ${k + 1}: ${failure.cause}` : "not run",
      };
    } else if (ename === "Unanswered") {
      problem = { status: "unanswered", detail: evalue };
    } else if (missing.length > 0 && missing.every((name) => lost.has(name))) {
      const status = missing.every((name) => lost.get(name) === "unanswered")
        ? "unanswered"
        : "failing";
      problem = {
        status,
        detail: `needs ${[...new Set(missing)].join(", ")}, from a cell that is ${status}`,
      };
    } else if (ename) {
      problem = {
        status: "failing",
        detail: `cell ${k + 1}: ${ename === "CheckFailed" ? "" : `${ename}: `}${evalue}`,
      };
    }
    if (problem) problems.set(cell, problem);
    for (const name of parse(sourceOf(cell)).statements.flatMap(declaredBy)) {
      if (problem) lost.set(name, problem.status);
      else lost.delete(name);
    }
  });
  return problems;
}

/** What is missing from the solution cells themselves, whether or not any check has noticed. */
function omissions({ cells, gaps }: Part): string[] {
  const solutions = cells.filter(isSolution).map(sourceOf);
  const isEmpty = (source: string): boolean =>
    source.split("\n").every((line) => !line.trim() || HEADING.test(line));
  const stubs = solutions.flatMap((source) => [
    ...source.matchAll(/^(?!\s*\/\/).*\bunanswered\("([^"]*)"\)/gm),
  ]);
  return [
    ...stubs.map(([, name]) => `${name} is not written yet`),
    ...gaps.map((gap) => `to fill in: ${gap}`),
    ...(solutions.some(isEmpty) ? ["an answer's cell is empty"] : []),
  ];
}

function judge(part: Part, problems: Map<Cell, Problem>): Verdict {
  const own: Problem[] = [
    ...part.cells.flatMap((cell) => problems.get(cell) ?? []),
    ...omissions(part).map((detail) => ({ status: "unanswered" as const, detail })),
  ];
  const status =
    own.find((problem) => problem.status === "failing")?.status ?? own[0]?.status ?? "done";
  const passed = part.cells
    .flatMap((cell) => cell.outputs ?? [])
    .filter((output) => output.metadata?.psetbook?.check).length;
  const isWritten =
    part.gaps.length === 0 &&
    part.cells.some(
      (cell) => isSolution(cell) && cell.cell_type === "markdown" && sourceOf(cell).trim(),
    );
  const details = [
    ...new Set(own.map(({ detail }) => detail)),
    ...(passed > 0 ? [`${count(passed, "check")} passed`] : []),
    ...(isWritten ? ["written answer present, not judged"] : []),
  ];
  return { name: partName(part), status, details };
}

export function verdictsOf(run: Run): Verdict[] {
  const name = path.basename(run.file);
  if (!run.executed) return [{ name, status: "failing", details: [run.failure!.cause] }];
  const problems = problemsByCell(run);
  const parts = partsOf(run.executed.notebook, name);
  // The lines that open a question are listed only if they are all of it, or have something to say.
  return parts.flatMap((part, k) => {
    const verdict = judge(part, problems);
    const opensQuestion =
      !part.title && k + 1 < parts.length && (parts[k + 1].title || part.question === name);
    return opensQuestion && verdict.status === "done" && !part.cells.some(isSolution)
      ? []
      : [verdict];
  });
}
