// The table of Python's names, and how to look a name up. entry.ts describes the format.
import type { ClassEntry, Entry, Names } from "./entry";
import { HANDOUTS } from "./handouts";
import { MATPLOTLIB } from "./matplotlib";
import { NUMPY } from "./numpy/index";
import { PANDAS } from "./pandas";
import { PYTHON } from "./plain/index";
import { SCIPY } from "./scipy";
import { SCIPY_STATISTICS } from "./scipy-statistics";
import { nameOf } from "./signature";
import { SKLEARN } from "./sklearn";

const FILES: Names[] = [
  PYTHON,
  NUMPY,
  SCIPY,
  SCIPY_STATISTICS,
  MATPLOTLIB,
  PANDAS,
  SKLEARN,
  HANDOUTS,
];

export const ENTRIES: Entry[] = FILES.flatMap(({ entries }) => entries);
export const CLASSES = new Map<string, ClassEntry>(
  FILES.flatMap(({ classes = {} }) => Object.entries(classes)),
);
const ALIASES = new Map(FILES.flatMap(({ aliases = {} }) => Object.entries(aliases)));
const BY_NAME = Map.groupBy(ENTRIES, ([python]) => nameOf(python));

/** The path under which the table lists a module or a name. */
export function canonical(path: string): string {
  return ALIASES.get(path) ?? path;
}

const PATHS = new Set(
  [...BY_NAME.keys(), ...ALIASES.keys()].flatMap((name) =>
    name.split(".").map((_, k, parts) => parts.slice(0, k + 1).join(".")),
  ),
);

/** Whether the table has this name, or any name inside it. */
export function isPath(path: string): boolean {
  return PATHS.has(path);
}

/** A class and those that it extends, nearest first. */
export function lineage(name: string): string[] {
  const parent = CLASSES.get(name)?.extends;
  return parent ? [name, ...lineage(parent)] : [name];
}

/** The entries for a full name, such as "numpy.linalg.solve". */
export function entriesFor(path: string): Entry[] {
  return BY_NAME.get(canonical(path)) ?? [];
}

/** The entries for a member of a kind, such as "array" or "DataFrame", with inherited ones. */
export function membersFor(owner: string, member: string): Entry[] {
  return lineage(owner).flatMap((name) => BY_NAME.get(`${name}.${member}`) ?? []);
}
