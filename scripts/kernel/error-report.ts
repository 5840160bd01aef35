// Errors as Jupyter shows them: the cause and the user's own functions, with no frames of ours.
import { inspect, types } from "node:util";
import type { Diagnostic } from "tslab/dist/converter";
import { CELL_FILE } from "./cell-code";

export type ErrorReport = { ename: string; evalue: string; traceback: string[] };

export function interruption(): Error {
  return Object.assign(new Error("the cell was stopped"), { name: "Interrupted" });
}

/** The compiler's complaints about a cell, each with its line. */
export function typeError(diagnostics: Diagnostic[], source: string): Error {
  const lines = source.split("\n");
  const messages = diagnostics.map(({ fileName, start, messageText }) => {
    const place = `${fileName ? `${fileName}, ` : ""}line ${start.line + 1}`;
    return `${place}: ${messageText}`;
  });
  const [{ fileName, start }] = diagnostics;
  const quoted = fileName ? [] : [`    ${lines[start.line]?.trim() ?? ""}`];
  return Object.assign(new Error([...messages, ...quoted].join("\n")), { name: "CompileError" });
}

export function describeError(thrown: unknown): ErrorReport {
  if (!types.isNativeError(thrown) && !(thrown instanceof Error)) {
    return describeError(new Error(typeof thrown === "string" ? thrown : inspect(thrown)));
  }
  const wasInterrupted =
    (thrown as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED";
  const { name, message, stack = "" } = wasInterrupted ? interruption() : thrown;
  const frames = stack.matchAll(
    new RegExp(`at (?:Object\\.)?(\\S+) (?:\\[as \\S+ )?\\(${CELL_FILE}:`, "g"),
  );
  const callers = new Set(Array.from(frames, ([, caller]) => `    in ${caller}`));
  return { ename: name, evalue: message, traceback: [`${name}: ${message}`, ...callers] };
}
