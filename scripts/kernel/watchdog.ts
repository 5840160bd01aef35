// A thread that acts while the kernel's own is busy. It takes SIGINT, has batched output sent, and
// ends the kernel when Jupyter has gone. Through Node's inspector it can have a function called in
// the middle of running code, and can stop that code. The kernel's side is in interrupts.ts.
import { Session } from "node:inspector";
import vm from "node:vm";
import { isMainThread, workerData } from "node:worker_threads";

/** The entries of the array that the two threads share. */
export const VERDICT = 0;
export const OUTPUT_PENDING = 1;

/**
 * The values of VERDICT. SIGINT makes it ASKED, and the kernel answers NONE, ASK_AGAIN or TERMINATE.
 * While UNWINDING no function may be called, since the call would be stopped in the code's place.
 */
export const [NONE, ASKED, ASK_AGAIN, TERMINATE, UNWINDING] = [0, 1, 2, 3, 4];

/** The global under which the kernel keeps the functions that the watchdog calls. */
export const HOOKS = "__psetbookWatchdog";

export interface WatchdogSettings {
  shared: Int32Array;
  parent: number;
  tickMs: number;
}

const RETRY_MS = 5;

/** Each time anew, since Node announces at its exit that a debugger is still connected. */
function post(method: string, parameters?: object): void {
  const session = new Session();
  session.connectToMainThread();
  session.post(method, parameters);
  session.disconnect();
}

const call = (hook: string): void => post("Runtime.evaluate", { expression: `${HOOKS}.${hook}()` });

function endKernel(): void {
  try {
    // Jupyter makes the kernel the leader of a group, which holds what its cells have started.
    process.kill(-process.pid, "SIGKILL");
  } catch {
    process.kill(process.pid, "SIGKILL");
  }
}

function watch({ shared, parent, tickMs }: WatchdogSettings): never {
  function step(): void {
    if (process.ppid !== parent) endKernel();
    const verdict = Atomics.load(shared, VERDICT);
    if (verdict === TERMINATE) {
      // The kernel waits for this, so it is still in the code that it judged.
      post("Runtime.terminateExecution");
      Atomics.store(shared, VERDICT, UNWINDING);
      Atomics.notify(shared, VERDICT);
    } else if (verdict === ASK_AGAIN) {
      Atomics.wait(shared, VERDICT, ASK_AGAIN, RETRY_MS);
      Atomics.store(shared, VERDICT, ASKED);
    } else {
      if (verdict === ASKED) call("judge");
      else if (verdict === NONE && Atomics.exchange(shared, OUTPUT_PENDING, 0)) call("flush");
      Atomics.wait(shared, VERDICT, verdict, tickMs);
    }
  }

  /** A script that breaks on SIGINT is the only way for a thread to hear it. */
  function repeatAcrossSignals(work: () => void): never {
    const script = new vm.Script("(function (work) { for (;;) work(); })(work)");
    for (;;) {
      try {
        Object.assign(globalThis, { work });
        script.runInThisContext({ breakOnSigint: true });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED")
          throw error;
        for (const idle of [NONE, UNWINDING]) Atomics.compareExchange(shared, VERDICT, idle, ASKED);
      }
    }
  }
  // Twice, because SIGINT ends the process at any moment when no such script is running.
  return repeatAcrossSignals(() => repeatAcrossSignals(step));
}

if (!isMainThread) watch(workerData);
