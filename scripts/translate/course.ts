// What the translator is given, and what it returns.
import type { CourseData } from "../python-names/entry";

export interface SourceCell {
  /** Python as the course wrote it, with its imports and any `%` or `!` lines. */
  source: string;
  /** Whether the source is a doctest session (`>>> …`), each of whose results becomes a check. */
  isDoctest?: boolean;
  /** Whether another notebook starts here, which shares only the modules with the earlier cells. */
  startsNotebook?: boolean;
}

export interface Course extends CourseData {
  /** A notebook's code cells, in order. */
  cells: SourceCell[];
  /** The source of the course's own module with this dotted name, if there is one. */
  findModule?(name: string): string | undefined;
}

export interface Declined {
  /** The line of the cell or module at which the statement starts, from 1. */
  line: number;
  python: string;
  /** A phrase such as "seaborn.heatmap has no translation". */
  reason: string;
  /** Whether it was declined only because it uses the result of another declined statement. */
  isConsequence: boolean;
}

export interface Translated {
  /** Formatted TypeScript. It is empty if nothing is left, as of a cell with only `%` lines. */
  code: string;
  /** Checks made from the doctests of the functions in `code`, for a cell of their own. */
  checks?: string;
  /** The number of statements that were translated, nested ones included. */
  translated: number;
  /** Each stays in `code` as a comment, under a `[Fill in: …]` placeholder. */
  declined: Declined[];
  /** The number of places that the course left for the student, which are now `unanswered`. */
  unanswered: number;
}

export interface Translation {
  /** One for each of the course's cells. The first cell with code imports from psetbook. */
  cells: Translated[];
  /** The modules that were imported. Each belongs in `file`, such as "lib/utils.ts". */
  modules: (Translated & { name: string; file: string })[];
  /** The Python side of each entry of the table that was used. */
  entriesUsed: Set<string>;
}
