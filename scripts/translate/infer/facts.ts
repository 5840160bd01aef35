// What one round over the program leaves for the next: the kinds of parameters, results, fields and
// loop variables. Facts only ever widen, so the rounds come to rest.
import type { Kind } from "../../python-names/kinds";
import { addsNothing, bounded, join, NEVER } from "./join";

export class Facts {
  /** Counts the changes. */
  version = 0;
  private readonly kinds = new Map<object, Map<string, Kind>>();

  kind(owner: object, key: string): Kind {
    return this.kinds.get(owner)?.get(key) ?? NEVER;
  }

  widen(owner: object, key: string, kind: Kind): Kind {
    const known = this.kind(owner, key);
    const wider = bounded(join(known, kind));
    if (addsNothing(known, wider)) return known;
    if (!this.kinds.has(owner)) this.kinds.set(owner, new Map());
    this.kinds.get(owner)!.set(key, wider);
    this.version++;
    return wider;
  }

  flag(owner: object, key: string): void {
    this.widen(owner, key, { is: "bool" });
  }

  has(owner: object, key: string): boolean {
    return this.kind(owner, key) !== NEVER;
  }

  keys(owner: object): string[] {
    return [...(this.kinds.get(owner)?.keys() ?? [])];
  }
}
