// Finds and parses the formulas in one notebook's HTML, as MathJax does in JupyterLab's page.
import fs from "node:fs";
import path from "node:path";
import type { MmlNode } from "mathjax-full/js/core/MmlTree/MmlNode";
import { defaultTreeAdapter as tree } from "parse5";
import { MACRO_FILE, Typesetter } from "../../lib/display/mathjax";
import {
  createElement,
  type Element,
  hasClass,
  isElement,
  isText,
  type Node,
} from "../notebook/markdown";
import { isFile } from "../notebook/paths";
import { nodesOf, reading, titleReading } from "./maths-tree";
import { excerpt, type Place } from "./problems";

export const MATHS_TAG = "psetbook-maths";

export interface Formula {
  root: MmlNode;
  display: boolean;
  /** As it was typed, with its delimiters. */
  source: string;
}

const WITHOUT_MATHS = ["script", "noscript", "style", "textarea", "pre", "code"];

/** What to write for LaTeX that MathJax does not have. */
const ADVICE: [RegExp, string][] = [
  [/environment '(tabular|table|longtable)/, "Write a Markdown table."],
  [/environment '(verbatim|lstlisting|minted)/, "Put code between lines of three backticks."],
  [/environment 'tikz/, "Save the drawing as an image."],
  [/environment 'subequations/, "Number each row with \\tag{1a}."],
  [/Undefined control sequence/, `Take it out, or define it with \\newcommand in ${MACRO_FILE}.`],
];

/** The text that a node adds to the stretch in which a formula may lie, unless it ends that. */
function textWithin(node: Node): string | undefined {
  if (isText(node)) return node.value;
  return { br: "\n", wbr: "", "#comment": "" }[node.nodeName];
}

/** What MathJax says against some work, and what to do about it. */
function errorOf(work: () => void): string | undefined {
  try {
    return void work();
  } catch (error) {
    const { message } = error as Error;
    const [, advice = ""] = ADVICE.find(([cause]) => cause.test(message)) ?? [];
    return `(${message}). ${advice}`.trim();
  }
}

/** Does some work on a formula, and reports a failure as that formula's. */
export function attempt(source: string, place: Place, work: () => void): void {
  const cause = errorOf(work);
  if (cause) place.error(`cannot typeset ${excerpt(source)} ${cause}`, { kind: "formula", source });
}

export class Maths {
  readonly typesetter = new Typesetter();
  readonly formulas: Map<Element, Formula> = new Map();
  private readonly pending: (() => void)[] = [];

  constructor(folder: string, macroPlace: Place) {
    const file = path.join(folder, MACRO_FILE);
    const lines = isFile(file) ? fs.readFileSync(file, "utf8").split("\n") : [];
    const errorIn = (count: number): string | undefined =>
      errorOf(() => this.typesetter.parse(lines.slice(0, count).join("\n"), false));
    const cause = errorIn(lines.length);
    if (!cause) return;
    const line = lines.findLastIndex((_, count) => !errorIn(count));
    macroPlace.error(`cannot read line ${line + 1}, ${excerpt(lines[line])} ${cause}`);
  }

  /** Puts an element in each formula's place. Hidden formulas count, since they may define macros. */
  find(element: Element, place: Place): void {
    if (WITHOUT_MATHS.includes(element.tagName) || hasClass(element, "mathjax_ignore")) return;
    let stretch: Node[] = [];
    const children: Node[] = [];
    for (const node of [...element.childNodes, undefined]) {
      if (node && textWithin(node) !== undefined) {
        stretch.push(node);
        continue;
      }
      children.push(...this.split(stretch, place));
      stretch = [];
      if (node) children.push(node);
      if (node && isElement(node)) this.find(node, place);
    }
    element.childNodes = [];
    for (const node of children) tree.appendChild(element, node);
  }

  /** To be called after the last `find`. It gives each formula's element its plain text. */
  finish(): void {
    for (const resolve of this.pending) resolve();
  }

  private split(stretch: Node[], place: Place): Node[] {
    const text = stretch.map(textWithin).join("");
    let end = 0;
    const starts = stretch.map(
      (node) => (end += textWithin(node)!.length) - textWithin(node)!.length,
    );
    const between = (from: number, to: number): Node[] =>
      stretch.flatMap((node, k): Node[] => {
        if (!isText(node)) return starts[k] >= from && starts[k] < to ? [node] : [];
        const value = node.value.slice(Math.max(0, from - starts[k]), Math.max(0, to - starts[k]));
        return value ? [tree.createTextNode(value)] : [];
      });
    const found = this.typesetter.find(text);
    const nodes = found.flatMap(({ tex, display, start, end }, k) => {
      const source = text.slice(start, end);
      if (/^\$\d[^\\^_=]*\s[^$]*\$\d$/.test(text.slice(start, end + 1)))
        place.warn(`${excerpt(source)} is set as maths. Write a plain dollar as \\$.`);
      const node =
        display === undefined ? tree.createTextNode(tex) : this.parse(tex, display, source, place);
      return [...between(found[k - 1]?.end ?? 0, start), node];
    });
    return [...nodes, ...between(found.at(-1)?.end ?? 0, Infinity)];
  }

  private parse(tex: string, display: boolean, source: string, place: Place): Element {
    const element = createElement(MATHS_TAG);
    attempt(source, place, () => {
      const resolved = this.typesetter.parse(tex, display);
      this.pending.push(() =>
        attempt(source, place, () => {
          const root = resolved();
          checkFormula(root, source, place);
          this.formulas.set(element, { root, display: display || fillsLine(root), source });
          tree.insertText(element, titleReading(root));
        }),
      );
    });
    return element;
  }
}

/** A number, or an environment such as multline, takes a whole line even between single dollars. */
function fillsLine(root: MmlNode): boolean {
  return nodesOf(root).some(
    ({ kind, attributes }) =>
      kind === "mlabeledtr" || (kind === "mtable" && String(attributes.get("width")).endsWith("%")),
  );
}

/** What MathJax passes over, in JupyterLab too. */
function checkFormula(root: MmlNode, source: string, place: Place): void {
  const nodes = nodesOf(root);
  const isReference = (node: MmlNode): boolean => node.attributes.get("class") === "MathJax_ref";
  if (nodes.some((node) => isReference(node) && reading(node).includes("???"))) {
    throw new Error(
      "there is no equation with that \\label in this notebook. A label needs a number: " +
        "use \\begin{equation} or \\tag",
    );
  }
  const isLostBreak = (node: MmlNode): boolean =>
    node.attributes.get("linebreak") === "newline" && node.parent.childNodes.at(-1) !== node;
  if (nodes.some(isLostBreak))
    place.warn(
      `${excerpt(source)} stays on one line. To break it, use \\begin{gathered} or aligned.`,
    );
}
