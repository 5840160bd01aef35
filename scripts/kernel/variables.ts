// The values of the notebook's top-level names. Compiled code reaches `x` as `$slot$x.now.value`.
//
// Each cell has its own slot for a name, and all of them point to the name's latest box, so earlier
// functions follow a redefinition. Each declaration makes a new box, so the old one can be put back if
// the cell fails before it gets there. A box has one field and a shape of its name's own, which lets
// V8 keep a number in it unboxed: one object for all names would be a slow dictionary.

export const SLOT_PREFIX = "$slot$";

interface Box {
  value: unknown;
}

export interface Slot {
  now: Box;
}

/** Stands for one run of one cell. */
export interface CellRun {
  label: string;
}

/** One declaration's box, and the earlier cells that may not use it, each with the reason. */
interface Binding {
  box: Box;
  refused: Map<CellRun, string>;
}

export interface Declaration {
  name: string;
  isVar: boolean;
}

/** Takes the slots out of a message of V8's that quotes compiled code. */
export function asWritten(text: string): string {
  return text.replace(/\(0 , \$slot\$(\S+?)\.now\.value\)|\$slot\$(\S+?)\.now\.value/g, "$1$2");
}

/** A box that cannot be read until something is assigned to it. */
function unreadable(complain: () => Error): Box {
  return {
    get value() {
      throw complain();
    },
    set value(value) {
      Object.defineProperty(this, "value", { value, writable: true });
    },
  };
}

function refusing(reason: string): Box {
  const refuse = (): never => {
    throw Object.assign(new Error(reason), { name: "StaleCell" });
  };
  return Object.defineProperty({} as Box, "value", { get: refuse, set: refuse });
}

class Variable {
  /** The label of the last cell that was to declare it, if that cell failed first. */
  failedCell?: string;
  private readonly slots = new Map<CellRun, Slot>();
  private readonly prototype: Box;
  binding: Binding;

  constructor(name: string) {
    const complaint = (): string =>
      this.failedCell
        ? `${name} has no value. ${declaredInFailedCell(this.failedCell)}`
        : `${name} is used before it has a value`;
    // A box is unreadable until it is assigned, as a `const` is above its declaration.
    this.prototype = unreadable(() => new ReferenceError(complaint()));
    this.binding = this.emptyBinding();
  }

  get hasValue(): boolean {
    return Object.hasOwn(this.binding.box, "value");
  }

  emptyBinding(refused = new Map<CellRun, string>()): Binding {
    return { box: Object.create(this.prototype), refused };
  }

  bind(binding: Binding): void {
    this.binding = binding;
    for (const [cell, slot] of this.slots) {
      const reason = binding.refused.get(cell);
      slot.now = reason ? refusing(reason) : binding.box;
    }
  }

  slotFor(cell: CellRun): Slot {
    const slot = { now: this.binding.box };
    this.slots.set(cell, slot);
    return slot;
  }
}

export function declaredInFailedCell(label: string): string {
  return `It is declared in ${label}, which failed. Fix that cell and run it again.`;
}

export class Variables {
  private readonly names = new Map<string, Variable>();

  slot(name: string, cell: CellRun): Slot {
    return this.named(name).slotFor(cell);
  }

  /**
   * Gives these names new boxes. A `var` starts with the value that it had. The returned function
   * puts back the old box of each name that has got no value, and gives those names.
   */
  declare(
    declarations: Declaration[],
    refusals: Map<string, Map<CellRun, string>>,
  ): () => Set<string> {
    const before = declarations.map(({ name, isVar }) => {
      const variable = this.named(name);
      const { binding: old, hasValue } = variable;
      variable.failedCell = undefined;
      variable.bind(variable.emptyBinding(refusals.get(name)));
      if (isVar) this.set(name, hasValue ? old.box.value : undefined);
      return { name, variable, old };
    });
    return () => {
      const unreached = before.filter(({ variable }) => !variable.hasValue);
      for (const { variable, old } of unreached) variable.bind(old);
      return new Set(unreached.map(({ name }) => name));
    };
  }

  set(name: string, value: unknown): void {
    this.named(name).binding.box.value = value;
  }

  /** Makes a name follow a module's variable. */
  follow(name: string, read: () => unknown): void {
    Object.defineProperty(this.named(name).binding.box, "value", { get: read });
  }

  /** Notes that a cell failed before it declared these names. */
  noteFailure(names: Iterable<string>, { label }: CellRun): void {
    for (const name of names) this.named(name).failedCell = label;
  }

  /** Takes a value away, because a cell stopped at an unanswered part before it replaced that value. */
  withhold(name: string, { label }: CellRun): void {
    const variable = this.named(name);
    if (!variable.hasValue) return;
    const message = `${name} waits for ${label}, which is not finished`;
    const waiting = unreadable(() => Object.assign(new Error(message), { name: "Unanswered" }));
    variable.bind({ box: Object.create(waiting), refused: variable.binding.refused });
  }

  get namesWithValues(): string[] {
    return [...this.names].filter(([, variable]) => variable.hasValue).map(([name]) => name);
  }

  failedCellOf(name: string): string | undefined {
    return this.names.get(name)?.failedCell;
  }

  /** Warns, once, of each of these names that holds an old value because a cell failed. */
  warnOfOldValues(names: string[]): void {
    for (const name of names) {
      const variable = this.named(name);
      if (!variable.failedCell || !variable.hasValue) continue;
      console.warn(
        `Warning: ${name} still has its earlier value, because ${variable.failedCell} failed before it declared ${name} again.`,
      );
      variable.failedCell = undefined;
    }
  }

  private named(name: string): Variable {
    if (!this.names.has(name)) this.names.set(name, new Variable(name));
    return this.names.get(name)!;
  }
}
