// What the type checker knows besides the cells: the library, packages and helpers. Loading types is
// most of a notebook's start, so Node's, the library's and those that it borrows wait until they are used.
import { isBuiltin } from "node:module";
import path from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { ROOT } from "../setup/sources";
import {
  importedBy,
  internalsOf,
  OPTIONS,
  parseModule,
  resolutionIn,
  resolveImportsBy,
} from "./compiler";
import { LibraryTypes } from "./library-types";
import { isInstalled, LIBRARY, type UserFiles } from "./user-files";

const PACKAGES = path.join(ROOT, "node_modules");
const NEWER_BUILTINS = path.join(ROOT, "scripts/kernel/newer-builtins.d.ts");
const COMMON_GLOBALS = path.join(ROOT, "scripts/kernel/common-globals.d.ts");
/** tslab's own copy of Node's types is one that its TypeScript can read. */
const TYPE_ROOT = path.join(PACKAGES, "tslab/node_modules/@types");

const PROGRAM_OPTIONS: ts.CompilerOptions = {
  ...OPTIONS,
  paths: { psetbook: [path.join(LIBRARY, "index.d.ts")], "*": [path.join(PACKAGES, "*")] },
  pathsBasePath: ROOT,
  typeRoots: [TYPE_ROOT],
};

export class Program {
  private program?: ts.Program;
  private readonly parsed = new Map<string, ts.SourceFile>();
  private readonly installedResolutions = ts.createModuleResolutionCache(ROOT, (name) => name);
  /** All that cells have imported. One made-up file imports them for the program. */
  private readonly specifiers = new Set(["psetbook"]);
  private readonly importsFile: string;
  /** Cells that add to the global scope or to a module. */
  private readonly augmenting = new Set<string>();
  /** The entry files of the packages whose types the library's have needed. */
  private readonly borrowed = new Set<string>();
  private readonly library = new LibraryTypes((specifier, from) => this.resolve(specifier, from));
  private hasNodeTypes = false;

  constructor(
    private readonly files: UserFiles,
    /** Called with each new checker, which knows nothing of what the last one worked out. */
    private readonly onRebuild: (checker: ts.TypeChecker) => void,
  ) {
    this.importsFile = path.join(files.folder, "psetbook-imports.ts");
  }

  get current(): ts.Program {
    if (!this.program) {
      const program = (this.program = this.build());
      this.onRebuild(program.getTypeChecker());
      return program;
    }
    return this.program;
  }

  invalidate(): void {
    this.program = undefined;
  }

  /** Returns whether they were missing. */
  loadNodeTypes(): boolean {
    if (this.hasNodeTypes) return false;
    this.invalidate();
    return (this.hasNodeTypes = true);
  }

  /** Asks again for as long as the question turns out to need types that were not loaded. */
  ask<T>(question: (program: ts.Program) => T): T {
    for (;;) {
      const answer = question(this.current);
      if (this.program) return answer;
    }
  }

  /** Makes a cell's imports resolve, to the helpers as they are now. */
  admit(cell: ts.SourceFile, specifiers: string[]): void {
    const known = this.specifiers.size;
    for (const specifier of specifiers) this.specifiers.add(specifier);
    if (specifiers.some(isBuiltin)) this.loadNodeTypes();
    const mayHaveChanged = specifiers.some((name) => name !== "psetbook" && !isBuiltin(name));
    if (this.specifiers.size > known || (mayHaveChanged && this.isStale())) this.invalidate();
    if (cell.statements.some(isAugmentation)) {
      this.parsed.set(cell.fileName, cell);
      this.augmenting.add(cell.fileName);
      return this.invalidate();
    }
    resolveImportsBy(cell, (specifier) =>
      resolutionIn(this.parsed.get(this.importsFile)!, specifier),
    );
  }

  /** Forgets what a cell added to the global scope or to a module. */
  dismiss(cell: ts.SourceFile): void {
    if (this.augmenting.delete(cell.fileName)) this.invalidate();
  }

  /** The user's own files that these imports of a cell lead to, directly or not. */
  helpersOf(cell: ts.SourceFile, specifiers: string[]): ts.SourceFile[] {
    const { current } = this;
    const found = new Set<ts.SourceFile>();
    function follow(names: string[]): void {
      for (const name of names) {
        const file = isInstalled(name) ? undefined : current.getSourceFile(name);
        if (file && found.size < found.add(file).size) follow(importedBy(file));
      }
    }
    follow(importedBy(cell, specifiers));
    return [...found];
  }

  /** Whether a helper was edited, or an import that led nowhere may now lead somewhere. */
  private isStale(): boolean {
    return (this.program?.getSourceFiles() ?? []).some((file) => {
      if (isInstalled(file.fileName) || this.augmenting.has(file.fileName)) return false;
      const isEdited =
        file.fileName !== this.importsFile && this.files.read(file.fileName) !== file.text;
      const specifiers = internalsOf(file).imports.map(({ text }) => text);
      return (
        isEdited ||
        specifiers.some(
          (name) =>
            this.resolve(name, file.fileName)?.resolvedFileName !== importedBy(file, [name])[0],
        )
      );
    });
  }

  private resolve(specifier: string, from: string): ts.ResolvedModuleFull | undefined {
    const cache = isInstalled(from) ? this.installedResolutions : undefined;
    return ts.resolveModuleName(specifier, from, PROGRAM_OPTIONS, this.files.host, cache)
      .resolvedModule;
  }

  private sourceFile(name: string, how: ts.CreateSourceFileOptions): ts.SourceFile | undefined {
    if (name.startsWith(LIBRARY)) return undefined;
    let file = this.parsed.get(name);
    if (file && (isInstalled(name) || this.augmenting.has(name))) return file;
    if (name === this.importsFile) {
      const lines = [...this.specifiers].map((specifier) => `import ${JSON.stringify(specifier)};`);
      file = parseModule(name, lines.join("\n"));
    } else {
      const text = this.files.read(name);
      if (text === undefined) return undefined;
      if (text !== file?.text) file = ts.createSourceFile(name, text, how);
    }
    this.parsed.set(name, file!);
    return file;
  }

  private build(): ts.Program {
    const options = { ...PROGRAM_OPTIONS, types: this.hasNodeTypes ? ["node"] : [] };
    const host: ts.CompilerHost = {
      ...ts.createCompilerHost(options),
      ...this.files.host,
      useCaseSensitiveFileNames: () => true,
      getCanonicalFileName: (name) => name,
      getSourceFile: (name, how) => this.sourceFile(name, how as ts.CreateSourceFileOptions),
      resolveModuleNames: (names, from) => names.map((name) => this.resolve(name, from)),
    };
    const globals = [NEWER_BUILTINS, ...(this.hasNodeTypes ? [] : [COMMON_GLOBALS])];
    const roots = [this.importsFile, ...this.augmenting, ...this.borrowed, ...globals];
    const program = ts.createProgram(roots, options, host);
    const { getSourceFile } = program;
    // The checker asks for an imported file only when it needs a type from it.
    program.getSourceFile = (name) => {
      if (name.startsWith(LIBRARY)) return this.library.get(name);
      const file = getSourceFile(name);
      // A package's types may add to the global ones, so they take a new program.
      if (!file && isInstalled(name) && !this.borrowed.has(name)) {
        this.borrowed.add(name);
        this.invalidate();
      }
      return file;
    };
    return program;
  }
}

function isAugmentation(statement: ts.Statement): boolean {
  return (
    ts.isModuleDeclaration(statement) &&
    (ts.isStringLiteral(statement.name) || !!(statement.flags & ts.NodeFlags.GlobalAugmentation))
  );
}
