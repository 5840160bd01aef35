// A cell's imports. Each is kept even if the cell does not use it, since a later cell may.
import ts from "@tslab/typescript-for-tslab";
import { parseModule } from "./compiler";
import type { Variables } from "./variables";

const { factory } = ts;

/** The parameter that compiled code calls, with an import's index, to have it loaded. */
export const LOAD_IMPORT = "__psetbookImport";

/** The whole module: as `import * as m` gives it, and as `import m = require()` does. */
const [NAMESPACE, MODULE] = ["*", "="];

export interface Import {
  specifier: string;
  /** `isLive` marks a variable that its module may change. */
  names: { name: string; exported: string; isLive: boolean }[];
}

function bindingsOf(
  statement: ts.Statement,
): { from: ts.Expression; names: [ts.Identifier, string][] } | undefined {
  if (ts.isImportEqualsDeclaration(statement)) {
    const { name, moduleReference: from } = statement;
    if (ts.isExternalModuleReference(from))
      return { from: from.expression, names: [[name, MODULE]] };
  }
  if (!ts.isImportDeclaration(statement)) return undefined;
  const { name, namedBindings } = statement.importClause ?? {};
  const names: [ts.Identifier, string][] = name ? [[name, "default"]] : [];
  if (namedBindings && ts.isNamespaceImport(namedBindings))
    names.push([namedBindings.name, NAMESPACE]);
  else
    for (const part of namedBindings?.elements ?? [])
      names.push([part.name, (part.propertyName ?? part.name).text]);
  return { from: statement.moduleSpecifier, names };
}

function canChange({ flags, valueDeclaration }: ts.Symbol): boolean {
  if (!(flags & ts.SymbolFlags.Variable) || !valueDeclaration) return false;
  return !(ts.getCombinedNodeFlags(valueDeclaration) & ts.NodeFlags.Const);
}

/** `valueOf` gives what an imported name stands for, unless that is only a type. */
export function cellImports(
  file: ts.SourceFile,
  valueOf: (name: ts.Identifier) => ts.Symbol | undefined,
): { imports: Import[]; statements: ts.Statement[] } {
  const imports: Import[] = [];
  const statements = file.statements.flatMap((statement) => {
    const found = bindingsOf(statement);
    if (!found) return [];
    const values = found.names.flatMap(([name, exported]) => {
      const symbol = valueOf(name);
      return symbol ? { name: name.text, exported, isLive: canChange(symbol) } : [];
    });
    if (values.length === 0 && found.names.length > 0) return [];
    const index =
      imports.push({ specifier: (found.from as ts.StringLiteral).text, names: values }) - 1;
    const load = factory.createCallExpression(factory.createIdentifier(LOAD_IMPORT), undefined, [
      factory.createNumericLiteral(index),
    ]);
    return ts.setTextRange(factory.createExpressionStatement(load), statement);
  });
  return { imports, statements };
}

/** Each import of a cell that did not compile, and the same with one name at a time. */
export function importsToSalvage(source: string): { whole: string; parts: string[] }[] {
  return parseModule("cell.ts", source)
    .statements.filter(ts.isImportDeclaration)
    .map((statement) => {
      const { namedBindings: names } = statement.importClause ?? {};
      const whole = statement.getText();
      if (!names || !ts.isNamedImports(names)) return { whole, parts: [] };
      const alone = (part: ts.Node): string =>
        whole.replace(names.getText(), () => `{ ${part.getText()} }`);
      return { whole, parts: names.elements.map(alone) };
    });
}

type Module = Record<string, unknown>;

/** A CommonJS module is its own default export, as in Node. */
function pick(module: Module, exported: string): unknown {
  const isCommonJs = !module?.__esModule;
  if (exported === MODULE || (exported === "default" && isCommonJs)) return module;
  if (exported === NAMESPACE) return isCommonJs ? { ...module, default: module } : module;
  return module[exported];
}

export function loadImport(
  { specifier, names }: Import,
  require: NodeJS.Require,
  variables: Variables,
): void {
  const module: Module = require(specifier);
  for (const { name, exported, isLive } of names) {
    if (isLive) variables.follow(name, () => pick(module, exported));
    else variables.set(name, pick(module, exported));
  }
}
