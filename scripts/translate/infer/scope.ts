// The variables of a module, function or comprehension, as they are at one point of its code.
import type { Kind } from "../../python-names/kinds";
import type { Block, Definition, Line } from "../emit/output";
import type { Stmt } from "../parse/tree";
import { join, NEVER } from "./join";
import { type Class, type Func, type Program, Stage } from "./program";

/** Whether another name may refer to the same object. */
export enum Sharing {
  No,
  Perhaps,
  Yes,
}

export interface Binding {
  kind: Kind;
  /** The assignments that may have given the value. */
  definitions: Definition[];
  sharing: Sharing;
  /** The variables that it was assigned from, as in `b = a`. */
  aliases?: string[];
  /** A write that NumPy would show in this variable through a view, and that ours does not. */
  missedWrite?: Stmt;
}

/** Undefined where the code cannot be reached. */
export type Variables = Map<string, Binding> | undefined;

export function merged(paths: Variables[]): Variables {
  const [first, ...others] = paths.filter((path) => path !== undefined);
  if (!first) return undefined;
  const result = new Map(first);
  for (const [name, b] of others.flatMap((path) => [...path])) {
    const a = result.get(name) ?? b;
    const both = (): Binding => ({
      kind: join(a.kind, b.kind),
      definitions: [...new Set([...a.definitions, ...b.definitions])],
      sharing: Math.max(a.sharing, b.sharing),
      aliases: [...new Set([...(a.aliases ?? []), ...(b.aliases ?? [])])],
      missedWrite: a.missedWrite ?? b.missedWrite,
    });
    result.set(name, a === b ? a : both());
  }
  return result;
}

export class Scope {
  variables = new Map<string, Binding>();
  isReachable = true;
  /** The names that belong to this scope, wherever in it they are assigned. */
  locals = new Set<string>();
  readonly definitions: Definition[] = [];
  /** The names that inner functions read, each with the first line that holds such a function. */
  readonly captured = new Map<string, Line>();
  /** The names that inner functions assign. */
  readonly rebound = new Set<string>();
  /** The library's modules from which every name was imported. */
  readonly starred: string[] = [];
  /** The variables at each `break` and `continue` of the loops around this point. */
  readonly loops: { breaks: Variables[]; continues: Variables[] }[] = [];
  /** The latest place that was left for the student. */
  gap?: Line;
  /** The variables that only the student assigns, which hold on every path from then on. */
  readonly leftToStudent = new Map<string, Binding>();
  func?: Func;
  /** Whether a declined statement holds a `return`, so that the function's end may not be reached. */
  lostResult = false;
  /** The class of a method, and the name of its first parameter. */
  method?: { owner: Class; self?: string };
  /** Whether the code runs at once, as a comprehension does, and so sees the variables as they are. */
  isImmediate = false;
  /** The dotted name of a helper module. */
  moduleName?: string;
  /** The module, and the name there, of each name that was imported from the course's own code. */
  readonly imported = new Map<string, [module: string, name: string]>();
  // A cell cannot both import a name and declare it, and it shows its last statement's value.
  readonly importedInCell = new Set<string>();
  assignedInCell: string[] = [];
  lastStatement?: Stmt;
  readonly inner: Scope[] = [];
  /** The cells, or the body. */
  readonly blocks: Block[] = [];
  /** Where the translation is being written. */
  block!: Block;
  line!: Line;

  /** `body` also identifies the scope from round to round. */
  constructor(
    readonly program: Program,
    readonly body: Stmt[],
    readonly parent?: Scope,
  ) {
    if (!parent) return;
    parent.inner.push(this);
    this.line = parent.line;
  }

  get top(): Scope {
    return this.parent?.top ?? this;
  }

  get path(): Variables {
    return this.isReachable ? new Map(this.variables) : undefined;
  }

  set path(variables: Variables) {
    this.isReachable = variables !== undefined;
    if (variables) this.variables = new Map(variables);
  }

  ownerOf(name: string): Scope | undefined {
    return this.locals.has(name) ? this : this.parent?.ownerOf(name);
  }

  /** Whether this code runs while `owner` is at its current point. */
  private runsWithin(owner: Scope): boolean {
    return this === owner || (this.isImmediate && this.parent!.runsWithin(owner));
  }

  /** The variable as it is now, unless it belongs to an outer function or is not yet assigned. */
  binding(name: string): Binding | undefined {
    const owner = this.ownerOf(name);
    return owner && this.runsWithin(owner) ? owner.variables.get(name) : undefined;
  }

  read(name: string): Kind | undefined {
    const { facts, stage, vetoes } = this.program;
    const owner = this.ownerOf(name);
    if (!owner) return undefined;
    const fromInside = facts.kind(owner.body, `inner ${name}`);
    if (!this.runsWithin(owner)) {
      if (!owner.captured.has(name)) owner.captured.set(name, owner.line);
      const atCalls = facts.kind(owner.body, `seen ${name}`);
      const waits = !owner.parent && !owner.moduleName && stage === Stage.Certain;
      return join(
        atCalls !== NEVER || waits ? atCalls : facts.kind(owner.body, `any ${name}`),
        fromInside,
      );
    }
    const binding = owner.variables.get(name) ?? owner.leftToStudent.get(name);
    if (!binding) return fromInside === NEVER ? undefined : fromInside;
    for (const definition of binding.definitions)
      definition.readAt(owner.line, binding.definitions[0]);
    if (binding.missedWrite)
      vetoes.set(
        binding.missedWrite,
        `in NumPy this also changes ${name}, through a view, and psetbook has no views`,
      );
    return join(binding.kind, fromInside);
  }

  assign(name: string, kind: Kind, definition: Definition | undefined, sharing = Sharing.No): void {
    const owner = this.ownerOf(name) ?? this;
    if (owner !== this) {
      if (!owner.captured.has(name)) owner.captured.set(name, owner.line);
      owner.rebound.add(name);
      return void this.program.facts.widen(owner.body, `inner ${name}`, kind);
    }
    this.locals.add(name);
    if (!this.isImmediate) this.program.facts.widen(this.body, `any ${name}`, kind);
    if (definition) this.definitions.push(definition);
    this.variables.set(name, { kind, definitions: definition ? [definition] : [], sharing });
  }

  /** Records a change in place, such as an item of a new kind in a list. */
  refine(name: string, kind: Kind): void {
    const owner = this.ownerOf(name);
    const binding = this.binding(name);
    if (!owner) return;
    if (!binding) return void this.program.facts.widen(owner.body, `inner ${name}`, kind);
    for (const definition of binding.definitions) definition.refine(kind);
    if (!owner.isImmediate) this.program.facts.widen(owner.body, `any ${name}`, kind);
    owner.variables.set(name, { ...binding, kind });
  }

  /** Changes what is known of a variable besides its kind. */
  mark(name: string, marks: Partial<Binding>): void {
    const binding = this.binding(name);
    if (binding) this.ownerOf(name)!.variables.set(name, { ...binding, ...marks });
  }
}
