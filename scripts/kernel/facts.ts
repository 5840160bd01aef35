// What a headless run learns beside the outputs. It goes to the file in PSETBOOK_FACTS, one JSON
// line each, so that local paths never enter a notebook.
import fs from "node:fs";
import path from "node:path";
import type { Fact } from "../../lib/core/host";

const { PSETBOOK_FACTS: factsFile } = process.env;

export function recordFact(fact: Fact): void {
  if (factsFile) fs.appendFileSync(factsFile, `${JSON.stringify(fact)}\n`);
}

/** Notes the files in the notebook's folder that are read without the library's readers. */
export function recordFileReads(): void {
  if (!factsFile) return;
  const folder = process.cwd() + path.sep;
  const seen = new Set<string>();
  function watch<T extends object>(owner: T, name: keyof T): void {
    owner[name] = new Proxy(owner[name] as T[keyof T] & (() => unknown), {
      apply(read, self, args) {
        // The compiler reads by absolute path, and what it needs is found from the imports.
        const file =
          typeof args[0] === "string" && !path.isAbsolute(args[0]) ? path.resolve(args[0]) : "";
        if (file.startsWith(folder) && seen.size < seen.add(file).size)
          recordFact({ kind: "read", path: file, absolute: false });
        return Reflect.apply(read, self, args);
      },
    });
  }
  for (const name of ["readFileSync", "readFile", "createReadStream"] as const) watch(fs, name);
  watch(fs.promises, "readFile");
}
