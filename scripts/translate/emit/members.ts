// Attributes and methods, of the library's modules, of the course's modules and of values.
import { asArrayKind } from "../../python-names/array-kinds";
import type { Entry, Value } from "../../python-names/entry";
import { canonical, CLASSES, entriesFor, isPath, membersFor } from "../../python-names/index";
import { isNumber, type Kind } from "../../python-names/kinds";
import { joinAll } from "../infer/join";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import { call } from "./calls";
import { callMethod, classesWith, readMember } from "./classes";
import { keyFor } from "./collections";
import { attempt, known, toArray } from "./convert";
import { readExport } from "./imports";
import { quoted } from "./render";
import { type Argument, callEntries, signatureOf } from "./table-calls";
import { describe } from "./types";

const isCall = (entry: Entry): boolean => signatureOf(entry) !== undefined;

export function pathValue(path: string): Value {
  return { code: "", kind: { is: "path", literal: canonical(path) } };
}

export function shownPath(path: string): string {
  return path.replace(/^builtins\./, "");
}

/** The value of one of the library's constants, such as `np.pi`. */
export function constantAt(scope: Scope, path: string): Value | undefined {
  const entries = entriesFor(path).filter((entry) => !isCall(entry));
  return entries.length > 0 ? callEntries(scope, path, entries, undefined, []) : undefined;
}

/** A name such as `numpy.random.rand`, which is a method of a constant. */
export function methodAt(scope: Scope, path: string): [owner: Value, name: string] | undefined {
  const at = path.lastIndexOf(".");
  const owner = constantAt(scope, path.slice(0, at));
  return owner && hasMember(owner.kind, path.slice(at + 1))
    ? [owner, path.slice(at + 1)]
    : undefined;
}

export function functionsAt(path: string): Entry[] {
  return entriesFor(path).filter(isCall);
}

function ownerName(kind: Kind): string {
  return isNumber(kind) ? "number" : kind.is === "tuple" ? "list" : kind.is;
}

export function hasMember(kind: Kind, name: string): boolean {
  return membersFor(ownerName(kind), name).length > 0;
}

export function isMethod(kind: Kind, name: string): boolean {
  return hasMember(kind, name) && membersFor(ownerName(kind), name).every(isCall);
}

export function textValue(text: string): Value {
  return { code: quoted(text), kind: { is: "str", literal: text } };
}

/** Does the same for each kind that the value may have, which must all give the same code. */
export function forEachKind(scope: Scope, self: Argument, work: (one: Argument) => Value): Value {
  const ways = self.kind.of!.map((kind) => attempt(() => work({ ...self, kind })));
  const [first] = ways;
  if (first && ways.every((way) => way?.code === first.code))
    return { ...first, kind: joinAll(ways.map((way) => way!.kind)) };
  if (
    asArrayKind(self.kind) &&
    !ways.includes(undefined) &&
    !ways.some((way) => way!.kind.is === "list")
  )
    return work(toArray(scope, self)!);
  return decline(`${self.node?.text ?? "a value"} may be ${describe(self.kind)}`);
}

/** `given` is undefined for an attribute. */
export function member(scope: Scope, self: Argument, name: string, given?: Argument[]): Value {
  const { kind } = known(self);
  const then = (value: Value): Value => (given ? call(scope, value, given) : value);
  if (kind.is === "module") return then(readExport(scope, self, name));
  if (kind.is === "path") {
    const path = `${kind.literal}.${name}`;
    const constant = isPath(canonical(path))
      ? undefined
      : constantAt(scope, kind.literal as string);
    if (constant) return member(scope, constant, name, given);
    const fallback = isPath(canonical(path)) ? [] : entriesFor(`${kind.literal}.__getattr__`);
    return then(
      fallback.length > 0
        ? callEntries(scope, path, fallback, undefined, [textValue(name)])
        : pathValue(path),
    );
  }
  if (kind.is === "instance" || kind.is === "class")
    return given ? callMethod(scope, self, name, given) : readMember(scope, self, name);
  // The student's result has a member that only the course's own classes have.
  const owners = kind.isGuess && !hasMember({ is: "array" }, name) ? classesWith(scope, name) : [];
  if (owners.length > 0)
    return member(scope, { ...self, kind: { is: "instance", origins: owners } }, name, given);
  if (kind.is === "either" && !hasMember(kind, name)) {
    const isArrayOnly =
      !name.startsWith("__") &&
      asArrayKind(kind) &&
      hasMember({ is: "array" }, name) &&
      !hasMember({ is: "list" }, name);
    // Calling a method on one of the library's objects that lacks it is an error in both languages.
    const able = kind.of!.filter(
      (one) => !given || !CLASSES.has(one.is) || name.startsWith("__") || hasMember(one, name),
    );
    if (able.length > 0 && able.length < kind.of!.length)
      return member(scope, { ...self, kind: joinAll(able) }, name, given);
    return isArrayOnly
      ? member(scope, toArray(scope, self)!, name, given)
      : forEachKind(scope, self, (one) => member(scope, one, name, given));
  }
  // A key that an object cannot hold makes the dictionary a Map.
  if (kind.is === "record" && given?.[0] && /^(get|pop|setdefault)$/.test(name))
    keyFor(scope, kind, known(given[0]), name === "setdefault");
  const all = membersFor(ownerName(kind), name);
  const entries = all.filter((entry) => isCall(entry) === (given !== undefined));
  const shown = `${ownerName(kind).replace(/^(record|map)$/, "dict")}.${name}`;
  if (entries.length > 0) return callEntries(scope, shown, entries, self, given ?? []);
  if (given && all.length > 0) return then(member(scope, self, name));
  // NumPy's own numbers have an array's attributes.
  if (
    (isNumber(kind) || ["numeric", "bool", "Data"].includes(kind.is)) &&
    hasMember({ is: "array" }, name)
  )
    return member(scope, { ...toArray(scope, self)!, node: self.node }, name, given);
  if (!given && all.length === 0 && hasMember(kind, "__getattr__"))
    return callEntries(scope, shown, membersFor(ownerName(kind), "__getattr__"), self, [
      textValue(name),
    ]);
  if (kind.is === "unknown")
    decline(`the type of ${self.node?.text.slice(0, 40) ?? "a value"} is not known`);
  return decline(`${shown} has no translation`);
}

/** Calls one of Python's special methods, such as `__len__`. */
export function callSpecial(scope: Scope, self: Argument, name: string, given: Argument[]): Value {
  return member(scope, self, name, given);
}
