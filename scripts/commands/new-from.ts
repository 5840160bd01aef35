import fs from "node:fs";
import path from "node:path";
import { convert, type Converted } from "../import/convert";
import { CourseFiles } from "../import/files";
import { readOriginal } from "../import/original";
import { setSlipsAside } from "../import/slips";
import { DETAILS_FILE, naturalOrder } from "../notebook/assignment";
import { type Notebook, serialise, sourceOf } from "../notebook/notebook";
import { partsOf } from "../notebook/parts";
import { count, fileList, indent, quoted, say } from "../report";
import { withScratch } from "../stopping";
import { checkNewFolder, type Content, fillNewFolder } from "./new-folder";

/** The notebooks keep their names, unless those clash or would put them in another order. */
function namesFor(originals: string[]): string[] {
  const names = originals.map(
    (name) => `${name.replace(/^\.+|(\.(ipynb|json|txt))+$/gi, "")}.ipynb`,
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

function report(name: string, { notebook, dropped, modules }: Converted, slips: string[]): string {
  const parts = partsOf(notebook, name).filter(({ question }) => question !== name);
  const questions = new Set(parts.map(({ question }) => question)).size;
  const firstLine = (code: string): string => code.replace(/\s*\n[^]*/, " …");
  const list = (title: string, items: string[]): string[] =>
    items.length > 0 ? [title, ...[...new Set(items)].map((item) => indent(item, 2))] : [];
  const lines = [
    ...[...Map.groupBy(dropped, ({ kind }) => kind)].flatMap(([kind, own]) =>
      list(
        `${kind}, dropped:`,
        own.map(({ code }) => firstLine(code)),
      ),
    ),
    ...list("The course's Python files that it imports, not copied:", modules),
    ...list("Set aside, as the PDF would refuse them:", slips),
  ];
  const found = `${count(questions, "question")}, ${count(parts.filter(({ title }) => title).length, "part")}`;
  return [`${name}: ${found}`, ...lines.map((line) => indent(line, 2))].join("\n");
}

/** Makes an assignment of a course's Python notebooks, which are only read. */
export async function newFrom(folder: string, sources: string[], details: string): Promise<void> {
  checkNewFolder(folder);
  const originals = sources.map(readOriginal);
  const files = new CourseFiles();
  const converted = originals.map((original) => convert(original, files));
  const copies = [...files.copies].map(([name, file]) => [name, { copyOf: file }] as const);
  fillNewFolder(folder, new Map<string, Content>([[DETAILS_FILE, details], ...copies]));
  await withScratch(async (scratch) => {
    namesFor(originals.map(({ name }) => name)).forEach((name, k) => {
      const { notebook } = converted[k];
      const slips = setSlipsAside(notebook, path.resolve(folder), scratch);
      fs.writeFileSync(path.join(folder, name), asJupyterSaves(notebook), { flag: "wx" });
      say(report(name, converted[k], slips));
    });
  });
  if (copies.length > 0) say(`Copied: ${fileList([...files.copies.keys()]).join(", ")}`);
  for (const [before, after] of [...files.moved].slice(0, 20)) say(`  ${before} is now ${after}`);
  if (files.missing.size > 0) say(`Not found, so yours to fetch: ${[...files.missing].join(", ")}`);
  say(`\nMade ${folder}. No code was translated: each cell has the course's Python above it.`);
  say(`Put your name in ${DETAILS_FILE}. Then:`);
  for (const command of ["lab", "check", "build"]) say(`  psetbook ${command} ${quoted(folder)}`);
}
