// The course's files that an imported assignment needs, and their places in its folder.
import fs from "node:fs";
import path from "node:path";
import { listFiles } from "../../lib/data/walk";
import { DETAILS_FILE } from "../notebook/assignment";
import { isFile, isFolder, isInside, realPath } from "../notebook/paths";
import { isCredentialFile } from "../notebook/secrets";
import { type NamedPath, namedPaths } from "./named-paths";
import { parsePython } from "./python";

const PYTHONS_OWN = /\.(py[cix]?|ipynb|ok)$/i;
const DATA_NAME =
  /^[^\s*][^:]*\.(csv|tsv|txt|dat|data|json|mat|np[yz]|pkl|pickle|p|xlsx?|parquet|h5|gz|zip|png|jpe?g|tiff?)$|^[\w.-]+(\/[\w.-]+){2,}$/i;

/** As on the author's Mac or Windows, letter case does not matter. */
function ignoringCase(folder: string, [name, ...rest]: string[]): string[] {
  if (name === undefined) return [folder];
  if (!isFolder(folder)) return [];
  const isSame = (entry: string): boolean =>
    name.includes("*") ? path.matchesGlob(entry, name) : entry.toLowerCase() === name.toLowerCase();
  const isExact = !name.includes("*") && fs.existsSync(path.join(folder, name));
  const entries = isExact ? [name] : fs.readdirSync(folder).filter(isSame);
  return entries.flatMap((entry) => ignoringCase(path.join(folder, entry), rest));
}

/**
 * What a path leads to from a notebook's folder. One from the author's own disk, or from Google
 * Drive, is never followed: its end is looked for beside the notebook.
 */
function lookUp(folder: string, given: string): string[] {
  const parts = path.posix.normalize(given.replaceAll("\\", "/")).split("/").filter(Boolean);
  const isElsewhere = /^([/~*]|\w:|files\/)/.test(given) || DATA_NAME.test(given);
  for (let skipped = 0; skipped < (isElsewhere ? parts.length : 1); skipped++) {
    const rest = parts.slice(skipped);
    // A name that is all unknown, or an ending with no folder to it, would match far too much.
    if (!/[^*./]/.test(rest.join("")) || (skipped > 0 && rest[0].includes("*"))) continue;
    const found = ignoringCase(folder, rest);
    if (found.length > 0) return found;
  }
  return [];
}

/** A file from outside the notebook's folder comes inside: ../data/x.csv becomes data/x.csv. */
function placeInside(folder: string, file: string): string {
  return path.relative(folder, file).replace(/^(\.\.\/)+/, "");
}

export class CourseFiles {
  /** Each file's name in the new folder, with its original. */
  readonly copies = new Map<string, string>();
  /** The paths that the course's code has for files that now lie elsewhere. */
  readonly moved = new Map<string, string>();
  readonly missing = new Set<string>();
  /** Hidden files and files of credentials, which are not copied. */
  readonly withheld = new Set<string>();
  /** The files that the import writes itself, with their text. */
  readonly made = new Map<string, string>();
  private readonly names = new Map<string, string>();

  /** Gives the name of the copy of a file that the Markdown links to, if there is that file. */
  addLinked(folder: string, link: string): string | undefined {
    const [file] = link.includes("*") ? [] : lookUp(folder, link).filter(isFile);
    return file && this.isWanted(folder, file) ? this.add(folder, file) : undefined;
  }

  /** Adds the files at a path that the code names. Gives its new spelling, if it needs one. */
  private addNamed(folder: string, named: NamedPath): string | undefined {
    const { pattern, isArgument, isConstant, node } = named;
    // "*.csv" may be a pattern that the code gives to glob, but "*s" is only some text.
    if (pattern.includes("*") && !/\/|\.\w+$/.test(pattern)) return undefined;
    const found = lookUp(folder, pattern).filter((place) => !isInside(place, folder));
    if (found.length === 0 && DATA_NAME.test(pattern) && isArgument) this.missing.add(pattern);
    const isWhole = isArgument && !pattern.includes("*");
    const files = found.flatMap((place) => (isFolder(place) && isWhole ? listFiles(place) : place));
    const names = files
      .filter((file) => this.isWanted(folder, file))
      .map((file) => this.add(folder, file));
    if (found.length === 0) return undefined;
    if (!isConstant) return node.text.replace(/^(\w*["'])(\.\.\/)+/, "$1");
    const name = isFile(found[0])
      ? names[0]
      : placeInside(folder, found[0]) + (pattern.endsWith("/") ? "/" : "");
    if (!name || name === path.normalize(pattern)) return undefined;
    // Only a path is moved, and not a word that happens to be a folder's name in another case.
    if (!/[./\\]/.test(pattern)) return undefined;
    this.moved.set(pattern, name);
    return node.type === "VariableName" ? undefined : JSON.stringify(name);
  }

  /** Adds the files that some Python names, and gives it back with the paths of their copies. */
  addNamedIn(folder: string, sources: string[]): string[] {
    const results = sources.map(() => ({ text: "", copied: 0 }));
    for (const named of namedPaths(sources.map(parsePython))) {
      const spelling = this.addNamed(folder, named);
      const { tree, node } = named;
      const result = results[tree];
      if (spelling === undefined || node.from < result.copied) continue;
      result.text += sources[tree].slice(result.copied, node.from) + spelling;
      result.copied = node.to;
    }
    return results.map(({ text, copied }, k) => text + sources[k].slice(copied));
  }

  private isWanted(folder: string, file: string): boolean {
    if (!isFile(file) || PYTHONS_OWN.test(file)) return false;
    if (isCredentialFile(folder, file)) this.withheld.add(path.relative(folder, file));
    return !isCredentialFile(folder, file);
  }

  private add(folder: string, file: string): string {
    const key = realPath(file);
    if (this.names.has(key)) return this.names.get(key)!;
    const wanted = placeInside(folder, file);
    const isTaken = (name: string): boolean =>
      name === DETAILS_FILE ||
      (this.copies.has(name) &&
        !fs.readFileSync(this.copies.get(name)!).equals(fs.readFileSync(file)));
    let name = wanted;
    for (let k = 2; isTaken(name); k++) name = `files-${k}/${wanted}`;
    this.copies.set(name, file);
    this.names.set(key, name);
    return name;
  }
}
