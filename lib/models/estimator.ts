// What every model and transformer shares: a kind, checked options, an unfitted copy and a summary.
import { inspect } from "node:util";
import { checkOptions, type Rule } from "../core/options";
import { warn } from "../core/warnings";
import { fitted } from "./input";

export type Kind = "classifier" | "regressor" | "transformer" | "clusterer";

/** Says, where the user will see it, that a solver stopped short of its answer. */
export function warnNotConverged(caller: string, reason: string): void {
  warn(`${caller} did not converge: ${reason}`);
}

/** Throws if `fit` was passed more than X and y, such as options or the rows' weights. */
export function checkFitArguments(caller: string, count: number): void {
  if (count <= 2) return;
  throw new TypeError(
    `${caller}: fit takes X and y, and no third argument. Options go to the constructor, and this model takes no sample weights.`,
  );
}

const SHOWN_ENTRIES = 8;

/** A value on one line, with numbers to four digits and the start of a long list. */
function brief(value: unknown): string {
  if (typeof value === "number") {
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
  }
  if (typeof value === "string") return JSON.stringify(value);
  if ((value as Estimator)?.heading) return (value as Estimator).heading;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const list = value as unknown[];
    const more = list.length > SHOWN_ENTRIES ? `, … ${list.length} in all` : "";
    return `[${Array.from(list.slice(0, SHOWN_ENTRIES), brief).join(", ")}${more}]`;
  }
  if (typeof value !== "object" || value?.constructor !== Object) return inspect(value);
  const entries = Object.entries(value).map(([name, entry]) => `${name}: ${brief(entry)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "";
}

/** `State` is all that `fit` learns. A subclass's constructor takes its options and nothing else. */
export abstract class Estimator<Options extends object = object, State = unknown> {
  abstract readonly kind: Kind;
  readonly options: Readonly<Options>;
  /** @internal Whether it takes a `Table` for X: one of finite numbers, or any. */
  readonly reads?: "numbers" | "table";
  /** Set in one step, so that an interrupted fit leaves the earlier one whole. */
  protected learned?: State;

  protected constructor(options: Options, rules: Record<keyof Options, Rule>) {
    checkOptions(this.name, options, rules);
    this.options = Object.freeze({ ...options });
  }

  protected get name(): string {
    return this.constructor.name;
  }

  protected get state(): State {
    return fitted(this.name, this.learned);
  }

  get isFitted(): boolean {
    return this.learned !== undefined;
  }

  /** An unfitted copy, with the same options but for these changes. */
  clone(changes: Partial<Options> = {}): this {
    const Model = this.constructor as new (options: Options) => this;
    return new Model({ ...this.options, ...changes });
  }

  /** @internal A copy that keeps the present fit, since a new fit replaces `learned` whole. */
  snapshot(): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this);
  }

  /** @internal */
  hasFitOf(other: this): boolean {
    return this.learned === other.learned;
  }

  /** @internal The call that makes this model. */
  get heading(): string {
    return `${this.name}(${brief(this.options)})`;
  }

  /** What is worth knowing about the fitted model, by name. */
  protected facts(): Record<string, unknown> {
    return {};
  }

  /** The options and what was learned, as a cell or `console.log` shows the model. */
  toString(): string {
    if (!this.isFitted) return `${this.heading}, not fitted`;
    const { featureCount, classes } = this.state as Record<string, unknown>;
    const { converged, iterations } = this as Record<string, unknown>;
    const facts = { features: featureCount, classes, ...this.facts(), converged, iterations };
    const lines = Object.entries(facts)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}: ${brief(value)}`);
    return [`${this.heading}, fitted`, ...lines].join("\n").replaceAll("\n", "\n  ");
  }

  /** @internal */
  [inspect.custom](): string {
    return this.toString();
  }
}
