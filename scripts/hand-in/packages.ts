// The npm packages that were installed beside the notebooks. They go into code.zip as they are,
// which needs no registry and gives the same versions.
import fs from "node:fs";
import path from "node:path";
import { ancestorsOf, isFile, isFolder, isInside, realPath } from "../notebook/paths";
import type { Code } from "../notebook/references";
import { ROOT } from "../setup/sources";

const PACKAGE_NAME = /^(@[^/]+\/)?[^./][^/]*/;
const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^./@][^/]*(?=\/)/;

function findPackage(from: string, name: string): string | undefined {
  return ancestorsOf(from)
    .map((folder) => path.join(folder, "node_modules", name))
    .find(isFolder);
}

function dependenciesOf(folder: string): string[] {
  const manifest = path.join(folder, "package.json");
  if (!isFile(manifest)) return [];
  const { dependencies, optionalDependencies } = JSON.parse(fs.readFileSync(manifest, "utf8"));
  return Object.keys({ ...dependencies, ...optionalDependencies });
}

/**
 * The packages that the code imports or that hold a file which was read, with all that they depend
 * on. Each is given by the folder in which Node must find it, with the folder where it really is.
 */
export function packagesOf({ modules }: Code, read: string[]): Map<string, string> {
  const packages = new Map<string, string>();
  function add(place: string | undefined, real = place && realPath(place)): void {
    if (!place || !real || packages.has(place) || path.basename(place) === "psetbook") return;
    if (isInside(path.join(ROOT, "node_modules"), real)) return;
    packages.set(place, real);
    for (const name of dependenciesOf(real)) {
      // The dependencies of a linked package lie beside its target, where the zip has nothing.
      const [found, seen] = [findPackage(real, name), findPackage(place, name)];
      if (!found) continue;
      const isCircular = ancestorsOf(place).some((up) => packages.get(up) === realPath(found));
      if (seen && realPath(seen) === realPath(found)) add(seen);
      else if (!isCircular) add(path.join(place, "node_modules", name), realPath(found));
    }
  }
  for (const { name = "", from } of modules) {
    const [bare] = PACKAGE_NAME.exec(name) ?? [];
    if (bare) add(findPackage(from, bare));
  }
  for (const file of read) {
    const [folder] = PACKAGE_FOLDER.exec(file) ?? [];
    if (folder && ![...packages.values()].includes(realPath(folder))) add(folder);
  }
  return packages;
}
