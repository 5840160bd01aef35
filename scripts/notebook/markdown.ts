// A cell's Markdown as the HTML tree that JupyterLab makes of it, before MathJax reads that.
import { Marked, Renderer } from "marked";
import {
  type DefaultTreeAdapterTypes as Html,
  defaultTreeAdapter,
  html,
  parseFragment,
} from "parse5";
import { withoutLatex } from "../jupyter/extension/latex.mjs";

export type Node = Html.ChildNode;
export type Element = Html.Element;

const CODE = /^(`{3,}|~{3,})[^`\n]*\n[^]*?^\1`*$|(?<!\\)(`+)[^\n]*?[^`\n]\2(?!`)/gm;
/** The escapes are here so that they are passed over. */
const MARKS = /\\\\[()[\]]|\\[{}$]|\\(?:begin|end)\{[a-z]*\*?\}|\$\$?|[{}]|\n\s*\n|@@\d+@@/gi;
const CLOSERS: Record<string, string> = { $: "$", $$: "$$", "\\\\(": "\\\\)", "\\\\[": "\\\\]" };

const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * Where JupyterLab hides text from the Markdown parser: each formula, and whatever looks like the
 * stand-in for one. A formula ends where its braces balance, and never crosses an empty line.
 */
export function mathsSpans(markdown: string): { start: number; end: number }[] {
  const prose = markdown.replace(CODE, (code) => code.replaceAll("$", " "));
  const marks = [...prose.matchAll(MARKS)];
  const spans = [];
  for (let k = 0; k < marks.length; k++) {
    const [opener] = marks[k];
    const closer = opener.startsWith("\\begin") ? opener.replace("begin", "end") : CLOSERS[opener];
    const start = marks[k].index;
    let last = opener.startsWith("@") ? k : undefined;
    for (let depth = 0; closer && ++k < marks.length && marks[k][0][0] !== "\n";) {
      const [mark] = marks[k];
      depth = Math.max(0, depth + Number(mark === "{") - Number(mark === "}"));
      if (mark === closer) last = k;
      if (mark === closer && depth === 0) break;
    }
    if (last === undefined) continue;
    k = last;
    spans.push({ start, end: marks[k].index + marks[k][0].length });
  }
  return spans;
}

const parser = new Marked({
  gfm: true,
  renderer: {
    heading(token) {
      const source = `${"#".repeat(token.depth)} ${token.text.replaceAll("\n", " ")}`;
      const heading = Renderer.prototype.heading.call(this, token);
      return heading.replace(">", () => ` data-markdown="${escapeHtml(source)}">`);
    },
  },
});

export function parseHtml(source: string): Element {
  const root = createElement("div");
  for (const node of parseFragment(root, source, {}).childNodes)
    defaultTreeAdapter.appendChild(root, node);
  return root;
}

/** Each Markdown heading has its source in the attribute `data-markdown`. */
export function parseMarkdown(markdown: string): Element {
  const source = withoutLatex(markdown);
  const spans = mathsSpans(source);
  const pieces = spans.map(({ start }, k) => `${source.slice(spans[k - 1]?.end, start)}@@${k}@@`);
  const page = parser.parse(pieces.join("") + source.slice(spans.at(-1)?.end), { async: false });
  return parseHtml(
    page.replace(/@@(\d+)@@/g, (standIn, k) => {
      const tex = spans[k] ? source.slice(spans[k].start, spans[k].end) : standIn;
      return escapeHtml(tex.replace(/^\\(\\[([][^]*)\\(\\[)\]])$/, "$1$2"));
    }),
  );
}

export function createElement(tag: string, text?: string): Element {
  const element = defaultTreeAdapter.createElement(tag, html.NS.HTML, []);
  if (text) defaultTreeAdapter.insertText(element, text);
  return element;
}

export const isElement = (node: Node): node is Element => "tagName" in node;
export const isText = (node: Node): node is Html.TextNode => node.nodeName === "#text";

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((found) => found.name === name)?.value;
}

export function hasClass(element: Element, name: string): boolean {
  return attribute(element, "class")?.split(/\s+/).includes(name) ?? false;
}

/** The declarations of an element's `style` attribute. */
export function styleOf(element: Element): Record<string, string | undefined> {
  const style = attribute(element, "style")?.toLowerCase() ?? "";
  const declarations = [...style.matchAll(/([\w-]+)\s*:([^;!]*)/g)];
  return Object.fromEntries(declarations.map(([, name, value]) => [name, value.trim()]));
}

/** Whether JupyterLab shows nothing of an element. */
export function isUnseen(element: Element): boolean {
  const { display, visibility, opacity } = styleOf(element);
  const parent = element.parentNode as Element | null;
  return (
    ["script", "style", "template", "textarea", "option"].includes(element.tagName) ||
    attribute(element, "hidden") !== undefined ||
    display === "none" ||
    visibility === "hidden" ||
    Number(opacity) === 0 ||
    (!!parent && isFolded(parent) && element.tagName !== "summary")
  );
}

export function isFolded(element: Element): boolean {
  return element.tagName === "details" && attribute(element, "open") === undefined;
}

/** The elements under one, in reading order, without those that `skip` names and all within them. */
export function elementsIn(
  root: Element,
  skip: (element: Element) => boolean = isUnseen,
): Element[] {
  const children = root.childNodes.filter(isElement).filter((child) => !skip(child));
  return children.flatMap((child) => [child, ...elementsIn(child, skip)]);
}

/** The text that shows, without that of the elements which `skip` names. */
export function textOf(node: Node, skip?: (element: Element) => boolean): string {
  if (!isElement(node)) return isText(node) ? node.value : "";
  if (isUnseen(node) || skip?.(node)) return "";
  return node.tagName === "br" ? "\n" : node.childNodes.map((n) => textOf(n, skip)).join("");
}
