// The cells that an import writes.
import type { Cell } from "../notebook/notebook";
import { fenced } from "./fenced";
import { ANSWER_GAP } from "./prose";

export function markdownCell(source: string, tags: string[] = []): Cell {
  return { cell_type: "markdown", metadata: { tags }, source };
}

export function codeCell(source: string, tags: string[] = []): Cell {
  return {
    cell_type: "code",
    metadata: { tags },
    source,
    outputs: [],
    execution_count: null,
  } as Cell;
}

/** A place for a written answer. */
export function answerCell(): Cell {
  return markdownCell(ANSWER_GAP, ["solution"]);
}

/** The course's code, folded away in JupyterLab and left out of the PDF. */
export function originalCell(python: string): Cell {
  const folded = `<details><summary>The course's Python</summary>\n\n${fenced(python, "python")}\n\n</details>`;
  return markdownCell(folded, ["remove-cell"]);
}
