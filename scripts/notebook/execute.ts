// Running notebooks headless, each in a fresh kernel, side by side where that changes nothing.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import pLimit from "p-limit";
import type { Fact } from "../../lib/core/host";
import { indent, say, showProgress, shown } from "../report";
import { ROOT } from "../setup/sources";
import { stopping } from "../stopping";
import { REDIRECTS_FILE } from "../watch/redirects";
import { describeError, errorOf, hasMetStub, isExpected, NEVER_EXPECTED } from "./errors";
import {
  hasTag,
  type Notebook,
  outputsOf,
  readNotebook,
  serialise,
  sourceOf,
  withoutOutputs,
} from "./notebook";
import { callPython } from "./python";
import { makeStandIns } from "./stand-ins";

export interface RunSettings {
  scratch: string;
  /** Seconds for one cell. */
  timeout: number;
  /** Goes on past a cell that fails, and prints nothing. */
  keepGoing?: boolean;
  /** Goes on past the cells that stop only because an answer is still a stub. */
  allowUnanswered?: boolean;
  /** Records which files the run uses, and copies each before the run changes it. */
  watchFiles?: boolean;
}

export interface Run {
  file: string;
  /** The executed copy, as far as it came. It is absent if the notebook could not be started. */
  executed?: { file: string; notebook: Notebook };
  facts: Fact[];
  /** The cell, counted from 0, and the cause. */
  failure?: { cell?: number; cause: string };
}

/** What a kernel may need: the LASSO notebook comes near it. */
const BYTES_PER_KERNEL = 3e9;

/** In a container, the machine's memory is not ours. Without a limit, the second figure is 0. */
const MEMORY = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);

const inTurn = pLimit(
  Math.max(1, Math.min(os.availableParallelism(), Math.floor(MEMORY / BYTES_PER_KERNEL))),
);

const KERNEL_SPEC = path.join(ROOT, "dist/jupyter/kernels/tslab/kernel.json");
const WATCH_FILES = `--require ${JSON.stringify(path.join(ROOT, "dist/scripts/watch/main.js"))}`;

/** The first error that no stub accounts for, in a run that went on past one. */
async function failureAfterStub(notebook: Notebook): Promise<Run["failure"]> {
  if (!hasMetStub(notebook)) return undefined;
  // This loads the compiler, which a finished notebook need not wait for.
  const { firstFailingCell } = await import("../learner/verdicts.js");
  const cell = firstFailingCell(notebook);
  return cell === undefined ? undefined : { cell, cause: "" };
}

async function execute(file: string, settings: RunSettings): Promise<Run> {
  const { timeout, keepGoing = false, allowUnanswered = false } = settings;
  const scratch = fs.mkdtempSync(path.join(settings.scratch, "run-"));
  const [copy, factsFile] = [path.basename(file), "facts.jsonl"].map((name) =>
    path.join(scratch, name),
  );
  const source = withoutOutputs(readNotebook(file));
  fs.writeFileSync(copy, serialise(source));
  fs.writeFileSync(factsFile, "");
  const isWatched =
    settings.watchFiles || fs.existsSync(path.join(path.dirname(file), REDIRECTS_FILE));
  const job = {
    notebook: copy,
    folder: path.dirname(file),
    kernelSpec: KERNEL_SPEC,
    neverExpected: NEVER_EXPECTED,
    timeout,
    keepGoing,
    allowUnanswered,
  };
  const { result, log } = await callPython<Pick<Run, "failure">>("execute", job, {
    env: {
      PSETBOOK_FACTS: factsFile,
      PSETBOOK_HEADLESS: "1",
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${isWatched ? WATCH_FILES : ""}`,
    },
    onProgress: (done) => showProgress(shown(file), `${done}/${source.cells.length}`),
  });
  const notebook = readNotebook(copy);
  const failure = (allowUnanswered && (await failureAfterStub(notebook))) || result.failure;
  if (failure) failure.cause ||= describeError(notebook, errorOf(notebook.cells[failure.cell!])!);
  if (failure && /heap out of memory/.test(log)) failure.cause += " It ran out of memory.";
  const facts = fs
    .readFileSync(factsFile, "utf8")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  return { file, executed: { file: copy, notebook }, facts, failure };
}

/** The notebook, the cell with its first line, and the cause. */
function describeFailure({ file, executed, failure }: Run): string {
  const cell = executed?.notebook.cells[failure?.cell ?? -1];
  const place = cell
    ? `, cell ${failure!.cell! + 1} (${sourceOf(cell).trim().split("\n")[0].slice(0, 60)})`
    : "";
  return `${shown(file)}${place}:\n${indent(failure?.cause ?? "")}`;
}

function uncheckedCells({ cells }: Notebook): string[] {
  return cells.flatMap((cell, k) => {
    if (cell.cell_type === "code" && hasTag(cell, "skip-execution"))
      return [
        `Warning: cell ${k + 1} is tagged skip-execution, so it was not run and not checked.`,
      ];
    const error = errorOf(cell);
    const rest = "as its tag allows. What follows the throw was not checked.";
    return error && isExpected(cell, error) ? [`Cell ${k + 1} threw ${error.ename}, ${rest}`] : [];
  });
}

/** The data that a notebook used, what it wrote to stderr, and what did not run. */
export function notesOn(notebook: Notebook): string[] {
  const lines = outputsOf(notebook).flatMap(({ name, text = "", metadata }) => {
    const source = metadata?.psetbook?.source;
    if (source)
      return [`${source.name}: ${source.origin === "course" ? "supplied" : "built-in"} data`];
    return name === "stderr" ? [text].flat().join("").trim().split("\n") : [];
  });
  const distinct = [...new Set(lines)];
  return [
    ...distinct.slice(0, 12),
    ...(distinct.length > 12 ? ["…"] : []),
    ...uncheckedCells(notebook),
  ];
}

/** Never rejects, unless the command is being stopped: a failure is part of the result. */
function runNotebook(file: string, settings: RunSettings): Promise<Run> {
  return inTurn(async () => {
    const start = performance.now();
    const run = await execute(file, settings)
      .catch((error): Run => {
        stopping.throwIfAborted();
        return { file, facts: [], failure: { cause: error.message } };
      })
      .finally(() => showProgress(shown(file)));
    if (settings.keepGoing) return run;
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    if (run.failure) say(`✗ ${describeFailure(run)}`);
    else
      say(
        [
          `✓ ${shown(file)} (${seconds} s)`,
          ...notesOn(run.executed!.notebook).map((note) => indent(note)),
        ].join("\n"),
      );
    return run;
  });
}

/**
 * Runs notebooks with the results that they would have one after the other: one that could write a
 * file runs alone, after those before it.
 */
export function runNotebooks(files: string[], settings: RunSettings): Promise<Run>[] {
  let writers: Promise<boolean[]> | undefined;
  const runs: Promise<Run>[] = [];
  async function runInTurn(file: string, k: number): Promise<Run> {
    if (k > 0) {
      // This loads the compiler, which the first notebook need not wait for.
      writers ??= import("./writers.js").then(({ mayWriteFiles }) => files.map(mayWriteFiles));
      const writes = await writers;
      await Promise.allSettled(runs.filter((_, j) => j < k && (writes[j] || writes[k])));
    }
    return runNotebook(file, settings);
  }
  new Set(files.map((file) => path.dirname(file))).forEach(makeStandIns);
  files.forEach((file, k) => runs.push(runInTurn(file, k)));
  return [...runs];
}

/** Like `Promise.all`, but nothing is still running when it rejects. */
export async function allFinished<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
