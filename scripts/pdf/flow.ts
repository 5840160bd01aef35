// HTML as Typst. Text gathers in a line until a block ends it, as in a browser.
import {
  NOTE_MARK_CLASS,
  NOTES_CLASS,
  TABLE_TITLE_CLASS,
  WHOLE_CLASS,
} from "../jupyter/extension/latex.mjs";
import {
  attribute,
  type Element,
  elementsIn,
  hasClass,
  isElement,
  isFolded,
  isText,
  isUnseen,
  type Node,
  textOf,
} from "../notebook/markdown";
import { headingOf } from "../notebook/parts";
import { type Block, joined, runIn } from "./blocks";
import { FormulaSetter } from "./formulas";
import { listOf } from "./lists";
import { code } from "./listings";
import { attempt, type Maths, MATHS_TAG } from "./maths";
import { MEDIA, mediaOf } from "./media";
import type { Pictures } from "./pictures";
import type { Place } from "./problems";
import {
  ACCENT,
  backgroundOf,
  lengthOf,
  PAGE_SCOPE,
  type Scope,
  scopeInside,
  styled,
  stylesOf,
} from "./scope";
import { LONG_WORD, tableOf } from "./tables";
import { call, content, literal, points } from "./typst";

/** One cell's or output's HTML, with what it takes to set it. */
export interface Page {
  root: Element;
  place: Place;
  maths: Maths;
  pictures: Pictures;
  attachments?: Record<string, unknown>;
  /** JupyterLab strips a Markdown cell of the tags that it does not trust, but not an output. */
  isSanitised?: boolean;
}

const BLOCK_TAGS = new Set(
  `address article aside blockquote caption center dd details dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li menu nav ol p pre section summary table ul`.split(
    /\s+/,
  ),
);

/** The contents of an element, whose own styles are in `scope` already. */
export function blocksOf(element: Element, scope: Scope, page: Page, base = PAGE_SCOPE): Block[] {
  const flow = new Flow(page, scope, base);
  for (const node of element.childNodes) flow.add(node, scope);
  return flow.finish();
}

class Flow {
  private readonly blocks: Block[] = [];
  private line = "";
  private text = "";
  private isAllBold = true;

  constructor(
    private readonly page: Page,
    private readonly outer: Scope,
    /** The type that Typst has here by itself. */
    private readonly base: Scope,
  ) {}

  finish(): Block[] {
    this.endLine();
    return this.blocks;
  }

  add(node: Node, outer: Scope): void {
    if (isText(node)) return this.addText(node.value, outer);
    if (!isElement(node) || isUnseen(node) || hasClass(node, NOTES_CLASS)) return;
    const { tagName } = node;
    const styles = stylesOf(node);
    const isBlock = BLOCK_TAGS.has(tagName) || (styles.display === "block" && tagName !== "img");
    const scope = scopeInside(node, outer, isBlock);
    if (isBlock) return this.addBlocks(this.block(node, scope));
    if (tagName === MATHS_TAG) return this.addMaths(node, scope);
    if (tagName === "br") return this.addInline(call("linebreak"), "\n", scope);
    if (hasClass(node, NOTE_MARK_CLASS)) return this.addFootnote(node, scope);
    if (MEDIA.includes(tagName)) return this.addInline(mediaOf(node, scope, this.page), "□", scope);
    if (styles.float === "right") this.addInline("#h(1fr);", "", scope);
    if (tagName === "q") this.addText("“", scope);
    for (const child of node.childNodes) this.add(child, scope);
    if (tagName === "q") this.addText("”", scope);
  }

  private addText(value: string, scope: Scope): void {
    const collapsed = value.replace(/[ \t\n\r\f]+/g, " ").replace(/\p{Cc}/gu, "");
    const text = /(^|[ \n])$/.test(this.text) ? collapsed.replace(/^ /, "") : collapsed;
    if (!text) return;
    const markup = text
      .split(new RegExp(`([^ ]{${LONG_WORD},})`))
      .map((piece, k) => (k % 2 ? call("unbroken", [piece]) : piece && `#${literal(piece)};`))
      .join("");
    this.addInline(scope.mono ? call("typed", [content(markup)]) : markup, text, scope);
  }

  private addInline(markup: string, text: string, scope: Scope): void {
    if (!markup) return;
    this.line += styled(markup, scope, this.base);
    this.text = this.text.slice(-2) + text;
    this.isAllBold &&= !!scope.bold || !text.trim();
  }

  private addMaths(element: Element, scope: Scope): void {
    const { maths, pictures, place } = this.page;
    const formula = maths.formulas.get(element);
    if (!formula) return;
    const setter = new FormulaSetter(maths.typesetter, pictures, formula, scope, place);
    attempt(formula.source, place, () => {
      if (!formula.display) return this.addInline(setter.inline(), "x", scope);
      const typst = setter.display();
      if (typst)
        this.addBlocks([{ kind: "display", typst: styled(typst, { ...scope, wrappers: [] }) }]);
    });
  }

