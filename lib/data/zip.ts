import type AdmZip from "adm-zip";
import { lazyPackage } from "../core/lazy";
import { MAX_FILE_BYTES } from "../core/limits";

const admZip = lazyPackage<typeof AdmZip>("adm-zip");

/** The wanted files of a zip, by their names in it. Each one's checksum is verified. */
export function unzip(bytes: Buffer, wanted: (name: string) => boolean): [string, Buffer][] {
  const entries = intact(() => new (admZip())(bytes).getEntries());
  const outside = entries.find(({ entryName }) =>
    /^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(entryName),
  );
  if (outside) throw new Error(`the entry "${outside.entryName}" points outside the zip.`);
  const chosen = entries.filter((entry) => !entry.isDirectory && wanted(entry.entryName));
  if (chosen.reduce((total, { header }) => total + header.size, 0) > MAX_FILE_BYTES) {
    throw new Error("unpacked, it is past the limit of 2 GiB.");
  }
  return chosen.map((entry) => [entry.entryName, intact(() => entry.getData())]);
}

function intact<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(`it is cut short, damaged or no zip (${(cause as Error).message}).`, { cause });
  }
}
