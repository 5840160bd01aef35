// The TypeScript checker has the last word: a statement that does not compile is declined.
import path from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { OPTIONS } from "../kernel/compiler";
import { ROOT } from "../setup/sources";
import type { Rendered } from "./emit/render";
import type { Stmt } from "./parse/tree";

const LIBRARY = path.join(ROOT, "dist/lib/index.d.ts");
/** The course's files exist only in memory. */
const FOLDER = "/course";
const GLOBALS = `${FOLDER}/psetbook globals.d.ts`;
const NODE_GLOBALS =
  "declare const process: { stdout: { write(text: string): void }; env: any }, require: any;";
const ROOTS = [
  LIBRARY,
  GLOBALS,
  ...["common-globals", "newer-builtins"].map((name) =>
    path.join(ROOT, `scripts/kernel/${name}.d.ts`),
  ),
];

const installed = new Map<string, ts.SourceFile | undefined>();

function programOf(files: Map<string, string>): ts.Program {
  const options = { ...OPTIONS, types: [], noEmit: true };
  const host = ts.createCompilerHost(options);
  const texts = new Map([...files, [GLOBALS, NODE_GLOBALS]]);
  const exists = (name: string): boolean =>
    texts.has(name) || (!name.startsWith(FOLDER) && host.fileExists(name));
  return ts.createProgram([...ROOTS, ...files.keys()], options, {
    ...host,
    getSourceFile(name, how) {
      if (texts.has(name)) return ts.createSourceFile(name, texts.get(name)!, how);
      if (!installed.has(name)) installed.set(name, host.getSourceFile(name, how));
      return installed.get(name);
    },
    // Other packages' types take seconds to load, and no translation needs them.
    resolveModuleNames: (names, from) =>
      names.map((name) => {
        const stem = path.join(path.dirname(from), name);
        const found =
          name === "psetbook"
            ? LIBRARY
            : name.startsWith(".") &&
              [".d.ts", ".ts", "/index.d.ts"].map((end) => stem + end).find(exists);
        return found ? { resolvedFileName: found } : undefined;
      }),
  });
}

let exportedNames: Set<string> | undefined;

/** The import of the names that some code uses. */
export function libraryImport(names: Set<string>, units: Rendered[], extras: string[]): string {
  if (!exportedNames) {
    const program = programOf(new Map());
    const checker = program.getTypeChecker();
    exportedNames = new Set(
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(LIBRARY)!)!)
        .map(({ name }) => name),
    );
  }
  const words = new Set(
    units.flatMap(
      ({ code }) =>
        code.replace(/^\s*(\/\/| ?\*|\/\*).*/gm, "").match(/(?<![\w$]|[^.]\.)[\w$]+/g) ?? [],
    ),
  );
  const used = [...new Set([...names, ...extras])]
    .filter((name) => (words.has(name) || extras.includes(name)) && exportedNames!.has(name))
    .sort((a, b) => a.localeCompare(b, "en"));
  return used.length > 0 ? `import { ${used.join(", ")} } from "psetbook";` : "";
}

/** A module, or a notebook's cells. */
export interface Unit {
  file: string;
  header: string;
  parts: Rendered[];
  isModule: boolean;
}

export interface Complaint {
  /** The statements around the error, innermost first. */
  statements: Stmt[];
  message: string;
}

export function complaintsAbout(units: Unit[]): Complaint[] {
  const laidOut = units.map(({ file, header, parts, isModule }) => {
    // A cell sees the earlier cells' names and may declare them again, as a function inside theirs does.
    let text = [header, ...new Set(parts.flatMap(({ imports }) => imports)), "export {};\n"].join(
      "\n",
    );
    const headerEnd = text.length;
    const spans = parts.flatMap(({ code, spans: own }) => {
      const start = (text += isModule ? "" : "function $cell() {\n").length;
      text += code;
      return own.map(({ from, to, statement }) => ({
        from: start + from,
        to: start + to,
        statement,
      }));
    });
    return {
      name: `${FOLDER}/${file}`,
      text: text + (isModule ? "" : "}".repeat(parts.length)),
      spans,
      headerEnd,
    };
  });
  const program = programOf(new Map(laidOut.map(({ name, text }) => [name, text])));
  return laidOut.flatMap(({ name, spans, headerEnd }) => {
    const file = program.getSourceFile(name)!;
    const unparsed = program.getSyntacticDiagnostics(file);
    const diagnostics =
      unparsed.length > 0 ? unparsed.slice(0, 1) : program.getSemanticDiagnostics(file);
    return diagnostics
      .filter(({ start = 0 }) => start >= headerEnd)
      .map(({ start = 0, messageText }) => ({
        statements: spans
          .filter(({ from, to }) => from <= start && start < to)
          .map(({ statement }) => statement),
        message: typeof messageText === "string" ? messageText : messageText.messageText,
      }));
  });
}
