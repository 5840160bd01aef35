// The kernel: tslab, with the library in reach from any folder and no failure left unreported.
import { saveCompileCache } from "./compile-cache";
import "../setup/resolve-library";
import { setHost } from "../../lib/core/host";
import { CellRunner } from "./cell-runner";
import { recordFact } from "./facts";
import { setOutputPending, startWatchdog } from "./interrupts";
import { notebookHost } from "./notebook-host";
import { BATCH_MS, Outbox } from "./outbox";
import { Session } from "./session";
import { silenceTfjsWarnings } from "./tfjs";
import { startTslab } from "./tslab";

// Deep enough to reach the user's frames from inside a package.
Error.stackTraceLimit = 100;
// Packages, tfjs among them, use parts of Node that a notebook's author can do nothing about.
process.noDeprecation = true;
silenceTfjsWarnings();

const runner = new CellRunner();
const failCell = process.env.PSETBOOK_HEADLESS ? (error: Error) => runner.stop(error) : undefined;
const outbox = new Outbox(setOutputPending, failCell);
const session = new Session(runner);
setHost(notebookHost(outbox, runner, recordFact));

startWatchdog(
  (stack) => runner.interrupt(stack),
  () => outbox.flushUnlessBusy(),
  BATCH_MS,
);
process.on("exit", () => outbox.flush());

startTslab(process.argv[2], session, outbox).then(() => {
  process.on("uncaughtException", (error) => runner.fail(error));
  process.on("unhandledRejection", (reason) => runner.fail(reason));
  session.warmUp();
  saveCompileCache();
});
