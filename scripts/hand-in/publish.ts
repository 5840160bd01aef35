// Replacing a build's results whole or not at all.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../errors";
import { shown } from "../report";
import { withLock } from "../setup/lock";
import { checkWritable } from "../writable";

/** Lists what the build wrote. It marks the folder as ours, and tells the user's files from ours. */
const MANIFEST = ".psetbook-files";

export function hasResults(target: string): boolean {
  return fs.existsSync(path.join(target, MANIFEST));
}

/** Refuses a folder that something else made, such as the assignment itself under `--out .`. */
export function checkTarget(target: string): void {
  checkWritable(path.dirname(target), "Choose another --out.");
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!stats || hasResults(target) || (stats.isDirectory() && fs.readdirSync(target).length === 0))
    return;
  throw new UsageError(
    `"${shown(target)}" is not from an earlier build, and stays as it is. Choose another --out.`,
  );
}

/** Copies into the draft whatever the user has put among the old results. */
function keepOthersFiles(target: string, draft: string): void {
  const ours = new Set([
    MANIFEST,
    ...fs.readFileSync(path.join(target, MANIFEST), "utf8").split("\n"),
  ]);
  for (const entry of fs.readdirSync(target, { recursive: true, withFileTypes: true })) {
    const name = path.relative(target, path.join(entry.parentPath, entry.name));
    if (entry.isDirectory() || ours.has(name)) continue;
    fs.cpSync(path.join(target, name), path.join(draft, name), {
      force: false,
      verbatimSymlinks: true,
      preserveTimestamps: true,
    });
  }
}

/** Writes the files into a draft beside the target, and swaps the two. */
export async function publish(target: string, files: Map<string, string | Buffer>): Promise<void> {
  const [lock, draft, old] = ["lock", "draft", "old"].map((use) =>
    path.join(path.dirname(target), `.${path.basename(target)}.${use}`),
  );
  const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true });
  await withLock(lock, () => {
    // A build that was killed between the two renames below has left the results under `old`.
    if (fs.existsSync(old) && !fs.existsSync(target)) fs.renameSync(old, target);
    [draft, old].forEach(remove);
    checkTarget(target);
    try {
      for (const [name, content] of [...files, [MANIFEST, [...files.keys()].join("\n")] as const]) {
        fs.mkdirSync(path.dirname(path.join(draft, name)), { recursive: true });
        fs.writeFileSync(path.join(draft, name), content);
      }
      if (hasResults(target)) keepOthersFiles(target, draft);
      if (fs.existsSync(target)) fs.renameSync(target, old);
      fs.renameSync(draft, target);
      remove(old);
    } finally {
      remove(draft);
    }
  });
}
