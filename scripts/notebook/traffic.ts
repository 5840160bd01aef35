// Which files a run of notebooks needed to find, and which it made itself.
import fs from "node:fs";
import path from "node:path";
import type { Fact, FileUse } from "../../lib/core/host";
import { shown } from "../report";
import type { Run } from "./execute";
import { ancestorsOf, isFile, realPath } from "./paths";

export interface Traffic {
  uses: FileUse[];
  /** Each file that was read before anything wrote it, and where its contents of that time are. */
  inputs: Map<string, string>;
  /** The real paths of the files and folders that the run wrote or made. */
  products: Set<string>;
  warnings: string[];
}

function isFileUse(fact: Fact): fact is FileUse {
  return ["read", "write", "append", "list", "look"].includes(fact.kind);
}

/** `startedAt` is when the first notebook began. */
export function trafficOf(runs: Run[], startedAt: number): Traffic {
  const readers = new Map<string, Run>();
  const read = new Set<string>();
  const originals = new Map<string, string>();
  const products = new Set<string>();
  const warnings = new Set<string>();
  for (const run of runs) {
    for (const use of run.facts.filter(isFileUse)) {
      const real = realPath(use.path);
      const reader = readers.get(real);
      if (use.original && !originals.has(real)) originals.set(real, use.original);
      if (use.kind === "read" && !products.has(real)) {
        read.add(use.path);
        readers.set(real, reader ?? run);
      } else if (use.kind === "write" && reader && reader !== run) {
        const [first, later] = [reader, run].map(({ file }) => path.basename(file));
        warnings.add(
          `${first} read ${shown(use.path)} as it was before this run: ${later} writes it later.`,
        );
      } else if (!reader && (use.kind === "write" || (use.kind === "append" && !use.original))) {
        products.add(real);
      }
    }
  }

  // What another program or a copy of a whole folder has made is known only by its date.
  const facts = runs.flatMap((run) => run.facts);
  const ranProgram = facts.some(({ kind }) => kind === "program");
  const isNew = (file: string): boolean =>
    (ranProgram || ancestorsOf(file).some((folder) => products.has(folder))) &&
    fs.statSync(file).birthtimeMs >= startedAt;
  const inputs = new Map<string, string>();
  for (const file of read) {
    const real = realPath(file);
    if (originals.has(real)) inputs.set(file, originals.get(real)!);
    else if (!isFile(real)) continue;
    else if (isNew(real)) products.add(real);
    else inputs.set(file, file);
  }
  return { uses: facts.filter(isFileUse), inputs, products, warnings: [...warnings] };
}
