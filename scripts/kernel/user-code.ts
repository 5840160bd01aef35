// The compiled cells and helpers, and the way back from a stack trace to the lines that were typed.
import { SourceMap } from "node:module";
import vm from "node:vm";

export interface Compiled {
  code: string;
  /** The source map, as JSON. */
  map: string;
}

/** A line of a cell or a helper. */
export interface Frame {
  label: string;
  line: number;
  text: string;
  caller?: string;
}

const SCRIPT = "psetbook-code-";
const FRAME = new RegExp(`^ +at (?:async )?(?:(.+) \\()?${SCRIPT}(\\d+):(\\d+):(\\d+)\\)?$`, "gm");

const scripts: { label: string; source: string; map: string }[] = [];

export function isUserCode(scriptName: string): boolean {
  return scriptName.startsWith(SCRIPT);
}

/** Runs code as the body of a function that has these names in scope. */
export function runUserCode(
  { code, map }: Compiled,
  { label, source, isAsync }: { label: string; source: string; isAsync: boolean },
  names: Record<string, unknown>,
): unknown {
  const filename = SCRIPT + (scripts.push({ label, source, map }) - 1);
  // Two functions, so that the code may declare any of the names itself.
  const head = `(function (${Object.keys(names)}) { return ${isAsync ? "async " : ""}function () {\n`;
  const make = new vm.Script(`${head}${code}\n} })`, {
    filename,
    lineOffset: -1,
  }).runInThisContext();
  return make(...Object.values(names))();
}

/** The user's own frames in a stack trace, innermost first. */
export function userFrames(stack: string): Frame[] {
  return [...stack.matchAll(FRAME)].flatMap(([, caller, script, line, column]) => {
    const { label, source, map } = scripts[Number(script)];
    const entry = new SourceMap(JSON.parse(map)).findEntry(Number(line) - 1, Number(column) - 1);
    if (!("originalLine" in entry)) return [];
    const text = source.split(/\r\n|[\n\r\u2028\u2029]/)[entry.originalLine];
    return { label, line: entry.originalLine + 1, text, caller };
  });
}
