import fs from "node:fs";
import path from "node:path";
import { listFiles } from "../../lib/data/walk";
import { starterNotebook } from "../learner/starter-notebook";
import { DETAILS_FILE, findAssignment, readDetails } from "../notebook/assignment";
import { isSolution, type Notebook, readNotebook, serialise, sourceOf } from "../notebook/notebook";
import { CODE_FILE, isFile } from "../notebook/paths";
import { codeOf, filesNamedBy } from "../notebook/references";
import { looksSecret } from "../notebook/secrets";
import { count, quoted, say } from "../report";
import type { Call } from "../usage";
import { fillNewFolder } from "./new-folder";

/** Files of these kinds may hold an answer, so they come along only if what is kept names them. */
const MAY_ANSWER =
  /\.(ipynb|pdf|zip|png|jpe?g|gif|svg|webp|heic|md|html|tex|docx?)$|(^|\/)(out\/|[^/]*(solution|answer|submission))/i;

function companionFiles(folder: string, starters: Notebook[]): string[] {
  const named = filesNamedBy(
    folder,
    codeOf(
      folder,
      starters.flatMap(({ cells }) => cells),
    ),
  );
  const prose = starters.flatMap(({ cells }) => cells.map(sourceOf)).join("\n");
  return listFiles(folder)
    .filter((file) => isFile(file) && !looksSecret(folder, file))
    .map((file) => path.relative(folder, file))
    .filter((name) => {
      if (named.includes(path.join(folder, name))) return true;
      if (CODE_FILE.test(name) || name.endsWith(".ipynb")) return false;
      return !MAY_ANSWER.test(name) || prose.includes(name) || prose.includes(encodeURI(name));
    });
}

export function starter({ operands: [given, target] }: Call): number {
  const assignment = findAssignment(given);
  const { folder, notebooks } = assignment;
  const originals = notebooks.map(readNotebook);
  const starters = originals.map(starterNotebook);
  const { title, course } = readDetails(assignment);
  const details = { title, course, author: "", collaborators: [] };
  const companions = companionFiles(folder, starters);
  fillNewFolder(
    target,
    new Map<string, string | Buffer>([
      ...companions.map((name) => [name, fs.readFileSync(path.join(folder, name))] as const),
      ...notebooks.map((file, k) => [path.basename(file), serialise(starters[k])] as const),
      [DETAILS_FILE, `${JSON.stringify(details, null, 2)}\n`],
    ]),
  );
  const removed = originals.flatMap(({ cells }) => cells.filter(isSolution)).length;
  say(`Made ${target}, with ${count(removed, "solution cell")} taken out.`);
  if (companions.length > 0) say(`Copied as they are: ${companions.join(", ")}`);
  if (removed === 0)
    say('Warning: no cell has the tag "solution", so every answer is still there.');
  say(`  psetbook lab ${quoted(target)}\n  psetbook check ${quoted(target)}`);
  return 0;
}
