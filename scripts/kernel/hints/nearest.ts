// The last resort for a name that has no counterpart: similar names, and the page to read.
import fs from "node:fs";
import path from "node:path";
import { distance } from "fastest-levenshtein";
import { LIBRARY } from "../user-files";

const MAX_LISTED = 12;
const MAX_NEAREST = 5;
const MAX_UNLIKENESS = 0.45;

const wordsOf = (name: string): string[] =>
  name
    .split(/_|(?<=[a-z\d])(?=[A-Z])/)
    .filter(({ length }) => length > 2)
    .map((word) => word.toLowerCase());

/** From 0 to 1. Names that share a word, such as `fit` and `partial_fit`, count as closer. */
function unlikeness(a: string, b: string): number {
  const spelling = distance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length);
  return wordsOf(a).some((word) => wordsOf(b).includes(word)) ? spelling / 2 : spelling;
}

const byLikeness = (names: string[], tried: string): string[] =>
  names.toSorted((a, b) => unlikeness(a, tried) - unlikeness(b, tried));

/** All of a few names or, of many, those that are most like the one that was tried. */
export function listed(names: string[], tried = ""): string {
  if (names.length <= MAX_LISTED) return names.join(", ");
  return `${byLikeness(names, tried).slice(0, MAX_LISTED).join(", ")} and more`;
}

/** A sentence that lists all of a few names or, of many, only those that resemble `tried`. */
export function alternatives(tried: string, all: string[]): string {
  const names = [...new Set(all)].filter((name) => /^[a-z]\w*$/i.test(name) && !(name in {}));
  if (names.length > 0 && names.length <= 2 * MAX_LISTED) return `It has ${names.join(", ")}.`;
  const near = byLikeness(names, tried)
    .filter((name) => unlikeness(name, tried) <= MAX_UNLIKENESS)
    .slice(0, MAX_NEAREST);
  return near.length > 0 ? `The nearest names are ${near.join(", ")}.` : "";
}

const PAGES: [owner: RegExp, page: string][] = [
  [/^(np|NDArray)\b/, "arrays.md"],
  [/^(plt|sns|Axes|Figure)\b/, "plt.md"],
  [/^(pd|DataFrame|Series|\w+Groups)\b/, "frames.md"],
  [/^(scipy|stats|special|ndimage)\b/, "scipy.md"],
];

/** The page of the manual for a module or a class: by default, the one that names it most. */
function pageOf(owner: string): string | undefined {
  const known = PAGES.find(([pattern]) => pattern.test(owner));
  if (known || !/^[A-Z]/.test(owner)) return known?.[1];
  const folder = path.resolve(LIBRARY, "../../docs");
  const [best] = fs
    .readdirSync(folder)
    .filter((page) => page.endsWith(".md") && !/^(benchmarks|design)/.test(page))
    .map((page) => {
      const text = fs.readFileSync(path.join(folder, page), "utf8");
      return { page, count: text.split(owner).length - 1 };
    })
    .sort((a, b) => b.count - a.count);
  return best?.count ? best.page : undefined;
}

export function whereToLook(owner: string): string {
  const page = pageOf(owner);
  return page
    ? `See psetbook's docs/${page}.`
    : "The README lists the manual's page for each library.";
}

/** For a member of one of the library's modules or classes. */
export function noCounterpart(owner: string, name: string, members: string[]): string {
  return ["psetbook has no direct counterpart.", alternatives(name, members), whereToLook(owner)]
    .filter(Boolean)
    .join(" ");
}
