import fs from "node:fs";
import path from "node:path";
import { DETAILS_FILE } from "../notebook/assignment";
import { quoted, say } from "../report";
import { listFiles, ROOT } from "../setup/sources";
import type { Call } from "../usage";
import { fillNewFolder } from "./new-folder";

const TEMPLATE = path.join(ROOT, "scripts/template");

export async function newAssignment({ operands: [folder], options }: Call): Promise<number> {
  const details = {
    title: path.basename(path.resolve(folder)),
    course: "",
    author: "",
    collaborators: [],
    // A course's own notebook is graded with its code in place.
    codeAppendix: !options.from,
  };
  if (options.from) {
    // This loads three parsers and MathJax, which the template need not wait for.
    const { newFrom } = await import("./new-from.js");
    await newFrom(folder, options.from, details);
    return 0;
  }
  const files = new Map<string, string | Buffer>([
    [DETAILS_FILE, `${JSON.stringify(details, null, 2)}\n`],
    ...listFiles(TEMPLATE, fs.readdirSync(TEMPLATE)).map(
      (name) => [name, fs.readFileSync(path.join(TEMPLATE, name))] as const,
    ),
  ]);
  fillNewFolder(folder, files);
  say(
    `Made ${folder}, with ${[...files.keys()].join(", ")}. Put your name in ${DETAILS_FILE}. Then:`,
  );
  say(`  psetbook lab ${quoted(folder)}\n  psetbook build ${quoted(folder)}`);
  return 0;
}
