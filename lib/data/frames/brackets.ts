// `frame["age"]`, `frame["age"] = …` and `series["male"]`. JavaScript has one syntax for a member
// and an entry, and gives undefined for a name that it does not know. This file makes that an error.
import path from "node:path";
import { getCallSites } from "node:util";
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
  return (
    getCallSites(4).find(({ scriptName }) => !/frames.(brackets|methods)\.js$/.test(scriptName))
      ?.scriptName ?? ""
  );
}

/** Libraries tell kinds of objects apart by looking for members, so they get JavaScript's answer. */
export function isUser(file = reader()): boolean {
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

/** Names the method that a pandas name such as `sort_values` or `isna` stands for. */
function refuseMisspelt(target: object, name: string): void {
  const key = name.replaceAll("_", "").toLowerCase();
  for (let own = target; own; own = Object.getPrototypeOf(own)) {
    const member = Object.getOwnPropertyNames(own).find((other) => other.toLowerCase() === key);
    if (member && name === name.toLowerCase())
      throw new TypeError(
        `There is no column or member "${name}". The member is spelled ${member}.`,
      );
  }
}

export const FRAME_BRACKETS: ProxyHandler<Holder> = {
  get(target, name, frame: Holder) {
    if (typeof name === "symbol") return Reflect.get(target, name, frame);
    const isColumn = target[TABLE].find(name) >= 0;
    if (name === "values" || name === "$isSeries") refuseDanfo();
    if (!(name in target)) {
      if (isColumn) return frame.column(name);
      if (isProtocol(name) || !isUser()) return undefined;
      refuseMisspelt(target, name);
      if (name.includes("\n"))
        throw new TypeError("Brackets do not take a mask. Write frame.query(mask).");
      if (name.includes(","))
        throw new TypeError('Brackets take one name. Write frame.select(["a", "b"]).');
      return frame.column(name);
    }
    const member = Reflect.get(target, name, frame);
    if (isColumn && typeof member !== "function" && isUser()) throw clash(name);
    return member;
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
    refuseMisspelt(target, name);
    if (name.includes("\n"))
      throw new TypeError("Brackets do not take a mask. Write series.loc(mask).");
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
