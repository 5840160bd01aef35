// In code.zip, a path such as /home/ann/data.csv must lead to the copy that was packed. A hidden
// file beside the notebooks says where each went. It holds hashes, so that it gives no path away.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const REDIRECTS_FILE = ".psetbook-paths.json";

/** A path as it is written from the root, from the home folder, and from the notebooks' folder. */
function keysOf(folder: string, asked: string): string[] {
  const spellings = [
    asked,
    `~/${path.relative(os.homedir(), asked)}`,
    path.relative(folder, asked),
  ];
  return spellings.map((text) => createHash("sha256").update(text).digest("hex").slice(0, 24));
}

/** `moves` has each path that was asked for, and its new place as seen from the notebooks. */
export function redirectsText(folder: string, moves: Map<string, string>): string {
  const entries = [...moves].flatMap(([asked, place]) =>
    keysOf(folder, asked).map((key) => [key, place]),
  );
  return `${JSON.stringify(Object.fromEntries(entries.sort()), null, 1)}\n`;
}

/** Gives the way to find where an absolute path has moved to, if it has. */
export function readRedirects(folder: string): (asked: string) => string | undefined {
  const file = path.join(folder, REDIRECTS_FILE);
  if (!fs.existsSync(file)) return () => undefined;
  const moves: Record<string, string> = JSON.parse(fs.readFileSync(file, "utf8"));
  return (asked) => {
    const key = keysOf(folder, asked).find((candidate) => candidate in moves);
    if (!key) return undefined;
    const place = path.resolve(folder, moves[key]);
    if (fs.existsSync(place)) return place;
    // A file that is still to be written goes where it was meant to, if that folder is here too.
    if (fs.existsSync(path.dirname(asked))) return undefined;
    fs.mkdirSync(path.dirname(place), { recursive: true });
    return place;
  };
}
