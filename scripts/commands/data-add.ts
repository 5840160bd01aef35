import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { inFile, readBytes } from "../../lib/data/file";
import { SPARSE_IMAGE } from "../../lib/courses/sets/image";
import {
  ALL_COURSE_FILES,
  COURSE_FILES,
  courseName,
  filesOfSet,
  findCourseFiles,
  storeFolder,
} from "../../lib/courses/sets/lookup";
import { POINTS } from "../../lib/courses/sets/points";
import { SPAM } from "../../lib/courses/sets/spam";
import { TITANIC } from "../../lib/courses/sets/titanic";
import { unzip } from "../../lib/data/zip";
import { Failure, UsageError } from "../errors";
import { isFolder } from "../notebook/paths";
import { say } from "../report";
import { homeFolder } from "../setup/places";
import { withScratch } from "../stopping";
import type { Call } from "../usage";

const SETS = [TITANIC, SPAM, SPARSE_IMAGE, ...POINTS];

/** The course's files in a folder; a folder without any is a wrong call. */
export function courseFilesIn(folder: string): Map<string, string> {
  try {
    return findCourseFiles(folder);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

/** Puts the course's files from a zip, or one such file, into `scratch` under their usual names. */
function unpack(file: string, scratch: string): string {
  const entries = inFile(file, (): [string, Buffer][] =>
    courseName(file)
      ? [[file, readBytes(file)]]
      : unzip(readBytes(file), (name) => !!courseName(name)),
  );
  if (entries.length === 0)
    throw new UsageError(
      `"${file}" holds none of the course's files: ${ALL_COURSE_FILES.join(", ")}.`,
    );
  for (const [name, bytes] of entries) {
    const target = path.join(scratch, courseName(name)!);
    if (fs.existsSync(target) && !fs.readFileSync(target).equals(bytes)) {
      throw new Failure(`"${file}" holds two different files named ${courseName(name)}.`);
    }
    fs.writeFileSync(target, bytes);
  }
  return scratch;
}

export function dataAdd({ operands: [, given] }: Call): Promise<number> {
  if (!fs.existsSync(given)) throw new UsageError(`there is nothing at "${given}".`);
  return withScratch(async (scratch) => {
    const found = courseFilesIn(isFolder(given) ? given : unpack(given, scratch));
    // Every set is read before any is stored, so that a bad file changes nothing.
    const sets = SETS.filter((set) => {
      const files = filesOfSet(set.name, found);
      return files && set.readCourse(files);
    });
    const store = storeFolder(homeFolder());
    fs.mkdirSync(store, { recursive: true });
    for (const [name, file] of found)
      writeFileAtomic.sync(path.join(store, name), fs.readFileSync(file));
    for (const { name } of sets) say(`${name}: stored ${COURSE_FILES[name].join(" and ")}`);
    say(`They are in ${store}, and serve from now on.`);
    return 0;
  });
}
