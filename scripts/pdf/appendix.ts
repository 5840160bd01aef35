// The appendix: the code that was moved out of the answers, helpers, and the library's algorithms.
import fs from "node:fs";
import path from "node:path";
import type { Notebook } from "../notebook/notebook";
import { codeOf, printableHelpers } from "../notebook/references";
import type { Part } from "./body";
import { algorithmsUsedBy } from "./library";
import { code } from "./listings";
import type { Place } from "./problems";
import { call, type Piece } from "./typst";

const TITLE = "Appendix: code";

interface Entry {
  name: string;
  listings: string[];
  /** Where its answer is. */
  part?: string;
}

export function appendixOf(
  parts: Part[],
  notebooks: Notebook[],
  folder: string,
  withLibrary: boolean,
  place: Place,
): Piece[] {
  const cells = notebooks.flatMap((notebook) => notebook.cells);
  const helpers = printableHelpers(folder, notebooks).map((file) => ({
    name: path.relative(folder, file),
    code: fs.readFileSync(file, "utf8"),
  }));
  const library = withLibrary ? algorithmsUsedBy(codeOf(folder, cells).trees) : [];
  const asEntry = (file: { name: string; code: string }): Entry => ({
    name: file.name,
    listings: [code(file.code, "ts")],
  });
  const groups: [string, Entry[]][] = [
    [
      "This is the rest of the notebooks' code, in TypeScript. Its outputs are in the answers.",
      parts
        .filter(({ moved }) => moved.length > 0)
        .map(({ name, moved, key }) => ({ name, listings: moved, part: key })),
    ],
    ["These are the files that the notebooks import.", helpers.map(asEntry)],
    [
      "These are the algorithms of psetbook's library that the notebooks use, without their imports and input checks.",
      library.map(asEntry),
    ],
  ];
  const entries = groups.flatMap(([, own]) => own);
  if (entries.length === 0) return [];
  const keyOf = (entry: Entry): string => `code-${entry.part ?? `file-${entries.indexOf(entry)}`}`;
  const index = entries.map((entry) => ({ name: entry.name, key: keyOf(entry) }));
  const sources = groups.flatMap(([introduction, own]) =>
    own.flatMap((entry, k) => [
      ...(k === 0 ? [call("introduction", [introduction])] : []),
      call("entry", [entry.name, keyOf(entry), entry.part]),
      ...entry.listings,
    ]),
  );
  const opening = [call("appendix", [TITLE, index]), "#show: compact-code;"];
  return [...opening, ...sources, call("end-of-section")].map((typst) => ({
    place,
    typst,
  }));
}
