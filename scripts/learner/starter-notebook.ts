// A learner's copy of a notebook: no outputs, and a gap or a stub for each cell tagged `solution`.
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
import { headingsIn } from "../notebook/parts";
import { declaredBy, identifiersIn, parse } from "../notebook/syntax";
import { stubCode } from "./stubs";

const GAP_TEXT = "**[Fill in: your answer]**";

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
  const slips = cells.flatMap((cell, k) => {
    if (isTakenOut(cell)) return [];
    return (cell.metadata?.tags ?? [])
      .filter(meantTag)
      .map((tag) => `${name}, cell ${k + 1}: the tag "${tag}" is not "${meantTag(tag)}".`);
  });
  if (slips.length > 0)
    throw new Failure(
      `${slips.join("\n")}\nSuch a cell would be copied whole. Mend or remove the tag.`,
    );
}

function isTakenOut(cell: Cell): boolean {
  return isSolution(cell) || isHidden(cell);
}

function lines(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function gap({ id }: Cell, text = GAP_TEXT): Cell {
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

function withoutAnswer(cell: Cell, later: Cell[]): Cell[] {
  if (cell.cell_type !== "code") {
    if (!isSolution(cell)) return [];
    // A part's heading stays even if its answer shares the cell.
    const headings = headingsIn(sourceOf(cell)).map(({ markdown }) => markdown);
    return [
      gap(
        cell,
        (headings.length > 0 ? headings.map((line) => `${line}\n\n${GAP_TEXT}`) : [GAP_TEXT]).join(
          "\n\n",
        ),
      ),
    ];
  }
  const needed = namesNeeded(later);
  const declared = parse(sourceOf(cell)).statements.flatMap(declaredBy);
  if (!isSolution(cell) && !declared.some((name) => needed.has(name))) return [];
  for (const name of identifiersIn(parse(stubCode(sourceOf(cell), needed).kept))) needed.add(name);
  const { kept, hasStub } = stubCode(sourceOf(cell), needed);
  const placing = ["appendix", "keep-input"].filter((tag) => hasTag(cell, tag));
  const tags = [...(hasStub ? ["solution"] : []), ...placing];
  const code = { ...cell, metadata: { tags }, source: lines(kept) };
  if (hasStub || !isSolution(cell)) return [code];
  const wanted = cell.metadata.tags?.includes("remove-input") ? "your discussion" : "your own code";
  const text = `**[Fill in: ${wanted}]**`;
  return kept
    ? [code, gap({ ...cell, id: cell.id && `${cell.id.slice(0, 60)}-gap` }, text)]
    : [gap(cell, text)];
}

export function starterNotebook(notebook: Notebook): Notebook {
  const cells = withoutOutputs(notebook).cells.flatMap((cell, k, all) =>
    isTakenOut(cell) ? withoutAnswer(cell, all.slice(k + 1)) : [cell],
  );
  // Other metadata, such as the state of widgets, can hold outputs.
  return { ...notebook, cells, metadata: { kernelspec: notebook.metadata?.kernelspec } };
}
