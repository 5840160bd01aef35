// The types of a table's columns, which tell the translator whether a column is numbers or text.
import fs from "node:fs";
import path from "node:path";
import { tableAsIs } from "../../lib/data/tables/read-as-is";
import { isFile } from "../notebook/paths";
import type { CourseData } from "../python-names/entry";
import { kind, type Kind } from "../python-names/kinds";

/** A larger file is not read, so that the import stays quick. Its columns are then unknown. */
const MAX_BYTES = 10_000_000;

const KINDS: Record<string, "int" | "float" | "bool"> = {
  int64: "int",
  float64: "float",
  bool: "bool",
};

function columnsIn(file: string, options: object): Record<string, Kind> | undefined {
  if (!isFile(file) || fs.statSync(file).size > MAX_BYTES) return undefined;
  try {
    const { entries } = tableAsIs(file, options);
    return Object.fromEntries(
      entries.map(([name, { type }]) => [name, kind(KINDS[type] ?? "str")]),
    );
  } catch {
    // The translated cell gives this error when it runs.
    return undefined;
  }
}

/** `locate` gives the file that a path in the code stands for, if there is one. */
export function columnReader(
  locate: (name: string) => string | undefined,
): CourseData["columnsOf"] {
  const known = new Map<string, Record<string, Kind> | undefined>();
  return (name, options) => {
    const file = locate(path.normalize(name));
    const key = JSON.stringify([file, options]);
    if (file && !known.has(key)) known.set(key, columnsIn(file, options));
    return known.get(key);
  };
}
