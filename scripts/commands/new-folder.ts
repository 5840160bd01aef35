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

export function fillNewFolder(folder: string, files: Map<string, string | Buffer>): void {
  checkNewFolder(folder);
  for (const [name, content] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content, { flag: "wx" });
  }
}
