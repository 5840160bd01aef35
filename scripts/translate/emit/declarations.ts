// Chooses where each variable is declared. Python's variables belong to a whole function, so each
// is declared in the innermost block that holds all its uses. A later cell may declare a name anew.
import type { Kind } from "../../python-names/kinds";
import { joinAll, NEVER } from "../infer/join";
import type { Scope } from "../infer/scope";
import { type Block, Definition, type Line, type Target } from "./output";
import { typeOf } from "./types";

interface Variable {
  name: string;
  definitions: Definition[];
  lines: Line[];
  /** The first line that uses it, among the lines of the block in which it is declared. */
  first: Line;
}

/** A line inside a declined statement is not written, so the statement stands for it. */
function visible(line: Line): Line {
  return line.ancestry.findLast(({ failure }) => failure) ?? line;
}

function firstOf(lines: Line[]): Line {
  const [earliest, ...others] = [...new Set(lines)].sort((a, b) => a.order - b.order);
  const blocks = others.map(({ ancestry }) => new Set(ancestry.map(({ block }) => block)));
  const { ancestry } = earliest;
  return (
    ancestry.find(({ block }) => blocks.every((around) => around.has(block))) ?? ancestry.at(-1)!
  );
}

function variablesOf(scope: Scope, name: string, all: Definition[]): Variable[] {
  const outermost = (line: Line): Line =>
    line.ancestry.find(({ block }) => scope.blocks.includes(block)) ?? line;
  const capturedAt = scope.captured.get(name);
  const isOne = capturedAt && (scope.parent || scope.moduleName || scope.rebound.has(name));
  const used = new Set(all.filter(({ carries, reads }) => !carries || reads.length > 0));
  for (const definition of used) {
    if (isOne) definition.unite(all[0]);
    for (const source of definition.carries ?? []) {
      used.add(source);
      source.unite(definition);
    }
  }
  for (;;) {
    const variables = [...Map.groupBy(used, (one) => one.representative).values()].map(
      (definitions) => {
        const own = definitions.flatMap(({ line, reads }) => [line, ...reads]);
        const lines = [...own, ...(capturedAt ? own.map(outermost) : [])].map(visible);
        return {
          name,
          definitions: definitions.filter(({ carries }) => !carries),
          lines,
          first: firstOf(lines),
        };
      },
    );
    // A declaration would hide the name's other meanings in its whole block, and in a loop's heading.
    const byBlock = Map.groupBy(variables, ({ first }) => first.block);
    const byHeading = Map.groupBy(variables, ({ first }) =>
      first.statement ? undefined : first.block.parent,
    );
    let isSettled = true;
    for (const { definitions, lines } of variables)
      for (const line of new Set(lines)) {
        const around = line.ancestry.flatMap(({ block }) => byBlock.get(block) ?? []);
        for (const other of [...around, ...(byHeading.get(line) ?? [])]) {
          const [a, b] = [definitions[0], other.definitions[0]];
          if (!a || !b || a.representative === b.representative) continue;
          a.unite(b);
          isSettled = false;
        }
      }
    if (isSettled) return variables.filter(({ definitions }) => definitions.length > 0);
  }
}

/** A function may use a global that only a later cell, or another function, assigns. */
function declareEarly(scope: Scope): void {
  const { program } = scope;
  for (const [name, line] of scope.captured) {
    const kind = joinAll(
      ["any", "inner"].map((fact) => program.facts.kind(scope.body, `${fact} ${name}`)),
    );
    const cellOf = (block: Block): number => scope.blocks.indexOf(block.root);
    const first = scope.definitions.find((definition) => definition.name === name);
    const isLate = first ? cellOf(first.line.block) > cellOf(line.block) : scope.rebound.has(name);
    if (isLate) scope.definitions.unshift(new Definition(name, kind, line));
  }
}

