import fs from "node:fs";
import path from "node:path";
import { host } from "../core/host";
import { MAX_FILE_BYTES } from "../core/limits";

/** A fault at a known place in a file. */
export class PlacedError extends Error {
  constructor(
    readonly place: string,
    message: string,
  ) {
    super(message);
  }
}

/** Does `work`, and puts the file's name before whatever it throws. */
export function inFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const place = cause instanceof PlacedError ? `, ${cause.place}` : "";
    throw new Error(`${path.basename(file)}${place}: ${(cause as Error).message}`, { cause });
  }
}

/** A file's bytes. The read is recorded, so that the file goes into the hand-in. */
export function readBytes(file: string, limit = MAX_FILE_BYTES): Buffer {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) {
    const start = path.isAbsolute(file) ? "" : " A relative path starts at the notebook's folder.";
    throw new Error(`there is no file "${file}".${start}`);
  }
  if (!stats.isFile()) throw new Error("this is not a file.");
  if (stats.size === 0) throw new Error("the file is empty.");
  if (stats.size > limit) {
    const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
    throw new Error(`${megabytes(stats.size)} is past the limit of ${megabytes(limit)}.`);
  }
  host.record({ kind: "read", path: path.resolve(file), absolute: path.isAbsolute(file) });
  return fs.readFileSync(file);
}
