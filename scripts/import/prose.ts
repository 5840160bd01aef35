// A course's Markdown: the places that it leaves for answers, and the files that it links to.
import { unescape } from "node:querystring";
import { attribute, elementsIn, parseMarkdown } from "../notebook/markdown";

export const ANSWER_GAP = "**[Fill in: your answer]**";

const THING =
  "(answer|solution|response|explanation|discussion|observation|derivation|proof|text)s?";
const LENGTH = "( (in )?(\\w+ ){1,4}(sentence|word|paragraph|line)s?)?";
const FILLER = `(todo )?((please )?(type|write|put|enter|insert|add|place|provide) )?(your |the )?(written )?${THING} (goes )?here( replacing this text| in this cell)?${LENGTH}|fill (this|me) in|double click (here )?to edit( this cell)?|todo|tbd`;
const IS_FILLER = new RegExp(`^(${FILLER})$`);
const IS_PROMPT = new RegExp(`^(your ${THING}|answer|a)$`);
const PROMPT_AND_FILLER = new RegExp(`^(your ${THING}|answer|a) (${FILLER})$`);
const ASKS =
  /\?|(^|[.:] )\W*(show|prove|derive|explain|describe|discuss|compute|calculate|find|give|write|state|compare|implement|plot|justify|answer|comment|report)\b/i;

/** A line's words alone, without TeX, HTML, emphasis and punctuation. */
function wordsOf(line: string): string {
  const bare = line.replace(/\\color\{\w+\}|\\[a-z]+|<\/?(?!your)[a-z][^>]*>/gi, " ");
  return bare
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Whether the last paragraph, apart from hints and formulas, is a question or an instruction. */
export function endsByAsking(markdown: string): boolean {
  const paragraphs = markdown.replace(/<!--[^]*?-->|\$\$[^]*?\$\$/g, "").split(/\n\s*\n/);
  const last = paragraphs.findLast((text) => /^(?!hint|note)./.test(wordsOf(text))) ?? "";
  return ASKS.test(last.trim()) && !/^(answer|solution|proof) ./.test(wordsOf(last));
}

/**
 * Turns each "YOUR ANSWER HERE", however it is worded, into a placeholder. A bare "Answer:" at the
 * end gets one too, unless the answer `followsInNextCell`.
 */
export function withGaps(markdown: string, followsInNextCell = false): string {
  if (/^(\.{3}|…)$/.test(markdown.trim())) return ANSWER_GAP;
  const lines = markdown.split("\n");
  const words = lines.map(wordsOf);
  let isCode = false;
  const filled = lines.map((line, k) => {
    if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
    if (isCode || /^\s*\|/.test(line)) return line;
    const isHeading = line.startsWith("#");
    const nextLine = (): string | undefined =>
      lines
        .slice(k + 1)
        .find((later) => /[\p{L}\p{N}]/u.test(later.replace(/<!--.*?-->|<br ?\/?>/g, "")));
    // "TODO:" above a list is an instruction.
    if (IS_FILLER.test(words[k]) && !(/^(todo|tbd)$/.test(words[k]) && (isHeading || nextLine())))
      return ANSWER_GAP;
    if (PROMPT_AND_FILLER.test(words[k])) return `**Answer:** ${ANSWER_GAP}`;
    if (!IS_PROMPT.test(words[k]) || (words[k] === "a" && !line.includes(":"))) return line;
    const next = nextLine();
    const isOpen = next
      ? /^(#|\W*q(uestion)?\W*\d*\W*:)/i.test(next) || IS_PROMPT.test(wordsOf(next))
      : !followsInNextCell;
    return isOpen ? `${line.trimEnd()}${isHeading ? "\n\n" : " "}${ANSWER_GAP}` : line;
  });
  return filled.join("\n");
}

/** What the images and links point to, if that is not on the web or in the page. */
export function linksIn(markdown: string): { link: string; isImage: boolean }[] {
  return elementsIn(parseMarkdown(markdown)).flatMap((element) => {
    const isImage = element.tagName === "img";
    const link = attribute(element, isImage ? "src" : "href")?.trim();
    return link && !/^(#|\/\/|(?!attachment:)\w{2,}:)/.test(link) ? [{ link, isImage }] : [];
  });
}

export function withLinkMoved(markdown: string, link: string, target: string): string {
  const address = encodeURI(target).replace(
    /[()#?']/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  const spellings = [link, unescape(link)].map((text) => text.replace(/[^\w\s]/g, "\\$&"));
  const typed = new RegExp(
    `(?<=(\\]\\(|\\]:|(src|href)\\s*=|includegraphics(\\[[^\\]]*\\])?\\{)\\s*["'<]?\\s*)(${spellings.join("|")})(?=[\\s"')>}]|/>|$)`,
    "gi",
  );
  return markdown.replace(typed, () => address);
}
