// The objects that users hold: frames, series, groups, `str` and `dt`. Their methods are plain
// functions of a Sheet, and this file converts the arguments and results, and sees to `inplace`.
import type { NDframe } from "danfojs-node";
import { NDArray } from "../../array/ndarray";
import { argumentReader, type Signatures } from "./arguments";
import { type Cell, columnOf } from "./column";
import { Groups } from "./groups";
import { mapValues, type Methods, Sheet } from "./sheet";

export type Call = (...args: unknown[]) => unknown;

/** What each of our objects holds. A series shares its holder with its `str` and `dt`. */
const holders = new WeakMap<object, { held: Sheet | Groups }>();
export const isOurs = (value: unknown): boolean => holders.has(value as object);
export const sheetOf = (frame: object): Sheet => holders.get(frame)!.held as Sheet;

/** The prototypes of our objects, whose own prototypes become danfo's once it is loaded. */
export const [frame, series, groups, text, dates] = Array.from({ length: 5 }, (): object => ({}));

function instance(prototype: object, holder: { held: Sheet | Groups }): object {
  const made = Object.create(prototype);
  holders.set(made, holder);
  return made;
}

/** Makes one of danfo's objects the same as one of ours. */
export function adopt(theirs: object, ours: object): void {
  holders.set(Object.setPrototypeOf(theirs, Object.getPrototypeOf(ours)), holders.get(ours)!);
}

export function wrap(value: unknown): unknown {
  if (value instanceof Promise) return value.then(wrap);
  if (value instanceof Groups) return instance(groups, { held: value });
  if (!(value instanceof Sheet)) return value;
  return instance(value.isSeries ? series : frame, { held: value });
}

/** An argument as the methods take it: any frame as a Sheet, and any vector as a list. */
export function unwrap(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isOurs(value)) return sheetOf(value);
  if ("$isSeries" in value) {
    const { $isSeries, index, columns, values } = value as NDframe;
    const rows = ($isSeries ? values.map((cell) => [cell]) : values) as Cell[][];
    const lists = columns.map((_, j) => columnOf(rows.map((row) => row[j])));
    return new Sheet(columnOf(index), columns, lists, $isSeries);
  }
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  if (!(value instanceof NDArray)) return value;
  return value.dtype === "bool" && value.ndim === 1
    ? value.toArray().map(Boolean)
    : value.toArray();
}

export function addMethods<Subject>(
  prototype: object,
  methods: Methods<Subject>,
  signatures: Signatures = [],
): void {
  for (const [name, method] of Object.entries(methods)) {
    const read = argumentReader(name, signatures);
    define(prototype, name, function (this: object, ...given: unknown[]) {
      const [args, options] = read(given);
      const holder = holders.get(this)!;
      const result = (method as Call)(holder.held, ...args.map(unwrap), mapValues(options, unwrap));
      if (!options.inplace) return wrap(result);
      if (!(result instanceof Sheet) || result.isSeries !== (holder.held as Sheet).isSeries) {
        throw new TypeError(`${name} cannot work in place. Use what it returns.`);
      }
      holder.held = result;
    });
  }
}

/** `frame["diff"] = …` or `frame.columns = …` would otherwise change nothing, without a word. */
export function refuseAssignment(name: PropertyKey): never {
  throw new TypeError(
    `"${String(name)}" is a frame's own name, and cannot be assigned to. Use addColumn, rename or setIndex.`,
  );
}

export function defineGetter(target: object, name: PropertyKey, get: () => unknown): void {
  Object.defineProperty(target, name, {
    get,
    set: () => refuseAssignment(name),
    configurable: true,
  });
}

export function define(target: object, name: PropertyKey, value: unknown): void {
  defineGetter(target, name, () => value);
}

export function addGetters<Subject>(prototype: object, getters: Methods<Subject>): void {
  for (const [name, getter] of Object.entries(getters)) {
    defineGetter(prototype, name, function (this: object) {
      return isOurs(this) ? wrap((getter as Call)(sheetOf(this), this)) : undefined;
    });
  }
}

/** The getter of `str` or `dt`. */
export function accessor(prototype: object): (sheet: Sheet, owner: object) => object {
  return ({ only }, owner) => {
    if (only.dtype === "string") return instance(prototype, holders.get(owner)!);
    throw new TypeError('str and dt need a series of text. Convert it with asType("string").');
  };
}
