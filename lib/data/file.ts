import fs from "node:fs";
import path from "node:path";
import { constants, gunzipSync, type ZlibOptions } from "node:zlib";
import { MAX_FILE_BYTES } from "../core/limits";
import { type FileKind, refuseOtherKind } from "./kinds";

export const CUT_SHORT = "the file is cut short or damaged.";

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

export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

/** A file's bytes. */
export function readBytes(file: string, limit = MAX_FILE_BYTES): Buffer {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) {
    const start = path.isAbsolute(file) ? "" : " A relative path starts at the notebook's folder.";
    throw new Error(`there is no file "${file}".${start}`);
  }
  if (!stats.isFile()) throw new Error("this is not a file.");
  if (stats.size === 0) throw new Error("the file is empty.");
  if (stats.size > limit) {
    throw new Error(`${megabytes(stats.size)} is past the limit of ${megabytes(limit)}.`);
  }
  return fs.readFileSync(file);
}

/** zlib's chunk size for a stated size, so that no chunks are joined. Deflate packs 1,032 to 1 at most. */
export function roomFor(packed: Buffer, stated: number): number {
  return Math.min(stated, 1032 * packed.length) + 64;
}

function gunzip(bytes: Buffer, limit: number, checkStart?: (start: Buffer) => void): Buffer {
  const unpacked = (packed: Buffer, options: ZlibOptions): Buffer => {
    try {
      return gunzipSync(packed, options);
    } catch (cause) {
      const tooLarge = (cause as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
      const message = `unpacked, it is past the limit of ${megabytes(limit)}.`;
      throw new Error(tooLarge ? message : CUT_SHORT, { cause });
    }
  };
  checkStart?.(unpacked(bytes.subarray(0, 4096), { finishFlush: constants.Z_SYNC_FLUSH }));
  // The last four bytes state the unpacked size, apart from multiples of 4 GiB.
  const room = roomFor(bytes, bytes.readUInt32LE(bytes.length - 4));
  if (room - 64 > limit) {
    throw new Error(
      `unpacked, it is past the limit of ${megabytes(limit)}, or else it is cut short.`,
    );
  }
  return unpacked(bytes, { maxOutputLength: limit, chunkSize: Math.max(room, 2 ** 16) });
}

/**
 * What a reader of one kind of file works on: the bytes, unpacked if they are gzip, and within
 * `limit` either way. A file of another kind is refused with the name of its reader.
 * `checkStart` is given the first bytes of a gzip file before the rest is unpacked.
 */
export function readContents(
  file: string,
  kind: FileKind,
  limit = MAX_FILE_BYTES,
  checkStart?: (start: Buffer) => void,
): Buffer {
  const stored = readBytes(file, limit);
  const isGzip = stored.length >= 4 && stored[0] === 0x1f && stored[1] === 0x8b;
  const bytes = isGzip ? gunzip(stored, limit, checkStart) : stored;
  if (bytes.length === 0) throw new Error("unpacked, the file is empty.");
  refuseOtherKind(file, bytes, kind);
  return bytes;
}
