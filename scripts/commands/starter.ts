import path from "node:path";
import { companionFiles } from "../learner/companions";
import { checkTags, starterNotebook } from "../learner/starter-notebook";
import { DETAILS_FILE, findAssignment, readDetails } from "../notebook/assignment";
import { isHidden, isSolution, readNotebook, serialise } from "../notebook/notebook";
import { isInside } from "../notebook/paths";
import { withoutKeys } from "../notebook/secrets";
import { count, fileList, quoted, say } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";
import { checkNewFolder, type Content, fillNewFolder } from "./new-folder";

export async function starter({ operands: [given, target], options }: Call): Promise<number> {
  const assignment = findAssignment(given);
  const { folder, notebooks } = assignment;
  checkNewFolder(target);
  const originals = notebooks.map(readNotebook);
  originals.forEach((notebook, k) => checkTags(path.basename(notebooks[k]), notebook));
  const starters = originals.map((original, k) => {
    const name = path.basename(notebooks[k]);
    const { notebook, warnings } = withoutKeys(name, starterNotebook(original));
    for (const warning of warnings) say(`Warning: ${warning}`);
    return notebook;
  });
  // The other keys are about the author, apart from the PDF's switches.
  const shared = Object.entries(readDetails(assignment)).filter(
    ([key, value]) => key === "title" || key === "course" || typeof value === "boolean",
  );
  const details = { ...Object.fromEntries(shared), author: "", collaborators: [] };
  const contents = new Map<string, Content>([
    ...notebooks.map((file, k) => [path.basename(file), serialise(starters[k])] as const),
    [DETAILS_FILE, `${JSON.stringify(details, null, 2)}\n`],
  ]);
  const [copied, outside]: string[][] = [[], []];
  await withScratch(async (scratch) => {
    const settings = { scratch, timeout: options.timeout };
    for (const [file, copyOf] of await companionFiles(assignment, originals, starters, settings)) {
      const name = path.relative(folder, file);
      (isInside(folder, file) ? copied : outside).push(name);
      if (isInside(folder, file)) contents.set(name, { copyOf });
    }
    fillNewFolder(target, contents);
  });
  const cells = originals.flatMap((notebook) => notebook.cells);
  const [answers, hidden] = [isSolution, isHidden].map((test) => cells.filter(test).length);
  const also = hidden > 0 ? ` and ${count(hidden, "remove-cell cell")}` : "";
  say(`Made ${target}, with ${count(answers, "solution cell")}${also} taken out.`);
  if (copied.length > 0) say(`Copied as they are: ${fileList(copied).join(", ")}`);
  if (outside.length > 0)
    say(`Warning: it also needs these, which lie outside its folder: ${outside.join(", ")}`);
  if (answers === 0)
    say('Warning: no cell has the tag "solution", so every answer is still there.');
  say(`  psetbook lab ${quoted(target)}\n  psetbook check ${quoted(target)}`);
  return 0;
}
