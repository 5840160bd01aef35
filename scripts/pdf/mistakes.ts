// What JupyterLab drops or leaves unset without a word. The PDF shows the same, and says so.
import {
  attribute,
  type Element,
  elementsIn,
  isFolded,
  isUnseen,
  textOf,
} from "../notebook/markdown";
import { MATHS_TAG } from "./maths";
import { MEDIA } from "./media";
import { excerpt, type Place } from "./problems";

const HTML_TAGS = new Set(
  `a abbr acronym address area article aside b bdi bdo big blockquote br button caption center cite
  code col colgroup data dd del details dfn dir div dl dt em fieldset figcaption figure font footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr i ins kbd label legend li main map mark menu meter nav nobr
  ol output p picture pre progress q s samp section select small source span strike strong sub summary
  sup table tbody td tfoot th thead time tr track tt u ul var wbr`.split(/\s+/),
);
/** The attributes that need no value. Any other without one was meant as a word. */
const SWITCHES =
  /^(hidden|open|reversed|nowrap|noshade|compact|border|disabled|download|alt|class|style|title|id|name|href|markdown)$/;

const TO_WRITE: [RegExp, string][] = [
  [/^(sub)*section$|^paragraph$|^title$/, "start a line with ##, or ### for a smaller heading"],
  [/^item$/, "start a line with a hyphen"],
  [/^cite/, "write a footnote, as in [^1]"],
  [/^href$/, "write [text](address)"],
  [/^label$/, "put it in an equation, a theorem or a caption"],
  [/^(newline|linebreak)$/, "write <br>"],
  [/^(newpage|clearpage|pagebreak)$/, "only a # heading starts a page"],
  [/^(vspace|hspace|(small|med|big)skip|par)$/, "leave an empty line"],
  [/^(verb|lstinline)$/, "put the code in backticks"],
  [
    /^(newcommand|renewcommand|def|DeclareMathOperator)$/,
    "put it between dollars, or in macros.tex",
  ],
];

const IN_PROSE: [RegExp, string][] = [
  [/!\[[^\]]*\]\([^)]* [^)]+\)/g, "is not read as an image: write each space in its name as %20"],
  [
    /\$\$.{0,40}/g,
    "does not start a formula: it needs its closing $$, with no empty line before that",
  ],
  [/\[\^[\w-]+\]/g, "is not read as a footnote: its mark and its text belong in one cell"],
];

const isCode = ({ tagName }: Element): boolean => ["code", "pre", MATHS_TAG].includes(tagName);

function checkElement(element: Element, place: Place): void {
  const { tagName, attrs } = element;
  if (MEDIA.includes(tagName) || tagName === MATHS_TAG) return;
  if (!HTML_TAGS.has(tagName) || attrs.some(({ name, value }) => !value && !SWITCHES.test(name))) {
    const typed = [tagName, ...attrs.map(({ name }) => name)].join(" ");
    place.warn(
      `<${typed}> is read as HTML, and is not shown: put it in backticks or between dollars.`,
    );
  }
  if (isFolded(element))
    place.warn("<details> is folded, so the PDF has only its summary: write <details open>.");
  if (attribute(element, "class") === "language-mermaid")
    place.warn("the PDF has a Mermaid diagram's code, not its picture: save that as an image.");
}

/** Markdown drops the cells of a row beyond those of the header. */
function checkTables(markdown: string, place: Place): void {
  const cellsIn = (row: string): number =>
    row
      .replace(/\\.|\$[^$]+\$/g, "x")
      .replace(/^\s*\||[|\s]*$/g, "")
      .split("|").length;
  let columns = Infinity;
  for (const row of markdown.replace(/^ *```[^]*?^ *```/gm, "").split("\n")) {
    if (!row.trim()) columns = Infinity;
    else if (/^[\s|:-]+$/.test(row) && row.includes("-") && row.includes("|"))
      columns = cellsIn(row);
    else if (cellsIn(row) > columns)
      place.warn(
        `${excerpt(row)} has more cells than its table, so its end is not shown: write a bar in a cell as \\|.`,
      );
  }
}

/** `root` has its formulas taken out already. */
export function checkMarkdown(markdown: string, root: Element, place: Place): void {
  const isOpaque = (element: Element): boolean =>
    isUnseen(element) || MEDIA.includes((element.parentNode as Element).tagName);
  for (const element of elementsIn(root, isOpaque)) checkElement(element, place);
  checkTables(markdown, place);
  const prose = textOf(root, isCode);
  // What `md` writes of a value is escaped, and so is not in the source as it is in the prose.
  const typed = (pattern: RegExp): RegExpExecArray[] =>
    [...prose.matchAll(pattern)].filter(([found]) =>
      markdown.includes(found[0] === "\\" ? found : found.slice(0, 2)),
    );
  for (const [pattern, advice] of IN_PROSE)
    for (const [found] of typed(pattern)) place.warn(`${excerpt(found)} ${advice}.`);
  // Markdown takes the backslashes of these away, and leaves the rest in the prose.
  for (const [found, inside] of markdown.matchAll(/(?<!\\)\\[([]([^]{1,400}?)\\[)\]]/g)) {
    const start = /^[^*_<`\\]*/.exec(inside)![0];
    if (/[\\^_=+]|^\s*[a-z]\s*$/i.test(inside) && prose.includes(found[1] + start))
      place.warn(`${excerpt(found)} is not maths in Jupyter: write it between dollars.`);
  }
  const opened = typed(/\\begin\{([^}]*)\}/g);
  for (const [begin, name] of opened) {
    const cause = prose.includes(`\\end{${name}}`)
      ? "is cut off from its \\end by an empty line, a tag or a brace"
      : `has no \\end{${name}}`;
    place.error(`${begin} ${cause}.`, { kind: "environment", name });
  }
  // A backslash after a word or a colon is more likely in a path.
  for (const [command, name] of opened.length > 0
    ? []
    : typed(/(?<![:\\][\w .-]*\w|:)\\([A-Za-z]{2,})/g)) {
    const [, advice = "put maths between dollars, and code in backticks"] =
      TO_WRITE.find(([names]) => names.test(name)) ?? [];
    place.warn(`${command} is LaTeX, and is printed as it stands: ${advice}.`);
  }
}
