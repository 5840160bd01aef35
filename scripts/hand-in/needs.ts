// What a build needed from the user's disk, worked out from what its run did.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { storeFolder } from "../../lib/core/folders";
import type { FileUse } from "../../lib/core/host";
import { courseName } from "../../lib/courses/sets/lookup";
import { DETAILS_FILE } from "../notebook/assignment";
import { ancestorsOf, CODE_FILE, isFile, isFolder, isInside, realPath } from "../notebook/paths";
import { type Code, filesNamedBy } from "../notebook/references";
import { nodesIn, textsIn } from "../notebook/syntax";
import type { Traffic } from "../notebook/traffic";
import { packagesOf } from "./packages";

export interface Needs {
  /** Each file by the path that led to it, with where its contents are. */
  files: Map<string, string>;
  /** Those that were listed or written into, the listed ones first. */
  folders: string[];
  /** The files and folders of which the run saw only the name or the size. */
  glimpsed: string[];
  packages: Map<string, string>;
  /** Each absolute path that the user's code asked for, with where it led. */
  asked: Map<string, string>;
  /** Whether the code spells a path out, so that it stays the same wherever the notebook goes. */
  isSpelled(place: string): boolean;
}

/** The compiler and Node's loader read these in every folder above a module. */
const PROJECT_FILE = /\/(package|tsconfig)\.json$/;

function spelledPaths(folder: string, { trees }: Code): Needs["isSpelled"] {
  const texts = trees.flatMap(textsIn);
  const starts = texts.filter((text) => /^\/[^/]/.test(text)).map((text) => path.resolve(text));
  const usesHome = trees
    .flatMap(nodesIn)
    .some((node) => "escapedText" in node && /^(homedir|HOME)$/.test(`${node.escapedText}`));
  const isInHome = (place: string): boolean =>
    isInside(os.homedir(), place) && !isInside(place, folder);
  return (place) =>
    starts.some((start) => place.startsWith(start)) || (usesHome && isInHome(place));
}

/** The library searches these folders for the course's files, which are packed on their own. */
function isCourseSearch({ kind, path: place }: FileUse): boolean {
  const folders = [process.env.PSETBOOK_DATA, storeFolder()];
  const isThere = folders.some((folder) => folder && isInside(folder, place));
  return isThere && (kind !== "read" || !!courseName(place));
}

/** `images` are the files that the PDF shows. */
export function needsOf(folder: string, code: Code, traffic: Traffic, images: string[]): Needs {
  const { inputs, products } = traffic;
  const isSpelled = spelledPaths(folder, code);
  const packages = packagesOf(code, [...inputs.keys()]);
  const packageFolders = new Set([...packages].flat());
  const helpers = new Set(code.helpers.map(realPath));
  const isProduct = (place: string): boolean => products.has(realPath(place));

  /** Node, the compiler and the library use absolute paths for their own ends. */
  function isUsers(use: FileUse): boolean {
    if (ancestorsOf(use.path).some((place) => packageFolders.has(place))) return false;
    if (!use.absolute) return true;
    if (helpers.has(realPath(use.path)) || use.path.includes("/node_modules")) return false;
    if (PROJECT_FILE.test(use.path)) return false;
    if (isSpelled(use.absolute)) return true;
    if (use.kind === "look" || isCourseSearch(use)) return false;
    return use.kind !== "list" || isInside(folder, use.path);
  }
  const uses = traffic.uses.filter(isUsers);
  const placesOf = (...kinds: string[]): string[] =>
    uses.filter(({ kind }) => kinds.includes(kind)).map((use) => use.path);

  const named = new Set(filesNamedBy(folder, code));
  const wanted = [
    path.join(folder, DETAILS_FILE),
    ...[...code.helpers, ...placesOf("look").filter((file) => named.has(file)), ...images].filter(
      (file) => !isProduct(file),
    ),
    ...placesOf("read").filter((file) => inputs.has(file)),
  ];
  const writtenInto = uses
    .filter(({ kind }) => kind === "write" || kind === "append")
    .filter((use) => !use.absolute || isInside(folder, use.path))
    .map((use) => path.dirname(use.path));
  const folders = [...placesOf("list", "look"), ...writtenInto].filter(
    (place) => isFolder(place) && !isInside(place, folder) && !isProduct(place),
  );
  // The names in a folder such as ~/Downloads are nobody else's business.
  const nearby = uses.filter((use) => !isSpelled(use.path) || isInside(folder, use.path));
  const glimpsed = nearby.flatMap(({ kind, path: place }) => {
    if (kind === "list" && folders.includes(place))
      return fs.readdirSync(place).map((name) => path.join(place, name));
    return kind === "look" && isFile(place) && !/\.ipynb$/i.test(place) ? place : [];
  });
  const isData = (file: string): boolean => inputs.has(file) && !CODE_FILE.test(file);
  const asked = uses.filter((use) => use.absolute && (isData(use.path) || isSpelled(use.absolute)));
  return {
    files: new Map(
      wanted
        .map((file) => [file, inputs.get(file) ?? file] as const)
        .filter(([, contents]) => isFile(contents)),
    ),
    folders: [...new Set(folders)],
    glimpsed: [...new Set(glimpsed)].filter((place) => !isProduct(place)),
    packages,
    asked: new Map(asked.map((use) => [use.absolute!, use.path])),
    isSpelled: (place) =>
      isSpelled(place) &&
      !helpers.has(place) &&
      !images.includes(place) &&
      !uses.some((use) => use.path === place && !use.absolute),
  };
}
