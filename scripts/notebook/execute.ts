// Running notebooks headless, side by side, each in a fresh kernel.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import pLimit from "p-limit";
import type { Fact } from "../../lib/core/host";
import { indent, say, showProgress, shown } from "../report";
import { stopping } from "../stopping";
import { type Notebook, outputsOf, readNotebook, serialise, sourceOf } from "./notebook";
import { callPython } from "./python";

export interface RunSettings {
  scratch: string;
  /** Seconds for one cell. */
  timeout: number;
  /** Goes on past a cell that fails, and prints nothing. */
  keepGoing?: boolean;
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

const inTurn = pLimit(
  Math.max(1, Math.min(os.availableParallelism(), Math.floor(os.totalmem() / BYTES_PER_KERNEL))),
);

async function execute(
  file: string,
  { scratch, timeout, keepGoing = false }: RunSettings,
): Promise<Run> {
  const folder = fs.mkdtempSync(path.join(scratch, "run-"));
  const [copy, factsFile] = [path.basename(file), "facts.jsonl"].map((name) =>
    path.join(folder, name),
  );
  const notebook = readNotebook(file);
  fs.writeFileSync(copy, serialise(notebook));
  fs.writeFileSync(factsFile, "");
  const job = { notebook: copy, folder: path.dirname(file), timeout, keepGoing };
  const { result, log } = await callPython<Pick<Run, "failure">>("execute", job, {
    env: { PSETBOOK_FACTS: factsFile },
    onProgress: (done) => showProgress(shown(file), `${done}/${notebook.cells.length}`),
  });
  if (result.failure && /heap out of memory/.test(log))
    result.failure.cause += " It ran out of memory.";
  const facts = fs
    .readFileSync(factsFile, "utf8")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  return { file, executed: { file: copy, notebook: readNotebook(copy) }, facts, ...result };
}

/** The notebook, the cell with its first line, and the cause. */
function describeFailure({ file, executed, failure }: Run): string {
  const cell = executed?.notebook.cells[failure?.cell ?? -1];
  const place = cell
    ? `, cell ${failure!.cell! + 1} (${sourceOf(cell).trim().split("\n")[0].slice(0, 60)})`
    : "";
  return `${shown(file)}${place}:\n${indent(failure?.cause ?? "")}`;
}

/** The data that a notebook used, and what it wrote to stderr. */
function notes(notebook: Notebook): string[] {
  const lines = outputsOf(notebook).flatMap(({ name, text = "", metadata }) => {
    const source = metadata?.psetbook?.source;
    if (source)
      return [`${source.name}: ${source.origin === "course" ? "the course's" : "built-in"} data`];
    return name === "stderr" ? [text].flat().join("").trim().split("\n") : [];
  });
  const distinct = [...new Set(lines)];
  return distinct.length > 12 ? [...distinct.slice(0, 12), "…"] : distinct;
}

/** Never rejects, unless the command is being stopped: a failure is part of the result. */
export function runNotebook(file: string, settings: RunSettings): Promise<Run> {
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
          ...notes(run.executed!.notebook).map((note) => indent(note)),
        ].join("\n"),
      );
    return run;
  });
}

/** Like `Promise.all`, but nothing is still running when it rejects. */
export async function allFinished<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
