// Where each of the user's files goes in code.zip, so that every path still leads to its file.
import path from "node:path";
import { ancestorsOf, CODE_FILE, isInside, realPath } from "../notebook/paths";
import type { Needs } from "./needs";

export interface Layout {
  /** A file's or a folder's name in the zip. */
  entryOf(place: string): string;
  /** The paths that will lead nowhere, each with its new place as seen from the notebooks. */
  moves: Map<string, string>;
}

/** For each place, the first one that is the same thing, reached through a link. */
function twinsOf({ files, folders }: Needs): Map<string, string> {
  const rank = (file: string): number => folders.indexOf(path.dirname(file)) + 1 || Infinity;
  // Node's loader is not redirected, so a helper stays under each of its names.
  const data = [...files.keys()].filter((file) => !CODE_FILE.test(file));
  const places = [...folders, ...data.sort((a, b) => rank(a) - rank(b) || 0)];
  const first = new Map(places.toReversed().map((place) => [realPath(place), place]));
  return new Map(places.map((place) => [place, first.get(realPath(place))!]));
}

export function layoutOf(folder: string, needs: Needs): Layout {
  const { files, folders, glimpsed, packages, asked, isSpelled } = needs;
  const twins = twinsOf(needs);
  const places = [...files.keys(), ...folders, ...glimpsed, ...packages.keys()].map(
    (place) => twins.get(place) ?? place,
  );
  // A relative path such as ../data/x.csv must still lead to its file, so the layout is kept from
  // the nearest folder that holds them all.
  const isStray = (place: string): boolean => !isInside(folder, place) && isSpelled(place);
  const strays = new Set(places.filter(isStray));
  const base = ancestorsOf(path.dirname(folder)).find((ancestor) =>
    places.every((place) => strays.has(place) || isInside(ancestor, place)),
  )!;

  const homes: string[] = [];
  function entryOf(given: string): string {
    const place = twins.get(given) ?? given;
    if (!strays.has(place) && isInside(base, place)) return `work/${path.relative(base, place)}`;
    const isListed = (ancestor: string): boolean => folders.includes(ancestor);
    const home = ancestorsOf(place).findLast(isListed) ?? path.dirname(place);
    if (!homes.includes(home)) homes.push(home);
    return path.join("other-data", `${homes.indexOf(home) + 1}`, path.relative(home, place));
  }

  const linked = [...twins].filter(([place, twin]) => place !== twin);
  const moves = [...asked, ...linked].map(
    ([from, place]) => [from, path.relative(entryOf(folder), entryOf(place)) || "."] as const,
  );
  return { entryOf, moves: new Map(moves) };
}