function isInferred({ is, optional, of = [] }: Kind): boolean {
  return !optional && is !== "None" && is !== "record" && of.every(isInferred);
}

/** The scope's variables, and the assignments that can declare theirs. */
function declarationsOf(scope: Scope): [Variable[], Set<Definition>] {
  const variables = [...Map.groupBy(scope.definitions, ({ name }) => name)].flatMap(([name, all]) =>
    variablesOf(scope, name, all),
  );
  const openings = variables.map(
    ({ definitions }) => definitions.toSorted((a, b) => a.line.order - b.line.order)[0],
  );
  const declarable = new Set(openings.filter(({ line }, k) => line === variables[k].first));
  // A loop's heading declares all its variables or none, and then they stand before the loop.
  const misplaced = [...declarable].filter(
    ({ target, representative }) =>
      target?.style === "loop" &&
      (!fits(target, declarable) ||
        scope.definitions.some(
          (one) => one.target !== target && !one.carries && one.representative === representative,
        )),
  );
  for (const { reads, line } of misplaced) reads.push(line.block.parent!);
  return misplaced.length > 0 ? declarationsOf(scope) : [variables, declarable];
}

function fits({ canDeclare, definitions }: Target, declarable: Set<Definition>): boolean {
  return canDeclare && definitions.every((one) => declarable.has(one));
}

export function placeDeclarations(scope: Scope): void {
  const { program } = scope;
  scope.inner.forEach(placeDeclarations);
  if (!scope.parent) declareEarly(scope);
  const [variables, declarable] = declarationsOf(scope);
  // A declined statement declares its variables if they are all new, so that none can be read unset.
  const missing = new Map<Line, { name: string; type: string; isConstant: boolean }[]>();
  for (const [line, own] of Map.groupBy(scope.definitions, (one) => visible(one.line)))
    if (
      line.failure &&
      own.every(({ name }) => variables.some((one) => one.name === name && one.first === line))
    )
      missing.set(line, []);
  for (const variable of variables) {
    const { name, definitions, first } = variable;
    const opening = definitions.find((definition) => declarable.has(definition));
    const fromInside = program.facts.kind(scope.body, `inner ${name}`);
    const kind = joinAll([...definitions.map((one) => one.kind), fromInside]);
    const isConstant =
      definitions.length === 1 && !scope.rebound.has(name) && !definitions[0].staysOpen;
    const type = typeOf(program, kind);
    const changesType = type === "any" && !isConstant;

    const target = opening?.target;
    if (missing.has(first)) {
      missing.get(first)!.push({ name: program.nameFor(name), type, isConstant });
      continue;
    }
    const isPlain = target && !["function", "function*", "class"].includes(target.style);
    if (target?.style === "parameter") {
      target.annotation =
        kind.is === "numeric" && isConstant && !kind.isGuess
          ? `number | ${program.library("NDArray")}`
          : type;
    } else if (!target || first.failure || !fits(target, declarable) || (!isPlain && !isConstant)) {
      first.hoisted.push(`let ${program.nameFor(name)}: ${type};`);
    } else {
      if (target.keyword !== "let") target.keyword = isConstant ? "const" : "let";
      const isSingle = target.text === program.nameFor(name);
      const isOpen =
        target.needsAnnotation ||
        (isConstant && program.facts.has(scope.body, `compared ${name}`)) ||
        (!isInferred(kind) && !isConstant) ||
        opening!.kind === NEVER;
      if (changesType || (isSingle && isOpen)) target.annotation = isSingle ? type : "any";
    }
  }
  for (const [line, own] of missing) {
    const listed = (texts: string[]): string =>
      own.length > 1 ? `[${texts.join(", ")}]` : texts[0];
    const keyword = own.every(({ isConstant }) => isConstant) ? "const" : "let";
    if (own.length > 0)
      line.declaration = `${keyword} ${listed(own.map(({ name }) => name))}: ${listed(own.map(({ type }) => type))}`;
  }
}
