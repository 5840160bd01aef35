// A question is a level-1 heading, and a part is a level-2 heading under it.
import { type Cell, GAP, type Notebook, sourceOf } from "./notebook";

export interface Part {
  question: string;
  /** Empty for what stands before a question's first part. */
  title: string;
  cells: Cell[];
  /** What its `[Fill in: …]` marks ask for. */
  gaps: string[];
}

export const HEADING = /^ {0,3}(#{1,2})[ \t]+(.*?)[ \t#]*$/;

/** Markdown's lines without code, in which a `#` or a mark means nothing. */
export function proseLines(markdown: string): string[] {
  return markdown.replace(/^[ \t]*(```+|~~~+)[^]*?^[ \t]*\1/gm, "").split(/\r?\n/);
}

/** `2(a) Title` for a numbered question's lettered part, and otherwise both titles. */
export function partName({ question, title }: Pick<Part, "question" | "title">): string {
  const [, number] = /^(?:question |problem )?(\d+)\b/i.exec(question) ?? [];
  if (!title) return question;
  if (number && title.startsWith(`${number}.`)) return title;
  const lettered = title.replace(/^(\w{1,3})\)/, "($1)");
  return number && lettered.startsWith("(") ? number + lettered : `${question}: ${title}`;
}

/** `name` stands in for a missing level-1 heading. A cell belongs to the part in which it ends. */
export function partsOf(notebook: Notebook, name: string): Part[] {
  let part: Part = { question: name, title: "", cells: [], gaps: [] };
  const parts = [part];
  for (const cell of notebook.cells) {
    for (const line of cell.cell_type === "markdown" ? proseLines(sourceOf(cell)) : []) {
      const [, level, text] = HEADING.exec(line) ?? [];
      const names =
        level === "#" ? { question: text, title: "" } : { question: part.question, title: text };
      if (level) parts.push((part = { ...names, cells: [], gaps: [] }));
      for (const [, wanted] of line.replace(/`[^`]*`/g, "").matchAll(GAP)) part.gaps.push(wanted);
    }
    part.cells.push(cell);
  }
  return parts.filter(({ title, cells, gaps }) => title || cells.length > 0 || gaps.length > 0);
}
