// Ctrl-C asks the running command to stop, so that it can end its processes and remove its drafts.
import { setMaxListeners } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Failure } from "./errors";
import { STOP_SIGNALS } from "./setup/program";

const controller = new AbortController();
export const stopping = controller.signal;
setMaxListeners(0, stopping);

/** A kernel's sockets lie in the temporary folder, and macOS allows their paths 104 bytes. */
const MAX_TEMPORARY_PATH = 70;

/** Stops this command as Ctrl-C would, should its launcher be killed without warning. */
export function stopWithLauncher(): void {
  const launcher = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === launcher) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}

/** Gives `work` a temporary folder, which is removed however the work ends. */
export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  for (const signal of STOP_SIGNALS) {
    const exitCode = 128 + os.constants.signals[signal];
    process.on(signal, () =>
      controller.abort(Object.assign(new Failure("stopped."), { exitCode })),
    );
  }
  const temporary = path.resolve(os.tmpdir());
  const fits = Buffer.byteLength(temporary) <= MAX_TEMPORARY_PATH;
  const folder = fs.mkdtempSync(path.join(fits ? temporary : "/tmp", "psetbook-"));
  try {
    return await work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
