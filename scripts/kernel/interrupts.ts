// Stopping whatever runs, wherever it is safe. The watchdog has `judge` called in the middle of the
// running code, whose stack then shows whether it may be cut short.
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isUserCode } from "./user-code";
import * as watchdog from "./watchdog";

const { VERDICT, OUTPUT_PENDING, NONE, ASKED, ASK_AGAIN, TERMINATE, UNWINDING } = watchdog;

/** A package that is half loaded would stay broken, and a message that is half sent would be lost. */
const MUST_FINISH =
  /^node:internal\/modules\/|\/lib\/core\/lazy\.js$|\/kernel\/outbox\.js$|\/node_modules\/(tslab|@tslab|zeromq)\//;

/** How long an interrupt waits for such code. */
const MAX_WAIT_MS = 60_000;
/** How many looks at the stack show that a package's work goes on, or that nothing runs. */
const LOOKS = 20;

const SHELL_STATUS_OF_SIGINT = 130;

const shared = new Int32Array(new SharedArrayBuffer(8));

export function setOutputPending(pending: boolean): void {
  Atomics.store(shared, OUTPUT_PENDING, Number(pending));
}

/** How long to wait for an interrupt that is known to be on its way, and for one that may be. */
export const SURE_MS = 2_000;
const PERHAPS_MS = 100;

let interruptsTaken = 0;
let expectedUntil = 0;

/** A signal reaches the watchdog through two other threads, which a busy machine can hold up. */
export function expectInterrupt(withinMs: number): void {
  expectedUntil = Math.max(expectedUntil, performance.now() + withinMs);
}

/**
 * Jupyter signals the kernel's children too. A child can die of it, and its cell can end, before the
 * watchdog has heard. The next cell would then be stopped. The returned function takes a child's end.
 */
export function watchChild(): (status: number | null, signal: string | null) => void {
  const takenBefore = interruptsTaken;
  return (status, signal) => {
    if (status === 0 || interruptsTaken > takenBefore) return;
    expectInterrupt(
      signal === "SIGINT" || status === SHELL_STATUS_OF_SIGINT ? SURE_MS : PERHAPS_MS,
    );
  };
}

/** Resolves once an interrupt that has come, or is expected, has taken effect. */
export async function interruptsHandled(): Promise<void> {
  while (Atomics.load(shared, VERDICT) !== NONE || performance.now() < expectedUntil)
    await sleep(5);
}

function runningFrames(): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, frames) => frames;
  Error.stackTraceLimit = Infinity;
  const frames = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return frames.filter((frame) => !frame.isAsync());
}

/** What an interrupt has seen so far. */
interface Inquiry {
  since: number;
  /** The looks that found a package at work, and those since then that found none. */
  busy: number;
  idle: number;
}

function verdictOn(scripts: string[], inquiry: Inquiry): number {
  const mustFinish = scripts.some((name) => MUST_FINISH.test(name));
  if (scripts.some(isUserCode))
    return mustFinish && performance.now() - inquiry.since < MAX_WAIT_MS ? ASK_AGAIN : TERMINATE;
  // Such as tfjs's `fit`, which goes from promise to promise, and rests in between.
  const isPackage = (name: string): boolean =>
    /^(\/|file:)/.test(name) && !name.startsWith(__dirname);
  if (mustFinish || !scripts.some(isPackage)) return ++inquiry.idle < LOOKS ? ASK_AGAIN : NONE;
  inquiry.idle = 0;
  return ++inquiry.busy < LOOKS ? ASK_AGAIN : TERMINATE;
}

/** `onInterrupt` gets the stack of the code that was stopped. */
export function startWatchdog(
  onInterrupt: (stack?: string) => void,
  flush: () => void,
  tickMs: number,
): void {
  function take(stack?: string): void {
    interruptsTaken++;
    expectedUntil = 0;
    onInterrupt(stack);
  }
  let inquiry: Inquiry | undefined;
  function judge(): void {
    if (Atomics.load(shared, VERDICT) !== ASKED) return;
    inquiry ??= { since: performance.now(), busy: 0, idle: 0 };
    const scripts = runningFrames().map((frame) => frame.getFileName() ?? "");
    const verdict = verdictOn(scripts, inquiry);
    if (verdict !== ASK_AGAIN) {
      inquiry = undefined;
      setImmediate(() => Atomics.compareExchange(shared, VERDICT, UNWINDING, NONE));
      take(new Error().stack);
    }
    Atomics.store(shared, VERDICT, verdict);
    Atomics.notify(shared, VERDICT);
    Atomics.wait(shared, VERDICT, TERMINATE);
  }
  Object.defineProperty(globalThis, watchdog.HOOKS, { value: { judge, flush } });

  // This hears SIGINT until the thread has started. While it stays, a listener that a package adds
  // does not take the signal from the thread.
  process.on("SIGINT", () => take());
  const workerData: watchdog.WatchdogSettings = { shared, parent: process.ppid, tickMs };
  new Worker(require.resolve("./watchdog"), { workerData, env: {}, execArgv: [] }).unref();
}
