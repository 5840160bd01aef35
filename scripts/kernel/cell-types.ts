// The types of the notebook's names. One checker serves cell after cell, and each cell sees the
// earlier cells' own symbols, so a cell costs the same however many came before it.
//
// A cell keeps the values that it saw, since their types gave it its own. A class, interface or other
// type is looked up by name, so that an earlier function takes instances of a class that was run again.
import path from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { bind, internalsOf, type Names, parseModule, twinOf } from "./compiler";
import { complaintsAbout, type EarlierNames } from "./complaints";
import { compileError } from "./error-report";
import type { TypeOf } from "./guards/needs";
import { Program } from "./program";
import type { UserFiles } from "./user-files";

const { ConstKeyword, DefaultKeyword, ExportKeyword } = ts.SyntaxKind;
const NEEDLESS_MODIFIERS = [ConstKeyword, DefaultKeyword, ExportKeyword];

export interface CheckedCell {
  file: ts.SourceFile;
  program: ts.Program;
  /** Whether a symbol is a top-level name, of this cell or an earlier one, that has a value. */
  isShared(symbol: ts.Symbol): boolean;
  /** The cell's own names that have values. */
  declared: Names;
  /** Gives the cell's names to later cells, except for those that it never reached. */
  keep(unreached: Set<string>): void;
  discard(): void;
}

/**
 * A cell shares all its names, so `export` means nothing in it. A `const enum` would be inlined, and
 * miss its redefinition. Blanks keep every position.
 */
function parseCell(fileName: string, source: string): ts.SourceFile {
  const file = parseModule(fileName, source);
  const needless = file.statements
    .flatMap((statement) => (ts.canHaveModifiers(statement) && ts.getModifiers(statement)) || [])
    .filter(({ kind }) => NEEDLESS_MODIFIERS.includes(kind));
  if (needless.length === 0) return file;
  for (const word of needless)
    source = source.slice(0, word.getStart()).padEnd(word.end) + source.slice(word.end);
  return parseModule(fileName, source);
}

function specifiersIn({ text }: ts.SourceFile): string[] {
  return ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
}

