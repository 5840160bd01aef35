// npm run bench [-- NAME… --data DIR]: psetbook and its peers in turn, on the same data.
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { formatNumber, median } from "../../lib";
import { exitWith, Failure, UsageError } from "../errors";
import { createEnvironment, packagesIn } from "../setup/conda";
import { homeFolder } from "../../lib/core/folders";
import { runProgram } from "../setup/program";
import { performMissing } from "../setup/set-up";
import { fingerprint, ROOT } from "../setup/sources";
import { searchPath } from "../setup/variables";
import { withScratch } from "../stopping";
import type { Job, Result } from "./job";
import { workloads } from "./workloads";

const THREADS = 2;
const ENVIRONMENT_FILE = "scripts/bench/environment.yml";
const prefix = path.join(homeFolder(), `bench-${fingerprint([ENVIRONMENT_FILE])}`);

function installPeers(): Promise<void> {
  const run = (): Promise<void> =>
    createEnvironment(prefix, packagesIn(path.join(ROOT, ENVIRONMENT_FILE)));
  const step = {
    title: "scikit-learn, ranger and glmnet",
    stamp: path.join(prefix, ".psetbook"),
    key: prefix,
    run,
  };
  return performMissing([step], `${prefix}.lock`);
}

async function measure(job: Job): Promise<Result> {
  const text = JSON.stringify(job);
  const peer = (program: string, script: string): string[] => [
    path.join(prefix, "bin", program),
    path.join(ROOT, "scripts/bench", script),
  ];
  let command = [...peer("python", "peers.py"), text];
  if (job.tool === "psetbook") command = [process.execPath, path.join(__dirname, "ours.js"), text];
  if (["ranger", "glmnet"].includes(job.tool)) command = peer("Rscript", "peers.R");
  const limits = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS"].map(
    (name) => [name, String(THREADS)],
  );
  // Rscript would split a job on its command line.
  const env = {
    ...process.env,
    ...Object.fromEntries(limits),
    PATH: searchPath("PATH", path.join(prefix, "bin")),
    PSETBOOK_BENCH_JOB: text,
  };
  let output = "";
  const status = await runProgram(
    command[0],
    command.slice(1),
    { env, stdio: ["ignore", "pipe", "inherit"] },
    (piece) => (output += piece),
  );
  if (status !== 0) throw new Failure(`${job.tool} exited with ${status}.`);
  return JSON.parse(output);
}

function tableRow(title: string, tool: string, result: Result, ours: Result): string {
  const first = ({ seconds }: Result): number => seconds[0];
  const typical = ({ seconds }: Result): number => median(seconds.slice(1));
  const time = (of: typeof first): string =>
    `${of(result).toPrecision(3)} s${result === ours ? "" : ` (${(of(result) / of(ours)).toFixed(1)}×)`}`;
  const memory = result.peakBytes ? `${Math.round(result.peakBytes / 1e6)} MB` : "";
  const quality =
    result.quality < 2 && result.quality > 0.5
      ? result.quality.toFixed(3)
      : formatNumber(result.quality, 7);
  return `| ${[title, `${tool} ${result.version}`, time(typical), time(first), memory, quality].join(" | ")} |`;
}

async function main(scratch: string): Promise<void> {
  const { values, positionals: names } = parseArgs({
    options: { data: { type: "string" } },
    allowPositionals: true,
  });
  process.env.PSETBOOK_DATA = values.data ?? "builtin";
  const all = workloads(scratch);
  const unknown = names.find((name) => !all.some((workload) => workload.name === name));
  if (unknown)
    throw new UsageError(
      `there is no row "${unknown}". The rows are ${all.map(({ name }) => name).join(", ")}.`,
    );
  await installPeers();
  const chosen = all.filter(({ name }) => names.length === 0 || names.includes(name));
  const works = chosen.map((workload) => workload.prepare());

  console.log(
    `\n${os.cpus()[0].model}, ${THREADS} threads each. A ratio is the peer's time over ours.\n`,
  );
  console.log(
    "| Work | Tool | Median | First call | Peak memory | Quality |\n|---|---|--:|--:|--:|--:|",
  );
  for (const [k, { title, peers, repeats }] of chosen.entries()) {
    const run = (tool: string): Promise<Result> =>
      measure({ ...works[k], tool, threads: THREADS, repeats });
    const ours = await run("psetbook");
    console.log(tableRow(title, "psetbook", ours, ours));
    for (const tool of peers) console.log(tableRow("", tool, await run(tool), ours));
  }
}

withScratch(main).catch(exitWith);
