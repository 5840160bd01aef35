import fs from "node:fs";
import path from "node:path";

const MAX_ENTRIES = 200_000;

/** The files at any depth in a folder, through links, without hidden folders and packages. */
export function listFiles(root: string): string[] {
  const files: string[] = [];
  const visited = new Set<string>();
  for (const folders = [root]; folders.length > 0;) {
    const folder = folders.pop()!;
    if (visited.size === visited.add(fs.realpathSync(folder)).size) continue;
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (/^(\.|node_modules$|__pycache__$)/.test(entry.name)) continue;
      const file = path.join(folder, entry.name);
      const target = entry.isSymbolicLink() ? fs.statSync(file, { throwIfNoEntry: false }) : entry;
      // A broken link is listed, so that reading it fails where it matters.
      (target?.isDirectory() ? folders : files).push(file);
    }
    if (files.length + visited.size > MAX_ENTRIES) {
      throw new Error(`"${root}" holds over ${MAX_ENTRIES} files. Name a folder inside it.`);
    }
  }
  return files.sort();
}
