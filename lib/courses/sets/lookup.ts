// Where a named data set comes from: the folder in PSETBOOK_DATA, then the files that
// `psetbook data add` stored, and otherwise the built-in set.
import fs from "node:fs";
import path from "node:path";
import { noteBuiltInUse } from "../../core/built-in";
import { storeFolder } from "../../core/folders";
import { type DataSource, host } from "../../core/host";
import { listFiles } from "../../data/walk";

/** The course's file names for each data set. */
export const COURSE_FILES = {
  Titanic: ["titanic_training.csv", "titanic_testing_data.csv"],
  Spam: ["spam_data.mat"],
  "Sparse image": ["helper.npy"],
  "Points 1": ["points1.mat"],
  "Points 2": ["points2.mat"],
};
export type SetName = keyof typeof COURSE_FILES;
export const ALL_COURSE_FILES = Object.values(COURSE_FILES).flat();

export const BUILT_IN_FOLDER = path.join(__dirname, "../../../../data");

/** The course's name for this file, if it is one of the course's. */
export function courseName(file: string): string | undefined {
  const name = path.basename(file.replaceAll("\\", "/")).toLowerCase();
  return ALL_COURSE_FILES.includes(name) && !file.includes("__MACOSX") ? name : undefined;
}

/** The course's files at any depth in a folder, by name. It is an error if there is none. */
export function findCourseFiles(folder: string): Map<string, string> {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`"${folder}" is not a folder. For a zip, use psetbook data add.`);
  }
  const found = new Map<string, string>();
  for (const file of listFiles(folder)) {
    const name = courseName(file);
    const other = name && found.get(name);
    if (other && !fs.readFileSync(other).equals(fs.readFileSync(file))) {
      throw new Error(`"${other}" and "${file}" differ. Name the folder of the one to use.`);
    }
    if (name) found.set(name, file);
  }
  if (found.size > 0) return found;
  throw new Error(`"${folder}" holds none of the course's files: ${ALL_COURSE_FILES.join(", ")}.`);
}

/** The set's files among those found, or none. Course and built-in rows are never mixed. */
export function filesOfSet(set: SetName, found: Map<string, string>): string[] | undefined {
  const missing = COURSE_FILES[set].filter((name) => !found.has(name));
  if (missing.length === 0) return COURSE_FILES[set].map((name) => found.get(name)!);
  if (missing.length === COURSE_FILES[set].length) return undefined;
  throw new Error(`The ${set} data is incomplete: ${missing.join(" and ")} is missing.`);
}

function locate(set: SetName): string[] | undefined {
  const { PSETBOOK_DATA: folder, PSETBOOK_HOME: home } = process.env;
  if (folder === "builtin") return undefined;
  const given = folder ? filesOfSet(set, findCourseFiles(folder)) : undefined;
  if (given || !home) return given;
  const stored = ALL_COURSE_FILES.map((name) => [name, path.join(storeFolder(), name)] as const);
  return filesOfSet(set, new Map(stored.filter(([, file]) => fs.existsSync(file))));
}

export interface NamedSet<T> {
  name: SetName;
  /** Reads the files that `COURSE_FILES` lists for the set, in that order. */
  readCourse(files: string[]): T;
  builtIn(): T;
  /** One sentence for the PDF, on what the built-in data is and whose. */
  builtInDescription: string;
}

/** Loads a set from where it is found, and says which was used. */
export function loadNamed<T>(set: NamedSet<T>): T & { source: DataSource } {
  const { name } = set;
  const files = locate(name);
  const data = files ? set.readCourse(files) : set.builtIn();
  const source: DataSource = files
    ? { name, origin: "course", description: `Read from ${COURSE_FILES[name].join(" and ")}.` }
    : { name, origin: "built-in", description: set.builtInDescription };
  if (!files) noteBuiltInUse();
  files?.forEach((file, k) =>
    host.record({ kind: "course-file", path: path.resolve(file), name: COURSE_FILES[name][k] }),
  );
  const line = `${name}: ${files ? "supplied" : "built-in"} data. ${source.description}`;
  host.show({ data: { "text/plain": line }, metadata: { psetbook: { source } } });
  return { ...data, source };
}
