// Numbers, strings and matrices, written as TeX.
import { range } from "../array/vector";
import { formatNumber, readsAsNumber } from "./format";
import { describeShape } from "./values";

/** Inside \text, MathJax and TeX disagree on escapes, so TeX's own characters stand between texts. */
const SYMBOLS: Record<string, string> = {
  "\\": "\\backslash ",
  "^": "\\unicode{x5E}",
  "~": "\\unicode{x7E}",
  "`": "\\unicode{x60}",
  "'": "\\unicode{x27}",
  "@": "\\unicode{x40}",
};

/** A larger matrix shows its corners. */
const [MAX_ROWS, MAX_COLUMNS] = [12, 10];

/** A number, or a string that reads as one, such as "81.3%", is set as a number. Other strings stay text. */
export function scalarAsTex(value: number | string | boolean, textCommand = "\\text{"): string {
  const text = typeof value === "number" ? formatNumber(value) : String(value).replace(/\s+/g, " ");
  if (readsAsNumber(text)) {
    return text
      .replace(/e\+?(.*)/, " \\times 10^{$1}")
      .replaceAll(",", "{,}")
      .replace("%", "\\%")
      .replace("∞", "\\infty");
  }
  return text.replace(/([^\\^~`'@{}$&#_%]+)|./gs, (piece, plain) =>
    plain ? `${textCommand}${plain}}` : (SYMBOLS[piece] ?? `\\${piece}`),
  );
}

/** Indices from 0, with −1 where some are left out. */
function shownOf(count: number, most: number): number[] {
  return count <= most ? range(count) : [...range(4), -1, ...range(count - 3, count)];
}

/** A vector is set as a row. */
export function matrixAsTex(shape: readonly number[], entryAt: (index: number) => string): string {
  if (shape.length > 2)
    throw new RangeError(`md: a matrix has two axes, but this has ${describeShape(shape)}.`);
  const [rows, columns] = shape.length === 1 ? [1, shape[0]] : shape;
  const cell = (i: number, j: number): string =>
    i < 0 ? (j < 0 ? "\\ddots" : "\\vdots") : j < 0 ? "\\cdots" : entryAt(i * columns + j);
  const lines = shownOf(rows, MAX_ROWS).map((i) =>
    shownOf(columns, MAX_COLUMNS)
      .map((j) => cell(i, j))
      .join(" & "),
  );
  const size = rows > MAX_ROWS || columns > MAX_COLUMNS ? `_{${shape.join(" \\times ")}}` : "";
  return `\\begin{bmatrix} ${lines.join(" \\\\ ")} \\end{bmatrix}${size}`;
}
