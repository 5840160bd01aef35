// `frame["age"]`, `frame["age"] = …` and `series["male"]`. JavaScript has one syntax for a member
// and an entry, and gives undefined for a name that it does not know. This file makes that an error.
import path from "node:path";
import { getCallSites } from "node:util";
import { isRecord } from "../../table/convert";
import { type Table, TABLE } from "../../table/table";

interface Holder {
  [TABLE]: Table;
  column(name: string): unknown;
  at(label: string): unknown;
  set(rows: ":", name: string, values: unknown): void;
  pop(name: string): unknown;
}

const BUILD_FOLDER = path.resolve(__dirname, "../../..");

/** The file of the code that is reading a member. */
function reader(): string {
  return getCallSites(4).find(({ scriptName }) => scriptName !== __filename)?.scriptName ?? "";
}

/** Libraries tell kinds of objects apart by looking for members, so they get JavaScript's answer. */
function isUser(file = reader()): boolean {
  return !file.startsWith(BUILD_FOLDER) && !/^node:|node_modules/.test(file);
}

function refuseDanfo(file = reader()): void {
  if (!file.includes("danfojs-node")) return;
  throw new TypeError(
    'danfo cannot work on this frame. Import concat and merge from "psetbook", or give danfo frame.toDanfo().',
  );
}

/** `await` and Node's `assert` look for these on any object. */
const isProtocol = (name: string): boolean => name === "then" || name.startsWith("__");

function clash(name: string): Error {
  const instead = { shape: "frame.length", length: "frame.shape[0]", index: "frame.axis.index" };
  const member = Object.hasOwn(instead, name)
    ? `, and ${instead[name as "shape"]} for the other`
    : "";
  return new TypeError(
    `"${name}" is both a column and a member of every frame. Write frame.column("${name}") for the column${member}.`,
  );
}

export const FRAME_BRACKETS: ProxyHandler<Holder> = {
  get(target, name, frame: Holder) {
    if (typeof name === "symbol") return Reflect.get(target, name, frame);
    const isColumn = target[TABLE].find(name) >= 0;
    if (name === "values" || name === "$isSeries") refuseDanfo();
    if (!(name in target))
      return isColumn || (!isProtocol(name) && isUser()) ? frame.column(name) : undefined;
    const member = Reflect.get(target, name, frame);
    if (!isColumn || !isUser()) return member;
    if (typeof member !== "function") throw clash(name);
    // The method can still be called, but it cannot be mistaken for the column.
    return new Proxy(member, {
      get(method, key) {
        if (key in Function.prototype) return Reflect.get(method, key);
        throw clash(name);
      },
    });
  },
  set(target, name, value, frame: Holder) {
    if (typeof name === "symbol") return Reflect.set(target, name, value);
    if (name !== "columns" && name !== "index") frame.set(":", name, value);
    else if (target[TABLE].find(name) >= 0) throw clash(name);
    else Reflect.set(target, name, value, frame);
    return true;
  },
  deleteProperty: (target, name) => !!target.pop(String(name)),
};

function noBrackets(name: string): Error {
  return new TypeError(
    `Brackets do not index a series. Write series.iat(${name}) for a position, series.at(${name}) for a label, or series.set(label, value) to change it.`,
  );
}

export const SERIES_BRACKETS: ProxyHandler<Holder> = {
  get(target, name, series: Holder) {
    if (name === "values" || name === "$isSeries") refuseDanfo();
    if (typeof name === "symbol" || name in target) return Reflect.get(target, name, series);
    if (/^-?\d+$/.test(name)) throw noBrackets(name);
    if (isProtocol(name) || !isUser()) return undefined;
    if ("codes" in target[TABLE].labels) return series.at(name);
    throw new TypeError(`A series has no member "${name}". For a plain list, write series.values.`);
  },
  set(target, name, value) {
    if (typeof name === "symbol" || name === "index" || name === "name")
      return Reflect.set(target, name, value);
    throw noBrackets(/^-?\d+$/.test(name) ? name : "i");
  },
};

/** The series that are columns of a frame. A change to one would not reach its frame. */
export const borrowed = new WeakSet<object>();

/** Gives a frame or a series another table. */
export function replaceTable(holder: { [TABLE]: Table }, table: Table): void {
  if (borrowed.has(holder)) {
    const [name] = holder[TABLE].names;
    throw new TypeError(
      `This series is a copy of the column "${name}", so its frame would not change. Write frame["${name}"] = …, or frame.set(rows, "${name}", value). To change the series alone, copy() it first.`,
    );
  }
  holder[TABLE] = table;
}

/** Gives each method of these classes the option `inplace`: the result replaces the original. */
export function allowInPlace(...classes: { prototype: object }[]): void {
  for (const { prototype } of classes) {
    for (const [name, { value: method }] of Object.entries(
      Object.getOwnPropertyDescriptors(prototype),
    )) {
      if (typeof method !== "function" || name === "constructor") continue;
      Reflect.set(prototype, name, function (this: Holder, ...given: unknown[]) {
        const last = given.at(-1);
        if (!isRecord(last) || typeof last.inplace !== "boolean") return method.apply(this, given);
        const { inplace, ...options } = last;
        const rest = Object.keys(options).length > 0 ? [options] : [];
        const result = method.call(this, ...given.slice(0, -1), ...rest);
        if (!inplace) return result;
        if (result instanceof this.constructor)
          return replaceTable(this, (result as Holder)[TABLE]);
        throw new TypeError(`${name} cannot work in place. Use what it returns.`);
      });
    }
  }
}
