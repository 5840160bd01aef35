// Run by nbconvert's exporter as `node main.js FOLDER NAME < notebook > pdf`. Warnings go to stderr.
import fs from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { exitWith } from "../errors";
import { refuseKeys, type Shared, sharedIn } from "../hand-in/key-scan";
import { DETAILS_FILE, readDetails } from "../notebook/assignment";
import { hasTag, isHidden, type Notebook } from "../notebook/notebook";
import { printableHelpers } from "../notebook/references";
import { secretValues } from "../notebook/secrets";
import { withScratch } from "../stopping";
import { exportPdf } from "./export";

/** What the PDF shows of a notebook and its helpers. */
function shownOf(folder: string, file: string, notebook: Notebook): Shared[] {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    source: isHidden(cell) ? "" : cell.source,
    outputs: isHidden(cell) || hasTag(cell, "remove-output") ? [] : cell.outputs,
  }));
  const helpers = printableHelpers(folder, [notebook]).map((helper) => ({
    place: path.relative(folder, helper),
    content: fs.readFileSync(helper),
  }));
  return [...sharedIn(file, { ...notebook, cells }), ...helpers];
}

async function main(folder: string, name: string): Promise<void> {
  const file = `${name}.ipynb`;
  const notebook = (await json(process.stdin)) as Notebook;
  const details = readDetails({ folder });
  const settings = { place: DETAILS_FILE, content: JSON.stringify(details) };
  await refuseKeys(
    [...shownOf(folder, file, notebook), settings],
    secretValues(folder),
    details.notSecret,
  );
  const notebooks = new Map([[file, notebook]]);
  const { pdf, warnings } = await withScratch((scratch) =>
    exportPdf({ notebooks, folder, details, name, scratch }),
  );
  for (const warning of warnings) console.error(warning);
  process.stdout.write(pdf);
}

main(process.argv[2], process.argv[3]).catch(exitWith);
