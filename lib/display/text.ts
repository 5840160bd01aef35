// Titles, labels and headers. A string is always plain text; tex`…` asks for maths.
import { randomUUID } from "node:crypto";
import { rule } from "../core/options";
import { escapeMarkdown } from "./format";

/** Plain text, or a formula's TeX. */
export type Piece = string | { formula: string };

/**
 * vega takes only strings, so text with formulas passes through it in a wrapping that
 * no name from data can imitate. It is opened again before the figure is shown.
 */
const SEAL = randomUUID().slice(-12);
const WRAPPED = new RegExp(`${SEAL}([\\w-]*)\\.`, "g");

/** Text with formulas in it, as made by tex`…`. */
export class Tex {
  private readonly pieces: Piece[] = [];

  /** @internal */
  constructor(pieces: readonly Piece[]) {
    for (const piece of pieces) {
      const last = this.pieces.length - 1;
      if (typeof piece === "string" && typeof this.pieces[last] === "string")
        this.pieces[last] += piece;
      // Two dollar signs together would begin a display.
      else if (typeof piece === "object" && typeof this.pieces[last] === "object")
        this.pieces.push(" ", piece);
      else if (piece) this.pieces.push(piece);
    }
  }

  /** @internal */
  toJSON(): string {
    return `${SEAL}${Buffer.from(JSON.stringify(this.pieces)).toString("base64url")}.`;
  }

  toString(): string {
    return this.pieces
      .map((piece) => (typeof piece === "string" ? piece : `$${piece.formula}$`))
      .join("");
  }
}

export type Text = string | Tex;

export const textRule = rule(
  "a string or tex`…`",
  (x) => typeof x === "string" || x instanceof Tex,
);

/** The string that stands for a text inside a drawing. */
export function wrap(text: Text): string;
export function wrap(text?: Text): string | undefined;
export function wrap(text?: Text): string | undefined {
  return text instanceof Tex ? text.toJSON() : text;
}

export function hasFormulas(wrapped: string): boolean {
  return wrapped.includes(SEAL);
}

export function piecesOf(text: Text): Piece[] {
  return wrap(text)
    .split(WRAPPED)
    .flatMap((part, k): Piece[] =>
      k % 2 ? JSON.parse(Buffer.from(part, "base64url").toString()) : [part],
    )
    .filter(Boolean);
}

/** With each formula as its source. */
export function plainText(text: Text): string {
  return String(new Tex(piecesOf(text)));
}

/** Markdown that shows the text as it is, and sets its formulas. */
export function textAsMarkdown(text: Text): string {
  return piecesOf(text)
    .map((piece) => (typeof piece === "string" ? escapeMarkdown(piece) : `$${piece.formula}$`))
    .join("");
}

/** For a caption, where a string is Markdown already. */
export function markdownOf(caption: Text): string {
  return typeof caption === "string" ? caption : textAsMarkdown(caption);
}
