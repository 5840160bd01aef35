// TeX to vector art, by the MathJax that JupyterLab has. This file alone knows how MathJax draws.
import fs from "node:fs";
import path from "node:path";
import type { LiteElement } from "mathjax-full/js/adaptors/lite/Element";
import type { MathItem } from "mathjax-full/js/core/MathItem";
import type { MmlNode } from "mathjax-full/js/core/MmlTree/MmlNode";
import type { SVGWrapper } from "mathjax-full/js/output/svg/Wrapper";
import type { SVGmtr } from "mathjax-full/js/output/svg/Wrappers/mtr";
import { lazy } from "../core/lazy";
import { textWidth } from "./font";

/** An assignment's own macros, beside its notebooks. */
export const MACRO_FILE = "macros.tex";

/** In em. `height` is above the baseline, and `depth` below it. */
export interface Extent {
  width: number;
  height: number;
  depth: number;
}

export interface Drawing extends Extent {
  /** How far a table's row has its baseline below the formula's, and its reach from there. */
  placeOf(row: MmlNode): Extent & { drop: number };
  /** SVG elements in thousandths of an em, from the baseline's left end, in `currentColor`. */
  paths(withoutRows?: MmlNode[]): string;
}

type Item = MathItem<LiteElement, unknown, unknown>;
type Wrapper = SVGWrapper<LiteElement, unknown, unknown>;

/** JupyterLab paints a slip red with these, where we want an error. */
const FORGIVING = ["noerrors", "noundefined"];
/** For characters that MathJax's own font lacks. */
const SPARE_FONTS = "New Computer Modern, New Computer Modern Math, DejaVu Sans, serif";
const SPARE_LETTERS = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]+$/u;
/** Of their letters, beside those that `textWidth` measures. */
const SPARE_WIDTH = 0.87;
/** What MathJax leaves to a page's style sheet. */
const RULES =
  "<style>[data-line],[data-frame]{stroke-width:70px;fill:none}.mjx-dashed{stroke-dasharray:140}" +
  ".mjx-dotted{stroke-linecap:round;stroke-dasharray:0,140}</style>";

const engine = lazy(() => {
  const load = <T>(file: string): T => module.require(`mathjax-full/js/${file}.js`);
  const { liteAdaptor } =
    load<typeof import("mathjax-full/js/adaptors/liteAdaptor")>("adaptors/liteAdaptor");
  const { HTMLDocument } = load<typeof import("mathjax-full/js/handlers/html/HTMLDocument")>(
    "handlers/html/HTMLDocument",
  );
  const { TeX } = load<typeof import("mathjax-full/js/input/tex")>("input/tex");
  const { AllPackages } =
    load<typeof import("mathjax-full/js/input/tex/AllPackages")>("input/tex/AllPackages");
  const { SVG } = load<typeof import("mathjax-full/js/output/svg")>("output/svg");

  /** Keeps the layout of the last formula, which MathJax would throw away. */
  class Output extends SVG<LiteElement, unknown, unknown> {
    wrappers = new Map<MmlNode, Wrapper>();
    protected override createRoot(wrapper: Wrapper): [LiteElement, LiteElement] {
      this.wrappers = this.nodeMap.set(wrapper.node, wrapper);
      return super.createRoot(wrapper);
    }

    /** With no browser to ask, MathJax would give ï and ш the same width. */
    override measureTextNode(node: LiteElement): { w: number; h: number; d: number } {
      const [size, text] = [super.measureTextNode(node), this.adaptor.textContent(node)];
      return SPARE_LETTERS.test(text) ? { ...size, w: textWidth(text, SPARE_WIDTH) } : size;
    }
  }
  return {
    adaptor: liteAdaptor(),
    output: new Output({ fontCache: "none" }),
    packages: AllPackages.filter((name) => !FORGIVING.includes(name)),
    builtIn: fs.readFileSync(path.join(__dirname, "../../../lib/display/macros.tex"), "utf8"),
    HTMLDocument,
    TeX,
  };
});

function extentOf(wrapper: Wrapper): Extent {
  const { w, h, d, L, R, scale } = wrapper.getOuterBBox();
  return { width: (L + w + R) * scale, height: h * scale, depth: d * scale };
}

/** Sets one notebook's formulas. Macros, labels and equation numbers carry on from each to the next. */
export class Typesetter {
  private readonly input;
  private readonly page;

