// What a run says about each part of a notebook.
import path from "node:path";
import { describeError, errorOf, isExpected, throwingCell } from "../notebook/errors";
import type { Run } from "../notebook/execute";
import {
  type Cell,
  type CellOutput,
  hasTag,
  isSolution,
  type Notebook,
  sourceOf,
} from "../notebook/notebook";
import { hasOnlyHeadings, type Part, partName, partsOf } from "../notebook/parts";
import { declaredBy, parse } from "../notebook/syntax";
import { count } from "../report";
import { checkingCells } from "./checks";
import { stubsIn } from "./stubs";

/** A part has the first of these that holds for it. */
const STATUSES = ["failing", "unanswered", "unchecked", "done"] as const;
export type Status = (typeof STATUSES)[number];

export interface Verdict {
  name: string;
  status: Status;
  details: string[];
}

interface Problem {
  cell?: Cell;
  status: Status;
  detail: string;
}

/** The names whose absence is all that the compiler complains of. */
function missingNames({ ename, evalue = "" }: CellOutput): string[] {
  if (ename !== "CompileError") return [];
  const complaints = evalue.split("\n").filter((line) => !line.startsWith(" "));
  return complaints.map(
    (line) => /(?:Cannot find name|shorthand property) '([^']+)'/.exec(line)?.[1] ?? "",
  );
}

/** An error fails the cell that met it, and an earlier answer whose code threw it. */
function failuresOf(notebook: Notebook, k: number, error: CellOutput): Problem[] {
  const isCheck = error.ename === "CheckFailed";
  const blamed = isCheck ? k : (throwingCell(notebook, error) ?? k);
  const cause = describeError(notebook, error).replace(/^CheckFailed: /, "");
  const answer = notebook.cells[blamed];
  const cells = [notebook.cells[k], ...(blamed !== k && isSolution(answer) ? [answer] : [])];
  return cells.map((cell) => ({ cell, status: "failing", detail: `cell ${blamed + 1}: ${cause}` }));
}

/** A cell that fails loses what it declares, so a later one may fail only for want of that. */
function problemsOf({ executed, failure }: Run): Problem[] {
  const { notebook } = executed!;
  const lost = new Map<string, Status>();
  function problemsAt(cell: Cell, k: number): Problem[] {
    const only = (status: Status, detail: string): Problem[] => [{ cell, status, detail }];
    if (failure && k >= (failure.cell ?? 0))
      return only(
        "failing",
        k === (failure.cell ?? k) ? `cell ${k + 1}: ${failure.cause}` : "not run",
      );
    if (hasTag(cell, "skip-execution"))
      return only("unchecked", `not checked: cell ${k + 1} is tagged skip-execution`);
    const error = errorOf(cell);
    if (!error) return [];
    if (isExpected(cell, error)) return only("done", `cell ${k + 1} threw, as its tag allows`);
    if (error.ename === "Unanswered") return only("unanswered", error.evalue!);
    const missing = [...new Set(missingNames(error))];
    if (missing.length === 0 || !missing.every((name) => lost.has(name)))
      return failuresOf(notebook, k, error);
    const isWaiting = missing.every((name) => lost.get(name) === "unanswered");
    const status = isWaiting ? "unanswered" : "failing";
    return only(status, `needs ${missing.join(", ")}, from a cell that is ${status}`);
  }
  return notebook.cells.flatMap((cell, k) => {
    if (cell.cell_type !== "code") return [];
    const problems = problemsAt(cell, k);
    const { status = "done" } = problems[0] ?? {};
    for (const name of parse(sourceOf(cell)).statements.flatMap(declaredBy)) {
      if (status === "failing" || status === "unanswered") lost.set(name, status);
      else lost.delete(name);
    }
    return problems;
  });
}

/** What is missing from the answers themselves, whether or not any check has noticed. */
function omissions({ cells, gaps }: Part): Problem[] {
  const isEmpty = (cell: Cell): boolean => hasOnlyHeadings(sourceOf(cell));
  return [
    ...stubsIn(cells).map((name) => `${name} is not written yet`),
    ...gaps.map((gap) => `to fill in: ${gap}`),
    ...(cells.filter(isSolution).some(isEmpty) ? ["an answer's cell is empty"] : []),
  ].map((detail) => ({ status: "unanswered", detail }));
}

function checksPassed(cells: Cell[]): number {
  return cells.flatMap((cell) => cell.outputs ?? []).filter((out) => out.metadata?.psetbook?.check)
    .length;
}

function judge(part: Part, problems: Problem[], checking: Set<Cell>): Verdict {
  const own = [...problems.filter(({ cell }) => part.cells.includes(cell!)), ...omissions(part)];
  const passed = checksPassed(part.cells);
  const idle = part.cells.filter((cell) => checking.has(cell) && checksPassed([cell]) === 0);
  if (idle.length > 0 && own.every(({ status }) => status === "done")) {
    const status = passed > 0 && own.length === 0 ? "done" : "unchecked";
    own.push({
      status,
      detail: `not checked: the checks of ${count(idle.length, "cell")} never ran`,
    });
  }
  const status =
    STATUSES.find((first) => own.some((problem) => problem.status === first)) ?? "done";
  const hasAnswer = (type: string): boolean =>
    status !== "unanswered" &&
    part.gaps.length === 0 &&
    part.cells.some((cell) => isSolution(cell) && cell.cell_type === type && sourceOf(cell).trim());
  const details = [
    ...new Set(own.map(({ detail }) => detail)),
    ...(passed > 0 ? [`${count(passed, "check")} passed`] : []),
    ...(status === "done" && passed === 0 && hasAnswer("code")
      ? ["its code ran, with no check"]
      : []),
    ...(hasAnswer("markdown") ? ["written answer present, not judged"] : []),
  ];
  return { name: partName(part), status, details };
}

/** A part with no answer or check of its own is not done while its assignment `isUnfinished`. */
export function verdictsOf(run: Run, isUnfinished = false): Verdict[] {
  const name = path.basename(run.file);
  if (!run.executed) return [{ name, status: "failing", details: [run.failure!.cause] }];
  const { notebook } = run.executed;
  const [problems, checking] = [problemsOf(run), checkingCells(notebook)];
  const parts = partsOf(notebook, name);
  const verdicts = parts.map((part) => judge(part, problems, checking));
  return parts.flatMap((part, k): Verdict | [] => {
    const verdict = verdicts[k];
    if (verdict.status !== "done" || part.cells.some(isSolution)) return verdict;
    // The lines that open a question are listed only if they are all of it, or have something to say.
    if (!part.title && k + 1 < parts.length && (parts[k + 1].title || part.question === name))
      return [];
    if (!isUnfinished || checksPassed(part.cells) > 0) return verdict;
    return { ...verdict, status: "unchecked", details: ["it has no answer or check of its own"] };
  });
}
