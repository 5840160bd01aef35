// The value of a string literal, and the fields of an f-string.
import type { SyntaxNode } from "@lezer/common";
import { partsOf, type Source } from "./source";
import type { Expr, ExprFields, TextPart } from "./tree";

const ESCAPES: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

function unescaped(text: string): string {
  return text.replace(
    /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5})|([^]))/g,
    (whole, octal, hex, other) => {
      if (other) return ESCAPES[other] ?? whole;
      return String.fromCodePoint(octal ? parseInt(octal, 8) : parseInt(hex.slice(1), 16));
    },
  );
}

type Lower = (nodes: SyntaxNode[]) => Expr;

function fieldOf(node: SyntaxNode, source: Source, lower: Lower): TextPart[] {
  const inside = partsOf(node).slice(1, -1);
  const value = lower(inside.filter(({ name }) => !/^Format(SelfDoc|Conversion|Spec)$/.test(name)));
  const [equals, mark, format] = ["SelfDoc", "Conversion", "Spec"].map((name) =>
    node.getChild(`Format${name}`),
  );
  const spec = format
    ? between(format, format.from + 1, format.to, source, lower, (text) => text)
    : undefined;
  const conversion = mark ? source.textOf(mark).slice(1) : equals && !spec ? "r" : undefined;
  const label = equals ? source.text.slice(node.from + 1, equals.nextSibling!.from) : "";
  return [label, { value, conversion, spec }];
}

function between(
  node: SyntaxNode,
  from: number,
  to: number,
  source: Source,
  lower: Lower,
  decode: (text: string) => string,
): TextPart[] {
  const parts: TextPart[] = [];
  for (const field of node.getChildren("FormatReplacement")) {
    parts.push(decode(source.text.slice(from, field.from)), ...fieldOf(field, source, lower));
    from = field.to;
  }
  return [...parts, decode(source.text.slice(from, to))];
}

export function lowerString(node: SyntaxNode, source: Source, lower: Lower): ExprFields {
  const parts: TextPart[] = [];
  for (const piece of node.name === "ContinuedString" ? partsOf(node) : [node]) {
    const text = source.textOf(piece);
    const [opening, prefix, quote] = /^(\w*)("""|'''|"|')/.exec(text)!;
    const isRaw = /r/i.test(prefix);
    // The library reads plain bytes, such as a pickle's keys, as text.
    if (/b/i.test(prefix) && /[^ -[\]-~]/.test(text))
      return { type: "unsupported", reason: "bytes have no translation" };
    if (!isRaw && /\\(N\{|U(?!000))/.test(text))
      return { type: "unsupported", reason: "this escape in a string has no translation" };
    function decode(raw: string): string {
      const single = /f/i.test(prefix) ? raw.replace(/([{}])\1/g, "$1") : raw;
      return isRaw ? single : unescaped(single);
    }
    parts.push(
      ...between(
        piece,
        piece.from + opening.length,
        piece.to - quote.length,
        source,
        lower,
        decode,
      ),
    );
  }
  return { type: "string", parts: parts.filter((part) => part !== "") };
}

/** A docstring without its indentation. Backslashes stay, since they are usually TeX. */
export function docstringOf(literal: Expr): string {
  const inside = /^\w*("""|'''|"|')([^]*)\1$/.exec(literal.text)?.[2] ?? literal.text;
  const [opening, ...rest] = inside.replaceAll("\t", "    ").split("\n");
  const indents = rest.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return [opening, ...rest.map((line) => line.slice(margin))].join("\n").trim();
}
