import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../errors";
import { isFolder } from "../notebook/paths";
import { checkWritable } from "../writable";

/** Throws unless a folder is new or empty, so that nobody's work is overwritten. */
export function checkNewFolder(folder: string): void {
  const isFree =
    !fs.existsSync(folder) ||
    (isFolder(folder) && fs.readdirSync(folder).every((name) => name.startsWith(".")));
  if (!isFree)
    throw new UsageError(`"${folder}" is there already, and stays as it is. Name a new folder.`);
  checkWritable(folder, "Name another folder.");
}

export type Content = string | Buffer | { copyOf: string };

export function fillNewFolder(folder: string, files: Map<string, Content>): void {
  checkNewFolder(folder);
  for (const [name, content] of files) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === "string" || Buffer.isBuffer(content)) {
      fs.writeFileSync(file, content, { flag: "wx" });
    } else {
      fs.copyFileSync(content.copyOf, file, fs.constants.COPYFILE_EXCL);
      // The original may be read-only.
      fs.chmodSync(file, fs.statSync(file).mode | fs.constants.S_IWUSR);
    }
  }
}
