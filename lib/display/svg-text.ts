// Text with formulas, inside a drawing.
import { textWidth } from "./font";
import { escapeXml } from "./format";
import { texToSvg } from "./mathjax";
import { hasFormulas, piecesOf } from "./text";

/** MathJax's letters are smaller than those of the figures' font at the same size. */
const ENLARGEMENT = 1.2;

/** A formula is measured several times before it is drawn. */
const formulas = new Map<string, ReturnType<typeof texToSvg>>();

function formulaOf(tex: string): ReturnType<typeof texToSvg> {
  try {
    if (!formulas.has(tex)) formulas.set(tex, texToSvg(tex));
    return formulas.get(tex)!;
  } catch (error) {
    throw new SyntaxError(`Cannot set $${tex}$: ${(error as Error).message}`, { cause: error });
  }
}

/** Throws on a mistake in the TeX, while the call that made it is still running. */
export function checkFormula(tex: string): void {
  formulas.delete(tex);
  formulaOf(tex);
}

export function labelWidth(label: string, size: number, bold = false): number {
  if (!hasFormulas(label)) return textWidth(label, size, bold);
  return piecesOf(label).reduce(
    (width, piece) =>
      width +
      (typeof piece === "string"
        ? textWidth(piece, size, bold)
        : ENLARGEMENT * size * formulaOf(piece.formula).width),
    0,
  );
}

/** A `<text>` element as a group of texts and formulas. `content` is still escaped. */
function setLine(attributes: string, content: string): string {
  const read = (name: string): string =>
    new RegExp(` ${name}="([^"]*)"`).exec(attributes)?.[1] ?? "";
  const [size, bold] = [parseFloat(read("font-size")), read("font-weight") === "bold"];
  const label = content.replace(
    /&(#?\w+);/g,
    (_, name) =>
      ({ lt: "<", gt: ">", amp: "&", quot: '"' })[name as "lt"] ??
      String.fromCharCode(name.slice(1)),
  );
  let x = -labelWidth(label, size, bold) * ({ middle: 0.5, end: 1 }[read("text-anchor")] ?? 0);
  const parts = piecesOf(label).map((piece) => {
    const left = x;
    if (typeof piece === "string") {
      x += textWidth(piece, size, bold);
      // Renderers differ on spaces at a text's ends.
      const indent = textWidth(/^\s*/.exec(piece)![0], size, bold);
      return `<text x="${(left + indent).toFixed(2)}" text-anchor="start">${escapeXml(piece.trim())}</text>`;
    }
    const { svg, ...extent } = formulaOf(piece.formula);
    const [width, height, depth] = [extent.width, extent.height, extent.depth].map(
      (em) => em * ENLARGEMENT * size,
    );
    x += width;
    const box = Object.entries({ x: left, y: -height, width, height: height + depth }).map(
      ([name, value]) => `${name}="${value.toFixed(2)}"`,
    );
    return svg.replace("<svg ", `<svg ${box.join(" ")} `);
  });
  return `<g${attributes} color="${read("fill") || "black"}">${parts.join("")}</g>`;
}

/** Sets the formulas in an SVG of vega's or of ours, where each text is placed by its `transform`. */
export function setFormulas(svg: string): string {
  if (!hasFormulas(svg)) return svg;
  // A label for screen readers would keep the wrapping, which differs from run to run.
  return svg
    .replace(/ aria-label="[^"]*"/g, (label) => (hasFormulas(label) ? "" : label))
    .replace(/<text( [^>]*)>([^<]*)<\/text>/g, (element, attributes, content) =>
      hasFormulas(content) ? setLine(attributes, content) : element,
    );
}
