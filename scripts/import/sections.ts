// The sections of an imported notebook that ask for nothing, such as its introduction.
import { type Cell, isSolution, type Notebook, sourceOf } from "../notebook/notebook";
import { type Part, partsOf } from "../notebook/parts";
import { headingsOf, labelOf } from "./headings";

const asksNothing = ({ cells, gaps }: Part): boolean =>
  gaps.length === 0 && !cells.some(isSolution);

/** Splits a cell that starts several parts, since a part needs a cell of its own to be tagged. */
function splitAtParts(cell: Cell): Cell[] {
  const source = sourceOf(cell);
  const headings =
    cell.cell_type === "markdown" ? headingsOf(source).filter(({ level }) => level <= 2) : [];
  const starts = headings
    .filter(({ start }, k) => headings[k - 1]?.level === 2 && source[start] === "#")
    .map(({ start }) => start);
  if (starts.length === 0) return [cell];
  return [0, ...starts].map((start, k) => ({
    ...cell,
    metadata: { ...cell.metadata },
    source: source.slice(start, starts[k]).trimEnd(),
  }));
}

/** Tags these sections, so that `psetbook check` does not wait for an answer to them. */
export function tagProvidedSections(notebook: Notebook): void {
  notebook.cells = notebook.cells.flatMap(splitAtParts);
  for (const { cells } of partsOf(notebook, "").filter(asksNothing)) {
    if (cells.length > 0) cells[0].metadata.tags = [...(cells[0].metadata.tags ?? []), "provided"];
  }
}

/** A title such as "Homework 3" or "CS 229", which a section such as "Load the data" is not. */
const TITLE = /\d|\b(homework|assignment|problem set|lab|project|tutorial|exercises?)\b/i;

/** If the first heading only names the notebook, takes it out, and returns it as the title. */
export function takeTitle(notebook: Notebook): string | undefined {
  const [first, second] = partsOf(notebook, "").filter(({ question }) => question);
  if (!second || first.title || second.question === first.question) return undefined;
  const [own, next] = [labelOf(first.question), labelOf(second.question)];
  const isQuestion = first.cells.some(isSolution) || (own && own.word === next?.word);
  if (isQuestion || !next || !TITLE.test(first.question)) return undefined;
  const headingsIn = (cell: Cell) =>
    cell.cell_type === "markdown" ? headingsOf(sourceOf(cell)) : [];
  const cell = notebook.cells.find((one) => headingsIn(one).length > 0)!;
  const [{ start, end, title }] = headingsIn(cell);
  cell.source = (sourceOf(cell).slice(0, start) + sourceOf(cell).slice(end)).trim();
  if (!cell.source) notebook.cells = notebook.cells.filter((other) => other !== cell);
  return title.replace(/:$/, "");
}
