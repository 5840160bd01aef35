// Markdown and titles with computed values in them.
import { host } from "../core/host";
import { formatNumber, withMinusSigns } from "./format";
import { checkFormula } from "./svg-text";
import { type Segment, segmentsOf } from "./template";
import { matrixAsTex, scalarAsTex } from "./tex-values";
import { type Piece, piecesOf, Tex, textAsMarkdown } from "./text";
import { isList, type NumberArray, unpack } from "./values";

type Scalar = number | string | boolean;
export type ProseValue = Scalar | Tex | readonly (number | string | Tex)[] | NumberArray;

function scalarOf(value: unknown): Scalar {
  if (["number", "string", "boolean"].includes(typeof value) && !Number.isNaN(value))
    return value as Scalar;
  throw new TypeError(`md: cannot write ${String(value)} into the text.`);
}

/** A value as text and formulas. A flat list is its entries with commas, and any other array a matrix. */
function asPieces(value: unknown): Piece[] {
  if (value instanceof Tex) return piecesOf(value);
  if (Array.isArray(value) && !value.some(isList))
    return value.flatMap((entry, k) => [...(k > 0 ? [", "] : []), ...asPieces(entry)]);
  const { shape, data } = unpack("md", "the matrix", value);
  if (shape.length > 0)
    return [{ formula: matrixAsTex(shape, (k) => scalarAsTex(scalarOf(data[k]))) }];
  const scalar = scalarOf(data[0]);
  return [typeof scalar === "number" ? formatNumber(scalar) : String(scalar)];
}

/** A value as it is set in running text. */
function inText(value: unknown): Piece[] {
  return asPieces(value).map((piece) =>
    typeof piece === "string" ? withMinusSigns(piece) : piece,
  );
}

function inMaths(value: unknown, { textGroups }: Segment): string {
  const pieces = asPieces(value);
  if (
    textGroups.length > 0 &&
    pieces.every((piece) => typeof piece === "string" && /^[\p{L}\d .,:;()/+=]*$/u.test(piece))
  )
    return pieces.join("");
  const command = textGroups[0]?.startsWith("\\text") ? textGroups[0] : undefined;
  // The braces keep x^${12} one exponent.
  const written = pieces.map((piece) =>
    piece === ", " && pieces.length > 1
      ? piece
      : `{${typeof piece === "string" ? scalarAsTex(piece, command) : piece.formula}}`,
  );
  // The value is written as maths, so it steps out of any \text{…} that it stands in.
  return "}".repeat(textGroups.length) + written.join("") + textGroups.join("");
}

function checkTemplate(tag: string, strings: TemplateStringsArray): void {
  if (!strings?.raw)
    throw new TypeError(
      `${tag} goes before a template, as in ${tag}\`The mean is $\\mu = \${x}$.\``,
    );
}

/**
 * Shows Markdown with computed values in it. TeX needs no double backslashes, numbers get four
 * digits, an array is set as a matrix, and a string stays plain text.
 * @example md`The error is smallest at $\lambda = ${0.25}$.`;
 */
export function md(strings: TemplateStringsArray, ...values: ProseValue[]): void {
  checkTemplate("md", strings);
  const written = segmentsOf(strings.raw).map((segment) => {
    if (typeof segment.content === "string") return segment.content;
    const value = values[segment.content];
    if (segment.mode === "maths") return inMaths(value, segment);
    if (segment.mode !== "code") return textAsMarkdown(new Tex(inText(value)));
    // Code has no escapes, and a backtick would end it.
    return String(new Tex(asPieces(value)))
      .replaceAll("`", "ˋ")
      .replace(/\n\s*\n/g, "\n");
  });
  // A matrix's dollar sign beside another would begin a display.
  const markdown = written
    .reduce(
      (text, next) => text + (text.endsWith("$") && next.startsWith("$") ? " " : "") + next,
      "",
    )
    .trim();
  host.show({ data: { "text/markdown": markdown, "text/plain": markdown } });
}

/**
 * Makes text with maths for a title, a label, a caption or a table's header. It takes values as
 * `md` does. Without dollar signs, the whole text is one formula.
 * @example
 * lineChart([1, 2], [3, 1], { xTitle: tex`\lambda`, title: tex`Error at $n = ${50}$` });
 */
export function tex(strings: TemplateStringsArray, ...values: ProseValue[]): Tex {
  checkTemplate("tex", strings);
  const raw = [...strings.raw];
  if (!raw.some((part) => /(?<!\\)\$/.test(part))) {
    raw[0] = `$ ${raw[0]}`;
    raw[raw.length - 1] += " $";
  }
  const pieces: Piece[] = [];
  let formula: { formula: string } | undefined;
  for (const segment of segmentsOf(raw)) {
    const { content, mode } = segment;
    if (mode === "delimiter" && String(content)[0] === "$") {
      if (formula) checkFormula((formula.formula = formula.formula.trim()));
      formula = formula ? undefined : { formula: "" };
      if (formula) pieces.push(formula);
    } else if (formula)
      formula.formula += typeof content === "string" ? content : inMaths(values[content], segment);
    else
      pieces.push(
        ...(typeof content === "string" ? [content.replace("\\$", "$")] : inText(values[content])),
      );
  }
  return new Tex(pieces);
}
