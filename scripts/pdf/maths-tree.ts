// A parsed formula is a tree of MathML nodes.
import {
  type AbstractMmlNode,
  type AbstractMmlTokenNode,
  type MmlNode,
  TEXCLASS,
} from "mathjax-full/js/core/MmlTree/MmlNode";

export function childrenOf(node: MmlNode): MmlNode[] {
  return node.isToken ? [] : (node.childNodes as MmlNode[]).filter((child) => child?.attributes);
}

export function nodesOf(node: MmlNode): MmlNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

export const tokenText = (node: MmlNode): string => (node as AbstractMmlTokenNode).getText();

/** A new node for the tree of `like`. An `mtext` takes a text in place of children. */
export function create(
  like: MmlNode,
  kind: string,
  children: MmlNode[] | string = [],
  attributes: Record<string, string | boolean> = {},
): MmlNode {
  const { factory } = like as AbstractMmlNode;
  if (typeof children !== "string") return factory.create(kind, attributes, children);
  const text = factory.create("text") as MmlNode & { setText(text: string): MmlNode };
  return factory.create(kind, attributes, [text.setText(children)]);
}

/** Gives a new node, and all in it, the style and size that hold at `like`. */
export function inherit(node: MmlNode, like: MmlNode): MmlNode {
  const { displaystyle, scriptlevel } = like.attributes.getList("displaystyle", "scriptlevel");
  node.setInheritedAttributes({}, Boolean(displaystyle), Number(scriptlevel), false);
  return node;
}

/** A formula of its own, made of nodes from inside `like`. */
export function formulaOf(nodes: MmlNode[], like: MmlNode): MmlNode {
  return inherit(create(like, "math", nodes), like);
}

const ACCENTS: Record<string, string> = {
  "^": "\u0302",
  "~": "\u0303",
  "¯": "\u0304",
  "˙": "\u0307",
};

function spell(node: MmlNode): string {
  const parts = childrenOf(node).map(spell);
  const [first, second, third] = parts;
  const grouped = (text = ""): string =>
    /^(.|[\p{L}\d.]+|\(.*\))$/u.test(text) ? text : `(${text})`;
  switch (node.kind) {
    case "mphantom":
      return "";
    case "mspace":
      return parseFloat(String(node.attributes.get("width"))) > 0 ? " " : "";
    case "mo":
      return node.texClass === TEXCLASS.REL
        ? ` ${tokenText(node)} `
        : tokenText(node).replace("\u2061", " ");
    case "mfrac":
      return (
        grouped(first) + (node.attributes.get("linethickness") === 0 ? " " : "/") + grouped(second)
      );
    case "msqrt":
      return `√${grouped(first)}`;
    case "mroot":
      return `${grouped(first)}^(1/${grouped(second)})`;
    case "msub":
    case "munder":
      return `${first}_${grouped(second)}`;
    case "msup":
    case "mover":
      if (node.kind === "mover" && second.trim() in ACCENTS) return first + ACCENTS[second.trim()];
      return /^[′″]+$/.test(second) ? first + second : `${first}^${grouped(second)}`;
    case "msubsup":
    case "munderover":
      return `${first}_${grouped(second)}^${grouped(third)}`;
    case "mtable":
      return parts.join("; ");
    case "mtr":
      return parts.join(" ");
    case "mlabeledtr":
      return parts.slice(1).join(" ");
    default:
      return node.isToken ? tokenText(node) : parts.join("");
  }
}

/** A formula as one line of plain text, such as "λ = (a+b)/2", by which a reader can search. */
export function reading(node: MmlNode): string {
  return spell(node)
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();
}

const SCRIPTS: Record<string, [plain: string, shifted: string]> = {
  "^": ["0123456789+−()∗⊤Tdijknp", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾*ᵀᵀᵈⁱʲᵏⁿᵖ"],
  _: ["0123456789+−aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₘₙₚₜₓ"],
};

/** For a title in plain text: L₂ in place of L_2, wherever Unicode has the characters. */
export function titleReading(node: MmlNode): string {
  return reading(node).replace(
    /([_^])(?:\(([^()]+)\)|([\p{L}\d]+|[^(]))/gu,
    (whole, mark, group, one) => {
      const [plain, shifted] = SCRIPTS[mark];
      const letters = [...(group ?? one)].map((letter) => shifted[plain.indexOf(letter)]);
      return letters.every(Boolean) ? letters.join("") : whole;
    },
  );
}
