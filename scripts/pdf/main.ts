// Run by nbconvert's exporter as `node main.js FOLDER NAME < notebook > pdf`. Warnings go to stderr.
import { json } from "node:stream/consumers";
import { exitWith } from "../errors";
import { readDetails } from "../notebook/assignment";
import type { Notebook } from "../notebook/notebook";
import { withoutKeys } from "../notebook/secrets";
import { withScratch } from "../stopping";
import { exportPdf } from "./export";

async function main(folder: string, name: string): Promise<void> {
  const file = `${name}.ipynb`;
  const cleaned = withoutKeys(file, (await json(process.stdin)) as Notebook);
  const notebooks = new Map([[file, cleaned.notebook]]);
  const details = readDetails({ folder });
  const { pdf, warnings } = await withScratch((scratch) =>
    exportPdf({ notebooks, folder, details, name, scratch }),
  );
  for (const warning of [...cleaned.warnings, ...warnings]) console.error(warning);
  process.stdout.write(pdf);
}

main(process.argv[2], process.argv[3]).catch(exitWith);
