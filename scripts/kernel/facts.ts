// What a headless run learns beside the outputs. It goes to the file in PSETBOOK_FACTS, one JSON
// line each, so that local paths never enter a notebook.
import fs from "node:fs";
import type { Fact } from "../../lib/core/host";

const { PSETBOOK_FACTS: factsFile } = process.env;

export function recordFact(fact: Fact): void {
  if (factsFile) fs.appendFileSync(factsFile, `${JSON.stringify(fact)}\n`);
}
