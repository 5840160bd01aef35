// A learner's copy of a notebook: no outputs, and a gap or a stub for each cell tagged `solution`.
import { type Cell, isSolution, type Notebook, sourceOf } from "../notebook/notebook";
import { HEADING, proseLines } from "../notebook/parts";
import { declaredBy, identifiersIn, parse } from "../notebook/syntax";
import { stubCode } from "./stubs";

const GAP_TEXT = "**[Fill in: your answer]**";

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
    const file = parse(isSolution(cell) ? stubCode(sourceOf(cell), needed).kept : sourceOf(cell));
    for (const name of identifiersIn(file)) needed.add(name);
    for (const name of file.statements.flatMap(declaredBy)) needed.delete(name);
  }
  return needed;
}

function withoutAnswer(cell: Cell, later: Cell[]): Cell[] {
  if (cell.cell_type !== "code") {
    // A part's heading stays even if its answer shares the cell.
    const headings = proseLines(sourceOf(cell)).filter((line) => HEADING.test(line));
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
  for (const name of identifiersIn(parse(stubCode(sourceOf(cell), needed).kept))) needed.add(name);
  const { kept, hasStub } = stubCode(sourceOf(cell), needed);
  const code = { ...cell, metadata: { tags: hasStub ? ["solution"] : [] }, source: lines(kept) };
  if (hasStub) return [code];
  const wanted = cell.metadata.tags?.includes("remove-input") ? "your discussion" : "your own code";
  const text = `**[Fill in: ${wanted}]**`;
  return kept
    ? [code, gap({ ...cell, id: cell.id && `${cell.id.slice(0, 60)}-gap` }, text)]
    : [gap(cell, text)];
}

export function starterNotebook(notebook: Notebook): Notebook {
  const cells = notebook.cells
    .map((cell) =>
      cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell,
    )
    .flatMap((cell, k, all) => (isSolution(cell) ? withoutAnswer(cell, all.slice(k + 1)) : [cell]));
  // Other metadata, such as the state of widgets, can hold outputs.
  return { ...notebook, cells, metadata: { kernelspec: notebook.metadata?.kernelspec } };
}