export function targetOf(symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** A scope around a cell. */
function enclosing(names: Names, parent?: ts.SourceFile): ts.SourceFile {
  const file = parseModule("scope.ts", "");
  bind(file);
  return Object.assign(file, { locals: names, parent });
}

/** The top-level names of a cell, whether or not it compiles. */
export function namesDeclaredIn(source: string): string[] {
  const symbols = [...bind(parseCell("cell.ts", source)).values()];
  // The parser takes Python's `import numpy` for the start of `import numpy = …`.
  return symbols
    .filter(({ declarations = [] }) => !declarations.some(ts.isImportEqualsDeclaration))
    .map(({ name }) => name);
}

export class CellTypes {
  private readonly program: Program;
  /** The latest meaning of each name that is a value and no type. */
  private readonly values: Names = new Map();
  /** The latest meaning of each name that is a type, and perhaps a value too. */
  private readonly types: Names = new Map();
  private readonly typeScope = enclosing(this.types);
  /** Every variable that a cell declared, oldest first. */
  private readonly variables: ts.Symbol[] = [];
  /** The declarations of the names that cells share at run time. */
  private readonly shared = new WeakSet<ts.Declaration>();
  private cells = 0;

  constructor(
    private readonly files: UserFiles,
    private readonly earlier: EarlierNames,
  ) {
    // In order, or a long chain of cells that each use the last would overflow the stack.
    this.program = new Program(files, (checker) => {
      for (const symbol of this.variables) checker.getTypeOfSymbol(symbol);
    });
  }

  /** Throws a CompileError unless the cell and the helpers that it imports are sound. */
  check(source: string): CheckedCell {
    const { file, specifiers, seen } = this.open(source);
    const own = bind(file);
    const { ownTypes, undo } = this.declareTypes(own);
    const discard = (): void => {
      undo([...own.keys()]);
      this.program.dismiss(file);
    };
    try {
      this.verify(() => [file, ...this.program.helpersOf(file, specifiers)], file);
      const { current: program } = this.program;
      const valueNames = [...own].filter(
        ([, symbol]) => targetOf(symbol, program.getTypeChecker()).flags & ts.SymbolFlags.Value,
      );
      for (const [, { declarations = [] }] of valueNames)
        for (const declaration of declarations.filter(existsAtRunTime))
          this.shared.add(declaration);
      const isShared = ({ declarations = [] }: ts.Symbol): boolean =>
        declarations.some((declaration) => this.shared.has(declaration));
      const declared = new Map(valueNames.filter(([, symbol]) => isShared(symbol)));
      const keep = (unreached: Set<string>): void => {
        undo([...unreached]);
        for (const [name, symbol] of valueNames.filter(([name]) => !unreached.has(name))) {
          if (ownTypes.has(name)) for (const table of [this.values, seen]) table.delete(name);
          else this.values.set(name, symbol);
          if (symbol.flags & ts.SymbolFlags.Variable) this.variables.push(symbol);
        }
        for (const name of ownTypes.keys()) if (!unreached.has(name)) own.delete(name);
      };
      return { file, program, isShared, declared, keep, discard };
    } catch (error) {
      discard();
      throw error;
    }
  }

  /** Checks a `@module` cell, which sees no other cell's names. */
  checkModule(fileName: string): void {
    const specifier = `./${path.parse(fileName).name}`;
    const { file } = this.open(`import "${specifier}";`);
    this.verify(() => this.program.helpersOf(file, [specifier]));
  }

  /** The errors that an earlier cell would have now, if some names had these meanings. */
  recheck(source: string, meanings: Names): readonly ts.Diagnostic[] {
    const { file, seen } = this.open(source);
    const own = bind(file);
    for (const name of own.keys())
      if (this.values.has(name) || this.types.has(name)) own.delete(name);
    for (const [name, symbol] of meanings) seen.set(name, symbol);
    try {
      return this.program.ask((program) => program.getSemanticDiagnostics(file));
    } finally {
      this.program.dismiss(file);
    }
  }

  /** The types in another parse of a helper. One that only `require` loads has not been checked. */
  ofHelper(fileName: string, text: string): TypeOf {
    const { current } = this.program;
    const checked = current.getSourceFile(fileName);
    if (checked?.text !== text) return () => undefined;
    return (node) => {
      const twin = twinOf(node, checked);
      return twin && current.getTypeChecker().getTypeAtLocation(twin);
    };
  }

  /** Answers a question about a cell that is being typed. */
  explore<T>(source: string, question: (program: ts.Program, file: ts.SourceFile) => T): T {
    this.program.loadNodeTypes();
    const { file } = this.open(source, this.values);
    bind(file);
    try {
      return this.program.ask((program) => question(program, file));
    } finally {
      this.program.dismiss(file);
    }
  }

  /** `seen` holds the earlier cells' values that this one can see: by default, those it names. */
  private open(
    source: string,
    seen?: Names,
  ): { file: ts.SourceFile; specifiers: string[]; seen: Names } {
    const file = parseCell(
      path.join(this.files.folder, `psetbook-cell-${++this.cells}.ts`),
      source,
    );
    const specifiers = specifiersIn(file);
    this.program.admit(file, specifiers);
    if (!seen) {
      const words = [...internalsOf(file).identifiers.keys()];
      const names = words.map((word) => ts.escapeLeadingUnderscores(word) as string);
      const mentioned = names.filter((name) => this.values.has(name));
      seen = new Map(mentioned.map((name) => [name, this.values.get(name)!]));
    }
    internalsOf(file).parent = enclosing(seen, this.typeScope);
    return { file, specifiers, seen };
  }

  /** Makes a cell's types the latest at once, so that the cell is checked as later ones will be. */
  private declareTypes(own: Names): { ownTypes: Names; undo(names: string[]): void } {
    const { ownTypes, replaces } = this.program.ask((program) => {
      const target = (symbol: ts.Symbol): ts.Symbol => targetOf(symbol, program.getTypeChecker());
      const entries = [...own].filter(([, symbol]) => target(symbol).flags & ts.SymbolFlags.Type);
      return {
        ownTypes: new Map(entries),
        replaces: entries.some(
          ([name, symbol]) => target(this.types.get(name) ?? symbol) !== target(symbol),
        ),
      };
    });
    const before = new Map([...ownTypes.keys()].map((name) => [name, this.types.get(name)]));
    const assign = (meanings: [string, ts.Symbol | undefined][]): void => {
      for (const [name, symbol] of meanings) {
        if (symbol) this.types.set(name, symbol);
        else this.types.delete(name);
      }
      if (replaces && meanings.length > 0) this.program.invalidate();
    };
    assign([...ownTypes]);
    return {
      ownTypes,
      undo: (names) => assign([...before].filter(([name]) => names.includes(name))),
    };
  }

  private verify(filesToCheck: () => ts.SourceFile[], cell?: ts.SourceFile): void {
    const complaints = this.program.ask((program) =>
      filesToCheck().flatMap((file) => {
        const label = file === cell ? undefined : this.files.label(file.fileName);
        return complaintsAbout({ file, program, label, earlier: this.earlier });
      }),
    );
    if (complaints.length === 0) return;
    if (this.program.loadNodeTypes()) return this.verify(filesToCheck, cell);
    throw compileError(complaints);
  }
}

function existsAtRunTime(declaration: ts.Declaration): boolean {
  const isAmbient = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Ambient;
  return !isAmbient && !ts.isTypeOnlyImportOrExportDeclaration(declaration);
}
