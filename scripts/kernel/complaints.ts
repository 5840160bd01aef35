// What is said against a cell or a helper that does not compile.
import ts from "@tslab/typescript-for-tslab";
import type { Complaint } from "./error-report";
import { type Finding, habitComplaints } from "./guards/complaints";
import { declaredInFailedCell } from "./variables";

/** The compiler's codes for what a cell may do and a CommonJS module may not. */
const TOP_LEVEL_AWAIT = [1378, 1432];
const DECLARES_EXPORTS_OR_REQUIRE = 2441;
const ALLOWED_IN_CELLS = new Set([...TOP_LEVEL_AWAIT, DECLARES_EXPORTS_OR_REQUIRE]);

export interface Subject {
  file: ts.SourceFile;
  program: ts.Program;
  /** A helper's name. The running cell has none. */
  label?: string;
  failedCellOf(name: string): string | undefined;
}

function messageFor({ code, messageText }: ts.Diagnostic, subject: Subject): string {
  if (TOP_LEVEL_AWAIT.includes(code))
    return "A helper can await only inside an async function. Export one, and await it in a cell.";
  const text = ts.flattenDiagnosticMessageText(messageText, "\n");
  const name = /(?:Cannot find name|shorthand property) '([^']+)'/.exec(text)?.[1];
  const failed = name && !subject.label && subject.failedCellOf(name);
  return failed ? `Cannot find name '${name}'. ${declaredInFailedCell(failed)}` : text;
}

export function complaintsAbout(subject: Subject): Complaint[] {
  const { file, program, label } = subject;
  let diagnostics: readonly ts.Diagnostic[] = program.getSyntacticDiagnostics(file);
  let habits: Finding[] = [];
  if (diagnostics.length === 0) {
    diagnostics = program.getSemanticDiagnostics(file);
    habits = habitComplaints(file, program.getTypeChecker());
  }
  const others = diagnostics
    .filter(({ code }) => label || !ALLOWED_IN_CELLS.has(code))
    .filter(({ start = 0 }) => !habits.some((use) => use.start <= start && start < use.end))
    .map((each) => ({ start: each.start ?? 0, message: messageFor(each, subject) }));
  return [...habits, ...others]
    .sort((a, b) => a.start - b.start)
    .map(({ start, message }) => {
      const { line } = file.getLineAndCharacterOfPosition(start);
      const text = file.text.slice(file.getLineStarts()[line], file.getLineEndOfPosition(start));
      return { label, line: line + 1, text, message };
    });
}