  constructor() {
    const { TeX, HTMLDocument, adaptor, output, packages, builtIn } = engine();
    this.input = new TeX({
      packages,
      tags: "ams",
      maxBuffer: 1e6,
      inlineMath: [
        ["$", "$"],
        ["\\(", "\\)"],
      ],
      formatError(_: unknown, { message }: Error) {
        throw new SyntaxError(message);
      },
    });
    this.page = new HTMLDocument<LiteElement, unknown, unknown>(adaptor.parse(""), adaptor, {
      InputJax: this.input,
      OutputJax: output,
    });
    this.parse(builtIn, false);
  }

  /** The formulas in a text. One with no `display` is an escaped character, which is its `tex`. */
  find(text: string): { tex: string; display?: boolean; start: number; end: number }[] {
    return this.input.findMath([text]).map(({ math, display, start, end }) => ({
      tex: math,
      display: display ?? undefined,
      start: start.n!,
      end: end.n!,
    }));
  }

  /** Gives `\ref{label}` a value from outside the maths, such as a figure's number. */
  setLabel(label: string, tag: string): void {
    this.input.parseOptions.tags.allLabels[label] = { tag, id: "" };
  }

  /**
   * Throws on a slip. It gives the way to ask for the formula's tree, which is best done after the
   * last formula, since one may refer to a later one.
   */
  parse(tex: string, display: boolean): () => MmlNode {
    // MathJax would take the star of \newcommand* for the name to define.
    const item = this.item(tex.replace(/(?<=\\(re)?newcommand)\*/g, ""), display);
    const root = this.input.compile(item, this.page);
    return () => (item.inputData.recompile ? this.input.compile(item, this.page) : root);
  }

  /** The size of each of a tree's nodes, with the space around it. */
  measure(root: MmlNode): (node: MmlNode) => Extent {
    const { wrappers } = this.layOut(root);
    return (node) => extentOf(wrappers.get(node)!);
  }

  draw(root: MmlNode): Drawing {
    const { adaptor } = engine();
    const { wrappers, group } = this.layOut(root);
    // A picture has no use for an address, and MathJax would not escape its ampersands.
    for (const link of adaptor.tags(group, "a")) adaptor.removeAttribute(link, "href");
    for (const text of adaptor.tags(group, "text"))
      adaptor.setAttribute(text, "font-family", SPARE_FONTS);
    return {
      ...extentOf(wrappers.get(root)!),
      placeOf(row) {
        const { element, H, D } = wrappers.get(row) as SVGmtr<LiteElement, unknown, unknown>;
        let drop = 0;
        for (let at = element; at !== group; at = adaptor.parent(at)) {
          const [, y = 0] = /translate\([^,]*,([^)]*)/.exec(at.attributes.transform) ?? [];
          drop -= Number(y) / 1000;
        }
        return { drop, width: 0, height: H, depth: D };
      },
      paths(withoutRows = []) {
        const rows = new Set<unknown>(withoutRows.map((row) => wrappers.get(row)!.element));
        const tables = [...new Set([...rows].map((row) => adaptor.parent(row as LiteElement)))];
        const contents = tables.map(({ children }) => children);
        for (const table of tables) table.children = table.children.filter((one) => !rows.has(one));
        const svg = adaptor.serializeXML(group).replace(/ data-(c|mml-node|mjx-\w+)="[^"]*"/g, "");
        tables.forEach((table, k) => (table.children = contents[k]));
        return (/data-(line|frame)/.test(svg) ? RULES : "") + svg;
      },
    };
  }

  private item(tex: string, display: boolean): Item {
    const item: Item = new this.page.options.MathItem(tex, this.input, display);
    // An em of 16 pixels, with the x-height of MathJax's font, on a line of 45 em.
    item.setMetrics(16, 16 * 0.442, 16 * 45, 1e6, 1);
    return item;
  }

  private layOut(root: MmlNode): { wrappers: Map<MmlNode, Wrapper>; group: LiteElement } {
    const { adaptor, output } = engine();
    const item = Object.assign(this.item("", root.attributes.get("display") === "block"), { root });
    const svg = adaptor.firstChild(output.typeset(item, this.page)) as LiteElement;
    return { wrappers: output.wrappers, group: adaptor.lastChild(svg) as LiteElement };
  }
}

/** One inline formula as a whole SVG, with the macros of the current folder. It throws on a slip. */
export function texToSvg(tex: string): Extent & { svg: string } {
  const typesetter = new Typesetter();
  if (fs.existsSync(MACRO_FILE)) typesetter.parse(fs.readFileSync(MACRO_FILE, "utf8"), false);
  const { width, height, depth, paths } = typesetter.draw(typesetter.parse(tex, false)());
  const box = [0, -height, width, height + depth].map((em) => Math.round(1000 * em)).join(" ");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" overflow="visible">${paths()}</svg>`;
  return { svg, width, height, depth };
}
