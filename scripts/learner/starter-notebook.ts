// A learner's copy of a notebook: no outputs, and a placeholder or a stub for each cell tagged `solution`.
import { distance } from "fastest-levenshtein";
import { Failure } from "../errors";
import {
  type Cell,
  hasTag,
  isHidden,
  isSolution,
  type Notebook,
  sourceOf,
  withoutOutputs,
} from "../notebook/notebook";
import { type Heading, headingsIn } from "../notebook/parts";
import { declaredBy, identifiersIn, parse } from "../notebook/syntax";
import { stubCode } from "./stubs";

const PLACEHOLDER = "**[Fill in: your answer]**";

/** Such as "(a)", "2(c-ii)", "b)", "3.", "2.1" or "Question 4b", unless a sentence runs on from it. */
const LABEL =
  /^(?:(?:[Qq]uestion|[Pp]roblem|[Ee]xercise|[Tt]ask|[Pp]art|Q) ?(?:\d[\w.]*|[A-Za-z]\b)(?: ?\([\w-]{1,5}\))?|\d*\([\w-]{1,5}\)|(?:\d\d?[a-z]?|[a-z]|[ivx]+)[.)](?= |$)|[1-9]\d?(?:\.\d\d?)+(?= [A-Z]))(?! [a-z]|[\w.])/;

/** The tag that another was probably meant to be. */
function meantTag(tag: string): string | undefined {
  const letters = tag.toLowerCase().replace(/[^a-z]/g, "");
  const isNear = (word: string): boolean => letters[0] === word[0] && distance(letters, word) <= 2;
  if (isNear("solution") || /(^|[^a-z])(solutions?|solns?|sols?|answers?)([^a-z]|$)/i.test(tag))
    return "solution";
  return isNear("removecell") ? "remove-cell" : undefined;
}

/** A misspelt tag would leave an answer in the starter. */
export function checkTags(name: string, { cells }: Notebook): void {
  const mistakes = cells.flatMap((cell, k) => {
    if (isTakenOut(cell)) return [];
    return (cell.metadata?.tags ?? [])
      .filter(meantTag)
      .map((tag) => `${name}, cell ${k + 1}: the tag "${tag}" is not "${meantTag(tag)}".`);
  });
  if (mistakes.length > 0)
    throw new Failure(
      `${mistakes.join("\n")}\nSuch a cell would be copied whole. Correct or remove the tag.`,
    );
}

function isTakenOut(cell: Cell): boolean {
  return isSolution(cell) || isHidden(cell);
}

function lines(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function placeholder({ id }: Cell, text: string): Cell {
  return { cell_type: "markdown", id, metadata: { tags: ["solution"] }, source: lines(text) };
}

/** The names that these cells need from earlier ones. A solution's signatures stay, so they count. */
function namesNeeded(cells: Cell[]): Set<string> {
  const needed = new Set<string>();
  for (const cell of cells.filter(({ cell_type }) => cell_type === "code").reverse()) {
    const file = parse(isTakenOut(cell) ? stubCode(sourceOf(cell), needed).kept : sourceOf(cell));
    for (const name of identifiersIn(file)) needed.add(name);
    for (const name of file.statements.flatMap(declaredBy)) needed.delete(name);
  }
  return needed;
}

/** A part keeps its place even if its answer shares the cell, but its title may be the answer. */
function labelOf({ title }: Heading): string | undefined {
  return LABEL.exec(title)?.[0];
}

export function cellsWithCutHeadings({ cells }: Notebook): number[] {
  const isCut = (heading: Heading): boolean => labelOf(heading) !== heading.title;
  return cells.flatMap((cell, k) =>
    isSolution(cell) && cell.cell_type !== "code" && headingsIn(sourceOf(cell)).some(isCut)
      ? k
      : [],
  );
}

function withoutAnswer(cell: Cell, later: Cell[]): Cell[] {
  if (cell.cell_type !== "code") {
    if (!isSolution(cell)) return [];
    const headings = headingsIn(sourceOf(cell)).flatMap((heading) => {
      const label = labelOf(heading);
      return label ? `${"#".repeat(heading.level)} ${label}\n\n${PLACEHOLDER}` : [];
    });
    return [placeholder(cell, headings.join("\n\n") || PLACEHOLDER)];
  }
  const needed = namesNeeded(later);
  const declared = parse(sourceOf(cell)).statements.flatMap(declaredBy);
  if (!isSolution(cell) && !declared.some((name) => needed.has(name))) return [];
  for (const name of identifiersIn(parse(stubCode(sourceOf(cell), needed).kept))) needed.add(name);
  const { kept, hasStub } = stubCode(sourceOf(cell), needed);
  const placing = ["appendix", "keep-input"].filter((tag) => hasTag(cell, tag));
  const codeCell = (source: string, isAnswer: boolean): Cell => ({
    ...cell,
    metadata: { tags: isAnswer ? ["solution", ...placing] : placing },
    source: lines(source),
  });
  if (hasStub || !isSolution(cell)) return [codeCell(kept, hasStub)];
  if (!hasTag(cell, "remove-input"))
    return [codeCell(`${kept}\n\n// [Fill in: your own code]`.trimStart(), true)];
  // Code that the PDF does not show was only there to write a discussion.
  const discussion = placeholder(cell, "**[Fill in: your discussion]**");
  if (!kept) return [discussion];
  return [codeCell(kept, false), { ...discussion, id: cell.id && `${cell.id.slice(0, 60)}-gap` }];
}

/** What each cell becomes: itself, its replacements, or nothing. */
function starterCells(notebook: Notebook): Cell[][] {
  return withoutOutputs(notebook).cells.map((cell, k, all) =>
    isTakenOut(cell) ? withoutAnswer(cell, all.slice(k + 1)) : [cell],
  );
}

export function starterNotebook(notebook: Notebook): Notebook {
  // Other metadata, such as the state of widgets, can hold outputs.
  const metadata = { kernelspec: notebook.metadata?.kernelspec };
  return { ...notebook, cells: starterCells(notebook).flat(), metadata };
}

/** The starter's text, with each cell under its original's number, for messages about it. */
export function starterInPlace(notebook: Notebook): Notebook {
  const nothing: Cell = { cell_type: "raw", metadata: {}, source: "" };
  const cells = starterCells(notebook).map(([first = nothing]) => first);
  return { ...notebook, cells, metadata: {} };
}
