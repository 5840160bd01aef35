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
import { type Part, partName, partsOf } from "../notebook/parts";
import { printableHelpers } from "../notebook/references";
import { declaredBy, parse } from "../notebook/syntax";
import { count } from "../report";
import { missingFrom, missingFromHelper } from "./answers";
import { checkingCells } from "./checks";

/** A part has the first of these that holds for it. */
const STATUSES = ["failing", "unanswered", "unchecked", "done"] as const;
export type Status = (typeof STATUSES)[number];

export interface Verdict {
  name: string;
  status: Status;
  details: string[];
}

const NO_EVIDENCE: Omit<Verdict, "name"> = {
  status: "unchecked",
  details: [
    'it has no check, and no answer in a cell tagged "solution"',
    'if it has nothing to answer, tag one of its cells "provided"',
  ],
};

/** A cell that failed or is unanswered, and that later cells wait for. */
interface Origin {
  index: number;
  hasFailed: boolean;
}

interface Problem {
  cell?: Cell;
  status: Status;
  detail: string;
  origin?: Origin;
}

/** The names whose absence is all that an error complains of. */
function missingNames({ ename, evalue = "" }: CellOutput): string[] {
  if (ename !== "CompileError" && ename !== "ReferenceError") return [];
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

/** One mistake is one failure: the cells that fail only for lack of its results wait for it. */
function problemsOf(notebook: Notebook, failure?: Run["failure"]): Problem[] {
  /** For each name that a cell could not declare, the cell where the trouble began. */
  const lost = new Map<string, Origin>();
  function problemsAt(cell: Cell, k: number): Problem[] {
    const only = (status: Status, detail: string, origin?: Origin): Problem[] => [
      { cell, status, detail, origin },
    ];
    if (failure && k === (failure.cell ?? k))
      return only("failing", `cell ${k + 1}: ${failure.cause}`);
    if (failure && k > failure.cell!)
      return only("unchecked", `not checked: the run stopped at cell ${failure.cell! + 1}`);
    if (hasTag(cell, "skip-execution"))
      return only("unchecked", `not checked: cell ${k + 1} is tagged skip-execution`);
    const error = errorOf(cell);
    if (!error) return [];
    if (isExpected(cell, error)) return only("done", `cell ${k + 1} threw, as its tag allows`);
    if (error.ename === "Unanswered") return only("unanswered", error.evalue!);
    const missing = [...new Set(missingNames(error))];
    if (missing.length === 0 || !missing.every((name) => lost.has(name)))
      return failuresOf(notebook, k, error);
    const origins = missing.map((name) => lost.get(name)!);
    const origin = origins.find(({ hasFailed }) => hasFailed) ?? origins[0];
    const needs = `needs ${missing.join(", ")}, and so waits for cell ${origin.index + 1}`;
    return origin.hasFailed
      ? only("unchecked", `not checked: it ${needs}, which failed`, origin)
      : only("unanswered", `it ${needs}, which is unanswered`, origin);
  }
  return notebook.cells.flatMap((cell, index) => {
    if (cell.cell_type !== "code") return [];
    const problems = problemsAt(cell, index);
    const { status, origin } = problems[0] ?? {};
    const hasStopped = origin || status === "failing" || status === "unanswered";
    for (const name of parse(sourceOf(cell)).statements.flatMap(declaredBy)) {
      if (hasStopped) lost.set(name, origin ?? { index, hasFailed: status === "failing" });
      else lost.delete(name);
    }
    return problems;
  });
}

/** The index of the first cell that fails for a reason other than a stub. */
export function firstFailingCell(notebook: Notebook): number | undefined {
  const first = problemsOf(notebook).find(({ status }) => status === "failing");
  return first && notebook.cells.indexOf(first.cell!);
}

function toFillIn(missing: string[]): Problem[] {
  return missing.map((what) => ({ status: "unanswered", detail: `to fill in: ${what}` }));
}

function checksPassed(cells: Cell[]): number {
  return cells.flatMap((cell) => cell.outputs ?? []).filter((out) => out.metadata?.psetbook?.check)
    .length;
}

function judge(part: Part, problems: Problem[], checking: Set<Cell>): Verdict {
  const missing = missingFrom(part);
  // A stub that a check has called is reported once.
  const isRepeat = ({ detail }: Problem): boolean =>
    missing.some((name) => detail === `${name} is not written yet`);
  const met = problems.filter(
    (problem) => part.cells.includes(problem.cell!) && !isRepeat(problem),
  );
  const own = [...met, ...toFillIn(missing)];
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
    missing.length === 0 &&
    part.cells.some((cell) => isSolution(cell) && cell.cell_type === type);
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

/** A section such as an introduction, which is marked as having nothing to answer. */
const isProvided = ({ cells }: Part): boolean => cells.some((cell) => hasTag(cell, "provided"));

export function verdictsOf(run: Run): Verdict[] {
  const name = path.basename(run.file);
  if (!run.executed) return [{ name, status: "failing", details: [run.failure!.cause] }];
  const { notebook } = run.executed;
  const [problems, checking] = [problemsOf(notebook, run.failure), checkingCells(notebook)];
  const parts = partsOf(notebook, name);
  const verdicts = parts.flatMap((part, k): Verdict | [] => {
    const verdict = judge(part, problems, checking);
    if (verdict.status !== "done" || part.cells.some(isSolution)) return verdict;
    // The lines that open a question are listed only if they are all of it, or have something to say.
    if (!part.title && k + 1 < parts.length && (parts[k + 1].title || part.question === name))
      return [];
    if (checksPassed(part.cells) > 0) return verdict;
    return isProvided(part) ? [] : { ...verdict, ...NO_EVIDENCE };
  });
  if (verdicts.length > 0 || parts.some(isProvided)) return verdicts;
  return [{ name, ...NO_EVIDENCE }];
}

/** A verdict for each imported file that still has a stub or a placeholder. */
export function helperVerdicts(folder: string, notebooks: Notebook[]): Verdict[] {
  return printableHelpers(folder, notebooks).flatMap((file): Verdict | [] => {
    const details = toFillIn(missingFromHelper(file)).map(({ detail }) => detail);
    if (details.length === 0) return [];
    return { name: path.relative(folder, file), status: "unanswered", details };
  });
}
