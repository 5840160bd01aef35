// Preloaded into a headless run's kernel, and so into its threads and the Node programs that it
// starts. It records each use of a file that is not psetbook's own or the system's.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { FileUse } from "../../lib/core/host";
import { listFiles } from "../../lib/data/walk";
import { recordFact } from "../kernel/facts";
import { isFile, isFolder } from "../notebook/paths";
import { ROOT } from "../setup/sources";
import { type Use, watchCalls } from "./calls";
import { readRedirects } from "./redirects";

const { PSETBOOK_FACTS: factsFile = "" } = process.env;
const folder = process.cwd();
const NOT_THE_USERS = [
  ...["node_modules", "dist", "lib", "scripts", "data"].map((name) => path.join(ROOT, name)),
  path.resolve(process.execPath, "../.."),
  path.dirname(factsFile),
  ...["/bin", "/dev", "/etc", "/lib", "/proc", "/sys", "/usr/bin", "/usr/lib"],
]
  .map((place) => `${place}/`)
  // The kernel collects the output of a cell's programs here.
  .concat(path.join(os.tmpdir(), "psetbook-output-"))
  .filter((place) => !`${folder}/`.startsWith(place));

const redirect = readRedirects(folder);
const noted = new Set<string>();

/** The hand-in needs an input as it was before the run changed it. */
function keepOriginal(file: string): string | undefined {
  if (!isFile(file)) return undefined;
  const copy = path.join(path.dirname(factsFile), randomUUID());
  fs.copyFileSync(file, copy, fs.constants.COPYFILE_FICLONE);
  return copy;
}

function note(use: Use, place: string, asked: FileUse["absolute"]): void {
  const key = `${use} ${asked} ${place}`;
  if (noted.has(key)) return;
  const onlyReads = use === "read" || use === "look" || use === "list";
  if (onlyReads && !fs.existsSync(place)) return;
  noted.add(key);
  if (use === "read" && isFolder(place)) {
    return listFiles(place).forEach((file) => note(use, file, asked && file));
  }
  const original = onlyReads ? undefined : keepOriginal(place);
  const kind = use !== "update" ? use : original ? "read" : "write";
  recordFact({ kind, path: place, absolute: asked, original });
}

watchCalls((use, given) => {
  const asked = path.resolve(given);
  const isAbsolute = path.isAbsolute(given);
  if (isAbsolute && NOT_THE_USERS.some((place) => `${asked}/`.startsWith(place))) return given;
  const moved = redirect(asked);
  note(use, moved ?? asked, isAbsolute || moved ? asked : undefined);
  return moved ?? given;
});
