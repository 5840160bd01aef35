// Code and printed text.
import { stripVTControlCharacters } from "node:util";
import { call } from "./typst";

/** A cell or a function of no more lines than this stays on one page. */
const SHORT = 12;
/** More lines than this, kept together, would leave a visible hole at the foot of a page. */
const LONGEST_RUN = 16;
/** A page that has any of a function has this many of its lines, and of its end. */
const TOGETHER = 3;

/** Without colours and other controls, and with each carriage return overwriting its line. */
export function asTerminalShows(text: string): string {
  const lines = stripVTControlCharacters(text).trimEnd().split("\n");
  return lines
    .map((line) => line.split("\r").reduce((shown, piece) => piece + shown.slice(piece.length)))
    .map((line) => line.replace(/(?!\t)[\p{Cc}\u2028\u2029]/gu, ""))
    .join("\n");
}

/** How many lines are in each of the runs between which a page may end. */
function runsOf(lines: string[]): number[] {
  const starts = [0];
  const isTopLine = (line: string): boolean => /^[^\s)\]}]/.test(line);
  let top = 0;
  lines.forEach((line, k) => {
    const before = lines[k - 1] ?? "";
    const isTop = isTopLine(line);
    const leadsOn = /([{([,]|=>|\*\/)\s*$|^\s*(\/\/|\/?\*)/.test(before);
    const ahead = lines.slice(top + 1, top + SHORT + 2);
    const isLong = ahead.length >= SHORT && !ahead.some(isTopLine);
    const isAllowed =
      !leadsOn && !/^\s*([)\]}]|$)/.test(line) && (isTop || (isLong && k - top >= TOGETHER));
    const length = k - starts.at(-1)!;
    const isNearEnds = lines.length <= SHORT || k < TOGETHER || k > lines.length - TOGETHER;
    if (!isNearEnds && (isAllowed || length >= LONGEST_RUN)) starts.push(k);
    if (isTop) top = k;
  });
  return starts.map((start, k) => (starts[k + 1] ?? lines.length) - start);
}

export function code(source: string, language?: string): string {
  const shown = asTerminalShows(source);
  return call("code", [shown, runsOf(shown.split("\n"))], { language });
}

export const printed = (text: string): string => call("printed", [asTerminalShows(text)]);
export const remark = (text: string): string => call("remark", [asTerminalShows(text)]);
