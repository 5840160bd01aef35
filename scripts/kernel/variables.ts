// The values of the notebook's top-level names. Compiled code reaches `x` as `$slot$x.now.value`.
//
// A name's slot lasts, so earlier functions follow a redefinition. Each declaration fills a new box,
// so a failed cell can put the old one back. A box has one field and a shape of its name's own, which
// lets V8 keep a number in it unboxed: one object for all names would be a slow dictionary.

export const SLOT_PREFIX = "$slot$";

interface Box {
  value: unknown;
}

export interface Slot {
  now: Box;
}

/** Takes the slots out of a message of V8's that quotes compiled code. */
export function asWritten(text: string): string {
  return text.replace(/\(0 , \$slot\$(\S+?)\.now\.value\)|\$slot\$(\S+?)\.now\.value/g, "$1$2");
}

/** The prototype of a name's boxes: unreadable until assigned, as a `const` is above its declaration. */
function unassigned(name: string): Box {
  return {
    get value() {
      throw new ReferenceError(`${name} is used before it has a value`);
    },
    set value(value) {
      Object.defineProperty(this, "value", { value, writable: true });
    },
  };
}

export class Variables {
  private readonly names = new Map<string, { slot: Slot; prototype: Box }>();

  slot(name: string): Slot {
    return this.entry(name).slot;
  }

  /** Gives these names new boxes, and returns the way back. A `var` starts with the value it had. */
  declare(names: { name: string; isVar: boolean }[]): () => void {
    const before = names.map(({ name, isVar }) => {
      const { slot, prototype } = this.entry(name);
      const { now: old } = slot;
      slot.now = Object.create(prototype);
      if (isVar) slot.now.value = Object.hasOwn(old, "value") ? old.value : undefined;
      return { slot, old };
    });
    return () => before.forEach(({ slot, old }) => (slot.now = old));
  }

  /** Makes a name follow a module's variable. */
  follow(name: string, read: () => unknown): void {
    Object.defineProperty(this.slot(name).now, "value", { get: read });
  }

  private entry(name: string): { slot: Slot; prototype: Box } {
    if (!this.names.has(name)) {
      const prototype = unassigned(name);
      this.names.set(name, { slot: { now: Object.create(prototype) }, prototype });
    }
    return this.names.get(name)!;
  }
}
