import { crc32, inflateRawSync } from "node:zlib";
import type AdmZip from "adm-zip";
import { lazyPackage } from "../core/lazy";
import { MAX_FILE_BYTES } from "../core/limits";
import { megabytes, roomFor } from "./file";

const admZip = lazyPackage<typeof AdmZip>("adm-zip");

const [STORED, DEFLATED] = [0, 8];

/** As `entry.getData()`, whose checksum in JavaScript takes most of its time. */
function contentsOf(entry: AdmZip.IZipEntry): Buffer {
  const { method, size, crc, encrypted } = entry.header;
  if (encrypted || (method !== STORED && method !== DEFLATED)) return entry.getData();
  const packed = entry.getCompressedData();
  const room = roomFor(packed, size);
  const bytes =
    method === STORED ? packed : inflateRawSync(packed, { chunkSize: room, maxOutputLength: room });
  if (bytes.length !== size || crc32(bytes) !== crc) throw new Error("a checksum is wrong");
  return bytes;
}

/** The wanted files of a zip, by their names in it. Each one's checksum is verified. */
export function unzip(
  bytes: Buffer,
  wanted: (name: string) => boolean,
  limit = MAX_FILE_BYTES,
): [string, Buffer][] {
  const entries = intact(() => new (admZip())(bytes).getEntries());
  const outside = entries.find(({ entryName }) =>
    /^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(entryName),
  );
  if (outside) throw new Error(`the entry "${outside.entryName}" points outside the zip.`);
  const chosen = entries.filter((entry) => !entry.isDirectory && wanted(entry.entryName));
  if (chosen.reduce((total, { header }) => total + header.size, 0) > limit) {
    throw new Error(`unpacked, it is past the limit of ${megabytes(limit)}.`);
  }
  return chosen.map((entry) => [entry.entryName, intact(() => contentsOf(entry))]);
}

export function zip(files: [name: string, bytes: Buffer][], compressed: boolean): Buffer {
  const archive = new (admZip())({ noSort: true });
  for (const [name, bytes] of files) {
    const entry = archive.addFile(name, bytes);
    if (!compressed) entry.header.method = STORED;
  }
  return archive.toBuffer();
}

function intact<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(`it is cut short, damaged or no zip (${(cause as Error).message}).`, { cause });
  }
}
