import fs from "node:fs";
import path from "node:path";

export const CODE_FILE = /\.[cm]?[jt]sx?$/;

export function isInside(folder: string, file: string): boolean {
  return path.relative(folder, file).split(path.sep)[0] !== "..";
}

/** Any text may be asked about, also one that is too long to be a path. */
function statsOf(place: string): fs.Stats | undefined {
  try {
    return fs.statSync(place, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(place: string): boolean {
  return statsOf(place)?.isFile() ?? false;
}

export function isFolder(place: string): boolean {
  return statsOf(place)?.isDirectory() ?? false;
}

/** A place, its folder, and so on up to the root. */
export function ancestorsOf(place: string): string[] {
  const parent = path.dirname(place);
  return parent === place ? [place] : [place, ...ancestorsOf(parent)];
}

/** Where links lead, also for a place that is not there. */
export function realPath(place: string): string {
  if (statsOf(place)) return fs.realpathSync.native(place);
  return path.join(realPath(path.dirname(place)), path.basename(place));
}
