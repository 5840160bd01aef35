// What stands on a page, one below another.
import type { Heading } from "../notebook/parts";
import { call, content } from "./typst";

export interface Block {
  typst: string;
  /** A paragraph's text alone. */
  line?: string;
  /** A title is a paragraph all in bold, and a lead-in one that ends in a colon. */
  kind?: "paragraph" | "title" | "lead-in" | "display" | "table";
  /** The question or part that it starts. */
  heading?: Pick<Heading, "level" | "title"> & { startsPage: boolean };
}

/** Keeps each paragraph that introduces something on the page where that starts. */
export function keepTogether<T extends Block>(blocks: T[]): T[] {
  return blocks.map((block, k) => {
    const { kind, typst } = block;
    const next = blocks[k + 1];
    if (!next || next.heading) return block;
    if (kind === "title" && next.kind === "table")
      return { ...block, typst: call("table-title", [content(typst)]) };
    const introduces =
      kind === "title" || kind === "lead-in" || (kind === "paragraph" && next.kind === "display");
    return introduces ? { ...block, typst: call("lead-in", [content(typst)]) } : block;
  });
}

export function joined(blocks: Block[]): string {
  return keepTogether(blocks)
    .map(({ typst }) => typst)
    .join("");
}

/** For a place that is a line already: a first paragraph carries on in it. */
export function runIn([first, ...rest]: Block[]): string {
  return (first?.line ?? first?.typst ?? "") + joined(rest);
}
