// The Python half of psetbook runs as a process that answers in JSON lines on a pipe of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { Failure } from "../errors";
import { stopping } from "../stopping";

/**
 * Runs a module of `psetbook_jupyter` on a job, and gives its result. The process ends, with its
 * kernel, as soon as its stdin closes: on request, or because this process has died.
 */
export async function callPython<Result>(
  module: string,
  job: object,
  options: { env?: NodeJS.ProcessEnv; onProgress?: (done: number) => void } = {},
): Promise<{ result: Result; log: string }> {
  stopping.throwIfAborted();
  // -P keeps a user's random.py or json.py, in the current folder, from replacing Python's own.
  const child = spawn("python", ["-P", "-m", `psetbook_jupyter.${module}`, JSON.stringify(job)], {
    env: { ...process.env, ...options.env },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    detached: true,
  });
  const stop = (): void => void child.stdin.destroy();
  stopping.addEventListener("abort", stop);
  let log = "";
  let result: Result | undefined;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (log = (log + text).slice(-20_000)));
  }
  createInterface({ input: child.stdio[3] as Readable }).on("line", (line) => {
    const message = JSON.parse(line);
    if ("progress" in message) options.onProgress?.(message.progress);
    else result = message.result;
  });
  // A process that a cell has detached could hold the two log pipes open for ever.
  await Promise.all([once(child, "exit"), once(child.stdio[3] as Readable, "close")]);
  for (const stream of child.stdio) stream?.destroy();
  stopping.removeEventListener("abort", stop);
  stopping.throwIfAborted();
  if (result === undefined)
    throw new Failure(`Jupyter stopped: ${log.trim().split("\n").at(-1) || "it was killed."}`);
  return { result, log };
}
