// A question is a level-1 heading, and a part is a level-2 heading under it.
import { serializeOuter } from "parse5";
import {
  attribute,
  elementsIn,
  isElement,
  isUnseen,
  type Node,
  parseMarkdown,
  textOf,
} from "./markdown";
import { type Cell, GAP, type Notebook, sourceOf } from "./notebook";

export interface Part {
  question: string;
  /** Empty for what stands before a question's first part. */
  title: string;
  cells: Cell[];
  /** What its `[Fill in: …]` marks ask for, in prose and in comments. */
  gaps: string[];
}

export interface Heading {
  /** 1 for a question, and 2 for a part. */
  level: number;
  title: string;
  markdown: string;
}

/** The question or part that an element starts, if it starts one. */
export function headingOf(node: Node): Heading | undefined {
  if (!isElement(node) || !/^h[12]$/.test(node.tagName)) return undefined;
  return {
    level: Number(node.tagName[1]),
    title: textOf(node).replace(/\s+/g, " ").trim(),
    markdown: attribute(node, "data-markdown") ?? serializeOuter(node),
  };
}

export function headingsIn(markdown: string): Heading[] {
  return elementsIn(parseMarkdown(markdown)).flatMap((element) => headingOf(element) ?? []);
}

/** A cell's headings and prose in order. Code is left out, since a mark means nothing there. */
function outline(node: Node): (Heading | string)[] {
  if (!isElement(node)) return [textOf(node)];
  if (isUnseen(node) || ["code", "pre"].includes(node.tagName)) return [];
  return [headingOf(node) ?? "", ...node.childNodes.flatMap(outline)];
}

/** `2(a) Title` for a numbered question's lettered part, and otherwise both titles. */
export function partName({ question, title }: Pick<Part, "question" | "title">): string {
  const [, number] = /^(?:question |problem |exercise |task |q)?(\d+)\b/i.exec(question) ?? [];
  if (!title) return question;
  // A label such as 2.1, 2a or 2(a) already names its question.
  if (number && new RegExp(`^(question )?${number}([.(]|[a-z]\\b)`, "i").test(title)) return title;
  const lettered = title.replace(/^(\w{1,3})\)/, "($1)");
  return number && lettered.startsWith("(") ? number + lettered : `${question}: ${title}`;
}

/** `name` stands in for a missing level-1 heading. A cell belongs to the part in which it ends. */
export function partsOf(notebook: Notebook, name: string): Part[] {
  let part: Part = { question: name, title: "", cells: [], gaps: [] };
  const prose = new Map([[part, ""]]);
  for (const cell of notebook.cells) {
    const source = sourceOf(cell);
    const comments = source.match(/^\s*\/\/.*/gm) ?? [];
    const entries = cell.cell_type === "markdown" ? outline(parseMarkdown(source)) : comments;
    for (const entry of entries) {
      if (typeof entry === "string") prose.set(part, prose.get(part) + entry);
      else {
        const [question, title] =
          entry.level === 1 ? [entry.title, ""] : [part.question, entry.title];
        prose.set((part = { question, title, cells: [], gaps: [] }), "");
      }
    }
    part.cells.push(cell);
  }
  return [...prose]
    .map(([part, text]) => ({ ...part, gaps: [...text.matchAll(GAP)].map(([, wanted]) => wanted) }))
    .filter(({ title, cells, gaps }) => title || cells.length > 0 || gaps.length > 0);
}
