// tslab's TypeScript, and the internals of it that the kernel uses. Its version is pinned.
import ts from "@tslab/typescript-for-tslab";

export const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  moduleResolution: ts.ModuleResolutionKind.Node10,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2022.d.ts"],
  jsx: ts.JsxEmit.React,
  allowJs: true,
  checkJs: true,
  esModuleInterop: true,
  experimentalDecorators: true,
  preserveConstEnums: true,
  resolveJsonModule: true,
  skipLibCheck: true,
  sourceMap: true,
  suppressOutputPathCheck: true,
};

/** Names in scope, each with what it stands for. */
export type Names = Map<string, ts.Symbol>;

interface FileInternals {
  /** The top-level names, once the file is bound. */
  locals: Names;
  /** Where the checker looks for a name that is not among the locals. */
  parent?: ts.Node;
  /** Every word that the file uses as a name. */
  identifiers: Map<string, string>;
  imports: ts.StringLiteralLike[];
  resolvedModules?: { get(specifier: string): ts.ResolvedModuleWithFailedLookupLocations };
}

export function internalsOf(file: ts.SourceFile): FileInternals {
  return file as unknown as FileInternals;
}

/** Parses a module that a program's checker can check although the program does not list it. */
export function parseModule(fileName: string, text: string): ts.SourceFile {
  const how = {
    languageVersion: OPTIONS.target!,
    setExternalModuleIndicator: (file: object) =>
      Object.assign(file, { externalModuleIndicator: true }),
  };
  const file = ts.createSourceFile(fileName, text, how, true);
  return Object.assign(file, { path: fileName, resolvedPath: fileName });
}

export type Resolver = (specifier: string, from: string) => ts.ResolvedModuleFull | undefined;

/** Does for a file that no program lists what a program does for its own. */
export function resolveImportsBy(file: ts.SourceFile, resolve: Resolver): void {
  const get = (specifier: string): object => ({
    resolvedModule: resolve(specifier, file.fileName),
  });
  Object.assign(file, {
    imports: [],
    moduleAugmentations: [],
    ambientModuleNames: [],
    resolvedModules: { get },
  });
}

/** The file with other statements, as a strict script: a module's output would use `exports`. */
export function asScript(file: ts.SourceFile, statements: ts.Statement[]): ts.SourceFile {
  const strict = ts.factory.createExpressionStatement(ts.factory.createStringLiteral("use strict"));
  const script = ts.factory.updateSourceFile(file, [strict, ...statements]);
  return Object.assign(script, { externalModuleIndicator: undefined });
}

/** The file's top-level names. The checker and the caller share this table. */
export function bind(file: ts.SourceFile): Names {
  const internal = ts as unknown as { bindSourceFile(file: unknown, options: unknown): void };
  internal.bindSourceFile(file, OPTIONS);
  return internalsOf(file).locals;
}

/** Whether an expression is written to, in any way: alone, in a pattern, or under a cast. */
export function isAssignmentTarget(node: ts.Node): boolean {
  const { parent } = node;
  const isWrapped =
    ts.isParenthesizedExpression(parent) ||
    ts.isNonNullExpression(parent) ||
    ts.isAssertionExpression(parent) ||
    ts.isSatisfiesExpression(parent);
  const internal = ts as unknown as { isAssignmentTarget(node: ts.Node): boolean };
  return isWrapped ? isAssignmentTarget(parent) : internal.isAssignmentTarget(node);
}

/** The nodes that hold a position, from the file inwards. */
export function nodesAt(file: ts.SourceFile, position: number): ts.Node[] {
  const path: ts.Node[] = [];
  const holds = (node: ts.Node): ts.Node | undefined =>
    node.getStart(file) <= position && position < node.end ? node : undefined;
  for (let node: ts.Node | undefined = file; node; node = ts.forEachChild(node, holds))
    path.push(node);
  return path;
}

/** The same node in another parse of the same text. */
export function twinOf(node: ts.Node, within: ts.Node): ts.Node | undefined {
  if (within.pos > node.pos || within.end < node.end) return undefined;
  const isTwin = within.kind === node.kind && within.pos === node.pos && within.end === node.end;
  return isTwin ? within : ts.forEachChild(within, (child) => twinOf(node, child));
}

/** Where an import of a program's file led when the program was made. */
export function resolutionIn(
  file: ts.SourceFile,
  specifier: string,
): ts.ResolvedModuleFull | undefined {
  return internalsOf(file).resolvedModules?.get(specifier)?.resolvedModule;
}

/** The files that a file imports. */
export function importedBy(file: ts.SourceFile, specifiers?: string[]): string[] {
  return (specifiers ?? internalsOf(file).imports.map(({ text }) => text)).flatMap(
    (specifier) => resolutionIn(file, specifier)?.resolvedFileName ?? [],
  );
}

export function completionsAt(
  program: ts.Program,
  file: ts.SourceFile,
  position: number,
): ts.CompletionInfo | undefined {
  const host = { getCompilationSettings: () => OPTIONS } as ts.LanguageServiceHost;
  return ts.Completions.getCompletionsAtPositionForTslab(
    host,
    program,
    () => {},
    file,
    position,
    {},
    undefined,
    ts.CompletionTriggerKind.Invoked,
    NEVER_CANCELLED,
  );
}

export const NEVER_CANCELLED: ts.CancellationToken = {
  isCancellationRequested: () => false,
  throwIfCancellationRequested() {},
};
