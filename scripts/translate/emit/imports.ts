// Imports. A library's name is only remembered, and a course's own module is translated too.
import path from "node:path";
import type { Value } from "../../python-names/entry";
import { NEVER } from "../infer/join";
import { Decline, decline, type Program } from "../infer/program";
import { Scope } from "../infer/scope";
import type { Of } from "../parse/tree";
import { namesBoundIn, namesIn } from "../parse/walk";
import { pathValue } from "./members";
import { Block } from "./output";
import { statements } from "./statements";

export const fileOf = (module: string): string => `${module.replaceAll(".", "/")}.ts`;

function loadModule(program: Program, name: string): Scope | undefined {
  if (!program.moduleBodies.has(name)) {
    const source = name ? program.course.findModule?.(name) : undefined;
    program.moduleBodies.set(name, source === undefined ? undefined : program.read(source));
  }
  const body = program.moduleBodies.get(name);
  if (!body || program.modules.has(name)) return program.modules.get(name);
  const scope = Object.assign(new Scope(program, body), {
    moduleName: name,
    locals: new Set(namesBoundIn(body)),
  });
  program.modules.set(name, scope);
  scope.blocks.push((scope.block = new Block()));
  statements(scope, body);
  for (const { name: exported, line } of scope.definitions)
    if (!scope.captured.has(exported)) scope.captured.set(exported, line);
  return scope;
}

function specifier({ top }: Scope, module: string): string {
  const relative = path.posix.relative(
    path.posix.dirname(fileOf(top.moduleName ?? "")),
    module.replaceAll(".", "/"),
  );
  return JSON.stringify(relative.startsWith(".") ? relative : `./${relative}`);
}

function addImport(scope: Scope, line: string): void {
  const { imports } = scope.block.root;
  if (!imports.includes(line)) imports.push(line);
}

function exportedKind(module: Scope, name: string): Value["kind"] | undefined {
  const binding = module.variables.get(name);
  const isDeclined = binding?.definitions.some(({ line }) => line.failure && !line.isNeeded);
  return isDeclined ? NEVER : binding?.kind;
}

export function readExport(scope: Scope, { code, kind }: Value, name: string): Value {
  const found = exportedKind(scope.program.modules.get(kind.literal as string)!, name);
  if (!found) decline(`${kind.literal} has no ${name}`);
  if (found === NEVER) throw new Decline(`${kind.literal}.${name} was not translated`, true);
  return { code: `${code}.${scope.program.nameFor(name)}`, kind: found };
}

function importModule(scope: Scope, module: string, local: string): void {
  addImport(scope, `import * as ${scope.program.nameFor(local)} from ${specifier(scope, module)};`);
  scope.assign(local, { is: "module", literal: module }, undefined);
}

function importNames(scope: Scope, module: Scope, names: [name: string, local: string][]): void {
  const { program } = scope;
  const own = scope.parent ? [] : scope.assignedInCell;
  const bySource = new Map<string, string[]>();
  for (const [name, local] of names) {
    const kind = exportedKind(module, name) ?? decline(`${module.moduleName} has no ${name}`);
    if (kind.is === "module") importModule(scope, kind.literal as string, local);
    else scope.assign(local, kind, undefined);
    // A module passes on what it imported, which TypeScript takes from its first source.
    const [source, original] = module.imported.get(name) ?? [module.moduleName!, name];
    const isThere = scope.importedInCell.has(local) || own.includes(local);
    scope.imported.set(local, [source, original]);
    if (kind.is === "path" || kind.is === "module" || kind === NEVER || isThere) continue;
    scope.importedInCell.add(local);
    const text =
      original === local
        ? program.nameFor(local)
        : `${program.nameFor(original)} as ${program.nameFor(local)}`;
    bySource.set(source, [...(bySource.get(source) ?? []), text]);
  }
  for (const [source, texts] of bySource)
    addImport(scope, `import { ${texts.join(", ")} } from ${specifier(scope, source)};`);
}

/** `..a` as a full name. A package's `__init__` counts its dots from one level further in. */
function absolute({ program, top }: Scope, module: string): string {
  const [dots] = /^\.*/.exec(module)!;
  if (!dots) return module;
  const parts = top.moduleName?.split(".") ?? [];
  const [usual, inPackage] = [0, 1].map((extra) =>
    [...parts.slice(0, Math.max(parts.length - dots.length + extra, 0)), module.slice(dots.length)]
      .filter(Boolean)
      .join("."),
  );
  return !loadModule(program, usual) &&
    inPackage !== top.moduleName &&
    loadModule(program, inPackage)
    ? inPackage
    : usual;
}

export function importStatement(scope: Scope, { module: from, names }: Of<"import">): void {
  const { program } = scope;
  if (from === undefined) {
    for (const { name, alias } of names) {
      const [first] = name.split(".");
      if (!loadModule(program, name))
        scope.assign(alias ?? first, pathValue(alias ? name : first).kind, undefined);
      else if (alias || name === first) importModule(scope, name, alias ?? name);
      else decline(`import ${name} has no translation without "as"`);
    }
    return;
  }
  const name = absolute(scope, from);
  const module = loadModule(program, name);
  const own: [string, string][] = [];
  for (const { name: inner, alias = inner } of names) {
    const full = name ? `${name}.${inner}` : inner;
    if (inner === "*") {
      scope.top.starred.push(...(module?.starred ?? [pathValue(name).kind.literal as string]));
      for (const each of module?.variables.keys() ?? [])
        if (
          !each.startsWith("_") &&
          (program.gaps > 0 || scope.top.moduleName || namesIn(scope.top.body).includes(each))
        )
          own.push([each, each]);
    } else if (module?.variables.has(inner)) own.push([inner, alias]);
    else if (loadModule(program, full)) importModule(scope, full, alias);
    else if (module) decline(`${name} has no ${inner}`);
    else scope.assign(alias, pathValue(`${pathValue(name).kind.literal}.${inner}`).kind, undefined);
  }
  if (module) importNames(scope, module, own);
}
