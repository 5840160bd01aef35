// Puts a notebook's blocks under their questions and parts.
import { type Cell, hasTag } from "../notebook/notebook";
import { partName } from "../notebook/parts";
import { count } from "../report";
import { keepTogether } from "./blocks";
import type { CellBlock } from "./cells";
import { call, type Piece } from "./typst";

/** A part, or what stands before a question's first part. */
export interface Part {
  name: string;
  /** What the appendix refers to it by. */
  key: string;
  pieces: Piece[];
  /** Its code that is in the appendix. */
  moved: string[];
  /** Whether it opens a question or a notebook. */
  opens: boolean;
  /** Whether it is too little for a page of its own: a bare title, or a notebook's first imports. */
  isSlight: boolean;
}

/** What stands before a notebook's first question shares its page up to about this many characters. */
const SHORT_OPENING = 1500;

/** A claim of more characters would not fit on the line. */
const LONGEST_CLAIM = 85;

/** One line in place of a part's checks and of the code that has left it. */
function quietLine(checks: string[], codeKey?: string): string[] {
  const isShort = checks.length === 0 || (checks.length === 1 && checks[0].length <= LONGEST_CLAIM);
  const passed = isShort ? checks[0] : `✓ ${count(checks.length, "check")} passed`;
  return passed || codeKey ? [call("quiet-line", [passed, codeKey])] : [];
}

/** `supporting` has the cells for the appendix, if the assignment puts its answers first. */
export function partsFrom(
  blocks: CellBlock[],
  name: string,
  keyStart: string,
  supporting?: Set<Cell>,
): Part[] {
  const groups: CellBlock[][] = [];
  for (const block of blocks) {
    if (block.heading || groups.length === 0) groups.push([]);
    groups.at(-1)!.push(block);
  }
  let question = name;
  return groups.map((group, k) => {
    const [{ heading, place }] = group;
    if (heading?.level === 1) question = heading.title;
    const key = `${keyStart}-${k}`;
    const removed = group.filter(({ codeOf }) => codeOf && hasTag(codeOf, "remove-input"));
    const moved = group.filter(({ codeOf }) => codeOf && supporting?.has(codeOf));
    const checks = supporting ? group.filter(({ check }) => check) : [];
    const gone = new Set([...removed, ...moved, ...checks]);
    const kept = keepTogether(group.filter((block) => !gone.has(block)));
    const ending = quietLine(
      checks.map(({ check }) => check!),
      moved.length > 0 ? `code-${key}` : undefined,
    );
    const own = (typst: string): Piece => ({ place, typst });
    const length = kept.reduce((sum, { typst }) => sum + typst.length, 0);
    const isShortOpening = !heading && groups.length > 1 && length < SHORT_OPENING;
    return {
      name: partName({ question, title: heading?.level === 2 ? heading.title : "" }),
      key,
      pieces: [
        own(call("anchor", [key])),
        ...kept,
        ...[call("end-of-section"), ...ending].map(own),
      ],
      moved: moved.map(({ typst }) => typst),
      opens: k === 0 || !!heading?.startsPage,
      isSlight: isShortOpening || kept.every((block) => block.heading?.level === 1),
    };
  });
}

/** The parts' pieces, with each question on a new page, unless the page before would be nearly blank. */
export function withPageBreaks(parts: Part[]): Piece[] {
  let isPageUsed = false;
  return parts.flatMap(({ pieces, opens, isSlight }) => {
    const breaks = opens && isPageUsed;
    isPageUsed = (isPageUsed && !breaks) || !isSlight;
    return breaks ? [{ ...pieces[0], typst: call("new-page") }, ...pieces] : pieces;
  });
}
