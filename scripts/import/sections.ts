// The sections of an imported notebook that ask for nothing, such as its introduction.
import { type Cell, isSolution, type Notebook, sourceOf } from "../notebook/notebook";
import { type Part, partsOf } from "../notebook/parts";
import { headingsOf, labelOf } from "./headings";

const asksNothing = ({ cells, gaps }: Part): boolean =>
  gaps.length === 0 && !cells.some(isSolution);

/** Tags these sections, so that `psetbook check` does not wait for an answer to them. */
export function tagProvidedSections(notebook: Notebook): void {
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
