// Errors as Jupyter shows them: the cause, then each of the user's frames, and none of ours.
import { inspect, types } from "node:util";
import { withoutGuards } from "./guards/temporaries";
import { withHint } from "./hints/run-time";
import { type Frame, userFrames } from "./user-code";
import { asWritten } from "./variables";

export type ErrorReport = { ename: string; evalue: string; traceback: string[] };

/** What the compiler has against a line. One without a label is in the running cell. */
export type Complaint = { label?: string; line: number; text: string; message: string };

const MAX_QUOTED_LENGTH = 160;
const MAX_FRAMES = 30;
const MAX_CAUSES = 3;

/** Stack traces for what has none that reaches the user's code. */
const places = new WeakMap<object, string>();
let lastThrown: { value: unknown; stack: string } | undefined;

const isError = (value: unknown): value is Error =>
  types.isNativeError(value) || value instanceof Error;

/** Notes where something that is not an Error is thrown. */
export function notePlace<T>(value: T): T {
  if (!isError(value)) lastThrown = { value, stack: new Error().stack! };
  return value;
}

/** If `work` fails far from the user's code, its error is placed at the line that started it. */
export function placedHere<T>(work: Promise<T>): Promise<T> {
  const here = new Error();
  work.catch((error) => isError(error) && places.set(error, here.stack!));
  return work;
}

/** `stack` is where the code was when it was stopped. */
export function interruption(stack = ""): Error {
  return Object.assign(new Error("the cell was stopped"), { name: "Interrupted", stack });
}

function quote(text: string): string {
  const line = text.trim();
  return line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}…` : line;
}

export function compileError(complaints: Complaint[]): Error {
  const lines = complaints.flatMap(({ label, line, text, message }, k) => {
    const next = complaints[k + 1];
    const said = `${label ? `${label}, ` : ""}line ${line}: ${message}`;
    const endsLine = next?.line !== line || next.label !== label;
    return endsLine && text.trim() ? [said, `    ${quote(text)}`] : said;
  });
  return Object.assign(new Error(lines.join("\n")), { name: "CompileError" });
}

function frameLine({ label, line, text, caller = "" }: Frame): string {
  const name = asWritten(caller).replace(/^(Object|Function)\.| \[as .*\]$/g, "");
  const within = name && !name.includes("<anonymous>") ? `, in ${name}` : "";
  return `    at ${label}, line ${line}${within}: ${quote(text)}`;
}

/** A recursion's repeated frame is given once, and a long stack by its two ends. */
function shorten(lines: string[]): string[] {
  const distinct = lines.filter((line, k) => line !== lines[k - 1]);
  if (distinct.length <= MAX_FRAMES) return distinct;
  return [...distinct.slice(0, MAX_FRAMES / 2), "    …", ...distinct.slice(-MAX_FRAMES / 2)];
}

function framesOf(thrown: unknown): Frame[] {
  if (!isError(thrown))
    return lastThrown && Object.is(lastThrown.value, thrown) ? userFrames(lastThrown.stack) : [];
  // A message may itself quote a stack trace.
  const frames = userFrames(String(thrown.stack).replace(thrown.message, ""));
  return frames.length > 0 ? frames : userFrames(places.get(thrown) ?? "");
}

export function describeError(thrown: unknown, causesLeft = MAX_CAUSES): ErrorReport {
  const { name, message, cause } = isError(thrown)
    ? thrown
    : new Error(typeof thrown === "string" ? thrown : inspect(thrown));
  const [ename, evalue] = [String(name), withHint(asWritten(withoutGuards(String(message))))];
  const traceback = [`${ename}: ${evalue}`, ...shorten(framesOf(thrown).map(frameLine))];
  // The library's messages already say what caused them.
  if (causesLeft > 0 && isError(cause) && !evalue.includes(cause.message)) {
    const [first, ...frames] = describeError(cause, causesLeft - 1).traceback;
    traceback.push(`Caused by ${first}`, ...frames);
  }
  return { ename, evalue, traceback };
}
