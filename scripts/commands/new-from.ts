import fs from "node:fs";
import path from "node:path";
import { convertAll } from "../import/convert";
import { CourseFiles } from "../import/files";
import { readOriginals } from "../import/original";
import { filesReport, helpersReport, notebookReport } from "../import/report";
import { setUnprintableAside } from "../import/unprintable";
import { DETAILS_FILE, naturalOrder } from "../notebook/assignment";
import { type Notebook, serialise, sourceOf } from "../notebook/notebook";
import { quoted, say } from "../report";
import { withScratch } from "../stopping";
import { checkNewFolder, type Content, fillNewFolder } from "./new-folder";

/** The notebooks keep their names, unless those clash or would put them in another order. */
function namesFor(originals: string[]): string[] {
  const names = originals.map(
    (name) => `${name.replace(/^\.+|(\.(ipynb|json|txt|py))+$/gi, "")}.ipynb`,
  );
  const isInOrder = names.every(
    (name, k) => k === 0 || naturalOrder(names[k - 1].toLowerCase(), name.toLowerCase()) < 0,
  );
  return isInOrder ? names : names.map((name, k) => `${k + 1}-${name}`);
}

function asJupyterSaves(notebook: Notebook): string {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    source: sourceOf(cell).split(/(?<=\n)/),
  }));
  return serialise({ ...notebook, cells });
}

/** Makes an assignment of a course's Python notebooks and scripts, which are only read. */
export async function newFrom(
  folder: string,
  sources: string[],
  details: { title: string },
): Promise<void> {
  checkNewFolder(folder);
  const originals = readOriginals(sources);
  const files = new CourseFiles();
  const { notebooks: converted, helpers } = await convertAll(originals, files);
  const title = converted[0].title ?? details.title;
  const copies = [...files.copies].map(([name, file]) => [name, { copyOf: file }] as const);
  fillNewFolder(
    folder,
    new Map<string, Content>([
      [DETAILS_FILE, `${JSON.stringify({ ...details, title }, null, 2)}\n`],
      ...copies,
      ...files.made,
    ]),
  );
  await withScratch(async (scratch) => {
    namesFor(originals.map(({ name }) => name)).forEach((name, k) => {
      const { notebook } = converted[k];
      const setAside = setUnprintableAside(notebook, path.resolve(folder), scratch);
      fs.writeFileSync(path.join(folder, name), asJupyterSaves(notebook), { flag: "wx" });
      say(notebookReport(name, converted[k], setAside));
    });
  });
  if (helpers.length > 0) say(helpersReport(helpers));
  for (const line of filesReport(files)) say(line);
  say(`\nMade ${folder}. Put your name in ${DETAILS_FILE}. Then:`);
  for (const command of ["lab", "check", "build"]) say(`  psetbook ${command} ${quoted(folder)}`);
}
