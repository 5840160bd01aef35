import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { storeFolder } from "../../lib/core/folders";
import { inFile, readBytes } from "../../lib/data/file";
import { SPARSE_IMAGE } from "../../lib/courses/sets/image";
import {
  ALL_COURSE_FILES,
  COURSE_FILES,
  courseName,
  filesOfSet,
  findCourseFiles,
} from "../../lib/courses/sets/lookup";
import { POINTS } from "../../lib/courses/sets/points";
import { SPAM } from "../../lib/courses/sets/spam";
import { TITANIC } from "../../lib/courses/sets/titanic";
import { unzip } from "../../lib/data/zip";
import { asWrongCall, Failure, UsageError } from "../errors";
import { isFolder } from "../notebook/paths";
import { say } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";
import { checkWritable } from "../writable";

const SETS = [TITANIC, SPAM, SPARSE_IMAGE, ...POINTS];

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

/** Says what became of the file. */
function storeFile(file: string, target: string): string {
  const [name, bytes] = [path.basename(target), fs.readFileSync(file)];
  const before = fs.existsSync(target) && fs.readFileSync(target);
  if (before && before.equals(bytes)) return `${name} was already stored, and is unchanged`;
  writeFileAtomic.sync(target, bytes);
  return before ? `replaced the stored ${name}, which was different` : `stored ${name}`;
}

export function dataAdd({ operands: [, given] }: Call): Promise<number> {
  if (!fs.existsSync(given)) throw new UsageError(`there is nothing at "${given}".`);
  return withScratch(async (scratch) => {
    const folder = isFolder(given) ? given : unpack(given, scratch);
    const found = asWrongCall(() => findCourseFiles(folder));
    // Every set is read before any is stored, so that a bad file changes nothing.
    const sets = SETS.filter((set) => {
      const files = filesOfSet(set.name, found);
      return files && set.readCourse(files);
    });
    const store = storeFolder();
    checkWritable(store, "Set XDG_DATA_HOME to another folder.");
    fs.mkdirSync(store, { recursive: true });
    for (const { name } of sets) {
      const outcomes = COURSE_FILES[name].map((file) =>
        storeFile(found.get(file)!, path.join(store, file)),
      );
      say(`${name}: ${outcomes.join("; ")}`);
    }
    say(`They are in ${store}, and are used from now on.`);
    return 0;
  });
}