  private addFootnote(mark: Element, scope: Scope): void {
    const list = elementsIn(this.page.root).find((element) => hasClass(element, NOTES_CLASS));
    const note = list?.childNodes.filter(isElement)[Number(textOf(mark)) - 1];
    if (!note) return;
    const blocks = blocksOf(note, { ...PAGE_SCOPE, size: 9, room: 450, isBoxed: true }, this.page);
    this.addInline(call("footnote", [content(runIn(blocks))]), "1", { ...scope, wrappers: [] });
  }

  private addBlocks(blocks: Block[]): void {
    this.endLine();
    this.blocks.push(...blocks);
  }

  private endLine(): void {
    const kind = this.isAllBold
      ? "title"
      : this.text.trimEnd().endsWith(":")
        ? "lead-in"
        : "paragraph";
    const { align, size } = this.outer;
    if (this.line) {
      const options = { side: align, size: size === PAGE_SCOPE.size ? undefined : points(size) };
      this.blocks.push({
        kind,
        line: this.line,
        typst: call("paragraph", [content(this.line)], options),
      });
    }
    [this.line, this.text, this.isAllBold] = ["", "", true];
  }

  private block(element: Element, scope: Scope): Block[] {
    const { page } = this;
    const { tagName } = element;
    const boxed = (inset: number): string =>
      joined(blocksOf(element, { ...scope, room: scope.room - inset, isBoxed: true }, page));
    if (tagName === "hr") return [{ typst: call("rule") }];
    if (tagName === "table") return tableOf(element, scope, page);
    if (["ul", "ol", "menu", "dir"].includes(tagName)) return [listOf(element, scope, page)];
    if (tagName === "blockquote") return [{ typst: call("quotation", [content(boxed(8))]) }];
    if (tagName === "figure") return [{ typst: call("whole", [content(boxed(0))]) }];
    if (tagName === "figcaption") return [captionOf("caption", element, scope, page)];
    if (hasClass(element, TABLE_TITLE_CLASS))
      return [captionOf("table-title", element, scope, page)];
    if (tagName === "pre") {
      const inner = element.childNodes.find(isElement) ?? element;
      const [, language] = /language-(\S+)/.exec(attribute(inner, "class") ?? "") ?? [];
      return [{ typst: code(textOf(element), language) }];
    }
    if (/^h\d$/.test(tagName)) {
      const [level, heading] = [Number(tagName[1]), headingOf(element)];
      const base = { ...scope, colour: ACCENT };
      const body = runIn(blocksOf(element, { ...scope, isBoxed: true }, page, base));
      const typst = call("titled", [level, heading?.title, content(body), scope.align]);
      const startsPage = level === 1 && !scope.isBoxed;
      return [{ typst, heading: heading && { ...heading, startsPage } }];
    }
    // What a folded element hides has no tag of its own if it is bare text.
    if (isFolded(element)) element.childNodes = element.childNodes.filter(isElement);
    return this.framed(element, scope);
  }

  /** A block with no meaning but its fill, border or indentation, if it has any. */
  private framed(element: Element, scope: Scope): Block[] {
    const styles = stylesOf(element);
    const fill = backgroundOf(styles);
    const sides = ["top", "right", "bottom", "left"].filter((side) =>
      /solid|dashed|dotted|double/.test(styles[`border-${side}`] ?? styles.border ?? ""),
    );
    const indent = indentOf(element, scope);
    const isFramed = !!fill || sides.length > 0;
    if (!isFramed && !indent) return blocksOf(element, scope, this.page);
    const room = scope.room - indent - (isFramed ? 12 : 0);
    const body = content(joined(blocksOf(element, { ...scope, room, isBoxed: true }, this.page)));
    const typst = call("framed", [body, points(indent), sides], { fill });
    return [{ typst: hasClass(element, WHOLE_CLASS) ? call("whole", [content(typst)]) : typst }];
  }
}

export function indentOf(element: Element, scope: Scope): number {
  const styles = stylesOf(element);
  const [margin, padding] = ["margin-left", "padding-left"].map(
    (name) => lengthOf(styles[name], scope) ?? 0,
  );
  return Math.min(scope.room / 2, margin + padding + (element.tagName === "dd" ? 20 : 0));
}

export function captionOf(
  style: "caption" | "table-title",
  element: Element,
  scope: Scope,
  page: Page,
): Block {
  const inner = { ...scope, size: 9.5, align: "center", isBoxed: true };
  return { typst: call(style, [content(joined(blocksOf(element, inner, page)))]) };
}
