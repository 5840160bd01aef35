import path from "node:path";
import { companionFiles } from "../learner/companions";
import { checkTags, starterNotebook } from "../learner/starter-notebook";
import { DETAILS_FILE, findAssignment, readDetails } from "../notebook/assignment";
import { isHidden, isSolution, readNotebook, serialise } from "../notebook/notebook";
import { isInside } from "../notebook/paths";
import { count, fileList, quoted, say } from "../report";
import type { Call } from "../usage";
import { checkNewFolder, type Content, fillNewFolder } from "./new-folder";

export async function starter({ operands: [given, target], options }: Call): Promise<number> {
  const assignment = findAssignment(given);
  const { folder, notebooks } = assignment;
  checkNewFolder(target);
  const originals = notebooks.map(readNotebook);
  originals.forEach((notebook, k) => checkTags(path.basename(notebooks[k]), notebook));
  const starters = originals.map(starterNotebook);
  // The other keys are about the author, apart from the PDF's switches.
  const shared = Object.entries(readDetails(assignment)).filter(
    ([key, value]) => key === "title" || key === "course" || typeof value === "boolean",
  );
  const details = { ...Object.fromEntries(shared), author: "", collaborators: [] };
  const companions = await companionFiles(assignment, originals, starters, options.timeout);
  const [copied, outside] = [true, false].map((inside) =>
    companions
      .filter((file) => isInside(folder, file) === inside)
      .map((file) => path.relative(folder, file)),
  );
  fillNewFolder(
    target,
    new Map<string, Content>([
      ...copied.map((name) => [name, { copyOf: path.join(folder, name) }] as const),
      ...notebooks.map((file, k) => [path.basename(file), serialise(starters[k])] as const),
      [DETAILS_FILE, `${JSON.stringify(details, null, 2)}\n`],
    ]),
  );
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
