// The errors that would stop a notebook's PDF, as data. Typst is not run.
import { mathsSpans } from "../notebook/markdown";
import { type Notebook, sourceOf } from "../notebook/notebook";
import { NotebookReader } from "./cells";
import { Maths } from "./maths";
import { Pictures } from "./pictures";
import { type Problem, Problems, type Subject } from "./problems";

interface Span {
  start: number;
  end: number;
}

export interface CellError extends Problem {
  cell: number;
  /** Where the formula, or the `\begin` and `\end` at fault, stand in the cell's source. */
  spans: Span[];
}

/** Markdown turns `\\(` into `\(`, and a quotation's `>` marks are not part of a formula. */
const comparable = (tex: string): string => tex.replace(/^[ >]+|\s|\\(?=\\[()[\]])/gm, "");

function spansOf(markdown: string, subject?: Subject): Span[] {
  const formulas = mathsSpans(markdown);
  if (subject?.kind === "formula") {
    const wanted = comparable(subject.source);
    return formulas.filter(({ start, end }) => comparable(markdown.slice(start, end)) === wanted);
  }
  if (subject?.kind !== "environment") return [];
  return [...markdown.matchAll(/(?<!`)\\(?:begin|end)\{([^}]*)\}/g)]
    .filter(([, name]) => name === subject.name)
    .map((mark) => ({ start: mark.index, end: mark.index + mark[0].length }))
    .filter((mark) => !formulas.some(({ start, end }) => start <= mark.start && mark.start < end));
}

/** `folder` holds the notebook's images and macros, and `scratch` is a folder to write in. */
export function pdfErrorsIn(notebook: Notebook, folder: string, scratch: string): CellError[] {
  const problems = new Problems();
  const maths = new Maths(folder, problems.at("macros"));
  new NotebookReader(maths, new Pictures(folder, scratch), problems).read("", notebook);
  return problems.all("errors").flatMap(({ cell, ...problem }) => {
    if (cell === undefined) return [];
    return { ...problem, cell, spans: spansOf(sourceOf(notebook.cells[cell]), problem.subject) };
  });
}
