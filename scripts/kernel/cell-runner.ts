// Runs one cell at a time to its true end: displays drawn, timers fired, rejections seen.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import vm from "node:vm";
import { type Rows, showTable } from "../../lib/display";
import { clearName, compileCell, type Scope } from "./cell-code";
import { describeError, interruption } from "./error-report";

/** How long a cell stays open for the timers, reads and processes that it did not await. */
const LINGER_SECONDS = 10;
const ENDING_WORK = /^(Timeout|Immediate|FSReq|CloseReq|ProcessWrap)/;

const resume = new vm.Script("step()");
const resumeContext = vm.createContext({ step: undefined });

function interruptibly<T>(step: () => T): T {
  resumeContext.step = step;
  try {
    return resume.runInContext(resumeContext, { breakOnSigint: true, displayErrors: false });
  } finally {
    resumeContext.step = undefined;
  }
}

function openWork(): number {
  return process.getActiveResourcesInfo().filter((kind) => ENDING_WORK.test(kind)).length;
}

function showValue(value: unknown): void {
  if (value === undefined || value === null) return;
  const isDanfoFrame = typeof value === "object" && "$isSeries" in value && !value.$isSeries;
  if (isDanfoFrame) showTable(value as unknown as Rows, { maxRows: 10 });
  else console.log(value);
}

export class CellRunner {
  private readonly scope: Scope = {};
  private displays: Promise<unknown>[] = [];
  /** Ends the running cell, if there is one, with an error. */
  private abort?: (error: unknown) => void;
  /** What went wrong while no cell was running. It fails the next one. */
  private stray?: { error: unknown };

  finishInCell(work: Promise<unknown>): void {
    this.displays.push(work);
  }

  interrupt(): void {
    this.abort?.(interruption());
  }

  /** Takes an error that nothing caught: a throw in a timer, or a rejection that nothing awaited. */
  fail(error: unknown): void {
    if (this.abort) return this.abort(error);
    const { ename, evalue } = describeError(error);
    const late = new Error(
      `work that an earlier cell left running failed with ${ename}: ${evalue}`,
    );
    console.error(late.message);
    this.stray = { error: late };
  }

  /** `valueName` is where the compiled cell leaves the value of its last expression. */
  async run(commonJs: string, require: unknown, valueName?: string): Promise<void> {
    await nextTurn();
    const { stray, scope } = this;
    this.stray = undefined;
    if (stray) throw stray.error;

    const { start, names } = compileCell(commonJs);
    const before = names.map((name) => [name, Object.getOwnPropertyDescriptor(scope, name)?.value]);
    for (const name of names) clearName(scope, name);
    const aborted = new Promise<never>((_, reject) => (this.abort = reject));
    aborted.catch(() => {});
    const wait = <T>(work: T): Promise<Awaited<T>> => Promise.race([aborted, work]);
    const baseline = openWork();
    try {
      const cell = start(scope, require);
      for (let next = interruptibly(() => cell.next()); !next.done;) {
        const resumption = Promise.resolve(next.value).then(
          (value) => () => cell.next(value),
          (error) => () => cell.throw(error),
        );
        next = interruptibly(await wait(resumption));
      }
      if (valueName) showValue(await wait(scope[valueName]));
      await this.settle(wait, baseline);
    } catch (error) {
      // A failed cell declares nothing, so names that it was to replace keep their old values.
      Object.assign(scope, Object.fromEntries(before));
      await Promise.allSettled(this.displays.splice(0));
      await nextTurn();
      throw error;
    } finally {
      if (valueName) delete scope[valueName];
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
