// The headings in a course's Markdown, however they are written, and the labels that act as headings.
import { Lexer } from "marked";
import { mathsSpans, parseMarkdown, textOf } from "../notebook/markdown";

/** The level of a label such as **Question 1.**, which is below every heading's. */
const LABEL_LEVEL = 7;

export interface Found {
  start: number;
  end: number;
  level: number;
  /** Without markup. */
  title: string;
  /** Its source as a heading of another level. */
  at(level: number): string;
}

const NAMED =
  /^(?:(?:inline|written|coding|programming|bonus|optional) )?(question|exercise|problem|task|part|step|section|q|ex)(?!s\b)\.? ?#?(\(?(?:\d+|[ivx]+\b|[a-z]\b)\)?)((?:[.-]\d+|[. ]?\([a-z]+\)|\.?[a-z]\b)*)/i;
const NUMBERED = /^\(?\d{1,2}((?:\.\d+|[. ]?\([a-z]+\)|\.?[a-z]\b)*)(?:[.):]|\s|$)/;
const LETTERED = /^(?:\((?:[a-z]|[ivx]+)\)|(?:[a-z]|[ivx]+)\)|[a-z]\.(?= |$))/i;

export interface Label {
  text: string;
  /** Such as "Question", if the label has a word. */
  word?: string;
  /** The number of its question: 2 in "2", "2.1" and "2a". */
  number?: string;
  /** As 1.2, 1a and (a) are, and 1 is not. */
  isPart: boolean;
  /** Whether it names something to answer, as "Question 1" does and "Section 1" does not. */
  asks: boolean;
}

const QUALIFIER = /^[([](optional|challenging|bonus|advanced|extra credit)[)\]]\s*/i;

export function labelOf(heading: string): Label | undefined {
  const title = heading.replace(QUALIFIER, "");
  const [named, word, first, more] = NAMED.exec(title) ?? [];
  if (named) {
    const isLetter = /^part$/i.test(word) && /^\(?[a-h]\)?$/i.test(first);
    const asks = isLetter || !/^(part|step|section)$/i.test(word);
    const number = /\d+/.exec(first)?.[0];
    return { text: named, word, number, isPart: !!more || isLetter, asks };
  }
  const [numbered, deeper] = NUMBERED.exec(title) ?? [];
  if (numbered) {
    const [number] = /\d+/.exec(numbered)!;
    return { text: numbered.trim(), number, isPart: !!deeper, asks: /[a-z]/.test(deeper) };
  }
  const [lettered] = LETTERED.exec(title) ?? [];
  return lettered ? { text: lettered, isPart: true, asks: true } : undefined;
}

const plain = (markdown: string): string =>
  textOf(parseMarkdown(markdown)).replace(/\s+/g, " ").trim();
const marks = (level: number): string => "#".repeat(level);

function htmlHeadings(raw: string, offset: number): Found[] {
  const visible = raw.replace(/<!--[^]*?-->|`[^`]*`/g, (hidden) => " ".repeat(hidden.length));
  return Array.from(
    visible.matchAll(/<h([1-6])\b[^]*?<\/h[1-6]>/gi),
    ({ 0: match, 1: level, index }) => {
      const html = raw.slice(index, index + match.length);
      return {
        start: offset + index,
        end: offset + index + html.length,
        level: Number(level),
        title: plain(html),
        at: (wanted) => html.replace(/(?<=^<h)\d|\d(?=>$)/gi, `${wanted}`),
      };
    },
  );
}

/** A paragraph that opens with a label in bold, or with a plain one if it also opens the cell. */
function labelHeading(raw: string, start: number, opensCell: boolean): Found[] {
  const [bold, , inside] =
    /^(\*\*|__|<b>|<strong>)(.{1,90}?)(\1|<\/b>|<\/strong>)[.:]?[ \t]*/.exec(raw) ?? [];
  const title = plain(`# ${inside ?? raw.split("\n")[0]}`);
  const label = labelOf(title);
  if (!label || !(label.asks || (bold && (label.isPart || /^part/i.test(title))))) return [];
  if (bold) {
    const at = (level: number): string => `${marks(level)} ${inside.trim().replace(/:$/, "")}\n\n`;
    return [{ start, end: start + bold.length, level: LABEL_LEVEL, title, at }];
  }
  // "Question 2 showed that…" is a sentence.
  const ending = /[.)]$/.test(label.text) ? /^[.:]?[ \t]*/ : /^([.:)][ \t]*|[ \t]*(?=\n|$))/;
  const [typed] = ending.exec(raw.slice(label.text.length)) ?? [];
  if (!opensCell || !raw.startsWith(label.text) || typed === undefined) return [];
  const at = (level: number): string => `${marks(level)} ${label.text}\n\n`;
  return [
    {
      start,
      end: start + label.text.length + typed.length,
      level: LABEL_LEVEL,
      title: label.text,
      at,
    },
  ];
}

export function headingsOf(markdown: string): Found[] {
  // A line of a formula may look like a heading's underline.
  const prose = mathsSpans(markdown).reduce(
    (text, { start, end }) => text.slice(0, start) + "x".repeat(end - start) + text.slice(end),
    markdown,
  );
  let end = 0;
  const found = Lexer.lex(prose).flatMap((token): Found[] => {
    const start = prose.indexOf(token.raw.trim(), end);
    if (start < 0) return [];
    end = start + token.raw.trim().length;
    const raw = markdown.slice(start, end);
    if (token.type === "heading") {
      const text = raw.replace(/^#+[ \t]*|[ \t]+#+$|\n *[=-]+$/g, "").replaceAll("\n", " ");
      return [
        {
          start,
          end,
          level: token.depth,
          title: plain(raw),
          at: (level) => `${marks(level)} ${text}`,
        },
      ];
    }
    if (token.type !== "html" && token.type !== "paragraph") return [];
    const opensCell = !plain(markdown.slice(0, Math.min(start, 500)));
    const html = htmlHeadings(raw, start);
    return html.length > 0 ? html : labelHeading(raw, start, opensCell);
  });
  // An old otter question may have only its name, in a comment.
  const [, name] = /BEGIN QUESTION\s+name: *([\w.-]+)/.exec(markdown) ?? [];
  if (!name || found.length > 0) return found.filter(({ title }) => title);
  const title = name.replaceAll("_", ".");
  return [
    { start: 0, end: 0, level: LABEL_LEVEL, title, at: (level) => `${marks(level)} ${title}\n\n` },
  ];
}
