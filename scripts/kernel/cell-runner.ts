// Runs one cell at a time to its true end: displays drawn, timers fired, rejections seen.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { endCell } from "../../lib/core/host";
import { lazy } from "../../lib/core/lazy";
import { abandonWaitingCode } from "./checkpoints";
import { describeError, interruption, placedHere } from "./error-report";
import { expectInterrupt, interruptsHandled, SURE_MS } from "./interrupts";
import { recoverTfjs } from "./tfjs";

/** How long a cell stays open for the timers, reads and processes that it did not await. */
const LINGER_SECONDS = 10;
const ENDING_WORK = /^(Timeout|Immediate|FSReq|CloseReq|ProcessWrap)/;

const display = lazy((): typeof import("../../lib/display/value") =>
  module.require("../../lib/display/value"),
);

function openWork(): number {
  return process.getActiveResourcesInfo().filter((kind) => ENDING_WORK.test(kind)).length;
}

/** Calls `work` with nothing of ours beneath it, since an interrupt unwinds the whole stack. */
function onOwnStack(work: () => unknown): Promise<unknown> {
  return new Promise((resolve, reject) =>
    setImmediate(() => (async () => work())().then(resolve, reject)),
  );
}

/** Gives an interrupt that has come the time to abort the running cell. */
const uninterrupted = (): Promise<void> => interruptsHandled().then(() => nextTurn());

export class CellRunner {
  cellsStarted = 0;
  private displays: Promise<unknown>[] = [];
  /** Ends the running cell, if there is one, with an error. */
  private abort?: (error: unknown) => void;
  /** What went wrong while no cell was running. It fails the next one. */
  private stray?: { error: unknown };

  /** Why the kernel has interrupted itself. */
  private stopReason?: Error;

  finishInCell(work: Promise<unknown>): void {
    this.displays.push(placedHere(work));
  }

  /** Ends the running code with this error, as an interrupt would: `console.log` ignores a throw. */
  stop(reason: Error): void {
    this.stopReason = reason;
    expectInterrupt(SURE_MS);
    process.kill(process.pid, "SIGINT");
  }

  /** `stack` is where the code was stopped. */
  interrupt(stack?: string): void {
    abandonWaitingCode();
    // A drawing that was cut short never settles.
    this.displays = [];
    const { abort, stopReason } = this;
    this.stopReason = undefined;
    // An interrupt may drop the promise jobs that are already queued, so this one waits a turn.
    setImmediate(() => {
      recoverTfjs();
      abort?.(stopReason ? Object.assign(stopReason, { stack }) : interruption(stack));
    });
  }

  /** Takes an error that nothing caught: a throw in a timer, or a rejection that nothing awaited. */
  fail(error: unknown): void {
    if (this.abort) return this.abort(error);
    const { ename, evalue } = describeError(error);
    const late = new Error(
      `work that an earlier cell left running failed with ${ename}: ${evalue}`,
    );
    console.error(late.message);
    this.stray = { error: Object.assign(late, { stack: (error as Error)?.stack }) };
  }

  /** `prepare` compiles the cell, and returns the way to start it. */
  async run(prepare: () => () => unknown): Promise<void> {
    // An interrupt that was meant for the last cell must not stop this one.
    await uninterrupted();
    const { stray } = this;
    this.stray = undefined;
    if (stray) throw stray.error;

    this.cellsStarted++;
    const aborted = new Promise<never>((_, reject) => (this.abort = reject));
    aborted.catch(() => {});
    const wait = <T>(work: Promise<T>): Promise<T> => Promise.race([aborted, work]);
    try {
      const start = prepare();
      // A cell that was interrupted while it was compiled does not start.
      await wait(uninterrupted());
      const baseline = openWork();
      const value = await wait(onOwnStack(start));
      if (value !== undefined) await wait(onOwnStack(() => display().showValue(value)));
      await wait(onOwnStack(endCell));
      await this.settle(wait, baseline);
      await wait(uninterrupted());
    } catch (thrown) {
      // A child's death by an interrupt can come before the interrupt, which is then the real cause.
      const error = await wait(uninterrupted()).then(
        () => thrown,
        (cause) => cause,
      );
      const interrupted = new Promise((resolve) => (this.abort = resolve));
      // The cell's own error is the one to report, even if its open figures cannot be drawn either.
      await Promise.race([interrupted, onOwnStack(endCell).catch(() => {})]);
      await Promise.race([interrupted, Promise.allSettled(this.displays.splice(0))]);
      await nextTurn();
      throw error;
    } finally {
      this.abort = undefined;
    }
  }

  private async settle(wait: <T>(work: Promise<T>) => Promise<T>, baseline: number): Promise<void> {
    for (let waited = 0; ; waited += 5) {
      while (this.displays.length > 0) await wait(Promise.all(this.displays.splice(0)));
      // Node reports a rejection that nothing handles between two turns of the event loop.
      await wait(nextTurn());
      if (this.displays.length === 0 && openWork() <= baseline) return;
      if (waited >= 1000 * LINGER_SECONDS) {
        return console.warn(
          `Warning: after ${LINGER_SECONDS} s this cell's timer or process still runs. Await it, or its result may be lost.`,
        );
      }
      await wait(sleep(5));
    }
  }
}
