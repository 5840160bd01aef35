// Running one contestant in a process of its own, and the peers' environment.
import type { StdioOptions } from "node:child_process";
import path from "node:path";
import { lazy } from "../../lib/core/lazy";
import { Failure } from "../errors";
import { createEnvironment, packagesIn } from "../setup/conda";
import { findPlaces } from "../setup/places";
import { runProgram } from "../setup/program";
import { performMissing } from "../setup/set-up";
import { fingerprint, ROOT } from "../setup/sources";
import { searchPath } from "../setup/variables";
import type { Job, Row, Work } from "./job";

export const OURS = "psetbook";
export const THREADS = 2;
const ENVIRONMENT_FILE = "scripts/bench/environment.yml";
const prefix = path.join(findPlaces().home, `bench-${fingerprint([ENVIRONMENT_FILE])}`);

export const peerProgram = (name: string): string => path.join(prefix, "bin", name);

export function installPeers(): Promise<void> {
  const step = {
    title: "The benchmark's peers",
    stamp: path.join(prefix, ".psetbook"),
    key: prefix,
    run: () => createEnvironment(prefix, packagesIn(path.join(ROOT, ENVIRONMENT_FILE))),
  };
  return performMissing([step], `${prefix}.lock`);
}

/** Runs a command of one tool's, and gives what it printed. */
export async function runAs(
  tool: string,
  [program, ...args]: string[],
  { cwd, job }: { cwd?: string; job?: Job } = {},
): Promise<string> {
  // A peer gets none of psetbook's Jupyter or memory settings.
  const forPeer = {
    PATH: searchPath("PATH", path.join(prefix, "bin")),
    OMP_NUM_THREADS: String(THREADS),
    MALLOC_MMAP_THRESHOLD_: undefined,
    MALLOC_TRIM_THRESHOLD_: undefined,
    GLIBC_TUNABLES: undefined,
    OPENBLAS_THREAD_TIMEOUT: undefined,
    JUPYTER_CONFIG_PATH: undefined,
    PYTHONPATH: undefined,
  };
  const env = {
    ...process.env,
    // On both sides, OpenBLAS chooses its own best code.
    OPENBLAS_NUM_THREADS: String(THREADS),
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
    ...(tool === OURS ? { TF_NUM_INTRAOP_THREADS: String(THREADS) } : forPeer),
    PSETBOOK_BENCH_JOB: job && JSON.stringify(job),
  };
  let output = "";
  // A job's output is its result, and a command's is shown only if it fails.
  const stdio: StdioOptions = ["ignore", "pipe", job ? "inherit" : "pipe"];
  const status = await runProgram(program, args, { cwd, env, stdio }, (piece) => (output += piece));
  if (status !== 0) throw new Failure(`${tool} exited with ${status}.\n${output}`);
  return output;
}

function commandOf(tool: string): string[] {
  if (tool === OURS) return [process.execPath, path.join(__dirname, "ours.js")];
  const [program, script] = ["ranger", "glmnet"].includes(tool)
    ? ["Rscript", "peers.R"]
    : ["python", "peers.py"];
  return [peerProgram(program), path.join(ROOT, "scripts/bench", script)];
}

/** A row that times one function of jobs/, whose input is made when it is first needed. */
export function functionRow(
  { repeats, ...row }: Omit<Row, "measure"> & { repeats: number },
  makeWork: () => Work,
): Row {
  const work = lazy(makeWork);
  return {
    ...row,
    async measure(tool) {
      const job = { ...work(), tool, threads: THREADS, repeats };
      // A process's peak memory starts at its parent's, so its parent is a shell.
      const command = ["sh", "-c", '"$@"; exit', "sh", ...commandOf(tool)];
      return JSON.parse(await runAs(tool, command, { job }));
    },
  };
}
