// The kernel: tslab, with the library in reach from any folder and no failure left unreported.
import "../setup/resolve-library";
import { setHost } from "../../lib/core/host";
import { CellRunner } from "./cell-runner";
import { recordFact } from "./facts";
import { notebookHost } from "./notebook-host";
import { startTslab } from "./tslab";

const runner = new CellRunner();
const kernel = startTslab(process.argv[2], runner);
setHost(notebookHost(kernel.display, (work) => runner.finishInCell(work), recordFact));

process.on("SIGINT", () => runner.interrupt());
process.on("uncaughtException", (error) => runner.fail(error));
process.on("unhandledRejection", (reason) => runner.fail(reason));

// A kernel whose Jupyter has gone would otherwise run for ever.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.exit(1), 1000).unref();
