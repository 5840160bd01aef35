// A run may count or measure files that it never reads. code.zip has only their names and sizes, and
// blank files stand in for them while a command runs there, so that the results are the same.
import fs from "node:fs";
import path from "node:path";
import { readJson } from "./notebook";

export const STAND_INS_FILE = ".psetbook-listed.json";

/** Each file's size, or null for a folder, by its path from the notebooks. */
export type StandIns = Record<string, number | null>;

export function makeStandIns(folder: string): void {
  const list = path.join(folder, STAND_INS_FILE);
  if (!fs.existsSync(list)) return;
  const made = new Map<string, number>();
  for (const [name, size] of Object.entries(readJson(list) as StandIns)) {
    const file = path.resolve(folder, name);
    fs.mkdirSync(size === null ? file : path.dirname(file), { recursive: true });
    if (size === null || fs.existsSync(file)) continue;
    fs.writeFileSync(file, "", { flag: "wx" });
    fs.truncateSync(file, size);
    made.set(file, fs.statSync(file).mtimeMs);
  }
  process.once("exit", () => {
    for (const [file, madeAt] of made)
      if (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs === madeAt) fs.rmSync(file);
  });
}
