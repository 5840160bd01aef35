// The course's own Python files, which its notebooks import.
import fs from "node:fs";
import path from "node:path";
import { Failure } from "../errors";
import { isFile } from "../notebook/paths";
import { importedNames, parsePython } from "./python";

/** The limit on the code of one notebook or script. The largest that we have seen has 90 kB. */
const MAX_CODE_LENGTH = 1_000_000;

export function checkCodeLength(name: string, length: number): void {
  if (length > MAX_CODE_LENGTH)
    throw new Failure(
      `${name} has more than ${MAX_CODE_LENGTH.toLocaleString("en")} characters of code, which is the limit of an import. Split it, or move its data into a file.`,
    );
}

export function readPython(file: string): string {
  checkCodeLength(path.basename(file), fs.statSync(file).size);
  return new TextDecoder().decode(fs.readFileSync(file)).replace(/\r\n?/g, "\n");
}

export class CourseModules {
  /** The files that `%%writefile` cells write, by their full paths. */
  readonly written = new Map<string, string>();
  /** The folders in which Python would look: the notebook's, and those added to `sys.path`. */
  readonly roots: string[];

  constructor(folder: string) {
    this.roots = [folder];
  }

  /** `importer` is the folder of the file that has the import, for a name that starts with dots. */
  fileOf(name: string, importer = this.roots[0]): string | undefined {
    const [dots] = /^\.*/.exec(name)!;
    const starts = dots ? [path.join(importer, "../".repeat(dots.length - 1))] : this.roots;
    return starts
      .map((start) => path.join(start, ...name.slice(dots.length).split(".")))
      .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`])
      .find((file) => this.written.has(file) || isFile(file));
  }

  read(file: string): string {
    return this.written.get(file) ?? readPython(file);
  }

  /** The files that this code imports, directly or through each other. */
  importedBy(sources: string[]): string[] {
    const filesIn = (source: string, folder?: string): string[] =>
      importedNames(parsePython(source)).flatMap((name) => this.fileOf(name, folder) ?? []);
    const files = new Set(sources.flatMap((source) => filesIn(source)));
    for (const file of files)
      for (const inner of filesIn(this.read(file), path.dirname(file))) files.add(inner);
    return [...files];
  }
}
