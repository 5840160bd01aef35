// What is said against a cell or a helper that does not compile.
import ts from "@tslab/typescript-for-tslab";
import type { Complaint } from "./error-report";
import { type Finding, habitComplaints } from "./guards/complaints";
import { callFindings } from "./hints/calls";
import { explain, importFindings, plainText } from "./hints/diagnostics";
import { adviceForSyntax } from "./hints/python-syntax";
import { declaredInFailedCell, type Variables } from "./variables";

/** The compiler's codes for what a cell may do and a CommonJS module may not. */
const TOP_LEVEL_AWAIT = [1378, 1432];
const DECLARES_EXPORTS_OR_REQUIRE = 2441;
const ALLOWED_IN_CELLS = new Set([...TOP_LEVEL_AWAIT, DECLARES_EXPORTS_OR_REQUIRE]);

/** After this many, the rest are likely to follow from the first. */
const MAX_SYNTAX_ERRORS = 3;

export type EarlierNames = Pick<Variables, "failedCellOf" | "namesWithValues">;

export interface Subject {
  file: ts.SourceFile;
  program: ts.Program;
  /** A helper's name. The running cell has none. */
  label?: string;
  earlier: EarlierNames;
}

type Remark = Pick<Finding, "start" | "message">;

function lineAt(file: ts.SourceFile, position: number): { line: number; text: string } {
  const { line } = file.getLineAndCharacterOfPosition(position);
  const text = file.text.slice(file.getLineStarts()[line], file.getLineEndOfPosition(position));
  return { line: line + 1, text };
}

/** One piece of Python gives the parser many errors, and none of them says what to write. */
function syntaxRemarks(
  file: ts.SourceFile,
  errors: readonly ts.DiagnosticWithLocation[],
): Remark[] {
  const python = errors.flatMap(({ start }) => {
    const message = adviceForSyntax(lineAt(file, start).text);
    return message ? { start, message } : [];
  });
  if (python.length > 0) return python;
  return errors
    .slice(0, MAX_SYNTAX_ERRORS)
    .map((error) => ({ start: error.start, message: plainText(error) }));
}

function messageFor(error: ts.Diagnostic, { program, label, earlier }: Subject): string {
  if (TOP_LEVEL_AWAIT.includes(error.code))
    return "A helper can await only inside an async function. Export one, and await it in a cell.";
  const message = explain(error, program.getTypeChecker(), label ? [] : earlier.namesWithValues);
  const name = /(?:Cannot find name|shorthand property) '([^']+)'/.exec(message)?.[1];
  const failed = name && !label && !message.includes("Declare a new") && earlier.failedCellOf(name);
  return failed ? `Cannot find name '${name}'. ${declaredInFailedCell(failed)}` : message;
}

function typeRemarks(subject: Subject): Remark[] {
  const { file, program, label } = subject;
  if (file.fileName.endsWith(".json")) return [];
  const errors = program
    .getSemanticDiagnostics(file)
    .filter(({ code }) => label || !ALLOWED_IN_CELLS.has(code));
  const checker = program.getTypeChecker();
  const starts = errors.map(({ start = 0 }) => start);
  const findings = [
    ...habitComplaints(file, checker),
    ...callFindings(file, checker, starts),
    ...importFindings(file),
  ];
  const others = errors
    .map((error, k) => ({ start: starts[k], message: messageFor(error, subject) }))
    .filter(({ start }) => !findings.some((each) => each.start <= start && start < each.end));
  return [...findings, ...others];
}

/** Each message is given once, at the first line that has it. */
export function complaintsAbout(subject: Subject): Complaint[] {
  const { file, program, label } = subject;
  const syntax = program.getSyntacticDiagnostics(file);
  const remarks = syntax.length > 0 ? syntaxRemarks(file, syntax) : typeRemarks(subject);
  return remarks
    .sort((a, b) => a.start - b.start)
    .filter(({ message }, k) => remarks.findIndex((other) => other.message === message) === k)
    .map(({ start, message }) => ({ label, ...lineAt(file, start), message }));
}
