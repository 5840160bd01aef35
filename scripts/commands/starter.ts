import fs from "node:fs";
import path from "node:path";
import { refuseKeys, sharedIn } from "../hand-in/key-scan";
import { companionFiles } from "../learner/companions";
import {
  cellsWithCutHeadings,
  checkTags,
  starterInPlace,
  starterNotebook,
} from "../learner/starter-notebook";
import { type Details, DETAILS_FILE, findAssignment, readDetails } from "../notebook/assignment";
import { isHidden, isSolution, readNotebook, serialise } from "../notebook/notebook";
import { isInside } from "../notebook/paths";
import { isCredentialFile, secretValues } from "../notebook/secrets";
import { count, fileList, quoted, say, shown } from "../report";
import { withScratch } from "../stopping";
import type { Call } from "../usage";
import { checkNewFolder, type Content, fillNewFolder } from "./new-folder";

/** The settings that are about the assignment, and not about its author. */
function starterDetails(details: Details): string {
  const shared = Object.entries(details).filter(
    ([key, value]) => ["title", "course", "notSecret"].includes(key) || typeof value === "boolean",
  );
  const kept = { ...Object.fromEntries(shared), author: "", collaborators: [] };
  return `${JSON.stringify(kept, null, 2)}\n`;
}

export async function starter({ operands: [given, target], options }: Call): Promise<number> {
  const assignment = findAssignment(given);
  const { folder, notebooks } = assignment;
  checkNewFolder(target);
  const details = readDetails(assignment);
  const names = notebooks.map((file) => path.basename(file));
  const originals = notebooks.map(readNotebook);
  originals.forEach((notebook, k) => checkTags(names[k], notebook));
  const starters = originals.map(starterNotebook);
  const files = new Map<string, Buffer>();
  const outside: string[] = [];
  await withScratch(async (scratch) => {
    const settings = { scratch, timeout: options.timeout };
    const companions = await companionFiles(assignment, originals, starters, settings);
    const contents = new Map<string, Content>([
      ...names.map((name, k) => [name, serialise(starters[k])] as const),
      [DETAILS_FILE, starterDetails(details)],
    ]);
    for (const [file, copyOf] of companions) {
      const name = path.relative(folder, file);
      if (isCredentialFile(folder, file) && !details.notSecret?.includes(name)) {
        say(`Warning: ${shown(file)} is not copied: it is a hidden file or a credential file.`);
      } else if (isInside(folder, file)) {
        contents.set(name, { copyOf });
        files.set(name, fs.readFileSync(copyOf));
      } else outside.push(name);
    }
    await refuseKeys(
      [
        ...originals.flatMap((notebook, k) => sharedIn(names[k], starterInPlace(notebook))),
        ...[...files].map(([place, content]) => ({ place, content })),
        { place: DETAILS_FILE, content: starterDetails(details) },
      ],
      secretValues(folder, [...companions.keys()]),
      details.notSecret,
    );
    fillNewFolder(target, contents);
  });
  const cells = originals.flatMap((notebook) => notebook.cells);
  const [answers, hidden] = [isSolution, isHidden].map((test) => cells.filter(test).length);
  const also = hidden > 0 ? ` and ${count(hidden, "remove-cell cell")}` : "";
  say(`Made ${target}, with ${count(answers, "solution cell")}${also} taken out.`);
  if (files.size > 0) say(`Copied as they are: ${fileList([...files.keys()]).join(", ")}`);
  const cut = originals.flatMap((notebook, k) =>
    cellsWithCutHeadings(notebook).map((index) => `${names[k]}, cell ${index + 1}`),
  );
  if (cut.length > 0)
    say(
      "A heading in a solution cell could give the answer away, so only its label was kept. " +
        `To keep a whole heading, give it a cell of its own: ${cut.join("; ")}`,
    );
  if (outside.length > 0)
    say(`Warning: it also needs these, which lie outside its folder: ${outside.join(", ")}`);
  if (answers === 0)
    say('Warning: no cell has the tag "solution", so every answer is still there.');
  say(`  psetbook lab ${quoted(target)}\n  psetbook check ${quoted(target)}`);
  return 0;
}
