// An assignment is a folder of notebooks, with an optional assignment.json.
import fs from "node:fs";
import path from "node:path";
import { boolean, checkValue, listOf, type Rule, rule, text } from "../../lib/core/options";
import { UsageError } from "../errors";
import { ROOT } from "../setup/sources";
import { readJson } from "./notebook";
import { isFile, isFolder } from "./paths";

export const DETAILS_FILE = "assignment.json";

/** The docs and the bundled assignments stay where npm put them, which may not be `ROOT`. */
export const BUNDLED = path.join(process.env.PSETBOOK_PACKAGE ?? ROOT, "notebooks");

export interface Details {
  title?: string;
  course?: string;
  author?: string | string[];
  collaborators?: string | string[];
  date?: string;
  note?: string;
  codeAppendix?: boolean;
  libraryAppendix?: boolean;
  pagePerQuestion?: boolean;
  /** False alarms of the search for keys: their ids, and the names of files. */
  notSecret?: string[];
}

export interface Assignment {
  name: string;
  folder: string;
  /** Absolute paths, in natural order. */
  notebooks: string[];
}

const names = rule("a name or a list of names", (value) => !text(value) || !listOf(text)(value));
const DETAIL_RULES: Record<string, Rule> = {
  title: text,
  course: text,
  author: names,
  collaborators: names,
  date: text,
  note: text,
  codeAppendix: boolean,
  libraryAppendix: boolean,
  pagePerQuestion: boolean,
  notSecret: listOf(text),
};

/** 2 comes before 10. */
export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

function visibleEntries(folder: string): string[] {
  const visible = fs.readdirSync(folder).filter((name) => !/^(\.|node_modules$)/.test(name));
  return visible.sort(naturalOrder).map((name) => path.join(folder, name));
}

function assignmentAt(place: string): Assignment | undefined {
  // A kernel knows its folder by the real path, whatever link led there.
  const folder = fs.realpathSync(place);
  const notebooks = visibleEntries(folder).filter(
    (file) => /\.ipynb$/i.test(file) && !isFolder(file),
  );
  return notebooks.length > 0 ? { name: path.basename(place), folder, notebooks } : undefined;
}

/** The folder's own assignment, or else those of the folders directly in it. */
export function assignmentsIn(folder: string): Assignment[] {
  const own = assignmentAt(folder);
  if (own) return [own];
  return visibleEntries(folder).flatMap((entry) => (isFolder(entry) && assignmentAt(entry)) || []);
}

/** The assignments at a path that the user gave, or the bundled one of that name. */
export function findAssignments(given: string): Assignment[] {
  const bundled = path.join(BUNDLED, path.basename(given));
  const isBundled =
    !fs.existsSync(given) && /^(notebooks\/)?\w[\w-]*\/?$/.test(given) && isFolder(bundled);
  const folder = isBundled ? bundled : path.resolve(given);
  if (!fs.existsSync(folder)) throw new UsageError(`there is nothing at "${given}".`);
  if (!isFolder(folder))
    throw new UsageError(`"${given}" is a file. Name the folder that holds the notebooks.`);
  const found = assignmentsIn(folder);
  if (found.length === 0) throw new UsageError(`"${given}" holds no notebook.`);
  return found;
}

/** The notebooks at some paths that the user gave, each once. */
export function findNotebooks(paths: string[]): string[] {
  const files = paths.flatMap((given) => {
    if (!isFile(given)) return findAssignments(given).flatMap(({ notebooks }) => notebooks);
    if (/\.ipynb$/i.test(given)) return [path.resolve(given)];
    throw new UsageError(`"${given}" is not a notebook.`);
  });
  return [...new Set(files)];
}

export function findAssignment(given: string): Assignment {
  const [first, ...others] = findAssignments(given);
  if (others.length === 0) return first;
  throw new UsageError(
    `"${given}" holds several assignments. Name one, such as "${path.join(given, first.name)}".`,
  );
}

export function readDetails({ folder }: Pick<Assignment, "folder">): Details {
  const file = path.join(folder, DETAILS_FILE);
  if (!fs.existsSync(file)) return {};
  const details = readJson(file) as Details;
  checkValue(
    DETAILS_FILE,
    details,
    rule("an object", (x) => x?.constructor === Object),
  );
  for (const [key, value] of Object.entries(details)) {
    if (Object.hasOwn(DETAIL_RULES, key))
      checkValue(`${DETAILS_FILE}: ${key}`, value, DETAIL_RULES[key]);
    else
      console.error(
        `${DETAILS_FILE}: "${key}" is not used. The keys are ${Object.keys(DETAIL_RULES).join(", ")}.`,
      );
  }
  return details;
}
